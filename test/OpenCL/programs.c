/* Programs: options, logs, compiling and linking, and binaries. Runs in a folder that holds
 * "my headers/answer.h". */
#include "harness.h"

static const char *log_of(cl_program program) {
    return TEXT_INFO(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_LOG);
}

static cl_int build(cl_program program, const char *options) {
    return clBuildProgram(program, 0, NULL, options, NULL, NULL);
}

static cl_int result_of(cl_program program) {
    cl_kernel kernel = MAKE(clCreateKernel, program, "k");
    cl_mem out = new_buffer(sizeof(cl_int), NULL);
    SET_ARG(kernel, 0, out);
    launch(kernel, 1);
    cl_int result = read_int(out, 0);
    EQUAL(build(program, NULL), CL_INVALID_OPERATION);
    OK(clReleaseMemObject(out));
    OK(clReleaseKernel(kernel));
    return result;
}

static void count_call(cl_program program, void *count) {
    EQUAL(INFO(cl_int, clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_STATUS),
          CL_BUILD_SUCCESS);
    ++*(int *)count;
}

static void options_and_rebuilding(void) {
    cl_program program = from_source(
        "#include \"answer.h\"\nkernel void k(global int *out) { *out = ANSWER + MORE; }");
    int calls = 0;
    OK(clBuildProgram(program, 1, &device, "-I \"my headers\" -D MORE=1", count_call, &calls));
    EQUAL(calls, 1);
    EQUAL(result_of(program), 43);
    OK(build(program, "-I'my headers' -DMORE=\"1 + 1\" -cl-opt-disable"));
    EQUAL(result_of(program), 44);
    EQUAL(build(program, "-no-such-option"), CL_INVALID_BUILD_OPTIONS);
    EQUAL(build(program, "-I \"my headers\""), CL_BUILD_PROGRAM_FAILURE);
    TRUE(strstr(log_of(program), ":2:") && strstr(log_of(program), "MORE"));
    REFUSED(CL_INVALID_PROGRAM_EXECUTABLE, clCreateKernel, program, "k");
    OK(clReleaseProgram(program));
}

static cl_program from_binary(const unsigned char *bytes, size_t size, cl_int *error) {
    return clCreateProgramWithBinary(context, 1, &device, &size, &bytes, NULL, error);
}

/* Replaces a program with one loaded from its binary, of which no byte may change or be lost. */
static cl_program reload(cl_program program) {
    size_t size = INFO(size_t, clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES);
    unsigned char *bytes = malloc(size);
    OK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof bytes, (void *)&bytes, NULL));
    OK(clReleaseProgram(program));
    for (size_t i = 0; i < size; i++) {
        bytes[i] ^= 1;
        REFUSED(CL_INVALID_BINARY, from_binary, bytes, size);
        bytes[i] ^= 1;
        REFUSED(i ? CL_INVALID_BINARY : CL_INVALID_VALUE, from_binary, bytes, i);
    }
    program = MAKE(from_binary, bytes, size);
    free(bytes);
    return program;
}

static cl_program link_all(const char *options, cl_uint count, const cl_program *inputs,
                           cl_int *error) {
    return clLinkProgram(context, 0, NULL, options, count, inputs, NULL, NULL, error);
}

static void compile_link_and_store(void) {
    cl_program header = from_source("int twice(int);");
    cl_program caller = from_source(
        "#include \"sub/twice.h\"\nkernel void k(global int *out) { *out = twice(21); }");
    cl_program callee = from_source("int twice(int x) { return 2 * x; }");
    OK(clCompileProgram(caller, 0, NULL, NULL, 1, &header, (const char *[]){"sub/twice.h"}, NULL,
                        NULL));
    REFUSED(CL_INVALID_OPERATION, link_all, NULL, 1, &callee);
    OK(clCompileProgram(callee, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL));

    cl_program unresolved = link_all(NULL, 1, &caller, &status);
    EQUAL(status, CL_LINK_PROGRAM_FAILURE);
    TRUE(strstr(log_of(unresolved), "twice"));

    cl_program library = reload(MAKE(link_all, "-create-library", 1, &callee));
    EQUAL(INFO(cl_uint, clGetProgramBuildInfo, library, device, CL_PROGRAM_BINARY_TYPE),
          CL_PROGRAM_BINARY_TYPE_LIBRARY);
    cl_program whole = reload(MAKE(link_all, NULL, 2, (cl_program[]){caller, library}));
    OK(build(whole, NULL));
    EQUAL(strcmp(TEXT_INFO(clGetProgramInfo, whole, CL_PROGRAM_KERNEL_NAMES), "k"), 0);
    EQUAL(result_of(whole), 42);
    cl_program all[] = {header, caller, callee, unresolved, library, whole};
    for (size_t i = 0; i < sizeof all / sizeof *all; i++)
        OK(clReleaseProgram(all[i]));
}

void run_tests(void) {
    options_and_rebuilding();
    compile_link_and_store();
}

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
    REFUSED(CL_INVALID_OPERATION, link_all, NULL, 2, (cl_program[]){caller, callee});
    cl_program nothing = MAKE(link_all, NULL, 1, &callee);
    TRUE(strstr(log_of(nothing), "nothing was linked"));
    REFUSED(CL_INVALID_PROGRAM_EXECUTABLE, clCreateKernel, nothing, "k");
    int calls = 0;
    REFUSED(CL_INVALID_LINKER_OPTIONS, clLinkProgram, context, 0, NULL, "-no-such-option", 1,
            &caller, count_call, &calls);
    EQUAL(calls, 0);
    OK(clCompileProgram(callee, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL));

    cl_program unresolved = link_all(NULL, 1, &caller, &status);
    EQUAL(status, CL_LINK_PROGRAM_FAILURE);
    TRUE(strstr(log_of(unresolved), "twice"));

    cl_program library = reload(MAKE(link_all, "-create-library", 1, &callee));
    EQUAL(INFO(cl_uint, clGetProgramBuildInfo, library, device, CL_PROGRAM_BINARY_TYPE),
          CL_PROGRAM_BINARY_TYPE_LIBRARY);
    cl_program whole = reload(MAKE(link_all, NULL, 2, (cl_program[]){caller, library}));
    EQUAL(build(whole, "-no-such-option"), CL_INVALID_BUILD_OPTIONS);
    OK(build(whole, NULL));
    EQUAL(strcmp(TEXT_INFO(clGetProgramInfo, whole, CL_PROGRAM_KERNEL_NAMES), "k"), 0);
    EQUAL(result_of(whole), 42);
    cl_program all[] = {header, caller, callee, nothing, unresolved, library, whole};
    for (size_t i = 0; i < COUNT_OF(all); i++)
        OK(clReleaseProgram(all[i]));
}

static void sources_are_joined(void) {
    const char *strings[] = {"\ufeff#define A 1\r\n",
                             "\ufeffkernel void k(global int *out) {\0 *out = A",
                             "; } and no more"};
    cl_program program = MAKE(clCreateProgramWithSource, context, 3, strings, XYZ(0, 45, 3));
    OK(build(program, NULL));
    EQUAL(result_of(program), 1);
    OK(clReleaseProgram(program));
}

static void first_header_of_a_name_comes_first(void) {
    cl_program all[] = {
        from_source("#define ANSWER 1"), from_source("#define ANSWER 2"),
        from_source("#include <answer.h>\nkernel void k(global int *out) { *out = ANSWER; }"),
        NULL};
    OK(clCompileProgram(all[2], 0, NULL, "-I 'my headers'", 2, all,
                        (const char *[]){"answer.h", "answer.h"}, NULL, NULL));
    all[3] = MAKE(link_all, "-cl-no-signed-zeroes -cl-fast-relaxed-math", 1, &all[2]);
    EQUAL(result_of(all[3]), 1);
    for (size_t i = 0; i < COUNT_OF(all); i++)
        OK(clReleaseProgram(all[i]));
}

void run_tests(void) {
    options_and_rebuilding();
    compile_link_and_store();
    sources_are_joined();
    first_header_of_a_name_comes_first();
}

/* Programs from SPIR-V, SPIR and objects. Runs in the folder where formats.cl has made them. */
#include "harness.h"

static unsigned char bytes[1 << 16];

static size_t load(const char *path) {
    FILE *file = fopen(path, "rb");
    size_t size = file ? fread(bytes, 1, sizeof bytes, file) : 0;
    TRUE(file && fclose(file) == 0);
    return size;
}

static cl_int result_of(cl_program program) {
    cl_kernel kernel = MAKE(clCreateKernel, program, "k");
    cl_mem value = new_buffer(sizeof(cl_int), &(cl_int){6});
    SET_ARG(kernel, 0, value);
    launch(kernel, 1);
    cl_int result = read_int(value, 0);
    OK(clReleaseMemObject(value));
    OK(clReleaseKernel(kernel));
    return result;
}

static void build_and_expect(cl_program program, const char *options, cl_int result) {
    OK(clBuildProgram(program, 0, NULL, options, NULL, NULL));
    EQUAL(result_of(program), result);
}

static void compile_link_and_release(cl_program program, const char *options, cl_int result) {
    OK(clCompileProgram(program, 0, NULL, options, 0, NULL, NULL, NULL, NULL));
    cl_program linked = MAKE(clLinkProgram, context, 0, NULL, NULL, 1, &program, NULL, NULL);
    EQUAL(result_of(linked), result);
    OK(clReleaseProgram(linked));
    OK(clReleaseProgram(program));
}

static void no_spirv(void) {
    EQUAL(*TEXT_INFO(clGetDeviceInfo, device, CL_DEVICE_IL_VERSION), 0);
    TRUE(!strstr(TEXT_INFO(clGetDeviceInfo, device, CL_DEVICE_EXTENSIONS), "cl_khr_il_program"));
    REFUSED(CL_INVALID_OPERATION, clCreateProgramWithIL, context, bytes, load("k.spv"));
    TRUE(strstr(last_message, "llvm-spirv-15"));
}

static void spirv(void) {
    TRUE(strstr(TEXT_INFO(clGetDeviceInfo, device, CL_DEVICE_IL_VERSION), "SPIR-V_1.3"));
    size_t size = load("k.spv");
    cl_program program = MAKE(clCreateProgramWithIL, context, bytes, size);
    build_and_expect(program, NULL, 42);
    OK(clSetProgramSpecializationConstant(program, 1, 4, &(cl_int){100}));
    build_and_expect(program, NULL, 600);
    OK(clSetProgramSpecializationConstant(program, 2, 1, &(cl_char){1}));
    EQUAL(clSetProgramSpecializationConstant(program, 1, 8, bytes), CL_INVALID_VALUE);
    EQUAL(clSetProgramSpecializationConstant(program, 3, 4, bytes), CL_INVALID_SPEC_ID);
    EQUAL(memcmp(TEXT_INFO(clGetProgramInfo, program, CL_PROGRAM_IL), bytes, size), 0);
    compile_link_and_release(program, NULL, -600);

    REFUSED(CL_INVALID_VALUE, clCreateProgramWithIL, context, bytes, load("wide.spv"));
    TRUE(strstr(last_message, "64-bit addresses"));
}

static void spir_and_objects(void) {
    cl_program program = MAKE(from_binary, bytes, load("k.bc"));
    EQUAL(INFO(cl_uint, clGetProgramBuildInfo, program, device, CL_PROGRAM_BINARY_TYPE),
          CL_PROGRAM_BINARY_TYPE_INTERMEDIATE);
    build_and_expect(program, "-x spir -spir-std=1.2", 42);
    compile_link_and_release(program, "-x spir", 42);

    program = MAKE(from_binary, bytes, load("k.o"));
    build_and_expect(program, NULL, 42);
    OK(clReleaseProgram(program));
    REFUSED(CL_INVALID_BINARY, from_binary, bytes, load("cayman.o"));
}

void run_tests(void) {
    if (getenv("AMDIL_SPIRV_TRANSLATOR"))
        no_spirv();
    else
        spirv();
    spir_and_objects();
}

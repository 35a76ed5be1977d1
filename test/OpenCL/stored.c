/* The program binaries that release 0.1.0 stored for cypress still load, link and run. Runs in the
 * folder that holds them, beside their sources. */
#include "harness.h"

static cl_program load(const char *name, cl_program_binary_type type) {
    static unsigned char bytes[1 << 14], again[sizeof bytes];
    FILE *file = fopen(name, "rb");
    TRUE(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    OK(fclose(file));
    cl_program program = MAKE(from_binary, bytes, size);
    EQUAL(INFO(cl_uint, clGetProgramBuildInfo, program, device, CL_PROGRAM_BINARY_TYPE), type);
    OK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof(void *), (void *[]){again}, NULL));
    EQUAL(memcmp(bytes, again, size), 0);
    return program;
}

static void describe_and_run(cl_program program, bool has_old_code) {
    cl_kernel kernel = MAKE(clCreateKernel, program, "k");
    EQUAL(strcmp(TEXT_INFO(clGetKernelInfo, kernel, CL_KERNEL_ATTRIBUTES),
                 "reqd_work_group_size(1,1,1)"),
          0);
    EQUAL(strcmp(TEXT_INFO(clGetKernelArgInfo, kernel, 2, CL_KERNEL_ARG_NAME), "factor"), 0);
    EQUAL(strcmp(TEXT_INFO(clGetKernelArgInfo, kernel, 2, CL_KERNEL_ARG_TYPE_NAME), "short"), 0);
    cl_mem out = new_buffer(sizeof(cl_int), NULL);
    cl_mem image = MAKE(clCreateImage2D, context, CL_MEM_COPY_HOST_PTR,
                        &(cl_image_format){CL_R, CL_SIGNED_INT32}, 1, 1, 0, &(cl_int){1000});
    cl_short factor = -3;
    SET_ARG(kernel, 0, out);
    OK(clSetKernelArg(kernel, 1, sizeof(cl_int), NULL));
    SET_ARG(kernel, 2, factor);
    SET_ARG(kernel, 3, image);
    OK(clEnqueueTask(queue, kernel, PLAIN));
    EQUAL(read_int(out, 0), 2 * 7 * factor + 1000);
    if (has_old_code) { /* It would take each part of this range for the whole. */
        OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, XYZ((1 << 24) + 1), NULL, PLAIN));
        EQUAL(clFinish(queue), CL_OUT_OF_RESOURCES);
        TRUE(strstr(last_message, "at most 16777216 work-groups"));
    }
    OK(clReleaseMemObject(image));
    OK(clReleaseMemObject(out));
    OK(clReleaseKernel(kernel));
    OK(clReleaseProgram(program));
}

void run_tests(void) {
    cl_program executable = load("executable.bin", CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
    OK(clBuildProgram(executable, 0, NULL, NULL, NULL, NULL));
    describe_and_run(executable, true);

    cl_program parts[] = {load("object.bin", CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT),
                          load("library.bin", CL_PROGRAM_BINARY_TYPE_LIBRARY)};
    describe_and_run(MAKE(clLinkProgram, context, 0, NULL, NULL, 2, parts, NULL, NULL), false);
    OK(clReleaseProgram(parts[0]));
    OK(clReleaseProgram(parts[1]));
}

/* The calls and queries that came after OpenCL 1.2. */
#include "harness.h"

#define SIZE(function, ...)                                                                        \
    ({                                                                                             \
        size_t size;                                                                               \
        OK(function(__VA_ARGS__, 0, NULL, &size));                                                 \
        size;                                                                                      \
    })

/* Each feature that the device reports is a macro of OpenCL C 3.0. */
static void features_match_the_compiler(void) {
    cl_name_version features[16];
    size_t size;
    OK(clGetDeviceInfo(device, CL_DEVICE_OPENCL_C_FEATURES, sizeof features, features, &size));
    TRUE(size >= 3 * sizeof *features);
    char source[2048], *end = stpcpy(source, "constant int macros[] = {");
    for (size_t i = 0; i < size / sizeof *features; i++)
        end += sprintf(end, "%s, ", features[i].name);
    strcpy(end, "};");
    cl_program program = from_source(source);
    OK(clBuildProgram(program, 0, NULL, "-cl-std=CL3.0", NULL, NULL));
    EQUAL(SIZE(clGetProgramInfo, program, CL_PROGRAM_IL), 0);
    OK(clReleaseProgram(program));
    EQUAL(INFO(cl_version, clGetDeviceInfo, device, CL_DEVICE_NUMERIC_VERSION),
          CL_MAKE_VERSION(3, 0, 0));
    EQUAL(INFO(cl_bitfield, clGetDeviceInfo, device, CL_DEVICE_SVM_CAPABILITIES), 0);
    REFUSED(CL_INVALID_OPERATION, clCreatePipe, context, 0, 4, 4, NULL);
}

static void properties_come_back(void) {
    const cl_queue_properties profiled[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0};
    cl_command_queue other = MAKE(clCreateCommandQueueWithProperties, context, device, profiled);
    cl_ulong list[8];
    OK(clGetCommandQueueInfo(other, CL_QUEUE_PROPERTIES_ARRAY, sizeof profiled, list, NULL));
    EQUAL(memcmp(list, profiled, sizeof profiled), 0);
    EQUAL(SIZE(clGetCommandQueueInfo, queue, CL_QUEUE_PROPERTIES_ARRAY), 0);
    OK(clReleaseCommandQueue(other));

    cl_sampler_properties linear[] = {CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR, 0, CL_FILTER_LINEAR,
                                      0};
    cl_sampler sampler = MAKE(clCreateSamplerWithProperties, context, linear);
    EQUAL(INFO(cl_uint, clGetSamplerInfo, sampler, CL_SAMPLER_FILTER_MODE), CL_FILTER_LINEAR);
    EQUAL(INFO(cl_uint, clGetSamplerInfo, sampler, CL_SAMPLER_ADDRESSING_MODE), CL_ADDRESS_CLAMP);
    EQUAL(SIZE(clGetSamplerInfo, sampler, CL_SAMPLER_PROPERTIES), 3 * sizeof *linear);
    OK(clReleaseSampler(sampler));
    linear[2] = CL_SAMPLER_FILTER_MODE;
    REFUSED(CL_INVALID_VALUE, clCreateSamplerWithProperties, context, linear);

    cl_mem buffer = MAKE(clCreateBufferWithProperties, context, (cl_ulong[]){0}, 0, 4, NULL);
    EQUAL(SIZE(clGetMemObjectInfo, buffer, CL_MEM_PROPERTIES), sizeof(cl_ulong));
    EQUAL(clGetPipeInfo(buffer, CL_PIPE_PACKET_SIZE, 0, NULL, NULL), CL_INVALID_MEM_OBJECT);
    cl_image_desc on_buffer = {CL_MEM_OBJECT_IMAGE2D, 1, 1, .buffer = buffer};
    REFUSED(CL_INVALID_OPERATION, clCreateImageWithProperties, context, NULL, 0,
            &(cl_image_format){CL_R, CL_FLOAT}, &on_buffer, NULL);
    OK(clReleaseMemObject(buffer));
    REFUSED(CL_INVALID_PROPERTY, clCreateBufferWithProperties, context, profiled, 0, 4, NULL);
}

static void clones_and_empty_ranges(void) {
    cl_kernel kernel = build_kernel("kernel void k(global int *p, int x) { *p += x; }");
    cl_mem sum = new_buffer(sizeof(cl_int), &(cl_int){0});
    cl_int first = 1, second = 10;
    SET_ARG(kernel, 0, sum);
    SET_ARG(kernel, 1, first);
    cl_kernel clone = MAKE(clCloneKernel, kernel);
    SET_ARG(kernel, 1, second);
    launch(clone, 1);
    launch(kernel, 1);
    cl_event event;
    OK(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, XYZ(1, 0), NULL, 0, NULL, &event));
    OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, NULL, NULL, PLAIN));
    EQUAL(read_int(sum, 0), 11);
    EQUAL(status_of(event), CL_COMPLETE);
    OK(clReleaseEvent(event));
    OK(clReleaseKernel(clone));
    OK(clReleaseKernel(kernel));
    OK(clReleaseMemObject(sum));
}

static char order[3];

static void note(cl_context ended, void *letter) {
    (void)ended;
    order[strlen(order)] = *(const char *)letter;
}

static void last_destructor_comes_first(void) {
    cl_context other = MAKE(clCreateContext, NULL, 1, &device, NULL, NULL);
    OK(clSetContextDestructorCallback(other, note, "a"));
    OK(clSetContextDestructorCallback(other, note, "b"));
    OK(clReleaseContext(other));
    EQUAL(strcmp(order, "ba"), 0);
}

void run_tests(void) {
    features_match_the_compiler();
    properties_come_back();
    clones_and_empty_ranges();
    last_destructor_comes_first();
}

/* The error codes of OpenCL 1.2, a line for each. The loader refuses a null handle itself, so a
 * handle of the wrong kind stands for an invalid one. */
#include "harness.h"

#include <stdint.h>

/* clang-format off */
#define GIVES(error, call) EQUAL(call, CL_##error)
#define MAKES(error, ...) REFUSED(CL_##error, __VA_ARGS__)
#define PROPERTIES(...) ((cl_context_properties[]){__VA_ARGS__, 0})
#define DESC(type, ...) (&(cl_image_desc){.image_type = CL_MEM_OBJECT_##type, __VA_ARGS__})
#define ONE XYZ(1, 1, 1)

static const cl_image_format FORMAT = {CL_RGBA, CL_UNORM_INT8};
static void *wrong; /* A sampler. */
static cl_mem buffer, image, volume, sealed_buffer, sealed_image, foreign_buffer;
static cl_command_queue foreign_queue;
static cl_event gate, foreign_event;
static char host[256];

static void platforms_and_contexts(void) {
    cl_platform_id platform = INFO(cl_platform_id, clGetDeviceInfo, device, CL_DEVICE_PLATFORM);
    cl_device_id found;
    GIVES(INVALID_DEVICE_TYPE, clGetDeviceIDs(platform, 0, 1, &found, NULL));
    GIVES(DEVICE_NOT_FOUND, clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &found, NULL));
    GIVES(INVALID_VALUE, clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, &found, NULL));
    GIVES(INVALID_VALUE, clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, NULL, NULL));
    GIVES(INVALID_VALUE, clGetDeviceInfo(device, CL_DEVICE_HALF_FP_CONFIG, 0, NULL, NULL));
    GIVES(INVALID_VALUE, clCreateSubDevices(device, PROPERTIES(CL_DEVICE_PARTITION_EQUALLY, 1), 1, &found, NULL));
    GIVES(INVALID_DEVICE, clCreateSubDevices(wrong, PROPERTIES(CL_DEVICE_PARTITION_EQUALLY, 1), 1, &found, NULL));
    GIVES(INVALID_DEVICE, clRetainDevice(wrong));
    MAKES(INVALID_PROPERTY, clCreateContext, PROPERTIES(0x7777, 1), 1, &device, NULL, NULL);
    MAKES(INVALID_PROPERTY, clCreateContext, PROPERTIES(CL_CONTEXT_INTEROP_USER_SYNC, 2), 1, &device, NULL, NULL);
    MAKES(INVALID_PROPERTY, clCreateContext, PROPERTIES(CL_CONTEXT_INTEROP_USER_SYNC, 1, CL_CONTEXT_INTEROP_USER_SYNC, 1), 1, &device, NULL, NULL);
    MAKES(INVALID_VALUE, clCreateContext, NULL, 1, &device, NULL, host);
    MAKES(INVALID_DEVICE, clCreateContext, NULL, 2, (cl_device_id[]){device, wrong}, NULL, NULL);
    MAKES(DEVICE_NOT_FOUND, clCreateContextFromType, NULL, CL_DEVICE_TYPE_CUSTOM, NULL, NULL);
    GIVES(INVALID_CONTEXT, clReleaseContext(wrong));
    MAKES(INVALID_CONTEXT, clCreateCommandQueue, wrong, device, 0);
    MAKES(INVALID_DEVICE, clCreateCommandQueue, context, wrong, 0);
    MAKES(INVALID_VALUE, clCreateCommandQueue, context, device, 1 << 9);
    GIVES(INVALID_OPERATION, clSetCommandQueueProperty(queue, CL_QUEUE_PROFILING_ENABLE, CL_FALSE, NULL));
    GIVES(INVALID_COMMAND_QUEUE, clSetCommandQueueProperty(wrong, CL_QUEUE_PROFILING_ENABLE, CL_FALSE, NULL));
    GIVES(INVALID_COMMAND_QUEUE, clFlush(wrong));
    GIVES(INVALID_COMMAND_QUEUE, clFinish(wrong));
    MAKES(INVALID_VALUE, clCreateSampler, context, 2, CL_ADDRESS_NONE, CL_FILTER_NEAREST);
    MAKES(INVALID_VALUE, clCreateSampler, context, 0, CL_FILTER_NEAREST, CL_FILTER_NEAREST);
    MAKES(INVALID_VALUE, clCreateSampler, context, 0, CL_ADDRESS_NONE, CL_ADDRESS_NONE);
    GIVES(INVALID_SAMPLER, clRetainSampler((void *)buffer));
}

static void buffers(void) {
    MAKES(INVALID_CONTEXT, clCreateBuffer, wrong, 0, 4, NULL);
    MAKES(INVALID_VALUE, clCreateBuffer, context, CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, 4, NULL);
    MAKES(INVALID_VALUE, clCreateBuffer, context, CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS, 4, NULL);
    MAKES(INVALID_VALUE, clCreateBuffer, context, CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR, 4, host);
    MAKES(INVALID_BUFFER_SIZE, clCreateBuffer, context, 0, 0, NULL);
    MAKES(INVALID_HOST_PTR, clCreateBuffer, context, 0, 4, host);
    MAKES(INVALID_HOST_PTR, clCreateBuffer, context, CL_MEM_COPY_HOST_PTR, 4, NULL);
    MAKES(INVALID_MEM_OBJECT, clCreateSubBuffer, image, 0, CL_BUFFER_CREATE_TYPE_REGION, XYZ(0, 4));
    MAKES(INVALID_VALUE, clCreateSubBuffer, buffer, 0, 0, XYZ(0, 4));
    MAKES(INVALID_VALUE, clCreateSubBuffer, buffer, CL_MEM_ALLOC_HOST_PTR, CL_BUFFER_CREATE_TYPE_REGION, XYZ(0, 4));
    MAKES(INVALID_VALUE, clCreateSubBuffer, sealed_buffer, CL_MEM_HOST_READ_ONLY, CL_BUFFER_CREATE_TYPE_REGION, XYZ(0, 4));
    MAKES(INVALID_VALUE, clCreateSubBuffer, buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, XYZ(-256, 260));
    MAKES(INVALID_BUFFER_SIZE, clCreateSubBuffer, buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, XYZ(0, 0));
    GIVES(INVALID_COMMAND_QUEUE, clEnqueueReadBuffer(wrong, buffer, 1, 0, 4, host, PLAIN));
    GIVES(INVALID_CONTEXT, clEnqueueReadBuffer(queue, foreign_buffer, 1, 0, 4, host, PLAIN));
    GIVES(INVALID_MEM_OBJECT, clEnqueueReadBuffer(queue, image, 1, 0, 4, host, PLAIN));
    GIVES(INVALID_VALUE, clEnqueueReadBuffer(queue, buffer, 1, 0, 0, host, PLAIN));
    GIVES(INVALID_VALUE, clEnqueueWriteBuffer(queue, buffer, 1, 0, 4, NULL, PLAIN));
    GIVES(INVALID_OPERATION, clEnqueueReadBuffer(queue, sealed_buffer, 1, 0, 4, host, PLAIN));
    GIVES(INVALID_OPERATION, clEnqueueWriteBufferRect(queue, sealed_buffer, 1, XYZ(0), XYZ(0), ONE, 0, 0, 0, 0, host, PLAIN));
    GIVES(INVALID_VALUE, clEnqueueReadBufferRect(queue, buffer, 1, XYZ(0), XYZ(0), XYZ(1, 0, 1), 0, 0, 0, 0, host, PLAIN));
    GIVES(INVALID_VALUE, clEnqueueReadBufferRect(queue, buffer, 1, XYZ(0), XYZ(0), XYZ(4, 1, 1), 3, 0, 0, 0, host, PLAIN));
    GIVES(INVALID_VALUE, clEnqueueReadBufferRect(queue, buffer, 1, XYZ(0), XYZ(0), XYZ(4, 2, 1), 0, 0, 0, 7, host, PLAIN));
    GIVES(INVALID_VALUE, clEnqueueCopyBuffer(queue, buffer, sealed_buffer, 0, 61, 4, PLAIN));
    GIVES(INVALID_VALUE, clEnqueueCopyBufferRect(queue, buffer, buffer, XYZ(0), XYZ(32), ONE, 2, 4, 4, 8, PLAIN));
    GIVES(MEM_COPY_OVERLAP, clEnqueueCopyBuffer(queue, buffer, buffer, 0, 3, 4, PLAIN));
    GIVES(INVALID_VALUE, clEnqueueFillBuffer(queue, buffer, host, 4, 2, 4, PLAIN));
    GIVES(INVALID_VALUE, clEnqueueFillBuffer(queue, buffer, host, 4, 4, -4, PLAIN));
    GIVES(INVALID_VALUE, clEnqueueFillBuffer(queue, buffer, host, 0, 0, 4, PLAIN));
    MAKES(INVALID_VALUE, clEnqueueMapBuffer, queue, buffer, 1, CL_MAP_READ | CL_MAP_WRITE_INVALIDATE_REGION, 0, 4, PLAIN);
    MAKES(INVALID_VALUE, clEnqueueMapBuffer, queue, buffer, 1, CL_MAP_READ, 64, 1, PLAIN);
    MAKES(INVALID_OPERATION, clEnqueueMapBuffer, queue, sealed_buffer, 1, CL_MAP_WRITE_INVALIDATE_REGION, 0, 4, PLAIN);
    GIVES(INVALID_MEM_OBJECT, clEnqueueUnmapMemObject(queue, wrong, host, PLAIN));
    GIVES(INVALID_VALUE, clEnqueueMigrateMemObjects(queue, 1, &buffer, 4, PLAIN));
    GIVES(INVALID_VALUE, clEnqueueMigrateMemObjects(queue, 0, &buffer, 0, PLAIN));
    GIVES(INVALID_CONTEXT, clEnqueueMigrateMemObjects(queue, 2, (cl_mem[]){image, foreign_buffer}, 0, PLAIN));
    GIVES(INVALID_VALUE, clSetMemObjectDestructorCallback(buffer, NULL, NULL));
    GIVES(INVALID_MEM_OBJECT, clReleaseMemObject(wrong));
}

static void images(void) {
    size_t pitch;
    MAKES(INVALID_IMAGE_FORMAT_DESCRIPTOR, clCreateImage, context, 0, NULL, DESC(IMAGE1D, 1), NULL);
    MAKES(INVALID_IMAGE_DESCRIPTOR, clCreateImage, context, 0, &FORMAT, NULL, NULL);
    MAKES(INVALID_IMAGE_DESCRIPTOR, clCreateImage, context, 0, &FORMAT, DESC(BUFFER, 1), NULL);
    MAKES(INVALID_IMAGE_DESCRIPTOR, clCreateImage, context, 0, &FORMAT, DESC(IMAGE1D, 1, .num_samples = 1), NULL);
    MAKES(INVALID_IMAGE_DESCRIPTOR, clCreateImage, context, 0, &FORMAT, DESC(IMAGE1D, 1, .buffer = buffer), NULL);
    MAKES(INVALID_IMAGE_DESCRIPTOR, clCreateImage, context, 0, &FORMAT, DESC(IMAGE1D, 1, .image_row_pitch = 4), NULL);
    MAKES(INVALID_IMAGE_DESCRIPTOR, clCreateImage, context, CL_MEM_USE_HOST_PTR, &FORMAT, DESC(IMAGE2D, 1, 1, .image_row_pitch = 6), host);
    MAKES(INVALID_IMAGE_DESCRIPTOR, clCreateImage, context, CL_MEM_USE_HOST_PTR, &FORMAT, DESC(IMAGE3D, 1, 1, 4, .image_slice_pitch = 1UL << 62), host);
    MAKES(INVALID_IMAGE_SIZE, clCreateImage, context, 0, &FORMAT, DESC(IMAGE1D_ARRAY, 1, .image_array_size = 2049), NULL);
    MAKES(INVALID_IMAGE_SIZE, clCreateImage, context, 0, &FORMAT, DESC(IMAGE1D_BUFFER, 17, .buffer = buffer), NULL);
    MAKES(INVALID_VALUE, clCreateImage, context, CL_MEM_HOST_READ_ONLY, &FORMAT, DESC(IMAGE1D_BUFFER, 1, .buffer = sealed_buffer), NULL);
    MAKES(INVALID_HOST_PTR, clCreateImage, context, 0, &FORMAT, DESC(IMAGE1D, 1), host);
    MAKES(MEM_OBJECT_ALLOCATION_FAILURE, clCreateImage, context, 0, &FORMAT, DESC(IMAGE3D, 16384, 16384, 2048), NULL);
    MAKES(INVALID_IMAGE_SIZE, clCreateImage2D, context, 0, &FORMAT, 1, 0, 0, NULL);
    MAKES(INVALID_IMAGE_SIZE, clCreateImage3D, context, 0, &FORMAT, 1, 1, 1, 0, 0, NULL);
    GIVES(INVALID_VALUE, clGetSupportedImageFormats(context, 0, CL_MEM_OBJECT_BUFFER, 0, NULL, NULL));
    GIVES(INVALID_VALUE, clGetSupportedImageFormats(context, 0, CL_MEM_OBJECT_IMAGE2D, 0, (void *)host, NULL));
    GIVES(INVALID_MEM_OBJECT, clGetImageInfo(buffer, CL_IMAGE_WIDTH, 0, NULL, NULL));
    GIVES(INVALID_MEM_OBJECT, clEnqueueReadImage(queue, buffer, 1, XYZ(0), ONE, 0, 0, host, PLAIN));
    GIVES(INVALID_VALUE, clEnqueueReadImage(queue, image, 1, XYZ(0, 0, 1), ONE, 0, 0, host, PLAIN));
    GIVES(INVALID_VALUE, clEnqueueReadImage(queue, image, 1, XYZ(SIZE_MAX), ONE, 0, 0, host, PLAIN));
    GIVES(INVALID_VALUE, clEnqueueReadImage(queue, image, 1, XYZ(0), ONE, 3, 0, host, PLAIN));
    GIVES(INVALID_VALUE, clEnqueueReadImage(queue, volume, 1, XYZ(0), XYZ(1, 1, 2), 0, SIZE_MAX, host, PLAIN));
    GIVES(INVALID_OPERATION, clEnqueueWriteImage(queue, sealed_image, 1, XYZ(0), ONE, 0, 0, host, PLAIN));
    GIVES(IMAGE_FORMAT_MISMATCH, clEnqueueCopyImage(queue, image, volume, XYZ(0), XYZ(0), ONE, PLAIN));
    GIVES(MEM_COPY_OVERLAP, clEnqueueCopyImage(queue, image, image, XYZ(0), XYZ(1, 1), XYZ(2, 2, 1), PLAIN));
    GIVES(INVALID_VALUE, clEnqueueFillImage(queue, image, NULL, XYZ(0), ONE, PLAIN));
    GIVES(INVALID_VALUE, clEnqueueCopyImageToBuffer(queue, image, buffer, XYZ(0), ONE, 61, PLAIN));
    GIVES(INVALID_MEM_OBJECT, clEnqueueCopyBufferToImage(queue, sealed_buffer, sealed_image, 8, XYZ(0), ONE, PLAIN));
    MAKES(INVALID_VALUE, clEnqueueMapImage, queue, image, 1, CL_MAP_READ, XYZ(0), ONE, NULL, &pitch, PLAIN);
    MAKES(INVALID_VALUE, clEnqueueMapImage, queue, volume, 1, CL_MAP_READ, XYZ(0), ONE, &pitch, NULL, PLAIN);
    MAKES(INVALID_OPERATION, clEnqueueMapImage, queue, sealed_image, 1, CL_MAP_READ, XYZ(0), ONE, &pitch, NULL, PLAIN);
}

static void programs(cl_program unbuilt) {
    const char *name = "a.h";
    MAKES(INVALID_VALUE, clCreateProgramWithSource, context, 2, (const char *[]){"", NULL}, NULL);
    MAKES(INVALID_VALUE, clCreateProgramWithBinary, context, 1, &device, NULL, NULL, NULL);
    MAKES(INVALID_VALUE, clCreateProgramWithBuiltInKernels, context, 1, &device, "k");
    MAKES(INVALID_CONTEXT, clCreateProgramWithBuiltInKernels, wrong, 1, &device, "k");
    MAKES(INVALID_DEVICE, clCreateProgramWithBuiltInKernels, context, 1, (cl_device_id[]){wrong}, "k");
    GIVES(INVALID_PROGRAM, clBuildProgram(wrong, 0, NULL, NULL, NULL, NULL));
    GIVES(INVALID_VALUE, clBuildProgram(unbuilt, 1, NULL, NULL, NULL, NULL));
    GIVES(INVALID_VALUE, clBuildProgram(unbuilt, 0, NULL, NULL, NULL, host));
    GIVES(INVALID_VALUE, clCompileProgram(unbuilt, 0, NULL, NULL, 0, NULL, &name, NULL, NULL));
    GIVES(INVALID_COMPILER_OPTIONS, clCompileProgram(unbuilt, 0, NULL, "-cl-std=CL2.0", 0, NULL, NULL, NULL, NULL));
    MAKES(INVALID_VALUE, clLinkProgram, context, 0, NULL, NULL, 0, &unbuilt, NULL, NULL);
    MAKES(INVALID_PROGRAM, clLinkProgram, context, 0, NULL, NULL, 1, (cl_program[]){wrong}, NULL, NULL);
    MAKES(INVALID_LINKER_OPTIONS, clLinkProgram, context, 0, NULL, "-enable-link-options", 1, &unbuilt, NULL, NULL);
    GIVES(INVALID_PROGRAM_EXECUTABLE, clGetProgramInfo(unbuilt, CL_PROGRAM_NUM_KERNELS, 0, NULL, NULL));
    GIVES(INVALID_DEVICE, clGetProgramBuildInfo(unbuilt, wrong, CL_PROGRAM_BUILD_LOG, 0, NULL, NULL));
    GIVES(INVALID_PROGRAM_EXECUTABLE, clCreateKernelsInProgram(unbuilt, 0, NULL, NULL));
}

static void kernels(cl_program program) {
    OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    cl_kernel kernel = MAKE(clCreateKernel, program, "k"), free_size = MAKE(clCreateKernel, program, "any");
    MAKES(INVALID_KERNEL_NAME, clCreateKernel, program, "K");
    MAKES(INVALID_VALUE, clCreateKernel, program, NULL);
    GIVES(INVALID_VALUE, clCreateKernelsInProgram(program, 1, (cl_kernel[1]){0}, NULL));
    GIVES(INVALID_OPERATION, clCompileProgram(program, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL));
    GIVES(INVALID_ARG_INDEX, clSetKernelArg(kernel, 5, 4, host));
    GIVES(INVALID_ARG_VALUE, clSetKernelArg(kernel, 0, 4, NULL));
    GIVES(INVALID_ARG_SIZE, clSetKernelArg(kernel, 0, 8, host));
    GIVES(INVALID_ARG_SIZE, clSetKernelArg(kernel, 1, 4, host));
    GIVES(INVALID_MEM_OBJECT, clSetKernelArg(kernel, 1, sizeof(cl_mem), (void *)&image));
    GIVES(INVALID_MEM_OBJECT, clSetKernelArg(kernel, 1, sizeof(cl_mem), (void *)&foreign_buffer));
    GIVES(INVALID_ARG_VALUE, clSetKernelArg(kernel, 2, 4, host));
    GIVES(INVALID_ARG_SIZE, clSetKernelArg(kernel, 2, 0, NULL));
    GIVES(INVALID_ARG_VALUE, clSetKernelArg(kernel, 3, sizeof(cl_mem), (void *)&volume));
    GIVES(INVALID_ARG_VALUE, clSetKernelArg(kernel, 3, sizeof(cl_mem), (void *)&image));
    GIVES(INVALID_ARG_SIZE, clSetKernelArg(kernel, 4, 4, host));
    GIVES(INVALID_SAMPLER, clSetKernelArg(kernel, 4, sizeof(cl_sampler), NULL));
    GIVES(INVALID_SAMPLER, clSetKernelArg(kernel, 4, sizeof(cl_sampler), (void *)&(cl_sampler){NULL}));
    GIVES(INVALID_ARG_INDEX, clGetKernelArgInfo(kernel, 5, CL_KERNEL_ARG_NAME, 0, NULL, NULL));
    GIVES(KERNEL_ARG_INFO_NOT_AVAILABLE, clGetKernelArgInfo(kernel, 0, CL_KERNEL_ARG_NAME, 0, NULL, NULL));
    GIVES(INVALID_DEVICE, clGetKernelWorkGroupInfo(kernel, wrong, CL_KERNEL_WORK_GROUP_SIZE, 0, NULL, NULL));
    OK(clReleaseKernel(kernel));

    kernel = MAKE(clCreateKernel, program, "pairs");
    GIVES(INVALID_KERNEL, clEnqueueTask(queue, wrong, PLAIN));
    GIVES(INVALID_CONTEXT, clEnqueueTask(foreign_queue, free_size, PLAIN));
    GIVES(INVALID_WORK_GROUP_SIZE, clEnqueueTask(queue, kernel, PLAIN));
    GIVES(INVALID_WORK_GROUP_SIZE, clEnqueueNDRangeKernel(queue, kernel, 1, NULL, XYZ(3), NULL, PLAIN));
    GIVES(INVALID_WORK_GROUP_SIZE, clEnqueueNDRangeKernel(queue, free_size, 2, NULL, XYZ(32, 16), XYZ(32, 16), PLAIN));
    GIVES(INVALID_WORK_DIMENSION, clEnqueueNDRangeKernel(queue, free_size, 0, NULL, ONE, NULL, PLAIN));
    GIVES(INVALID_GLOBAL_WORK_SIZE, clEnqueueNDRangeKernel(queue, free_size, 1, NULL, XYZ(1UL << 32), NULL, PLAIN));
    GIVES(INVALID_GLOBAL_OFFSET, clEnqueueNDRangeKernel(queue, free_size, 1, XYZ(UINT32_MAX), ONE, NULL, PLAIN));
    GIVES(INVALID_OPERATION, clEnqueueNativeKernel(queue, free, NULL, 0, 0, NULL, NULL, PLAIN));
    GIVES(INVALID_COMMAND_QUEUE, clEnqueueNativeKernel(wrong, free, NULL, 0, 0, NULL, NULL, PLAIN));
    OK(clReleaseKernel(kernel));
    OK(clReleaseKernel(free_size));
}

static void events(void) {
    GIVES(INVALID_EVENT_WAIT_LIST, clEnqueueMarkerWithWaitList(queue, 1, NULL, NULL));
    GIVES(INVALID_EVENT_WAIT_LIST, clEnqueueBarrierWithWaitList(queue, 0, &gate, NULL));
    GIVES(INVALID_EVENT_WAIT_LIST, clEnqueueReadBuffer(queue, buffer, 0, 0, 4, host, 1, (cl_event[]){wrong}, NULL));
    GIVES(INVALID_CONTEXT, clEnqueueMarkerWithWaitList(queue, 1, &foreign_event, NULL));
    GIVES(INVALID_VALUE, clEnqueueMarker(queue, NULL));
    GIVES(INVALID_VALUE, clEnqueueWaitForEvents(queue, 0, NULL));
    GIVES(INVALID_EVENT, clEnqueueWaitForEvents(queue, 1, (cl_event[]){wrong}));
    GIVES(INVALID_COMMAND_QUEUE, clEnqueueBarrier(wrong));
    GIVES(INVALID_EVENT, clWaitForEvents(2, (cl_event[]){gate, wrong}));
    GIVES(INVALID_CONTEXT, clWaitForEvents(2, (cl_event[]){gate, foreign_event}));
    GIVES(INVALID_VALUE, clSetEventCallback(gate, CL_COMPLETE, NULL, NULL));
    MAKES(INVALID_CONTEXT, clCreateUserEvent, wrong);
    GIVES(PROFILING_INFO_NOT_AVAILABLE, clGetEventProfilingInfo(gate, CL_PROFILING_COMMAND_END, 0, NULL, NULL));
    GIVES(PROFILING_INFO_NOT_AVAILABLE, clGetEventProfilingInfo(foreign_event, CL_PROFILING_COMMAND_END, 0, NULL, NULL));
}
/* clang-format on */

static void make_objects(void) {
    cl_context foreign = MAKE(clCreateContext, NULL, 1, &device, NULL, NULL);
    foreign_queue = MAKE(clCreateCommandQueue, foreign, device, 0);
    foreign_buffer = MAKE(clCreateBuffer, foreign, 0, 64, NULL);
    OK(clEnqueueMarker(foreign_queue, &foreign_event));
    OK(clReleaseContext(foreign));
    wrong = MAKE(clCreateSampler, context, CL_FALSE, CL_ADDRESS_NONE, CL_FILTER_NEAREST);
    gate = MAKE(clCreateUserEvent, context);
    buffer = new_buffer(64, NULL);
    image = MAKE(clCreateImage2D, context, CL_MEM_READ_ONLY, &FORMAT, 4, 4, 0, NULL);
    volume =
        MAKE(clCreateImage3D, context, 0, &(cl_image_format){CL_R, CL_FLOAT}, 2, 2, 2, 0, 0, NULL);
    sealed_buffer = MAKE(clCreateBuffer, context, CL_MEM_HOST_NO_ACCESS, 64, NULL);
    sealed_image = MAKE(clCreateImage, context, 0, &FORMAT,
                        DESC(IMAGE1D_BUFFER, 1, .buffer = sealed_buffer), NULL);
}

void run_tests(void) {
    make_objects();
    cl_program program = from_source(
        "kernel void k(int a, global int *b, local int *c, write_only image2d_t d, sampler_t e) {}"
        "kernel void any() {}"
        "kernel __attribute__((reqd_work_group_size(2, 1, 1))) void pairs() {}");
    platforms_and_contexts();
    buffers();
    images();
    programs(program);
    kernels(program);
    events();

    cl_mem all[] = {buffer, image, volume, sealed_buffer, sealed_image, foreign_buffer};
    for (size_t i = 0; i < COUNT_OF(all); i++)
        OK(clReleaseMemObject(all[i]));
    OK(clReleaseProgram(program));
    OK(clReleaseEvent(gate));
    OK(clReleaseEvent(foreign_event));
    OK(clReleaseCommandQueue(foreign_queue));
    OK(clReleaseSampler(wrong));
}

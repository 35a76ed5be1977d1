/* How the loader reaches the driver: two exported functions, and a table of all the rest. */
#include "command.h"

#include <string.h>

/* The refusals need no names for their parameters. */
#pragma clang diagnostic ignored "-Wc23-extensions"

#define REFUSE(name, error, ...)                                                                   \
    static cl_int refuse_##name(__VA_ARGS__) {                                                     \
        return error;                                                                              \
    }
#define REFUSE_CREATE(Result, name, error, ...)                                                    \
    static Result refuse_##name(__VA_ARGS__, cl_int *errcode) {                                    \
        return created(NULL, error, errcode);                                                      \
    }
#include "unsupported.def"

/* These are optional in OpenCL, which still has them tell a bad handle from a good one. */

cl_int clCreateSubDevices(cl_device_id device, const cl_device_partition_property *, cl_uint,
                          cl_device_id *, cl_uint *) {
    return is_device(device) ? CL_INVALID_VALUE : CL_INVALID_DEVICE;
}

cl_int clSetCommandQueueProperty(cl_command_queue queue, cl_bitfield, cl_bool, cl_bitfield *) {
    return is_object(queue, OBJECT_QUEUE) ? CL_INVALID_OPERATION : CL_INVALID_COMMAND_QUEUE;
}

cl_int clEnqueueNativeKernel(cl_command_queue queue, void(CL_CALLBACK *)(void *), void *, size_t,
                             cl_uint, const cl_mem *, const void **, cl_uint num_events,
                             const cl_event *wait_list, cl_event *) {
    TRY(check_request(
        &(Request){.queue = queue, .wait_count = num_events, .wait_list = wait_list}));
    return CL_INVALID_OPERATION;
}

void *clSVMAlloc(cl_context, cl_svm_mem_flags, size_t, cl_uint) {
    return NULL;
}

void clSVMFree(cl_context, void *) {}

AMDIL_API cl_int clIcdGetPlatformIDsKHR(cl_uint num_entries, cl_platform_id *platforms,
                                        cl_uint *num_platforms) {
    return clGetPlatformIDs(num_entries, platforms, num_platforms);
}

AMDIL_API void *clGetExtensionFunctionAddress(const char *name) {
    if (name && strcmp(name, "clIcdGetPlatformIDsKHR") == 0)
        return (void *)clIcdGetPlatformIDsKHR;
    if (name && strcmp(name, "clCreateProgramWithILKHR") == 0)
        return (void *)clCreateProgramWithIL;
    /* The loader asks for this one before it trusts the table. */
    return name && strcmp(name, "clGetPlatformInfo") == 0 ? (void *)clGetPlatformInfo : NULL;
}

void *clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char *name) {
    return is_platform(platform) ? clGetExtensionFunctionAddress(name) : NULL;
}

#define CALL(name) .name = (name)

const cl_icd_dispatch dispatch_table = {
    CALL(clGetPlatformIDs),
    CALL(clGetPlatformInfo),
    CALL(clGetDeviceIDs),
    CALL(clGetDeviceInfo),
    CALL(clCreateContext),
    CALL(clCreateContextFromType),
    CALL(clRetainContext),
    CALL(clReleaseContext),
    CALL(clGetContextInfo),
    CALL(clCreateCommandQueue),
    CALL(clRetainCommandQueue),
    CALL(clReleaseCommandQueue),
    CALL(clGetCommandQueueInfo),
    CALL(clCreateBuffer),
    CALL(clCreateImage2D),
    CALL(clCreateImage3D),
    CALL(clRetainMemObject),
    CALL(clReleaseMemObject),
    CALL(clGetSupportedImageFormats),
    CALL(clGetMemObjectInfo),
    CALL(clGetImageInfo),
    CALL(clCreateSampler),
    CALL(clRetainSampler),
    CALL(clReleaseSampler),
    CALL(clGetSamplerInfo),
    CALL(clCreateProgramWithSource),
    CALL(clCreateProgramWithBinary),
    CALL(clRetainProgram),
    CALL(clReleaseProgram),
    CALL(clBuildProgram),
    CALL(clUnloadCompiler),
    CALL(clGetProgramInfo),
    CALL(clGetProgramBuildInfo),
    CALL(clCreateKernel),
    CALL(clCreateKernelsInProgram),
    CALL(clRetainKernel),
    CALL(clReleaseKernel),
    CALL(clSetKernelArg),
    CALL(clGetKernelInfo),
    CALL(clGetKernelWorkGroupInfo),
    CALL(clWaitForEvents),
    CALL(clGetEventInfo),
    CALL(clRetainEvent),
    CALL(clReleaseEvent),
    CALL(clGetEventProfilingInfo),
    CALL(clFlush),
    CALL(clFinish),
    CALL(clEnqueueReadBuffer),
    CALL(clEnqueueWriteBuffer),
    CALL(clEnqueueCopyBuffer),
    CALL(clEnqueueReadImage),
    CALL(clEnqueueWriteImage),
    CALL(clEnqueueCopyImage),
    CALL(clEnqueueCopyImageToBuffer),
    CALL(clEnqueueCopyBufferToImage),
    CALL(clEnqueueMapBuffer),
    CALL(clEnqueueMapImage),
    CALL(clEnqueueUnmapMemObject),
    CALL(clEnqueueNDRangeKernel),
    CALL(clEnqueueTask),
    CALL(clEnqueueMarker),
    CALL(clEnqueueWaitForEvents),
    CALL(clEnqueueBarrier),
    CALL(clSetEventCallback),
    CALL(clCreateSubBuffer),
    CALL(clSetMemObjectDestructorCallback),
    CALL(clCreateUserEvent),
    CALL(clSetUserEventStatus),
    CALL(clEnqueueReadBufferRect),
    CALL(clEnqueueWriteBufferRect),
    CALL(clEnqueueCopyBufferRect),
    CALL(clSetCommandQueueProperty),
    CALL(clEnqueueNativeKernel),
    CALL(clCreateSubDevices),
    CALL(clCreateProgramWithBuiltInKernels),
    CALL(clRetainDevice),
    CALL(clReleaseDevice),
    CALL(clCreateImage),
    CALL(clCompileProgram),
    CALL(clLinkProgram),
    CALL(clUnloadPlatformCompiler),
    CALL(clGetKernelArgInfo),
    CALL(clEnqueueFillBuffer),
    CALL(clEnqueueFillImage),
    CALL(clEnqueueMigrateMemObjects),
    CALL(clEnqueueMarkerWithWaitList),
    CALL(clEnqueueBarrierWithWaitList),
    CALL(clCreateCommandQueueWithProperties),
    CALL(clGetExtensionFunctionAddress),
    CALL(clGetExtensionFunctionAddressForPlatform),
    CALL(clCreateSamplerWithProperties),
    CALL(clCloneKernel),
    CALL(clCreateProgramWithIL),
    CALL(clSetProgramSpecializationConstant),
    CALL(clCreateBufferWithProperties),
    CALL(clCreateImageWithProperties),
    CALL(clSetContextDestructorCallback),
    CALL(clSVMAlloc),
    CALL(clSVMFree),
    .clRetainDeviceEXT = clRetainDevice,
    .clReleaseDeviceEXT = clReleaseDevice,
#define REFUSE(name, ...) .name = refuse_##name,
#define REFUSE_CREATE(Result, name, ...) .name = refuse_##name,
#include "unsupported.def"
};

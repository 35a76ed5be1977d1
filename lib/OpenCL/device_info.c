/* What the device says about itself. */
#include "platform.h"

#include "amdil/amdil.h"

#include <stdio.h>
#include <sys/param.h>

enum { AMD_PCI_VENDOR = 0x1002 };

static cl_device_fp_config single_config(const DeviceLimits *limits) {
    return CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT |
           (limits->chip->has_fma ? CL_FP_FMA : 0);
}

static cl_device_fp_config double_config(const DeviceLimits *limits) {
    const cl_device_fp_config required = CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST |
                                         CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF | CL_FP_FMA;
    return limits->chip->has_fp64 ? required : 0;
}

typedef struct {
    char text[1024];
} Extensions;

/* The language's, and then the API's. */
static Extensions extensions_of(cl_device_id device) {
    Extensions names;
    snprintf(names.text, sizeof names.text,
             "%s cl_amd_device_attribute_query cl_amd_device_memory_flags",
             amdil_extensions(device->limits.chip->name));
    return names;
}

static cl_int answer_identity(cl_device_id device, cl_device_info name, Query query) {
    switch (name) {
    case CL_DEVICE_TYPE: return ANSWER(query, cl_device_type, CL_DEVICE_TYPE_GPU);
    case CL_DEVICE_PLATFORM: return ANSWER(query, cl_platform_id, device->platform);
    case CL_DEVICE_NAME: return answer_string(query, device->limits.name);
    case CL_DEVICE_VENDOR_ID: return ANSWER(query, cl_uint, AMD_PCI_VENDOR);
    case CL_DEVICE_VENDOR:
        return clGetPlatformInfo(NULL, CL_PLATFORM_VENDOR, query.size, query.value, query.size_ret);
    case CL_DEVICE_PROFILE: return answer_string(query, "FULL_PROFILE");
    case CL_DEVICE_VERSION: return answer_string(query, "OpenCL 1.2 AMDIL");
    case CL_DEVICE_OPENCL_C_VERSION: return answer_string(query, "OpenCL C 1.2 ");
    case CL_DRIVER_VERSION: return answer_string(query, device->driver_version);
    case CL_DEVICE_EXTENSIONS: return answer_string(query, extensions_of(device).text);
    case CL_DEVICE_BUILT_IN_KERNELS: return answer_string(query, "");
    case CL_DEVICE_REFERENCE_COUNT: return ANSWER(query, cl_uint, 1);
    case CL_DEVICE_PARENT_DEVICE: return ANSWER(query, cl_device_id, NULL);
    case CL_DEVICE_PARTITION_MAX_SUB_DEVICES: return ANSWER(query, cl_uint, 0);
    case CL_DEVICE_PARTITION_AFFINITY_DOMAIN: return ANSWER(query, cl_device_affinity_domain, 0);
    case CL_DEVICE_PARTITION_PROPERTIES:
    case CL_DEVICE_PARTITION_TYPE: return ANSWER(query, cl_device_partition_property, 0);
    default: return answer_amd_query(device, name, query);
    }
}

static cl_int answer_execution(cl_device_id device, cl_device_info name, Query query) {
    const DeviceLimits *limits = &device->limits;
    const size_t group_sizes[] = {AMDIL_MAX_GROUP_SIZE, AMDIL_MAX_GROUP_SIZE, AMDIL_MAX_GROUP_SIZE};
    switch (name) {
    case CL_DEVICE_MAX_COMPUTE_UNITS: return ANSWER(query, cl_uint, limits->compute_units);
    case CL_DEVICE_MAX_CLOCK_FREQUENCY: return ANSWER(query, cl_uint, limits->clock_mhz);
    case CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS: return ANSWER(query, cl_uint, 3);
    case CL_DEVICE_MAX_WORK_ITEM_SIZES: return answer(query, group_sizes, sizeof group_sizes);
    case CL_DEVICE_MAX_WORK_GROUP_SIZE: return ANSWER(query, size_t, AMDIL_MAX_GROUP_SIZE);
    case CL_DEVICE_MAX_PARAMETER_SIZE: return ANSWER(query, size_t, AMDIL_MAX_ARGUMENT_BYTES);
    case CL_DEVICE_PRINTF_BUFFER_SIZE: return ANSWER(query, size_t, DEVICE_PRINTF_BYTES);
    case CL_DEVICE_PROFILING_TIMER_RESOLUTION:
        return ANSWER(query, size_t, limits->is_card ? howmany(1000000, limits->timer_khz) : 1);
    case CL_DEVICE_SINGLE_FP_CONFIG: return ANSWER(query, cl_bitfield, single_config(limits));
    case CL_DEVICE_DOUBLE_FP_CONFIG: return ANSWER(query, cl_bitfield, double_config(limits));
    case CL_DEVICE_EXECUTION_CAPABILITIES: return ANSWER(query, cl_bitfield, CL_EXEC_KERNEL);
    case CL_DEVICE_QUEUE_PROPERTIES:
        return ANSWER(query, cl_bitfield,
                      CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE);
    case CL_DEVICE_AVAILABLE:
    case CL_DEVICE_COMPILER_AVAILABLE:
    case CL_DEVICE_LINKER_AVAILABLE:
    case CL_DEVICE_PREFERRED_INTEROP_USER_SYNC: return ANSWER(query, cl_bool, CL_TRUE);
    /* A register is 16 bytes, and so is the widest fetch. */
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR:
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR: return ANSWER(query, cl_uint, 16);
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT:
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT: return ANSWER(query, cl_uint, 8);
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT:
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_INT:
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT:
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT: return ANSWER(query, cl_uint, 4);
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG:
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG: return ANSWER(query, cl_uint, 2);
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE:
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE:
        return ANSWER(query, cl_uint, limits->chip->has_fp64 ? 2 : 0);
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF:
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF: return ANSWER(query, cl_uint, 0);
    default: return answer_identity(device, name, query);
    }
}

static cl_int answer_memory(cl_device_id device, cl_device_info name, Query query) {
    const DeviceLimits *limits = &device->limits;
    switch (name) {
    case CL_DEVICE_ADDRESS_BITS: return ANSWER(query, cl_uint, 32);
    case CL_DEVICE_ENDIAN_LITTLE:
    case CL_DEVICE_IMAGE_SUPPORT: return ANSWER(query, cl_bool, CL_TRUE);
    case CL_DEVICE_ERROR_CORRECTION_SUPPORT:
    case CL_DEVICE_HOST_UNIFIED_MEMORY: return ANSWER(query, cl_bool, CL_FALSE);
    case CL_DEVICE_GLOBAL_MEM_SIZE: return ANSWER(query, cl_ulong, limits->global_bytes);
    /* Constant buffers are in the pool like any other, and their pointers take a dword each. */
    case CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE:
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE: return ANSWER(query, cl_ulong, limits->max_allocation_bytes);
    case CL_DEVICE_MAX_CONSTANT_ARGS: return ANSWER(query, cl_uint, AMDIL_MAX_ARGUMENT_BYTES / 4);
    case CL_DEVICE_MEM_BASE_ADDR_ALIGN: return ANSWER(query, cl_uint, 8 * DEVICE_BUFFER_ALIGNMENT);
    case CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE: return ANSWER(query, cl_uint, sizeof(cl_long16));
    case CL_DEVICE_GLOBAL_MEM_CACHE_TYPE: return ANSWER(query, cl_uint, CL_READ_ONLY_CACHE);
    case CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE: return ANSWER(query, cl_uint, 64);
    case CL_DEVICE_GLOBAL_MEM_CACHE_SIZE: return ANSWER(query, cl_ulong, 8192);
    case CL_DEVICE_LOCAL_MEM_TYPE: return ANSWER(query, cl_uint, CL_LOCAL);
    case CL_DEVICE_LOCAL_MEM_SIZE: return ANSWER(query, cl_ulong, limits->chip->lds_bytes);
    case CL_DEVICE_MAX_READ_IMAGE_ARGS: return ANSWER(query, cl_uint, AMDIL_MAX_READ_IMAGES);
    case CL_DEVICE_MAX_WRITE_IMAGE_ARGS: return ANSWER(query, cl_uint, AMDIL_MAX_WRITE_IMAGES);
    case CL_DEVICE_MAX_SAMPLERS: return ANSWER(query, cl_uint, AMDIL_MAX_SAMPLERS);
    case CL_DEVICE_IMAGE2D_MAX_WIDTH:
    case CL_DEVICE_IMAGE2D_MAX_HEIGHT:
    case CL_DEVICE_IMAGE3D_MAX_WIDTH:
    case CL_DEVICE_IMAGE3D_MAX_HEIGHT: return ANSWER(query, size_t, DEVICE_MAX_IMAGE_SIDE);
    case CL_DEVICE_IMAGE3D_MAX_DEPTH:
    case CL_DEVICE_IMAGE_MAX_ARRAY_SIZE: return ANSWER(query, size_t, DEVICE_MAX_IMAGE_DEPTH);
    case CL_DEVICE_IMAGE_MAX_BUFFER_SIZE:
        return ANSWER(query, size_t, DEVICE_MAX_IMAGE_BUFFER_TEXELS);
    /* Zero says that a 2D image cannot be made from a buffer. */
    case CL_DEVICE_IMAGE_PITCH_ALIGNMENT:
    case CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT: return ANSWER(query, cl_uint, 0);
    default: return answer_execution(device, name, query);
    }
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void *value,
                       size_t *size_ret) {
    if (!is_device(device))
        return CL_INVALID_DEVICE;
    return answer_memory(device, name, (Query){size, value, size_ret});
}

cl_int clRetainDevice(cl_device_id device) {
    return check_device_list(device, 1, &device);
}

cl_int clReleaseDevice(cl_device_id device) {
    return check_device_list(device, 1, &device);
}

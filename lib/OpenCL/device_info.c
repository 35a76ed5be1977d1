/* What the device says about itself. */
#include "platform.h"

#include "Support/spirv.h"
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
             "%s cl_amd_device_attribute_query cl_amd_device_memory_flags cl_khr_spir%s",
             amdil_extensions(device->limits.chip->name),
             has_spirv_translator() ? " cl_khr_il_program" : "");
    return names;
}

/* Of what OpenCL 3.0 leaves optional, the device has only the least. */
static cl_int answer_options(cl_device_id device, cl_device_info name, Query query) {
    const cl_bitfield relaxed = CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP;
    switch (name) {
    case CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES: return ANSWER(query, cl_bitfield, relaxed);
    case CL_DEVICE_ATOMIC_FENCE_CAPABILITIES:
        return ANSWER(query, cl_bitfield, relaxed | CL_DEVICE_ATOMIC_ORDER_ACQ_REL);
    case CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE:
        return ANSWER(query, size_t, device->limits.chip->wave_size);
    case CL_DEVICE_SVM_CAPABILITIES:
    case CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES:
    case CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES: return ANSWER(query, cl_bitfield, 0);
    case CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE:
    case CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE: return ANSWER(query, size_t, 0);
    case CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT:
    case CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT:
    case CL_DEVICE_PIPE_SUPPORT:
    case CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS:
    case CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT: return ANSWER(query, cl_bool, CL_FALSE);
    case CL_DEVICE_MAX_NUM_SUB_GROUPS:
    case CL_DEVICE_MAX_ON_DEVICE_EVENTS:
    case CL_DEVICE_MAX_ON_DEVICE_QUEUES:
    case CL_DEVICE_MAX_PIPE_ARGS:
    case CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS:
    case CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS:
    case CL_DEVICE_PIPE_MAX_PACKET_SIZE:
    case CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT:
    case CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT:
    case CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT:
    case CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE:
    case CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE: return ANSWER(query, cl_uint, 0);
    default: return answer_amd_query(device, name, query);
    }
}

#define FEATURES "__opencl_c_int64 __opencl_c_images __opencl_c_3d_image_writes"

static cl_int answer_versions(cl_device_id device, cl_device_info name, Query query) {
    static const cl_name_version languages[] = {{CL_MAKE_VERSION(1, 0, 0), "OpenCL C"},
                                                {CL_MAKE_VERSION(1, 1, 0), "OpenCL C"},
                                                {CL_MAKE_VERSION(1, 2, 0), "OpenCL C"},
                                                {CL_MAKE_VERSION(3, 0, 0), "OpenCL C"}};
    /* The translator reads modules up to 1.4, but not all that came with 1.4. */
    static const cl_name_version ils[] = {{CL_MAKE_VERSION(1, 0, 0), "SPIR-V"},
                                          {CL_MAKE_VERSION(1, 1, 0), "SPIR-V"},
                                          {CL_MAKE_VERSION(1, 2, 0), "SPIR-V"},
                                          {CL_MAKE_VERSION(1, 3, 0), "SPIR-V"}};
    switch (name) {
    case CL_DEVICE_NUMERIC_VERSION: return ANSWER(query, cl_version, OPENCL_VERSION);
    case CL_DEVICE_OPENCL_C_ALL_VERSIONS: return answer(query, languages, sizeof languages);
    case CL_DEVICE_OPENCL_C_FEATURES:
        return answer_versioned(
            query, device->limits.chip->has_fp64 ? FEATURES " __opencl_c_fp64" : FEATURES,
            OPENCL_VERSION);
    case CL_DEVICE_EXTENSIONS_WITH_VERSION:
        return answer_versioned(query, extensions_of(device).text, EXTENSION_VERSION);
    case CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION: return answer(query, NULL, 0);
    case CL_DEVICE_SPIR_VERSIONS: return answer_string(query, "1.2");
    case CL_DEVICE_IL_VERSION:
        return answer_string(
            query, has_spirv_translator() ? "SPIR-V_1.0 SPIR-V_1.1 SPIR-V_1.2 SPIR-V_1.3" : "");
    case CL_DEVICE_ILS_WITH_VERSION:
        return answer(query, ils, has_spirv_translator() ? sizeof ils : 0);
    /* The date that stands for none. */
    case CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED: return answer_string(query, "v0000-01-01-00");
    default: return answer_options(device, name, query);
    }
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
    case CL_DEVICE_VERSION: return answer_string(query, OPENCL_VERSION_TEXT);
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
    default: return answer_versions(device, name, query);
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

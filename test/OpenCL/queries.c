/* Every clGet*Info query of OpenCL 1.2: its size, and its value or the least that it may be. */
#include "harness.h"

#include <stdint.h>

static cl_platform_id platform;
static cl_mem buffer, part, image;
static cl_sampler sampler;
static cl_program program;
static cl_kernel kernel;
static cl_event event;
static char host[512];

typedef cl_int Ask(cl_uint name, size_t size, void *value, size_t *size_ret);

#define DEFINE_ASK(subject, function, ...)                                                         \
    static cl_int of_##subject(cl_uint name, size_t size, void *value, size_t *size_ret) {         \
        return function(__VA_ARGS__, name, size, value, size_ret);                                 \
    }
DEFINE_ASK(platform, clGetPlatformInfo, platform)
DEFINE_ASK(device, clGetDeviceInfo, device)
DEFINE_ASK(context, clGetContextInfo, context)
DEFINE_ASK(queue, clGetCommandQueueInfo, queue)
DEFINE_ASK(buffer, clGetMemObjectInfo, buffer)
DEFINE_ASK(part, clGetMemObjectInfo, part)
DEFINE_ASK(image, clGetImageInfo, image)
DEFINE_ASK(sampler, clGetSamplerInfo, sampler)
DEFINE_ASK(program, clGetProgramInfo, program)
DEFINE_ASK(build, clGetProgramBuildInfo, program, device)
DEFINE_ASK(kernel, clGetKernelInfo, kernel)
DEFINE_ASK(group, clGetKernelWorkGroupInfo, kernel, NULL)
DEFINE_ASK(argument, clGetKernelArgInfo, kernel, 0)
DEFINE_ASK(event, clGetEventInfo, event)
DEFINE_ASK(profile, clGetEventProfilingInfo, event)

/* The answer's size, once the three ways of asking have agreed on it. */
static size_t fetch(Ask *ask, cl_uint name, void *value, size_t room) {
    size_t size, filled;
    OK(ask(name, 0, NULL, &size));
    TRUE(size && size <= room);
    EQUAL(ask(name, size - 1, value, NULL), CL_INVALID_VALUE);
    OK(ask(name, room, value, &filled));
    EQUAL(filled, size);
    EQUAL(ask(0x7777, room, value, NULL), CL_INVALID_VALUE);
    return size;
}

/* The first 8 bytes of the answer, at most. */
static uint64_t number(Ask *ask, cl_uint name, size_t size) {
    uint64_t value[3] = {0};
    snprintf(last_message, sizeof last_message, "in query %#x", name);
    EQUAL(fetch(ask, name, value, sizeof value), size);
    return *value;
}

static const char *string(Ask *ask, cl_uint name) {
    static char value[1024];
    snprintf(last_message, sizeof last_message, "in query %#x", name);
    size_t size = fetch(ask, name, value, sizeof value);
    EQUAL(strlen(value) + 1, size);
    return value;
}

#define IS(subject, name, Type, value) EQUAL(number(of_##subject, name, sizeof(Type)), value)
#define AT_LEAST(subject, name, Type, least)                                                       \
    TRUE(number(of_##subject, name, sizeof(Type)) >= (least))
#define READS(subject, name, text) EQUAL(strcmp(string(of_##subject, name), text), 0)
#define STARTS(subject, name, text)                                                                \
    EQUAL(strncmp(string(of_##subject, name), text, strlen(text)), 0)

static void platform_and_identity(void) {
    READS(platform, CL_PLATFORM_PROFILE, "FULL_PROFILE");
    STARTS(platform, CL_PLATFORM_VERSION, "OpenCL 3.0 ");
    READS(platform, CL_PLATFORM_NAME, "AMDIL");
    READS(platform, CL_PLATFORM_VENDOR, "The AMDIL project");
    READS(platform, CL_PLATFORM_EXTENSIONS, "cl_khr_icd");
    READS(device, CL_DEVICE_PROFILE, "FULL_PROFILE");
    STARTS(device, CL_DEVICE_VERSION, "OpenCL 3.0 ");
    STARTS(device, CL_DEVICE_OPENCL_C_VERSION, "OpenCL C 1.2 ");
    STARTS(device, CL_DEVICE_NAME, "AMDIL ");
    READS(device, CL_DEVICE_VENDOR, "The AMDIL project");
    READS(device, CL_DEVICE_BUILT_IN_KERNELS, "");
    TRUE(strchr(string(of_device, CL_DRIVER_VERSION), '.'));
    TRUE(strstr(string(of_device, CL_DEVICE_EXTENSIONS), "cl_khr_byte_addressable_store"));
    IS(device, CL_DEVICE_PLATFORM, cl_platform_id, platform);
}

static void amd_attributes(void) {
    IS(device, CL_DEVICE_WAVEFRONT_WIDTH_AMD, cl_uint, 64);
    IS(device, CL_DEVICE_SIMD_WIDTH_AMD, cl_uint, 16);
    IS(device, CL_DEVICE_SIMD_INSTRUCTION_WIDTH_AMD, cl_uint, 5);
    IS(device, CL_DEVICE_GLOBAL_MEM_CHANNELS_AMD, cl_uint, 8);
    IS(device, CL_DEVICE_LOCAL_MEM_BANKS_AMD, cl_uint, 32);
    STARTS(device, CL_DEVICE_BOARD_NAME_AMD, "AMDIL ");

    const cl_mem_flags persistent = 1 << 6;
    size_t kib = INFO(size_t, clGetDeviceInfo, device, CL_DEVICE_GLOBAL_FREE_MEMORY_AMD);
    cl_mem mebibyte = MAKE(clCreateBuffer, context, persistent | CL_MEM_READ_ONLY, 1 << 20, NULL);
    EQUAL(INFO(size_t, clGetDeviceInfo, device, CL_DEVICE_GLOBAL_FREE_MEMORY_AMD), kib - 1024);
    OK(clReleaseMemObject(mebibyte));
    EQUAL(INFO(size_t, clGetDeviceInfo, device, CL_DEVICE_GLOBAL_FREE_MEMORY_AMD), kib);
}

/* Table 4.3. Where it sets no minimum, a device has at least 1 of a thing, or 0 of an option. */
static void device_minimums(void) {
#define ROW(name, Type, least) {CL_DEVICE_##name, sizeof(Type), least}
#define WIDTHS(type, least)                                                                        \
    ROW(PREFERRED_VECTOR_WIDTH_##type, cl_uint, least),                                            \
        ROW(NATIVE_VECTOR_WIDTH_##type, cl_uint, least)
    /* clang-format off */
    static const struct { cl_device_info name; size_t size; uint64_t least; } rows[] = {
        ROW(TYPE, cl_device_type, CL_DEVICE_TYPE_GPU), ROW(VENDOR_ID, cl_uint, 1),
        ROW(MAX_COMPUTE_UNITS, cl_uint, 1),            ROW(MAX_CLOCK_FREQUENCY, cl_uint, 1),
        ROW(MAX_WORK_ITEM_DIMENSIONS, cl_uint, 3),     ROW(MAX_WORK_ITEM_SIZES, size_t[3], 1),
        ROW(MAX_WORK_GROUP_SIZE, size_t, 1),           ROW(ADDRESS_BITS, cl_uint, 32),
        WIDTHS(CHAR, 1), WIDTHS(SHORT, 1), WIDTHS(INT, 1), WIDTHS(LONG, 1), WIDTHS(FLOAT, 1),
        WIDTHS(DOUBLE, 1), WIDTHS(HALF, 0),
        ROW(MAX_MEM_ALLOC_SIZE, cl_ulong, 128 << 20),  ROW(GLOBAL_MEM_SIZE, cl_ulong, 128 << 20),
        ROW(IMAGE_SUPPORT, cl_bool, CL_TRUE),          ROW(MAX_SAMPLERS, cl_uint, 16),
        ROW(MAX_READ_IMAGE_ARGS, cl_uint, 128),        ROW(MAX_WRITE_IMAGE_ARGS, cl_uint, 8),
        ROW(IMAGE2D_MAX_WIDTH, size_t, 8192),          ROW(IMAGE2D_MAX_HEIGHT, size_t, 8192),
        ROW(IMAGE3D_MAX_WIDTH, size_t, 2048),          ROW(IMAGE3D_MAX_HEIGHT, size_t, 2048),
        ROW(IMAGE3D_MAX_DEPTH, size_t, 2048),          ROW(IMAGE_MAX_ARRAY_SIZE, size_t, 2048),
        ROW(IMAGE_MAX_BUFFER_SIZE, size_t, 65536),     ROW(MAX_PARAMETER_SIZE, size_t, 1024),
        ROW(MEM_BASE_ADDR_ALIGN, cl_uint, 1024),       ROW(MIN_DATA_TYPE_ALIGN_SIZE, cl_uint, 128),
        ROW(GLOBAL_MEM_CACHE_TYPE, cl_uint, 0),        ROW(GLOBAL_MEM_CACHELINE_SIZE, cl_uint, 1),
        ROW(GLOBAL_MEM_CACHE_SIZE, cl_ulong, 1),       ROW(MAX_CONSTANT_ARGS, cl_uint, 8),
        ROW(MAX_CONSTANT_BUFFER_SIZE, cl_ulong, 65536),
        ROW(LOCAL_MEM_TYPE, cl_uint, CL_LOCAL),        ROW(LOCAL_MEM_SIZE, cl_ulong, 32768),
        ROW(ERROR_CORRECTION_SUPPORT, cl_bool, 0),     ROW(HOST_UNIFIED_MEMORY, cl_bool, 0),
        ROW(PROFILING_TIMER_RESOLUTION, size_t, 1),    ROW(ENDIAN_LITTLE, cl_bool, CL_TRUE),
        ROW(AVAILABLE, cl_bool, CL_TRUE),              ROW(COMPILER_AVAILABLE, cl_bool, CL_TRUE),
        ROW(LINKER_AVAILABLE, cl_bool, CL_TRUE),       ROW(PRINTF_BUFFER_SIZE, size_t, 1 << 20),
        ROW(PREFERRED_INTEROP_USER_SYNC, cl_bool, 0),
    };
    /* clang-format on */
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        TRUE(number(of_device, rows[i].name, rows[i].size) >= rows[i].least);
    const cl_device_fp_config floats = CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN | CL_FP_FMA;
    IS(device, CL_DEVICE_SINGLE_FP_CONFIG, cl_bitfield,
       floats | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT);
    IS(device, CL_DEVICE_DOUBLE_FP_CONFIG, cl_bitfield,
       floats | CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF | CL_FP_DENORM);
    IS(device, CL_DEVICE_EXECUTION_CAPABILITIES, cl_bitfield, CL_EXEC_KERNEL);
    IS(device, CL_DEVICE_QUEUE_PROPERTIES, cl_bitfield,
       CL_QUEUE_PROFILING_ENABLE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    IS(device, CL_DEVICE_PARENT_DEVICE, cl_device_id, NULL);
    IS(device, CL_DEVICE_PARTITION_MAX_SUB_DEVICES, cl_uint, 0);
    IS(device, CL_DEVICE_PARTITION_PROPERTIES, cl_device_partition_property, 0);
    IS(device, CL_DEVICE_PARTITION_AFFINITY_DOMAIN, cl_bitfield, 0);
    IS(device, CL_DEVICE_PARTITION_TYPE, cl_device_partition_property, 0);
    IS(device, CL_DEVICE_REFERENCE_COUNT, cl_uint, 1);
}

static void context_and_queue(void) {
    AT_LEAST(context, CL_CONTEXT_REFERENCE_COUNT, cl_uint, 1);
    IS(context, CL_CONTEXT_NUM_DEVICES, cl_uint, 1);
    IS(context, CL_CONTEXT_DEVICES, cl_device_id, device);
    IS(queue, CL_QUEUE_CONTEXT, cl_context, context);
    IS(queue, CL_QUEUE_DEVICE, cl_device_id, device);
    IS(queue, CL_QUEUE_REFERENCE_COUNT, cl_uint, 1);
    IS(queue, CL_QUEUE_PROPERTIES, cl_bitfield, CL_QUEUE_PROFILING_ENABLE);

    cl_context_properties given[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)platform,
                                     CL_CONTEXT_INTEROP_USER_SYNC, CL_TRUE, 0},
                          kept[COUNT_OF(given)];
    cl_context other = MAKE(clCreateContextFromType, given, CL_DEVICE_TYPE_DEFAULT, NULL, NULL);
    OK(clGetContextInfo(other, CL_CONTEXT_PROPERTIES, sizeof kept, kept, NULL));
    EQUAL(memcmp(given, kept, sizeof kept), 0);
    OK(clReleaseContext(other));
}

static void buffers(void) {
    buffer = MAKE(clCreateBuffer, context, CL_MEM_USE_HOST_PTR, sizeof host, host);
    part = MAKE(clCreateSubBuffer, buffer, CL_MEM_READ_ONLY, CL_BUFFER_CREATE_TYPE_REGION,
                &(cl_buffer_region){256, 8});
    IS(buffer, CL_MEM_FLAGS, cl_mem_flags, CL_MEM_USE_HOST_PTR);
    IS(buffer, CL_MEM_ASSOCIATED_MEMOBJECT, cl_mem, NULL);
    IS(part, CL_MEM_TYPE, cl_mem_object_type, CL_MEM_OBJECT_BUFFER);
    IS(part, CL_MEM_FLAGS, cl_mem_flags, CL_MEM_USE_HOST_PTR | CL_MEM_READ_ONLY);
    IS(part, CL_MEM_SIZE, size_t, 8);
    IS(part, CL_MEM_HOST_PTR, void *, host + 256);
    IS(part, CL_MEM_MAP_COUNT, cl_uint, 0);
    IS(part, CL_MEM_REFERENCE_COUNT, cl_uint, 1);
    IS(part, CL_MEM_CONTEXT, cl_context, context);
    IS(part, CL_MEM_ASSOCIATED_MEMOBJECT, cl_mem, buffer);
    IS(part, CL_MEM_OFFSET, size_t, 256);
    OK(clReleaseMemObject(buffer));
    OK(clReleaseMemObject(part));
}

static void images_and_samplers(void) {
    cl_image_desc desc = {CL_MEM_OBJECT_IMAGE1D_ARRAY, 3, 9, 9, 2, 8, 24, 0, 0, {NULL}};
    image = MAKE(clCreateImage, context, CL_MEM_USE_HOST_PTR,
                 &(cl_image_format){CL_RG, CL_UNORM_INT8}, &desc, host);
    IS(image, CL_IMAGE_FORMAT, cl_image_format, (uint64_t)CL_UNORM_INT8 << 32 | CL_RG);
    IS(image, CL_IMAGE_ELEMENT_SIZE, size_t, 2);
    IS(image, CL_IMAGE_ROW_PITCH, size_t, 8);
    IS(image, CL_IMAGE_SLICE_PITCH, size_t, 24);
    IS(image, CL_IMAGE_WIDTH, size_t, 3);
    IS(image, CL_IMAGE_HEIGHT, size_t, 0);
    IS(image, CL_IMAGE_DEPTH, size_t, 0);
    IS(image, CL_IMAGE_ARRAY_SIZE, size_t, 2);
    IS(image, CL_IMAGE_BUFFER, cl_mem, NULL);
    IS(image, CL_IMAGE_NUM_MIP_LEVELS, cl_uint, 0);
    IS(image, CL_IMAGE_NUM_SAMPLES, cl_uint, 0);
    OK(clReleaseMemObject(image));

    sampler = MAKE(clCreateSampler, context, CL_TRUE, CL_ADDRESS_REPEAT, CL_FILTER_LINEAR);
    IS(sampler, CL_SAMPLER_REFERENCE_COUNT, cl_uint, 1);
    IS(sampler, CL_SAMPLER_CONTEXT, cl_context, context);
    IS(sampler, CL_SAMPLER_NORMALIZED_COORDS, cl_bool, CL_TRUE);
    IS(sampler, CL_SAMPLER_ADDRESSING_MODE, cl_addressing_mode, CL_ADDRESS_REPEAT);
    IS(sampler, CL_SAMPLER_FILTER_MODE, cl_filter_mode, CL_FILTER_LINEAR);
    OK(clReleaseSampler(sampler));
}

static void programs(void) {
    static const char source[] = "kernel __attribute__((work_group_size_hint(8, 1, 1))) "
                                 "__attribute__((reqd_work_group_size(8, 1, 1)))"
                                 "void k(local int *given) {} kernel void other() {}";
    program = from_source(source);
    IS(build, CL_PROGRAM_BUILD_STATUS, cl_build_status, (cl_uint)CL_BUILD_NONE);
    IS(build, CL_PROGRAM_BINARY_TYPE, cl_program_binary_type, CL_PROGRAM_BINARY_TYPE_NONE);
    IS(program, CL_PROGRAM_BINARY_SIZES, size_t, 0);
    READS(build, CL_PROGRAM_BUILD_OPTIONS, "");
    OK(clBuildProgram(program, 0, NULL, "-cl-kernel-arg-info", NULL, NULL));
    IS(build, CL_PROGRAM_BUILD_STATUS, cl_build_status, CL_BUILD_SUCCESS);
    IS(build, CL_PROGRAM_BINARY_TYPE, cl_program_binary_type, CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
    READS(build, CL_PROGRAM_BUILD_OPTIONS, "-cl-kernel-arg-info");
    READS(build, CL_PROGRAM_BUILD_LOG, "");
    IS(program, CL_PROGRAM_REFERENCE_COUNT, cl_uint, 1);
    IS(program, CL_PROGRAM_CONTEXT, cl_context, context);
    IS(program, CL_PROGRAM_NUM_DEVICES, cl_uint, 1);
    IS(program, CL_PROGRAM_DEVICES, cl_device_id, device);
    READS(program, CL_PROGRAM_SOURCE, source);
    AT_LEAST(program, CL_PROGRAM_BINARY_SIZES, size_t, 1);
    IS(program, CL_PROGRAM_BINARIES, unsigned char *, NULL);
    IS(program, CL_PROGRAM_NUM_KERNELS, size_t, 2);
    READS(program, CL_PROGRAM_KERNEL_NAMES, "k;other");
}

static void kernels(void) {
    kernel = MAKE(clCreateKernel, program, "k");
    OK(clReleaseProgram(program));
    OK(clSetKernelArg(kernel, 0, 100, NULL));
    READS(kernel, CL_KERNEL_FUNCTION_NAME, "k");
    IS(kernel, CL_KERNEL_NUM_ARGS, cl_uint, 1);
    IS(kernel, CL_KERNEL_REFERENCE_COUNT, cl_uint, 1);
    IS(kernel, CL_KERNEL_CONTEXT, cl_context, context);
    IS(kernel, CL_KERNEL_PROGRAM, cl_program, program);
    TRUE(strstr(string(of_kernel, CL_KERNEL_ATTRIBUTES), "work_group_size_hint(8,1,1)"));
    AT_LEAST(group, CL_KERNEL_WORK_GROUP_SIZE, size_t, 8);
    IS(group, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, size_t[3], 8);
    IS(group, CL_KERNEL_LOCAL_MEM_SIZE, cl_ulong, 100);
    IS(group, CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, size_t, 64);
    IS(group, CL_KERNEL_PRIVATE_MEM_SIZE, cl_ulong, 0);
    EQUAL(of_group(CL_KERNEL_GLOBAL_WORK_SIZE, 0, NULL, NULL), CL_INVALID_VALUE);
    IS(argument, CL_KERNEL_ARG_ADDRESS_QUALIFIER, cl_uint, CL_KERNEL_ARG_ADDRESS_LOCAL);
    IS(argument, CL_KERNEL_ARG_ACCESS_QUALIFIER, cl_uint, CL_KERNEL_ARG_ACCESS_NONE);
    IS(argument, CL_KERNEL_ARG_TYPE_QUALIFIER, cl_bitfield, CL_KERNEL_ARG_TYPE_NONE);
    READS(argument, CL_KERNEL_ARG_TYPE_NAME, "int*");
    READS(argument, CL_KERNEL_ARG_NAME, "given");
    OK(clReleaseKernel(kernel));
}

static void events(void) {
    OK(clEnqueueBarrierWithWaitList(queue, 0, NULL, &event));
    OK(clFinish(queue));
    IS(event, CL_EVENT_COMMAND_QUEUE, cl_command_queue, queue);
    IS(event, CL_EVENT_CONTEXT, cl_context, context);
    IS(event, CL_EVENT_COMMAND_TYPE, cl_command_type, CL_COMMAND_BARRIER);
    IS(event, CL_EVENT_COMMAND_EXECUTION_STATUS, cl_int, CL_COMPLETE);
    IS(event, CL_EVENT_REFERENCE_COUNT, cl_uint, 1);
    for (cl_uint name = CL_PROFILING_COMMAND_QUEUED; name <= CL_PROFILING_COMMAND_END; name++)
        AT_LEAST(profile, name, cl_ulong, 1);
    OK(clReleaseEvent(event));
}

void run_tests(void) {
    OK(clGetPlatformIDs(1, &platform, NULL));
    platform_and_identity();
    amd_attributes();
    device_minimums();
    context_and_queue();
    buffers();
    images_and_samplers();
    programs();
    kernels();
    events();
}

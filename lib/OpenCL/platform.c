/* The platforms, and the choice of their devices from the environment (docs/opencl.md). */
#include "platform.h"

#include "Support/arena.h"
#include "amdil/amdil.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* There is always one platform, even if it has no device. */
static struct _cl_platform_id all_platforms[DEVICE_MAX_CARDS] = {{{.dispatch = &dispatch_table}}};
static struct _cl_device_id all_devices[DEVICE_MAX_CARDS];
static atomic_size_t device_count;

static const char *variable(const char *name, const char *otherwise) {
    const char *value = getenv(name);
    return value && *value ? value : otherwise;
}

/* The API has no way to say why a platform has no device, so the reason goes to the user. */
static bool refuse(const char *name, const char *reason) {
    fprintf(stderr, "amdil: error: %s: %s\n", name, reason);
    return false;
}

static bool read_codegen(cl_device_id device, const char *name) {
    static const char *const names[] = {
        [CODEGEN_AMDIL] = "amdil", [CODEGEN_IL] = "il", [CODEGEN_R600] = "r600"};
    for (device->codegen = 0; device->codegen < COUNT_OF(names); device->codegen++)
        if (strcmp(name, names[device->codegen]) == 0)
            return true;
    return refuse("AMDIL_CODEGEN", "expected amdil, il or r600");
}

static bool read_build_settings(cl_device_id device) {
    const char *codegen = variable("AMDIL_CODEGEN", "amdil");
    const char *options = variable("AMDIL_BUILD_OPTIONS", "");
    char *version;
    if (!read_codegen(device, codegen) || asprintf(&version, "%s (%s%s%s)", amdil_version(),
                                                   codegen, *options ? " " : "", options) < 0)
        return false;
    device->driver_version = version;
    device->build_options = strdup(options);
    return device->build_options;
}

static bool wants_device(const char *kind) {
    return strcmp(variable("AMDIL_DEVICE", "simulator"), kind) == 0;
}

static void refuse_card(const char *reason) {
    refuse("AMDIL_DEVICE=radeon", reason);
}

static size_t find_devices(DeviceLimits *found) {
    DeviceMessage reason;
    if (wants_device("radeon"))
        return device_find_cards(found, refuse_card);
    if (!wants_device("simulator"))
        return refuse("AMDIL_DEVICE", "expected simulator or radeon");
    return device_describe_simulated(variable("AMDIL_CPU", amdil_default_chip()->name), found,
                                     &reason) ||
           refuse("AMDIL_CPU", reason.text);
}

static void read_environment(void) {
    struct _cl_device_id common = {.object = all_platforms->object};
    DeviceLimits found[DEVICE_MAX_CARDS];
    size_t count = read_build_settings(&common) ? find_devices(found) : 0;
    for (size_t i = 0; i < count; i++) {
        all_platforms[i].object = common.object;
        all_devices[i] = common;
        all_devices[i].platform = &all_platforms[i];
        all_devices[i].limits = found[i];
    }
    device_count = count;
}

static void set_up_devices(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_environment);
}

bool is_platform(cl_platform_id platform) {
    for (size_t i = 0; i < MAX(device_count, 1); i++)
        if (platform == &all_platforms[i])
            return true;
    return false;
}

bool is_device(cl_device_id device) {
    for (size_t i = 0; i < device_count; i++)
        if (device == &all_devices[i])
            return true;
    return false;
}

cl_int check_device_list(cl_device_id only, cl_uint count, const cl_device_id *list) {
    if (!count != !list)
        return CL_INVALID_VALUE;
    for (cl_uint i = 0; i < count; i++)
        if (list[i] != only || !is_device(only))
            return CL_INVALID_DEVICE;
    return CL_SUCCESS;
}

/* The loader calls this for every OpenCL program, so the simulated device's settings can wait. */
cl_int clGetPlatformIDs(cl_uint num_entries, cl_platform_id *platforms, cl_uint *num_platforms) {
    if (platforms ? !num_entries : !num_platforms)
        return CL_INVALID_VALUE;
    if (wants_device("radeon"))
        set_up_devices();
    size_t count = MAX(device_count, 1);
    for (size_t i = 0; platforms && i < MIN(count, num_entries); i++)
        platforms[i] = &all_platforms[i];
    if (num_platforms)
        *num_platforms = count;
    return CL_SUCCESS;
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t size, void *value,
                         size_t *size_ret) {
    if (platform && !is_platform(platform))
        return CL_INVALID_PLATFORM;
    Query query = {size, value, size_ret};
    switch (name) {
    case CL_PLATFORM_PROFILE: return answer_string(query, "FULL_PROFILE");
    case CL_PLATFORM_VERSION:
        return answer_string(query, OPENCL_VERSION_TEXT " " AMDIL_DRIVER_VERSION);
    case CL_PLATFORM_NUMERIC_VERSION: return ANSWER(query, cl_version, OPENCL_VERSION);
    case CL_PLATFORM_HOST_TIMER_RESOLUTION: return ANSWER(query, cl_ulong, 0);
    case CL_PLATFORM_NAME:
    case CL_PLATFORM_ICD_SUFFIX_KHR: return answer_string(query, "AMDIL");
    case CL_PLATFORM_VENDOR: return answer_string(query, "The AMDIL project");
    case CL_PLATFORM_EXTENSIONS: return answer_string(query, "cl_khr_icd");
    case CL_PLATFORM_EXTENSIONS_WITH_VERSION:
        return answer_versioned(query, "cl_khr_icd", EXTENSION_VERSION);
    default: return CL_INVALID_VALUE;
    }
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint num_entries,
                      cl_device_id *devices, cl_uint *num_devices) {
    const cl_device_type ours = CL_DEVICE_TYPE_DEFAULT | CL_DEVICE_TYPE_GPU;
    const cl_device_type others =
        CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_ACCELERATOR | CL_DEVICE_TYPE_CUSTOM;
    if (platform && !is_platform(platform))
        return CL_INVALID_PLATFORM;
    if (!(type & (ours | others)))
        return CL_INVALID_DEVICE_TYPE;
    if (devices ? !num_entries : !num_devices)
        return CL_INVALID_VALUE;
    set_up_devices();
    bool found = (type & ours) && device_count;
    if (num_devices)
        *num_devices = found;
    if (devices && found)
        *devices = &all_devices[platform ? platform - all_platforms : 0];
    return found ? CL_SUCCESS : CL_DEVICE_NOT_FOUND;
}

cl_int clUnloadPlatformCompiler(cl_platform_id platform) {
    return is_platform(platform) ? CL_SUCCESS : CL_INVALID_PLATFORM;
}

cl_int clUnloadCompiler(void) {
    return CL_SUCCESS;
}

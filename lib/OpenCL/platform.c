/* The platform, and the choice of its device from the environment (docs/opencl.md). */
#include "platform.h"

#include "Support/arena.h"
#include "amdil/amdil.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct _cl_platform_id only_platform = {{.dispatch = &dispatch_table}};
static struct _cl_device_id only_device = {.object = {.dispatch = &dispatch_table}};
static bool device_exists;

static const char *variable(const char *name, const char *otherwise) {
    const char *value = getenv(name);
    return value && *value ? value : otherwise;
}

/* The API has no way to say why a platform has no device, so the reason goes to the user. */
static bool refuse(const char *name, const char *reason) {
    fprintf(stderr, "amdil: error: %s: %s\n", name, reason);
    return false;
}

static bool read_codegen(const char *name) {
    static const char *const names[] = {
        [CODEGEN_AMDIL] = "amdil", [CODEGEN_IL] = "il", [CODEGEN_R600] = "r600"};
    for (only_device.codegen = 0; only_device.codegen < COUNT_OF(names); only_device.codegen++)
        if (strcmp(name, names[only_device.codegen]) == 0)
            return true;
    return refuse("AMDIL_CODEGEN", "expected amdil, il or r600");
}

static bool read_environment(void) {
    DeviceMessage reason;
    if (!device_describe(variable("AMDIL_CPU", "cypress"), &only_device.limits, &reason))
        return refuse("AMDIL_CPU", reason.text);
    const char *codegen = variable("AMDIL_CODEGEN", "amdil");
    if (!read_codegen(codegen))
        return false;

    const char *options = variable("AMDIL_BUILD_OPTIONS", "");
    char *version;
    if (asprintf(&version, "%s (%s%s%s)", amdil_version(), codegen, *options ? " " : "", options) <
        0)
        return false;
    only_device.driver_version = version;
    only_device.build_options = strdup(options);
    return only_device.build_options;
}

static void set_up_device(void) {
    device_exists = read_environment();
}

cl_platform_id the_platform(void) {
    return &only_platform;
}

cl_device_id the_device(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, set_up_device);
    return device_exists ? &only_device : NULL;
}

bool is_device(cl_device_id device) {
    return device == &only_device;
}

cl_int check_device_list(cl_uint count, const cl_device_id *devices) {
    if (!count != !devices)
        return CL_INVALID_VALUE;
    for (cl_uint i = 0; i < count; i++)
        if (!is_device(devices[i]))
            return CL_INVALID_DEVICE;
    return CL_SUCCESS;
}

cl_int clGetPlatformIDs(cl_uint num_entries, cl_platform_id *platforms, cl_uint *num_platforms) {
    if (platforms ? !num_entries : !num_platforms)
        return CL_INVALID_VALUE;
    if (platforms)
        *platforms = &only_platform;
    if (num_platforms)
        *num_platforms = 1;
    return CL_SUCCESS;
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t size, void *value,
                         size_t *size_ret) {
    if (platform && platform != &only_platform)
        return CL_INVALID_PLATFORM;
    Query query = {size, value, size_ret};
    switch (name) {
    case CL_PLATFORM_PROFILE: return answer_string(query, "FULL_PROFILE");
    case CL_PLATFORM_VERSION: return answer_string(query, "OpenCL 1.2 AMDIL " AMDIL_DRIVER_VERSION);
    case CL_PLATFORM_NAME:
    case CL_PLATFORM_ICD_SUFFIX_KHR: return answer_string(query, "AMDIL");
    case CL_PLATFORM_VENDOR: return answer_string(query, "The AMDIL project");
    case CL_PLATFORM_EXTENSIONS: return answer_string(query, "cl_khr_icd");
    default: return CL_INVALID_VALUE;
    }
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint num_entries,
                      cl_device_id *devices, cl_uint *num_devices) {
    const cl_device_type ours = CL_DEVICE_TYPE_DEFAULT | CL_DEVICE_TYPE_GPU;
    const cl_device_type others =
        CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_ACCELERATOR | CL_DEVICE_TYPE_CUSTOM;
    if (platform && platform != &only_platform)
        return CL_INVALID_PLATFORM;
    if (!(type & (ours | others)))
        return CL_INVALID_DEVICE_TYPE;
    if (devices ? !num_entries : !num_devices)
        return CL_INVALID_VALUE;
    bool found = (type & ours) && the_device();
    if (num_devices)
        *num_devices = found;
    if (devices && found)
        *devices = &only_device;
    return found ? CL_SUCCESS : CL_DEVICE_NOT_FOUND;
}

cl_int clUnloadPlatformCompiler(cl_platform_id platform) {
    return platform == &only_platform ? CL_SUCCESS : CL_INVALID_PLATFORM;
}

cl_int clUnloadCompiler(void) {
    return CL_SUCCESS;
}

/* The platforms, which are set up once, from the environment. A context has one device, so each
 * card is a platform of its own. */
#ifndef AMDIL_DRIVER_PLATFORM_H
#define AMDIL_DRIVER_PLATFORM_H

#include "device.h"
#include "object.h"

#define OPENCL_VERSION_TEXT "OpenCL 3.0 AMDIL"
enum { OPENCL_VERSION = CL_MAKE_VERSION(3, 0, 0), EXTENSION_VERSION = CL_MAKE_VERSION(1, 0, 0) };

typedef enum {
    CODEGEN_AMDIL,
    CODEGEN_IL,   /* To AMD IL text and back. */
    CODEGEN_R600, /* Upstream's target. */
} Codegen;

struct _cl_device_id {
    Object object;
    cl_platform_id platform;
    DeviceLimits limits;
    Codegen codegen;
    const char *build_options;  /* Added to every compilation. */
    const char *driver_version; /* Names all that changes the code, as programs key caches by it. */
    atomic_size_t object_bytes; /* Of the memory objects that exist. */
};

struct _cl_platform_id {
    Object object;
};

bool is_platform(cl_platform_id platform);
bool is_device(cl_device_id device);
/* For the optional device lists of the program calls, which may name only the context's device. */
cl_int check_device_list(cl_device_id only, cl_uint count, const cl_device_id *list);

/* amd_info.c */
cl_int answer_amd_query(cl_device_id device, cl_device_info name, Query query);

#endif

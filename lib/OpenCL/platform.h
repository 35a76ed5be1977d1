/* The one platform and its one device. Both are set up once, from the environment. */
#ifndef AMDIL_DRIVER_PLATFORM_H
#define AMDIL_DRIVER_PLATFORM_H

#include "device.h"
#include "object.h"

typedef enum {
    CODEGEN_AMDIL,
    CODEGEN_IL,   /* To AMD IL text and back. */
    CODEGEN_R600, /* Upstream's target. */
} Codegen;

struct _cl_platform_id {
    Object object;
};

struct _cl_device_id {
    Object object;
    DeviceLimits limits;
    Codegen codegen;
    const char *build_options;  /* Added to every compilation. */
    const char *driver_version; /* Names all that changes the code, as programs key caches by it. */
};

cl_platform_id the_platform(void);
/* Null if the environment asks for what does not exist. */
cl_device_id the_device(void);

bool is_device(cl_device_id device);
/* For the optional device lists of the program calls. */
cl_int check_device_list(cl_uint count, const cl_device_id *devices);

#endif

/* Programs. */
#ifndef AMDIL_DRIVER_PROGRAM_H
#define AMDIL_DRIVER_PROGRAM_H

#include "binary.h"
#include "context.h"

struct _cl_program {
    Object object;
    cl_context context;
    char *source; /* OpenCL C, SPIR or specialized SPIR-V; null if it was made from none. */
    size_t source_size;
    AmdilLanguage language;
    void *il;    /* The SPIR-V as it was given, or null. */
    bool linked; /* Made by clLinkProgram. */

    /* Guards the rest. A build is refused while there are kernels, so these may read `binary`
     * without it. */
    pthread_mutex_t lock;
    cl_build_status status;
    char *options, *log;
    Binary binary;
    bool hides_arg_info; /* The specification gives it only to a build that asks. */
    DeviceCode **loaded; /* For each kernel of the executable, from its first launch. */
    atomic_size_t kernel_objects;
};

/* Null when memory runs out. */
cl_program new_program(cl_context context);
/* Gives a new program a copy. */
cl_int set_source(cl_program program, AmdilLanguage language, const void *data, size_t size);
bool has_opencl_c(cl_program program);
/* Replaces the program's binary, and owns the new one. Needs the lock. */
void set_binary(cl_program program, Binary binary);
/* Needs the lock. */
bool has_executable(cl_program program);
/* False, with the reason, for an executable that must not reach the device. */
bool may_run(const Binary *binary, cl_device_id device, DeviceMessage *reason);
/* The device's copy of a kernel of the executable. Null, with the reason, if it is refused. */
DeviceCode *load_kernel(cl_program program, size_t index, DeviceMessage *reason);

#endif

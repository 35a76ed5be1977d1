/* Kernels. */
#ifndef AMDIL_DRIVER_KERNEL_H
#define AMDIL_DRIVER_KERNEL_H

#include "program.h"

typedef struct {
    bool is_set;
    cl_mem memory; /* Not retained, as the specification asks. */
    DeviceArg bound;
    size_t value_offset; /* In the kernel's `values`. */
} KernelArg;

struct _cl_kernel {
    Object object;
    cl_program program;
    size_t index;            /* In the program's executable. */
    AmdilKernel description; /* With its own copy of the arguments. */
    KernelArg *args;
    char *values; /* The bytes of the arguments that are passed by value. */
    size_t value_bytes;
};

/* The kernel's own local memory, and that of its arguments. */
cl_ulong local_bytes_needed(cl_kernel kernel);

#endif

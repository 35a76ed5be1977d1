/* What a build produces, and its stored form, the program binary (docs/opencl.md). */
#ifndef AMDIL_DRIVER_BINARY_H
#define AMDIL_DRIVER_BINARY_H

#include "Support/process.h"
#include "amdil/amdil.h"
#include "platform.h"

/* Zeroed means none. */
typedef struct {
    cl_program_binary_type type;
    Bytes code;     /* An executable's object, or else bitcode. */
    Bytes upstream; /* Under CODEGEN_R600, the object that runs; `code` then only describes it. */
    const AmdilResult *description; /* The kernels of an executable. */
} Binary;

Bytes object_to_run(const Binary *executable);
void free_binary(Binary *binary);
/* Takes a copy of the compiler's output, and the result itself for an executable. */
cl_int adopt_result(Binary *binary, cl_program_binary_type type, const AmdilResult *result);

size_t stored_size(const Binary *binary);
void store_binary(const Binary *binary, cl_device_id device, unsigned char *stored);
/* CL_INVALID_BINARY unless they are SPIR, an object or an undamaged program binary, for this
 * device. */
cl_int load_binary(Binary *binary, cl_device_id device, const unsigned char *stored, size_t size);

#endif

/* libamdil: compiles OpenCL C, LLVM IR, AMD IL and assembly for TeraScale GPUs (docs/embedding.md).
 *
 * Every function may be called from several threads at once. None prints, aborts, exits or forks:
 * clang and LLVM run in a worker process, which is kept a few seconds for the next job. */
#ifndef AMDIL_AMDIL_H
#define AMDIL_AMDIL_H

#include "amdil/kernel.h"

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    AMDIL_LANGUAGE_OPENCL_C,
    AMDIL_LANGUAGE_LLVM, /* Text or bitcode, for amdil, r600 or 32-bit SPIR. */
    AMDIL_LANGUAGE_IL,
    AMDIL_LANGUAGE_ASSEMBLY,
    AMDIL_LANGUAGE_OBJECT,
    AMDIL_LANGUAGE_SPIRV, /* OpenCL kernels with 32-bit addresses. It needs llvm-spirv-15. */
} AmdilLanguage;

typedef enum {
    AMDIL_OUTPUT_OBJECT,
    AMDIL_OUTPUT_ASSEMBLY,
    AMDIL_OUTPUT_IL,
    /* Unoptimised bitcode that may call functions it does not define: the result of
     * clCompileProgram or of -create-library, and an input to a later job. */
    AMDIL_OUTPUT_UNIT,
    /* What the target would be given: linked with the built-in library, and optimised. */
    AMDIL_OUTPUT_BITCODE,
    AMDIL_OUTPUT_LLVM_TEXT,
    /* Bitcode for upstream's `llc -march=r600`, with libclc alone and upstream's optimiser. */
    AMDIL_OUTPUT_R600_BITCODE,
    AMDIL_OUTPUT_PREPROCESSED, /* Of one input in OpenCL C. */
} AmdilOutput;

typedef struct {
    const char *name; /* For messages, and for a header the name that #include uses. */
    const void *data; /* Needs no terminator. */
    size_t size;
    AmdilLanguage language; /* Ignored for a header. */
} AmdilFile;

enum { AMDIL_MAX_INPUT_BYTES = 64 << 20 }; /* For each file. */

/* A zeroed field takes its default. */
typedef struct {
    /* Several inputs are linked. Assembly or an object must be the only input. */
    const AmdilFile *inputs;
    size_t input_count;
    const AmdilFile *headers; /* Searched before the -I directories. */
    size_t header_count;
    const char *cpu; /* As for -mcpu; cypress by default. */
    /* OpenCL's compile and link options, and -O0 to -O3, -g and -W..., split as docs/amdil-cc.md
     * says. */
    const char *options;
    /* More of the same, already split. */
    const char *const *arguments;
    size_t argument_count;
    AmdilOutput output;
} AmdilJob;

typedef enum {
    AMDIL_OK,
    AMDIL_ERROR_JOB,     /* An unknown processor, or inputs that cannot give this output. */
    AMDIL_ERROR_OPTIONS, /* An unknown or malformed option. */
    AMDIL_ERROR_INPUT,   /* The program is wrong, or needs what the processor lacks. */
    AMDIL_ERROR_MEMORY,
} AmdilStatus;

typedef struct {
    AmdilStatus status;
    const char *log;  /* Errors, warnings and remarks, one or more lines each; never null. */
    const void *data; /* Null after an error. A zero byte follows it, which `size` leaves out. */
    size_t size;
    /* For AMDIL_OUTPUT_OBJECT. To describe a stored object, give it as the input. */
    const AmdilKernel *kernels;
    size_t kernel_count;
} AmdilResult;

/* Never returns null. The result refers to nothing in the job. */
AMDIL_API const AmdilResult *amdil_compile(const AmdilJob *job);

AMDIL_API void amdil_free_result(const AmdilResult *result);

/* The OpenCL C extensions that programs for this processor may use, as CL_DEVICE_EXTENSIONS spells
 * them, or null for an unknown processor. */
AMDIL_API const char *amdil_extensions(const char *cpu);

/* Such as "0.2.0". */
AMDIL_API const char *amdil_version(void);

#ifdef __cplusplus
}
#endif

#endif

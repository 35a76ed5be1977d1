/* Preloaded into a test, this turns each source that it gives OpenCL into SPIR-V. The shell command
 * in AMDIL_TO_SPIRV does that, from source.cl to source.spv in the folder AMDIL_DUMP. */
#define CL_TARGET_OPENCL_VERSION 300
#include "Support/file.h"

#include <CL/cl.h>
#include <err.h>
#include <stdlib.h>
#include <string.h>

__attribute__((visibility("default"))) cl_program clCreateProgramWithSource(cl_context context,
                                                                            cl_uint count,
                                                                            const char **strings,
                                                                            const size_t *lengths,
                                                                            cl_int *errcode_ret) {
    const char *folder = getenv("AMDIL_DUMP"), *command = getenv("AMDIL_TO_SPIRV");
    static Arena arena;
    if (!folder || !command || count != 1 || setjmp(arena.on_failure))
        errx(1, "this needs AMDIL_DUMP, AMDIL_TO_SPIRV and a source in one string");
    size_t size = lengths && *lengths ? *lengths : strlen(*strings);
    const char *error =
        write_file(&arena, arena_printf(&arena, "%s/source.cl", folder), *strings, size);
    if (!error && system(command) != 0) /* NOLINT(bugprone-command-processor, cert-env33-c) */
        error = "Could not make SPIR-V";
    const void *module;
    if (!error)
        error = read_file(&arena, arena_printf(&arena, "%s/source.spv", folder), SIZE_MAX / 2,
                          &module, &size);
    if (error)
        errx(1, "%s", error);
    return clCreateProgramWithIL(context, module, size, errcode_ret);
}

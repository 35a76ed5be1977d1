/* What a driver does with libamdil: compiles OpenCL C, and learns how to launch
 * each kernel. Usage: embed [PROCESSOR] */
#include <amdil/amdil.h>

#include <stdio.h>
#include <stdlib.h>

static const char SOURCE[] =
    "kernel void brighten(read_only image2d_t source, write_only image2d_t target, float gain) {\n"
    "    int2 at = (int2)(get_global_id(0), get_global_id(1));\n"
    "    write_imagef(target, at, gain * read_imagef(source, at));\n"
    "}\n";

static void describe(const AmdilKernel *kernel) {
    printf("kernel %s: up to %u work-items in a group\n", kernel->name, kernel->max_group_size);
    for (uint32_t i = 0; i < kernel->arg_count; i++) {
        const AmdilArg *arg = &kernel->args[i];
        printf("  %s %s: %u bytes at byte %u of constant buffer 0\n", arg->type_name, arg->name,
               arg->size, arg->offset);
    }
}

int main(int argc, char **argv) {
    AmdilFile input = {"brighten.cl", SOURCE, sizeof SOURCE - 1, AMDIL_LANGUAGE_OPENCL_C};
    AmdilJob job = {
        .inputs = &input,
        .input_count = 1,
        .cpu = argc > 1 ? argv[1] : "cypress",
        .options = "-cl-mad-enable",
        .output = AMDIL_OUTPUT_OBJECT,
    };
    const AmdilResult *result = amdil_compile(&job);
    fputs(result->log, stderr);
    int status = result->status == AMDIL_OK ? EXIT_SUCCESS : EXIT_FAILURE;
    if (result->status == AMDIL_OK)
        printf("an object of %zu bytes for %s\n", result->size, job.cpu);
    for (size_t i = 0; i < result->kernel_count; i++)
        describe(&result->kernels[i]);
    amdil_free_result(result);
    return status;
}

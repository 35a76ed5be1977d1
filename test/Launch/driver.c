/* A driver from outside the project, which knows only amdil/launch.h. It prints what it would send
 * to a card. Usage: driver OBJECT KERNEL GLOBAL-SIZE LOCAL-SIZE LOCAL-BYTES */
#include <amdil/launch.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CL_RGBA = 0x10b5, CL_FLOAT = 0x10de, MAX_ARGS = 16 };

static void print_binding(const AmdilBinding *binding) {
    static const char *const units[] = {"fetch", "RAT", "sampler"};
    static const char *const buffers[] = {"constants", "pool", "text", "atomic results"};
    printf("%s %u: ", units[binding->unit], binding->slot);
    if (binding->what == AMDIL_BOUND_SAMPLER)
        printf("0x%x\n", binding->sampler);
    else if (binding->what == AMDIL_BOUND_IMAGE)
        printf("image '%s'\n", (const char *)binding->image->data);
    else
        printf("%s, stride %u%s\n", buffers[binding->what], binding->stride,
               binding->uncached ? ", uncached" : "");
}

static void print_dispatch(const AmdilDispatch *dispatch) {
    printf("%s at %u: %u groups of %u, %u GPRs, %u bytes of LDS, %u of scratch\nconstants:",
           dispatch->entry, dispatch->entry_offset, dispatch->group_count[0],
           dispatch->local_size[0], dispatch->gprs, dispatch->local_bytes, dispatch->scratch_bytes);
    for (uint32_t i = 0; i < dispatch->constant_bytes / 4; i++)
        printf(" %x", ((const uint32_t *)dispatch->constants)[i]);
    putchar('\n');
    for (uint32_t i = 0; i < dispatch->binding_count; i++)
        print_binding(&dispatch->bindings[i]);
}

static bool launch_kernel(const AmdilCode *code, char **words, AmdilLaunchError *error) {
    const AmdilKernel *kernel = amdil_find_kernel(code, words[0], error);
    if (!kernel)
        return false;
    AmdilArgValue args[MAX_ARGS];
    for (uint32_t i = 0; i < kernel->arg_count && i < MAX_ARGS; i++)
        args[i] = (AmdilArgValue){.value = "ABCDEFGH",
                                  .pointer = 0x1000 * (i + 1),
                                  .local_bytes = strtoul(words[3], NULL, 10),
                                  .sampler = AMDIL_SAMPLER_LINEAR | AMDIL_SAMPLER_CLAMP,
                                  .image = {.data = (void *)kernel->args[i].name,
                                            .type = kernel->args[i].image_type,
                                            .format = {CL_RGBA, CL_FLOAT},
                                            .width = 7,
                                            .height = 6,
                                            .depth = 5}};
    AmdilLaunch launch = {.code = code,
                          .kernel = kernel,
                          .args = args,
                          .work_dim = 1,
                          .global_size = {strtoul(words[1], NULL, 10)},
                          .local_size = {strtoul(words[2], NULL, 10)},
                          .global_offset = {9},
                          .printf_buffer = 0xf0000};
    static uint32_t constants[AMDIL_MAX_CONSTANT_BYTES / 4];
    memset(constants, 0xff, sizeof constants);
    AmdilDispatch dispatch;
    if (!amdil_prepare_dispatch(&launch, constants, &dispatch, error))
        return false;
    print_dispatch(&dispatch);
    return true;
}

int main(int argc, char **argv) {
    static char object[1 << 20];
    FILE *file = argc == 6 ? fopen(argv[1], "rb") : NULL;
    if (!file)
        return EXIT_FAILURE;
    size_t size = fread(object, 1, sizeof object, file);
    fclose(file);
    AmdilLaunchError error;
    const AmdilCode *code = amdil_read_code(object, size, &error);
    memset(object, 0, size);
    bool launched = code && launch_kernel(code, argv + 2, &error);
    if (!launched)
        printf("error: %s\n", error.message);
    amdil_free_code(code);
    return launched ? EXIT_SUCCESS : EXIT_FAILURE;
}

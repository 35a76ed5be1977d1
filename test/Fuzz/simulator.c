/* libFuzzer's entry point: runs the first entry of an arbitrary object, as a kernel and as a
 * shader. Every buffer and image is its own allocation, so AddressSanitizer sees any access outside
 * one. */
#include "Simulator/simulator.h"
#include "ISA/object.h"

#include <stdlib.h>
#include <string.h>

enum { BYTES = 1022, BUFFERS = 4, ARGUMENTS = 12, STEPS = 400, ITEMS = 70 };

/* For an object without a description. */
static const AmdilArg plain_args[] = {
    {.kind = AMDIL_ARG_GLOBAL, .offset = 36, .size = 4},
    {.kind = AMDIL_ARG_GLOBAL, .offset = 40, .size = 4},
    {.kind = AMDIL_ARG_VALUE, .offset = 44, .size = 24},
    {.kind = AMDIL_ARG_IMAGE, .offset = 68, .size = 24, .access = AMDIL_ACCESS_READ},
    {.kind = AMDIL_ARG_IMAGE, .offset = 92, .size = 24, .access = AMDIL_ACCESS_WRITE},
    {.kind = AMDIL_ARG_SAMPLER, .offset = 116, .size = 4},
    {.kind = AMDIL_ARG_LOCAL, .offset = 120, .size = 4},
};

static void ignore_line(void *context, const char *line) {
    (void)context, (void)line;
}
static void ignore_export(void *context, const SimExport *exported) {
    (void)context, (void)exported;
}

static SimImage new_image(uint32_t choice) {
    SimImage image = {
        .type = AMDIL_IMAGE_1D + choice % 6,
        .format = {SIM_ORDER_R + choice / 6 % 13, SIM_TYPE_SNORM_INT8 + choice / 78 % 15},
        .width = 5,
        .height = 3,
        .depth = 2};
    if (!amdil_sim_texel_bytes(image.format))
        image.format = (SimFormat){SIM_ORDER_RGBA, SIM_TYPE_FLOAT};
    bool has_rows = image.type >= AMDIL_IMAGE_2D;
    bool has_slices = image.type == AMDIL_IMAGE_1D_ARRAY || image.type > AMDIL_IMAGE_2D;
    image.data =
        calloc(image.width * (has_rows ? image.height : 1) * (has_slices ? image.depth : 1),
               amdil_sim_texel_bytes(image.format));
    return image;
}

static void run(const AmdilCode *code, const SimProgram *program, const AmdilKernel *kernel,
                uint32_t choice) {
    static const uint32_t values[1 << 14] = {4, 1, 2, 0x3f000000, 0xbf800000, 0x7f800000};
    SimImage image = new_image(choice);
    SimBuffer buffers[BUFFERS];
    AmdilArgValue args[ARGUMENTS];
    for (uint32_t i = 0; i < BUFFERS; i++)
        buffers[i] = (SimBuffer){calloc(BYTES, 1), (i + 1) << 12, BYTES, i == BUFFERS - 1};
    for (uint32_t i = 0; i < ARGUMENTS; i++)
        args[i] = (AmdilArgValue){values, buffers[i % BUFFERS].offset, BYTES,
                                  BYTES,  choice >> 12 & 0x3f,         image};
    SimOptions options = {.step_limit = STEPS,
                          .rough = choice >> 18 & 1,
                          .threads = 1,
                          .trace = choice >> 19 & 31 ? NULL : ignore_line};
    SimResult result;
    AmdilLaunch launch = {.code = code,
                          .kernel = kernel,
                          .args = args,
                          .work_dim = 1,
                          .global_size = {2 * ITEMS},
                          .local_size = {ITEMS},
                          .printf_buffer = buffers[1].offset};
    AmdilDispatch dispatch;
    void *constants = malloc(amdil_constant_bytes(kernel));
    amdil_reset_printf(buffers[1].data, BYTES & ~3);
    if (amdil_prepare_dispatch(&launch, constants, &dispatch, &(AmdilLaunchError){0}))
        amdil_sim_launch(program, &(SimLaunch){&dispatch, buffers, BUFFERS, options}, &result);
    free(amdil_format_printf(kernel, buffers[1].data, BYTES & ~3, &(size_t){0}));
    free(constants);
    if (!(choice >> 24 & 3))
        amdil_sim_run_shader(
            program,
            &(SimShaderRun){.item_count = ITEMS,
                            .inputs = {values, values, values},
                            .constants = {{buffers[0].data, BYTES}},
                            .textures = {&image, [AMDIL_FETCH_FIRST_IMAGE] = &image},
                            .samplers = {args[0].sampler},
                            .receive = ignore_export,
                            .options = options},
            &result);
    for (uint32_t i = 0; i < BUFFERS; i++)
        free(buffers[i].data);
    free(image.data);
}

static Arena arena;

/* Null if the bytes are not an object with an entry. Frees what the last call read. */
static const AmdilEntry *read_first_entry(const uint8_t *data, size_t size, AmdilObject *object) {
    arena_free(&arena);
    if (setjmp(arena.on_failure))
        abort();
    *object = (AmdilObject){0};
    return !amdil_read_elf(&arena, data, size, object) && object->entries.count
               ? object->entries.items
               : NULL;
}

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

/* Most changes to a whole file only spoil the ELF, so mostly change the code where it lies. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    AmdilObject object;
    if (seed % 16 == 0 || !read_first_entry(data, size, &object) || object.text.count < 8)
        return LLVMFuzzerMutate(data, size, max_size);
    uint8_t *text = memmem(data, size, object.text.items, object.text.count);
    size_t words = object.text.count / 8;
    for (int changes = 1 + rand_r(&seed) % 3; text && changes--;) {
        uint8_t *word = text + 8 * (rand_r(&seed) % words);
        if (rand_r(&seed) % 8 == 0)
            memmove(word, text + 8 * (rand_r(&seed) % words), 8);
        else if (rand_r(&seed) % 2)
            word[rand_r(&seed) % 8] ^= 1 << rand_r(&seed) % 8;
        else
            LLVMFuzzerMutate(word, 8, 8);
    }
    return size;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    AmdilObject object;
    const AmdilEntry *entry = read_first_entry(data, size, &object);
    if (!entry)
        return 0;
    uint32_t choice = 0;
    for (size_t i = 0; i < size; i++)
        choice = (choice ^ data[i]) * 0x01000193;
    const AmdilKernel *kernel = entry->description;
    AmdilKernel plain_kernel = {.name = entry->name,
                                .args = plain_args,
                                .arg_count = COUNT_OF(plain_args),
                                .grid_offset = 124,
                                .scratch_bytes = 64,
                                .needs = AMDIL_NEEDS_ATOMIC_RESULTS | AMDIL_NEEDS_UNCACHED_READS};
    const AmdilCode *code = amdil_read_code(data, size, &(AmdilLaunchError){0});
    SimError error;
    SimProgram *program = amdil_sim_load(data, size, entry->name, choice >> 29, &error);
    if (code && program)
        run(code, program, kernel && kernel->arg_count <= ARGUMENTS ? kernel : &plain_kernel,
            choice);
    amdil_sim_unload(program);
    amdil_free_code(code);
    return 0;
}

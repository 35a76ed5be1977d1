/* Launches a kernel with the arguments given, and prints or encodes its outputs. */
#include "run.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Buffers lie this far apart, so that running off one never lands in the next. */
enum { BUFFER_SPACING = 1 << 16 };

enum { PRINTF_BYTES = 1 << 20 };

/* ---- The description ---- */

static uint32_t aligned(uint32_t size, uint32_t alignment) {
    return alignment ? (size + alignment - 1) / alignment * alignment : size;
}

static const AmdilKernel *infer_description(Run *run, const Argument *arguments) {
    AmdilArg *args = ARENA_NEW(&run->arena, AmdilArg, run->arguments.count);
    uint32_t bytes = 0, read_images = 0, written_images = 0, samplers = 0;
    for (uint32_t i = 0; i < run->arguments.count; i++) {
        AmdilArg *arg = &args[i];
        *arg = arguments[i].inferred;
        bytes = aligned(bytes, arg->kind == AMDIL_ARG_VALUE ? arg->alignment : 4);
        arg->offset = AMDIL_CB_ARGUMENTS + bytes;
        bytes += arg->size;
        if (arg->kind == AMDIL_ARG_SAMPLER)
            arg->resource_id = samplers++;
        if (arg->kind == AMDIL_ARG_IMAGE)
            arg->resource_id = arg->access == AMDIL_ACCESS_WRITE ? written_images++ : read_images++;
    }
    AmdilKernel kernel = {.name = run->entry->name,
                          .args = args,
                          .arg_count = run->arguments.count,
                          .grid_offset = AMDIL_CB_ARGUMENTS + aligned(bytes, 4),
                          .scratch_bytes = run->scratch_bytes,
                          .needs = AMDIL_NEEDS_ATOMIC_RESULTS | AMDIL_NEEDS_UNCACHED_READS};
    return arena_copy(&run->arena, &kernel, sizeof kernel);
}

static void check_argument(const AmdilArg *wanted, const AmdilArg *given, uint32_t index) {
    static const char *const kinds[] = {"a value",      "a buffer", "a buffer",
                                        "local memory", "an image", "a sampler"};
    uint32_t alignment =
        wanted->alignment > given->alignment ? wanted->alignment : given->alignment;
    if (wanted->kind >= COUNT_OF(kinds))
        fail("argument %u is of an unknown kind", index);
    if (strcmp(kinds[wanted->kind], kinds[given->kind]) != 0)
        fail("argument %u is %s, not %s", index, kinds[wanted->kind], kinds[given->kind]);
    if (wanted->kind == AMDIL_ARG_VALUE &&
        given->size != aligned(wanted->size, wanted->alignment) &&
        aligned(given->size, alignment) != wanted->size)
        fail("argument %u has %u bytes, not %u", index, wanted->size, given->size);
}

/* ---- The launch ---- */

static bool has_buffer(const Argument *argument) {
    return argument->inferred.kind == AMDIL_ARG_GLOBAL && argument->data.bytes.items;
}

typedef VECTOR(SimBuffer) Pool;

/* Returns the pool offset. */
static uint32_t place_buffer(Run *run, Pool *pool, void *data, uint32_t size, bool read_only) {
    uint64_t offset = BUFFER_SPACING;
    if (pool->count) {
        const SimBuffer *last = &pool->items[pool->count - 1];
        offset += (uint64_t)last->offset + aligned(last->size, BUFFER_SPACING);
    }
    if (offset + size > INT32_MAX)
        fail("the buffers do not fit in 2 GiB");
    VECTOR_PUSH(&run->arena, *pool, (SimBuffer){data, offset, size, read_only});
    return offset;
}

static Pool place_buffers(Run *run, Argument *arguments) {
    Pool pool = {0};
    for (Argument *argument = arguments; argument < arguments + run->arguments.count; argument++)
        if (has_buffer(argument))
            argument->given.pointer =
                place_buffer(run, &pool, argument->data.bytes.items, argument->data.bytes.count,
                             !argument->is_output);
    return pool;
}

static void give_arguments(Run *run, const Argument *arguments, AmdilLaunch *launch) {
    AmdilArgValue *given = ARENA_NEW(&run->arena, AmdilArgValue, run->arguments.count);
    for (uint32_t i = 0; i < run->arguments.count; i++) {
        const Argument *argument = &arguments[i];
        const AmdilArg *wanted = &launch->kernel->args[i];
        check_argument(wanted, &argument->inferred, i);
        given[i] = argument->given;
        if (argument->aliased && !has_buffer(argument->aliased))
            fail("argument %u is an alias of something other than a buffer", i);
        size_t bytes = (argument->aliased ? argument->aliased : argument)->data.bytes.count,
               skipped = argument->aliased ? given[i].pointer : 0;
        given[i].bytes = bytes > skipped ? bytes - skipped : 0;
        if (argument->aliased)
            given[i].pointer += argument->aliased->given.pointer;
        if (wanted->kind == AMDIL_ARG_VALUE) {
            AmdilBytes padded = argument->data.bytes;
            VECTOR_RESERVE(&run->arena, padded, wanted->size);
            given[i].value = padded.items;
        }
    }
    launch->args = given;
}

static void choose_global_size(const Run *run, const Argument *arguments, AmdilLaunch *launch) {
    launch->work_dim = run->global_dimensions ? run->global_dimensions : 1;
    memcpy(launch->global_size, run->global, sizeof run->global);
    for (uint32_t i = 0; i < run->arguments.count && !run->global_dimensions; i++) {
        const SimImage *image = &arguments[i].given.image;
        if (arguments[i].inferred.access != AMDIL_ACCESS_WRITE)
            continue;
        bool layers_second = image->type == AMDIL_IMAGE_1D_ARRAY;
        launch->global_size[0] = image->width;
        launch->global_size[1] = layers_second ? image->depth : image->height;
        launch->global_size[2] = layers_second ? 1 : image->depth;
        launch->work_dim = launch->global_size[2] > 1 ? 3 : launch->global_size[1] > 1 ? 2 : 1;
        return;
    }
}

static void choose_local_size(const Run *run, AmdilLaunch *launch) {
    const AmdilKernel *kernel = launch->kernel;
    uint32_t room = kernel->max_group_size;
    if (!room) {
        SimProgram *program = load_entry(run, kernel->name);
        room = amdil_sim_largest_group(program);
        amdil_sim_unload(program);
    }
    for (unsigned axis = 0; axis < 3; axis++) {
        uint32_t size =
            run->local_dimensions ? run->local[axis] : kernel->required_group_size[axis];
        if (!size && !run->local_dimensions) {
            for (size = room; launch->global_size[axis] % size; size--)
                continue;
            room /= size;
        }
        launch->local_size[axis] = size;
    }
}

static void simulate(Run *run, AmdilLaunch launch, Pool pool, SimResult *result) {
    AmdilLaunchError error;
    AmdilDispatch dispatch;
    void *constants = ARENA_NEW(&run->arena, uint8_t, amdil_constant_bytes(launch.kernel));
    launch.code = amdil_read_code(run->elf.items, run->elf.count, &error);
    if (!launch.code || !amdil_prepare_dispatch(&launch, constants, &dispatch, &error))
        fail("%s", error.message);
    SimProgram *program = load_entry(run, launch.kernel->name);
    run->options.entry_offset = dispatch.entry_offset;
    amdil_sim_launch(program, &(SimLaunch){&dispatch, pool.items, pool.count, run->options},
                     result);
    amdil_sim_unload(program);
    amdil_free_code(launch.code);
}

static void simulate_and_print(Run *run, AmdilLaunch launch, Pool pool, SimResult *result) {
    uint32_t *records = ARENA_NEW(&run->arena, uint32_t, PRINTF_BYTES / 4);
    amdil_reset_printf(records, PRINTF_BYTES);
    launch.printf_buffer = place_buffer(run, &pool, records, PRINTF_BYTES, false);
    simulate(run, launch, pool, result);
    size_t length;
    char *text = amdil_format_printf(launch.kernel, records, PRINTF_BYTES, &length);
    if (!text)
        fail("out of memory");
    fwrite(text, 1, length, stdout);
    free(text);
}

/* ---- Outputs ---- */

static void encode_output(Run *run, const Argument *argument, const char *path) {
    AmdilBytes bytes = argument->data.bytes;
    size_t length = strlen(path);
    if (argument->inferred.kind == AMDIL_ARG_IMAGE && length > 4 &&
        !strcasecmp(path + length - 4, ".png"))
        bytes = encode_png(&run->arena, &argument->given.image);
    VECTOR_PUSH(&run->arena, run->output_contents, bytes);
}

static void print_output(const Run *run, const Data *data, uint32_t index) {
    printf("arg%u:", index);
    for (uint32_t at = 0; at + data->type.bytes <= data->bytes.count; at += data->type.bytes)
        print_number(data->type, data->bytes.items + at, run->hex);
    putchar('\n');
}

static void deliver_outputs(Run *run, const Argument *arguments) {
    for (uint32_t i = 0, saved = 0; i < run->arguments.count; i++) {
        if (arguments[i].is_output && saved < run->output_files.count)
            encode_output(run, &arguments[i], run->output_files.items[saved++]);
        else if (arguments[i].is_output)
            print_output(run, &arguments[i].data, i);
    }
}

void run_kernel(Run *run, SimResult *result) {
    const AmdilKernel *described = run->entry->description;
    if (run->entry->obstacle)
        fail("'%s' cannot be launched: %s", run->entry->name, run->entry->obstacle);
    if (described && described->arg_count != run->arguments.count)
        fail("'%s' takes %u arguments, not %u", run->entry->name, described->arg_count,
             run->arguments.count);
    Argument *arguments = parse_arguments(run);
    uint32_t outputs = 0;
    for (uint32_t i = 0; i < run->arguments.count; i++)
        outputs += arguments[i].is_output;
    if (run->output_files.count > outputs)
        fail("there are %u files for %u outputs", run->output_files.count, outputs);

    AmdilLaunch launch = {.kernel = described ? described : infer_description(run, arguments),
                          .upstream = run->upstream,
                          .keeps_first_entry = run->keeps_first_entry};
    memcpy(launch.global_offset, run->offset, sizeof run->offset);
    Pool pool = place_buffers(run, arguments);
    give_arguments(run, arguments, &launch);
    choose_global_size(run, arguments, &launch);
    choose_local_size(run, &launch);
    bool prints = launch.kernel->needs & AMDIL_NEEDS_PRINTF;
    (prints ? simulate_and_print : simulate)(run, launch, pool, result);
    if (!result->error.status)
        deliver_outputs(run, arguments);
}

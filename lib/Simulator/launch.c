/* The driver's side of the ABI (docs/abi.md): turns a launch into constants and bindings. */
#include "Simulator/machine.h"
#include "Simulator/printf.h"

#include <stdlib.h>

enum {
    DEFAULT_PRINTF_BYTES = 1 << 20,
    MAX_CONSTANT_BYTES = 1 << 16,
    MAX_SCRATCH_BYTES = 16 * ((1 << 13) + (1 << 12)), /* As far as a base and a size reach. */
    POOL_GAP = 4096,
};

#define POOL_LIMIT 0x80000000U

typedef struct {
    Arena arena;
    Dispatch dispatch;
    const SimLaunch *launch;
    SimError *error;
    uint8_t *constants;
    uint32_t sampler_count;
    SimBuffer printf_buffer;
} Setup;

#define REFUSE(setup, ...) sim_error((setup)->error, SIM_INVALID, __VA_ARGS__)

static void put_dword(Setup *setup, uint32_t offset, uint32_t value) {
    memcpy(setup->constants + offset, &value, sizeof value);
}

static SimStatus allocate_constants(Setup *setup) {
    const AmdilKernel *kernel = setup->launch->kernel;
    uint64_t end = (uint64_t)kernel->grid_offset + AMDIL_GRID_PRINTF_BUFFER + 4;
    for (const AmdilArg *arg = kernel->args; arg < kernel->args + kernel->arg_count; arg++)
        if ((uint64_t)arg->offset + arg->size > end)
            end = (uint64_t)arg->offset + arg->size;
    if (end > MAX_CONSTANT_BYTES || kernel->grid_offset < AMDIL_CB_ARGUMENTS)
        return REFUSE(setup, "the arguments do not fit in a constant buffer");
    uint32_t size = ((uint32_t)end + 15) & ~15U;
    uint8_t *data = setup->constants = ARENA_NEW(&setup->arena, uint8_t, size);
    Dispatch *dispatch = &setup->dispatch;
    dispatch->constants[0] = dispatch->fetched[AMDIL_FETCH_ARGUMENTS_VEC4] =
        (Bytes){data, size, 16};
    dispatch->fetched[AMDIL_FETCH_ARGUMENTS] = (Bytes){data, size, 1};
    dispatch->fetched[AMDIL_FETCH_TEXT] =
        (Bytes){dispatch->program->text, dispatch->program->text_bytes, 1};
    return SIM_OK;
}

static SimStatus set_grid(Setup *setup) {
    const SimLaunch *launch = setup->launch;
    const AmdilKernel *kernel = launch->kernel;
    Dispatch *dispatch = &setup->dispatch;
    uint32_t most = AMDIL_MAX_GROUP_SIZE;
    if (kernel->max_group_size)
        most = alu_min_uint(most, kernel->max_group_size);
    if (launch->work_dim < 1 || launch->work_dim > 3)
        return REFUSE(setup, "a grid has 1 to 3 dimensions, not %u", launch->work_dim);
    dispatch->group_items = 1;
    put_dword(setup, kernel->grid_offset + AMDIL_GRID_WORK_DIM, launch->work_dim);
    for (unsigned axis = 0; axis < 3; axis++) {
        bool used = axis < launch->work_dim;
        uint32_t global = used ? launch->global_size[axis] : 1;
        uint32_t local = used ? launch->local_size[axis] : 1;
        if (!global || !local || global % local)
            return REFUSE(setup, "a global size of %u is no multiple of a local size of %u", global,
                          local);
        if (kernel->required_group_size[0] && local != kernel->required_group_size[axis])
            return REFUSE(setup, "the kernel requires work-groups of %ux%ux%u",
                          kernel->required_group_size[0], kernel->required_group_size[1],
                          kernel->required_group_size[2]);
        if (local > most / dispatch->group_items)
            return REFUSE(setup, "this kernel's work-groups hold at most %u items", most);
        if (global / local > AMDIL_MAX_GROUP_COUNT)
            return REFUSE(setup, "a dimension has at most %u work-groups", AMDIL_MAX_GROUP_COUNT);
        dispatch->group_items *= local;
        dispatch->local_size[axis] = local;
        dispatch->group_count[axis] = global / local;
        put_dword(setup, AMDIL_CB_GROUP_COUNT + 4 * axis, global / local);
        put_dword(setup, AMDIL_CB_GLOBAL_SIZE + 4 * axis, global);
        put_dword(setup, AMDIL_CB_LOCAL_SIZE + 4 * axis, local);
        put_dword(setup, kernel->grid_offset + AMDIL_GRID_GLOBAL_OFFSET + 4 * axis,
                  used ? launch->global_offset[axis] : 0);
    }
    return SIM_OK;
}

static int by_offset(const void *first, const void *second) {
    const SimBuffer *a = first, *b = second;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

static SimStatus add_printf_buffer(Setup *setup, uint64_t pool_end, SimBuffer *buffer) {
    uint32_t bytes =
        setup->launch->printf_bytes ? setup->launch->printf_bytes : DEFAULT_PRINTF_BYTES;
    bytes = alu_max_uint(bytes & ~3U, PRINTF_HEADER_BYTES);
    uint64_t offset = (pool_end / POOL_GAP + 2) * POOL_GAP;
    if (offset + bytes > POOL_LIMIT)
        return REFUSE(setup, "the pool has no room for the printf buffer");
    uint32_t *words = ARENA_NEW(&setup->arena, uint32_t, bytes / 4);
    words[0] = PRINTF_HEADER_BYTES;
    words[1] = bytes;
    *buffer = setup->printf_buffer = (SimBuffer){words, (uint32_t)offset, bytes, false};
    setup->dispatch.buffer_count++;
    put_dword(setup, setup->launch->kernel->grid_offset + AMDIL_GRID_PRINTF_BUFFER, buffer->offset);
    return SIM_OK;
}

static SimStatus bind_pool(Setup *setup) {
    const SimLaunch *launch = setup->launch;
    uint32_t count = launch->buffer_count;
    SimBuffer *buffers = ARENA_NEW(&setup->arena, SimBuffer, (size_t)count + 1);
    for (uint32_t i = 0; i < count; i++)
        buffers[i] = launch->buffers[i];
    qsort(buffers, count, sizeof *buffers, by_offset);
    uint64_t end = 1;
    for (const SimBuffer *buffer = buffers; buffer < buffers + count; buffer++) {
        bool overlaps = buffer->offset < end;
        end = (uint64_t)buffer->offset + buffer->size;
        if (overlaps || end > POOL_LIMIT || buffer->offset % 4 || !buffer->data)
            return REFUSE(setup, "the buffer at pool offset 0x%x is misplaced", buffer->offset);
    }
    setup->dispatch.buffers = buffers;
    setup->dispatch.buffer_count = count;
    if (launch->kernel->needs & AMDIL_NEEDS_PRINTF)
        return add_printf_buffer(setup, end, &buffers[count]);
    return SIM_OK;
}

static SimStatus bind_image(Setup *setup, const AmdilArg *arg, const SimImage *from,
                            uint32_t dwords[6]) {
    bool written = arg->access == AMDIL_ACCESS_WRITE;
    Image *image = ARENA_NEW(&setup->arena, Image, 1);
    if (!sim_bind_image(from, image))
        return REFUSE(setup, "an image has no data, no size or an unknown format");
    if (arg->resource_id >= (written ? AMDIL_MAX_WRITE_IMAGES : AMDIL_MAX_READ_IMAGES))
        return REFUSE(setup, "there is no image %u", arg->resource_id);
    if (written)
        setup->dispatch.written_images[AMDIL_RAT_FIRST_IMAGE + arg->resource_id] = image;
    else
        setup->dispatch.read_images[AMDIL_FETCH_FIRST_IMAGE + arg->resource_id] = image;
    bool layers_second = image->type == AMDIL_IMAGE_1D_ARRAY;
    memcpy(dwords,
           (uint32_t[6]){arg->resource_id, image->size[0], image->size[layers_second ? 2 : 1],
                         image->size[layers_second ? 1 : 2], from->format.type, from->format.order},
           6 * sizeof *dwords);
    return SIM_OK;
}

static SimStatus bind_sampler(Setup *setup, uint32_t id, uint32_t bits) {
    if (id >= AMDIL_MAX_SAMPLERS)
        return REFUSE(setup, "there is no sampler %u", id);
    setup->dispatch.samplers[id] = bits | SAMPLER_BOUND;
    setup->sampler_count++;
    return SIM_OK;
}

/* Our kernels add their static size to a local pointer. Upstream's do not, so it is added here. */
static uint32_t place_local(Dispatch *dispatch, const AmdilArg *arg, uint32_t bytes) {
    uint64_t alignment = alu_max_uint(arg->alignment, 4);
    uint64_t start = (dispatch->local_bytes + alignment - 1) / alignment * alignment;
    dispatch->local_bytes =
        start + bytes > INT32_MAX ? INT32_MAX : (uint32_t)(start + bytes + 3) & ~3U;
    return (uint32_t)start - (dispatch->program->upstream ? 0 : dispatch->program->local_bytes);
}

static SimStatus bind_argument(Setup *setup, const AmdilArg *arg, const SimArg *given) {
    uint32_t dwords[6] = {0};
    SimStatus status = SIM_OK;
    switch (arg->kind) {
    case AMDIL_ARG_VALUE:
        if (arg->size && !given->value)
            return REFUSE(setup, "a value argument is missing");
        if (arg->size)
            memcpy(setup->constants + arg->offset, given->value, arg->size);
        return SIM_OK;
    case AMDIL_ARG_GLOBAL:
    case AMDIL_ARG_CONSTANT: dwords[0] = given->pointer; break;
    case AMDIL_ARG_LOCAL: dwords[0] = place_local(&setup->dispatch, arg, given->local_bytes); break;
    case AMDIL_ARG_IMAGE: status = bind_image(setup, arg, &given->image, dwords); break;
    case AMDIL_ARG_SAMPLER:
        dwords[0] = given->sampler;
        status = bind_sampler(setup, arg->resource_id, given->sampler);
        break;
    }
    memcpy(setup->constants + arg->offset, dwords, alu_min_uint(arg->size, sizeof dwords));
    return status;
}

static SimStatus bind_arguments(Setup *setup) {
    const AmdilKernel *kernel = setup->launch->kernel;
    Dispatch *dispatch = &setup->dispatch;
    dispatch->local_bytes = dispatch->program->local_bytes;
    for (uint32_t i = 0; i < kernel->arg_count; i++)
        if (bind_argument(setup, &kernel->args[i], &setup->launch->args[i]))
            return SIM_INVALID;
    for (uint32_t i = 0; i < kernel->constant_sampler_count; i++)
        if (bind_sampler(setup, setup->sampler_count, kernel->constant_samplers[i]))
            return SIM_INVALID;
    if (dispatch->local_bytes > dispatch->program->chip->lds_bytes)
        return sim_error(setup->error, SIM_FAULT, "lds-size: %u bytes are more than the chip's %u",
                         dispatch->local_bytes, dispatch->program->chip->lds_bytes);
    if (kernel->scratch_bytes > MAX_SCRATCH_BYTES)
        return REFUSE(setup, "%u bytes of scratch are more than %u", kernel->scratch_bytes,
                      MAX_SCRATCH_BYTES);
    dispatch->scratch_elements = kernel->scratch_bytes / 16;
    dispatch->keeps_double_denormals = kernel->needs & AMDIL_NEEDS_FP64_DENORMALS;
    return SIM_OK;
}

static void launch_kernel(Setup *setup, SimResult *result) {
    if (allocate_constants(setup) || set_grid(setup) || bind_pool(setup) || bind_arguments(setup))
        return;
    sim_dispatch(&setup->dispatch, &setup->arena, result);
    const SimBuffer *printed = &setup->printf_buffer;
    if (printed->data &&
        !sim_format_printf(setup->launch->kernel, printed->data, printed->size, result))
        sim_error(setup->error, SIM_OUT_OF_MEMORY, "out of memory");
}

static void launch_shader(Setup *setup, SimResult *result) {
    Dispatch *dispatch = &setup->dispatch;
    const SimShaderRun *run = dispatch->shader;
    uint32_t wave = dispatch->group_items = dispatch->program->chip->wave_size;
    for (unsigned axis = 0; axis < 3; axis++) {
        dispatch->local_size[axis] = axis ? 1 : wave;
        dispatch->group_count[axis] =
            axis ? 1 : (uint32_t)(((uint64_t)run->item_count + wave - 1) / wave);
    }
    for (unsigned i = 0; i < SIM_CONSTANT_BUFFERS; i++)
        dispatch->constants[i] = dispatch->fetched[i] =
            (Bytes){run->constants[i].data, run->constants[i].size, 16};
    for (unsigned i = 0; i < SIM_TEXTURES; i++) {
        if (!run->textures[i])
            continue;
        Image *image = ARENA_NEW(&setup->arena, Image, 1);
        dispatch->read_images[i] = image;
        if (!sim_bind_image(run->textures[i], image)) {
            REFUSE(setup, "texture %u has no data, no size or an unknown format", i);
            return;
        }
    }
    memcpy(dispatch->samplers, run->samplers, sizeof run->samplers);
    dispatch->local_bytes = dispatch->program->local_bytes;
    dispatch->scratch_elements = dispatch->program->scratch_elements;
    sim_dispatch(dispatch, &setup->arena, result);
}

static SimStatus run_guarded(Setup *setup, void (*start)(Setup *, SimResult *), SimResult *result) {
    *result = (SimResult){0};
    setup->error = &result->error;
    if (setjmp(setup->arena.on_failure))
        sim_error(&result->error, SIM_OUT_OF_MEMORY, "out of memory");
    else
        start(setup, result);
    arena_free(&setup->arena);
    return result->error.status;
}

SimStatus amdil_sim_launch(const SimProgram *program, const SimLaunch *launch, SimResult *result) {
    Setup setup = {.dispatch = {.program = program, .options = launch->options}, .launch = launch};
    return run_guarded(&setup, launch_kernel, result);
}

SimStatus amdil_sim_run_shader(const SimProgram *program, const SimShaderRun *run,
                               SimResult *result) {
    Setup setup = {.dispatch = {.program = program, .options = run->options, .shader = run}};
    return run_guarded(&setup, launch_shader, result);
}

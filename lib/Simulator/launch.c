/* Binds what a launch or a shader's run is given. */
#include "Simulator/machine.h"

#include <stdlib.h>

#define POOL_LIMIT 0x80000000U

typedef struct {
    Arena arena;
    Dispatch dispatch;
    const SimLaunch *launch;
    SimError *error;
} Setup;

#define REFUSE(setup, ...) sim_error((setup)->error, SIM_INVALID, __VA_ARGS__)

static int by_offset(const void *first, const void *second) {
    const SimBuffer *a = first, *b = second;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

static SimStatus bind_pool(Setup *setup) {
    const SimLaunch *launch = setup->launch;
    uint32_t count = launch->buffer_count;
    SimBuffer *buffers = ARENA_NEW(&setup->arena, SimBuffer, count);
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
    return SIM_OK;
}

static SimStatus bind_image(Setup *setup, const AmdilBinding *binding) {
    Dispatch *dispatch = &setup->dispatch;
    Image *image = ARENA_NEW(&setup->arena, Image, 1);
    if (!sim_bind_image(binding->image, image))
        return REFUSE(setup, "an image has no data, no size or an unknown format");
    bool written = binding->unit == AMDIL_UNIT_RAT;
    (written ? dispatch->written_images : dispatch->read_images)[binding->slot] = image;
    return SIM_OK;
}

static SimStatus bind(Setup *setup, const AmdilBinding *binding) {
    const AmdilDispatch *given = setup->launch->dispatch;
    Dispatch *dispatch = &setup->dispatch;
    switch (binding->what) {
    case AMDIL_BOUND_CONSTANTS:
        dispatch->fetched[binding->slot] =
            (Bytes){given->constants, given->constant_bytes, binding->stride};
        break;
    case AMDIL_BOUND_TEXT:
        dispatch->fetched[binding->slot] =
            (Bytes){dispatch->program->text, dispatch->program->text_bytes, binding->stride};
        break;
    case AMDIL_BOUND_POOL:
    case AMDIL_BOUND_ATOMIC_RESULTS: break; /* These are always where the ABI has them. */
    case AMDIL_BOUND_IMAGE: return bind_image(setup, binding);
    case AMDIL_BOUND_SAMPLER:
        dispatch->samplers[binding->slot] = binding->sampler | SAMPLER_BOUND;
        break;
    }
    return SIM_OK;
}

static void launch_kernel(Setup *setup, SimResult *result) {
    const AmdilDispatch *given = setup->launch->dispatch;
    Dispatch *dispatch = &setup->dispatch;
    memcpy(dispatch->group_count, given->group_count, sizeof given->group_count);
    memcpy(dispatch->local_size, given->local_size, sizeof given->local_size);
    dispatch->group_items = given->local_size[0] * given->local_size[1] * given->local_size[2];
    dispatch->local_bytes = given->local_bytes;
    dispatch->scratch_elements = given->scratch_bytes / 16;
    dispatch->keeps_double_denormals = given->keeps_double_denormals;
    dispatch->constants[0] = (Bytes){given->constants, given->constant_bytes, 16};
    for (uint32_t i = 0; i < given->binding_count; i++)
        if (bind(setup, &given->bindings[i]))
            return;
    if (!bind_pool(setup))
        sim_dispatch(dispatch, &setup->arena, result);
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
    while (program->further && program->entry_offset != launch->dispatch->entry_offset)
        program = program->further;
    Setup setup = {.dispatch = {.program = program, .options = launch->options}, .launch = launch};
    return run_guarded(&setup, launch_kernel, result);
}

SimStatus amdil_sim_run_shader(const SimProgram *program, const SimShaderRun *run,
                               SimResult *result) {
    Setup setup = {.dispatch = {.program = program, .options = run->options, .shader = run}};
    return run_guarded(&setup, launch_shader, result);
}

/* The ways into the simulator: each fills in a state, from the ABI's bindings or a shader's. */
#include "Simulator/machine.h"

#include <stdlib.h>

#define POOL_LIMIT 0x80000000U

typedef struct {
    Arena arena;
    Arena *spare; /* Where the arena goes back to, or null. */
    Dispatch dispatch;
    SimState state;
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
    setup->state.buffers = buffers;
    setup->state.buffer_count = count;
    return SIM_OK;
}

static const SimResource *new_buffer(Setup *setup, SimWindow window) {
    window.holds_vec4 = window.stride == 16;
    window.holds_dword = window.stride == 4 && window.kind == SIM_WINDOW_SHARED;
    window.elements = window.size / window.stride;
    return arena_copy(&setup->arena, &(SimResource){.window = window}, sizeof(SimResource));
}

static const SimResource *own_buffer(Setup *setup, SimBytes bytes, uint32_t stride) {
    return new_buffer(setup, (SimWindow){SIM_WINDOW_OWN, .data = bytes.data, .size = bytes.size,
                                         .stride = stride});
}

/* Null if the image is malformed. */
static const SimResource *new_image(Setup *setup, const SimImage *image) {
    SimResource *resource = ARENA_NEW(&setup->arena, SimResource, 1);
    return sim_bind_image(image, &resource->image) ? resource : NULL;
}

static const SimSampler *new_sampler(Setup *setup, uint32_t bits) {
    uint8_t mode = bits & AMDIL_SAMPLER_ADDRESS_MASK;
    bool linear = bits & AMDIL_SAMPLER_LINEAR;
    SimSampler sampler = {
        {mode, mode, mode}, {linear, linear, linear}, .passes = SIM_PASS_LESS | SIM_PASS_EQUAL};
    return arena_copy(&setup->arena, &sampler, sizeof sampler);
}

static const SimResource *bound_resource(Setup *setup, const AmdilBinding *binding) {
    switch (binding->what) {
    case AMDIL_BOUND_CONSTANTS:
        return own_buffer(setup, setup->state.constants[0], binding->stride);
    case AMDIL_BOUND_TEXT: return own_buffer(setup, setup->dispatch.program->text, binding->stride);
    case AMDIL_BOUND_POOL:
        return new_buffer(setup,
                          (SimWindow){SIM_WINDOW_SHARED, .address = binding->offset,
                                      .size = binding->bytes ? binding->bytes : SIM_WHOLE_POOL,
                                      .stride = binding->stride, .uncached = binding->uncached});
    case AMDIL_BOUND_ATOMIC_RESULTS:
        return new_buffer(setup, (SimWindow){SIM_WINDOW_RESULTS, .rat = AMDIL_RAT_POOL,
                                             .stride = binding->stride});
    default: return new_image(setup, binding->image);
    }
}

/* Empty unless one buffer holds it all. */
static SimBytes part_of_pool(const SimLaunch *launch, const AmdilBinding *binding) {
    for (uint32_t i = 0; i < launch->buffer_count; i++) {
        const SimBuffer *buffer = &launch->buffers[i];
        uint32_t start = binding->offset - buffer->offset;
        if (start < buffer->size && binding->bytes <= buffer->size - start)
            return (SimBytes){(const uint8_t *)buffer->data + start, binding->bytes};
    }
    return (SimBytes){0};
}

static void launch_kernel(Setup *setup, SimResult *result) {
    const AmdilDispatch *given = setup->launch->dispatch;
    SimState *state = &setup->state;
    memcpy(state->group_count, given->group_count, sizeof given->group_count);
    memcpy(state->local_size, given->local_size, sizeof given->local_size);
    state->local_bytes = given->local_bytes;
    state->scratch_elements = given->scratch_bytes / 16;
    state->keeps_double_denormals = given->keeps_double_denormals;
    state->constants[0] = (SimBytes){given->constants, given->constant_bytes};
    for (uint32_t i = 0; i < given->binding_count; i++) {
        const AmdilBinding *binding = &given->bindings[i];
        if (binding->unit == AMDIL_UNIT_SAMPLER) {
            state->samplers[binding->slot] = new_sampler(setup, binding->sampler);
            continue;
        }
        if (binding->unit == AMDIL_UNIT_CONSTANTS) {
            state->constants[binding->slot] =
                binding->what == AMDIL_BOUND_CONSTANTS
                    ? (SimBytes){(const uint8_t *)given->constants + binding->offset,
                                 binding->bytes}
                    : part_of_pool(setup->launch, binding);
            continue;
        }
        const SimResource *resource = bound_resource(setup, binding);
        if (!resource) {
            REFUSE(setup, "an image has no data, no size or an unknown format");
            return;
        }
        (binding->unit == AMDIL_UNIT_RAT ? state->rats : state->resources)[binding->slot] =
            resource;
    }
    if (!bind_pool(setup))
        sim_dispatch(&setup->dispatch, &setup->arena, result);
}

static void launch_shader(Setup *setup, SimResult *result) {
    const SimProgram *program = setup->dispatch.program;
    const SimShaderRun *run = setup->dispatch.shader;
    SimState *state = &setup->state;
    uint32_t wave = program->chip->wave_size;
    for (unsigned axis = 0; axis < 3; axis++) {
        state->local_size[axis] = axis ? 1 : wave;
        state->group_count[axis] =
            axis ? 1 : (uint32_t)(((uint64_t)run->item_count + wave - 1) / wave);
    }
    for (unsigned i = 0; i < SIM_CONSTANT_BUFFERS; i++) {
        state->constants[i] = (SimBytes){run->constants[i].data, run->constants[i].size};
        if (state->constants[i].data)
            state->resources[i] = own_buffer(setup, state->constants[i], 16);
    }
    for (unsigned i = 0; i < SIM_TEXTURES; i++) {
        if (!run->textures[i])
            continue;
        SimResource *resource = ARENA_NEW(&setup->arena, SimResource, 1);
        /* A shader's constant buffer and its texture may have one number. */
        if (state->resources[i])
            *resource = *state->resources[i];
        state->resources[i] = resource;
        if (!sim_bind_image(run->textures[i], &resource->image)) {
            REFUSE(setup, "texture %u has no data, no size or an unknown format", i);
            return;
        }
    }
    for (unsigned i = 0; i < SIM_SAMPLERS; i++)
        if (run->samplers[i])
            state->samplers[i] = new_sampler(setup, run->samplers[i]);
    state->local_bytes = program->local_bytes;
    state->scratch_elements = program->scratch_elements;
    sim_dispatch(&setup->dispatch, &setup->arena, result);
}

static void launch_as_given(Setup *setup, SimResult *result) {
    sim_dispatch(&setup->dispatch, &setup->arena, result);
}

static SimStatus run_guarded(Setup *setup, void (*start)(Setup *, SimResult *), SimResult *result) {
    *result = (SimResult){0};
    setup->error = &result->error;
    setup->dispatch.state = &setup->state;
    if (setjmp(setup->arena.on_failure))
        sim_error(&result->error, SIM_OUT_OF_MEMORY, "out of memory");
    else
        start(setup, result);
    if (setup->spare) {
        arena_reset(&setup->arena);
        *setup->spare = setup->arena;
    } else {
        arena_free(&setup->arena);
    }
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

SimStatus amdil_sim_dispatch(const SimProgram *program, const SimState *state, SimOptions options,
                             Arena *spare, SimResult *result) {
    Setup setup = {.arena = *spare,
                   .spare = spare,
                   .dispatch = {.program = program, .options = options},
                   .state = *state};
    return run_guarded(&setup, launch_as_given, result);
}

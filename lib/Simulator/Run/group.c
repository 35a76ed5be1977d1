/* Runs one work-group: starts its wavefronts, and takes them from barrier to barrier. */
#include "Simulator/machine.h"

static uint32_t wave_size(const Dispatch *dispatch) {
    return dispatch->program->chip->wave_size;
}

static size_t result_rows(const Dispatch *dispatch) {
    uint32_t rats = dispatch->program->usage.returning_rats;
    return rats ? 4 * (32 - (size_t)__builtin_clz(rats)) : 0;
}

static void prepare_wave(Worker *worker, Wave *wave, uint32_t number) {
    const Dispatch *dispatch = worker->dispatch;
    Arena *arena = &worker->arena;
    uint32_t first = number * wave_size(dispatch);
    uint32_t lanes = alu_min_uint(wave_size(dispatch), dispatch->group_items - first);
    *wave =
        (Wave){.worker = worker,
               .dispatch = dispatch,
               .number = number,
               .present = ~0ULL >> (LANES - lanes),
               .rows = sim_new_rows(arena, dispatch->program->row_count),
               .local_ids = sim_new_rows(arena, 3),
               .scratch = sim_new_rows(arena, 4 * (size_t)dispatch->state->scratch_elements),
               .results = sim_new_rows(arena, result_rows(dispatch)),
               .scratch_pending = ARENA_NEW(arena, Pending, 4 * dispatch->state->scratch_elements),
               .stack = ARENA_NEW(arena, Frame, 4 * dispatch->program->stack_size)};
    for (unsigned lane = 0; lane < lanes; lane++) {
        for (uint32_t axis = 0, rest = first + lane; axis < 3; axis++) {
            wave->local_ids[axis].lane[lane] = rest % dispatch->state->local_size[axis];
            rest /= dispatch->state->local_size[axis];
        }
    }
    sim_fill(&wave->rows[ROW_WAVE_IN_GROUP], number);
}

void sim_prepare_worker(Worker *worker) {
    const Dispatch *dispatch = worker->dispatch;
    Arena *arena = &worker->arena;
    worker->wave_count = sim_waves_in_group(dispatch);
    worker->waves = ARENA_NEW(arena, Wave, worker->wave_count);
    for (uint32_t i = 0; i < worker->wave_count; i++)
        prepare_wave(worker, &worker->waves[i], i);
    worker->lds = ARENA_NEW(arena, uint8_t, dispatch->state->local_bytes + 4);
    worker->lds_unknown = ARENA_NEW(arena, uint8_t, dispatch->state->local_bytes + 4);
    worker->load.lds_visits = ARENA_NEW(arena, uint32_t, dispatch->state->local_bytes / 4 + 1);
    worker->log.buffers = ARENA_NEW(arena, BufferUse, dispatch->state->buffer_count);
    worker->log.has_uncached_reads = dispatch->program->reads_scatter_buffer;
    for (uint32_t i = 0; i < SIM_TEXTURES; i++) {
        const SimResource *bound = dispatch->state->resources[i];
        worker->log.has_uncached_reads |=
            bound && bound->window.kind == SIM_WINDOW_SHARED && bound->window.uncached;
    }
}

uint32_t sim_waves_in_group(const Dispatch *dispatch) {
    return (dispatch->group_items + wave_size(dispatch) - 1) / wave_size(dispatch);
}

void sim_global_id(const Wave *wave, unsigned lane, uint32_t id[3]) {
    for (unsigned axis = 0; axis < 3; axis++)
        id[axis] = wave->worker->group_id[axis] * wave->dispatch->state->local_size[axis] +
                   wave->local_ids[axis].lane[lane];
}

uint32_t sim_shader_item(const Wave *wave, unsigned lane) {
    return wave->worker->group_id[0] * wave->dispatch->group_items + lane;
}

/* A lenient launch goes on with undefined values, which must not depend on what ran before. */
static void forget(const Dispatch *dispatch, Row *rows, size_t count) {
    for (size_t i = 0; i < count; i++) {
        set_undefined(&rows[i], ~0ULL, ~0ULL);
        if (dispatch->options.lenient)
            memset(rows[i].lane, 0, sizeof rows[i].lane);
    }
}

static void load_kernel_inputs(Wave *wave) {
    uint32_t gprs = wave->dispatch->program->gprs;
    for (unsigned axis = 0; axis < 3; axis++) {
        if (gprs > 0)
            sim_copy(&wave->rows[gpr_row(0, axis)], &wave->local_ids[axis], ~0ULL);
        if (gprs > 1)
            sim_fill(&wave->rows[gpr_row(1, axis)], wave->worker->group_id[axis]);
    }
}

static void load_shader_inputs(Wave *wave, const SimShaderRun *shader) {
    uint32_t lanes = shader->item_count - sim_shader_item(wave, 0);
    wave->active = wave->present =
        ~0ULL >> (LANES - alu_min_uint(lanes, wave->dispatch->group_items));
    for (RowId id = ROW_GPRS; id < wave->dispatch->program->gpr_rows_end; id++) {
        const uint32_t *values = shader->inputs[(id - ROW_GPRS) / 4];
        if (!values)
            continue;
        FOR_LANES_IN(lane, wave->present)
            wave->rows[id].lane[lane] =
                values[4 * (size_t)sim_shader_item(wave, lane) + (id - ROW_GPRS) % 4];
        set_undefined(&wave->rows[id], wave->present, 0);
    }
}

static LaneMask traced_lane(const Wave *wave) {
    FOR_LANES_IN(lane, wave->present) {
        uint32_t id[3];
        sim_global_id(wave, lane, id);
        if (!memcmp(id, wave->dispatch->options.trace_item, sizeof id))
            return LANE_BIT(lane);
    }
    return 0;
}

static void start_wave(Wave *wave) {
    const Dispatch *dispatch = wave->dispatch;
    size_t scratch_rows = 4 * (size_t)dispatch->state->scratch_elements;
    wave->state = WAVE_READY;
    wave->active = wave->present;
    wave->broken = wave->continued = wave->killed = 0;
    wave->depth = wave->stack_elements = wave->flow = wave->next_step = 0;
    wave->cf_index_known[0] = wave->cf_index_known[1] = wave->awaits_acks = false;
    wave->waits = wave->waits_at_barrier = wave->cycles = wave->l2_requests = wave->clock = 0;
    memset(wave->result_pending, 0, result_rows(dispatch) / 4 * sizeof(Pending));
    forget(dispatch, wave->results, result_rows(dispatch));
    memset(wave->scratch_pending, 0, scratch_rows * sizeof(Pending));
    forget(dispatch, wave->scratch, scratch_rows);
    forget(dispatch, wave->rows, ROW_WAVE_ID);
    forget(dispatch, &wave->rows[ROW_TEMPORARIES],
           dispatch->program->gpr_rows_end - ROW_TEMPORARIES);
    /* Any number will do that no other wavefront of the group has. */
    sim_fill(&wave->rows[ROW_WAVE_ID], (uint32_t)(wave->worker->group % 8 * 16 + wave->number + 1));
    if (dispatch->shader)
        load_shader_inputs(wave, dispatch->shader);
    else
        load_kernel_inputs(wave);
    wave->traced = dispatch->options.trace ? traced_lane(wave) : 0;
}

static uint64_t slowest_wave(const Worker *worker) {
    uint64_t cycles = 0;
    for (uint32_t i = 0; i < worker->wave_count; i++)
        if (worker->waves[i].cycles > cycles)
            cycles = worker->waves[i].cycles;
    return cycles;
}

/* Call once no wavefront is ready. False if they have all ended. */
static bool pass_barrier(Worker *worker) {
    const Wave *waiting = NULL;
    for (uint32_t i = worker->wave_count; i--;)
        if (worker->waves[i].state == WAVE_AT_BARRIER)
            waiting = &worker->waves[i];
    if (!waiting)
        return false;
    uint64_t cycles = slowest_wave(worker);
    for (Wave *wave = worker->waves; wave < worker->waves + worker->wave_count; wave++) {
        if (wave->state == WAVE_DONE || wave->flow != waiting->flow || wave->site != waiting->site)
            sim_fault(waiting, 0, "divergent-barrier", "wavefront %u %s", wave->number,
                      wave->state == WAVE_DONE ? "has ended" : "waits at another barrier");
        wave->state = WAVE_READY;
        wave->cycles = cycles;
        wave->waits_at_barrier = wave->waits;
    }
    worker->barriers++;
    return true;
}

static void run_until_blocked(Worker *worker) {
    for (bool any_ready = true; any_ready;) {
        any_ready = false;
        for (Wave *wave = worker->waves; wave < worker->waves + worker->wave_count; wave++) {
            if (wave->state == WAVE_READY)
                sim_run_wave(wave);
            any_ready |= wave->state == WAVE_READY;
        }
    }
}

static void export_kills(const Wave *wave, const SimShaderRun *shader) {
    FOR_LANES_IN(lane, wave->killed)
        shader->receive(shader->context,
                        &(SimExport){.item = sim_shader_item(wave, lane), .kind = SIM_EXPORT_KILL});
}

void sim_run_group(Worker *worker, uint64_t group) {
    const Dispatch *dispatch = worker->dispatch;
    worker->group = group;
    sim_begin_group(worker);
    for (unsigned axis = 0; axis < 3; axis++) {
        worker->group_id[axis] = group % dispatch->state->group_count[axis];
        group /= dispatch->state->group_count[axis];
    }
    worker->steps = worker->barriers = 0;
    memset(worker->lds_unknown, 0xff, dispatch->state->local_bytes);
    if (dispatch->options.lenient)
        memset(worker->lds, 0, dispatch->state->local_bytes);
    sim_reset_log(worker);
    for (uint32_t i = 0; i < worker->wave_count; i++)
        start_wave(&worker->waves[i]);
    do
        run_until_blocked(worker);
    while (pass_barrier(worker));
    if (dispatch->shader)
        export_kills(worker->waves, dispatch->shader);
    sim_end_group(worker, slowest_wave(worker));
    worker->stats.wavefronts += worker->wave_count;
}

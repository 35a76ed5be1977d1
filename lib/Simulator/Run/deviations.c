/* Makes the simulator a card that breaks one of our assumptions (deviations.def). Nothing here runs
 * unless the launch names a deviation. Each goes only as far as it must to look like such a card to
 * a small kernel. */
#include "Simulator/machine.h"

#include <unistd.h>

/* Work rows that no fetch or write uses. */
enum { ROW_ALTERED = ROW_TEMPORARIES - 4 };

#define DEVIATES(name) (wave->dispatch->options.deviation == SIM_DEVIATION_##name)

/* ---- Arithmetic ---- */

static uint32_t backward_sum(const Wave *wave, unsigned lane) {
    uint32_t sum = 0;
    for (unsigned i = 4; i--;)
        sum = alu_add(sum, wave->rows[ROW_WORK + i].lane[lane]);
    return sum;
}

/* An instruction has a step for its own opcode, and others for its modifiers. */
static uint32_t computed(const Wave *wave, const Step *step, const Row sources[3], unsigned lane) {
    AmdilAluOp op = step->op;
    const AmdilAlu *alu = &wave->dispatch->program->code.items[wave->flow].alu[step->site];
    AmdilAluOp written = alu->op;
    uint32_t a = sources[0].lane[lane], b = sources[1].lane[lane], c = sources[2].lane[lane];
    uint32_t result = wave->rows[step->result].lane[lane];
    if (DEVIATES(WIDE_SHIFTS) && op == AMDIL_ALU_LSHL_INT && b > 31)
        return 0;
    if (DEVIATES(TRUNCATED_HALVES) && op == AMDIL_ALU_FLT32_TO_FLT16)
        return alu_to_half(a & ~0x1fffU);
    if (DEVIATES(FUSED_MULADD) && op == AMDIL_ALU_MULADD_IEEE)
        return alu_out(fmaf(alu_in(a), alu_in(b), alu_in(c)));
    if (DEVIATES(BACKWARD_DOT) && written == AMDIL_ALU_DOT4_IEEE && step->source[1] == ROW_WORK + 3)
        return backward_sum(wave, lane);
    if (DEVIATES(LEGACY_MAX) && op == AMDIL_ALU_MAX_DX10)
        return alu_max(a, b);
    if (DEVIATES(NUMERIC_MAX) && op == AMDIL_ALU_MAX)
        return alu_unless_nan(result, a);
    if (DEVIATES(BLIND_TESTS) && written == AMDIL_ALU_PRED_SETGT_INT &&
        alu->src[0].select == AMDIL_SRC_LDS_OQ_A_POP)
        return 0;
    if (DEVIATES(FRACT_BELOW_ONE) && op == AMDIL_ALU_FRACT)
        return result - (result == FLOAT_ONE);
    if (DEVIATES(FLUSHING_MOVES) && (written == AMDIL_ALU_MOV || written == AMDIL_ALU_CNDE))
        return alu_flush(result);
    if (DEVIATES(FLUSHING_NEGATION) && op == AMDIL_ALU_XOR_INT && op != written)
        return alu_flush(result);
    if (DEVIATES(NO_OUTPUT_MODIFIER) && op == AMDIL_ALU_MUL_IEEE && written == AMDIL_ALU_ADD)
        return a;
    if (DEVIATES(WHOLE_ROOTS) && amdil_alu_ops[written].flags & AMDIL_ALU_IS_DOUBLE_ROOT && !a)
        return wave->rows[ROW_WORK].lane[lane];
    return result;
}

static void alter_result(Wave *wave, const Step *step, const Row sources[3], unsigned lane) {
    uint32_t *result = &wave->rows[step->result].lane[lane];
    if (step->kind == STEP_COMPUTE && !step->predication)
        *result = computed(wave, step, sources, lane);
    if (DEVIATES(COARSE) && step->kind == STEP_ROUGHEN)
        *result ^= 0xffff;
    if (DEVIATES(SHORT_DOUBLES) && step->kind == STEP_DOUBLE)
        *result &= ~1U;
    if (DEVIATES(SHORT_LDS_QUEUE) && step->kind == STEP_LDS &&
        step->result >= wave->dispatch->program->gpr_rows_end + 2 * 8)
        *result = 0;
}

const Step *sim_run_deviant_steps(Wave *wave, const Step *step, const Step *end) {
    for (; step < end; step++) {
        Row sources[3];
        for (unsigned i = 0; i < 3; i++)
            sources[i] = *source_row(wave, step->source[i]);
        Step altered = *step;
        if (DEVIATES(NEAR_LDS_PAIRS) && step->kind == STEP_LDS)
            altered.lds.offset &= 4;
        if (sim_run_steps(wave, &altered, &altered + 1))
            return step + 1;
        FOR_LANES_IN(lane, wave->active)
            alter_result(wave, step, sources, lane);
    }
    return NULL;
}

/* ---- Memory ---- */

/* Points `*operand` at a changed copy of its row. */
#define ALTER(operand, spare, expression)                                                          \
    do {                                                                                           \
        Row *copy = &wave->rows[ROW_ALTERED + (spare)];                                            \
        *copy = *source_row(wave, operand);                                                        \
        FOR_LANES_IN(lane, wave->active) {                                                         \
            uint32_t x = copy->lane[lane];                                                         \
            copy->lane[lane] = (expression);                                                       \
        }                                                                                          \
        (operand) = ROW_ALTERED + (spare);                                                         \
    } while (0)

static bool is_lost(const Wave *wave, const Write *write) {
    bool is_narrow =
        write->kind == WRITE_BYTE || write->kind == WRITE_SHORT || write->update == UPDATE_MSKOR;
    bool follows_cached = write != wave->dispatch->program->writes.items && write[-1].cached;
    return (DEVIATES(LATE_CACHED_WRITES) && !write->cached && follows_cached) ||
           (DEVIATES(REORDERED_WRITES) && wave->unawaited_writes) ||
           (DEVIATES(FEW_ACKS) && write->acknowledged && wave->unawaited_writes >= 64) ||
           (DEVIATES(NO_NARROW_STORES) && is_narrow) || (DEVIATES(EIGHT_RATS) && write->rat == 8);
}

static void run_write(Wave *wave, Write write) {
    if (DEVIATES(WRONG_STORES))
        ALTER(write.data[0], 0, lane == 1 ? x + 0x01000001 : x);
    if (DEVIATES(TWO_DWORD_STORES) && write.kind == WRITE_DWORDS)
        write.mask &= 3;
    if (DEVIATES(WRAPPED_TEXELS) && write.rat)
        ALTER(write.index[0], 0, x % 4);
    for (unsigned i = 0; DEVIATES(TRUNCATED_TEXELS) && write.rat && i < 4; i++)
        ALTER(write.data[i], i, x & ~0xffffU);
    sim_run_write(wave, &write);
}

/* The fetch has run as usual, and left its sources alone. */
static void refetch(Wave *wave, Fetch fetch) {
    bool samples = fetch.kind == FETCH_SAMPLE;
    if (DEVIATES(ALIGNED_FETCHES) && fetch.resource == AMDIL_FETCH_POOL)
        ALTER(fetch.source[0], 0, x & ~3U);
    else if (DEVIATES(WRAPPED_TEXELS) && fetch.resource == AMDIL_FETCH_FIRST_IMAGE)
        ALTER(fetch.source[0], 0, x % 4);
    else if (DEVIATES(COARSE_WEIGHTS) && samples)
        ALTER(fetch.source[0], 0, float_bits(rintf(alu_in(x) * 64) / 64));
    else if (DEVIATES(LATE_OFFSETS) && samples)
        ALTER(fetch.source[0], 0, alu_max(x, 0));
    else if (DEVIATES(TRUNCATED_LAYERS) && samples)
        ALTER(fetch.source[2], 0, float_bits(floorf(alu_in(x))));
    else
        return;
    sim_run_fetch(wave, &fetch);
}

static void alter_fetched(Wave *wave, const Fetch *fetch, unsigned channel) {
    Row *result = &wave->rows[fetch->result + channel];
    bool is_first = fetch == wave->dispatch->program->fetches.items;
    FOR_LANES_IN(lane, wave->active) {
        if (DEVIATES(STALE_READS) && fetch->resource == AMDIL_FETCH_POOL_UNCACHED && !is_first)
            result->lane[lane] = wave->rows[fetch[-1].result + channel].lane[lane];
        if (DEVIATES(NO_WRAP) && source_row(wave, fetch->source[0])->lane[lane] >> 31)
            result->lane[lane] = 0;
        if ((DEVIATES(SHARED_SCRATCH) && fetch->kind == FETCH_SCRATCH) ||
            (DEVIATES(SHARED_RESULTS) && fetch->resource == AMDIL_FETCH_ATOMIC_RESULTS))
            result->lane[lane] = result->lane[first_lane(wave->active)];
    }
    if (DEVIATES(INTEGER_ONE) && fetch->select[channel] == AMDIL_SWIZZLE_ONE)
        sim_fill(result, 1);
}

/* ---- Control flow ---- */

static void before_flow(Wave *wave, const Flow *flow) {
    if (!wave->flow || flow->kind == FLOW_WAIT_ACK)
        wave->unawaited_writes = 0;
    while (DEVIATES(HANGING_LOOPS) && flow->kind == FLOW_LOOP_START)
        pause();
    if (DEVIATES(SLOW))
        sim_charge_alu_clause(wave, 1000);
    if (DEVIATES(SHORT_LOOPS) && flow->kind == FLOW_LOOP_END &&
        wave->stack[wave->depth - 1].trips == 4095)
        wave->active = wave->continued = 0;
    if (DEVIATES(SPILLING_INPUTS) && wave->dispatch->program->gprs == 1 && wave->flow == 1)
        for (unsigned axis = 0; axis < 3 && wave->worker->group; axis++)
            sim_fill(&wave->rows[gpr_row(0, axis)], wave->worker->group_id[axis]);
}

/* The stack keeps its depth, so a frame that a card would lack repeats another. */
static void alter_stack(Wave *wave, const Flow *flow) {
    Frame *top = &wave->stack[wave->depth - 1];
    bool has_pushed = flow->pushes_before || flow->kind == FLOW_PUSH;
    if ((DEVIATES(IDLE_PUSH_JUMPS) && flow->kind == FLOW_PUSH && !wave->active &&
         wave->depth > 1) ||
        (DEVIATES(PUSH_ERRATUM) && flow->pushes_before && wave->depth == 5) ||
        (DEVIATES(SMALL_STACK) && has_pushed && wave->depth > 64))
        top->active = top[-1].active;
    if (DEVIATES(ELSE_AFTER_POPS) && flow->after == FLOW_ELSE)
        wave->active = top->active;
}

uint32_t sim_run_deviant_flow(Wave *wave, const Flow *flow) {
    const SimProgram *program = wave->dispatch->program;
    before_flow(wave, flow);
    if (flow->kind == FLOW_WRITE && wave->active) {
        const Write *write = &program->writes.items[flow->first];
        if (!is_lost(wave, write))
            run_write(wave, *write);
        wave->unawaited_writes++;
        return wave->flow + 1;
    }
    uint32_t next = sim_run_flow(wave, flow);
    if (wave->depth)
        alter_stack(wave, flow);
    for (uint32_t i = 0; flow->kind == FLOW_FETCH && wave->active && i < flow->count; i++) {
        const Fetch *fetch = &program->fetches.items[flow->first + i];
        refetch(wave, *fetch);
        for (unsigned channel = 0; channel < 4; channel++)
            if (fetch->select[channel] != AMDIL_SWIZZLE_MASKED)
                alter_fetched(wave, fetch, channel);
    }
    return next;
}

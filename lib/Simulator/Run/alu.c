/* Runs the steps of an ALU clause, each across all lanes. */
#include "Simulator/machine.h"

/* Rows may coincide, which is harmless since lanes are independent. */
VECTORIZED static void compute(AmdilAluOp op, uint32_t *result, const uint32_t *first,
                               const uint32_t *second, const uint32_t *third) {
    switch (op) {
#define X(name, expression)                                                                        \
    case AMDIL_ALU_##name:                                                                         \
        FOR_ALL_LANES(lane) {                                                                      \
            __attribute__((unused)) uint32_t a = first[lane], b = second[lane], c = third[lane];   \
            result[lane] = (expression);                                                           \
        }                                                                                          \
        break;
        AMDIL_EXACT_MEANINGS(X)
        AMDIL_APPROXIMATE_MEANINGS(X)
#undef X
    default: break;
    }
}

/* Such a row holds nothing for inactive lanes, so they need not be spared. */
static bool lasts_a_group(RowId row) {
    return row >= ROW_RESULTS && row < ROW_TEMPORARIES;
}

static void run_compute(Wave *wave, const Step *step, LaneMask lanes) {
    const Row *a = source_row(wave, step->source[0]), *b = source_row(wave, step->source[1]),
              *c = source_row(wave, step->source[2]);
    Row *result = &wave->rows[step->result];
    /* First, because it reads the sources' values and the result may replace one. */
    if ((a->undefined | b->undefined | c->undefined) & lanes)
        sim_propagate_undefined(step->op, result, a, b, c, lanes);
    else
        result->undefined &= ~lanes;
    if (step->kind == STEP_COMPUTE_SPARSE) {
        FOR_LANES_IN(lane, lanes)
            amdil_evaluate(step->op, a->lane[lane], b->lane[lane], c->lane[lane],
                           &result->lane[lane]);
    } else if (lanes == wave->present || lasts_a_group(step->result)) {
        compute(step->op, result->lane, a->lane, b->lane, c->lane);
    } else {
        alignas(32) uint32_t all[LANES];
        compute(step->op, all, a->lane, b->lane, c->lane);
        sim_blend(result->lane, all, lanes);
    }
}

/* The direction follows from the result, so that equal sources still give equal results. */
static uint32_t missed_by(uint32_t result, uint32_t units) {
    return result & 2 ? result - units : result + units;
}

static uint32_t shifted_by(uint32_t result, float distance) {
    return alu_add(result, float_bits(result & 2 ? -distance : distance));
}

/* AMD promises only that a reciprocal or a root of 1 is exact, that EXP and LOG have 21 bits, and
 * that SIN and COS are within 0.0008. It does not say how a half is rounded. */
static uint32_t roughened(AmdilAluOp op, uint32_t result, uint32_t source) {
    bool is_inexact = isnormal(float_value(result)) && result != FLOAT_ONE;
    if (amdil_alu_ops[op].flags & AMDIL_ALU_IS_DOUBLE_ROOT) {
        double high = double_value((uint64_t)result << 32);
        return isnormal(high) && high != 1 ? missed_by(result, 1) : result;
    }
    switch (op) {
    case AMDIL_ALU_RECIP_UINT: return missed_by(result, 1);
    case AMDIL_ALU_FLT32_TO_FLT16: return alu_to_half_towards_zero(source);
    case AMDIL_ALU_SIN:
    case AMDIL_ALU_COS: return shifted_by(result, 0.0008F);
    case AMDIL_ALU_LOG_IEEE:
    case AMDIL_ALU_LOG_CLAMPED:
        if (result && fabsf(float_value(result)) < 1)
            return shifted_by(result, 0x1p-21F);
        return is_inexact && fabsf(float_value(result)) < FLT_MAX ? missed_by(result, 4) : result;
    case AMDIL_ALU_EXP_IEEE: return is_inexact ? missed_by(result, 4) : result;
    default: return is_inexact ? missed_by(result, 1) : result;
    }
}

static void run_roughen(Wave *wave, const Step *step, LaneMask lanes) {
    uint32_t *values = wave->rows[step->result].lane;
    const uint32_t *sources = source_row(wave, step->source[0])->lane;
    FOR_LANES_IN(lane, lanes)
        values[lane] = roughened(step->op, values[lane], sources[lane]);
}

/* Only ever into a row that holds nothing for inactive lanes. */
VECTORIZED static void run_clamp(Row *result, const Row *source, LaneMask lanes) {
    FOR_ALL_LANES(lane)
        result->lane[lane] = alu_clamp(source->lane[lane]);
    set_undefined(result, lanes, source->undefined);
}

/* The results are t, s, twice the major axis, and the face. */
static void cube_face(float x, float y, float z, float results[4]) {
    if (fabsf(z) >= fabsf(x) && fabsf(z) >= fabsf(y))
        memcpy(results, (float[]){-y, z < 0 ? -x : x, 2 * z, z < 0 ? 5 : 4}, 4 * sizeof(float));
    else if (fabsf(y) >= fabsf(x))
        memcpy(results, (float[]){y < 0 ? -z : z, x, 2 * y, y < 0 ? 3 : 2}, 4 * sizeof(float));
    else
        memcpy(results, (float[]){-y, x < 0 ? z : -z, 2 * x, x < 0 ? 1 : 0}, 4 * sizeof(float));
}

static void run_cube(Wave *wave, const Step *step, LaneMask lanes) {
    const Row *x = source_row(wave, step->source[0]), *y = source_row(wave, step->source[1]),
              *z = source_row(wave, step->source[2]);
    Row *results = &wave->rows[step->result];
    FOR_LANES_IN(lane, lanes) {
        float face[4];
        cube_face(alu_in(x->lane[lane]), alu_in(y->lane[lane]), alu_in(z->lane[lane]), face);
        for (unsigned i = 0; i < 4; i++)
            results[i].lane[lane] = alu_out(face[i]);
    }
    for (unsigned i = 0; i < 4; i++)
        set_undefined(&results[i], lanes, x->undefined | y->undefined | z->undefined);
}

static void run_count_below(Wave *wave, const Step *step, LaneMask lanes) {
    const Row *bits = source_row(wave, step->source[0]);
    Row *result = &wave->rows[step->result];
    FOR_LANES_IN(lane, lanes) {
        LaneMask counted = (LaneMask)bits->lane[lane] << step->index & (LANE_BIT(lane) - 1);
        result->lane[lane] = (uint32_t)__builtin_popcountll(counted);
    }
    set_undefined(result, lanes, bits->undefined);
}

static void run_relative(Wave *wave, const Step *step, LaneMask lanes) {
    const uint32_t *offsets = address_lanes(wave, ROW_AR, lanes);
    const SimProgram *program = wave->dispatch->program;
    FOR_LANES_IN(lane, lanes) {
        int64_t gpr = step->relative / 4 + (int64_t)(int32_t)offsets[lane];
        bool inside = gpr >= 0 && gpr < program->gprs && gpr < AMDIL_FIRST_CLAUSE_TEMPORARY;
        bool writes = step->kind == STEP_WRITE_RELATIVE;
        if (!inside)
            sim_fault_unless(wave->dispatch->options.lenient || (program->upstream && !writes),
                             wave, LANE_BIT(lane), "gpr-bounds", "%s GPR %lld of %u",
                             writes ? "writes" : "reads", (long long)gpr, program->gprs);
        /* Outside the GPRs, the hardware reads GPR 0 and drops a write. */
        Row *row = &wave->rows[gpr_row(inside ? gpr : 0, step->relative % 4)];
        if (!writes)
            copy_lane(&wave->rows[step->result], row, lane);
        else if (inside)
            copy_lane(row, source_row(wave, step->source[0]), lane);
    }
}

static void run_condition(Wave *wave, const Step *step, LaneMask lanes) {
    const Row *condition = source_row(wave, step->source[0]);
    if (condition->undefined & lanes)
        sim_harmless_fault(wave, condition->undefined & lanes, "undefined-branch",
                           "the condition is undefined");
    LaneMask passed = sim_lanes_equal(condition->lane, ~0U) & lanes;
    if (step->effects & CONDITION_SETS_PREDICATE) {
        wave->predicate = (wave->predicate & ~lanes) | passed;
        wave->predicate_known |= lanes;
    }
    if (step->effects & CONDITION_SETS_ACTIVE)
        wave->staying_active = (wave->staying_active & ~lanes) | passed;
    if (step->effects & CONDITION_KILLS)
        wave->killed |= passed;
}

static void run_set_index(Wave *wave, const Step *step, LaneMask lanes) {
    if (!lanes)
        return;
    uint32_t values[LANES];
    Spread spread = sim_spread(values, address_lanes(wave, step->source[0], lanes), lanes);
    if (spread.lowest != spread.highest)
        sim_fault(wave, lanes, "divergent-index", "lanes give CF_IDX%u both %u and %u", step->index,
                  spread.lowest, spread.highest);
    wave->cf_index[step->index] = spread.lowest;
    wave->cf_index_known[step->index] = true;
}

VECTORIZED static LaneMask unexpected_lanes(Expectation expected, const uint32_t values[LANES]) {
    alignas(32) uint32_t unexpected[LANES];
    float most = expected == EXPECT_ANGLE ? 0.5F : 0x1p31F;
    FOR_ALL_LANES(lane) {
        float size = fabsf(alu_in(values[lane]));
        unexpected[lane] = alu_mask(expected == EXPECT_SHIFT   ? values[lane] > 31
                                    : expected == EXPECT_WHOLE ? size > truncf(size)
                                                               : size > most);
    }
    return sim_lanes_equal(unexpected, ~0U);
}

static void run_expectation(const Wave *wave, const Step *step, LaneMask lanes) {
    const Row *row = source_row(wave, step->source[0]);
    LaneMask wrong = unexpected_lanes(step->op, row->lane) & lanes & ~row->undefined;
    if (!wrong)
        return;
    uint32_t bits = row->lane[first_lane(wrong)];
    double value = float_value(bits);
    if (step->op == EXPECT_ANGLE)
        sim_precaution(wave, wrong, "angle-range", "%g turns is more than half a turn", value);
    else if (step->op == EXPECT_WHOLE)
        sim_precaution(wave, wrong, "conversion-rounding",
                       "%.9g is not whole, and slots differ in how they round it", value);
    else if (step->op == EXPECT_INT_RANGE)
        sim_old_form(wave, wrong, "conversion-range", "%g saturates here, and may not on a card",
                     value);
    else
        sim_old_form(wave, wrong, "shift-range", "%s may not take %u as %u",
                     wave->dispatch->program->chip->name, bits, bits & 31);
}

static void run_expect_apart(const Wave *wave, const Step *step, LaneMask lanes) {
    const Row *offsets = &wave->rows[ROW_AR];
    LaneMask same = sim_lanes_equal(offsets->lane, step->index) & lanes & ~offsets->undefined;
    /* Our code keeps the accesses to an array apart, so a lenient launch has overrun one. */
    if (same)
        sim_fault_unless(wave->dispatch->program->is_unmarked || wave->dispatch->options.lenient,
                         wave, same, "relative-hazard",
                         "the group before wrote this GPR, and only one of the two is relative");
}

static LaneMask predicated_lanes(const Wave *wave, const Step *step) {
    LaneMask unknown = wave->active & ~wave->predicate_known;
    if (unknown)
        sim_fault(wave, unknown, "undefined-branch", "this clause has not set the predicate");
    return wave->active &
           (step->predication == AMDIL_PREDICATE_IF_TRUE ? wave->predicate : ~wave->predicate);
}

/* The wavefront's own time. That advances only between clauses, and no two readings may agree. */
static void run_clock(Wave *wave, const Step *step) {
    wave->clock = wave->cycles > wave->clock ? wave->cycles : wave->clock + 1;
    uint64_t time = wave->dispatch->state->start_time + wave->clock;
    sim_fill(&wave->rows[step->result], (uint32_t)time);
    sim_fill(&wave->rows[step->result + 1], time >> 32);
}

const Step *sim_run_steps(Wave *wave, const Step *step, const Step *end) {
    for (; step < end; step++) {
        wave->site = step->site;
        LaneMask lanes = step->predication ? predicated_lanes(wave, step) : wave->active;
        switch ((StepKind)step->kind) {
        case STEP_COMPUTE:
        case STEP_COMPUTE_SPARSE: run_compute(wave, step, lanes); break;
        case STEP_ROUGHEN:
            if (wave->dispatch->options.rough)
                run_roughen(wave, step, lanes);
            break;
        case STEP_CLAMP:
            run_clamp(&wave->rows[step->result], source_row(wave, step->source[0]), lanes);
            break;
        case STEP_DOUBLE: sim_run_double(wave, step, lanes); break;
        case STEP_CUBE: run_cube(wave, step, lanes); break;
        case STEP_COUNT_BELOW: run_count_below(wave, step, lanes); break;
        case STEP_CLOCK: run_clock(wave, step); break;
        case STEP_READ_RELATIVE:
        case STEP_WRITE_RELATIVE: run_relative(wave, step, lanes); break;
        case STEP_FORGET: set_undefined(&wave->rows[step->result], ~0ULL, ~0ULL); break;
        case STEP_CONDITION: run_condition(wave, step, lanes); break;
        case STEP_SET_INDEX: run_set_index(wave, step, lanes); break;
        case STEP_LDS: sim_run_lds(wave, step, lanes); break;
        case STEP_EXPECT: run_expectation(wave, step, lanes); break;
        case STEP_EXPECT_APART: run_expect_apart(wave, step, lanes); break;
        case STEP_BARRIER:
            if (lanes && lanes != wave->present)
                sim_fault(wave, wave->present & ~lanes, "divergent-barrier",
                          "a work-item is inactive at a barrier");
            if (lanes)
                return step + 1;
        }
    }
    return NULL;
}

/* Translates an ALU clause into steps. A group's reads precede its writes, so a result goes
 * straight to its GPR only if no later slot reads that; otherwise it is moved there at the end. */
#include "ISA/evaluate.h"
#include "ISA/group.h"
#include "Simulator/Load/clause.h"

Step *sim_add_step(Clause *clause, StepKind kind, unsigned op, RowId result, RowId a, RowId b,
                   RowId c) {
    SimProgram *program = clause->translator->program;
    Step step = {.kind = kind,
                 .op = op,
                 .result = result,
                 .source = {a, b, c},
                 .site = clause->translator->site};
    if (kind != STEP_FORGET)
        step.predication = clause->current->alu->predicate_select;
    VECTOR_PUSH(&program->arena, program->steps, step);
    return &program->steps.items[program->steps.count - 1];
}

/* Unused sources are zero, which is defined. */
static RowId compute(Clause *clause, AmdilAluOp op, RowId result, RowId a, uint32_t constant) {
    Translator *translator = clause->translator;
    sim_add_step(clause, STEP_COMPUTE, op, result, a, sim_literal(translator, constant),
                 sim_literal(translator, 0));
    return result;
}

static void forget(Clause *clause, RowId row) {
    sim_add_step(clause, STEP_FORGET, 0, row, 0, 0, 0);
}

/* ---- Sources ---- */

RowId sim_queue_row(Clause *clause, unsigned queue, uint32_t position) {
    SimProgram *program = clause->translator->program;
    RowId row = program->gpr_rows_end + 2 * position + queue;
    program->row_count = alu_max_uint(program->row_count, row + 1);
    return row;
}

static RowId queue_head(Clause *clause, unsigned select) {
    unsigned which = (unsigned)amdil_queue_of(select);
    if (amdil_pops_queues(select)) {
        clause->queues[which].is_popping = true;
        clause->queues[!which].is_popping |= !clause->translator->program->pops_apart;
    }
    return sim_queue_row(clause, which, clause->queues[which].popped);
}

static RowId constant(Clause *clause, const AmdilAluSource *source, const AmdilKcacheLock *lock) {
    unsigned index = source->select % AMDIL_KCACHE_LOCK_SIZE;
    if (lock->index_mode || lock->mode == AMDIL_KCACHE_LOOP)
        sim_unsupported(clause->translator, "an indexed kcache lock");
    index += lock->line * AMDIL_KCACHE_LINE_SIZE;
    clause->translator->program->usage.constants |= 1U << lock->bank;
    return sim_uniform(clause->translator, lock->bank, 4 * index + source->channel);
}

static RowId clock_half(Clause *clause, bool high) {
    RowId low = sim_add_step(clause, STEP_CLOCK, 0, ROW_CLOCK, 0, 0, 0)->result;
    return low + high;
}

static RowId named_source(Clause *clause, const AmdilAluSource *source) {
    Translator *translator = clause->translator;
    switch (source->select) {
    case AMDIL_SRC_LITERAL: return sim_literal(translator, source->literal);
    case AMDIL_SRC_PV: return clause->forwarded[source->channel];
    case AMDIL_SRC_PS: return clause->forwarded[AMDIL_SLOT_T];
    case AMDIL_SRC_ZERO:
    case AMDIL_SRC_ONE_DOUBLE_LOW:
    case AMDIL_SRC_HALF_DOUBLE_LOW: return sim_literal(translator, 0);
    case AMDIL_SRC_ONE: return sim_literal(translator, FLOAT_ONE);
    case AMDIL_SRC_HALF: return sim_literal(translator, float_bits(0.5F));
    case AMDIL_SRC_ONE_INT: return sim_literal(translator, 1);
    case AMDIL_SRC_MINUS_ONE_INT: return sim_literal(translator, ~0U);
    case AMDIL_SRC_ONE_DOUBLE_HIGH: return sim_literal(translator, double_bits(1) >> 32);
    case AMDIL_SRC_HALF_DOUBLE_HIGH: return sim_literal(translator, double_bits(0.5) >> 32);
    case AMDIL_SRC_LDS_OQ_A:
    case AMDIL_SRC_LDS_OQ_B:
    case AMDIL_SRC_LDS_OQ_A_POP:
    case AMDIL_SRC_LDS_OQ_B_POP: return queue_head(clause, source->select);
    case AMDIL_SRC_TIME_LO:
    case AMDIL_SRC_TIME_HI: return clock_half(clause, source->select == AMDIL_SRC_TIME_HI);
    case AMDIL_SRC_SE_ID: return sim_literal(translator, SHADER_ENGINE);
    case AMDIL_SRC_HW_WAVE_ID: return ROW_WAVE_ID;
    case AMDIL_SRC_WAVE_ID_IN_GRP: return ROW_WAVE_IN_GROUP;
    default: sim_unsupported(translator, "this source");
    }
}

static Step *relative_step(Clause *clause, StepKind kind, unsigned gpr, unsigned channel) {
    if (clause->current->alu->index_mode != AMDIL_INDEX_AR_X || gpr >= AMDIL_GPR_COUNT)
        sim_unsupported(clause->translator, "indexing other than that of a GPR by AR.x");
    Step *step = sim_add_step(clause, kind, 0, 0, 0, 0, 0);
    step->relative = 4 * gpr + channel;
    return step;
}

/* A GPR is not ready for the group after its write, so the hardware reads PV or PS in its place.
 * It cannot see that the two are the same if only one is relative. */
static void expect_seen_dependence(Clause *clause, const AmdilAluSource *source) {
    for (unsigned i = 0; i < AMDIL_SLOT_COUNT; i++) {
        const AmdilAlu *writer = clause->previous[i];
        if (writer && writer->dst_channel == source->channel &&
            writer->dst_relative != source->relative)
            sim_add_step(clause, STEP_EXPECT_APART, 0, 0, 0, 0, 0)->index =
                source->relative ? writer->dst_gpr - source->select
                                 : source->select - writer->dst_gpr;
    }
}

static RowId plain_source(Clause *clause, const AmdilAluSource *source) {
    Translator *translator = clause->translator;
    AmdilFamily family = translator->program->chip->family;
    int lock = amdil_kcache_lock(family, source->select);
    if (source->select < AMDIL_FIRST_CLAUSE_TEMPORARY)
        expect_seen_dependence(clause, source);
    if (source->relative)
        return relative_step(clause, STEP_READ_RELATIVE, source->select, source->channel)->result =
                   clause->next_work++;
    if (source->select < AMDIL_GPR_COUNT)
        return sim_gpr(translator, source->select, source->channel);
    if (lock >= 0)
        return constant(clause, source, &clause->cf->kcache[lock]);
    if (family < AMDIL_FAMILY_EVERGREEN && source->select >= AMDIL_SRC_CONSTANT_FILE)
        return sim_uniform(translator, 0,
                           4 * (source->select - AMDIL_SRC_CONSTANT_FILE) + source->channel);
    if (source->select - AMDIL_SRC_PARAMETER < (unsigned)AMDIL_PARAMETER_COUNT &&
        amdil_alu_ops[clause->current->alu->op].flags & AMDIL_ALU_READS_PARAMETER)
        return ROW_UNDEFINED; /* The operation finds its own part of the parameter. */
    return named_source(clause, source);
}

static RowId modified_source(Clause *clause, const AmdilAluSource *source) {
    RowId row = plain_source(clause, source);
    if (source->absolute && source->negate)
        return compute(clause, AMDIL_ALU_OR_INT, clause->next_work++, row, FLOAT_SIGN);
    if (source->absolute)
        return compute(clause, AMDIL_ALU_AND_INT, clause->next_work++, row, ~FLOAT_SIGN);
    if (source->negate)
        return compute(clause, AMDIL_ALU_XOR_INT, clause->next_work++, row, FLOAT_SIGN);
    return row;
}

static void read_sources(Clause *clause, Slot *slot) {
    const AmdilAlu *alu = slot->alu;
    if (alu->update_exec_mask && alu->output_modifier)
        sim_unsupported(clause->translator, "this operation on the execute mask");
    if (amdil_alu_ops[alu->op].flags & AMDIL_ALU_IS_64_BIT && alu->op != AMDIL_ALU_FLT64_TO_FLT32 &&
        (alu->clamp || alu->output_modifier))
        sim_unsupported(clause->translator, "clamping or scaling a double");
    for (unsigned i = 0; i < 3; i++)
        slot->source[i] = i < amdil_alu_ops[alu->op].source_count
                              ? modified_source(clause, &alu->src[i])
                              : sim_literal(clause->translator, 0);
}

/* ---- Operations ---- */

static bool has_flag(const AmdilAlu *alu, AmdilAluFlag flags) {
    return amdil_alu_ops[alu->op].flags & flags;
}

/* A write to a GPR that is not allocated is dropped. */
static bool writes_gpr(const Clause *clause, const AmdilAlu *alu) {
    return !alu->masked &&
           (alu->dst_gpr < clause->translator->program->gprs ||
            alu->dst_gpr >= AMDIL_FIRST_CLAUSE_TEMPORARY) &&
           !has_flag(alu, AMDIL_ALU_HAS_NO_RESULT | AMDIL_ALU_IS_LDS | AMDIL_ALU_IS_MOVA);
}

static bool can_write_early(const Clause *clause, const Slot *slot) {
    const AmdilAlu *alu = slot->alu;
    if (!writes_gpr(clause, alu) || alu->predicate_select || alu->clamp || alu->output_modifier ||
        alu->op == AMDIL_ALU_FLT32_TO_FLT16) /* STEP_ROUGHEN looks at its source. */
        return false;
    RowId row = gpr_row(alu->dst_gpr, alu->dst_channel);
    for (const Slot *other = clause->slots; other < clause->slots + AMDIL_SLOT_COUNT; other++) {
        if (!other->alu)
            continue;
        bool reads = other->source[0] == row || other->source[1] == row || other->source[2] == row;
        bool writes = other != slot && writes_gpr(clause, other->alu) &&
                      gpr_row(other->alu->dst_gpr, other->alu->dst_channel) == row;
        if (other->alu->dst_relative || writes || (other > slot && reads))
            return false;
    }
    return true;
}

/* The SET opcode that a PRED_SET or a KILL tests with. */
static AmdilAluOp comparison(Clause *clause, AmdilAluOp op) {
    switch (op) {
#define TEST(suffix, set)                                                                          \
    case AMDIL_ALU_PRED_SET##suffix:                                                               \
    case AMDIL_ALU_KILL##suffix: return AMDIL_ALU_SET##set
        TEST(E, E_DX10);
        TEST(GT, GT_DX10);
        TEST(GE, GE_DX10);
        TEST(NE, NE_DX10);
        TEST(E_INT, E_INT);
        TEST(GT_INT, GT_INT);
        TEST(GE_INT, GE_INT);
        TEST(NE_INT, NE_INT);
        TEST(GT_UINT, GT_UINT);
        TEST(GE_UINT, GE_UINT);
#undef TEST
    default: sim_unsupported(clause->translator, "this operation");
    }
}

static void expect(Clause *clause, Expectation expectation, RowId row) {
    sim_add_step(clause, STEP_EXPECT, expectation, 0, row, 0, 0);
}

static bool is_approximate(AmdilAluOp op) {
#define X(name, expression) op == AMDIL_ALU_##name ||
    return AMDIL_APPROXIMATE_MEANINGS(X) op == AMDIL_ALU_FLT32_TO_FLT16;
#undef X
}

static void translate_function(Clause *clause, Slot *slot, AmdilAluOp op) {
    const SimProgram *program = clause->translator->program;
    AmdilFamily family = program->chip->family;
    bool takes_angle = op == AMDIL_ALU_SIN || op == AMDIL_ALU_COS;
    bool is_slow = takes_angle || op == AMDIL_ALU_EXP_IEEE || op == AMDIL_ALU_LOG_IEEE ||
                   op == AMDIL_ALU_LOG_CLAMPED;
    RowId first = slot->source[0];
    if (!amdil_evaluate(op, 0, 0, 0, &(uint32_t){0}))
        sim_unsupported(clause->translator, "this operation");
    if (takes_angle && family == AMDIL_FAMILY_R600)
        first = compute(clause, AMDIL_ALU_MUL_IEEE, clause->next_work++, first,
                        float_bits((float)(M_1_PI / 2)));
    if (takes_angle)
        expect(clause, EXPECT_ANGLE, first);
    if ((op == AMDIL_ALU_FLT_TO_INT || op == AMDIL_ALU_FLT_TO_UINT) &&
        slot->alu->slot != AMDIL_SLOT_T)
        expect(clause, EXPECT_WHOLE, first);
    if (op == AMDIL_ALU_FLT_TO_INT && program->is_unmarked) {
        expect(clause, EXPECT_INT_RANGE, first);
        op = AMDIL_ALU_FLT_TO_INT_TRUNC; /* It saturates. */
    }
    if ((op == AMDIL_ALU_LSHL_INT || op == AMDIL_ALU_LSHR_INT || op == AMDIL_ALU_ASHR_INT) &&
        program->chip->errata & AMDIL_ERRATUM_WIDE_SHIFT)
        expect(clause, EXPECT_SHIFT, slot->source[1]);
    slot->written = can_write_early(clause, slot);
    slot->result = slot->written
                       ? sim_gpr(clause->translator, slot->alu->dst_gpr, slot->alu->dst_channel)
                       : clause->results + slot->alu->slot;
    sim_add_step(clause, is_slow ? STEP_COMPUTE_SPARSE : STEP_COMPUTE, op, slot->result, first,
                 slot->source[1], slot->source[2]);
    if (is_approximate(op))
        sim_add_step(clause, STEP_ROUGHEN, op, slot->result, first, 0, 0);
}

/* Cayman spells one operation in three or four slots. */
static bool repeats_previous(const Clause *clause, const Slot *slot) {
    if (slot == clause->slots || !slot[-1].alu)
        return false;
    const AmdilAlu *alu = slot->alu, *previous = slot[-1].alu;
    return alu->op == previous->op && alu->predicate_select == previous->predicate_select &&
           !memcmp(slot->source, slot[-1].source, sizeof slot->source);
}

static unsigned translate_operation(Clause *clause, Slot *slot) {
    const AmdilAlu *alu = slot->alu;
    if (has_flag(alu, AMDIL_ALU_IS_LDS))
        return sim_translate_lds(clause, slot);
    if (has_flag(alu, AMDIL_ALU_IS_64_BIT | AMDIL_ALU_IS_REDUCTION | AMDIL_ALU_READS_PARAMETER))
        return sim_translate_wide(clause, slot);
    switch (alu->op) {
    case AMDIL_ALU_CUBE:
    case AMDIL_ALU_DOT:
    case AMDIL_ALU_DOT_IEEE:
    case AMDIL_ALU_MBCNT_32HI_INT:
    case AMDIL_ALU_MBCNT_32LO_ACCUM_PREV_INT: return sim_translate_wide(clause, slot);
    case AMDIL_ALU_NOP:
    case AMDIL_ALU_GROUP_BARRIER:
    case AMDIL_ALU_SET_CF_IDX0:
    case AMDIL_ALU_SET_CF_IDX1: break;
    case AMDIL_ALU_MOVA_INT:
    case AMDIL_ALU_MOVA_GPR_INT: translate_function(clause, slot, AMDIL_ALU_MOV); break;
    case AMDIL_ALU_MOVA: translate_function(clause, slot, AMDIL_ALU_FLT_TO_INT_RPI); break;
    case AMDIL_ALU_MOVA_FLOOR: translate_function(clause, slot, AMDIL_ALU_FLT_TO_INT_FLOOR); break;
    default:
        if (has_flag(alu, AMDIL_ALU_IS_PREDICATE_SET | AMDIL_ALU_IS_KILL)) {
            /* The sources disagree about the result, so it stays undefined. */
            slot->condition = clause->next_work++;
            sim_add_step(clause, STEP_COMPUTE, comparison(clause, alu->op), slot->condition,
                         slot->source[0], slot->source[1], slot->source[2]);
        } else if (repeats_previous(clause, slot)) {
            slot->result = slot[-1].result;
        } else {
            translate_function(clause, slot, alu->op);
        }
    }
    return 1;
}

/* ---- Results ---- */

/* From the last slot down, since a slot may share the unmodified result of an earlier one. */
static void modify_result(Clause *clause, Slot *slot) {
    static const float factors[] = {
        [AMDIL_OMOD_TIMES_2] = 2, [AMDIL_OMOD_TIMES_4] = 4, [AMDIL_OMOD_HALF] = 0.5F};
    const AmdilAlu *alu = slot->alu;
    RowId own = clause->results + alu->slot;
    /* That earlier slot is about to change its result in place. */
    for (const Slot *owner = clause->slots; owner != slot; owner++)
        if (owner->alu && (owner->alu->clamp || owner->alu->output_modifier) &&
            slot->result == clause->results + owner->alu->slot)
            slot->result = compute(clause, AMDIL_ALU_MOV, own, slot->result, 0);
    if (alu->output_modifier)
        slot->result = compute(clause, AMDIL_ALU_MUL_IEEE, own, slot->result,
                               float_bits(factors[alu->output_modifier]));
    if (alu->clamp)
        slot->result = sim_add_step(clause, STEP_CLAMP, 0, own, slot->result, 0, 0)->result;
}

static void write_result(Clause *clause, Slot *slot) {
    const AmdilAlu *alu = slot->alu;
    if (!writes_gpr(clause, alu))
        return;
    if (alu->dst_relative) {
        relative_step(clause, STEP_WRITE_RELATIVE, alu->dst_gpr, alu->dst_channel)->source[0] =
            slot->result;
        return;
    }
    RowId row = sim_gpr(clause->translator, alu->dst_gpr, alu->dst_channel);
    if (row < ROW_GPRS)
        clause->temporaries |= 1U << (row - ROW_TEMPORARIES);
    if (!slot->written)
        compute(clause, AMDIL_ALU_MOV, row, slot->result, 0);
}

static void set_index(Clause *clause, unsigned index, RowId value) {
    sim_add_step(clause, STEP_SET_INDEX, 0, 0, value, 0, 0)->index = index;
}

static void load_address(Clause *clause, const Slot *slot) {
    AmdilFamily family = clause->translator->program->chip->family;
    /* Those load AR.y to AR.w, by which no index is simulated. */
    if (family < AMDIL_FAMILY_EVERGREEN && slot->alu->slot != AMDIL_SLOT_X &&
        slot->alu->slot != AMDIL_SLOT_T)
        return;
    unsigned target = family == AMDIL_FAMILY_CAYMAN ? slot->alu->dst_gpr : AMDIL_MOVA_AR_X;
    if (target == AMDIL_MOVA_CF_INDEX0 || target == AMDIL_MOVA_CF_INDEX1) {
        set_index(clause, target - AMDIL_MOVA_CF_INDEX0, slot->result);
    } else if (target == AMDIL_MOVA_AR_X) {
        compute(clause, AMDIL_ALU_MOV, ROW_AR, slot->result, 0);
        clause->sets_address = true;
    } else {
        sim_unsupported(clause->translator, "this destination of MOVA");
    }
}

static void change_state(Clause *clause, Slot *slot) {
    const AmdilAlu *alu = slot->alu;
    if (has_flag(alu, AMDIL_ALU_IS_MOVA))
        load_address(clause, slot);
    if (alu->op == AMDIL_ALU_SET_CF_IDX0 || alu->op == AMDIL_ALU_SET_CF_IDX1)
        set_index(clause, alu->op == AMDIL_ALU_SET_CF_IDX1, ROW_AR);
}

/* Last in the group, because a predicate counts from the next one. */
static void change_lanes(Clause *clause, Slot *slot) {
    const AmdilAlu *alu = slot->alu;
    uint32_t effects = (alu->update_predicate ? CONDITION_SETS_PREDICATE : 0) |
                       (alu->update_exec_mask ? CONDITION_SETS_ACTIVE : 0);
    if (has_flag(alu, AMDIL_ALU_IS_KILL))
        effects = CONDITION_KILLS;
    if (effects)
        sim_add_step(clause, STEP_CONDITION, 0, 0, slot->condition, 0, 0)->effects = effects;
    if (alu->op == AMDIL_ALU_GROUP_BARRIER)
        sim_add_step(clause, STEP_BARRIER, 0, 0, 0, 0, 0);
}

static void note_outcome(Clause *clause, Slot *slot) {
    SimProgram *program = clause->translator->program;
    VECTOR_PUSH(&program->arena, program->outcomes,
                (Outcome){program->steps.count, clause->translator->site,
                          slot->condition ? slot->condition : slot->result});
}

/* Lanes that a predicate skips leave nothing in PV. */
static void clear_result(Clause *clause, Slot *slot) {
    if (slot->alu->predicate_select)
        forget(clause, clause->results + slot->alu->slot);
}

/* ---- Groups ---- */

static void for_each_slot(Clause *clause, void (*action)(Clause *, Slot *)) {
    for (Slot *slot = clause->slots; slot < clause->slots + AMDIL_SLOT_COUNT; slot++) {
        if (slot->alu) {
            select_slot(clause, slot);
            action(clause, slot);
        }
    }
}

static void forward_results(Clause *clause) {
    for (unsigned i = 0; i < AMDIL_SLOT_COUNT; i++) {
        const AmdilAlu *alu = clause->slots[i].alu;
        bool hidden = !alu || has_flag(alu, AMDIL_ALU_IS_LDS | AMDIL_ALU_IS_MOVA) ||
                      (i && has_flag(alu, AMDIL_ALU_IS_REDUCTION));
        clause->forwarded[i] = hidden ? ROW_UNDEFINED : clause->slots[i].result;
        clause->previous[i] = alu && writes_gpr(clause, alu) ? alu : NULL;
    }
    for (LdsQueue *queue = clause->queues; queue < clause->queues + 2; queue++) {
        queue->popped += queue->is_popping;
        queue->is_popping = false;
        if (queue->popped >= queue->pushed)
            *queue = (LdsQueue){0};
    }
}

static void translate_group(Clause *clause) {
    Slot *slots = clause->slots;
    clause->results = clause->results == ROW_RESULTS ? ROW_RESULTS + AMDIL_SLOT_COUNT : ROW_RESULTS;
    clause->next_work = ROW_WORK;
    for_each_slot(clause, clear_result);
    for_each_slot(clause, read_sources);
    for (unsigned i = 0; i < AMDIL_SLOT_COUNT;) {
        if (slots[i].alu)
            select_slot(clause, &slots[i]);
        i += slots[i].alu ? translate_operation(clause, &slots[i]) : 1;
    }
    for (unsigned i = AMDIL_SLOT_COUNT; i--;) {
        if (slots[i].alu) {
            select_slot(clause, &slots[i]);
            modify_result(clause, &slots[i]);
        }
    }
    for_each_slot(clause, note_outcome);
    for_each_slot(clause, write_result);
    for_each_slot(clause, change_state);
    for_each_slot(clause, change_lanes);
    forward_results(clause);
}

static void end_clause(Clause *clause) {
    clause->translator->site = SITE_FLOW;
    if (clause->sets_address)
        forget(clause, ROW_AR);
    for (unsigned i = 0; i < TEMPORARY_ROWS; i++)
        if (clause->temporaries >> i & 1)
            forget(clause, ROW_TEMPORARIES + i);
}

void sim_translate_alu_clause(Translator *translator, const AmdilCf *cf, Flow *flow) {
    Clause clause = {.translator = translator, .cf = cf};
    flow->first = translator->program->steps.count;
    flow->first_outcome = translator->program->outcomes.count;
    flow->alu_instructions = cf->length;
    for (const AmdilAlu *alu = cf->alu; alu < cf->alu + cf->length; alu++) {
        clause.slots[alu->slot].alu = alu;
        if (alu->last) {
            translate_group(&clause);
            memset(clause.slots, 0, sizeof clause.slots);
            flow->alu_groups++;
        }
    }
    end_clause(&clause);
    flow->count = translator->program->steps.count - flow->first;
}

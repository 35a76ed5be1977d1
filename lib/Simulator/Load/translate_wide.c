/* Translates the ALU operations that span several slots, and those on local memory. */
#include "ISA/evaluate.h"
#include "Simulator/Load/clause.h"

/* ---- Several slots, all of which the verifier has found filled ---- */

static RowId combine(Clause *clause, AmdilAluOp op, RowId result, RowId a, RowId b) {
    sim_add_step(clause, STEP_COMPUTE, op, result, a, b, sim_literal(clause->translator, 0));
    return result;
}

static unsigned translate_reduction(Clause *clause, Slot *slots) {
    AmdilAluOp op = slots->alu->op;
    RowId total = ROW_UNDEFINED;
    for (unsigned i = 0; i < 4; i++) {
        RowId term = slots[i].source[0];
        if (op != AMDIL_ALU_MAX4)
            term = combine(clause, op == AMDIL_ALU_DOT4 ? AMDIL_ALU_MUL : AMDIL_ALU_MUL_IEEE,
                           clause->next_work++, term, slots[i].source[1]);
        total = i ? combine(clause, op == AMDIL_ALU_MAX4 ? AMDIL_ALU_MAX : AMDIL_ALU_ADD,
                            clause->results, total, term)
                  : term;
        slots[i].result = clause->results;
    }
    return 4;
}

static bool is_chained_dot(const Slot *slot) {
    return slot->alu && (slot->alu->op == AMDIL_ALU_DOT || slot->alu->op == AMDIL_ALU_DOT_IEEE);
}

/* Each slot adds its product to the next one's result, up to a plain product. */
static unsigned translate_dot_chain(Clause *clause, Slot *slots) {
    unsigned first = (unsigned)(slots - clause->slots), last = 0;
    while (first + last < AMDIL_SLOT_W && is_chained_dot(&slots[last]))
        last++;
    const AmdilAlu *end = slots[last].alu;
    if (!end || (end->op != AMDIL_ALU_MUL && end->op != AMDIL_ALU_MUL_IEEE))
        sim_unsupported(clause->translator, "a dot product that does not end in a product");
    for (unsigned i = last + 1; i--;) {
        bool is_ieee =
            slots[i].alu->op == AMDIL_ALU_DOT_IEEE || slots[i].alu->op == AMDIL_ALU_MUL_IEEE;
        RowId row = slots[i].result = clause->results + first + i;
        RowId product =
            combine(clause, is_ieee ? AMDIL_ALU_MUL_IEEE : AMDIL_ALU_MUL,
                    i < last ? clause->next_work++ : row, slots[i].source[0], slots[i].source[1]);
        if (i < last)
            combine(clause, AMDIL_ALU_ADD, row, product, slots[i + 1].result);
    }
    return last + 1;
}

/* The operands are spelled zzxy and yxzz. */
static unsigned translate_cube(Clause *clause, Slot *slots) {
    sim_add_step(clause, STEP_CUBE, 0, clause->results, slots[2].source[0], slots[3].source[0],
                 slots[0].source[0]);
    for (unsigned i = 0; i < 4; i++)
        slots[i].result = clause->results + i;
    return 4;
}

static RowId count_below(Clause *clause, const Slot *slot, RowId result) {
    Step *step = sim_add_step(clause, STEP_COUNT_BELOW, 0, result, slot->source[0], 0, 0);
    step->index = slot->alu->op == AMDIL_ALU_MBCNT_32HI_INT ? 32 : 0;
    return result;
}

/* The low half's count adds that of the high half, from the next slot. */
static unsigned translate_lane_count(Clause *clause, Slot *slot) {
    slot->result = count_below(clause, slot, clause->results + slot->alu->slot);
    if (slot->alu->op == AMDIL_ALU_MBCNT_32HI_INT)
        return 1;
    bool paired = slot->alu->slot < AMDIL_SLOT_W && slot[1].alu &&
                  slot[1].alu->op == AMDIL_ALU_MBCNT_32HI_INT;
    RowId high = paired ? count_below(clause, &slot[1], clause->next_work++) : ROW_UNDEFINED;
    combine(clause, AMDIL_ALU_ADD_INT, slot->result, slot->result, high);
    return 1;
}

static RowId vertex_value(Clause *clause, const AmdilAluSource *parameter, unsigned vertex,
                          unsigned channel) {
    return sim_uniform(clause->translator,
                       UNIFORM_PARAMETER + parameter->select - AMDIL_SRC_PARAMETER,
                       4 * vertex + channel);
}

/* total + weight * (the value at `vertex` - the value at the first), in a work row. */
static RowId add_weighted(Clause *clause, const Slot *slot, unsigned vertex, unsigned channel,
                          RowId total) {
    const AmdilAluSource *parameter = &slot->alu->src[1];
    RowId row = clause->next_work++;
    combine(clause, AMDIL_ALU_XOR_INT, row, vertex_value(clause, parameter, 0, channel),
            sim_literal(clause->translator, FLOAT_SIGN));
    combine(clause, AMDIL_ALU_ADD, row, row, vertex_value(clause, parameter, vertex, channel));
    sim_add_step(clause, STEP_COMPUTE, AMDIL_ALU_MULADD_IEEE, row, row, slot->source[0], total);
    return row;
}

static void give_result(Clause *clause, unsigned slot, RowId value) {
    clause->slots[slot].result = combine(clause, AMDIL_ALU_MOV, clause->results + slot, value,
                                         sim_literal(clause->translator, 0));
}

/* Each pair of slots gives a channel. Its first has the third vertex's weight, and its second that
 * of the second vertex. */
static unsigned translate_interpolation(Clause *clause, Slot *slots, unsigned first_channel,
                                        unsigned channels) {
    for (unsigned i = 0; i < channels; i++) {
        const Slot *pair = &slots[2 * i];
        unsigned channel = first_channel + i;
        RowId value = vertex_value(clause, &pair->alu->src[1], 0, channel);
        value = add_weighted(clause, &pair[1], 1, channel, value);
        give_result(clause, channel, add_weighted(clause, pair, 2, channel, value));
    }
    return 2 * channels;
}

/* The results are in `result` and the next row: low, then high. */
static RowId add_double(Clause *clause, AmdilAluOp op, RowId result, const RowId high[3],
                        const RowId low[3]) {
    Step *step = sim_add_step(clause, STEP_DOUBLE, op, result, high[0], high[1], high[2]);
    for (unsigned i = 0; i < 3; i++)
        step->low[i] = low[i];
    return result;
}

/* The first slot has the high words. */
static RowId add_double_of_slots(Clause *clause, const Slot *slots, unsigned low_slot) {
    return add_double(clause, slots->alu->op, clause->results + slots->alu->slot, slots->source,
                      slots[low_slot].source);
}

static unsigned double_result(Slot *slots, RowId low, unsigned count) {
    slots[0].result = low;
    slots[1].result = low + 1;
    return count;
}

/* A reciprocal or a square root finds both words in its slot, and gives only a high one: in slot t,
 * or in y where it is repeated from x to z or w. */
static unsigned translate_double_root(Clause *clause, Slot *slots) {
    AmdilAluOp op = slots->alu->op;
    RowId zero = sim_literal(clause->translator, 0);
    RowId low = add_double(clause, op, clause->next_work, (RowId[]){slots->source[0], zero, zero},
                           (RowId[]){slots->source[1], zero, zero});
    clause->next_work += 2;
    sim_add_step(clause, STEP_ROUGHEN, op, low + 1, 0, 0, 0);
    RowId own = clause->results + slots->alu->slot;
    if (slots->alu->slot == AMDIL_SLOT_T) {
        slots->result = combine(clause, AMDIL_ALU_MOV, own, low + 1, zero);
        return 1;
    }
    combine(clause, AMDIL_ALU_MOV, own, clause->translator->program->is_unmarked ? low : zero,
            zero);
    combine(clause, AMDIL_ALU_MOV, own + 1, low + 1, zero);
    return double_result(slots, own, slots[3].alu && slots[3].alu->op == op ? 4 : 3);
}

unsigned sim_translate_wide(Clause *clause, Slot *slot) {
    AmdilAluOp op = slot->alu->op;
    switch (op) {
    case AMDIL_ALU_DOT4:
    case AMDIL_ALU_DOT4_IEEE:
    case AMDIL_ALU_MAX4: return translate_reduction(clause, slot);
    case AMDIL_ALU_DOT:
    case AMDIL_ALU_DOT_IEEE: return translate_dot_chain(clause, slot);
    case AMDIL_ALU_CUBE: return translate_cube(clause, slot);
    case AMDIL_ALU_INTERP_XY: return translate_interpolation(clause, slot, AMDIL_SLOT_X, 2);
    case AMDIL_ALU_INTERP_ZW: return translate_interpolation(clause, slot, AMDIL_SLOT_Z, 2);
    case AMDIL_ALU_INTERP_X:
    case AMDIL_ALU_INTERP_Z: return translate_interpolation(clause, slot, slot->alu->slot, 1);
    case AMDIL_ALU_INTERP_LOAD_P0:
        give_result(clause, slot->alu->slot,
                    vertex_value(clause, slot->alu->src, 0, slot->alu->src->channel));
        return 1;
    case AMDIL_ALU_MBCNT_32HI_INT:
    case AMDIL_ALU_MBCNT_32LO_ACCUM_PREV_INT: return translate_lane_count(clause, slot);
    case AMDIL_ALU_ADD_64:
    case AMDIL_ALU_MIN_64:
    case AMDIL_ALU_MAX_64:
    case AMDIL_ALU_FRACT_64:
    case AMDIL_ALU_FLT32_TO_FLT64:
        return double_result(slot, add_double_of_slots(clause, slot, 1), 2);
    case AMDIL_ALU_FLT64_TO_FLT32:
    case AMDIL_ALU_SETE_64:
    case AMDIL_ALU_SETNE_64:
    case AMDIL_ALU_SETGT_64:
    case AMDIL_ALU_SETGE_64: slot->result = add_double_of_slots(clause, slot, 1); return 2;
    case AMDIL_ALU_MUL_64:
    case AMDIL_ALU_FMA_64: return double_result(slot, add_double_of_slots(clause, slot, 3), 4);
    case AMDIL_ALU_RECIP_64:
    case AMDIL_ALU_RECIP_CLAMPED_64:
    case AMDIL_ALU_RECIPSQRT_64:
    case AMDIL_ALU_RECIPSQRT_CLAMPED_64:
    case AMDIL_ALU_SQRT_64: return translate_double_root(clause, slot);
    default: sim_unsupported(clause->translator, "this operation");
    }
}

/* ---- Local memory ---- */

typedef struct {
    Update update;
    uint8_t bytes;
    bool is_signed;
} LocalAccess;

static LocalAccess local_access(Clause *clause, AmdilAluOp op) {
    switch (op) {
#define BOTH(name)                                                                                 \
    case AMDIL_LDS_##name:                                                                         \
    case AMDIL_LDS_##name##_RET: return (LocalAccess){UPDATE_##name, 4, false}
        BOTH(ADD);
        BOTH(SUB);
        BOTH(RSUB);
        BOTH(INC);
        BOTH(DEC);
        BOTH(MIN_INT);
        BOTH(MAX_INT);
        BOTH(MIN_UINT);
        BOTH(MAX_UINT);
        BOTH(AND);
        BOTH(OR);
        BOTH(XOR);
        BOTH(MSKOR);
#undef BOTH
    case AMDIL_LDS_CMP_STORE:
    case AMDIL_LDS_CMP_XCHG_RET: return (LocalAccess){UPDATE_CMPXCHG, 4, false};
    case AMDIL_LDS_WRITE:
    case AMDIL_LDS_WRITE_REL:
    case AMDIL_LDS_XCHG_RET:
    case AMDIL_LDS_XCHG_REL_RET: return (LocalAccess){UPDATE_STORE, 4, false};
    case AMDIL_LDS_BYTE_WRITE: return (LocalAccess){UPDATE_STORE, 1, false};
    case AMDIL_LDS_SHORT_WRITE: return (LocalAccess){UPDATE_STORE, 2, false};
    case AMDIL_LDS_READ_RET:
    case AMDIL_LDS_READ_REL_RET:
    case AMDIL_LDS_READ2_RET: return (LocalAccess){UPDATE_NONE, 4, false};
    case AMDIL_LDS_BYTE_READ_RET: return (LocalAccess){UPDATE_NONE, 1, true};
    case AMDIL_LDS_UBYTE_READ_RET: return (LocalAccess){UPDATE_NONE, 1, false};
    case AMDIL_LDS_SHORT_READ_RET: return (LocalAccess){UPDATE_NONE, 2, true};
    case AMDIL_LDS_USHORT_READ_RET: return (LocalAccess){UPDATE_NONE, 2, false};
    default: sim_unsupported(clause->translator, "this LDS operation");
    }
}

/* `part` is 1 for the second dword of a pair, whose result goes to queue B. */
static RowId add_local_step(Clause *clause, unsigned part, RowId address, unsigned offset,
                            RowId first, RowId second) {
    AmdilAluOp op = clause->current->alu->op;
    LocalAccess access = local_access(clause, op);
    bool returns =
        amdil_alu_ops[op].flags & (part ? AMDIL_ALU_FILLS_QUEUE_B : AMDIL_ALU_FILLS_QUEUE_A);
    RowId result =
        returns ? sim_queue_row(clause, part, clause->queues[part].pushed++) : ROW_UNDEFINED;
    Step *step = sim_add_step(clause, STEP_LDS, access.update, result, address, first, second);
    step->lds = (LdsForm){offset, access.bytes, access.is_signed, returns};
    return result;
}

unsigned sim_translate_lds(Clause *clause, Slot *slot) {
    AmdilAluOp op = slot->alu->op;
    const RowId *source = slot->source;
    bool is_pair =
        op == AMDIL_LDS_WRITE_REL || op == AMDIL_LDS_XCHG_REL_RET || op == AMDIL_LDS_READ_REL_RET;
    if (slot->alu->lds_offset && !is_pair)
        sim_unsupported(clause->translator, "an offset on this LDS operation");
    /* MSKOR's mask and an exchange's comparand come before the value. */
    bool swaps = !is_pair && amdil_alu_ops[op].source_count == 3;
    slot->result =
        add_local_step(clause, 0, source[0], 0, source[swaps ? 2 : 1], source[swaps ? 1 : 2]);
    if (is_pair)
        add_local_step(clause, 1, source[0], 4 * slot->alu->lds_offset, source[2], source[2]);
    else if (op == AMDIL_LDS_READ2_RET)
        add_local_step(clause, 1, source[1], 0, source[2], source[2]);
    /* A single result takes its place in both queues. */
    if (!clause->translator->program->pops_apart)
        clause->queues[1].pushed = clause->queues[0].pushed;
    return 1;
}

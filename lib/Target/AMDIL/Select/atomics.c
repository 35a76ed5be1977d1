/* atomicrmw, cmpxchg and fences. What the hardware has no operation for, or is narrower than a
 * dword, becomes a loop of compare-and-swap. */
#include "Target/AMDIL/Select/lanes.h"

static void fence_if(Selector *s, bool is_needed) {
    if (is_needed)
        add_instr(s->b, &(Instr){.op = OP_FENCE, .fence.spaces = FENCE_LOCAL | FENCE_GLOBAL});
}

void fence_before(Selector *s, LLVMAtomicOrdering ordering) {
    fence_if(s, ordering >= LLVMAtomicOrderingRelease);
}

void fence_after(Selector *s, LLVMAtomicOrdering ordering) {
    fence_if(s, ordering >= LLVMAtomicOrderingAcquire && ordering != LLVMAtomicOrderingRelease);
}

typedef struct {
    LLVMValueRef ir;
    AddressSpace space;
    Operand address;
    Number value;
    Number expected; /* Only cmpxchg has it. */
} Update;

typedef struct {
    LaneOp lane;
    bool is_native;
    AtomicOperation native;
} UpdateKind;

static UpdateKind kind_of_update(const Update *update) {
    if (update->expected.limbs)
        return (UpdateKind){LANE_NONE, true, ATOMIC_COMPARE_EXCHANGE};
    switch (LLVMGetAtomicRMWBinOp(update->ir)) {
    case LLVMAtomicRMWBinOpXchg: return (UpdateKind){LANE_NONE, true, ATOMIC_EXCHANGE};
    case LLVMAtomicRMWBinOpAdd: return (UpdateKind){LANE_ADD, true, ATOMIC_ADD};
    case LLVMAtomicRMWBinOpSub: return (UpdateKind){LANE_SUB, true, ATOMIC_SUB};
    case LLVMAtomicRMWBinOpAnd: return (UpdateKind){LANE_AND, true, ATOMIC_AND};
    case LLVMAtomicRMWBinOpOr: return (UpdateKind){LANE_OR, true, ATOMIC_OR};
    case LLVMAtomicRMWBinOpXor: return (UpdateKind){LANE_XOR, true, ATOMIC_XOR};
    case LLVMAtomicRMWBinOpMin: return (UpdateKind){LANE_SMIN, true, ATOMIC_MIN_INT};
    case LLVMAtomicRMWBinOpMax: return (UpdateKind){LANE_SMAX, true, ATOMIC_MAX_INT};
    case LLVMAtomicRMWBinOpUMin: return (UpdateKind){LANE_UMIN, true, ATOMIC_MIN_UINT};
    case LLVMAtomicRMWBinOpUMax: return (UpdateKind){LANE_UMAX, true, ATOMIC_MAX_UINT};
    case LLVMAtomicRMWBinOpUSubSat: return (UpdateKind){.lane = LANE_USUB_SAT};
    case LLVMAtomicRMWBinOpFAdd: return (UpdateKind){.lane = LANE_FADD};
    case LLVMAtomicRMWBinOpFSub: return (UpdateKind){.lane = LANE_FSUB};
    case LLVMAtomicRMWBinOpFMin: return (UpdateKind){.lane = LANE_MINNUM};
    case LLVMAtomicRMWBinOpFMax: return (UpdateKind){.lane = LANE_MAXNUM};
    case LLVMAtomicRMWBinOpFMinimum: return (UpdateKind){.lane = LANE_MINIMUM};
    case LLVMAtomicRMWBinOpFMaximum: return (UpdateKind){.lane = LANE_MAXIMUM};
    default: return (UpdateKind){0};
    }
}

static Number updated(Selector *s, const Update *update, Number old) {
    Builder *b = s->b;
    Number value = update->value, zero = int_constant(b, old.bits, 0),
           one = int_constant(b, old.bits, 1);
    LaneOp op = kind_of_update(update).lane;
    if (op != LANE_NONE)
        return combine_scalars(s, op, old, value);
    if (update->expected.limbs)
        return int_choose(b, int_compare(b, LLVMIntEQ, old, update->expected), value, old);
    switch (LLVMGetAtomicRMWBinOp(update->ir)) {
    case LLVMAtomicRMWBinOpNand: return int_not(b, int_logic(b, OP_AND_INT, old, value));
    case LLVMAtomicRMWBinOpUSubCond: return int_reduce(b, old, value);
    case LLVMAtomicRMWBinOpUIncWrap:
        return int_choose(b, int_compare(b, LLVMIntUGE, old, value), zero, int_add(b, old, one));
    case LLVMAtomicRMWBinOpUDecWrap:
        return int_extreme(b, LLVMIntULT, int_subtract(b, old, one), value);
    default: return value;
    }
}

static Operand atomic(Builder *b, const Update *update, AtomicOperation operation, Operand value,
                      Operand expected, bool returns) {
    Instr instr = {.op = OP_ATOMIC,
                   .uses = {update->address, or_zero(value), expected},
                   .atomic = {update->space, operation, 0}};
    const Operand *results = add_with_results(b, instr, returns);
    return returns ? *results : NO_OPERAND;
}

/* The first guess is zero; a wrong guess brings back the dword's value for the next. */
static Number update_in_loop(Selector *s, Update update) {
    Builder *b = s->b;
    uint32_t bits = update.value.bits;
    Operand misalignment = bits < 32 ? BUILD(b, AND_INT, update.address, IMM(3)) : IMM(0);
    Operand shift = BUILD(b, LSHL_INT, misalignment, IMM(3)),
            mask = BUILD(b, LSHL_INT, IMM(low_bits(bits)), shift);
    update.address = offset_pointer(b, update.address, BUILD(b, SUB_INT, IMM(0), misalignment), 0);

    Operand guess = IMM(0);
    Repeat repeat = begin_repeat(b, &guess, 1);
    Number old = int_filled(b, bits, BUILD(b, LSHR_INT, guess, shift));
    Operand value = BUILD(b, LSHL_INT, updated(s, &update, old).limbs[0], shift);
    value = bits < 32 ? BUILD(b, BFI_INT, mask, value, guess) : value;
    Operand found = atomic(b, &update, ATOMIC_COMPARE_EXCHANGE, value, guess, true);
    end_repeat(b, &repeat, &found, BUILD(b, SETNE_INT, found, guess));
    return old;
}

/* No other work-item can see it. */
static Number update_private(Selector *s, const Update *update) {
    uint32_t bytes = update->value.bits / 8;
    Instr access = {
        .op = OP_LOAD, .uses = {update->address}, .memory = {update->space, 0, bytes, bytes, 0, 0}};
    Number old = {add_with_results(s->b, access, 1), update->value.bits};
    access.op = OP_STORE;
    access.uses[STORE_X] = or_zero(updated(s, update, old).limbs[0]);
    add_instr(s->b, &access);
    return old;
}

/* Counting that wraps at all ones is how libclc spells atomic_inc and atomic_dec. */
static bool counts_freely(const Update *update, LLVMAtomicRMWBinOp op) {
    return !update->expected.limbs && LLVMGetAtomicRMWBinOp(update->ir) == op &&
           is_imm_of(update->value.limbs[0], ALL_ONES);
}

static Number perform(Selector *s, const Update *update) {
    UpdateKind kind = kind_of_update(update);
    Operand value = update->value.limbs[0];
    bool counts_up = counts_freely(update, LLVMAtomicRMWBinOpUIncWrap);
    if (counts_up || counts_freely(update, LLVMAtomicRMWBinOpUDecWrap)) {
        kind = (UpdateKind){LANE_NONE, true, counts_up ? ATOMIC_ADD : ATOMIC_SUB};
        value = IMM(1);
    }
    if (update->space == SPACE_PRIVATE)
        return update_private(s, update);
    if (!kind.is_native || update->value.bits < 32)
        return update_in_loop(s, *update);
    Operand expected = update->expected.limbs ? or_zero(update->expected.limbs[0]) : NO_OPERAND;
    return word_number(
        s->b, atomic(s->b, update, kind.native, value, expected, LLVMGetFirstUse(update->ir)));
}

Words select_atomic(Selector *s, LLVMValueRef ir, LLVMOpcode opcode) {
    bool compares = opcode == LLVMAtomicCmpXchg;
    LLVMValueRef pointer = LLVMGetOperand(ir, 0), value = LLVMGetOperand(ir, 1 + compares);
    Update update = {ir,
                     accessed_space(s, pointer, true),
                     word_of(s, pointer, 0, false),
                     lane_of(s, value, 0),
                     {0}};
    if (update.value.bits > 32 || kind_of(value) == LLVMVectorTypeKind)
        FAIL(s->b, "the hardware has no atomic operations on %s",
             type_text(s->function, LLVMTypeOf(value)));
    if (8 * LLVMGetAlignment(ir) < update.value.bits)
        FAIL(s->b, "an atomic access must be aligned and of at most 32 bits");
    if (compares)
        update.expected = lane_of(s, LLVMGetOperand(ir, 1), 0);

    LLVMAtomicOrdering ordering =
        compares ? LLVMGetCmpXchgSuccessOrdering(ir) : LLVMGetOrdering(ir);
    fence_before(s, ordering);
    Number old = perform(s, &update);
    fence_after(s, ordering);
    if (!compares)
        return (Words){old.limbs, 1};
    if (ordering < LLVMAtomicOrderingAcquire || ordering == LLVMAtomicOrderingRelease)
        fence_after(s, LLVMGetCmpXchgFailureOrdering(ir));
    return (Words){
        pair_number(s->b, old.limbs[0], int_compare(s->b, LLVMIntEQ, old, update.expected)).limbs,
        2};
}

#include "Target/AMDIL/SSA/identities.h"

#include "ISA/evaluate.h"

static Expr fold_constants(const Function *function, Expr e) {
    for (uint32_t i = 0; i < opcode_info[e.op].use_count; i++)
        if (!is_imm(e.sources[i]))
            return NO_EXPR;
    /* An R600 and AMD IL take angles in other units. */
    if ((e.op == OP_SIN || e.op == OP_COS) &&
        (function->chip->family == AMDIL_FAMILY_R600 || function->prints_il))
        return NO_EXPR;
    uint32_t result;
    if (!amdil_evaluate(opcode_info[e.op].parts[0].alu, e.a.value, e.b.value, e.c.value, &result))
        return NO_EXPR;
    if (e.flags & ALU_SCALE_MASK)
        result = alu_scale(result, output_scale(e.flags));
    return constant(e.flags & ALU_CLAMP ? alu_clamp(result) : result);
}

/*===--- Comparisons and selects ---===*/

typedef enum { NOT_KNOWN, KNOWN_FALSE, KNOWN_TRUE } Outcome;

typedef struct {
    int64_t least, most;
} Range;

static Range range_of(Bits bits, bool is_signed) {
    if (!is_signed)
        return (Range){bits.ones, ~bits.zeros};
    int64_t bound = (int64_t)1 << (32 - bits.sign_bits);
    int64_t least = (int32_t)(bits.ones | (~bits.zeros & SIGN_BIT));
    int64_t most = (int32_t)(~bits.zeros & (bits.ones | ~SIGN_BIT));
    return (Range){least > -bound ? least : -bound, most < bound ? most : bound - 1};
}

static Outcome outcome(bool holds) {
    return holds ? KNOWN_TRUE : KNOWN_FALSE;
}

static Outcome known_comparison(const KnownBits *known, Expr e) {
    bool is_strict = e.op == OP_SETGT_INT || e.op == OP_SETGT_UINT || e.op == OP_SETNE_INT;
    if (same_operand(e.a, e.b))
        return outcome(!is_strict);
    Bits x = known_bits(known, e.a), y = known_bits(known, e.b);
    if (e.op == OP_SETE_INT || e.op == OP_SETNE_INT)
        return (x.zeros & y.ones) | (x.ones & y.zeros) ? outcome(is_strict) : NOT_KNOWN;
    bool is_signed = e.op == OP_SETGT_INT || e.op == OP_SETGE_INT;
    Range a = range_of(x, is_signed), b = range_of(y, is_signed);
    if (a.least >= b.most + is_strict)
        return KNOWN_TRUE;
    return a.most < b.least + is_strict ? KNOWN_FALSE : NOT_KNOWN;
}

static Expr comparison_identity(const KnownBits *known, Expr e) {
    Outcome holds = known_comparison(known, e);
    return holds == NOT_KNOWN ? NO_EXPR : constant(holds == KNOWN_TRUE ? ~0U : 0);
}

static Expr extreme_identity(const KnownBits *known, Expr e) {
    bool is_signed = e.op == OP_MIN_INT || e.op == OP_MAX_INT;
    bool is_minimum = e.op == OP_MIN_INT || e.op == OP_MIN_UINT;
    Opcode at_least = is_signed ? OP_SETGE_INT : OP_SETGE_UINT;
    if (known_comparison(known, binary(at_least, e.a, e.b)) == KNOWN_TRUE)
        return copy_of(is_minimum ? e.b : e.a);
    if (known_comparison(known, binary(at_least, e.b, e.a)) == KNOWN_TRUE)
        return copy_of(is_minimum ? e.a : e.b);
    return NO_EXPR;
}

/* A select gives `b` where `test` holds between `a` and zero, and otherwise `c`. */
static Expr select_identity(const KnownBits *known, Expr e, Opcode test) {
    Outcome holds = known_comparison(known, with_imm(test, e.a, 0));
    if (holds != NOT_KNOWN || same_operand(e.b, e.c))
        return copy_of(holds == KNOWN_TRUE ? e.b : e.c);
    bool rebuilds_boolean = test == OP_SETE_INT && is_imm_of(e.b, 0) && is_imm_of(e.c, ~0U) &&
                            known_bits(known, e.a).sign_bits == 32;
    return rebuilds_boolean ? copy_of(e.a) : NO_EXPR;
}

/*===--- Arithmetic and logic ---===*/

/* A factor of zero, or of one for the high half, leaves no bit unknown and does not get here. */
static Expr product_identity(Expr e) {
    if (!is_imm(e.b) || !is_power_of_two(e.b.value))
        return NO_EXPR;
    uint32_t shift = trailing_zeros(e.b.value);
    if (e.op == OP_MULHI_UINT)
        return with_imm(OP_LSHR_INT, e.a, 32 - shift);
    /* As a factor the top bit is negative, so a promise not to wrap does not carry over. */
    return (Expr){OP_LSHL_INT, e.b.value == SIGN_BIT ? 0 : e.flags, .a = e.a,
                  .b = imm_operand(shift)};
}

/* The number of groups times their size is the global size. */
static Expr grid_identity(const KnownBits *known, Expr e) {
    uint32_t axis = e.a.value - AMDIL_CB_GROUP_COUNT / 4;
    if (e.a.kind != OPERAND_CONSTANT || axis >= 3 || !known->kernel ||
        known->kernel->stage != STAGE_KERNEL)
        return NO_EXPR;
    uint32_t required = known->kernel->abi.required_group_size[axis];
    bool is_size = e.op == OP_LSHL_INT
                       ? is_power_of_two(required) && is_imm_of(e.b, trailing_zeros(required))
                       : same_operand(e.b, constant_operand(0, AMDIL_CB_LOCAL_SIZE + 4 * axis)) ||
                             (required && is_imm_of(e.b, required));
    return is_size ? copy_of(constant_operand(0, AMDIL_CB_GLOBAL_SIZE + 4 * axis)) : NO_EXPR;
}

/* One source is the result if the other can change none of its bits. */
static Expr mask_identity(const KnownBits *known, Expr e) {
    Bits a = known_bits(known, e.a), b = known_bits(known, e.b);
    bool b_covers_a = (a.zeros | b.ones) == ~0U, a_covers_b = (b.zeros | a.ones) == ~0U;
    bool is_and = e.op == OP_AND_INT;
    if (same_operand(e.a, e.b) || (is_and ? b_covers_a : a_covers_b))
        return copy_of(e.a);
    return (is_and ? a_covers_b : b_covers_a) ? copy_of(e.b) : NO_EXPR;
}

static bool shifts_by_nothing(Operand amount) {
    return is_imm(amount) && amount.value % 32 == 0;
}

/* `a` and `b` are the high and the low word. */
static Expr funnel_identity(Expr e) {
    if (shifts_by_nothing(e.c))
        return copy_of(e.b);
    if (is_imm_of(e.a, 0))
        return binary(OP_LSHR_INT, e.b, e.c);
    return is_imm_of(e.b, 0) && is_imm(e.c) ? with_imm(OP_LSHL_INT, e.a, -e.c.value % 32) : NO_EXPR;
}

static Expr identity_for_opcode(const KnownBits *known, Expr e) {
    Expr size = e.op == OP_MULLO_INT || e.op == OP_LSHL_INT ? grid_identity(known, e) : NO_EXPR;
    if (is_expr(size))
        return size;
    switch (e.op) {
    case OP_XOR_INT:
        if (is_imm_of(e.b, ~0U))
            return unary(OP_NOT_INT, e.a);
        __attribute__((fallthrough));
    case OP_SUB_INT:
        if (same_operand(e.a, e.b))
            return constant(0);
        __attribute__((fallthrough));
    case OP_ADD_INT: return is_imm_of(e.b, 0) ? copy_of(e.a) : NO_EXPR;
    case OP_MULLO_INT:
    case OP_MULHI_UINT: return product_identity(e);
    case OP_AND_INT:
    case OP_OR_INT: return mask_identity(known, e);
    case OP_ASHR_INT:
        if (known_bits(known, e.a).sign_bits == 32)
            return copy_of(e.a);
        __attribute__((fallthrough));
    case OP_LSHL_INT:
    case OP_LSHR_INT: return shifts_by_nothing(e.b) ? copy_of(e.a) : NO_EXPR;
    case OP_BIT_ALIGN_INT: return funnel_identity(e);
    case OP_MIN_INT:
    case OP_MAX_INT:
    case OP_MIN_UINT:
    case OP_MAX_UINT: return extreme_identity(known, e);
    case OP_SETE_INT:
    case OP_SETNE_INT:
    case OP_SETGT_INT:
    case OP_SETGE_INT:
    case OP_SETGT_UINT:
    case OP_SETGE_UINT: return comparison_identity(known, e);
    case OP_CNDE_INT: return select_identity(known, e, OP_SETE_INT);
    case OP_CNDGT_INT: return select_identity(known, e, OP_SETGT_INT);
    case OP_CNDGE_INT: return select_identity(known, e, OP_SETGE_INT);
    default: return NO_EXPR;
    }
}

Expr apply_identities(const Function *function, const KnownBits *known, Expr e, Bits *bits) {
    *bits = UNKNOWN_BITS;
    Expr folded = fold_constants(function, e);
    if (is_expr(folded) || (e.flags & OUTPUT_MODIFIERS))
        return folded;
    *bits = alu_bits(known, e.op, e.sources);
    return (bits->zeros | bits->ones) == ~0U ? constant(bits->ones) : identity_for_opcode(known, e);
}

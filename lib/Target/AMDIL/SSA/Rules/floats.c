/* Rules for float arithmetic and conversions. None changes a result, unless the flags allow it. */
#include "Target/AMDIL/SSA/Rules/rules.h"

#include "ISA/evaluate.h"

static Expr with_flags(Expr e, uint32_t flags) {
    e.flags = flags;
    return e;
}

/* The instruction that can take an output modifier meant for `operand`, or NO_EXPR. */
static Expr modifiable_expr(const Graph *graph, Operand operand) {
    if (has_modifiers(operand) || !is_absorbable(graph, operand))
        return NO_EXPR;
    const Instr *instr = &value_of(graph, operand)->node->instr;
    bool takes_it = is_plain_alu(instr->op) && !(instr->alu.flags & ALU_CLAMP) &&
                    (alu_traits(instr->op) & AMDIL_ALU_HAS_FLOAT_RESULT) &&
                    !(alu_traits(instr->op) & AMDIL_ALU_IS_64_BIT);
    return takes_it ? instr_expr(instr) : NO_EXPR;
}

static Expr fuse_scale(const Graph *graph, Expr e) {
    float factor = float_value(e.b.value);
    uint32_t scale = factor == 2 ? 1 : factor == 4 ? 2 : factor == 0.5F ? 3 : 0;
    /* No manual says that the modifier keeps -0, and those of AMD's later chips say it does not. */
    Expr inner = scale && e.flags & ALU_NO_SIGNED_ZEROS ? modifiable_expr(graph, e.a) : NO_EXPR;
    /* Three-source instructions have no field for it. */
    if (!is_expr(inner) || (inner.flags & ALU_SCALE_MASK) || is_given(inner.c))
        return NO_EXPR;
    return with_flags(inner, inner.flags | scale);
}

/* x * (late ? k : 1) becomes late ? x * k : x, which waits for the condition only once. */
static Expr choose_product(Graph *graph, Expr e) {
    Expr factor = is_nearby(graph, e.b) ? expr_of(graph, e.b) : NO_EXPR;
    if (factor.op != OP_CNDE_INT || !is_imm(factor.b) || !is_imm(factor.c) ||
        !(is_imm_of(factor.b, FLOAT_ONE) || is_imm_of(factor.c, FLOAT_ONE)) || has_modifiers(e.a) ||
        bottleneck(graph) == BOUND_BY_SLOTS ||
        depth_of(graph, factor.a) != depth_of(graph, e.a) + 1)
        return NO_EXPR;
    for (uint32_t arm = 1; arm < 3; arm++)
        factor.sources[arm] =
            emit(graph, with_flags(binary(OP_MUL_IEEE, e.a, factor.sources[arm]), e.flags));
    return factor;
}

static Expr simplify_multiply(Graph *graph, Expr e) {
    if (e.a.negate && (e.b.negate || is_imm(e.b)))
        return with_flags(binary(e.op, negated(e.a), negated(e.b)), e.flags);
    if (!is_imm(e.b))
        return graph->fuses ? either_way(graph, e, choose_product) : NO_EXPR;
    if ((e.b.value & ~SIGN_BIT) == FLOAT_ONE)
        return copy_of(e.b.value & SIGN_BIT ? negated(e.a) : e.a);
    return graph->fuses ? fuse_scale(graph, e) : NO_EXPR;
}

/* Whether a product had better start a partial sum of its own than wait for this long one. */
static bool starts_partial_sum(const Graph *graph, Expr product, Operand sum) {
    if (!(product.flags & ALU_REASSOCIATE))
        return false;
    Opcode last = absorbable_expr(graph, sum).op;
    /* A partial sum costs an instruction, so a busy block takes fewer. */
    uint32_t wait = bottleneck(graph) == BOUND_BY_CHAIN ? 2 : 6;
    return (last == OP_ADD || last == OP_MULADD_IEEE) &&
           depth_of(graph, sum) >
               larger(depth_of(graph, product.a), depth_of(graph, product.b)) + wait;
}

/* Where reassociation is allowed, a sum of n products becomes about sqrt(2n) chains, as long. */
static Expr split_sum_of_products(Graph *graph, Expr e) {
    if (!starts_partial_sum(graph, e, e.c))
        return NO_EXPR;
    Expr sum = later_first(graph, absorbable_expr(graph, e.c));
    if (sum.op != OP_ADD || !(sum.flags & ALU_REASSOCIATE) || sum.b.absolute ||
        depth_of(graph, sum.b) >= depth_of(graph, sum.a))
        return with_flags(
            binary(OP_ADD, e.c, emit(graph, with_flags(binary(OP_MUL_IEEE, e.a, e.b), e.flags))),
            e.flags);
    e.c = sum.b;
    sum.b = emit(graph, e);
    return sum;
}

/* MULADD rounds its product, so it equals the two instructions that it replaces. */
static Expr fuse_multiply(Graph *graph, Expr sum) {
    Expr product = is_nearby(graph, sum.a) ? expr_of(graph, bare(sum.a)) : NO_EXPR;
    if ((product.op != OP_MUL_IEEE && product.op != OP_MUL) || sum.a.absolute || sum.b.absolute ||
        product.a.absolute || product.b.absolute)
        return NO_EXPR;
    /* A shared product is repeated only where that shortens the chain. */
    if (!is_absorbable(graph, sum.a) && depth_of(graph, sum.a) <= depth_of(graph, sum.b))
        return NO_EXPR;
    product.flags &= sum.flags;
    if (starts_partial_sum(graph, product, sum.b))
        return NO_EXPR;
    /* The legacy product of a zero is +0 whatever the signs. */
    if (product.op == OP_MUL && sum.a.negate)
        return NO_EXPR;
    Expr fused = ternary(product.op == OP_MUL ? OP_MULADD : OP_MULADD_IEEE, product.a,
                         sum.a.negate ? negated(product.b) : product.b, sum.b);
    return with_flags(fused, product.flags);
}

static Expr simplify_add(Graph *graph, Expr e) {
    if (is_imm_of(e.b, SIGN_BIT) || (is_imm_of(e.b, 0) && (e.flags & ALU_NO_SIGNED_ZEROS)))
        return copy_of(e.a);
    return graph->fuses ? either_way(graph, later_first(graph, e), fuse_multiply) : NO_EXPR;
}

static Expr simplify_multiply_add(Graph *graph, Expr e) {
    if (is_imm(e.b) && (e.b.value & ~SIGN_BIT) == FLOAT_ONE)
        return with_flags(binary(OP_ADD, e.b.value & SIGN_BIT ? negated(e.a) : e.a, e.c), e.flags);
    if (is_imm_of(e.c, SIGN_BIT))
        return with_flags(binary(OP_MUL_IEEE, e.a, e.b), e.flags);
    if (e.op == OP_MULADD_IEEE && is_imm(e.a) && is_imm(e.b))
        return with_flags(binary(OP_ADD, e.c, emit_binary(graph, OP_MUL_IEEE, e.a, e.b)), e.flags);
    return e.op == OP_MULADD_IEEE && graph->fuses ? split_sum_of_products(graph, e) : NO_EXPR;
}

/* min(max(x, 0), 1) gives 0 for a NaN, as the clamp does. The other order gives 1. */
static Expr fuse_clamp(const Graph *graph, Expr e) {
    Expr inner = is_nearby(graph, e.a) ? expr_of(graph, e.a) : NO_EXPR;
    bool is_clamp =
        e.op == OP_MIN_DX10
            ? is_imm_of(e.b, FLOAT_ONE) && inner.op == OP_MAX_DX10 && is_imm_of(inner.b, 0)
            : is_imm_of(e.b, 0) && inner.op == OP_MIN_DX10 && is_imm_of(inner.b, FLOAT_ONE) &&
                  (inner.flags & ALU_NO_NANS);
    if (!is_clamp)
        return NO_EXPR;
    Expr clamped = is_absorbable(graph, e.a) ? modifiable_expr(graph, inner.a) : NO_EXPR;
    if (!is_expr(clamped))
        clamped = copy_of(inner.a);
    return with_flags(clamped, clamped.flags | ALU_CLAMP);
}

static bool is_integral(const Graph *graph, Operand operand) {
    switch (expr_of(graph, bare(operand)).op) {
    case OP_TRUNC:
    case OP_FLOOR:
    case OP_CEIL:
    case OP_RNDNE:
    case OP_INT_TO_FLT:
    case OP_UINT_TO_FLT: return true;
    default: return false;
    }
}

/* The byte conversions run in the vector slots, which the general ones cannot. */
static Expr convert_byte(const Graph *graph, Operand integer) {
    static const Opcode conversions[] = {OP_UBYTE0_FLT, OP_UBYTE1_FLT, OP_UBYTE2_FLT,
                                         OP_UBYTE3_FLT};
    if (!chip_has(graph, OP_UBYTE0_FLT) || possible_ones(graph, integer) > UINT8_MAX)
        return NO_EXPR;
    Expr inner = is_nearby(graph, integer) ? expr_of(graph, integer) : NO_EXPR;
    if (is_imm(inner.b) && inner.b.value % 8 == 0 && inner.b.value < 32 &&
        (inner.op == OP_LSHR_INT || (inner.op == OP_BFE_UINT && is_imm_of(inner.c, 8))))
        return unary(conversions[inner.b.value / 8], inner.a);
    return unary(OP_UBYTE0_FLT, without_undemanded(graph, integer, UINT8_MAX));
}

/* An integer of at most 24 bits comes back from a float unchanged. */
static Expr convert_back(const Graph *graph, Expr e) {
    Expr inner = expr_of(graph, e.a);
    if ((inner.op == OP_INT_TO_FLT || inner.op == OP_UINT_TO_FLT) &&
        possible_ones(graph, inner.a) <= LOW_24_BITS)
        return copy_of(inner.a);
    return NO_EXPR;
}

/* A negation that a user cannot take is free on the sources of a product. */
static Expr negate_in_place(const Graph *graph, Operand operand) {
    Expr inner = operand.absolute ? NO_EXPR : absorbable_expr(graph, bare(operand));
    if (inner.op != OP_MUL_IEEE)
        return NO_EXPR;
    inner.b = negated(inner.b);
    return inner;
}

Expr float_rule(Graph *graph, Expr e) {
    switch (e.op) {
    case OP_ADD: return simplify_add(graph, e);
    case OP_MUL_IEEE: return simplify_multiply(graph, e);
    case OP_MULADD_IEEE:
    case OP_FMA: return simplify_multiply_add(graph, e);
    case OP_MIN_DX10:
    case OP_MAX_DX10: return graph->fuses ? fuse_clamp(graph, e) : NO_EXPR;
    case OP_TRUNC:
    case OP_FLOOR:
    case OP_CEIL:
    case OP_RNDNE: return is_integral(graph, e.a) ? copy_of(e.a) : NO_EXPR;
    case OP_INT_TO_FLT:
    case OP_UINT_TO_FLT: return graph->fuses ? convert_byte(graph, e.a) : NO_EXPR;
    case OP_FLT_TO_INT:
    case OP_FLT_TO_UINT: return convert_back(graph, e);
    case OP_MOV: return graph->fuses ? negate_in_place(graph, e.a) : NO_EXPR;
    default: return NO_EXPR;
    }
}

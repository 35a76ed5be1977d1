/* Rules for integer sums, products and extremes. */
#include "Target/AMDIL/SSA/Rules/rules.h"

static bool fits_24_bits(const Graph *graph, Operand operand) {
    return possible_ones(graph, operand) <= LOW_24_BITS;
}

static bool fits_signed_24_bits(const Graph *graph, Operand operand) {
    return bits_of(graph, operand).sign_bits > 8;
}

/* The boolean of which the operand is the lowest bit, or none. */
static Operand widened_boolean(const Graph *graph, Operand operand) {
    Expr e = expr_of(graph, operand);
    return e.op == OP_AND_INT && is_imm_of(e.b, 1) && is_boolean(graph, e.a) ? e.a : NO_OPERAND;
}

/* Takes a 24-bit product, or a shift that can be one, into the sum. */
static Expr fuse_product(Graph *graph, Expr sum) {
    Expr product = is_nearby(graph, sum.a) ? expr_of(graph, sum.a) : NO_EXPR;
    if (product.op == OP_MUL_UINT24)
        return ternary(OP_MULADD_UINT24, product.a, product.b, sum.b);
    if (product.op == OP_MUL_INT24)
        return ternary(OP_MULADD_INT24, product.a, product.b, sum.b);
    if (product.op != OP_LSHL_INT || !is_imm(product.b) || product.b.value >= 24)
        return NO_EXPR;
    /* Each would take two of a group's literals, so many offsets had better share the shift. */
    if (is_imm(sum.b) && value_of(graph, sum.a)->users > AMDIL_MAX_GROUP_LITERALS)
        return NO_EXPR;
    Operand factor = imm_operand(1U << product.b.value);
    Operand low = without_undemanded(graph, product.a, LOW_24_BITS);
    if (chip_has(graph, OP_MULADD_UINT24) &&
        (product.b.value >= 8 || fits_24_bits(graph, product.a)))
        return ternary(OP_MULADD_UINT24, low, factor, sum.b);
    if (chip_has(graph, OP_MULADD_INT24) && fits_signed_24_bits(graph, product.a))
        return ternary(OP_MULADD_INT24, low, factor, sum.b);
    return NO_EXPR;
}

Expr fuse_sum(Graph *graph, Expr e) {
    return either_way(graph, later_first(graph, e), fuse_product);
}

static Expr cancel_in_sum(Graph *graph, Expr e) {
    Expr left = expr_of(graph, e.a);
    if (left.op == OP_SUB_INT && is_imm_of(left.a, 0))
        return binary(OP_SUB_INT, e.b, left.b);
    if (left.op == OP_SUB_INT && same_operand(left.b, e.b))
        return copy_of(left.a);
    Operand boolean = widened_boolean(graph, e.a);
    return is_given(boolean) ? binary(OP_SUB_INT, e.b, boolean) : NO_EXPR;
}

/* In (a * b + c) + d, the addends change places if c is the last to be ready, and are added first
 * if the product is. */
static Expr regroup_addends(Graph *graph, Expr e) {
    Expr sum = absorbable_expr(graph, e.a);
    if (sum.op != OP_MULADD_UINT24 && sum.op != OP_MULADD_INT24)
        return NO_EXPR;
    uint32_t factors = larger(depth_of(graph, sum.a), depth_of(graph, sum.b));
    uint32_t inner = depth_of(graph, sum.c), outer = depth_of(graph, e.b);
    if (inner > larger(factors, outer))
        return binary(OP_ADD_INT, emit(graph, ternary(sum.op, sum.a, sum.b, e.b)), sum.c);
    if (factors > larger(inner, outer))
        return ternary(sum.op, sum.a, sum.b, emit_binary(graph, OP_ADD_INT, sum.c, e.b));
    return NO_EXPR;
}

static Expr simplify_add(Graph *graph, Expr e) {
    Expr left = expr_of(graph, e.a);
    if (is_imm(e.b) && is_nearby(graph, e.a)) {
        if (left.op == OP_ADD_INT && is_imm(left.b))
            return with_imm(OP_ADD_INT, left.a, left.b.value + e.b.value);
        if (left.op == OP_SUB_INT && is_imm(left.a))
            return binary(OP_SUB_INT, imm_operand(left.a.value + e.b.value), left.b);
        if (left.op == OP_NOT_INT)
            return binary(OP_SUB_INT, imm_operand(e.b.value - 1), left.a);
        if (left.op == OP_MULADD_UINT24 && is_imm(left.c))
            return ternary(left.op, left.a, left.b, imm_operand(left.c.value + e.b.value));
    }
    Expr result = either_way(graph, e, cancel_in_sum);
    if (is_expr(result) || !graph->fuses)
        return result;
    /* A multiply-add hides a chain of sums, so that is balanced first. */
    result = balance_chain(graph, e);
    if (!is_expr(result))
        result = fuse_sum(graph, e);
    return is_expr(result) ? result : either_way(graph, e, regroup_addends);
}

Expr as_carry(const Graph *graph, Expr test) {
    Expr sum = test.op == OP_SETGT_UINT ? expr_of(graph, test.b) : NO_EXPR;
    if (sum.op != OP_ADD_INT || !chip_has(graph, OP_ADDC_UINT) ||
        !(same_operand(test.a, sum.a) || same_operand(test.a, sum.b)))
        return NO_EXPR;
    return binary(OP_ADDC_UINT, sum.a, sum.b);
}

static Expr simplify_subtract(Graph *graph, Expr e) {
    if (is_imm(e.b))
        return with_imm(OP_ADD_INT, e.a, -e.b.value);
    Expr left = expr_of(graph, e.a), right = expr_of(graph, e.b);
    if (left.op == OP_ADD_INT && same_operand(left.a, e.b))
        return copy_of(left.b);
    if (left.op == OP_ADD_INT && same_operand(left.b, e.b))
        return copy_of(left.a);
    if (right.op == OP_SUB_INT && is_imm_of(right.a, 0))
        return binary(OP_ADD_INT, e.a, right.b);
    if (right.op == OP_ADD_INT && is_imm(e.a) && is_imm(right.b) && is_nearby(graph, e.b))
        return binary(OP_SUB_INT, imm_operand(e.a.value - right.b.value), right.a);
    Expr carry = graph->fuses ? as_carry(graph, right) : NO_EXPR;
    if (is_expr(carry) && is_absorbable(graph, e.b))
        return binary(OP_ADD_INT, e.a, emit(graph, carry));
    Operand boolean = widened_boolean(graph, e.b);
    return is_given(boolean) ? binary(OP_ADD_INT, e.a, boolean) : NO_EXPR;
}

/* (x + bias) * factor, where x and the factor's magnitude are short. */
static Expr multiply_unbiased(Graph *graph, Operand biased, uint32_t factor) {
    Expr sum = expr_of(graph, biased);
    if (sum.op != OP_ADD_INT || !is_imm(sum.b) || !is_nearby(graph, biased))
        sum = with_imm(OP_ADD_INT, biased, 0);
    if (!fits_24_bits(graph, sum.a) || smaller(factor, -factor) > LOW_24_BITS)
        return NO_EXPR;
    Operand bias = imm_operand(sum.b.value * factor);
    if (factor <= LOW_24_BITS)
        return ternary(OP_MULADD_UINT24, sum.a, imm_operand(factor), bias);
    return binary(OP_SUB_INT, bias, emit_with_imm(graph, OP_MUL_UINT24, sum.a, -factor));
}

/* For a factor of 2^m + 2^n or 2^m - 2^n, where the multiplier is the scarcer unit. */
static Expr multiply_by_shifts(Graph *graph, Operand x, uint32_t factor) {
    bool takes_a_group = slots_for(graph, OP_MULLO_INT) == AMDIL_SLOTS_XYZW;
    uint32_t low = factor & -factor;
    bool adds = is_power_of_two(factor - low);
    uint32_t high = adds ? factor - low : factor + low;
    /* What depends on nothing can wait for free slots. */
    bool pays = takes_a_group ? bottleneck(graph) == BOUND_BY_SLOTS || !is_value(x)
                              : bottleneck(graph) == BOUND_BY_TRANS;
    if (!is_power_of_two(high) || !pays)
        return NO_EXPR;
    Operand more = emit_with_imm(graph, OP_LSHL_INT, x, trailing_zeros(high));
    return binary(adds ? OP_ADD_INT : OP_SUB_INT, more,
                  emit_with_imm(graph, OP_LSHL_INT, x, trailing_zeros(low)));
}

static Expr multiply_by_constant(Graph *graph, Operand x, uint32_t factor) {
    Expr result = multiply_unbiased(graph, x, factor), shift = absorbable_expr(graph, x);
    if (is_expr(result))
        return result;
    if (shift.op == OP_LSHL_INT && is_imm(shift.b))
        return with_imm(OP_MULLO_INT, shift.a, factor << (shift.b.value & 31));
    /* A sum takes the negation for nothing. */
    if (is_power_of_two(-factor))
        return binary(OP_SUB_INT, imm_operand(0),
                      emit_with_imm(graph, OP_LSHL_INT, x, trailing_zeros(factor)));
    return multiply_by_shifts(graph, x, factor);
}

/* Neighbouring rows share a product: (y + 2) * width is y * width + 2 * width. */
static Expr share_product(Graph *graph, Expr e) {
    Expr sum = as_sum(graph, e.a);
    if (sum.op != OP_ADD_INT || !is_imm(sum.b) || !is_in_this_loop(graph, sum.a) ||
        value_of(graph, sum.a)->users < 2)
        return NO_EXPR;
    bool is_invariant = graph->loops.depth[graph->cursor->rank] && !is_in_this_loop(graph, e.b);
    if (!is_invariant && !is_power_of_two(smaller(sum.b.value, -sum.b.value)))
        return NO_EXPR;
    return binary(OP_ADD_INT, emit_binary(graph, OP_MULLO_INT, sum.a, e.b),
                  emit_binary(graph, OP_MULLO_INT, e.b, sum.b));
}

/* It reads only the low 24 bits of each factor, so nothing need mask or extend them. */
static Expr short_product(const Graph *graph, Opcode op, Expr e) {
    return binary(op, without_undemanded(graph, e.a, LOW_24_BITS),
                  without_undemanded(graph, e.b, LOW_24_BITS));
}

static Expr simplify_multiply(Graph *graph, Expr e) {
    if (e.op == OP_MULLO_UINT)
        return (Expr){OP_MULLO_INT, e.flags, .a = e.a, .b = e.b};
    if (is_imm_of(e.b, ~0U))
        return binary(OP_SUB_INT, imm_operand(0), e.a);
    for (uint32_t i = 0; i < 2; i++) {
        Operand boolean = widened_boolean(graph, e.sources[i]);
        if (is_given(boolean))
            return binary(OP_AND_INT, boolean, e.sources[!i]);
    }
    if (!graph->fuses || !chip_has(graph, OP_MUL_UINT24))
        return NO_EXPR;

    /* Each trailing zero of one factor pushes a top bit of the other out of the product. */
    if ((fits_24_bits(graph, e.a) || alignment_bits(graph, e.b) >= 8) && fits_24_bits(graph, e.b))
        return short_product(graph, OP_MUL_UINT24, e);
    if (chip_has(graph, OP_MUL_INT24) && fits_signed_24_bits(graph, e.a) &&
        fits_signed_24_bits(graph, e.b))
        return short_product(graph, OP_MUL_INT24, e);
    return is_imm(e.b) ? multiply_by_constant(graph, e.a, e.b.value)
                       : either_way(graph, e, share_product);
}

static Expr simplify_high_multiply(Graph *graph, Expr e) {
    if (e.op == OP_MULHI_INT) {
        if (is_nonnegative(graph, e.a) && is_nonnegative(graph, e.b))
            return binary(OP_MULHI_UINT, e.a, e.b);
        if (bits_of(graph, e.a).sign_bits + bits_of(graph, e.b).sign_bits > 33)
            return with_imm(OP_ASHR_INT, emit_binary(graph, OP_MULLO_INT, e.a, e.b), 31);
        return is_imm_of(e.b, 0) ? constant(0) : NO_EXPR;
    }
    if (chip_has(graph, OP_MULHI_UINT24) && fits_24_bits(graph, e.a) && fits_24_bits(graph, e.b))
        return binary(OP_MULHI_UINT24, e.a, e.b);
    return NO_EXPR;
}

static Expr simplify_short_multiply(Graph *graph, Expr e) {
    if (e.op == OP_MULADD_UINT24) {
        if (is_imm_of(e.b, 0))
            return copy_of(e.c);
        return is_imm_of(e.c, 0) ? binary(OP_MUL_UINT24, e.a, e.b) : NO_EXPR;
    }
    if (is_imm(e.b) && is_power_of_two(e.b.value) && e.b.value <= LOW_24_BITS &&
        fits_24_bits(graph, e.a))
        return with_imm(OP_LSHL_INT, e.a, trailing_zeros(e.b.value));
    return NO_EXPR;
}

static Expr simplify_extreme(Graph *graph, Expr e) {
    for (uint32_t i = 0; e.op == OP_MAX_INT && i < 2; i++) {
        Expr negation = expr_of(graph, e.sources[!i]);
        if (negation.op == OP_SUB_INT && is_imm_of(negation.a, 0) &&
            same_operand(negation.b, e.sources[i]) && is_nonnegative(graph, e.sources[i]))
            return copy_of(e.sources[i]);
    }
    return NO_EXPR;
}

Expr arithmetic_rule(Graph *graph, Expr e) {
    switch (e.op) {
    case OP_ADD_INT: return simplify_add(graph, e);
    case OP_SUB_INT: return simplify_subtract(graph, e);
    case OP_MULLO_INT:
    case OP_MULLO_UINT: return simplify_multiply(graph, e);
    case OP_MULHI_INT:
    case OP_MULHI_UINT: return simplify_high_multiply(graph, e);
    case OP_MUL_UINT24:
    case OP_MULADD_UINT24: return simplify_short_multiply(graph, e);
    default: return simplify_extreme(graph, e);
    }
}

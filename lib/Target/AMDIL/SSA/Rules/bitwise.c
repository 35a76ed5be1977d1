/* Rules for logic, shifts and bit fields. */
#include "Target/AMDIL/SSA/Rules/rules.h"

static bool is_shift_by_imm(Expr e, Opcode op) {
    return e.op == op && is_imm(e.b);
}

static bool is_fixed_field(Expr e) {
    return (e.op == OP_BFE_UINT || e.op == OP_BFE_INT) && is_imm(e.b) && is_imm(e.c) &&
           e.b.value < 32 && e.c.value <= 32 - e.b.value && e.c.value % 32;
}

static Expr field(Opcode op, Operand word, uint32_t offset, uint32_t width) {
    return ternary(op, word, imm_operand(offset), imm_operand(width));
}

static bool are_complements(const Graph *graph, Operand a, Operand b) {
    if (is_imm(a) && is_imm(b))
        return a.value == ~b.value;
    Expr x = expr_of(graph, a), y = expr_of(graph, b);
    return (x.op == OP_NOT_INT && same_operand(x.a, b)) ||
           (y.op == OP_NOT_INT && same_operand(y.a, a));
}

/* The source of a two-source expression that is not `known`, or none if neither is. */
static Operand other_source(Expr e, Operand known) {
    return same_operand(e.a, known) ? e.b : same_operand(e.b, known) ? e.a : NO_OPERAND;
}

static Operand peel_undemanded(const Graph *graph, Expr e, uint32_t demanded) {
    switch (e.op) {
    case OP_MOV: return has_modifiers(e.a) ? NO_OPERAND : e.a;
    case OP_AND_INT:
        return demanded & ~bits_of(graph, e.b).ones & possible_ones(graph, e.a) ? NO_OPERAND : e.a;
    case OP_ADD_INT:
        demanded = low_bits(32 - leading_zeros(demanded));
        __attribute__((fallthrough));
    case OP_OR_INT:
    case OP_XOR_INT:
        if (!(demanded & possible_ones(graph, e.b)))
            return e.a;
        return demanded & possible_ones(graph, e.a) ? NO_OPERAND : e.b;
    case OP_BFI_INT:
        if (!(demanded & possible_ones(graph, e.a)))
            return e.c;
        return demanded & ~bits_of(graph, e.a).ones ? NO_OPERAND : e.b;
    case OP_BFE_UINT:
    case OP_BFE_INT:
        return is_fixed_field(e) && !e.b.value && demanded <= low_bits(e.c.value) ? e.a
                                                                                  : NO_OPERAND;
    default: return NO_OPERAND;
    }
}

Operand without_undemanded(const Graph *graph, Operand operand, uint32_t demanded) {
    for (uint32_t step = 0; demanded != ~0U && step < 4; step++) {
        Operand inner = peel_undemanded(graph, expr_of(graph, operand), demanded);
        if (!is_given(inner))
            break;
        operand = inner;
    }
    return operand;
}

/*===--- Logic ---===*/

static Expr mask_field(Graph *graph, Operand word, uint32_t mask) {
    Expr inner = expr_of(graph, word);
    if (inner.op == OP_AND_INT && is_imm(inner.b))
        return with_imm(OP_AND_INT, inner.a, inner.b.value & mask);
    Operand peeled = without_undemanded(graph, word, mask);
    if (!same_operand(peeled, word))
        return with_imm(OP_AND_INT, peeled, mask);
    if (!is_low_mask(mask) || !is_nearby(graph, word))
        return NO_EXPR;

    uint32_t width = 32 - leading_zeros(mask);
    if (is_shift_by_imm(inner, OP_ASHR_INT) && inner.b.value + width == 32)
        return binary(OP_LSHR_INT, inner.a, inner.b);
    if (!chip_has(graph, OP_BFE_UINT))
        return NO_EXPR;
    if (inner.op == OP_LSHR_INT ||
        (is_shift_by_imm(inner, OP_ASHR_INT) && inner.b.value + width < 32) ||
        (is_fixed_field(inner) && width <= inner.c.value))
        return ternary(OP_BFE_UINT, inner.a, inner.b, imm_operand(width));
    return NO_EXPR;
}

/* b & ~a, b & (a | c) and the like, for either logic operation with `a` as given. */
static Expr absorb_logic(Graph *graph, Expr e) {
    bool is_and = e.op == OP_AND_INT;
    Expr left = expr_of(graph, e.a);
    if ((left.op == OP_AND_INT || left.op == OP_OR_INT) && is_given(other_source(left, e.b)))
        return copy_of(left.op == e.op ? e.a : e.b);
    if (left.op != OP_NOT_INT)
        return NO_EXPR;
    if (same_operand(left.a, e.b))
        return constant(is_and ? 0 : ~0U);
    if (!graph->fuses || !is_nearby(graph, e.a) || !chip_has(graph, OP_BFI_INT))
        return NO_EXPR;
    return is_and ? ternary(OP_BFI_INT, left.a, imm_operand(0), e.b)
                  : ternary(OP_BFI_INT, left.a, e.b, imm_operand(~0U));
}

/* Reads x & m, or its form as a bit select, as a mask and what is under it. */
static Expr as_masked(const Graph *graph, Operand operand, bool *is_inverted) {
    Expr e = is_nearby(graph, operand) ? expr_of(graph, operand) : NO_EXPR;
    *is_inverted = e.op == OP_BFI_INT && is_imm_of(e.b, 0);
    return *is_inverted ? binary(OP_AND_INT, e.c, e.a) : e.op == OP_AND_INT ? e : NO_EXPR;
}

/* For an operation that joins two values with no bit in common, as OR and XOR both do. */
static Expr join_fields(Graph *graph, Expr e) {
    Expr left = expr_of(graph, e.a), right = expr_of(graph, e.b);
    if (is_shift_by_imm(left, OP_LSHL_INT) && is_shift_by_imm(right, OP_LSHR_INT) &&
        left.b.value + right.b.value == 32)
        return ternary(OP_BIT_ALIGN_INT, left.a, right.a, right.b);

    bool inverts_left, inverts_right;
    left = as_masked(graph, e.a, &inverts_left);
    right = as_masked(graph, e.b, &inverts_right);
    if (!is_expr(left) || inverts_left)
        return NO_EXPR;
    for (uint32_t i = 2; is_expr(right) && i--;) {
        Operand mask = left.sources[i], chosen = left.sources[!i];
        if (inverts_right ? same_operand(mask, right.b) : are_complements(graph, mask, right.b))
            return ternary(OP_BFI_INT, mask, chosen, right.a);
        if (!inverts_right && are_complements(graph, mask, right.a))
            return ternary(OP_BFI_INT, mask, chosen, right.b);
    }
    if (is_imm(left.b) && are_disjoint(graph, left.b, e.b) && !is_boolean(graph, left.a))
        return ternary(OP_BFI_INT, left.b, left.a, e.b);
    return NO_EXPR;
}

/* ((x ^ y) & m) ^ y takes x where m is set. */
static Expr select_by_xor(Graph *graph, Expr e) {
    Expr masked = absorbable_expr(graph, e.a);
    for (uint32_t i = 0; masked.op == OP_AND_INT && i < 2; i++) {
        Expr difference = expr_of(graph, masked.sources[i]);
        if (difference.op == OP_XOR_INT && is_given(other_source(difference, e.b)))
            return ternary(OP_BFI_INT, masked.sources[!i], other_source(difference, e.b), e.b);
    }
    return NO_EXPR;
}

/* ((x | y) & z) | (x & y), also with ^ inside or outside, is the majority of three. */
static Expr select_majority(Graph *graph, Expr e) {
    Expr masked = absorbable_expr(graph, e.a), both = expr_of(graph, e.b);
    for (uint32_t i = 0; masked.op == OP_AND_INT && both.op == OP_AND_INT && i < 2; i++) {
        Expr any = expr_of(graph, masked.sources[i]);
        if ((any.op == OP_XOR_INT || any.op == OP_OR_INT) &&
            (any.op == OP_XOR_INT || e.op == OP_OR_INT) && same_operand(any.a, both.a) &&
            same_operand(any.b, both.b))
            return ternary(OP_BFI_INT, emit_binary(graph, OP_XOR_INT, any.a, any.b),
                           masked.sources[!i], any.a);
    }
    return NO_EXPR;
}

static Expr fuse_join(Graph *graph, Expr e) {
    if (!graph->fuses || !chip_has(graph, OP_BFI_INT))
        return NO_EXPR;
    Expr result = either_way(graph, e, join_fields);
    if (!is_expr(result))
        result = either_way(graph, e, select_majority);
    if (!is_expr(result) && e.op == OP_XOR_INT)
        result = either_way(graph, e, select_by_xor);
    /* As a sum it can take in a shift. */
    if (!is_expr(result) && are_disjoint(graph, e.a, e.b))
        result = fuse_sum(graph, e);
    return result;
}

static Expr cancel_xor(Graph *graph, Expr e) {
    Expr left = expr_of(graph, e.a);
    if (left.op == OP_XOR_INT && is_given(other_source(left, e.b)))
        return copy_of(other_source(left, e.b));
    return NO_EXPR;
}

static Expr simplify_logic(Graph *graph, Expr e) {
    Expr result = either_way(graph, e, e.op == OP_XOR_INT ? cancel_xor : absorb_logic);
    if (!is_expr(result) && graph->fuses && e.op != OP_XOR_INT)
        result = either_way(graph, e, fuse_range_test);
    if (!is_expr(result) && graph->fuses && e.op != OP_XOR_INT && !is_boolean(graph, e.b))
        result = fuse_masked_comparison(graph, e);
    if (is_expr(result))
        return result;
    if (e.op == OP_AND_INT)
        return is_imm(e.b) ? mask_field(graph, e.a, e.b.value) : NO_EXPR;
    Expr left = expr_of(graph, e.a);
    if (left.op == e.op && is_imm(left.b) && is_imm(e.b))
        return binary(e.op, left.a, emit_binary(graph, e.op, left.b, e.b));
    return fuse_join(graph, e);
}

static Expr simplify_not(Graph *graph, Operand operand) {
    Expr inner = expr_of(graph, operand);
    if (inner.op == OP_NOT_INT)
        return copy_of(inner.a);
    if (!is_nearby(graph, operand))
        return NO_EXPR;
    bool folds_imm = is_imm(inner.b) && is_absorbable(graph, operand);
    if (inner.op == OP_XOR_INT && folds_imm)
        return with_imm(OP_XOR_INT, inner.a, ~inner.b.value);
    if (inner.op == OP_ADD_INT && folds_imm)
        return binary(OP_SUB_INT, imm_operand(~inner.b.value), inner.a);
    return inverse_comparison(inner);
}

/* Reads a bit select as `a` shifted up by `b`, above the low `b` bits of `c`. */
static Expr as_concatenation(const Graph *graph, Expr e) {
    if (e.op != OP_BFI_INT || !is_imm(e.a))
        return NO_EXPR;
    Expr high = absorbable_expr(graph, e.b);
    if (!is_shift_by_imm(high, OP_LSHL_INT) || trailing_zeros(e.a.value) != high.b.value)
        return NO_EXPR;
    return ternary(OP_BFI_INT, high.a, high.b, e.c);
}

/* Packing the lower two bytes at the top of a dword lets a funnel shift bring in the upper two. */
static Expr pack_bytes(Graph *graph, Expr e) {
    Expr halves = as_concatenation(graph, e), low = absorbable_expr(graph, e.c);
    Expr bytes = as_concatenation(graph, low);
    if (!is_expr(halves) || !is_expr(bytes) || e.a.value != 0xffff0000 ||
        (low.a.value & 0xffff) != 0xff00)
        return NO_EXPR;
    Operand first = emit_with_imm(graph, OP_LSHL_INT, bytes.c, 24);
    Operand pair = emit(graph, ternary(OP_BIT_ALIGN_INT, bytes.a, first, imm_operand(8)));
    return ternary(OP_BIT_ALIGN_INT, halves.a, pair, imm_operand(16));
}

static Expr simplify_bit_select(Graph *graph, Expr e) {
    Expr mask = expr_of(graph, e.a);
    if (same_operand(e.b, e.c) || is_imm_of(e.a, ~0U))
        return copy_of(e.b);
    if (is_imm_of(e.a, 0))
        return copy_of(e.c);
    if (mask.op == OP_NOT_INT)
        return ternary(OP_BFI_INT, mask.a, e.c, e.b);
    if (is_imm_of(e.c, 0))
        return binary(OP_AND_INT, e.a, e.b);
    if (!graph->fuses || !is_imm(e.a))
        return NO_EXPR;
    Operand set = without_undemanded(graph, e.b, e.a.value),
            clear = without_undemanded(graph, e.c, ~e.a.value);
    if (!same_operand(set, e.b) || !same_operand(clear, e.c))
        return ternary(e.op, e.a, set, clear);
    Expr rest = expr_of(graph, e.c);
    if (rest.op == OP_AND_INT && is_imm(rest.b) && same_operand(rest.a, e.b))
        return with_imm(OP_AND_INT, e.b, e.a.value | rest.b.value);
    /* Where nothing needs masking, it is a sum, which can take in a shift. */
    if (!(possible_ones(graph, e.b) & ~e.a.value) && are_disjoint(graph, e.a, e.c)) {
        Expr sum = fuse_sum(graph, binary(OP_ADD_INT, e.b, e.c));
        if (is_expr(sum))
            return sum;
    }
    return pack_bytes(graph, e);
}

Expr bitwise_rule(Graph *graph, Expr e) {
    if (e.op == OP_NOT_INT)
        return simplify_not(graph, e.a);
    return e.op == OP_BFI_INT ? simplify_bit_select(graph, e) : simplify_logic(graph, e);
}

/*===--- Shifts ---===*/

static Expr shift_left(Graph *graph, Expr inner, uint32_t by) {
    if (is_shift_by_imm(inner, OP_LSHL_INT))
        return inner.b.value + by < 32 ? with_imm(OP_LSHL_INT, inner.a, inner.b.value + by)
                                       : constant(0);
    if ((is_shift_by_imm(inner, OP_LSHR_INT) || is_shift_by_imm(inner, OP_ASHR_INT)) &&
        inner.b.value == by)
        return with_imm(OP_AND_INT, inner.a, ~0U << by);
    if (inner.op == OP_BFE_UINT && is_fixed_field(inner) && inner.b.value == by)
        return with_imm(OP_AND_INT, inner.a, low_bits(inner.c.value) << by);
    if (inner.op == OP_MUL_UINT24 && is_imm(inner.b) && graph->fuses &&
        (uint64_t)inner.b.value << by <= LOW_24_BITS)
        return with_imm(OP_MUL_UINT24, inner.a, inner.b.value << by);
    return NO_EXPR;
}

static Expr shift_right(Graph *graph, Opcode op, Expr inner, uint32_t by) {
    Opcode extract = op == OP_LSHR_INT ? OP_BFE_UINT : OP_BFE_INT;
    if (is_shift_by_imm(inner, op) && (op == OP_ASHR_INT || inner.b.value + by < 32))
        return with_imm(op, inner.a, smaller(inner.b.value + by, 31));
    if (is_shift_by_imm(inner, OP_ASHR_INT) && by == 31)
        return with_imm(op, inner.a, 31);
    if (is_shift_by_imm(inner, OP_LSHL_INT)) {
        uint32_t up = inner.b.value;
        Bits bits = bits_of(graph, inner.a);
        if (op == OP_LSHR_INT ? leading_zeros(~bits.zeros) >= up : bits.sign_bits > up)
            return up > by ? with_imm(OP_LSHL_INT, inner.a, up - by)
                           : with_imm(op, inner.a, by - up);
        if (op == OP_LSHR_INT && up == by)
            return with_imm(OP_AND_INT, inner.a, ~0U >> by);
        if (by >= up && chip_has(graph, extract))
            return field(extract, inner.a, by - up, 32 - by);
        /* As long, but a sum or a product can take in the shift to the left. */
        if (op == OP_ASHR_INT && chip_has(graph, extract))
            return with_imm(OP_LSHL_INT, emit(graph, field(extract, inner.a, 0, 32 - up)), up - by);
    }
    if (inner.op == extract && is_fixed_field(inner)) {
        uint32_t dropped = smaller(by, inner.c.value - 1);
        if (dropped == by || op == OP_ASHR_INT)
            return field(extract, inner.a, inner.b.value + dropped, inner.c.value - dropped);
    }
    if (op == OP_LSHR_INT && inner.op == OP_AND_INT && is_imm(inner.b) &&
        is_low_mask(inner.b.value >> by) && chip_has(graph, extract))
        return field(extract, inner.a, by, 32 - leading_zeros(inner.b.value >> by));
    return NO_EXPR;
}

/* Shifts the earlier factor instead of the product. */
static Expr shift_factor(Graph *graph, Expr e) {
    Expr product = later_first(graph, absorbable_expr(graph, e.a));
    if (product.op != OP_MULLO_INT ||
        (!is_imm(product.b) && depth_of(graph, product.b) >= depth_of(graph, product.a)))
        return NO_EXPR;
    return binary(OP_MULLO_INT, product.a, emit_binary(graph, OP_LSHL_INT, product.b, e.b));
}

static Expr simplify_shift(Graph *graph, Expr e) {
    if (e.op == OP_ASHR_INT && is_nonnegative(graph, e.a))
        return binary(OP_LSHR_INT, e.a, e.b);
    if (!is_imm(e.b))
        return NO_EXPR;
    if (e.b.value > 31)
        return with_imm(e.op, e.a, e.b.value & 31);
    Expr inner = expr_of(graph, e.a);
    /* A sign extension is one instruction, wherever its first shift lies. */
    bool extends = e.op == OP_ASHR_INT && inner.op == OP_LSHL_INT && same_operand(inner.b, e.b);
    if (!extends && !is_nearby(graph, e.a))
        inner = NO_EXPR;
    Expr result = e.op == OP_LSHL_INT ? shift_left(graph, inner, e.b.value)
                                      : shift_right(graph, e.op, inner, e.b.value);
    if (!is_expr(result) && e.op == OP_LSHL_INT && graph->fuses)
        return shift_factor(graph, e);
    if (result.op == e.op)
        result.flags = e.flags & inner.flags;
    return result;
}

static Expr simplify_field(Graph *graph, Expr e) {
    if (!is_fixed_field(e))
        return NO_EXPR;
    uint32_t offset = e.b.value, width = e.c.value, top = offset + width;
    Bits bits = bits_of(graph, e.a);
    if (e.op == OP_BFE_INT) {
        if (bits.sign_bits > 32 - top)
            return with_imm(OP_ASHR_INT, e.a, offset);
        if (bits.zeros >> (top - 1) & 1)
            return field(OP_BFE_UINT, e.a, offset, width);
    } else if (~bits.zeros <= low_bits(top)) {
        return with_imm(OP_LSHR_INT, e.a, offset);
    } else if (!offset) {
        return with_imm(OP_AND_INT, e.a, low_bits(width));
    }

    Operand peeled = without_undemanded(graph, e.a, low_bits(width) << offset);
    if (!same_operand(peeled, e.a))
        return field(e.op, peeled, offset, width);
    Expr inner = is_nearby(graph, e.a) ? expr_of(graph, e.a) : NO_EXPR;
    bool is_shift = is_shift_by_imm(inner, OP_LSHR_INT) || is_shift_by_imm(inner, OP_ASHR_INT);
    if (is_shift ? inner.b.value + top <= 32 : is_fixed_field(inner) && top <= inner.c.value)
        return field(e.op, inner.a, inner.b.value + offset, width);
    if (is_shift_by_imm(inner, OP_LSHL_INT) && inner.b.value <= offset)
        return field(e.op, inner.a, offset - inner.b.value, width);
    return NO_EXPR;
}

Expr shift_rule(Graph *graph, Expr e) {
    return opcode_info[e.op].use_count == 3 ? simplify_field(graph, e) : simplify_shift(graph, e);
}

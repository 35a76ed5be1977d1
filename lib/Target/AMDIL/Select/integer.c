/* Implements integer.h, but for division. */
#include "Target/AMDIL/Select/integer.h"

Number word_number(Builder *b, Operand word) {
    return int_filled(b, 32, word);
}

Number pair_number(Builder *b, Operand low, Operand high) {
    return with_top_limb(b, (Number){(Operand[2]){low}, 64}, high);
}

Number with_top_limb(Builder *b, Number x, Operand top) {
    uint32_t count = limbs_for(x.bits);
    Operand *limbs = new_words(b, count);
    for (uint32_t i = 0; i < count; i++)
        limbs[i] = i + 1 < count ? x.limbs[i] : top;
    return (Number){limbs, x.bits};
}

Number int_filled(Builder *b, uint32_t bits, Operand word) {
    Operand *limbs = new_words(b, limbs_for(bits));
    for (uint32_t i = 0; i < limbs_for(bits); i++)
        limbs[i] = word;
    return (Number){limbs, bits};
}

Number int_constant(Builder *b, uint32_t bits, uint64_t value) {
    Operand *limbs = new_words(b, limbs_for(bits));
    for (uint32_t i = 0; i < limbs_for(bits); i++, value >>= 32)
        limbs[i] = IMM((uint32_t)value);
    return (Number){limbs, bits};
}

Number int_from_word(Builder *b, uint32_t bits, Operand word) {
    return int_resize(b, word_number(b, word), bits, false);
}

Number int_minimum(Builder *b, uint32_t bits, bool is_signed) {
    return with_top_limb(b, int_constant(b, bits, 0),
                         IMM(is_signed ? ALL_ONES << (bits - 1) % 32 : 0));
}

Number int_maximum(Builder *b, uint32_t bits, bool is_signed) {
    return int_not(b, int_minimum(b, bits, is_signed));
}

bool int_value(Number x, uint64_t *value) {
    *value = 0;
    for (uint32_t i = 0; i < limbs_for(x.bits); i++) {
        uint64_t limb = x.limbs[i].value & low_bits(x.bits - 32 * i);
        if (is_value(x.limbs[i]) || (i >= 2 && limb))
            return false;
        *value |= limb << i % 2 * 32;
    }
    return true;
}

Number int_resize(Builder *b, Number x, uint32_t bits, bool is_signed) {
    if (bits <= x.bits)
        return (Number){x.limbs, bits};
    uint32_t top = limbs_for(x.bits) - 1, count = limbs_for(bits);
    Operand *limbs = new_words(b, count);
    for (uint32_t i = 0; i < top; i++)
        limbs[i] = x.limbs[i];
    limbs[top] = extend_word(b, x.limbs[top], x.bits - 32 * top, is_signed);
    Operand fill = is_signed && top + 1 < count ? int_sign(b, (Number){limbs + top, 32}) : IMM(0);
    for (uint32_t i = top + 1; i < count; i++)
        limbs[i] = fill;
    return (Number){limbs, bits};
}

Number int_widen(Builder *b, Number x, bool is_signed) {
    return int_resize(b, x, 32 * limbs_for(x.bits), is_signed);
}

/*===--- Logic and comparison ---===*/

Number int_logic(Builder *b, Opcode op, Number x, Number y) {
    Operand *limbs = new_words(b, limbs_for(x.bits));
    for (uint32_t i = 0; i < limbs_for(x.bits); i++)
        limbs[i] = BUILD_OP(b, op, x.limbs[i], y.limbs[i]);
    return (Number){limbs, x.bits};
}

Number int_not(Builder *b, Number x) {
    return int_logic(b, OP_XOR_INT, x, int_filled(b, x.bits, IMM(ALL_ONES)));
}

Number int_choose(Builder *b, Operand condition, Number if_true, Number if_false) {
    Operand *limbs = new_words(b, limbs_for(if_true.bits));
    for (uint32_t i = 0; i < limbs_for(if_true.bits); i++)
        limbs[i] = word_choose(b, condition, if_true.limbs[i], if_false.limbs[i]);
    return (Number){limbs, if_true.bits};
}

static Operand compare_for_equality(Builder *b, bool equal, Number x, Number y) {
    /* Either extension serves, so take the one that is free. */
    Operand known = is_value(top_limb(x)) ? top_limb(x) : top_limb(y);
    bool is_signed = is_extended(b, known, (x.bits - 1) % 32 + 1, true);
    x = int_widen(b, x, is_signed);
    y = int_widen(b, y, is_signed);
    Operand result = IMM(equal ? ALL_ONES : 0);
    for (uint32_t i = 0; i < limbs_for(x.bits); i++) {
        Operand limb = BUILD_OP(b, equal ? OP_SETE_INT : OP_SETNE_INT, x.limbs[i], y.limbs[i]);
        result = BUILD_OP(b, equal ? OP_AND_INT : OP_OR_INT, result, limb);
    }
    return result;
}

static Operand compare_for_greater(Builder *b, bool is_signed, bool or_equal, Number x, Number y) {
    static const Opcode tests[2][2] = {{OP_SETGT_UINT, OP_SETGE_UINT},
                                       {OP_SETGT_INT, OP_SETGE_INT}};
    x = int_widen(b, x, is_signed);
    y = int_widen(b, y, is_signed);
    uint32_t count = limbs_for(x.bits);
    Operand result = IMM(or_equal);
    for (uint32_t i = 0; i < count; i++) {
        /* The lower limbs decide a tie. Where their answer is known, one test does. */
        bool is_known = is_imm(result);
        Operand test = BUILD_OP(b, tests[is_signed && i + 1 == count][is_known && result.value],
                                x.limbs[i], y.limbs[i]);
        result = is_known ? test
                          : word_choose(b, BUILD(b, XOR_INT, x.limbs[i], y.limbs[i]), test, result);
    }
    return result;
}

Operand int_compare(Builder *b, LLVMIntPredicate predicate, Number x, Number y) {
    switch (predicate) {
    case LLVMIntEQ: return compare_for_equality(b, true, x, y);
    case LLVMIntNE: return compare_for_equality(b, false, x, y);
    case LLVMIntUGT: return compare_for_greater(b, false, false, x, y);
    case LLVMIntUGE: return compare_for_greater(b, false, true, x, y);
    case LLVMIntULT: return compare_for_greater(b, false, false, y, x);
    case LLVMIntULE: return compare_for_greater(b, false, true, y, x);
    case LLVMIntSGT: return compare_for_greater(b, true, false, x, y);
    case LLVMIntSGE: return compare_for_greater(b, true, true, x, y);
    case LLVMIntSLT: return compare_for_greater(b, true, false, y, x);
    default: return compare_for_greater(b, true, true, y, x);
    }
}

Operand int_sign(Builder *b, Number x) {
    Operand top = top_limb(int_widen(b, x, true));
    if (is_extended(b, top, 31, false))
        return IMM(0);
    return is_extended(b, top, 1, true) ? top : BUILD(b, ASHR_INT, top, IMM(31));
}

Operand int_any(Builder *b, Number x) {
    x = int_widen(b, x, false);
    Operand any = IMM(0);
    for (uint32_t i = 0; i < limbs_for(x.bits); i++)
        any = BUILD(b, OR_INT, any, x.limbs[i]);
    return any;
}

/*===--- Arithmetic ---===*/

static Number with_carries(Builder *b, Opcode op, Opcode carry_op, Number x, Number y) {
    uint32_t count = limbs_for(x.bits);
    Operand *limbs = new_words(b, count);
    Operand carry = IMM(0);
    for (uint32_t i = 0; i < count; i++) {
        Operand partial = BUILD_OP(b, op, x.limbs[i], y.limbs[i]);
        limbs[i] = i ? BUILD_OP(b, op, partial, carry) : partial;
        if (i + 1 < count)
            carry = BUILD(b, OR_INT, BUILD_OP(b, carry_op, x.limbs[i], y.limbs[i]),
                          BUILD_OP(b, carry_op, partial, carry));
    }
    return (Number){limbs, x.bits};
}

Number int_add(Builder *b, Number x, Number y) {
    return with_carries(b, OP_ADD_INT, OP_ADDC_UINT, x, y);
}

Number int_subtract(Builder *b, Number x, Number y) {
    return with_carries(b, OP_SUB_INT, OP_SUBB_UINT, x, y);
}

Number int_negate_if(Builder *b, Operand condition, Number x) {
    if (is_imm_of(condition, 0))
        return x;
    return int_choose(b, condition, int_subtract(b, int_constant(b, x.bits, 0), x), x);
}

Number int_abs(Builder *b, Number x) {
    if (x.bits > 32)
        return int_negate_if(b, int_sign(b, x), x);
    Operand word = extend_word(b, x.limbs[0], x.bits, true);
    return int_filled(b, x.bits, BUILD(b, MAX_INT, word, BUILD(b, SUB_INT, IMM(0), word)));
}

Number int_extreme(Builder *b, LLVMIntPredicate predicate, Number x, Number y) {
    if (x.bits > 32)
        return int_choose(b, int_compare(b, predicate, x, y), x, y);
    static const Opcode extremes[2][2] = {{OP_MIN_UINT, OP_MAX_UINT}, {OP_MIN_INT, OP_MAX_INT}};
    bool is_signed = predicate == LLVMIntSGT || predicate == LLVMIntSLT;
    bool is_maximum = predicate == LLVMIntSGT || predicate == LLVMIntUGT;
    Operand word =
        BUILD_OP(b, extremes[is_signed][is_maximum], extend_word(b, x.limbs[0], x.bits, is_signed),
                 extend_word(b, y.limbs[0], x.bits, is_signed));
    return int_filled(b, x.bits, word);
}

Number int_reduce(Builder *b, Number x, Number y) {
    Number difference = int_subtract(b, x, y);
    return x.bits <= 32 ? int_extreme(b, LLVMIntULT, difference, x)
                        : int_choose(b, int_compare(b, LLVMIntUGE, x, y), difference, x);
}

/* One half of each product of `factor` and a limb of y, moved up by `shift` limbs. */
static Number partial_products(Builder *b, Opcode op, Operand factor, Number y, uint32_t shift) {
    Operand *limbs = new_words(b, limbs_for(y.bits));
    for (uint32_t i = 0; i < limbs_for(y.bits); i++)
        limbs[i] = i < shift ? IMM(0) : BUILD_OP(b, op, factor, y.limbs[i - shift]);
    return (Number){limbs, y.bits};
}

Number int_multiply(Builder *b, Number x, Number y) {
    if (x.bits <= 32) {
        bool is_short = x.bits <= 24 && b->function->chip->family >= AMDIL_FAMILY_EVERGREEN;
        return partial_products(b, is_short ? OP_MUL_UINT24 : OP_MULLO_INT, x.limbs[0], y, 0);
    }
    Number sum = int_constant(b, x.bits, 0);
    for (uint32_t i = 0; i < limbs_for(x.bits); i++) {
        sum = int_add(b, sum, partial_products(b, OP_MULLO_INT, x.limbs[i], y, i));
        sum = int_add(b, sum, partial_products(b, OP_MULHI_UINT, x.limbs[i], y, i + 1));
    }
    return sum;
}

Number int_multiply_wide(Builder *b, Number x, Number y, bool is_signed) {
    if (x.bits == 32 && is_signed) {
        Operand low = BUILD(b, MULLO_INT, x.limbs[0], y.limbs[0]);
        return pair_number(b, low, BUILD(b, MULHI_INT, x.limbs[0], y.limbs[0]));
    }
    x = int_resize(b, x, 2 * x.bits, is_signed);
    return int_multiply(b, x, int_resize(b, y, x.bits, is_signed));
}

/*===--- Shifts ---===*/

/* Moves whole limbs by amount / 32, a bit of that at a time. */
static Operand *move_limbs(Builder *b, Number x, Operand amount, bool upward, Operand fill) {
    uint32_t count = limbs_for(x.bits);
    Operand *limbs = new_words(b, count);
    for (uint32_t i = 0; i < count; i++)
        limbs[i] = x.limbs[i];
    for (uint32_t step = 1; step < count; step *= 2) {
        Operand moves = BUILD(b, AND_INT, amount, IMM(32 * step));
        for (uint32_t n = 0; n < count; n++) {
            uint32_t to = upward ? count - 1 - n : n, from = upward ? to - step : to + step;
            limbs[to] = word_choose(b, moves, from < count ? limbs[from] : fill, limbs[to]);
        }
    }
    return limbs;
}

Operand funnel_left(Builder *b, Operand high, Operand low, Operand amount) {
    if (is_imm_of(low, 0))
        return BUILD(b, LSHL_INT, high, amount);
    if (!is_value(amount))
        return amount.value % 32 ? BUILD(b, BIT_ALIGN_INT, high, low, IMM(-amount.value % 32))
                                 : high;
    /* BIT_ALIGN_INT only shifts right, and by less than 32. */
    if (same_operand(high, low))
        return BUILD(b, BIT_ALIGN_INT, high, low, BUILD(b, SUB_INT, IMM(0), amount));
    return BUILD(b, BIT_ALIGN_INT, BUILD(b, LSHR_INT, high, IMM(1)),
                 BUILD(b, BIT_ALIGN_INT, high, low, IMM(1)), BUILD(b, NOT_INT, amount));
}

Number int_shift_left(Builder *b, Number x, Operand amount) {
    Operand *limbs = move_limbs(b, x, amount, true, IMM(0));
    for (uint32_t i = limbs_for(x.bits); i-- > 0;)
        limbs[i] = funnel_left(b, limbs[i], i ? limbs[i - 1] : IMM(0), amount);
    return (Number){limbs, x.bits};
}

Number int_shift_right(Builder *b, Number x, Operand amount, bool is_signed) {
    Number whole = int_widen(b, x, is_signed);
    uint32_t top = limbs_for(x.bits) - 1;
    bool fills = is_signed && top && (is_value(amount) || amount.value >= 32);
    Operand fill = fills ? int_sign(b, whole) : IMM(0);
    Operand *limbs = move_limbs(b, whole, amount, false, fill);
    for (uint32_t i = 0; i < top; i++)
        limbs[i] = BUILD(b, BIT_ALIGN_INT, limbs[i + 1], limbs[i], amount);
    if (!same_operand(limbs[top], fill))
        limbs[top] = BUILD_OP(b, is_signed ? OP_ASHR_INT : OP_LSHR_INT, limbs[top], amount);
    return (Number){limbs, x.bits};
}

/*===--- Counting and reversing bits ---===*/

/* The searches give all ones for an empty limb, which loses every minimum. */
static Operand find_first_bit(Builder *b, Opcode search, Number x, Operand if_empty) {
    uint32_t count = limbs_for(x.bits);
    Operand first = if_empty;
    for (uint32_t i = 0; i < count; i++) {
        Operand found = BUILD_OP(b, search, x.limbs[search == OP_FFBL_INT ? i : count - 1 - i]);
        first = BUILD(b, MIN_UINT, first, BUILD(b, OR_INT, found, IMM(32 * i)));
    }
    return first;
}

Operand int_leading_zeros(Builder *b, Number x, bool nonzero) {
    Number whole = int_widen(b, x, false);
    Operand zeros = find_first_bit(b, OP_FFBH_UINT, whole, IMM(nonzero ? ALL_ONES : whole.bits));
    return BUILD(b, SUB_INT, zeros, IMM(whole.bits - x.bits));
}

Operand int_trailing_zeros(Builder *b, Number x, bool nonzero) {
    return find_first_bit(b, OP_FFBL_INT, x, IMM(nonzero ? ALL_ONES : x.bits));
}

Operand int_count_ones(Builder *b, Number x) {
    x = int_widen(b, x, false);
    Operand sum = IMM(0);
    for (uint32_t i = 0; i < limbs_for(x.bits); i++)
        sum = BUILD(b, ADD_INT, sum, BUILD(b, BCNT_INT, x.limbs[i]));
    return sum;
}

static Operand reverse_bytes(Builder *b, Operand word) {
    return BUILD(b, BFI_INT, IMM(0xff00ff00), BUILD(b, BIT_ALIGN_INT, word, word, IMM(8)),
                 BUILD(b, BIT_ALIGN_INT, word, word, IMM(24)));
}

Number int_reverse(Builder *b, Number x, bool by_bytes) {
    uint32_t count = limbs_for(x.bits);
    Operand *limbs = new_words(b, count);
    for (uint32_t i = 0; i < count; i++)
        limbs[count - 1 - i] =
            by_bytes ? reverse_bytes(b, x.limbs[i]) : BUILD(b, BFREV_INT, x.limbs[i]);
    Number whole = int_shift_right(b, (Number){limbs, 32 * count}, IMM(32 * count - x.bits), false);
    return (Number){whole.limbs, x.bits};
}

/* The floating-point operations that take a few instructions. */
#include "Target/AMDIL/Select/real.h"

#include <math.h>
#include <string.h>

Number real_constant(Builder *b, uint32_t bits, double value) {
    uint64_t pattern;
    memcpy(&pattern, &value, sizeof pattern);
    return int_constant(b, bits, bits == 64 ? pattern : float_operand((float)value).value);
}

Number real_power_of_two(Builder *b, uint32_t bits, Operand exponent) {
    Operand biased = BUILD(b, ADD_INT, exponent, IMM(exponent_bias(bits)));
    return with_top_limb(b, int_constant(b, bits, 0),
                         BUILD(b, LSHL_INT, biased, IMM(fraction_bits(bits) % 32)));
}

Operand exponent_field(Builder *b, Number x) {
    uint32_t fraction = fraction_bits(x.bits);
    return BUILD(b, BFE_UINT, top_limb(x), IMM(fraction % 32), IMM(x.bits - 1 - fraction));
}

static bool is_positive_zero(Number x) {
    return is_imm_of(x.limbs[0], 0) && is_imm_of(top_limb(x), 0);
}

/*===--- Signs ---===*/

Number as_negated(Builder *b, Number x) {
    return with_top_limb(b, x, negated(top_limb(x)));
}
Number as_absolute(Builder *b, Number x) {
    return with_top_limb(b, x, absolute_source(top_limb(x)));
}

Number real_negate(Builder *b, Number x) {
    if (x.bits == 16)
        return int_logic(b, OP_XOR_INT, x, int_minimum(b, 16, true));
    return with_top_limb(b, x, BUILD(b, MOV, negated(top_limb(x))));
}

Number real_abs(Builder *b, Number x) {
    if (x.bits == 16)
        return int_logic(b, OP_AND_INT, x, int_maximum(b, 16, true));
    return with_top_limb(b, x, BUILD(b, MOV, absolute_source(top_limb(x))));
}

Number real_copy_sign(Builder *b, Number x, Number sign) {
    Operand magnitude = IMM(low_bits((x.bits - 1) % 32));
    return with_top_limb(b, x, BUILD(b, BFI_INT, magnitude, top_limb(x), top_limb(sign)));
}

/*===--- Arithmetic ---===*/

static Number arithmetic(Builder *b, Opcode single, Opcode twice, const Number sources[3]) {
    uint32_t bits = sources[0].bits, count = limbs_for(bits);
    Operand words[6] = {0};
    for (uint32_t i = 0; i < opcode_info[single].use_count * count; i++)
        words[i] = sources[i / count].limbs[i % count];
    return bits == 64 ? (Number){build_exactly(b, twice, words), 64}
                      : word_number(b, build_alu(b, single, words));
}

Number real_add(Builder *b, Number x, Number y) {
    return arithmetic(b, OP_ADD, OP_ADD_64, (Number[3]){x, y});
}

Number real_subtract(Builder *b, Number x, Number y) {
    return real_add(b, x, as_negated(b, y));
}

Number real_multiply(Builder *b, Number x, Number y) {
    return arithmetic(b, OP_MUL_IEEE, OP_MUL_64, (Number[3]){x, y});
}

Number real_multiply_add(Builder *b, Number x, Number y, Number z) {
    return arithmetic(b, OP_MULADD_IEEE, OP_FMA_64, (Number[3]){x, y, z});
}

/*===--- Comparison ---===*/

/* RV670 and RV770 compare doubles only to branch. But magnitudes with their signs applied are in
 * the same order as integers, and both zeros become 0. */
static Operand compare_as_integers(Builder *b, Opcode op, Number x, Number y) {
    Number keys[2] = {x, y}, infinity = real_constant(b, 64, INFINITY);
    Operand holds = IMM(ALL_ONES);
    for (uint32_t i = 0; i < 2; i++) {
        Operand top = top_limb(keys[i]);
        Number value = with_top_limb(b, keys[i], has_modifiers(top) ? BUILD(b, MOV, top) : top);
        Number magnitude = int_logic(b, OP_AND_INT, value, int_maximum(b, 64, true));
        holds = BUILD(b, AND_INT, holds, int_compare(b, LLVMIntULE, magnitude, infinity));
        keys[i] = int_negate_if(b, int_sign(b, value), magnitude);
    }
    LLVMIntPredicate predicate = op == OP_SETGT_64   ? LLVMIntSGT
                                 : op == OP_SETGE_64 ? LLVMIntSGE
                                                     : LLVMIntEQ;
    holds = BUILD(b, AND_INT, holds, int_compare(b, predicate, keys[0], keys[1]));
    return op == OP_SETNE_64 ? BUILD(b, NOT_INT, holds) : holds;
}

static Operand test(Builder *b, Opcode single, Opcode twice, Number x, Number y) {
    const AmdilChip *chip = b->function->chip;
    Operand mask = x.bits == 64 && chip->has_fp64 && chip->family < AMDIL_FAMILY_EVERGREEN
                       ? compare_as_integers(b, twice, x, y)
                       : arithmetic(b, single, twice, (Number[3]){x, y}).limbs[0];
    note_extended(b, mask, 1, true);
    return mask;
}

Operand real_compare(Builder *b, LLVMRealPredicate predicate, Number x, Number y) {
    switch (predicate) {
    case LLVMRealPredicateFalse: return IMM(0);
    case LLVMRealOEQ: return test(b, OP_SETE_DX10, OP_SETE_64, x, y);
    case LLVMRealUNE: return test(b, OP_SETNE_DX10, OP_SETNE_64, x, y);
    case LLVMRealOGT: return test(b, OP_SETGT_DX10, OP_SETGT_64, x, y);
    case LLVMRealOGE: return test(b, OP_SETGE_DX10, OP_SETGE_64, x, y);
    case LLVMRealOLT: return real_compare(b, LLVMRealOGT, y, x);
    case LLVMRealOLE: return real_compare(b, LLVMRealOGE, y, x);
    case LLVMRealONE:
        if (is_positive_zero(y))
            return real_compare(b, LLVMRealOGT, as_absolute(b, x), y);
        return BUILD(b, OR_INT, real_compare(b, LLVMRealOGT, x, y),
                     real_compare(b, LLVMRealOLT, x, y));
    case LLVMRealORD:
        return BUILD(b, AND_INT, real_compare(b, LLVMRealOEQ, x, x),
                     real_compare(b, LLVMRealOEQ, y, y));
    case LLVMRealUNO:
        return BUILD(b, OR_INT, real_compare(b, LLVMRealUNE, x, x),
                     real_compare(b, LLVMRealUNE, y, y));
    default: return BUILD(b, NOT_INT, real_compare(b, LLVMRealPredicateTrue ^ predicate, x, y));
    }
}

static Operand is_in_range(Builder *b, Number x, uint64_t low, uint64_t high, uint64_t largest) {
    Number first = int_constant(b, x.bits, low);
    if (low == high || high == largest)
        return int_compare(b, low == high ? LLVMIntEQ : LLVMIntUGE, x, first);
    return int_compare(b, LLVMIntULE, int_subtract(b, x, first),
                       int_constant(b, x.bits, high - low));
}

/* In the order of their bit patterns, the classes are ranges of integers. */
Operand real_is_in_classes(Builder *b, Number x, uint32_t classes) {
    enum { PER_SIGN = 6 };
    static const uint8_t class_bits[2 * PER_SIGN] = {6, 7, 8, 9, 0, 1, 5, 4, 3, 2, 0, 1};
    uint64_t sign = 1ULL << (x.bits - 1), normal = 1ULL << fraction_bits(x.bits);
    uint64_t infinity = sign - normal, largest = 2 * sign - 1;
    const uint64_t starts[PER_SIGN + 1] = {
        0, 1, normal, infinity, infinity + 1, infinity + normal / 2, sign};

    uint32_t wanted = 0;
    for (uint32_t i = 0; i < 2 * PER_SIGN; i++)
        wanted |= (classes >> class_bits[i] & 1) << i;
    if (wanted >> PER_SIGN == (wanted & low_bits(PER_SIGN))) {
        largest = sign - 1;
        x = int_logic(b, OP_AND_INT, x, int_constant(b, x.bits, largest));
        wanted >>= PER_SIGN;
    }
    Operand result = IMM(0);
    while (wanted) {
        uint32_t first = __builtin_ctz(wanted),
                 last = first + __builtin_ctz(~(wanted >> first)) - 1;
        uint64_t low = first / PER_SIGN * sign + starts[first % PER_SIGN];
        uint64_t high = last / PER_SIGN * sign + starts[last % PER_SIGN + 1] - 1;
        result = BUILD(b, OR_INT, result, is_in_range(b, x, low, high, largest));
        wanted &= ~low_bits(last + 1);
    }
    return result;
}

static bool may_be_zero(Number x) {
    return is_value(top_limb(x)) || !(top_limb(x).value << 1);
}

/* Equal numbers differ at most in the sign of a zero. */
static Number order_zeros(Builder *b, Number result, Number x, Number y, bool is_maximum) {
    if (is_maximum && (is_positive_zero(x) || is_positive_zero(y)))
        return real_abs(b, result);
    Operand tie = BUILD_OP(b, is_maximum ? OP_AND_INT : OP_OR_INT, top_limb(x), top_limb(y));
    return with_top_limb(b, result,
                         word_choose(b, real_compare(b, LLVMRealOEQ, x, y), tie, top_limb(result)));
}

Number real_extreme(Builder *b, Number x, Number y, Extreme extreme) {
    Number result;
    if (x.bits == 32) {
        Opcode op = extreme.is_maximum ? OP_MAX_DX10 : OP_MIN_DX10;
        result = word_number(b, BUILD_OP(b, op, x.limbs[0], y.limbs[0]));
    } else { /* Only AMD IL's guide hints at what MIN_64 and MAX_64 make of a NaN. */
        Operand wins = real_compare(b, extreme.is_maximum ? LLVMRealOGT : LLVMRealOLT, x, y);
        result = int_choose(b, BUILD(b, OR_INT, wins, real_compare(b, LLVMRealUNE, y, y)), x, y);
    }
    if (extreme.orders_zeros && may_be_zero(x) && may_be_zero(y))
        result = order_zeros(b, result, x, y, extreme.is_maximum);
    if (extreme.keeps_nan)
        result = int_choose(b, real_compare(b, LLVMRealUNO, x, y), real_constant(b, x.bits, NAN),
                            result);
    return result;
}

/*===--- Rounding and scaling ---===*/

/* From 2^52 on, every double is an integer, so adding that rounds. */
static Number round_double(Builder *b, Number x, Rounding rounding) {
    Number limit = real_constant(b, 64, 0x1p52), magnitude = as_absolute(b, x);
    Number result = real_subtract(b, real_add(b, magnitude, limit), limit);
    if (rounding != ROUND_TO_EVEN) {
        if (rounding != ROUND_TO_ZERO)
            result = real_copy_sign(b, result, x);
        Operand overshoots = real_compare(b, rounding == ROUND_UP ? LLVMRealOLT : LLVMRealOGT,
                                          result, rounding == ROUND_TO_ZERO ? magnitude : x);
        Number step = real_constant(b, 64, rounding == ROUND_UP ? 1 : -1);
        result = real_add(b, result, int_choose(b, overshoots, step, real_constant(b, 64, 0)));
    }
    return int_choose(b, real_compare(b, LLVMRealOLT, magnitude, limit),
                      real_copy_sign(b, result, x), x);
}

Number real_round(Builder *b, Number x, Rounding rounding) {
    static const Opcode opcodes[] = {[ROUND_TO_EVEN] = OP_RNDNE,
                                     [ROUND_TO_ZERO] = OP_TRUNC,
                                     [ROUND_DOWN] = OP_FLOOR,
                                     [ROUND_UP] = OP_CEIL};
    if (rounding == ROUND_AWAY) {
        /* A whole half would carry the number just below a half up to one. */
        Number nearly_half =
            real_constant(b, x.bits, 0.5 - ldexp(0.25, -(int)fraction_bits(x.bits)));
        return real_round(b, real_add(b, x, real_copy_sign(b, nearly_half, x)), ROUND_TO_ZERO);
    }
    if (x.bits == 64)
        return round_double(b, x, rounding);
    return word_number(b, BUILD_OP(b, opcodes[rounding], x.limbs[0]));
}

/* Three normal factors reach any result. The largest comes last, so only that product rounds. */
Number real_scale(Builder *b, Number x, Operand exponent) {
    uint32_t bias = exponent_bias(x.bits);
    Operand steps[3];
    for (uint32_t i = 0; i < 3; i++) {
        if (i)
            exponent = BUILD(b, SUB_INT, exponent, steps[i - 1]);
        steps[i] = clamp_int(b, exponent, IMM(1 - bias), IMM(bias));
    }
    for (uint32_t i = 3; i-- > 0;)
        if (!is_imm_of(steps[i], 0))
            x = real_multiply(b, x, real_power_of_two(b, x.bits, steps[i]));
    return x;
}

/* Conversions between integers and floating-point numbers, all correctly rounded. */
#include "Target/AMDIL/Select/real.h"

#include <math.h>

/* No source says how FLT32_TO_FLT16 rounds, so it is given a half's value or an infinity. */
static Number float_to_half(Builder *b, Operand x) {
    Operand binade =
        BUILD(b, MAX_UINT, BUILD(b, AND_INT, x, float_operand(INFINITY)), float_operand(0x1p-14F));
    /* On the bits of powers of two, a subtraction divides: this is 2^10 / binade. */
    Operand per_place = BUILD(b, SUB_INT, IMM((2 * exponent_bias(32) + 10) << 23), binade);
    Operand places = BUILD(b, RNDNE, BUILD(b, MUL_IEEE, x, per_place));
    /* At 2^112 times its value, the result overflows just where a half does. */
    Operand raised =
        BUILD(b, MUL_IEEE, places, BUILD(b, MUL_IEEE, binade, float_operand(0x1p102F)));
    Operand value = BUILD(b, MUL_IEEE, raised, float_operand(0x1p-112F));
    return int_filled(b, 16, BUILD(b, FLT32_TO_FLT16, value));
}

Number real_resize(Builder *b, Number x, uint32_t bits) {
    if (x.bits == bits)
        return x;
    if (x.bits == 16)
        return real_resize(b, word_number(b, BUILD(b, FLT16_TO_FLT32, x.limbs[0])), bits);
    if (x.bits == 64)
        return bits == 16 ? double_to_half(b, x)
                          : (Number){build_exactly(b, OP_FLT64_TO_FLT32, x.limbs), 32};
    return bits == 16 ? float_to_half(b, x.limbs[0])
                      : (Number){build_exactly(b, OP_FLT32_TO_FLT64, x.limbs), 64};
}

/* Under the exponent of 2^52 a word is its own value, and under that of 2^84 it is a high word. */
static Number to_double(Builder *b, Number x, bool is_signed) {
    x = int_widen(b, x, is_signed);
    bool is_long = x.bits == 64;
    double unit = is_long ? 0x1p32 : 1;
    Operand top = BUILD(b, XOR_INT, top_limb(x), IMM(is_signed ? SIGN_BIT : 0));
    Number high = pair_number(b, top, top_limb(real_constant(b, 64, unit * 0x1p52)));
    double excess = unit * (0x1p52 + (is_signed ? 0x1p31 : 0)) + (is_long ? 0x1p52 : 0);
    high = real_subtract(b, high, real_constant(b, 64, excess));
    if (!is_long)
        return high;
    return real_add(b, high, pair_number(b, x.limbs[0], top_limb(real_constant(b, 64, 0x1p52))));
}

/* Keeps the `bits` highest digits, with a sticky bit for the others, and converts those. */
static Number long_to_real(Builder *b, Number x, uint32_t bits) {
    x = int_widen(b, x, false);
    Operand zeros = int_leading_zeros(b, x, false);
    Number raised = int_shift_left(b, x, zeros);
    uint32_t dropped = x.bits - bits;
    Operand sticky = BUILD(b, MIN_UINT, int_any(b, (Number){raised.limbs, dropped}), IMM(1));
    Number digits = int_logic(b, OP_OR_INT, (Number){raised.limbs + dropped / 32, bits},
                              int_from_word(b, bits, sticky));
    Number value = int_to_real(b, digits, bits, false);
    Operand exponent = BUILD(b, SUB_INT, IMM(dropped), zeros);
    return dropped <= exponent_bias(bits)
               ? real_multiply(b, value, real_power_of_two(b, bits, exponent))
               : real_scale(b, value, exponent);
}

Number int_to_real(Builder *b, Number x, uint32_t bits, bool is_signed) {
    /* An integer that a float must round is beyond a half's range. */
    if (bits == 16)
        return real_resize(b, int_to_real(b, x, 32, is_signed), 16);
    if (x.bits == 1)
        return int_logic(b, OP_AND_INT, int_filled(b, bits, int_sign(b, x)),
                         real_constant(b, bits, is_signed ? -1 : 1));
    if (x.bits > bits) {
        Number magnitude = long_to_real(b, is_signed ? int_abs(b, x) : x, bits);
        return is_signed ? real_copy_sign(b, magnitude, int_widen(b, x, true)) : magnitude;
    }
    if (bits == 64)
        return to_double(b, x, is_signed);
    Operand word = extend_word(b, x.limbs[0], x.bits, is_signed);
    return word_number(b, BUILD_OP(b, is_signed ? OP_INT_TO_FLT : OP_UINT_TO_FLT, word));
}

/* Puts the significand at the top of the result's limbs, and shifts it down to its place. */
static Number shift_to_int(Builder *b, Number x, uint32_t bits, bool is_signed) {
    uint32_t width = 32 * limbs_for(bits), bias = exponent_bias(x.bits);
    Number digits = int_shift_left(b, x, IMM(x.bits - 1 - fraction_bits(x.bits)));
    digits = with_top_limb(b, digits, BUILD(b, OR_INT, top_limb(digits), IMM(SIGN_BIT)));
    digits = width < x.bits
                 ? word_number(b, top_limb(digits))
                 : int_shift_left(b, int_resize(b, digits, width, false), IMM(width - x.bits));
    Operand field = exponent_field(b, x);
    Number result =
        int_shift_right(b, digits, BUILD(b, SUB_INT, IMM(bias + width - 1), field), false);
    result =
        int_choose(b, BUILD(b, SETGE_UINT, field, IMM(bias)), result, int_constant(b, width, 0));
    return int_resize(b, is_signed ? int_negate_if(b, int_sign(b, x), result) : result, bits,
                      false);
}

Number real_to_int(Builder *b, Number x, uint32_t bits, bool is_signed) {
    x = real_resize(b, x, larger(x.bits, 32));
    if (x.bits == 64 || bits > 32)
        return shift_to_int(b, x, bits, is_signed);
    /* From Evergreen on, how these round depends on the slot. FLT_TO_INT has more slots. */
    Operand whole = BUILD(b, TRUNC, x.limbs[0]);
    return int_filled(b, bits,
                      BUILD_OP(b, is_signed || bits < 32 ? OP_FLT_TO_INT : OP_FLT_TO_UINT, whole));
}

Number real_to_int_saturating(Builder *b, Number x, uint32_t bits, bool is_signed) {
    x = real_resize(b, x, larger(x.bits, 32));
    Number limit = real_constant(b, x.bits, ldexp(1, (int)bits - is_signed));
    Number result = real_to_int(b, x, bits, is_signed), zero = int_constant(b, bits, 0);
    result = int_choose(b, real_compare(b, LLVMRealOGE, x, limit), int_maximum(b, bits, is_signed),
                        result);
    if (!is_signed)
        return int_choose(b, real_compare(b, LLVMRealOGT, x, real_constant(b, x.bits, 0)), result,
                          zero);
    result = int_choose(b, real_compare(b, LLVMRealOLE, x, as_negated(b, limit)),
                        int_minimum(b, bits, true), result);
    return int_choose(b, real_compare(b, LLVMRealOEQ, x, x), result, zero);
}

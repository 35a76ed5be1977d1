/* The correctly rounded operations that the hardware lacks. Each takes the exponents out, so that
 * nothing overflows, gets near with the float reciprocal or root, whose last bits are not trusted,
 * and settles the rounding from an exact residual. */
#include "Target/AMDIL/Select/real.h"

#include <math.h>

/* A number is significand * 2^(exponent - bias - fraction bits), unless it is special. */
typedef struct {
    Number normal;      /* The number, scaled up if it is a denormal. */
    Number significand; /* With its leading one. */
    Operand exponent;
    Operand is_special; /* Zero, infinite or NaN. */
} Parts;

/* The fraction of x, made positive and given this exponent field. */
static Number with_exponent(Builder *b, Number x, Operand field) {
    uint32_t shift = fraction_bits(x.bits) % 32;
    Operand top =
        BUILD(b, BFI_INT, IMM(low_bits(shift)), top_limb(x), BUILD(b, LSHL_INT, field, IMM(shift)));
    return with_top_limb(b, x, top);
}

static Parts take_apart(Builder *b, Number x) {
    enum { DENORMAL_SHIFT = 54 };
    Operand field = exponent_field(b, x), shift = IMM(0);
    if (x.bits == 64) {
        shift = word_choose(b, field, IMM(0), IMM(DENORMAL_SHIFT));
        Number factor = real_power_of_two(b, 64, IMM(DENORMAL_SHIFT));
        x = real_multiply(b, x, int_choose(b, field, real_constant(b, 64, 1), factor));
        field = exponent_field(b, x);
    }
    return (Parts){
        x, with_exponent(b, x, IMM(1)), BUILD(b, SUB_INT, field, shift),
        BUILD(b, SETGE_UINT, BUILD(b, SUB_INT, field, IMM(1)), IMM(2 * exponent_bias(x.bits)))};
}

/* The significand as a number in [1, 2), or in [2, 4) where `doubled` is 1. */
static Number significand_value(Builder *b, Parts parts, Operand doubled) {
    uint32_t bits = parts.significand.bits;
    Number value = with_exponent(b, parts.normal, IMM(exponent_bias(bits)));
    if (is_imm_of(doubled, 0))
        return value;
    return int_choose(b, doubled, with_exponent(b, parts.normal, IMM(exponent_bias(bits) + 1)),
                      value);
}

/* Any one that is shifted out stays in the lowest bit. */
static Number shift_right_sticky(Builder *b, Number x, Operand amount) {
    Number kept = int_shift_right(b, x, amount, false);
    Operand lost = int_compare(b, LLVMIntNE, int_shift_left(b, kept, amount), x);
    return int_logic(b, OP_OR_INT, kept, int_resize(b, int_filled(b, 1, lost), x.bits, false));
}

/* Takes a rounded significand. Its leading one adds one to the exponent, and so does a carry. */
static Number put_together(Builder *b, uint32_t bits, Number significand, Operand exponent) {
    uint32_t fraction = fraction_bits(bits), infinite = 2 * exponent_bias(bits) + 1;
    bool has_denormals = bits != 32;
    Operand field =
        BUILD(b, MAX_INT, BUILD(b, SUB_INT, exponent, IMM(1)), IMM(has_denormals ? 0 : -2));
    Operand top =
        BUILD(b, ADD_INT, top_limb(significand), BUILD(b, LSHL_INT, field, IMM(fraction % 32)));
    if (!has_denormals)
        top = word_choose(b, BUILD(b, SETGE_INT, top, IMM(1 << fraction)), top, IMM(0));
    Number result = int_choose(b, BUILD(b, SETGE_INT, exponent, IMM(infinite)),
                               int_constant(b, significand.bits, (uint64_t)infinite << fraction),
                               with_top_limb(b, significand, top));
    return (Number){result.limbs, bits};
}

/* To nearest even. Below its last place, the significand has a half bit and a sticky bit. */
static Number rounded(Builder *b, uint32_t bits, Number significand, Operand exponent) {
    if (bits != 32) {
        Operand excess =
            clamp_int(b, BUILD(b, SUB_INT, IMM(1), exponent), IMM(0), IMM(fraction_bits(bits) + 4));
        significand = shift_right_sticky(b, significand, excess);
    }
    Operand odd = BUILD(b, BFE_UINT, significand.limbs[0], IMM(2), IMM(1));
    Number nudge = int_from_word(b, significand.bits, BUILD(b, ADD_INT, odd, IMM(1)));
    return put_together(b, bits, int_shift_right(b, int_add(b, significand, nudge), IMM(2), false),
                        exponent);
}

static Number with_sign(Builder *b, Number x, Operand sign) {
    return real_copy_sign(b, x, word_number(b, sign));
}

/* A float that is x if that is special, and otherwise a two of its sign. A product with one would
 * be folded away, and so leave a denormal unflushed. */
static Operand stand_in(Builder *b, Number x, Parts parts) {
    Operand two = with_sign(b, real_constant(b, 32, 2), top_limb(x)).limbs[0];
    return word_choose(b, parts.is_special, real_resize(b, x, 32).limbs[0], two);
}

static Number approximate(Builder *b, Opcode op, Number x) {
    return real_resize(b, word_number(b, BUILD_OP(b, op, real_resize(b, x, 32).limbs[0])), x.bits);
}

/* z - x * y, rounded once. */
static Number residual(Builder *b, Number x, Number y, Number z) {
    return real_fused_multiply_add(b, as_negated(b, x), y, z);
}

/* x / 2^places, for an x far from the ends of the range. */
static Number lowered(Builder *b, Number x, uint32_t places) {
    return with_top_limb(b, x,
                         BUILD(b, SUB_INT, top_limb(x), IMM(places << fraction_bits(x.bits) % 32)));
}

/* A float near [1, 2] as a count of 2^-23. */
static Operand count_places(Builder *b, Operand value) {
    Operand scaled = BUILD(b, MUL_IEEE, value, float_operand(0x1p23F));
    return real_to_int(b, word_number(b, scaled), 32, true).limbs[0];
}

/* Adds rest * step to a count, rounded down or, within an error, to the integer next to that. */
static Operand corrected(Builder *b, Operand count, Operand rest, Operand step) {
    Operand places = BUILD(b, FLOOR, BUILD(b, MUL_IEEE, BUILD(b, INT_TO_FLT, rest), step));
    return BUILD(b, ADD_INT, count, BUILD(b, FLT_TO_INT, places));
}

/*===--- Division ---===*/

/* The next three divide significands, whose quotient is in [1, 2) and never halfway between two
 * numbers. Those for floats round it; that for doubles leaves it to rounded(), for denormals. */
static Number divide_floats_in_integers(Builder *b, Parts x, Parts y, Operand doubled) {
    Operand inverse = BUILD(b, RECIP_IEEE, significand_value(b, y, IMM(0)).limbs[0]);
    Operand count =
        count_places(b, BUILD(b, MUL_IEEE, significand_value(b, x, doubled).limbs[0], inverse));
    Operand dividend =
        BUILD(b, LSHL_INT, x.significand.limbs[0], BUILD(b, ADD_INT, doubled, IMM(23)));
    Operand divisor = y.significand.limbs[0];
    Operand rest = BUILD(b, SUB_INT, dividend, BUILD(b, MULLO_INT, count, divisor));
    count = corrected(b, count, rest, BUILD(b, MUL_IEEE, inverse, float_operand(0x1p-23F)));
    rest = BUILD(b, SUB_INT, dividend, BUILD(b, MULLO_INT, count, divisor));
    Operand rounds_up = BUILD(b, SETGT_INT, BUILD(b, ADD_INT, rest, rest), divisor);
    return word_number(b, BUILD(b, SUB_INT, count, rounds_up));
}

/* Less than a place from the true quotient, if `inverse` has well over half its bits right. */
static Number near_quotient(Builder *b, Number dividend, Number divisor, Number inverse) {
    Number quotient = real_multiply(b, dividend, inverse);
    return real_fused_multiply_add(b, residual(b, divisor, quotient, dividend), inverse, quotient);
}

static Number divide_floats_with_fma(Builder *b, Parts x, Parts y, Operand doubled) {
    Number dividend = significand_value(b, x, doubled), divisor = significand_value(b, y, IMM(0));
    Number quotient = near_quotient(b, dividend, divisor, approximate(b, OP_RECIP_IEEE, divisor));
    Number rest = residual(b, divisor, quotient, dividend), half = lowered(b, divisor, 24);
    Operand count = with_exponent(b, quotient, IMM(1)).limbs[0];
    Operand step = BUILD(b, CNDGE, rest.limbs[0], IMM(1), IMM(ALL_ONES));
    step = BUILD(b, AND_INT, step, real_compare(b, LLVMRealOGT, as_absolute(b, rest), half));
    return word_number(b, BUILD(b, ADD_INT, count, step));
}

static Number divide_doubles(Builder *b, Parts x, Parts y, Operand doubled) {
    Number dividend = significand_value(b, x, doubled), divisor = significand_value(b, y, IMM(0));
    Number inverse = approximate(b, OP_RECIP_IEEE, divisor);
    inverse = real_multiply_add(b, residual(b, divisor, inverse, real_constant(b, 64, 1)), inverse,
                                inverse);
    Number quotient = near_quotient(b, dividend, divisor, inverse);

    /* The true quotient is not away at all, or on one side of half a place. */
    Number rest = residual(b, divisor, quotient, dividend), half = lowered(b, divisor, 53);
    Operand is_far = real_compare(b, LLVMRealOGT, as_absolute(b, rest), half);
    Operand quarters =
        word_choose(b, is_far, IMM(3), BUILD(b, MIN_UINT, exponent_field(b, rest), IMM(1)));
    Number offset = int_negate_if(b, int_sign(b, rest), word_number(b, quarters));
    Number places = int_shift_left(b, with_exponent(b, quotient, IMM(1)), IMM(2));
    return int_add(b, places, int_resize(b, offset, 64, true));
}

Number real_divide(Builder *b, Number x, Number y) {
    Parts top = take_apart(b, x), bottom = take_apart(b, y);
    Operand doubled =
        BUILD(b, AND_INT, int_compare(b, LLVMIntULT, top.significand, bottom.significand), IMM(1));
    Number significand = x.bits == 64 ? divide_doubles(b, top, bottom, doubled)
                         : b->function->chip->has_fma
                             ? divide_floats_with_fma(b, top, bottom, doubled)
                             : divide_floats_in_integers(b, top, bottom, doubled);
    Operand exponent = BUILD(b, ADD_INT, BUILD(b, SUB_INT, top.exponent, bottom.exponent),
                             BUILD(b, SUB_INT, IMM(exponent_bias(x.bits)), doubled));
    Number result = (x.bits == 64 ? rounded : put_together)(b, x.bits, significand, exponent);
    Operand quotient =
        BUILD(b, MUL_IEEE, stand_in(b, x, top), BUILD(b, RECIP_IEEE, stand_in(b, y, bottom)));
    Number special = real_resize(b, word_number(b, quotient), x.bits);
    result = int_choose(b, BUILD(b, OR_INT, top.is_special, bottom.is_special), special, result);
    return with_sign(b, result, BUILD(b, XOR_INT, top_limb(x), top_limb(y)));
}

/*===--- Square root ---===*/

/* These two give the rounded root of a significand, which is in [1, 2]. A root r lies more than
 * half a place u above a candidate c exactly if r * r - c * c > c * u. */
static Number root_in_integers(Builder *b, Parts x, Operand value, Operand doubled) {
    Operand inverse = BUILD(b, RECIPSQRT_IEEE, value);
    Operand count = count_places(b, BUILD(b, MUL_IEEE, value, inverse));
    Operand square =
        BUILD(b, LSHL_INT, x.significand.limbs[0], BUILD(b, ADD_INT, doubled, IMM(23)));
    Operand rest = BUILD(b, SUB_INT, square, BUILD(b, MULLO_INT, count, count));
    count = corrected(b, count, rest, BUILD(b, MUL_IEEE, inverse, float_operand(0x1p-24F)));
    rest = BUILD(b, SUB_INT, square, BUILD(b, MULLO_INT, count, count));
    count = BUILD(b, SUB_INT, count, BUILD(b, SETGT_INT, rest, count));
    return word_number(b, BUILD(b, ADD_INT, count, float_operand(0.5F)));
}

static Number root_with_fma(Builder *b, Number value) {
    Number inverse = approximate(b, OP_RECIPSQRT_IEEE, value);
    Number root = real_multiply(b, value, inverse), half_inverse = lowered(b, inverse, 1);
    if (value.bits == 64) {
        Number error = residual(b, half_inverse, root, real_constant(b, 64, 0.5));
        root = real_multiply_add(b, root, error, root);
        half_inverse = real_multiply_add(b, half_inverse, error, half_inverse);
    }
    root = real_multiply_add(b, residual(b, root, root, value), half_inverse, root);

    Number rest = residual(b, root, root, value);
    Number limit = lowered(b, root, fraction_bits(value.bits));
    Operand places = BUILD(b, SUB_INT, real_compare(b, LLVMRealOLE, rest, as_negated(b, limit)),
                           real_compare(b, LLVMRealOGT, rest, limit));
    return int_add(b, root, int_resize(b, word_number(b, places), value.bits, true));
}

Number real_square_root(Builder *b, Number x) {
    Parts parts = take_apart(b, x);
    Operand power = BUILD(b, SUB_INT, parts.exponent, IMM(exponent_bias(x.bits)));
    /* The bias is odd, so an even field means an odd power, which doubles the significand. */
    Operand is_odd =
        BUILD(b, AND_INT, top_limb(parts.normal), IMM(1 << fraction_bits(x.bits) % 32));
    Number value = int_choose(b, is_odd, significand_value(b, parts, IMM(0)),
                              significand_value(b, parts, IMM(1)));
    Number root =
        x.bits == 64 || b->function->chip->has_fma
            ? root_with_fma(b, value)
            : root_in_integers(b, parts, value.limbs[0], BUILD(b, AND_INT, power, IMM(1)));
    Operand scale =
        BUILD(b, LSHL_INT, BUILD(b, ASHR_INT, power, IMM(1)), IMM(fraction_bits(x.bits) % 32));
    root = with_top_limb(b, root, BUILD(b, ADD_INT, top_limb(root), scale));
    Number special =
        real_resize(b, word_number(b, BUILD(b, SQRT_IEEE, stand_in(b, x, parts))), x.bits);
    return int_choose(b, BUILD(b, OR_INT, parts.is_special, int_sign(b, x)), special, root);
}

/*===--- The rest ---===*/

/* Takes a significand whose leading one would be at bit `point` for this exponent. */
static Number normalise(Builder *b, uint32_t bits, Number significand, uint32_t point,
                        Operand exponent) {
    uint32_t top = significand.bits - 1;
    Operand zeros = int_leading_zeros(b, significand, false);
    Number raised = int_shift_left(b, significand, zeros);
    Number places = shift_right_sticky(b, raised, IMM(top - fraction_bits(bits) - 2));
    exponent = BUILD(b, SUB_INT, BUILD(b, ADD_INT, exponent, IMM(top - point)), zeros);
    Number result = rounded(b, bits, int_resize(b, places, bits, false), exponent);
    return int_choose(b, int_any(b, significand), result, int_constant(b, bits, 0));
}

static Number fuse_in_integers(Builder *b, Number x, Number y, Number z) {
    enum { POINT = 60 };
    Parts first = take_apart(b, x), second = take_apart(b, y), third = take_apart(b, z);
    Number product = int_multiply_wide(b, first.significand, second.significand, false);
    Number terms[2] = {
        int_shift_left(b, product, IMM(POINT - 46)),
        int_shift_left(b, int_resize(b, third.significand, 64, false), IMM(POINT - 23))};
    Operand exponents[2] = {BUILD(b, SUB_INT, BUILD(b, ADD_INT, first.exponent, second.exponent),
                                  IMM(exponent_bias(32))),
                            third.exponent};
    Operand signs[2] = {BUILD(b, XOR_INT, x.limbs[0], y.limbs[0]), z.limbs[0]};
    Operand exponent = BUILD(b, MAX_INT, exponents[0], exponents[1]);
    for (uint32_t i = 0; i < 2; i++) {
        Operand distance = BUILD(b, MIN_INT, BUILD(b, SUB_INT, exponent, exponents[i]), IMM(63));
        terms[i] = shift_right_sticky(b, terms[i], distance);
        terms[i] = int_negate_if(b, int_sign(b, word_number(b, signs[i])), terms[i]);
    }
    Number sum = int_add(b, terms[0], terms[1]);
    Number result = with_sign(b, normalise(b, 32, int_abs(b, sum), POINT, exponent), top_limb(sum));

    /* Beside a special addend, an ordinary product only counts if that is zero. */
    Number beside = int_choose(b, third.exponent, z, real_multiply(b, x, y));
    result = int_choose(b, third.is_special, beside, result);
    Number special = real_multiply_add(b, x, y, z);
    return int_choose(b, BUILD(b, OR_INT, first.is_special, second.is_special), special, result);
}

Number real_fused_multiply_add(Builder *b, Number x, Number y, Number z) {
    if (x.bits == 64)
        return real_multiply_add(b, x, y, z);
    if (b->function->chip->has_fma)
        return word_number(b, BUILD(b, FMA, x.limbs[0], y.limbs[0], z.limbs[0]));
    return fuse_in_integers(b, x, y, z);
}

/* Long division, with a round for each step between the exponents. */
Number real_remainder(Builder *b, Number x, Number y) {
    Parts top = take_apart(b, x), bottom = take_apart(b, y);
    uint32_t count = limbs_for(x.bits);
    Operand state[3] = {top.significand.limbs[0], top_limb(top.significand)};
    state[count] = BUILD(b, SUB_INT, top.exponent, bottom.exponent);
    Repeat repeat = begin_repeat(b, state, count + 1);
    Number rest = int_reduce(b, (Number){state, x.bits}, bottom.significand);
    Number doubled = int_shift_left(b, rest, IMM(1));
    Operand next[3] = {doubled.limbs[0], top_limb(doubled)};
    next[count] = BUILD(b, SUB_INT, state[count], IMM(1));
    end_repeat(b, &repeat, next, BUILD(b, SETGT_INT, state[count], IMM(0)));

    Number result =
        real_copy_sign(b, normalise(b, x.bits, rest, fraction_bits(x.bits), bottom.exponent), x);
    Number dividend = as_absolute(b, x), divisor = as_absolute(b, y);
    Operand is_valid = BUILD(
        b, AND_INT, real_compare(b, LLVMRealOLT, dividend, real_constant(b, x.bits, INFINITY)),
        real_compare(b, LLVMRealOGT, divisor, real_constant(b, x.bits, 0)));
    result = int_choose(b, real_compare(b, LLVMRealOLT, dividend, divisor), x, result);
    return int_choose(b, is_valid, result, real_constant(b, x.bits, NAN));
}

Number real_split(Builder *b, Number x, Operand *exponent) {
    Parts parts = take_apart(b, x);
    Operand half = IMM(exponent_bias(x.bits) - 1);
    *exponent = word_choose(b, parts.is_special, IMM(0), BUILD(b, SUB_INT, parts.exponent, half));
    return int_choose(b, parts.is_special, x,
                      real_copy_sign(b, with_exponent(b, parts.significand, half), x));
}

/* Going through a float would round twice. Zeros and infinities fall out of the exponent. */
Number double_to_half(Builder *b, Number x) {
    enum { HALF_NAN = 0x7e00 };
    Number places = shift_right_sticky(b, with_exponent(b, x, IMM(1)),
                                       IMM(fraction_bits(64) - fraction_bits(16) - 2));
    Operand exponent =
        BUILD(b, SUB_INT, exponent_field(b, x), IMM(exponent_bias(64) - exponent_bias(16)));
    Number result = rounded(b, 16, int_resize(b, places, 32, false), exponent);
    result = with_sign(b, result, BUILD(b, LSHR_INT, top_limb(x), IMM(16)));
    return int_choose(b, real_compare(b, LLVMRealUNE, x, x), int_constant(b, 16, HALF_NAN), result);
}

/* Integer division, which the hardware lacks. Up to 64 bits it has no branch: a constant divisor
 * becomes a multiplication, and any other starts from the float reciprocal, which may be a few
 * ulp off. Wider numbers are divided a bit at a time. */
#include "Target/AMDIL/MIR/preamble.h"
#include "Target/AMDIL/Select/real.h"

typedef unsigned __int128 Wide;

/* Up to this many bits in the dividend, float arithmetic finds the quotient by itself. */
enum { FLOAT_QUOTIENT_BITS = 19 };

static Number high_product(Builder *b, Number x, Number y) {
    if (x.bits == 32)
        return word_number(b, BUILD(b, MULHI_UINT, x.limbs[0], y.limbs[0]));
    return (Number){int_multiply_wide(b, x, y, false).limbs + limbs_for(x.bits), x.bits};
}

static Number remainder_after(Builder *b, Number x, Number y, Number quotient) {
    return int_subtract(b, x, int_multiply(b, quotient, y));
}

/* Of a constant divisor. Where the remainder is short, the low bits of the product are enough. */
static Number remainder_by(Builder *b, Number x, uint64_t divisor, Number quotient,
                           bool is_signed) {
    if (x.bits != 32 || divisor >> 23 || is_power_of_two(divisor) ||
        b->function->chip->family < AMDIL_FAMILY_EVERGREEN)
        return remainder_after(b, x, int_constant(b, x.bits, divisor), quotient);
    Operand low = BUILD(b, MULADD_UINT24, quotient.limbs[0], IMM(-divisor), x.limbs[0]);
    return word_number(b, extend_word(b, low, 32 - leading_zeros(divisor) + is_signed, is_signed));
}

static Number shift_down(Builder *b, Number x, uint32_t amount) {
    return int_shift_right(b, x, IMM(amount), false);
}

/*===--- By a constant ---===*/

/* x / divisor is x * factor >> shift. */
typedef struct {
    Wide factor;
    uint32_t shift;
} Magic;

/* The least shift from `shift` on that serves every x of `bits`. The divisor is below 2^63. */
static Magic find_magic(uint64_t divisor, uint32_t bits, uint32_t shift) {
    for (;; shift++) {
        Wide power = (Wide)1 << shift, factor = power / divisor + 1;
        if (factor * divisor - power <= power >> bits)
            return (Magic){factor, shift};
    }
}

static Number unsigned_quotient_by(Builder *b, Number x, uint64_t divisor, uint32_t bits) {
    if (is_power_of_two(divisor))
        return shift_down(b, x, __builtin_ctzll(divisor));
    if (divisor >> (bits - 1)) {
        Operand fits = int_compare(b, LLVMIntUGE, x, int_constant(b, x.bits, divisor));
        return int_resize(b, int_filled(b, 1, fits), x.bits, false);
    }
    Magic magic = find_magic(divisor, bits, bits);
    if (bits <= 24 && magic.factor <= 1U << (32 - bits) && magic.factor < 1 << 24) {
        Operand product = BUILD(b, MUL_UINT24, x.limbs[0], IMM(magic.factor));
        return int_from_word(b, x.bits, BUILD(b, LSHR_INT, product, IMM(magic.shift)));
    }
    magic = find_magic(divisor, bits, x.bits);
    bool overflows = magic.factor >> x.bits;
    if (overflows && divisor % 2 == 0) {
        uint32_t twos = __builtin_ctzll(divisor);
        return unsigned_quotient_by(b, shift_down(b, x, twos), divisor >> twos, bits - twos);
    }
    Number high = high_product(b, x, int_constant(b, x.bits, magic.factor));
    if (!overflows)
        return shift_down(b, high, magic.shift - x.bits);
    /* The factor's top bit adds x itself; halving first keeps the sum in range. */
    Number half_sum = int_add(b, high, shift_down(b, int_subtract(b, x, high), 1));
    return shift_down(b, half_sum, magic.shift - x.bits - 1);
}

/* Beyond 32 bits, only by a power of two. */
static Number signed_quotient_by(Builder *b, Number x, uint64_t magnitude) {
    if (is_power_of_two(magnitude)) {
        Number bias = int_logic(b, OP_AND_INT, int_filled(b, x.bits, int_sign(b, x)),
                                int_constant(b, x.bits, magnitude - 1));
        return int_shift_right(b, int_add(b, x, bias), IMM(__builtin_ctzll(magnitude)), true);
    }
    Magic magic = find_magic(magnitude, 31, 32);
    Operand high = BUILD(b, MULHI_INT, x.limbs[0], IMM(magic.factor));
    if (magic.factor >> 31)
        high = BUILD(b, ADD_INT, high, x.limbs[0]);
    Operand floor = BUILD(b, ASHR_INT, high, IMM(magic.shift - 32));
    return word_number(b, BUILD(b, SUB_INT, floor, int_sign(b, x)));
}

/*===--- By a variable ---===*/

static Operand as_float(Builder *b, Number y) {
    Operand value = BUILD(b, UINT_TO_FLT, y.limbs[0]);
    if (y.bits > 32)
        value =
            BUILD(b, MULADD_IEEE, BUILD(b, UINT_TO_FLT, y.limbs[1]), float_operand(0x1p32F), value);
    return value;
}

static Operand float_reciprocal(Builder *b, Number y) {
    return BUILD(b, RECIP_IEEE, as_float(b, y));
}

/* (x + 0.5) / y is at least 0.5 / y from an integer, which is more than the error. */
static Number quotient_in_float(Builder *b, Number x, Number y) {
    Operand centre = BUILD(b, ADD, BUILD(b, UINT_TO_FLT, x.limbs[0]), float_operand(0.5F));
    Operand quotient = BUILD(b, MUL_IEEE, centre, float_reciprocal(b, y));
    return real_to_int(b, word_number(b, quotient), 32, true);
}

/* 2^bits / y, never above it and less than 2 below. Each Newton step doubles the 19 good bits. */
static Number integer_reciprocal(Builder *b, Number y) {
    float scale = (y.bits == 32 ? 0x1p32F : 0x1p64F) * (1 - 0x1p-20F);
    Operand estimate = BUILD(b, MUL_IEEE, float_reciprocal(b, y), float_operand(scale));
    Number inverse = real_to_int(b, word_number(b, estimate), y.bits, false);
    Number minus_y = int_subtract(b, int_constant(b, y.bits, 0), y);
    for (uint32_t step = 0; step < limbs_for(y.bits); step++)
        inverse = int_add(b, inverse, high_product(b, inverse, int_multiply(b, minus_y, inverse)));
    return inverse;
}

/* The first quotient is at most 2 short. */
static Number divide_by_reciprocal(Builder *b, Number x, Number y, bool wants_remainder) {
    Number quotient = high_product(b, x, integer_reciprocal(b, y));
    Number first = remainder_after(b, x, y, quotient), second = int_reduce(b, first, y);
    if (wants_remainder)
        return int_reduce(b, second, y);
    Operand steps = BUILD(b, ADD_INT, int_compare(b, LLVMIntUGE, first, y),
                          int_compare(b, LLVMIntUGE, second, y));
    return int_subtract(b, quotient, int_resize(b, word_number(b, steps), x.bits, true));
}

/* For magnitudes of at most 2^31, where the first quotient is at most 1 short, and the remainder
 * less the divisor has a sign that tells. The result is negated where `sign` is all ones. */
static Number divide_magnitudes(Builder *b, Number x, Number y, Operand sign,
                                bool wants_remainder) {
    Number quotient = high_product(b, x, integer_reciprocal(b, y));
    Operand excess = remainder_after(b, int_subtract(b, x, y), y, quotient).limbs[0];
    if (wants_remainder) {
        Operand rest = BUILD(b, MIN_UINT, remainder_after(b, x, y, quotient).limbs[0], excess);
        return int_negate_if(b, sign, word_number(b, rest));
    }
    Operand flipped = BUILD(b, XOR_INT, quotient.limbs[0], sign);
    Operand further = BUILD(b, ADD_INT, flipped, BUILD(b, ADD_INT, sign, IMM(1)));
    return word_number(b, BUILD(b, CNDGE_INT, excess, further, BUILD(b, SUB_INT, flipped, sign)));
}

/* The dividend moves up into the remainder, and the quotient's bits take its place. */
static Number divide_by_bits(Builder *b, Number x, Number y, bool wants_remainder) {
    uint32_t count = limbs_for(x.bits), all = 2 * count + 1;
    Operand *state = new_words(b, all), *next = new_words(b, all);
    for (uint32_t i = 0; i < count; i++)
        state[i] = x.limbs[i];
    state[all - 1] = IMM(x.bits);
    Repeat repeat = begin_repeat(b, state, all);

    Number pair = {state, 2 * x.bits}, shifted = int_shift_left(b, pair, IMM(1));
    Number rest = {shifted.limbs + count, x.bits};
    Operand fits = BUILD(b, OR_INT, int_sign(b, pair), int_compare(b, LLVMIntUGE, rest, y));
    rest = int_choose(b, fits, int_subtract(b, rest, y), rest);
    for (uint32_t i = 0; i < count; i++) {
        next[i] = shifted.limbs[i];
        next[count + i] = rest.limbs[i];
    }
    next[0] = BUILD(b, SUB_INT, next[0], fits);
    next[all - 1] = BUILD(b, SUB_INT, state[all - 1], IMM(1));
    end_repeat(b, &repeat, next, next[all - 1]);
    return (Number){wants_remainder ? next + count : next, x.bits};
}

/*===--- By what a preamble can prepare, after Granlund and Montgomery ---===*/

static bool follows_from_arguments(Builder *b, Operand word, uint32_t depth) {
    enum { MAX_DEPTH = 4 };
    MirInstr *definition = is_value(word) ? mir_definition(b->function->mir, word.value) : NULL;
    if (!definition)
        return !is_value(word);
    Instr instr;
    mir_read(definition, &instr);
    if (instr.op == OP_ARGUMENT || instr.op == OP_CBLOAD || instr.op == OP_IMAGE_PARAM)
        return true;
    if (depth == MAX_DEPTH || opcode_info[instr.op].part_count != 1)
        return false;
    FOR_EACH_USE(use, &instr)
        if (!follows_from_arguments(b, *use, depth + 1))
            return false;
    return true;
}

/* 2^32 * x / y + 1, for an x below y. Each estimate falls short by less than a part in 2^18, so two
 * leave it at most 1 short. */
static Operand magic_factor(Builder *b, Operand x, Number y) {
    Operand inverse = BUILD(b, MUL_IEEE, float_reciprocal(b, y), float_operand(1 - 0x1p-19F));
    Number dividend = pair_number(b, IMM(0), x), rest = dividend, quotient = word_number(b, IMM(0));
    for (uint32_t round = 0; round < 2; round++) {
        Operand estimate = BUILD(b, MUL_IEEE, as_float(b, rest), inverse);
        quotient = int_add(b, quotient, real_to_int(b, word_number(b, estimate), 32, false));
        rest = int_subtract(b, dividend, int_multiply_wide(b, quotient, y, false));
    }
    Operand is_short = int_compare(b, LLVMIntUGE, rest, int_resize(b, y, 64, false));
    return BUILD(b, ADD_INT, BUILD(b, SUB_INT, quotient.limbs[0], is_short), IMM(1));
}

/* Of single words. All that depends on the divisor alone is left to the preamble. */
static Number divide_by_prepared(Builder *b, Number x, Number y, Division division) {
    Number magnitude = division.is_signed ? int_abs(b, y) : y;
    Operand n = x.limbs[0], less = BUILD(b, SUB_INT, magnitude.limbs[0], IMM(1));
    Operand zeros = int_leading_zeros(b, word_number(b, BUILD(b, OR_INT, less, IMM(1))), true);
    Operand shift = BUILD(b, SUB_INT, IMM(31), zeros);
    /* Half the least power of two that is not below the divisor, rounded down. */
    Operand half = word_choose(b, less, BUILD(b, LSHL_INT, IMM(1), shift), IMM(0));
    if (!division.is_signed) {
        Operand excess = BUILD(b, SUB_INT, BUILD(b, ADD_INT, half, half), y.limbs[0]);
        Operand factor = magic_factor(b, word_choose(b, less, excess, IMM(0)), y);
        Operand high = BUILD(b, MULHI_UINT, n, factor);
        Operand rest =
            BUILD(b, LSHR_INT, BUILD(b, SUB_INT, n, high), BUILD(b, MIN_UINT, less, IMM(1)));
        Number quotient = word_number(b, BUILD(b, LSHR_INT, BUILD(b, ADD_INT, high, rest), shift));
        return division.wants_remainder ? remainder_after(b, x, y, quotient) : quotient;
    }
    Operand high = BUILD(b, MULHI_INT, n, magic_factor(b, half, magnitude));
    Operand floor = BUILD(b, ASHR_INT, BUILD(b, ADD_INT, high, n), shift), sign = int_sign(b, x);
    if (division.wants_remainder)
        return remainder_after(b, x, magnitude, word_number(b, BUILD(b, SUB_INT, floor, sign)));
    Operand flip = int_sign(b, y);
    return word_number(
        b, BUILD(b, SUB_INT, BUILD(b, XOR_INT, floor, flip), BUILD(b, XOR_INT, sign, flip)));
}

/*===--- The choice among them ---===*/

static bool needs_one_correction(Number x, Number y, Division division) {
    return x.bits == 32 && is_value(y.limbs[0]) && division.dividend_bits > FLOAT_QUOTIENT_BITS &&
           (division.is_signed || larger(division.dividend_bits, division.divisor_bits) < 32);
}

/* The operands have a whole number of limbs. */
static Number divide_unsigned(Builder *b, Number x, Number y, Division division) {
    uint64_t divisor;
    bool is_known = int_value(y, &divisor) && divisor;
    bool is_power = is_known && is_power_of_two(divisor);
    if (is_power && division.wants_remainder)
        return int_logic(b, OP_AND_INT, x, int_constant(b, x.bits, divisor - 1));

    if (is_power || (is_known && x.bits <= 64)) {
        Number quotient = unsigned_quotient_by(b, x, divisor, larger(division.dividend_bits, 1));
        return division.wants_remainder ? remainder_by(b, x, divisor, quotient, false) : quotient;
    }
    if (x.bits == 32 && division.dividend_bits <= FLOAT_QUOTIENT_BITS) {
        Number quotient = quotient_in_float(b, x, y);
        return division.wants_remainder ? remainder_after(b, x, y, quotient) : quotient;
    }
    if (needs_one_correction(x, y, division))
        return divide_magnitudes(b, x, y, IMM(0), division.wants_remainder);
    return (x.bits <= 64 ? divide_by_reciprocal : divide_by_bits)(b, x, y,
                                                                  division.wants_remainder);
}

Number int_divide(Builder *b, Number x, Number y, Division division) {
    uint32_t bits = x.bits;
    uint32_t needed =
        32 * limbs_for(larger(1, larger(division.dividend_bits, division.divisor_bits)));
    x = int_resize(b, x, needed, division.is_signed);
    y = int_resize(b, y, needed, division.is_signed);
    if (has_preamble(b->function) && bits == 32 && is_value(y.limbs[0]) &&
        division.dividend_bits > FLOAT_QUOTIENT_BITS && follows_from_arguments(b, y.limbs[0], 0))
        return divide_by_prepared(b, x, y, division);
    if (!division.is_signed)
        return int_resize(b, divide_unsigned(b, x, y, division), bits, false);

    Number magnitude = int_abs(b, y);
    uint64_t divisor;
    /* Not by -1, as that quotient can need a bit more than the dividend has. */
    if (int_value(magnitude, &divisor) && divisor > 1 &&
        (needed == 32 || is_power_of_two(divisor))) {
        Number quotient = signed_quotient_by(b, x, divisor);
        Number result = division.wants_remainder ? remainder_by(b, x, divisor, quotient, true)
                                                 : int_negate_if(b, int_sign(b, y), quotient);
        return int_resize(b, result, bits, true);
    }
    Operand signs = BUILD(b, XOR_INT, top_limb(x), division.wants_remainder ? IMM(0) : top_limb(y));
    Operand sign = int_sign(b, word_number(b, signs));
    if (bits == 32 && needs_one_correction(x, y, division))
        return divide_magnitudes(b, int_abs(b, x), magnitude, sign, division.wants_remainder);
    Number result =
        int_resize(b, divide_unsigned(b, int_abs(b, x), magnitude, division), bits, false);
    return int_negate_if(b, sign, result);
}

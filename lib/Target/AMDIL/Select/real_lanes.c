/* LLVM's floating-point instructions and intrinsics, on one lane. Division and square root cost as
 * little as their !fpmath and fast-math flags allow. */
#include "Target/AMDIL/Select/lanes.h"

#include <math.h>
#include <string.h>

/* The least error, in ulp, for which the hardware's reciprocal and root will do. */
#define QUICK_DIVISION_ERROR 2.5F
#define QUICK_ROOT_ERROR 2.0F

static LLVMFastMathFlags fast_math(const Lane *lane) {
    return lane->ir && LLVMCanValueUseFastMathFlags(lane->ir) ? LLVMGetFastMathFlags(lane->ir) : 0;
}

static uint32_t alu_flags(const Lane *lane) {
    LLVMFastMathFlags flags = fast_math(lane);
    return (flags & LLVMFastMathAllowReassoc ? ALU_REASSOCIATE : 0) |
           (flags & LLVMFastMathNoNaNs ? ALU_NO_NANS : 0) |
           (flags & LLVMFastMathNoSignedZeros ? ALU_NO_SIGNED_ZEROS : 0);
}

static Number unary(Builder *b, Opcode op, Number x) {
    return word_number(b, BUILD_OP(b, op, x.limbs[0]));
}

static Number times(Builder *b, Number x, double factor) {
    return real_multiply(b, x, real_constant(b, x.bits, factor));
}

/* Graphics interfaces ask for no more than the hardware gives. */
static bool is_approximate(const Selector *s, const Lane *lane) {
    return s->kernel->stage != STAGE_KERNEL || fast_math(lane) & LLVMFastMathApproxFunc;
}

static float constant_magnitude(Number x) {
    float value;
    memcpy(&value, &x.limbs[0].value, sizeof value);
    return is_value(x.limbs[0]) ? INFINITY : fabsf(value);
}

/* Then x / y is no further off than the reciprocal, and underflows if that does. */
static bool is_small_power_of_two(Number x) {
    return constant_magnitude(x) <= 1 && !(x.limbs[0].value & low_bits(fraction_bits(32)));
}

/* A step of Newton's method leaves a relative error below 2^-23, whatever the last bits of RECIP
 * are. The legacy product makes the step harmless for a zero or infinite y. */
static Number refined_reciprocal(Builder *b, Number y) {
    Operand rough = BUILD(b, RECIP_IEEE, y.limbs[0]);
    Operand error = BUILD(b, MULADD, negated(y.limbs[0]), rough, float_operand(1));
    return word_number(b, BUILD(b, MULADD_IEEE, rough, error, rough));
}

static Number divide(Selector *s, const Lane *lane) {
    Builder *b = s->b;
    Number x = lane->x, y = lane->y;
    bool is_free = is_approximate(s, lane) || fast_math(lane) & LLVMFastMathAllowReciprocal;
    if (x.bits == 64 || (!is_free && ir_allowed_error(lane->ir) < QUICK_DIVISION_ERROR))
        return real_divide(b, x, y);
    /* The reciprocal of a constant is folded, and so is correctly rounded. */
    bool needs_care = !is_free && !is_small_power_of_two(x) && constant_magnitude(y) > 0x1p126F;
    if (needs_care && !ir_is_integer_or_root(LLVMGetOperand(lane->ir, 1))) {
        /* The reciprocal of a huge divisor, or its correction, would be flushed to zero. */
        Operand is_huge =
            real_compare(b, LLVMRealOGT, as_absolute(b, y), real_constant(b, 32, 0x1p96));
        Number scale =
            int_choose(b, is_huge, real_constant(b, 32, 0x1p-32), real_constant(b, 32, 1));
        x = real_multiply(b, x, scale);
        y = real_multiply(b, y, scale);
    }
    Number inverse = needs_care ? refined_reciprocal(b, y) : unary(b, OP_RECIP_IEEE, y);
    if (same_operand(x.limbs[0], float_operand(1)))
        return inverse;
    b->flags = alu_flags(lane);
    return real_multiply(b, x, inverse);
}

static Number square_root(Selector *s, const Lane *lane) {
    bool is_quick = is_approximate(s, lane) || ir_allowed_error(lane->ir) >= QUICK_ROOT_ERROR;
    return lane->x.bits == 32 && is_quick ? unary(s->b, OP_SQRT_IEEE, lane->x)
                                          : real_square_root(s->b, lane->x);
}

static Operand compare(Builder *b, const Lane *lane) {
    LLVMRealPredicate predicate = LLVMGetFCmpPredicate(lane->ir);
    if (fast_math(lane) & LLVMFastMathNoNaNs) {
        /* The bit of LLVMRealUNO says what a NaN gives, so it can be chosen freely. */
        predicate &= ~LLVMRealUNO;
        predicate = predicate == LLVMRealONE   ? LLVMRealUNE
                    : predicate == LLVMRealORD ? LLVMRealPredicateTrue
                                               : predicate;
    }
    return real_compare(b, predicate, lane->x, lane->y);
}

static Number extreme(Builder *b, const Lane *lane) {
    LaneOp op = lane->op;
    LLVMFastMathFlags flags = fast_math(lane);
    Extreme kind = {.is_maximum = op == LANE_MAXNUM || op == LANE_MAXIMUM || op == LANE_MAXIMUMNUM,
                    .orders_zeros = op != LANE_MINNUM && op != LANE_MAXNUM &&
                                    !(flags & LLVMFastMathNoSignedZeros),
                    .keeps_nan = (op == LANE_MINIMUM || op == LANE_MAXIMUM) &&
                                 !(flags & LLVMFastMathNoNaNs)};
    b->flags = alu_flags(lane);
    return real_extreme(b, lane->x, lane->y, kind);
}

static Number scale(Builder *b, Number x, Number exponent) {
    if (exponent.bits > 32) {
        Number most = int_constant(b, exponent.bits, INT32_MAX);
        exponent = int_extreme(b, LLVMIntSGT, int_extreme(b, LLVMIntSLT, exponent, most),
                               int_not(b, most));
    }
    return real_scale(b, x, int_resize(b, exponent, 32, true).limbs[0]);
}

static Number split_exponent(Selector *s, Lane *lane) {
    Operand exponent;
    Number fraction = real_split(s->b, lane->x, &exponent);
    uint32_t bits = scalar_bits(s, scalar_type(member_type(LLVMTypeOf(lane->ir), 1)));
    lane->second = int_resize(s->b, word_number(s->b, exponent), bits, true);
    return fraction;
}

static Number split_whole(Builder *b, Lane *lane) {
    Number x = lane->x, whole = real_round(b, x, ROUND_TO_ZERO);
    lane->second = real_resize(b, whole, lane->result_bits);
    /* Infinity has no fraction either. */
    Operand is_whole = real_compare(b, LLVMRealOEQ, x, whole);
    return real_copy_sign(
        b, int_choose(b, is_whole, real_constant(b, x.bits, 0), real_subtract(b, x, whole)), x);
}

/* By repeated squaring. */
static Number integer_power(Builder *b, Number x, Number exponent) {
    Number magnitude = int_abs(b, exponent), one = real_constant(b, x.bits, 1), result = one;
    uint64_t known;
    uint32_t steps = int_value(magnitude, &known) ? 64 - __builtin_clzll(known | 1) : exponent.bits;
    for (uint32_t bit = 0; bit < steps; bit++) {
        x = bit ? real_multiply(b, x, x) : x;
        Operand is_set = BUILD(b, AND_INT, magnitude.limbs[bit / 32], IMM(1U << bit % 32));
        if (!is_imm_of(is_set, 0))
            result = int_choose(b, is_set, real_multiply(b, result, x), result);
    }
    Operand is_negative = int_sign(b, exponent);
    return is_imm_of(is_negative, 0)
               ? result
               : int_choose(b, is_negative, real_divide(b, one, result), result);
}

/* SIN and COS take half a turn either way: in turns, or on the R600 family in radians. */
static Number trigonometric(Builder *b, Opcode op, Number x) {
    Number turns = times(b, x, 0.5 / M_PI);
    turns = real_subtract(b, turns, real_round(b, turns, ROUND_TO_EVEN));
    bool takes_radians = b->function->chip->family == AMDIL_FAMILY_R600;
    return unary(b, op, takes_radians ? times(b, turns, 2 * (double)nextafterf(M_PI, 0)) : turns);
}

static Number transcendental(Builder *b, Lane *lane) {
    Number x = lane->x;
    if (x.bits == 64)
        FAIL(b, "'%s' needs the built-in library, as the hardware has it for floats only",
             name_of(callee_of(lane->ir)));
    switch (lane->op) {
    case LANE_RSQ_CLAMPED: return unary(b, OP_RECIPSQRT_CLAMPED, x);
    case LANE_SIN: return trigonometric(b, OP_SIN, x);
    case LANE_COS: return trigonometric(b, OP_COS, x);
    case LANE_SINCOS:
        lane->second = real_resize(b, trigonometric(b, OP_COS, x), lane->result_bits);
        return trigonometric(b, OP_SIN, x);
    case LANE_TAN: {
        Number sine = trigonometric(b, OP_SIN, x);
        return real_multiply(b, sine, unary(b, OP_RECIP_IEEE, trigonometric(b, OP_COS, x)));
    }
    case LANE_EXP: return unary(b, OP_EXP_IEEE, times(b, x, M_LOG2E));
    case LANE_EXP2: return unary(b, OP_EXP_IEEE, x);
    case LANE_EXP10: return unary(b, OP_EXP_IEEE, times(b, x, M_LN10 / M_LN2));
    case LANE_LOG: return times(b, unary(b, OP_LOG_IEEE, x), M_LN2);
    case LANE_LOG2: return unary(b, OP_LOG_IEEE, x);
    case LANE_LOG10: return times(b, unary(b, OP_LOG_IEEE, x), M_LN2 / M_LN10);
    default: /* Under MUL, a zero exponent makes even an infinite logarithm zero. */
        return word_number(
            b, BUILD(b, EXP_IEEE, BUILD(b, MUL, lane->y.limbs[0], BUILD(b, LOG_IEEE, x.limbs[0]))));
    }
}

static Number basic_arithmetic(Builder *b, const Lane *lane) {
    b->flags = alu_flags(lane);
    switch (lane->op) {
    case LANE_FADD: return real_add(b, lane->x, lane->y);
    case LANE_FSUB: return real_subtract(b, lane->x, lane->y);
    case LANE_FMUL: return real_multiply(b, lane->x, lane->y);
    default:
        if (lane->x.bits == 64 && b->function->chip->family < AMDIL_FAMILY_EVERGREEN)
            return real_add(b, real_multiply(b, lane->x, lane->y), lane->z);
        return real_multiply_add(b, lane->x, lane->y, lane->z);
    }
}

/* Takes and gives floats or doubles. */
static Number arithmetic(Selector *s, Lane *lane) {
    Builder *b = s->b;
    Number x = lane->x, y = lane->y;
    if (lane->op <= LANE_FMULADD)
        return basic_arithmetic(b, lane);
    if (lane->op >= LANE_MINNUM && lane->op <= LANE_MAXIMUMNUM)
        return extreme(b, lane);
    switch (lane->op) {
    case LANE_FMA: return real_fused_multiply_add(b, x, y, lane->z);
    case LANE_FDIV: return divide(s, lane);
    case LANE_FREM: return real_remainder(b, x, y);
    case LANE_SQRT: return square_root(s, lane);
    case LANE_RINT: return real_round(b, x, ROUND_TO_EVEN);
    case LANE_ROUND: return real_round(b, x, ROUND_AWAY);
    case LANE_TRUNC: return real_round(b, x, ROUND_TO_ZERO);
    case LANE_FLOOR: return real_round(b, x, ROUND_DOWN);
    case LANE_CEIL: return real_round(b, x, ROUND_UP);
    case LANE_CANONICALIZE: return real_extreme(b, x, x, (Extreme){0});
    case LANE_LDEXP: return scale(b, x, y);
    case LANE_FREXP: return split_exponent(s, lane);
    case LANE_MODF: return split_whole(b, lane);
    case LANE_POWI: return integer_power(b, x, y);
    case LANE_RSQ:
        /* RECIPSQRT_64 gives only a high word. */
        return x.bits == 64 ? real_divide(b, real_constant(b, 64, 1), real_square_root(b, x))
                            : unary(b, OP_RECIPSQRT_IEEE, x);
    default: return transcendental(b, lane);
    }
}

static Number widened(Builder *b, Number x) {
    return x.bits == 16 ? real_resize(b, x, 32) : x;
}

static Number on_widened(Selector *s, Lane *lane) {
    Builder *b = s->b;
    lane->x = widened(b, lane->x);
    lane->z = widened(b, lane->z);
    if (lane->op != LANE_LDEXP && lane->op != LANE_POWI)
        lane->y = widened(b, lane->y);
    if (lane->op == LANE_FCMP)
        return int_filled(b, 1, compare(b, lane));
    if (lane->op == LANE_LRINT || lane->op == LANE_LROUND) {
        Number whole = real_round(b, lane->x, lane->op == LANE_LRINT ? ROUND_TO_EVEN : ROUND_AWAY);
        return real_to_int(b, whole, lane->result_bits, true);
    }
    Number result = arithmetic(s, lane);
    b->flags = 0;
    return real_resize(b, result, lane->result_bits);
}

static Number from_integer(Selector *s, const Lane *lane) {
    bool is_signed = lane->op == LANE_SITOFP;
    Number x = lane->x;
    if (x.bits > 32 && ir_significant_bits(s->layout, LLVMGetOperand(lane->ir, 0), is_signed) <= 32)
        x.bits = 32;
    return int_to_real(s->b, x, lane->result_bits, is_signed);
}

Number real_lane(Selector *s, Lane *lane) {
    Builder *b = s->b;
    Number x = lane->x;
    switch (lane->op) {
    case LANE_FNEG: return real_negate(b, x);
    case LANE_FABS: return real_abs(b, x);
    case LANE_COPYSIGN: return real_copy_sign(b, x, lane->y);
    case LANE_IS_CLASS: return int_filled(b, 1, real_is_in_classes(b, x, lane->y.limbs[0].value));
    case LANE_FPCAST: return real_resize(b, x, lane->result_bits);
    case LANE_SITOFP:
    case LANE_UITOFP: return from_integer(s, lane);
    case LANE_FPTOSI:
    case LANE_FPTOUI: return real_to_int(b, x, lane->result_bits, lane->op == LANE_FPTOSI);
    case LANE_FPTOSI_SAT:
    case LANE_FPTOUI_SAT:
        return real_to_int_saturating(b, x, lane->result_bits, lane->op == LANE_FPTOSI_SAT);
    default: return on_widened(s, lane);
    }
}

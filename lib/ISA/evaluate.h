/* What each one-slot ALU opcode computes, for the simulator and for constant folding. Values are
 * bit patterns. Single-precision denormals count as zero, going in and coming out. */
#ifndef AMDIL_ISA_EVALUATE_H
#define AMDIL_ISA_EVALUATE_H

#include "amdil/opcodes.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* The simulator's loops over lanes only vectorise once these are inlined. */
#define ALU_INLINE static inline __attribute__((always_inline))

#define FLOAT_ONE 0x3f800000U
#define FLOAT_SIGN 0x80000000U
#define FLOAT_EXPONENT 0x7f800000U

ALU_INLINE float float_value(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

ALU_INLINE uint32_t float_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

ALU_INLINE double double_value(uint64_t bits) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

ALU_INLINE uint64_t double_bits(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

ALU_INLINE uint32_t alu_flush(uint32_t bits) {
    return bits & FLOAT_EXPONENT ? bits : bits & FLOAT_SIGN;
}

/* A source and a result of float arithmetic. */
ALU_INLINE float alu_in(uint32_t bits) {
    return float_value(alu_flush(bits));
}
ALU_INLINE uint32_t alu_out(float value) {
    return alu_flush(float_bits(value));
}

ALU_INLINE uint32_t alu_mask(bool condition) {
    return condition ? ~0U : 0;
}
ALU_INLINE uint32_t alu_flag(bool condition) {
    return condition ? FLOAT_ONE : 0;
}
ALU_INLINE uint32_t alu_add(uint32_t a, uint32_t b) {
    return alu_out(alu_in(a) + alu_in(b));
}
ALU_INLINE uint32_t alu_mul(uint32_t a, uint32_t b) {
    return alu_out(alu_in(a) * alu_in(b));
}
ALU_INLINE uint32_t alu_scale(uint32_t a, float factor) {
    return alu_out(alu_in(a) * factor);
}

/* Direct3D 9's multiply: zero times anything is zero. */
ALU_INLINE uint32_t alu_legacy_mul(uint32_t a, uint32_t b) {
    uint32_t product = alu_mul(a, b);
    return (a & FLOAT_EXPONENT) && (b & FLOAT_EXPONENT) ? product : 0;
}

/* The CLAMP modifier, under which a NaN gives 0. */
ALU_INLINE uint32_t alu_clamp(uint32_t a) {
    return alu_in(a) > 1 ? FLOAT_ONE : alu_in(a) > 0 ? a : 0;
}

ALU_INLINE uint32_t alu_max(uint32_t a, uint32_t b) {
    return alu_flush(alu_in(a) >= alu_in(b) ? a : b);
}

ALU_INLINE uint32_t alu_min(uint32_t a, uint32_t b) {
    return alu_flush(alu_in(a) < alu_in(b) ? a : b);
}

ALU_INLINE uint32_t alu_unless_nan(uint32_t value, uint32_t otherwise) {
    return (value & ~FLOAT_SIGN) > FLOAT_EXPONENT ? otherwise : value;
}

ALU_INLINE uint32_t alu_nan_as_infinity(uint32_t value) {
    return alu_unless_nan(value, (value & FLOAT_SIGN) | FLOAT_EXPONENT);
}

/* A NaN gives the other operand, and -0 is below +0. */
ALU_INLINE uint32_t alu_max_number(uint32_t a, uint32_t b) {
    return alu_in(a) == alu_in(b) ? alu_flush(a & b) : alu_max(a, alu_unless_nan(b, a));
}

ALU_INLINE uint32_t alu_min_number(uint32_t a, uint32_t b) {
    return alu_in(a) == alu_in(b) ? alu_flush(a | b) : alu_min(a, alu_unless_nan(b, a));
}

ALU_INLINE uint32_t alu_max_int(uint32_t a, uint32_t b) {
    return (int32_t)a > (int32_t)b ? a : b;
}
ALU_INLINE uint32_t alu_min_int(uint32_t a, uint32_t b) {
    return (int32_t)a < (int32_t)b ? a : b;
}
ALU_INLINE uint32_t alu_max_uint(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}
ALU_INLINE uint32_t alu_min_uint(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

/* The _CLAMPED and _FF opcodes replace an infinity by the largest float or by zero. */
ALU_INLINE uint32_t alu_finite(float value, float replacement) {
    return alu_out(fabsf(value) == INFINITY ? copysignf(replacement, value) : value);
}

/* Conversions to integers give 0 for a NaN. All but alu_to_low_bits saturate. */
ALU_INLINE uint32_t alu_to_int(float value) {
    uint32_t inside = (uint32_t)(int32_t)(fabsf(value) < 0x1p31F ? value : 0);
    return value >= 0x1p31F ? INT32_MAX : value <= -0x1p31F ? FLOAT_SIGN : inside;
}

/* Of a finite number, the low 32 bits of its whole part. */
ALU_INLINE uint32_t alu_to_low_bits(float value) {
    float wrapped = value - 0x1p32F * floorf(value * 0x1p-32F + 0.5F);
    return alu_to_int(fabsf(value) < 0x1p31F || isinf(value) ? value
                      : fabsf(value) < 0x1p55F               ? wrapped
                                                             : 0);
}

ALU_INLINE uint32_t alu_to_uint(float value) {
    return value >= 0x1p32F ? UINT32_MAX : (uint32_t)(value > 0 ? value : 0);
}

ALU_INLINE uint32_t alu_from_half(uint32_t half) {
    uint32_t sign = (half & 0x8000) << 16, magnitude = half & 0x7fff;
    if (magnitude < 0x400)
        return sign | float_bits((float)magnitude * 0x1p-24F);
    return sign | (magnitude >= 0x7c00 ? magnitude << 13 | FLOAT_EXPONENT
                                       : (magnitude << 13) + ((127U - 15) << 23));
}

/* Rounds to nearest even. */
ALU_INLINE uint32_t alu_to_half(uint32_t bits) {
    uint32_t sign = bits >> 16 & 0x8000, magnitude = bits & ~FLOAT_SIGN;
    if (magnitude > FLOAT_EXPONENT)
        return sign | 0x7e00 | (magnitude >> 13 & 0x3ff);
    if (float_value(magnitude) < 0x1p-14F)
        return sign | (uint32_t)rintf(float_value(magnitude) * 0x1p24F);
    magnitude += 0xfff + (magnitude >> 13 & 1) - ((127U - 15) << 23);
    return sign | alu_min_uint(magnitude >> 13, 0x7c00);
}

ALU_INLINE uint32_t alu_to_half_towards_zero(uint32_t bits) {
    uint32_t nearest = alu_to_half(bits);
    return nearest - (fabsf(float_value(alu_from_half(nearest))) > fabsf(alu_in(bits)));
}

ALU_INLINE uint32_t alu_extract_unsigned(uint32_t value, uint32_t offset, uint32_t width) {
    return value >> (offset & 31) & ((1U << (width & 31)) - 1);
}

ALU_INLINE uint32_t alu_extract_signed(uint32_t value, uint32_t offset, uint32_t width) {
    uint32_t shifted = (uint32_t)((int32_t)value >> (offset & 31)), above = -width & 31;
    return width & 31 ? (uint32_t)((int32_t)(shifted << above) >> above) : 0;
}

ALU_INLINE uint32_t alu_align(uint32_t high, uint32_t low, uint32_t bits) {
    return low >> (bits & 31) | high << 1 << (~bits & 31);
}

ALU_INLINE uint32_t alu_reverse(uint32_t a) {
    a = (a >> 1 & 0x55555555) | (a & 0x55555555) << 1;
    a = (a >> 2 & 0x33333333) | (a & 0x33333333) << 2;
    return __builtin_bswap32((a >> 4 & 0x0f0f0f0f) | (a & 0x0f0f0f0f) << 4);
}

ALU_INLINE uint32_t alu_first_high(uint32_t a) {
    return a ? (uint32_t)__builtin_clz(a) : ~0U;
}
ALU_INLINE uint64_t alu_uint24(uint32_t a) {
    return a & 0xffffff;
}
ALU_INLINE int64_t alu_int24(uint32_t a) {
    return (int32_t)(a << 8) >> 8;
}

ALU_INLINE uint32_t alu_byte_differences(uint32_t a, uint32_t b) {
    uint32_t sum = 0;
    for (unsigned shift = 0; shift < 32; shift += 8) {
        uint32_t x = a >> shift & 0xff, y = b >> shift & 0xff;
        sum += x > y ? x - y : y - x;
    }
    return sum;
}

/* Averages each byte; the low bit of c's byte rounds it up. */
ALU_INLINE uint32_t alu_byte_averages(uint32_t a, uint32_t b, uint32_t c) {
    return (a & b) + ((a ^ b) >> 1 & 0x7f7f7f7f) + ((a ^ b) & c & 0x01010101);
}

/* The step between the logarithm and the exponential of a specular term. */
ALU_INLINE uint32_t alu_mul_lit(uint32_t a, uint32_t b, uint32_t c) {
    return alu_in(b) > -FLT_MAX && alu_in(c) > 0 ? alu_legacy_mul(a, b) : float_bits(-FLT_MAX);
}

/* The sine of `turns` whole turns. Folding first keeps the zeros exact. */
ALU_INLINE uint32_t alu_sine(double turns) {
    if (fabs(turns) > 0.5)
        turns -= rint(turns);
    if (fabs(turns) > 0.25)
        turns = copysign(0.5, turns) - turns;
    return alu_out((float)sin(turns * (2 * M_PI)));
}

#define ALU_MULADD(multiply) alu_add(multiply(a, b), c)

/* X(opcode, its result in terms of the sources a, b and c), for those whose result is exact. */
#define AMDIL_EXACT_MEANINGS(X)                                                                    \
    X(MOV, a)                                                                                      \
    X(ADD, alu_add(a, b))                                                                          \
    X(MUL, alu_legacy_mul(a, b))                                                                   \
    X(MUL_IEEE, alu_mul(a, b))                                                                     \
    X(MULADD, ALU_MULADD(alu_legacy_mul))                                                          \
    X(MULADD_M2, alu_scale(ALU_MULADD(alu_legacy_mul), 2))                                         \
    X(MULADD_M4, alu_scale(ALU_MULADD(alu_legacy_mul), 4))                                         \
    X(MULADD_D2, alu_scale(ALU_MULADD(alu_legacy_mul), 0.5F))                                      \
    X(MULADD_IEEE, ALU_MULADD(alu_mul))                                                            \
    X(MULADD_IEEE_M2, alu_scale(ALU_MULADD(alu_mul), 2))                                           \
    X(MULADD_IEEE_M4, alu_scale(ALU_MULADD(alu_mul), 4))                                           \
    X(MULADD_IEEE_D2, alu_scale(ALU_MULADD(alu_mul), 0.5F))                                        \
    X(MUL_LIT, alu_mul_lit(a, b, c))                                                               \
    X(FMA, alu_out(fmaf(alu_in(a), alu_in(b), alu_in(c))))                                         \
    X(MAX, alu_max(a, b))                                                                          \
    X(MIN, alu_min(a, b))                                                                          \
    X(MAX_DX10, alu_max_number(a, b))                                                              \
    X(MIN_DX10, alu_min_number(a, b))                                                              \
    X(FRACT, alu_out(alu_in(a) - floorf(alu_in(a))))                                               \
    X(TRUNC, float_bits(truncf(alu_in(a))))                                                        \
    X(CEIL, float_bits(ceilf(alu_in(a))))                                                          \
    X(RNDNE, float_bits(rintf(alu_in(a))))                                                         \
    X(FLOOR, float_bits(floorf(alu_in(a))))                                                        \
    X(SETE, alu_flag(alu_in(a) == alu_in(b)))                                                      \
    X(SETGT, alu_flag(alu_in(a) > alu_in(b)))                                                      \
    X(SETGE, alu_flag(alu_in(a) >= alu_in(b)))                                                     \
    X(SETNE, alu_flag(alu_in(a) != alu_in(b)))                                                     \
    X(SETE_DX10, alu_mask(alu_in(a) == alu_in(b)))                                                 \
    X(SETGT_DX10, alu_mask(alu_in(a) > alu_in(b)))                                                 \
    X(SETGE_DX10, alu_mask(alu_in(a) >= alu_in(b)))                                                \
    X(SETNE_DX10, alu_mask(alu_in(a) != alu_in(b)))                                                \
    X(SETE_INT, alu_mask(a == b))                                                                  \
    X(SETGT_INT, alu_mask((int32_t)a > (int32_t)b))                                                \
    X(SETGE_INT, alu_mask((int32_t)a >= (int32_t)b))                                               \
    X(SETNE_INT, alu_mask(a != b))                                                                 \
    X(SETGT_UINT, alu_mask(a > b))                                                                 \
    X(SETGE_UINT, alu_mask(a >= b))                                                                \
    X(CNDE, alu_in(a) == 0 ? b : c)                                                                \
    X(CNDGT, alu_in(a) > 0 ? b : c)                                                                \
    X(CNDGE, alu_in(a) >= 0 ? b : c)                                                               \
    X(CNDE_INT, a == 0 ? b : c)                                                                    \
    X(CNDGT_INT, (int32_t)a > 0 ? b : c)                                                           \
    X(CNDGE_INT, (int32_t)a >= 0 ? b : c)                                                          \
    X(AND_INT, (a & b))                                                                            \
    X(OR_INT, a | b)                                                                               \
    X(XOR_INT, a ^ b)                                                                              \
    X(NOT_INT, ~a)                                                                                 \
    X(LSHL_INT, a << (b & 31))                                                                     \
    X(LSHR_INT, a >> (b & 31))                                                                     \
    X(ASHR_INT, (uint32_t)((int32_t)a >> (b & 31)))                                                \
    X(ADD_INT, a + b)                                                                              \
    X(SUB_INT, a - b)                                                                              \
    X(ADDC_UINT, (uint32_t)(a + b < a))                                                            \
    X(SUBB_UINT, (uint32_t)(a < b))                                                                \
    X(MAX_INT, alu_max_int(a, b))                                                                  \
    X(MIN_INT, alu_min_int(a, b))                                                                  \
    X(MAX_UINT, alu_max_uint(a, b))                                                                \
    X(MIN_UINT, alu_min_uint(a, b))                                                                \
    X(MULLO_INT, (a * b))                                                                          \
    X(MULLO_UINT, (a * b))                                                                         \
    X(MULHI_INT, (uint32_t)((int64_t)(int32_t)a * (int32_t)b >> 32))                               \
    X(MULHI_UINT, (uint32_t)((uint64_t)a * b >> 32))                                               \
    X(MUL_UINT24, (uint32_t)(alu_uint24(a) * alu_uint24(b)))                                       \
    X(MULHI_UINT24, (uint32_t)(alu_uint24(a) * alu_uint24(b) >> 32))                               \
    X(MULADD_UINT24, (uint32_t)(alu_uint24(a) * alu_uint24(b)) + c)                                \
    X(MUL_INT24, (uint32_t)(alu_int24(a) * alu_int24(b)))                                          \
    X(MULHI_INT24, (uint32_t)(alu_int24(a) * alu_int24(b) >> 32))                                  \
    X(MULADD_INT24, (uint32_t)(alu_int24(a) * alu_int24(b)) + c)                                   \
    X(BFE_UINT, alu_extract_unsigned(a, b, c))                                                     \
    X(BFE_INT, alu_extract_signed(a, b, c))                                                        \
    X(BFI_INT, (a & b) | (~a & c))                                                                 \
    X(BFM_INT, ((1U << (a & 31)) - 1) << (b & 31))                                                 \
    X(BFREV_INT, alu_reverse(a))                                                                   \
    X(BIT_ALIGN_INT, alu_align(a, b, c))                                                           \
    X(BYTE_ALIGN_INT, alu_align(a, b, c * 8))                                                      \
    X(BCNT_INT, (uint32_t)__builtin_popcount(a))                                                   \
    X(FFBH_UINT, alu_first_high(a))                                                                \
    X(FFBH_INT, alu_first_high((int32_t)a < 0 ? ~a : a))                                           \
    X(FFBL_INT, a ? (uint32_t)__builtin_ctz(a) : ~0U)                                              \
    X(LERP_UINT, alu_byte_averages(a, b, c))                                                       \
    X(SAD_ACCUM_UINT, alu_byte_differences(a, b) + c)                                              \
    X(SAD_ACCUM_HI_UINT, (alu_byte_differences(a, b) << 16) + c)                                   \
    X(FLT_TO_INT, alu_to_low_bits(alu_in(a)))                                                      \
    X(FLT_TO_INT_TRUNC, alu_to_int(alu_in(a)))                                                     \
    X(FLT_TO_INT_FLOOR, alu_to_int(floorf(alu_in(alu_nan_as_infinity(a)))))                        \
    X(FLT_TO_INT_RPI, alu_to_int(floorf(alu_in(alu_unless_nan(a, FLOAT_EXPONENT)) + 0.5F)))        \
    X(FLT_TO_UINT, alu_to_uint(alu_in(a)))                                                         \
    X(INT_TO_FLT, float_bits((float)(int32_t)a))                                                   \
    X(UINT_TO_FLT, float_bits((float)a))                                                           \
    X(UBYTE0_FLT, float_bits((float)(a & 0xff)))                                                   \
    X(UBYTE1_FLT, float_bits((float)(a >> 8 & 0xff)))                                              \
    X(UBYTE2_FLT, float_bits((float)(a >> 16 & 0xff)))                                             \
    X(UBYTE3_FLT, float_bits((float)(a >> 24)))                                                    \
    X(FLT32_TO_FLT16, alu_to_half(a))                                                              \
    X(FLT32_TO_FLT16_RTZ, alu_to_half_towards_zero(a))                                             \
    X(FLT16_TO_FLT32, alu_from_half(a))

/* The same for the opcodes whose accuracy is unknown. SIN and COS take turns. */
#define AMDIL_APPROXIMATE_MEANINGS(X)                                                              \
    X(RECIP_IEEE, alu_out(1 / alu_in(a)))                                                          \
    X(RECIP_CLAMPED, alu_finite(1 / alu_in(a), FLT_MAX))                                           \
    X(RECIP_FF, alu_finite(1 / alu_in(a), 0))                                                      \
    X(RECIPSQRT_IEEE, alu_out((float)(1 / sqrt((double)alu_in(a)))))                               \
    X(RECIPSQRT_CLAMPED, alu_finite((float)(1 / sqrt((double)alu_in(a))), FLT_MAX))                \
    X(RECIPSQRT_FF, alu_finite((float)(1 / sqrt((double)alu_in(a))), 0))                           \
    X(SQRT_IEEE, alu_out(sqrtf(alu_in(a))))                                                        \
    X(RECIP_UINT, a > 1 ? (uint32_t)(0x1p32 / a) : UINT32_MAX)                                     \
    X(EXP_IEEE, alu_out(exp2f(alu_in(a))))                                                         \
    X(LOG_IEEE, alu_out(log2f(alu_in(a))))                                                         \
    X(LOG_CLAMPED, alu_max(float_bits(-FLT_MAX), alu_out(log2f(alu_in(a)))))                       \
    X(SIN, alu_sine(alu_in(a)))                                                                    \
    X(COS, alu_sine(0.25 - fabsf(alu_in(a))))

/* False for an opcode that does more than map its own sources to a result. Modifiers are the
 * caller's, and so is dividing an R600's angle by 2 pi. */
static inline bool amdil_evaluate(AmdilAluOp op, uint32_t a, uint32_t b, uint32_t c,
                                  uint32_t *result) {
    switch (op) {
#define X(name, expression)                                                                        \
    case AMDIL_ALU_##name: *result = (expression); return true;
        AMDIL_EXACT_MEANINGS(X)
        AMDIL_APPROXIMATE_MEANINGS(X)
#undef X
    default: return false;
    }
}

#endif

/* Sine and cosine. Both reduce their operand by a multiple of pi and share one polynomial. All the
 * elements of a call share one branch, which only operands above NEAR_LIMIT take. */
#include "builtin.h"

#define NEAR_LIMIT 4096.0f

/* sin(x) or cos(x) is the sine of `angle`, which is within pi / 2 of zero, with `sign` flipped. */
typedef struct {
    float angle;
    uint sign;
} Reduced;

/* Subtracts pi in pieces of 12 bits, whose products with n are exact. */
static Reduced reduce_near(float x, bool is_cosine) {
    float rounded = is_cosine ? mad(x, M_1_PI_F, 0.5f) + ROUNDER : mad(x, M_1_PI_F, ROUNDER);
    float n = is_cosine ? (rounded - ROUNDER) - 0.5f : rounded - ROUNDER;
    float angle = mad(n, 0x1.2aep-17f, mad(n, -0x1.922p1f, x));
    angle = mad(n, -0x1.184698p-43f, mad(n, 0x1.deap-30f, angle));
    return (Reduced){angle, as_uint(rounded) << 31};
}

static uint shift_in(uint high, uint low, uint count) {
    return high << count | low >> 1 >> (31 - count);
}

/* x / pi modulo 2, in units of 2^-63. Only 96 bits of 1 / pi bear on it; x is at least 2^-7. */
static ulong half_turns(uint bits) {
    uint position = (bits >> 23) - 119;
    uint8 words = (uint8)(0, 0x517cc1b7, 0x27220a94, 0xfe13abe8, 0xfa9a6ee0, 0x6db14acc, 0x9e21c820,
                          0xff28b1d5);
    words = position & 128 ? words.s45677777 : position & 64 ? words.s23456777 : words;
    uint4 window = position & 32 ? words.s1234 : words.s0123;
    uint high = shift_in(window.x, window.y, position & 31);
    uint middle = shift_in(window.y, window.z, position & 31);
    uint low = shift_in(window.z, window.w, position & 31);
    uint mantissa = (bits & 0x7fffff) | 0x800000;
    return upsample(mantissa * high, mul_hi(mantissa, low)) + (ulong)mantissa * middle;
}

static Reduced reduce_far(float x, bool is_cosine) {
    const ulong quarter_turn = 1ul << 62;
    ulong turns = half_turns(as_uint(fabs(x))) + (is_cosine ? quarter_turn : 0);
    long fraction = turns << 1;
    uint sign = (turns + quarter_turn) >> 32 ^ fraction >> 32 ^ (is_cosine ? 0 : as_uint(x));

    /* Multiplying by pi as integers leaves the conversion as the only rounding. */
    ulong magnitude = abs(fraction);
    uint zeros = clz((uint)(magnitude >> 32) | 1);
    float angle = mul_hi(shift_in(magnitude >> 32, magnitude, zeros), 0xc90fdaa2u);
    return (Reduced){mad(x, 0.0f, angle * as_float((127 - 30 - zeros) << 23)), sign & SIGN_BIT};
}

static float sine_of(Reduced reduced) {
    float r = flip_sign(reduced.angle, reduced.sign), square = reduced.angle * reduced.angle;
    float curve = mad(square * square, mad(square, 0x1.5dc7cep-19f, -0x1.9f70e6p-13f),
                      mad(square, 0x1.110edap-7f, -0x1.55554cp-3f));
    return mad(r * square, curve, r);
}

static Reduced reduce_either(float x, bool is_cosine, Reduced near) {
    Reduced far = reduce_far(x, is_cosine);
    bool is_far = fabs(x) > NEAR_LIMIT;
    return (Reduced){is_far ? far.angle : near.angle, is_far ? far.sign : near.sign};
}

/* Whichever result the caller ignores is optimised away. */
static void sine_and_cosine(int count, const float *x, float *sines, float *cosines) {
    Reduced for_sine[4], for_cosine[4];
    float largest = fabs(x[0]);
#pragma unroll
    for (int i = 0; i < count; i++) {
        for_sine[i] = reduce_near(x[i], false);
        for_cosine[i] = reduce_near(x[i], true);
        largest = fmax(largest, fabs(x[i]));
    }
    if (largest > NEAR_LIMIT) {
#pragma unroll
        for (int i = 0; i < count; i++) {
            for_sine[i] = reduce_either(x[i], false, for_sine[i]);
            for_cosine[i] = reduce_either(x[i], true, for_cosine[i]);
        }
    }
#pragma unroll
    for (int i = 0; i < count; i++) {
        float sine = sine_of(for_sine[i]);
        sines[i] = x[i] == 0 ? x[i] : sine;
        cosines[i] = sine_of(for_cosine[i]);
    }
}

#define DEFINE_SINCOS(Type, count, space)                                                          \
    BUILTIN Type sincos(Type x, space Type *cosine) {                                              \
        Type sines, cosines;                                                                       \
        sine_and_cosine(count, (float *)&x, (float *)&sines, (float *)&cosines);                   \
        *cosine = cosines;                                                                         \
        return sines;                                                                              \
    }

#define DEFINE_FOR_TYPE(Type, count)                                                               \
    DEFINE_SINCOS(Type, count, private)                                                            \
    DEFINE_SINCOS(Type, count, local)                                                              \
    DEFINE_SINCOS(Type, count, global)                                                             \
    BUILTIN Type sin(Type x) {                                                                     \
        Type cosine;                                                                               \
        return sincos(x, &cosine);                                                                 \
    }                                                                                              \
    BUILTIN Type cos(Type x) {                                                                     \
        Type cosine;                                                                               \
        sincos(x, &cosine);                                                                        \
        return cosine;                                                                             \
    }

/* Wider vectors are rare, and use the scalar version. */
DEFINE_FOR_TYPE(float, 1)
DEFINE_FOR_TYPE(float2, 2)
DEFINE_FOR_TYPE(float3, 3)
DEFINE_FOR_TYPE(float4, 4)

BUILTIN float half_sin(float x) { return sin(x); }
BUILTIN float half_cos(float x) { return cos(x); }

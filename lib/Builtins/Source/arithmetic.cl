/* Exact arithmetic: fma, fdim, square roots, and remainders of doubles, for which libclc
 * gives a NaN when the dividend is huge. */
#include "builtin.h"

/* The target does both exactly, and where there is no FMA it does so without branches. */
BUILTIN float fma(float a, float b, float c) { return __builtin_fmaf(a, b, c); }
BUILTIN double sqrt(double x) { return __builtin_sqrt(x); }

/* Clang would give __builtin_sqrtf an !fpmath. */
float exact_root(float x) __asm("llvm.sqrt.f32");
BUILTIN float rounded_sqrt(float x) { return exact_root(x); }

/* |x| modulo |y|, and the low bits of the quotient, by long division in digits of 24 bits. */
static double divide(double x, double y, uint *quotient) {
    double rest = isinf(x) || y == 0 || isnan(y) ? NAN : fabs(x);
    *quotient = 0;
    while (rest >= fabs(y)) {
        int shift = max(ilogb(rest) - ilogb(y) - 24, 0);
        double divisor = ldexp(fabs(y), shift);
        uint digit = rest / divisor;
        rest = fma(-(double)digit, divisor, rest);
        bool overshot = rest < 0;
        rest += overshot ? divisor : 0;
        *quotient += shift < 32 ? (digit - overshot) << shift : 0;
    }
    return rest;
}

BUILTIN double fmod(double x, double y) {
    uint quotient;
    return copysign(divide(x, y, &quotient), x);
}

BUILTIN double remquo(double x, double y, private int *low_bits) {
    uint quotient;
    double rest = divide(x, y, &quotient), gap = fabs(y) - rest;
    bool rounds_up = rest > gap || (rest == gap && quotient % 2);
    int magnitude = (quotient + rounds_up) % 128;
    *low_bits = signbit(x) != signbit(y) ? -magnitude : magnitude;
    return (rounds_up ? -gap : rest) * copysign(1.0, x);
}

#define DEFINE_REMQUO(space)                                                                       \
    BUILTIN double remquo(double x, double y, space int *low_bits) {                               \
        int bits;                                                                                  \
        double rest = remquo(x, y, &bits);                                                         \
        *low_bits = bits;                                                                          \
        return rest;                                                                               \
    }

DEFINE_REMQUO(local)
DEFINE_REMQUO(global)

/* libclc's for floats gives the wrong zero beside a denormal divisor. */
#define DEFINE_REMAINDER(Real)                                                                     \
    BUILTIN Real remainder(Real x, Real y) {                                                       \
        int low_bits;                                                                              \
        return remquo(x, y, &low_bits);                                                            \
    }

DEFINE_REMAINDER(float)
DEFINE_REMAINDER(double)

/* libclc's can give -0. */
#define DEFINE_FDIM(Real)                                                                          \
    BUILTIN Real fdim(Real x, Real y) { return x <= y ? 0 : x - y; }

DEFINE_FDIM(float)
DEFINE_FDIM(double)

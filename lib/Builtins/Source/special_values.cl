/* libclc's functions, with the special values that they get wrong put right. */
#include "builtin.h"

#define KEEP_SIGN_OF_ZERO(name)                                                                    \
    BUILTIN double libclc_##name(double x);                                                        \
    BUILTIN double name(double x) { return x == 0 ? x : libclc_##name(x); }

KEEP_SIGN_OF_ZERO(asin)
KEEP_SIGN_OF_ZERO(asinpi)
KEEP_SIGN_OF_ZERO(atan)
KEEP_SIGN_OF_ZERO(atanpi)
KEEP_SIGN_OF_ZERO(erf)
KEEP_SIGN_OF_ZERO(expm1)
KEEP_SIGN_OF_ZERO(sin)
KEEP_SIGN_OF_ZERO(tan)

#define DEFINE_SINCOS(space)                                                                       \
    BUILTIN double libclc_sincos(double x, space double *cosine);                                  \
    BUILTIN double sincos(double x, space double *cosine) {                                        \
        double sine = libclc_sincos(x, cosine);                                                    \
        return x == 0 ? x : sine;                                                                  \
    }

DEFINE_SINCOS(private)
DEFINE_SINCOS(local)
DEFINE_SINCOS(global)

/* OpenCL fixes the sign of each zero of these. */
#define DEFINE_HALF_TURNS(Real)                                                                    \
    BUILTIN Real libclc_sinpi(Real x);                                                             \
    BUILTIN Real libclc_cospi(Real x);                                                             \
    BUILTIN Real libclc_tanpi(Real x);                                                             \
    BUILTIN Real cospi(Real x) { return libclc_cospi(x) + 0; }                                     \
    BUILTIN Real sinpi(Real x) {                                                                   \
        Real sine = libclc_sinpi(x);                                                               \
        return sine == 0 ? 0 * x : sine;                                                           \
    }                                                                                              \
    BUILTIN Real tanpi(Real x) {                                                                   \
        Real tangent = libclc_tanpi(x), turns = x * (Real)0.5f;                                    \
        return tangent == 0 ? 0 * (trunc(turns) == turns ? x : -x) : tangent;                      \
    }

DEFINE_HALF_TURNS(float)
DEFINE_HALF_TURNS(double)

/* A denormal float compares as a zero, and the product makes it one. */
#define DEFINE_SIGNS(Real)                                                                         \
    BUILTIN Real sign(Real x) { return x > 0 ? 1 : x < 0 ? -1 : x == 0 ? 0 * x : 0; }              \
    BUILTIN Real normalize(Real x) { return x > 0 ? 1 : x < 0 ? -1 : 0 * x; }

DEFINE_SIGNS(float)
DEFINE_SIGNS(double)

#define DEFINE_FRACT(Real, space, below_one)                                                       \
    BUILTIN Real fract(Real x, space Real *whole) {                                                \
        *whole = floor(x);                                                                         \
        Real part = x - floor(x);                                                                  \
        return x == 0 || isinf(x) ? copysign((Real)0, x) : part == 1 ? below_one : part;           \
    }

/* So near zero, gamma(x) is 1 / x on both sides, and libclc's reflection underflows. */
#define DEFINE_LGAMMA_R(Real, space)                                                               \
    BUILTIN Real libclc_lgamma_r(Real x, space int *sign);                                         \
    BUILTIN Real lgamma_r(Real x, space int *sign) {                                               \
        bool is_tiny = fabs(x) < 0x1p-56f;                                                         \
        Real value = libclc_lgamma_r(is_tiny ? fabs(x) : x, sign);                                 \
        *sign = x <= 0 && x == trunc(x) ? 0 : is_tiny && x < 0 ? -1 : *sign;                       \
        return isinf(x) ? INFINITY : value;                                                        \
    }

#define DEFINE_WITH_POINTER_TO(space)                                                              \
    DEFINE_FRACT(float, space, 0x1.fffffep-1f)                                                     \
    DEFINE_FRACT(double, space, 0x1.fffffffffffffp-1)                                              \
    DEFINE_LGAMMA_R(float, space)                                                                  \
    DEFINE_LGAMMA_R(double, space)

DEFINE_WITH_POINTER_TO(private)
DEFINE_WITH_POINTER_TO(local)
DEFINE_WITH_POINTER_TO(global)

#define DEFINE_LGAMMA(Real)                                                                        \
    BUILTIN Real lgamma(Real x) {                                                                  \
        int sign;                                                                                  \
        return lgamma_r(x, &sign);                                                                 \
    }

DEFINE_LGAMMA(float)
DEFINE_LGAMMA(double)

/* A larger exponent gives the same power, but overflows inside libclc and ends as a NaN. */
static double bounded_exponent(double y) {
    return isfinite(y) && fabs(y) > 0x1p70 ? copysign(0x1p70, y) : y;
}

BUILTIN double libclc_pow(double x, double y);
BUILTIN double libclc_powr(double x, double y);
BUILTIN double pow(double x, double y) { return libclc_pow(x, bounded_exponent(y)); }
BUILTIN double powr(double x, double y) { return libclc_powr(x, bounded_exponent(y)); }

/* Stores of halves, each in terms of libclc's store of floats that rounds to nearest. Its directed
 * stores lose tiny values, and those of doubles take a 64-bit size_t. */
#include "builtin.h"

#define LARGEST_HALF 65504.0f

/* Truncates, and sets the last bit if that lost anything. Rounding the result to a half then gives
 * what rounding the double would. The range kept is far wider than a half's. */
static float round_to_odd(double x) {
    ulong bits = as_ulong(x);
    uint high = (bits >> 32) & ~SIGN_BIT;
    uint exponent = clamp(high >> 20, 1023u - 64, 1023u + 64) - (1023 - 127);
    uint magnitude = exponent << 23 | ((uint)(bits >> 29) & 0x7fffff) | ((uint)bits << 3 != 0);
    float special = x;
    return high >= 0x7ff00000 || bits << 1 == 0
               ? special
               : flip_sign(as_float(magnitude), (bits >> 32) & SIGN_BIT);
}

/* The distance between the halves around x. */
static float spacing_at(float x) {
    return as_float(as_uint(clamp(fabs(x), 0x1p-14f, 0x1p16f)) & 0x7f800000) * 0x1p-10f;
}

static float in_spacings(float x) { return x * reciprocal_of_power_of_two(spacing_at(x)); }

/* These round to a float that is a half, or that overflows where the half should. */
static float round_up(float x) {
    float rounded = ceil(in_spacings(x)) * spacing_at(x);
    return x < -LARGEST_HALF && x != -INFINITY ? -LARGEST_HALF : rounded;
}

static float round_down(float x) { return -round_up(-x); }
static float round_to_zero(float x) { return copysign(round_down(fabs(x)), x); }
static float leave(float x) { return x; }

#define DEFINE_STORE(name, nearest, n, count, space, Real, narrow, round)                          \
    BUILTIN void name(Real##n data, size_t offset, space half *to) {                               \
        float##n rounded = 0;                                                                      \
        _Pragma("unroll") for (int i = 0; i < count; i++)                                          \
            ((float *)&rounded)[i] = round(narrow(((Real *)&data)[i]));                            \
        nearest(rounded, offset, to);                                                              \
    }

#define DEFINE_STORES_TO(space, name, n, count)                                                    \
    DEFINE_STORE(name##_rte, name, n, count, space, float, leave, leave)                           \
    DEFINE_STORE(name##_rtz, name, n, count, space, float, leave, round_to_zero)                   \
    DEFINE_STORE(name##_rtp, name, n, count, space, float, leave, round_up)                        \
    DEFINE_STORE(name##_rtn, name, n, count, space, float, leave, round_down)                      \
    DEFINE_STORE(name, name, n, count, space, double, round_to_odd, leave)                         \
    DEFINE_STORE(name##_rte, name, n, count, space, double, round_to_odd, leave)                   \
    DEFINE_STORE(name##_rtz, name, n, count, space, double, round_to_odd, round_to_zero)           \
    DEFINE_STORE(name##_rtp, name, n, count, space, double, round_to_odd, round_up)                \
    DEFINE_STORE(name##_rtn, name, n, count, space, double, round_to_odd, round_down)

#define DEFINE_STORES(name, n, count)                                                              \
    DEFINE_STORES_TO(private, name, n, count)                                                      \
    DEFINE_STORES_TO(local, name, n, count)                                                        \
    DEFINE_STORES_TO(global, name, n, count)

#define DEFINE_VECTOR_STORES(n)                                                                    \
    DEFINE_STORES(vstore_half##n, n, n)                                                            \
    DEFINE_STORES(vstorea_half##n, n, n)

DEFINE_STORES(vstore_half, , 1)
FOR_EACH_VECTOR_WIDTH(DEFINE_VECTOR_STORES)

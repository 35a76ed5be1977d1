/* What a call compiled with -cl-fast-relaxed-math or -cl-unsafe-math-optimizations uses in place of
 * the function without the prefix: the hardware's own approximations. */
#include "builtin.h"

#define DEFINE_AS_NATIVE(name)                                                                     \
    BUILTIN float relaxed_##name(float x) { return native_##name(x); }

DEFINE_AS_NATIVE(sin)
DEFINE_AS_NATIVE(cos)
DEFINE_AS_NATIVE(tan)
DEFINE_AS_NATIVE(exp)
DEFINE_AS_NATIVE(exp2)
DEFINE_AS_NATIVE(exp10)
DEFINE_AS_NATIVE(log)
DEFINE_AS_NATIVE(log2)
DEFINE_AS_NATIVE(log10)

BUILTIN float relaxed_sincos(float x, private float *cosine) {
    *cosine = native_cos(x);
    return native_sin(x);
}

BUILTIN float relaxed_powr(float x, float y) {
    return is_small_constant_power(y) ? small_power(x, y) : native_powr(x, y);
}

BUILTIN float relaxed_pow(float x, float y) {
    if (is_small_constant_power(y))
        return small_power(x, y);
    float magnitude = native_powr(fabs(x), y);
    return apply_sign_of_power(y == 0 ? 1 : magnitude, x, y);
}

BUILTIN float relaxed_hypot(float x, float y) { return native_sqrt(mad(x, x, y * y)); }

#define DEFINE_GEOMETRY(Type)                                                                      \
    BUILTIN float relaxed_length(Type p) { return fast_length(p); }                                \
    BUILTIN float relaxed_distance(Type p, Type q) { return fast_distance(p, q); }                 \
    BUILTIN Type relaxed_normalize(Type p) { return fast_normalize(p); }

DEFINE_GEOMETRY(float2)
DEFINE_GEOMETRY(float3)
DEFINE_GEOMETRY(float4)

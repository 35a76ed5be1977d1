/* Lengths and directions that neither overflow nor underflow on the way, and take no branch. */
#include "builtin.h"

/* A power of two near the largest element. It and its reciprocal are normal numbers. */
static float unit_for(float largest) {
    return as_float(as_uint(clamp(largest, 0x1p-126f, 0x1p126f)) & 0x7f800000);
}

static BUILTIN float largest_of(float2 p) { return fmax(fabs(p.x), fabs(p.y)); }
static BUILTIN float largest_of(float3 p) { return fmax(largest_of(p.xy), fabs(p.z)); }
static BUILTIN float largest_of(float4 p) { return fmax(largest_of(p.xy), largest_of(p.zw)); }

#define DEFINE_LENGTH(Type)                                                                        \
    BUILTIN float length(Type p) {                                                                 \
        float unit = unit_for(largest_of(p));                                                      \
        Type scaled = p * reciprocal_of_power_of_two(unit);                                        \
        return sqrt(dot(scaled, scaled)) * unit;                                                   \
    }                                                                                              \
    BUILTIN float distance(Type p, Type q) { return length(p - q); }

DEFINE_LENGTH(float2)
DEFINE_LENGTH(float3)
DEFINE_LENGTH(float4)

/* With a step of Newton's method, as normalize has no room for an error in RECIPSQRT's last bit. */
static float refined_rsqrt(float x) {
    float rough = rsqrt(x);
    return mad(mad(x * rough, -rough, 1.0f), 0.5f * rough, rough);
}

/* Beside an infinite element, the finite ones count as zeros. A vector of zeros stays as it is. */
#define DEFINE_NORMALIZE(Type)                                                                     \
    BUILTIN Type normalize(Type p) {                                                               \
        float largest = largest_of(p);                                                             \
        float factor = isinf(largest) ? 0 : reciprocal_of_power_of_two(unit_for(largest));         \
        Type scaled = p == INFINITY ? 1.0f : p == -INFINITY ? -1.0f : p * factor;                  \
        float square = dot(scaled, scaled);                                                        \
        return scaled * (square == 0 ? 1 : refined_rsqrt(square));                                 \
    }

DEFINE_NORMALIZE(float2)
DEFINE_NORMALIZE(float3)
DEFINE_NORMALIZE(float4)

/* What our built-ins share. A function of scalars also serves every vector width, unless a version
 * for that width is defined. Each must keep its error bound whether or not mad is fused. */
#ifndef AMDIL_BUILTINS_BUILTIN_H
#define AMDIL_BUILTINS_BUILTIN_H

/* With the implicit declarations, defining one overload would hide the rest. */
#include <opencl-c.h>

#define BUILTIN __attribute__((overloadable))

/* A constant by the time that a program is optimised (archive.h). */
__attribute__((const)) int __amdil_chip_has_int24(void);

/* A sum of this and a number below 2^22 is rounded to an integer, which its low bits hold. */
#define ROUNDER 0x1.8p23f

#define SIGN_BIT 0x80000000u

#define FOR_EACH_VECTOR_WIDTH(define) define(2) define(3) define(4) define(8) define(16)

static inline float flip_sign(float x, uint sign) {
    return as_float(as_uint(x) ^ sign);
}

static inline float reciprocal_of_power_of_two(float x) {
    return as_float(0x7f000000 - as_uint(x));
}

/* Given the magnitude of pow(x, y), supplies its sign, or a NaN. */
static inline float apply_sign_of_power(float magnitude, float x, float y) {
    bool is_integer = trunc(y) == y;
    bool is_odd = is_integer && trunc(0.5f * y) != 0.5f * y;
    float power = flip_sign(magnitude, is_odd ? as_uint(x) & SIGN_BIT : 0);
    return !is_integer && x < 0 && x != -INFINITY ? NAN : power;
}

/* Whether multiplying is cheaper than pow(x, y) and within its 16 ulp. */
static inline bool is_small_constant_power(float y) {
    return __builtin_constant_p(y) && trunc(y) == y && y >= -4 && y <= 8;
}

static inline float small_power(float x, int n) {
    float base = n < 0 ? 1 / x : x, square = base * base, fourth = square * square;
    uint bits = abs(n);
    return (bits & 1 ? base : 1) * (bits & 2 ? square : 1) * (bits & 4 ? fourth : 1) *
           (bits & 8 ? fourth * fourth : 1);
}

#endif

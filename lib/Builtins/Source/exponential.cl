/* Exponentials, logarithms and powers without tables or branches: on this hardware a table costs a
 * fetch clause. The hardware's own EXP and LOG, whose accuracy is unconfirmed, supply only special
 * values and seeds. Polynomials are minimax fits, grouped to fill the ALU's slots. */
#include "builtin.h"

/* c0 + c1 x + c2 x^2 + c3 x^3. */
static float cubic(float x, float c0, float c1, float c2, float c3) {
    return mad(x * x, mad(x, c3, c2), mad(x, c1, c0));
}

/* mantissa * 2^n for an x whose exponential is a normal number, and otherwise its limit. */
static float exponential(float mantissa, float rounded_n, float x, float lowest, float highest) {
    float normal = as_float(as_uint(mantissa) + (as_uint(rounded_n) << 23));
    float limit = x < 0 ? 0 : x * INFINITY;
    return clamp(x, lowest, highest) == x ? normal : limit;
}

BUILTIN float exp2(float x) {
    float r = x - rint(x);
    float tail = cubic(r, 0x1.c6af7ap-5f, 0x1.3b2dd2p-7f, 0x1.5f0948p-10f, 0x1.417a9cp-13f);
    float slope = mad(r * r, tail, mad(r, 0x1.ebfbdcp-3f, 0x1.62e43p-1f));
    return exponential(mad(r, slope, 1.0f), x + ROUNDER, x, -126, 0x1.fffffep6f);
}

BUILTIN float exp(float x) {
    float rounded = mad(x, M_LOG2E_F, ROUNDER), n = rounded - ROUNDER;
    float r = mad(n, -0x1.7f7d1cp-20f, mad(n, -0x1.62e4p-1f, x)), square = r * r;
    float tail = mad(square, 0x1.6a4d7p-10f, mad(r, 0x1.12398ap-7f, 0x1.5558bp-5f));
    float low = mad(square, mad(r, 0x1.555492p-3f, 0x1.fffffcp-2f), 1 + r);
    return exponential(mad(square * square, tail, low), rounded, x, -0x1.5d589ep6f, 0x1.62e42ep6f);
}

BUILTIN float exp10(float x) {
    float rounded = mad(x, 0x1.a934fp1f, ROUNDER), n = rounded - ROUNDER;
    float r = mad(n, -0x1.3509f8p-18f, mad(n, -0x1.344p-2f, x));
    float tail = cubic(r, 0x1.046f9cp1f, 0x1.2bd9fep0f, 0x1.156a38p-1f, 0x1.a63d3ep-3f);
    float slope = mad(r * r, tail, mad(r, 0x1.53524ap1f, 0x1.26bb1cp1f));
    return exponential(mad(r, slope, 1.0f), rounded, x, -0x1.2f703p5f, 0x1.344134p5f);
}

/* x = 2^exponent * (1 + fraction), where 1 + fraction is within a factor of sqrt(2) of 1. */
typedef struct {
    float exponent, fraction;
} Factors;

static Factors factor(float x) {
    const int root_of_half = 0x3f3504f3;
    int offset = as_int(x) - root_of_half;
    return (Factors){offset >> 23, as_float((offset & 0x7fffff) + root_of_half) - 1};
}

static bool is_positive_normal(float x) { return as_uint(x) - 0x00800000u < 0x7f000000u; }

static float log_or_special(float x, float logarithm) {
    float special = native_log2(x);
    return is_positive_normal(x) ? logarithm : special;
}

/* (log(1 + f) - f) / f^2. */
static float log_curve(float f) {
    float low = cubic(f, -0x1.fffffap-2f, 0x1.5556f2p-2f, -0x1.0004aap-2f, 0x1.98d31cp-3f);
    float high = cubic(f, -0x1.535b9cp-3f, 0x1.318132p-3f, -0x1.250a66p-3f, 0x1.65e20ap-4f);
    return mad((f * f) * (f * f), high, low);
}

BUILTIN float log(float x) {
    Factors p = factor(x);
    float near_one = mad(p.fraction * p.fraction, log_curve(p.fraction), p.fraction);
    return log_or_special(x, mad(p.exponent, M_LN2_F, near_one));
}

BUILTIN float log2(float x) {
    Factors p = factor(x);
    float linear = p.fraction * M_LOG2E_F;
    return log_or_special(x, p.exponent + mad(linear * p.fraction, log_curve(p.fraction), linear));
}

/* The constants are split so that their rounding adds nothing to the error. */
BUILTIN float log10(float x) {
    Factors p = factor(x);
    float small = mad(p.exponent, 0x1.3509f8p-18f, p.fraction * -0x1.a42756p-9f);
    small = mad(p.fraction * p.fraction * M_LOG10E_F, log_curve(p.fraction), small);
    return log_or_special(x, mad(p.exponent, 0x1.344p-2f, mad(p.fraction, 0.4375f, small)));
}

/* The top 12 bits: a product of two such numbers is exact, with or without FMA. */
static float head_of(float x) { return as_float(as_uint(x) & 0xfffff000u); }

/* head + tail is more precise than `rounded`, and head has 12 bits. */
typedef struct {
    float rounded, head, tail;
} Wide;

static Wide widen(float x) { return (Wide){x, head_of(x), x - head_of(x)}; }

/* log2(1 + f) = (2 / ln 2) atanh(s) with s = f / (2 + f), to about 2^-29. */
static Wide wide_log2(float x) {
    Factors p = factor(x);
    Wide f = widen(p.fraction);
    float reciprocal = native_recip(2 + f.rounded);
    float s_head = head_of(f.rounded * reciprocal);
    float remainder = mad(-s_head, f.tail, mad(-s_head, f.head, mad(s_head, -2.0f, f.rounded)));
    float s = mad(remainder, reciprocal, s_head), square = s * s;

    float large = s_head * 0x1.716p1f;
    float small = mad(remainder, reciprocal * (2 * M_LOG2E_F), s_head * -0x1.7135a8p-12f);
    float curve = mad(square, mad(square, 0x1.b93eacp-2f, 0x1.274cap-1f), 0x1.ec70d2p-1f);
    small = mad(s * square, curve, small);

    float rounded = (p.exponent + large) + small, head = head_of(rounded);
    return (Wide){log_or_special(x, rounded), head, ((p.exponent - head) + large) + small};
}

/* 2^n is applied as two factors, since one cannot hold 2^128. With this bias the sum's low bits are
 * the total of their exponent fields. */
#define EXPONENT_ROUNDER (ROUNDER + 254)

static float scale(float x, float rounded_exponent) {
    uint total = as_uint(rounded_exponent);
    uint first = (total >> 1) << 23;
    return x * as_float(first) * as_float((total << 23) - first);
}

/* x^y as exp2(y log2 x), so 0^0, inf^0 and 1^inf are NaN. */
static float positive_power(float x, Wide y) {
    Wide logarithm = wide_log2(x);
    float product = y.rounded * logarithm.rounded;
    float exponent = product + EXPONENT_ROUNDER;
    float tail = mad(y.rounded, logarithm.tail, y.tail * logarithm.head);
    float r = mad(y.head, logarithm.head, EXPONENT_ROUNDER - exponent) + tail;
    float low = cubic(r, 1, 0x1.62e42ap-1f, 0x1.ebf9c2p-3f, 0x1.c6b6dap-5f);
    float power = mad((r * r) * (r * r), mad(r, 0x1.5bd97ap-10f, 0x1.3ce8b2p-7f), low);
    float finite = scale(power, exponent), special = native_exp2(product);
    return fabs(product) < 160 ? finite : special;
}

BUILTIN float pow(float x, float y) {
    if (is_small_constant_power(y))
        return small_power(x, y);
    if (__builtin_constant_p(y) && y == 0.5f)
        return x == -INFINITY ? INFINITY : sqrt(x) + 0.0f;
    float magnitude = positive_power(fabs(x), widen(y));
    return apply_sign_of_power(y == 0 || fabs(x) == 1 ? 1 : magnitude, x, y);
}

BUILTIN float powr(float x, float y) {
    if (is_small_constant_power(y) && y != 0)
        return x < 0 ? NAN : small_power(fabs(x), y);
    return positive_power(x, widen(y));
}

BUILTIN float pown(float x, int n) {
    if (is_small_constant_power(n))
        return small_power(x, n);
    float head = head_of(n);
    Wide y = {n, head, ((float)(n & ~0xff) - head) + (float)(n & 0xff)};
    float magnitude = positive_power(fabs(x), y);
    return n == 0 ? 1 : flip_sign(magnitude, as_uint(x) & (uint)n << 31);
}

BUILTIN float rootn(float x, int n) {
    float reciprocal = 1.0f / n, head = head_of(reciprocal);
    Wide y = {reciprocal, head, mad(-head, n, 1.0f) * reciprocal};
    float root = flip_sign(positive_power(fabs(x), y), as_uint(x) & (uint)n << 31);
    return n == 0 || (x < 0 && n % 2 == 0) ? NAN : n == 1 ? x : root;
}

/* One step of Newton's method, which makes do with a seed of 13 bits. */
BUILTIN float cbrt(float x) {
    float seed = native_exp2(native_log2(fabs(x)) * (1.0f / 3));
    float root = mad(mad(fabs(x), native_recip(seed * seed), -seed), 1.0f / 3, seed);
    return copysign(is_positive_normal(fabs(x)) ? root : seed, x);
}

BUILTIN float half_powr(float x, float y) { return powr(x, y); }

/* LOG's 21 bits may count from the point, which would leave too few for a result near zero. */
#define DEFINE_HALF_LOG(name, slope)                                                               \
    BUILTIN float half_##name(float x) {                                                           \
        float f = x - 1, far = native_##name(x);                                                   \
        return fabs(f) < 0x1p-7f ? f * mad(f, -0.5f * slope, slope) : far;                         \
    }

DEFINE_HALF_LOG(log, 1.0f)
DEFINE_HALF_LOG(log2, M_LOG2E_F)
DEFINE_HALF_LOG(log10, M_LOG10E_F)

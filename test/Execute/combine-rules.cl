/*!
[config]
global_size: 256
local_size: 64
arg_out: 0 buffer uint[4096] host
arg_in: 1 buffer uint[768] random

[test]
kernel_name: products

[test]
kernel_name: fields

[test]
kernel_name: logic

[test]
kernel_name: selects

[test]
kernel_name: chains

[test]
kernel_name: floats

[test]
kernel_name: bounds

[test]
kernel_name: small_factors

[test]
kernel_name: special_cases

[test]
kernel_name: short_factors

[test]
kernel_name: ranges

[test]
kernel_name: float_extremes
!*/

/* The shapes that the combiner rewrites, each beside one that lies just outside its rule. */

#define KERNEL(name, ...)                                                                          \
    kernel void name(global uint *out, global const uint *in) {                                    \
        uint id = get_global_id(0), a = in[id], b = in[id + 256], c = in[id + 512];                \
        int small = (int)(a % 5) - 2, s = a, t = b;                                                \
        float x = small * 0.75f, y = (short)b * 0x1p-14f, z = c & 1 ? y : NAN;                     \
        uint16 results = {__VA_ARGS__};                                                            \
        vstore16(results, id, out);                                                                \
    }

KERNEL(products, (a >> 8) * (b >> 8), (a >> 7) * (b >> 8), a * b & 0xffffff, a * b & 0x1ffffff,
       a * 0x300, a * 0x180, (a << 8) + b, (a << 7) + b, (s >> 8) * (t >> 8), (s >> 7) * (t >> 8),
       mul_hi(a >> 8, b >> 8), mul_hi(s >> 16, t >> 16), mul_hi(s >> 15, t >> 15), (a > b) * c,
       (uchar)(a * b + c), mul_hi(a, 1u << 31))

KERNEL(fields, a >> 5 & 127, s >> 25 & 127, s >> 26 & 127, (int)(a << 9) >> 20, a << 9 >> 20,
       a << 20 >> 9, (char)(a >> 24), (short)(s >> 20), (char)(a << 4), (a & 0xff0) >> 4,
       a >> (b & 31) & 63, a << 7 | b >> 25, a << 7 | b >> 24, (short)a >> 3, (char)a >> 9,
       (ushort)((char)a + (uchar)b) >> 4)

KERNEL(logic, (a & b) | (~a & c), ((b ^ c) & a) ^ c, (a & b) | (b & c) | (a & c),
       (a & b) ^ (b & c) ^ (a & c), ((a | b) & c) ^ (a & b), a & ~b, a | ~b, b ^ (a | ~c),
       (a & 0xff00) | (b & ~0xff00), (a & 0x1ff00) | (b & ~0xff00), (a & 0xf0) | (b >> 28),
       (a & 0xf0) ^ (b << 8), ~(a + 5), ~a + 5, ((a | 0xff00) + b) & 0xff, (a & 255) << 16 | id)

KERNEL(selects, small < 0 ? b : c, small <= 0 ? b : c, small > 0 ? b : c, small >= 1 ? b : c,
       small ? b : 0, a & 8 ? -1 : 0, (a & 8) == 8 ? b : c, (a > b ? 3 : 9) << 4, c + (a > b),
       c - (s > t), x > 0 ? b : c, x <= 0 ? b : c, z < 0 ? b : c, !(z >= 0) ? b : c,
       (small > 0 && a < b) ? b : c, min(id & 63, 64u) + max(small, -2) + min(small, 1))

KERNEL(chains, a * b - c - id - 7, id - a * b + c - a, c - (id - (a * b - b)), a * b ^ c ^ id ^ a,
       min(min(min(a * b, c), id), a), max(max(max(s * t, s), t), small), 5 - (a + 3), 5 - a + 3,
       (a * b | c) | (id | 8), a * b & c & a, -a + b, a - b + b, a + b - a, b - -a,
       a * b + c + id + a + b + 1, id - (a * b + c) - (b - a))

KERNEL(floats, as_uint(-(x * y) + y), as_uint((x + y) * 0.5f), as_uint((x + y) * 4 * 2),
       as_uint(fmin(fmax(z, 0.f), 1.f) + 1), as_uint(fmax(fmin(z, 1.f), 0.f) + 1), as_uint(-(x * y)),
       as_uint(z * 2 > 0.5f ? z * 2 : 0.5f), as_uint(y < 0.5f ? y : 0.5f), as_uint(fabs(x * y) - y),
       as_uint((float)(a >> 16 & 255)), as_uint((float)(a >> 12 & 255)), as_uint((float)(x > y)),
       (int)floor(y * 9), (uint)(float)(a >> 8), (uint)(float)(a >> 7), as_uint(-fabs(y) * -3))

/* A late comparison and an early one decide each branch. The stores keep the branches. */
kernel void bounds(global uint *out, global const uint *in) {
    uint id = get_global_id(0), a = in[id], b = in[id + 256];
    uint late = (a * b >> 30) * 0x55555555, edge = (b & 3) * 0x55555555;
    float measure = a & 4 ? (int)(a * b) * 0.5f + 1 : NAN;
    bool early = id % 2;
    vstore16(0, id, out);
    out += id * 16;
#define TRY(condition)                                                                             \
    if (condition)                                                                                 \
        *out = 1;                                                                                  \
    out++
    TRY((late > edge) & early);
    TRY((late + 1 < edge) & early);
    TRY(((int)(late ^ 1u << 31) < (int)edge) & early);
    TRY(((int)(late + 2) > (int)edge) & early);
    TRY((late + 3 >= edge) | early);
    TRY(((int)(late + 4) <= (int)edge) | early);
    TRY((measure <= 4) & early);
    TRY(!(measure * 3 > 4) | early);
    TRY((measure * 5 > 4) | early);
    TRY((a > 1u << 30) & (b > 1u << 29) & ((int)a < 1 << 30) & ((int)b >= -(1 << 30)));
    TRY((a < 1u << 29) | (b <= 1u << 28) | ((int)a > 3 << 29) | (a * 3 == b % 2));
    TRY(((a < 3u << 30) | (b < 5u << 28)) & ((a > 3u << 28) | (b > 7u << 29)));
    TRY((measure > 9) & (measure < 1e9f) & (measure != 7) & (b > 9u << 26));
}

KERNEL(small_factors, a * 3, b * 5, c * 6, a * 7, b * 9, c * 10, a * 12, b * 14, c * 0x7fffffff,
       a * 0x80000001, b * -2, c * -6, ((a & 255) - 128) * 409, ((b & 255) - 16) * -100,
       ((c >> 7) - 1) * 77, (a & 255) * -0x1000001)

KERNEL(special_cases, a < 9999 ? 1 : small > 0 ? b : small < -1 ? c : (a * b >> 3) * c,
       x > 0 ? 7 : z != z ? 8 : ((a * c >> 5) * b >> 1) + 1, (a & 1) ? (b & 2 ? a * b * c + 1 >> 1 : 3) : 4,
       as_uint((uchar4)(a * 3, b + 1, c - a, a ^ b)), as_uint((uchar4)(a, a >> 8, b, a >> 24)),
       c + (a + b < a), a + c < c, b + (a + b < c),
       0, 0, 0, 0, 0, 0, 0, 0)

#define LOW(x, bits) ((int)((x) << (32 - bits)) >> (32 - bits))
KERNEL(short_factors, LOW(a, 24) * LOW(b, 24), LOW(a, 25) * LOW(c, 24), LOW(b, 23) * LOW(c, 24) + a,
       (a & 0xffffff) * (b & 0xffffff), (a & 0x7fffff) * (c & 0xffffff), ((int)(a << 8) >> 6) + b,
       ((int)(b << 7) >> 5) + c, ((int)(c << 8) >> 1) + a, ((a & 0xffffff) << 3) + c,
       (a << 2) * -8 + b, (b << 9) * 1000001, c * -0x40000000, (a * b + (c * 4 + 9 ^ a)) + 3,
       as_uint(y * (y > 0.5f ? 0.25f : 1)), as_uint(x * (x < 0 ? 1 : 3.0f)),
       as_uint(y * (y < 0 ? 2 : 3.0f)))

/* As masks, so that LLVM makes no branch of them. */
#define INSIDE(x, low, n) ((int)(x) >= (low)) & ((int)(x) < (int)(n))
#define OUTSIDE(x, n) ((int)(x) < 0) | ((int)(x) >= (int)(n))
KERNEL(ranges, INSIDE(a * b, 0, c), INSIDE(a * c, 1, b), INSIDE(small * small - 1, 0, small),
       OUTSIDE(b * c, a), OUTSIDE(small * small * small, small), a * b + c, (a + 1) * b, (a - 1) * b,
       (a + 4) * b, (a + 3) * b, (c + 0x80000000) * b, (a >> 8) * (b >> 8) + (c * c + 1) + a,
       (a * c >> 8) * (b >> 8) + c + a, 0, 0, 0)

/* Zeros of both signs meet here, and NaNs. */
#define CHOICES(p, q)                                                                              \
    BITS((p) < (q) ? (p) : (q)), BITS((p) <= (q) ? (p) : (q)), BITS((p) > (q) ? (p) : (q)),        \
        BITS((p) >= (q) ? (p) : (q))
#define BITS(f) ((f) != (f) ? 1 : as_uint(f))
KERNEL(float_extremes, CHOICES(x * y, z * x * 3), CHOICES(z * 5, x * -y * 7), CHOICES(0.5f, z * 9),
       CHOICES(0.0f, x * z))

/*!
[config]
global_size: 160
local_size: 80
arg_out: 0 buffer ulong[5120] host
arg_in: 1 buffer ulong[480] random

[test]
kernel_name: longs

[test]
kernel_name: ulongs
!*/

/* 64-bit integers, which the hardware has only as pairs. */

#define TEST(name, T)                                                                          \
    kernel void name(global ulong *out, global const ulong *in) {                              \
        uint id = get_global_id(0);                                                            \
        T a = in[id], b = in[id + 160], c = in[id + 320];                                      \
        T divisor = b == 0 || b == -1 ? 3 : b;                                                 \
        out += id * 32;                                                                        \
        *out++ = (ulong)a + b, *out++ = (ulong)a - b, *out++ = (ulong)a * b + c;               \
        *out++ = -(ulong)a, *out++ = (ulong)(uint)a * (uint)b, *out++ = (long)(int)a * (int)b; \
        *out++ = a / divisor, *out++ = a % divisor, *out++ = a / 1000003, *out++ = a % 64;     \
        *out++ = a / 0x123456789, *out++ = (a & b) ^ (~a | c);                                 \
        *out++ = a << b, *out++ = a >> b, *out++ = a << 32, *out++ = a >> 32;                  \
        *out++ = a << 7, *out++ = a >> 7, *out++ = a << 45, *out++ = a >> 45;                  \
        *out++ = (a < b) | (a <= c) << 1 | (a > c) << 2 | (b >= c) << 3 | (a == b) << 4;       \
        *out++ = min(a, b), *out++ = max(a, c), *out++ = mul_hi(a, b);                         \
        *out++ = rotate(a, b), *out++ = rotate(a, (T)40), *out++ = clz(a) + 128 * popcount(b); \
        *out++ = add_sat(a, b), *out++ = sub_sat(a, b), *out++ = hadd(a, b);                   \
        *out++ = abs_diff(a, b), *out++ = (ulong)(char)a + (ushort)b + (int)c;                 \
    }

TEST(longs, long)
TEST(ulongs, ulong)

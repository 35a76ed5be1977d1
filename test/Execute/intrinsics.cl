/*!
[config]
global_size: 160
local_size: 80
arg_out: 0 buffer ulong[2560] host
arg_in: 1 buffer ulong[480] random

[test]
kernel_name: bytes

[test]
kernel_name: shorts

[test]
kernel_name: ints

[test]
kernel_name: longs
!*/

/* LLVM's overflow, funnel-shift, bit and reduction intrinsics, reached through clang's built-ins. */

#define TEST(name, U, S, bits)                                                                 \
    kernel void name(global ulong *out, global const ulong *in) {                              \
        uint id = get_global_id(0);                                                            \
        U a = in[id], b = in[id + 160], c = in[id + 320], u[3];                                \
        S s[3];                                                                                \
        U##4 v = (U##4)(a, b, c, (U)(a ^ c));                                                  \
        out += id * 16;                                                                        \
        *out++ = __builtin_add_overflow(a, b, u) | __builtin_sub_overflow(a, b, u + 1) << 1 |  \
                 __builtin_mul_overflow(a, b, u + 2) << 2;                                     \
        *out++ = __builtin_add_overflow((S)a, (S)b, s) |                                       \
                 __builtin_sub_overflow((S)a, (S)b, s + 1) << 1 |                              \
                 __builtin_mul_overflow((S)a, (S)b, s + 2) << 2;                               \
        *out++ = u[id % 3], *out++ = s[id % 3];                                                \
        *out++ = __builtin_elementwise_fshl(a, b, c);                                          \
        *out++ = __builtin_elementwise_fshr(a, b, c);                                          \
        *out++ = __builtin_elementwise_bitreverse(a), *out++ = __builtin_ctzg(a, bits);        \
        *out++ = __builtin_bswap64(a) ^ __builtin_bswap32(b) ^ __builtin_bswap16(c);           \
        *out++ = __builtin_reduce_add(v), *out++ = __builtin_reduce_mul(v);                    \
        *out++ = __builtin_reduce_and(v) ^ __builtin_reduce_or(v);                             \
        *out++ = __builtin_reduce_xor(v), *out++ = __builtin_reduce_max(v);                    \
        *out++ = __builtin_reduce_min(as_##S##4(v));                                           \
        *out++ = ((S)a > (S)b) - ((S)a < (S)b);                                                \
    }

TEST(bytes, uchar, char, 8)
TEST(shorts, ushort, short, 16)
TEST(ints, uint, int, 32)
TEST(longs, ulong, long, 64)

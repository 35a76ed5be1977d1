/*!
[config]
global_size: 160
local_size: 80
arg_out: 0 buffer ulong[1920] host
arg_in: 1 buffer ulong[320] random

[test]
kernel_name: three

[test]
kernel_name: twenty_four

[test]
kernel_name: thirty_three

[test]
kernel_name: forty_eight

[test]
kernel_name: ninety_six
!*/

/* Integers of widths that only the optimiser, or _BitInt, produces. */

#define TEST(name, bits)                                                                       \
    kernel void name(global ulong *out, global const ulong *in) {                              \
        typedef unsigned _BitInt(bits) U;                                                      \
        typedef _BitInt(bits) S;                                                               \
        uint id = get_global_id(0), count = id % bits;                                         \
        U a = (U)in[id] * (U)in[id + 1], b = in[id + 160];                                     \
        U results[] = {a + b, a - b, a * b, a / (b | (U)1), (S)a % (S)(b >> 1 & ~(U)1 | (U)2), \
                       a << count, a >> count, (S)a >> count, a < b, (S)a < (S)b,              \
                       (S)a / (S)3, ~a};                                                       \
        for (int i = 0; i < 12; i++)                                                           \
            out[id * 12 + i] = (long)(S)results[i] ^ (ulong)(results[i] >> bits / 2) * 3;      \
    }

TEST(three, 3)
TEST(twenty_four, 24)
TEST(thirty_three, 33)
TEST(forty_eight, 48)
TEST(ninety_six, 96)

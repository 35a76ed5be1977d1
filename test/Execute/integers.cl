/*!
[config]
global_size: 160
local_size: 80
arg_out: 0 buffer uint[5120] host
arg_in: 1 buffer uint[480] random

[test]
kernel_name: chars

[test]
kernel_name: uchars

[test]
kernel_name: shorts

[test]
kernel_name: ushorts

[test]
kernel_name: ints

[test]
kernel_name: uints
!*/

/* Every operator on the integer types of up to 32 bits. U is a type in which T cannot overflow. */

#define TEST(name, T, U)                                                                       \
    kernel void name(global uint *out, global const uint *in) {                                \
        uint id = get_global_id(0);                                                            \
        T a = in[id], b = in[id + 160], c = in[id + 320];                                      \
        T divisor = b == 0 || b == (T)-1 ? 3 : b;                                              \
        out += id * 32;                                                                        \
        *out++ = (T)((U)a + b), *out++ = (T)((U)a - b), *out++ = (T)((U)a * b);                \
        *out++ = (T)((U)a * b + c), *out++ = (T)-(U)a, *out++ = (T)~a;                         \
        *out++ = a / divisor, *out++ = a % divisor;                                            \
        *out++ = a / 7, *out++ = a % 10, *out++ = a / 16, *out++ = a % 8, *out++ = a / (T)-3;  \
        *out++ = a & b, *out++ = a | b, *out++ = a ^ b, *out++ = (a & c) | (b & ~c);           \
        *out++ = (T)(a << b), *out++ = a >> b, *out++ = (T)(a << 5), *out++ = a >> 3 & 0x1f;   \
        *out++ = (a < b) | (a <= c) << 1 | (a > c) << 2 | (b >= c) << 3 | (a == b) << 4;       \
        *out++ = a != c ? b : 9, *out++ = !a + (a && b) + (b || c);                            \
        *out++ = min(a, b), *out++ = max(a, b), *out++ = mul_hi(a, b), *out++ = rotate(a, b);  \
        *out++ = clz(a) + 64 * popcount(b), *out++ = add_sat(a, b), *out++ = sub_sat(a, b);    \
        *out++ = (uint)hadd(a, b) ^ rhadd(b, c) ^ abs_diff(a, c);                              \
    }

TEST(chars, char, int)
TEST(uchars, uchar, int)
TEST(shorts, short, int)
TEST(ushorts, ushort, uint)
TEST(ints, int, uint)
TEST(uints, uint, uint)

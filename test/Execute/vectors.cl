/*!
[config]
global_size: 160
local_size: 80
arg_out: 0 buffer uint[10240] host
arg_in: 1 buffer uint[5120] random

[test]
kernel_name: two_chars

[test]
kernel_name: three_shorts

[test]
kernel_name: four_ints

[test]
kernel_name: five_ints

[test]
kernel_name: seven_chars

[test]
kernel_name: eight_longs

[test]
kernel_name: sixteen_chars

[test]
kernel_name: sixteen_ints

[test]
kernel_name: reinterpret
!*/

/* Vectors of every standard length and two others, with indices that differ between lanes. */

#define TEST(name, T, n)                                                                       \
    kernel void name(global T *out, global const T *in) {                                      \
        typedef T V __attribute__((ext_vector_type(n)));                                       \
        uint id = get_global_id(0);                                                            \
        V a = ((global const V *)in)[id], b = ((global const V *)in)[id + 160];                \
        V c = a > b ? a * b : (a >> b) + (V)3;                                                 \
        c[id % n] = a[id / n % n];                                                             \
        c.s01 ^= b.s10;                                                                        \
        for (int i = 0; i < n; i++)                                                            \
            out[id * n + i] = c[i];                                                            \
    }

TEST(two_chars, uchar, 2)
TEST(three_shorts, ushort, 3)
TEST(four_ints, uint, 4)
TEST(five_ints, uint, 5)
TEST(seven_chars, uchar, 7)
TEST(eight_longs, ulong, 8)
TEST(sixteen_chars, uchar, 16)
TEST(sixteen_ints, uint, 16)

kernel void reinterpret(global uint4 *out, global const uint4 *in) {
    uint id = get_global_id(0);
    uint4 a = in[id];
    out[id * 4] = as_uint4(as_uchar16(a).sfedcba9876543210 + (uchar)id);
    out[id * 4 + 1] = as_uint4(as_ulong2(a).yx >> 12);
    out[id * 4 + 2] = as_uint4(convert_int4(as_short8(a).odd));
    out[id * 4 + 3] = as_uint4(convert_float4(as_char4(a.z)) * (float4)(1, 2, -0.5f, 4));
}

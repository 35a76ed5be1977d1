/*!
[config]
global_size: 160
local_size: 80
arg_out: 0 buffer uint[160] host
arg_in: 1 buffer uint[640] random

[test]
kernel_name: few_bytes

[test]
kernel_name: few_shorts

[test]
kernel_name: few_ints

[test]
kernel_name: more_ints

[test]
kernel_name: few_longs

[test]
kernel_name: many_bytes

[test]
kernel_name: many_ints

[test]
kernel_name: union_of_sizes

[test]
kernel_name: either_array

[test]
kernel_name: kept_between_trips
!*/

/* Private arrays indexed per lane: small ones live in registers and large ones in scratch. */

#define TEST(name, T, count)                                                                   \
    kernel void name(global uint *out, global const uint *in) {                                \
        uint id = get_global_id(0), x = in[id];                                                \
        T array[count];                                                                        \
        for (uint i = 0; i < count; i++)                                                       \
            array[i] = (T)x * i;                                                               \
        for (uint i = 0; i < 4 + id % 3; i++)                                                  \
            array[in[id + i] % count] += array[(x >> i) % count] + i;                          \
        out[id] = array[x % count] + array[in[id + 1] % count] + (array[count - 1] >> 5);      \
    }

TEST(few_bytes, uchar, 7)
TEST(few_shorts, short, 10)
TEST(few_ints, uint, 4)
TEST(more_ints, uint, 37)
TEST(few_longs, ulong, 5)
TEST(many_bytes, char, 2100)
TEST(many_ints, uint, 600)

kernel void union_of_sizes(global uint *out, global const uint *in) {
    uint id = get_global_id(0), x = in[id];
    union {
        uint4 vectors[2];
        ushort shorts[16];
        uchar bytes[32];
    } u = {{vload4(id, in), (uint4)id}};
    u.bytes[x % 32] = 0x5a;
    u.shorts[x >> 8 & 15] ^= 0x1234;
    out[id] = u.vectors[x >> 12 & 1].y + u.shorts[x % 32 / 2] + u.bytes[id % 32];
}

kernel void either_array(global uint *out, global const uint *in) {
    uint id = get_global_id(0), x = in[id];
    uint a[3] = {x, 2, id}, b[5] = {0}, *p = x & 1 ? a : b + 2;
    p[x % 3] += 100;
    out[id] = a[id % 3] * 3 + b[id % 5];
}

/* The array's last use comes early in the loop, but the next trip needs its registers intact. */
kernel void kept_between_trips(global uint *out, global const uint *in) {
    uint id = get_global_id(0), own[12], sum = 0;
    for (int i = 0; i < 12; i++)
        own[i] = in[id + i];
    for (uint trip = 0; trip <= id % 4; trip++) {
        sum += own[sum % 12];
        uint16 many = vload16(0, in + sum % 64) * vload16(0, in + sum % 65);
        sum += many.s0 ^ many.s5 ^ many.sa ^ many.sf;
    }
    out[id] = sum;
}

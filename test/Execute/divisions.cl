/*!
[config]
global_size: 1024
local_size: 64
arg_out: 0 buffer uint[16384] host
arg_in: 1 buffer uint[2048] random

[test]
kernel_name: near_multiples

[test]
kernel_name: short_remainders
!*/

/* The first quotient is furthest off for a large dividend at a multiple of the divisor. */
kernel void near_multiples(global uint16 *out, global const uint *in) {
    uint id = get_global_id(0);
    int y = id < 64 ? (int)(1u << id / 2) + (id & 1) : max((int)(in[id] >> (id % 31 + 1)), 2);
    int x = (INT_MAX - (in[id + 1024] & 0xff)) / (uint)y * (uint)y;
    int lowest = INT_MIN + (id >> 9), minus = y == 1 ? -3 : -(uint)y;
    uint u = in[id + 1024] >> 1, v = max(y & INT_MAX, 1);
    out[id] = (uint16)(x / y, (x - 1) / y, -x / y, x / minus, (1 - x) / minus, lowest / y,
                       lowest / minus, (x - 2) % y, (2 - x) % y, (x - 3) % minus, (lowest + 2) % y,
                       (x & INT_MAX) / v, (x - 1 & INT_MAX) / v, u % v, (u | 1) / v, u / ~v);
}

kernel void short_remainders(global uint16 *out, global const uint *in) {
    uint id = get_global_id(0), u = id < 8 ? 0x7ffffffc + id : id < 16 ? -id + 8 : in[id];
    int s = u;
    out[id] = (uint16)(u % 3, u % 7, u % 255, u % 257, u % 8388607, u % 8388609, u % 16777215,
                       (u >> 20) % 100, s % 3, s % -7, s % 255, s % 257, s % 8388607, s % -8388609,
                       (short)s % 100, s % 6 * 6 + s / 6);
}

/*!
[config]
global_size: 128
local_size: 64
arg_out: 0 buffer uint[1024] host
arg_in: 1 buffer uint[1100] random

[test]
kernel_name: stencil

[test]
kernel_name: update_in_place

[test]
kernel_name: bytes

[test]
kernel_name: overwritten

[test]
kernel_name: local_pairs

[test]
kernel_name: tiny_arrays

[test]
kernel_name: escaped_rows
!*/

/* Accesses at fixed distances from each other, which are merged, moved and told apart. */

#define KERNEL(name) kernel void name(global uint *all_out, global const uint *all_in)
#define START                                                                                      \
    int id = get_global_id(0);                                                                     \
    global uint *out = all_out + id * 8;                                                           \
    global const uint *in = all_in + id * 8 + 20;                                                  \
    vstore8(0, 0, out)

KERNEL(stencil) {
    START;
    uint a = in[-20], b = in[-1], c = in[0], d = in[2], e = in[3], f = in[40];
    out[2] = a ^ b, out[0] = c + d, out[1] = e - f, out[7] = b, out[5] = d;
}

KERNEL(update_in_place) {
    START;
    out[in[0] & 7] = in[1];
    out[0] += 1, out[5] += out[1], out[1] ^= 3, out[in[2] & 7] += 9, out[2] += out[3];
}

KERNEL(bytes) {
    START;
    global const char *from = (global const char *)in;
    global char *to = (global char *)out;
    int a = from[1], b = (uchar)from[0], c = from[3], d = (uchar)from[2], e = from[5], f = from[6];
    to[1] = a + b, to[0] = c, to[3] = d, to[2] = e, to[5] = f, to[6] = a, to[8] = b, to[9] = c;
    out[4] = a * c + b * d + e + f + out[1];
}

KERNEL(overwritten) {
    START;
    uint a = in[0], b = in[1];
    out[0] = a, out[a & 1] = 5, out[1] = b;
    out[2] = a, ((global ushort *)out)[5] = 7, out[3] = b;
}

KERNEL(local_pairs) {
    local uint shared[64 * 4];
    START;
    local uint *mine = shared + get_local_id(0) * 4;
    uint a = in[0], b = in[1];
    mine[1] = a, mine[0] = b, mine[2] = a + b, mine[3] = a & 3;
    uint first = mine[b & 3], chained = mine[first & 3];
    mine[a & 3] = 1;
    out[0] = first, out[1] = chained, out[2] = mine[0] - mine[2], out[3] = mine[b >> 2 & 3];
}

KERNEL(tiny_arrays) {
    START;
    uint a = in[0], b = in[1], five[5] = {a, b, a + b, a - b, 7};
    uchar six[6] = {a, b, a >> 8, b >> 8, 1, 2};
    five[b % 5] = 11, six[a % 6] = 13;
    for (uint i = 0; i < 1 + a % 3; i++)
        out[i] = five[(a + i) % 5] + six[(b + i) % 6];
}

KERNEL(escaped_rows) {
    START;
    volatile struct {
        uint4 rows[5];
        volatile uint4 *chosen;
    } table;
    for (int i = 0; i < 5; i++)
        table.rows[i] = vload4(i, in);
    table.chosen = &table.rows[in[0] % 5];
    vstore4(*table.chosen, 0, out);
}

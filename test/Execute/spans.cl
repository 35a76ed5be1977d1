/*!
[config]
global_size: 64
arg_out: 0 buffer int[64] host

[test]
kernel_name: bytes
arg_in: 1 buffer char[68] random

[test]
kernel_name: sixteen_bytes
arg_in: 1 buffer char[79] random

[test]
kernel_name: shorts
arg_in: 1 buffer short[70] random
!*/

/* Narrow loads at every alignment, from the first byte of a buffer to its last. */

kernel void bytes(global int *out, global const char *in) {
    int i = get_global_id(0);
    out[i] = in[i + 2] + 3 * (uchar)in[i] + 11 * in[i + 4] + 101 * in[i + 1];
}

kernel void sixteen_bytes(global int *out, constant char *in) {
    uint i = get_global_id(0), hash = 0;
    for (int k = 0; k < 16; k++)
        hash = hash * 31 + in[i + k];
    out[i] = hash;
}

kernel void shorts(global int *out, global const short *in) {
    int i = get_global_id(0);
    out[i] = in[i + 6] + 3 * (ushort)in[i] + 11 * in[i + 3] + 101 * in[i + 1];
}

/*!
[config]
dimensions: 2
arg_in: 1 buffer uint[64] random

[test]
name: rows at every alignment, with lanes missing
kernel_name: bytes
global_size: 516 8
local_size: 12 4
arg_out: 0 buffer uchar[4136] host

[test]
name: quads that span two rows
kernel_name: bytes
global_size: 516 8
local_size: 6 2
arg_out: 0 buffer uchar[4136] host

[test]
name: a group that is no whole number of quads
kernel_name: bytes
global_size: 516 8
local_size: 3 2
arg_out: 0 buffer uchar[4136] host

[test]
kernel_name: leaving_a_loop
global_size: 4096 1
local_size: 64 1
arg_out: 0 buffer uchar[4096] host

[test]
kernel_name: regrouped
global_size: 4096 1
local_size: 64 1
arg_in: 2 int 6
arg_out: 0 buffer uchar[4112] host
!*/

/* Stores that four lanes make together, in launches that are large enough for that. */

kernel void bytes(global uchar *out, global const uint *in) {
    uint x = get_global_id(0), y = get_global_id(1), value = in[(x + y) % 64];
    if ((x ^ y) % 13)
        out[y * 517 + x] = value >> 4;
}

/* The lanes of a quad come to the store at different times. */
kernel void leaving_a_loop(global uchar *out, global const uint *in) {
    uint x = get_global_id(0);
    for (uint i = 0; i < get_local_size(0); i++)
        if ((x * x + i * i) % 7 == 2) {
            out[x] = in[i];
            return;
        }
}

/* Nothing else computes the address in the form that the exchange needs. */
kernel void regrouped(global uchar *out, global const uint *in, int width) {
    int x = get_global_id(0);
    out += x + 4;
    if (x % 13)
        out[2 * width] = x;
}

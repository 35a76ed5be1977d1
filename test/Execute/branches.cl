/*!
[config]
global_size: 160
local_size: 80
arg_out: 0 buffer uint[160] host
arg_in: 1 buffer uint[320] random

[test]
kernel_name: if_else_chain

[test]
kernel_name: short_circuits

[test]
kernel_name: guarded_access

[test]
kernel_name: switches

[test]
kernel_name: forward_gotos
!*/

/* Divergent and uniform branches and switches, with and without memory access in their arms. */

#define BEGIN uint id = get_global_id(0), a = in[id], b = in[id + 160]

kernel void if_else_chain(global uint *out, global const uint *in) {
    BEGIN;
    if (a & 1)
        b = b * 3 + in[a % 320];
    else if (a & 2)
        b ^= a;
    else if (get_group_id(0) == 1)
        b = in[b % 320];
    else if (a & 4)
        return;
    out[id] = b;
}

kernel void short_circuits(global uint *out, global const uint *in) {
    BEGIN;
    if ((a & 1 && in[b % 320] & 1) || (b & 2 && in[a % 320] & 2) || id == 7)
        out[id] = a;
    else if (!(a & 8 || in[id + 1] > b))
        out[id] = b;
}

kernel void guarded_access(global uint *out, global const uint *in) {
    BEGIN;
    out[id] = a < 320 ? in[a] : b != 0 ? a / b : 5;
}

kernel void switches(global uint *out, global const uint *in) {
    BEGIN;
    switch (a % 11) {
    case 0: b += 5; /* Falls through. */
    case 1: b *= 7; break;
    case 2:
    case 9: out[id] = 1; return;
    default: b -= a; /* Falls through. */
    case 4:
        switch (b & 0x80000003) {
        case 0x80000000: b = 3; break;
        case 1: b = in[a % 320]; break;
        }
    }
    out[id] = b;
}

kernel void forward_gotos(global uint *out, global const uint *in) {
    BEGIN;
    if (a & 1)
        goto second;
    b += in[a % 7];
    if (a & 2)
        goto third;
second:
    b *= in[b % 9];
    if (a & 4)
        goto last;
third:
    b ^= in[b % 11];
last:
    out[id] = b;
}

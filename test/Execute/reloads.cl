/*!
[config]
global_size: 128
local_size: 64
arg_in: 0 buffer uint[512] random
arg_out: 0 buffer uint[512] host
arg_in: 1 alias 0
arg_in: 2 buffer uint[128] random 0 255

[test]
kernel_name: after_two_stores

[test]
kernel_name: after_branches

[test]
kernel_name: after_other_sizes

[test]
kernel_name: in_a_loop
!*/

/* Loads of a dword that was accessed before, after stores that are to it in some lanes. */

#define KERNEL(name) kernel void name(global uint *a, global uint *b, global const uint *picks)
#define ID get_global_id(0)
#define AT(field) (ID * 4 + (picks[ID] >> 2 * (field) & 3))

KERNEL(after_two_stores) {
    uint i = AT(0), j = AT(1), k = AT(2), before = b[i];
    a[j] = before + 1;
    b[k] = before + 2;
    a[AT(3)] = b[i] * 3 + a[j];
}

KERNEL(after_branches) {
    uint i = AT(0), j = AT(1), k = AT(2), before = a[i];
    if (before & 1) {
        b[j] = before * 5;
        if (before & 2)
            a[i] = 7;
    } else if (before & 4) {
        a[k] ^= 9;
    }
    b[AT(3)] = a[i] - before;
}

KERNEL(after_other_sizes) {
    uint i = AT(0), j = AT(1), k = AT(2), before = a[i];
    ((global uchar *)b)[j * 4 + 1] = before + 1;
    uint between = a[i];
    vstore2((uint2)(between + 3, before), k / 2, b);
    b[AT(3)] = a[i] * 3 + between;
}

KERNEL(in_a_loop) {
    uint i = AT(0), sum = a[i];
    for (uint trip = 0; trip < ID % 6; trip++) {
        b[AT(trip % 4)] = a[i] + trip;
        sum = sum * 3 + a[i];
    }
    a[ID * 4] = sum + a[i];
}

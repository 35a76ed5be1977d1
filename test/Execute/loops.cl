/*!
[config]
global_size: 160
local_size: 80
arg_out: 0 buffer uint[160] host
arg_in: 1 buffer uint[320] random

[test]
kernel_name: break_and_continue

[test]
kernel_name: rotating_values

[test]
kernel_name: uniform_value_after_divergent_exit

[test]
kernel_name: exits_from_several_levels

[test]
kernel_name: three_entries

[test]
kernel_name: more_than_4096_trips
!*/

/* Loops that lanes leave at different times, by different exits. */

#define BEGIN uint id = get_global_id(0), a = in[id], b = in[id + 160]

kernel void break_and_continue(global uint *out, global const uint *in) {
    BEGIN;
    for (uint i = 0; i < a % 23; i++) {
        if (in[i + id] & 1)
            continue;
        b = b * 5 + i;
        if (b % 13 == 0)
            break;
        b ^= in[i];
    }
    out[id] = b;
}

kernel void rotating_values(global uint *out, global const uint *in) {
    BEGIN;
    uint c = id, previous;
    do {
        previous = a;
        a = b, b = c, c = previous;
        id += 160;
    } while (id < get_global_id(0) * 9);
    out[id % 160] = a + 3 * b + 5 * c + 7 * previous;
}

kernel void uniform_value_after_divergent_exit(global uint *out, global const uint *in) {
    BEGIN;
    uint i = 0;
    while (i < 100 && (in[i] ^ a) & 3)
        i++;
    out[id] = i * 1000 + in[i];
}

kernel void exits_from_several_levels(global uint *out, global const uint *in) {
    BEGIN;
    for (uint i = 0; i < 4; i++) {
        for (uint j = 0; j <= (a >> i & 3); j++) {
            for (uint k = 0; k <= (b & 3); k++) {
                a = a * 1664525 + 1013904223;
                if (a >> 27 == 0)
                    goto done;
                if (a >> 27 == 1)
                    goto next;
                if (a >> 26 == 4) {
                    out[id] = i + 4 * j + 16 * k;
                    return;
                }
            }
            b += a >> 9;
        }
        b = ~b;
    next:;
    }
done:
    out[id] = a ^ b;
}

kernel void three_entries(global uint *out, global const uint *in) {
    BEGIN;
    uint fuel = b % 17;
    switch (a % 3) {
        do {
        case 0: a = a * 3 + 1;
        case 1: b ^= in[a % 320];
        default: a += b >> 3;
        } while (fuel-- > 0);
    }
    out[id] = a + b;
}

kernel void more_than_4096_trips(global uint *out, global const uint *in) {
    BEGIN;
    for (uint i = 0; i < 4090 + id; i++)
        a = a * 5 + b;
    out[id] = a;
}

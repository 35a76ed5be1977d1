/*!
[config]
global_size: 80
local_size: 40
arg_out: 0 buffer uint[1600] host
arg_in: 0 buffer uint[1600] random
arg_in: 1 buffer uint[1600] random

[test]
kernel_name: every_count

[test]
kernel_name: to_the_buffers_end

[test]
kernel_name: near_the_ends_of_the_range

[test]
kernel_name: strides_that_do_not_close

[test]
kernel_name: branches_and_last_values

[test]
kernel_name: guarded_neighbours

[test]
kernel_name: guarded_before_plain

[test]
kernel_name: many_invariants
!*/

/* Loops that run in batches of trips, and fetches that go ahead of their branches. */

#define KERNEL(name) kernel void name(global uint *out, global const uint *in)
#define BEGIN uint id = get_global_id(0), trips = id % 20, sum = id
#define TAKE(index) sum = sum * 3 + in[index]

KERNEL(every_count) {
    BEGIN;
    for (uint i = 0; i < trips; i++)
        out[i * 80 + id] += in[i * 80 + id];
    for (int i = trips; i >= 1; i--)
        TAKE(id + i);
    for (uint i = 0; i != trips * 80; i += 80)
        TAKE(i + id);
    out[19 * 80 + id] = sum;
}

/* The trip after a lane's last would read outside the buffer. */
KERNEL(to_the_buffers_end) {
    BEGIN;
    for (int i = id * 19; i < 1600; i += get_global_size(0))
        TAKE(i);
    for (int i = id * 19; i >= 0; i -= get_global_size(0))
        TAKE(i);
    out[id] = sum;
}

KERNEL(near_the_ends_of_the_range) {
    BEGIN;
    for (uint i = UINT_MAX - trips; i < UINT_MAX; i++)
        TAKE(i % 16 * 80);
    for (int i = INT_MIN + trips; i > INT_MIN; i--)
        TAKE((i & 15) * 80);
    for (uint i = -trips; i != id % 3; i++)
        TAKE(i % 16 * 80);
    for (int i = INT_MIN + id; i <= 1 << 30; i += 1 << (25 + id % 5))
        TAKE(i >> 25 & 127);
    out[id] = sum;
}

/* These end by wrapping round, or at the first test. */
KERNEL(strides_that_do_not_close) {
    BEGIN;
    uint down = -(in[id] % 3 + 1), i = trips;
    do
        TAKE(i % 20 * 80);
    while ((i += down) < 15);
    for (i = trips * -down; i != 0; i += down)
        TAKE(i * 20);
    out[id] = sum;
}

KERNEL(branches_and_last_values) {
    BEGIN;
    uint i = id, last = 0, before = 1;
    for (; i < trips * 80; i += 80) {
        before = last;
        last = in[i];
        if (last & 1)
            out[i] = last / (before | 1);
        else
            sum += in[last % 1600];
    }
    out[19 * 80 + id] = sum + 5 * i + 7 * before + last;
}

KERNEL(guarded_neighbours) {
    uint id = get_global_id(0), at = id < 40 ? id : 1520 + id, sum = in[at];
    if (at > 0)
        TAKE(at - 1);
    if (at < 1599) {
        TAKE(at + 1);
        if (at < 1590)
            TAKE(at + 10);
    }
    out[id] = sum;
}

/* The fetch that every lane makes comes last. */
KERNEL(guarded_before_plain) {
    uint id = get_global_id(0), at = id < 40 ? id : 1520 + id, sum = id;
    if (at > 0)
        TAKE(at - 1);
    if (at < 1599)
        TAKE(at + 1);
    TAKE(at);
    out[id] = sum;
}

/* More than the registers hold, so most go back into the loop. */
KERNEL(many_invariants) {
    BEGIN;
#pragma nounroll
    for (uint i = 0; i < trips % 3; i++)
#pragma unroll
        for (uint k = 0; k < 260; k++)
            TAKE(id + 5 * k);
    out[id] = sum;
}

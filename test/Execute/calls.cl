/*!
[config]
global_size: 160
local_size: 80
arg_out: 0 buffer uint[160] host
arg_in: 1 buffer uint[320] random

[test]
kernel_name: aggregates

[test]
kernel_name: pointers

[test]
kernel_name: calls_kernels
!*/

/* Calls that pass and return aggregates and pointers, and a kernel that calls a kernel. */

typedef struct {
    char tag;
    ulong sum;
    ushort parts[3];
} Record;

__attribute__((noinline)) Record combine(Record r, uint x) {
    r.parts[x % 3] += r.tag;
    if (x & 8)
        return r;
    r.sum += (ulong)x << 20;
    return r;
}

__attribute__((noinline)) void find(global const uint *from, uint mask, uint *where) {
    for (uint i = 0; i < 16; i++)
        if ((from[i] & mask) == 0) {
            *where = i;
            return;
        }
}

kernel void aggregates(global uint *out, global const uint *in) {
    uint id = get_global_id(0);
    Record first = {in[id], id, {1, 2, 3}};
    Record second = combine(combine(first, in[id + 1]), in[id + 160]);
    out[id] = (second.sum >> 16) + second.parts[id % 3] + first.parts[1];
}

kernel void pointers(global uint *out, global const uint *in) {
    uint id = get_global_id(0), a = 99, b = 77;
    find(in + id, 7, id & 1 ? &a : &b);
    out[id] += a * 100 + b;
}

kernel void calls_kernels(global uint *out, global const uint *in) {
    aggregates(out, in);
    if (in[get_global_id(0)] & 1)
        pointers(out, in);
}

/*!
[config]
global_size: 160
local_size: 80
arg_out: 0 buffer uint[160] host
arg_in: 1 buffer uint[320] random
arg_in: 2 local uint[80]
arg_in: 3 local ulong[80]

[test]
kernel_name: separate_areas

[test]
kernel_name: prefix_sum

[test]
kernel_name: signed_parts

[test]
kernel_name: barrier_in_uniform_branch

[test]
kernel_name: asynchronous_copies
!*/

/* Static and argument local memory, shared through barriers by groups of several wavefronts. */

#define ARGUMENTS global uint *out, global const uint *in, local uint *first, local ulong *second
#define BEGIN uint id = get_global_id(0), l = get_local_id(0)

kernel void separate_areas(ARGUMENTS) {
    local uchar bytes[81];
    local short shorts[80];
    local uint4 vectors[80];
    BEGIN;
    bytes[l + 1] = in[id], shorts[l] = in[id] >> 8, vectors[l] = vload4(id / 4, in);
    first[l] = id, second[l] = (ulong)in[id] << 17;
    barrier(CLK_LOCAL_MEM_FENCE);
    uint other = in[id + 160] % 80;
    out[id] = bytes[other + 1] + shorts[79 - l] + vectors[other].w + vectors[l / 2][l % 4] +
              first[other] + (second[other] >> 24);
}

kernel void signed_parts(ARGUMENTS) {
    BEGIN;
    first[l] = in[id];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[id] = ((local char *)first)[in[id] % 320] * 3 + ((local short *)first)[in[id + 1] % 160];
}

kernel void prefix_sum(ARGUMENTS) {
    BEGIN;
    first[l] = in[id];
    for (uint step = 1; step < get_local_size(0); step *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        uint left = l >= step ? first[l - step] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        first[l] += left;
    }
    out[id] = first[l];
}

kernel void barrier_in_uniform_branch(ARGUMENTS) {
    local uint own[80];
    BEGIN;
    local uint *chosen = l & 1 ? own : first;
    own[l] = first[l] = 0;
    chosen[l] = in[id];
    if (get_group_id(0) == 1) {
        barrier(CLK_LOCAL_MEM_FENCE);
        out[id] = own[79 - l] - first[(l + 65) % 80];
    }
}

kernel void asynchronous_copies(ARGUMENTS) {
    local uint own[80];
    BEGIN;
    event_t events[2] = {async_work_group_copy(first, in + get_group_id(0), 80, 0),
                         async_work_group_strided_copy(own, in, 80, 3, 0)};
    wait_group_events(2, events);
    uint sum = first[79 - l] + own[l];
    barrier(CLK_LOCAL_MEM_FENCE);
    own[l] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    events[0] = async_work_group_copy(out + get_group_id(0) * 80, own, 80, 0);
    wait_group_events(1, events);
}

/*!
[config]
global_size: 160
local_size: 80
arg_in: 0 buffer uint[640] random
arg_out: 0 buffer uint[640] host
arg_in: 1 alias 0

[test]
kernel_name: read_after_write

[test]
kernel_name: around_a_loop

[test]
kernel_name: mixed_sizes

[test]
kernel_name: volatile_access

[test]
kernel_name: across_a_barrier
!*/

/* Reads that must see earlier writes, through two arguments that are the same buffer. */

#define ID get_global_id(0)

kernel void read_after_write(global uint *a, global uint *b) {
    uint before = b[ID * 4];
    a[ID * 4] = before + 1;
    a[ID * 4 + 1] = b[ID * 4] * 3 + before;
}

kernel void around_a_loop(global uint *a, global uint *b) {
    for (uint i = 0; i < ID % 7; i++)
        a[ID * 4 + (i + 1) % 4] += b[ID * 4 + i % 4];
}

kernel void mixed_sizes(global uint *a, global uchar *b) {
    a[ID * 4] = ID * 0x01010101;
    b[ID * 16 + ID % 4] = 0xee;
    a[ID * 4 + 1] = a[ID * 4];
    b[ID * 16 + 9] = b[ID * 16 + 5];
    if (ID & 1)
        a[ID * 4 + 2] = 5;
}

kernel void volatile_access(volatile global uint *a, volatile global uint *b) {
    a[ID * 4] = 1;
    mem_fence(CLK_GLOBAL_MEM_FENCE);
    a[ID * 4] = a[ID * 4] + b[ID * 4 + 1];
    b[ID * 4 + 2] = b[ID * 4];
}

kernel void across_a_barrier(global uint *a, global uint *b) {
    uint other = get_group_id(0) * 80 + 79 - get_local_id(0);
    a[ID] += b[ID + 160];
    barrier(CLK_GLOBAL_MEM_FENCE);
    a[ID + 320] = b[other];
}

/*!
[config]
arg_out: 0 buffer uint[40] host

[test]
name: from the first dword of a buffer to its last
kernel_name: stencil
dimensions: 2
global_size: 8 5
arg_in: 1 buffer uint[40] random
arg_in: 2 int 8
arg_in: 3 int 5

[test]
name: rows that are shorter than a strip
kernel_name: stencil
dimensions: 2
global_size: 1 2
arg_in: 1 buffer uint[2] random
arg_in: 2 int 1
arg_in: 3 int 2

[test]
name: a clamp that parts the neighbours
kernel_name: unsigned_clamp
global_size: 10
arg_in: 1 buffer uint[30] random
arg_in: 2 int 10

[test]
kernel_name: peek
global_size: 8
arg_in: 1 buffer int[8] 0 1 2 1 2 1 2 0

[test]
kernel_name: insertion
global_size: 5
arg_in: 0 buffer uint[40] random
arg_in: 1 int 8
!*/

/* Reads that are joined with a neighbour's, in buffers that have no dword to spare. */

kernel void stencil(global uint *out, global const uint *in, int width, int height) {
    int x = get_global_id(0), y = get_global_id(1);
    uint hash = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -3; dx <= 3; dx++)
            hash = hash * 31 + in[clamp(y + dy, 0, height - 1) * width + clamp(x + dx, 0, width - 1)];
    out[y * width + x] = hash;
}

kernel void unsigned_clamp(global uint *out, global const uint *in, uint width) {
    uint x = get_global_id(0), hash = 0;
    for (uint row = 0; row < 3; row++)
        for (uint dx = -1; dx != 2; dx++)
            hash = hash * 31 + in[row * width + min(x + dx, width - 1)];
    out[x] = hash;
}

kernel void peek(global uint *out, global const int *in) {
    int i = get_global_id(0);
    if (in[i])
        out[i] = in[i - 1] * 4 + in[i + 1];
}

kernel void insertion(global uint *lists, int length) {
    global uint *list = lists + get_global_id(0) * length;
    for (int i = 1; i < length; i++) {
        uint key = list[i];
        int j = i;
        for (; j > 0 && list[j - 1] > key; j--)
            list[j] = list[j - 1];
        list[j] = key;
    }
}

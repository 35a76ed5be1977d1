/*!
[config]
global_size: 160
local_size: 80
arg_in: 0 buffer uint[2560] random
arg_out: 0 buffer uint[2560] host
arg_in: 1 buffer uint[2560] random

[test]
kernel_name: neighbouring_bytes

[test]
kernel_name: unaligned_vectors

[test]
kernel_name: adjacent_dwords

[test]
kernel_name: packed_structs

[test]
kernel_name: memory_intrinsics

[test]
kernel_name: negative_offsets
!*/

/* Loads and stores of every size and alignment. What a kernel leaves alone must not change. */

#define ID get_global_id(0)

kernel void neighbouring_bytes(global uchar *out, global const char *in) {
    out[ID] = in[ID * 3] >> 1;
    ((global short *)out)[200 + ID] = in[ID] + ((global const ushort *)in)[ID * 5];
}

kernel void unaligned_vectors(global uchar *out, global const uchar *in) {
    vstore3(vload3(ID, in + 1), ID, out + 2);
    vstore8(vload8(ID, in + ID % 4), ID, out + 1001);
    vstore4(vload4(ID, (global const ushort *)in + 1), ID, (global ushort *)out + 1201);
    vstore3(vload3(ID, (global const uint *)in + 1), ID, (global uint *)out + 1001);
}

kernel void adjacent_dwords(global uint *out, global const uint *in) {
    out += ID * 9, in += ID * 7;
    out[1] = in[3], out[0] = in[2], out[3] = in[0] + in[1], out[2] = 7, out[5] = in[6];
    out[6] = in[5], out[1] += in[4];
}

typedef struct __attribute__((packed)) {
    uchar a;
    uint b;
    ushort c;
    ulong d;
} Packed;

kernel void packed_structs(global Packed *out, global const Packed *in) {
    Packed p = in[ID];
    out[ID].b = p.d >> 20;
    out[ID].d += p.b * (ulong)p.c + p.a;
    out[ID + 160] = in[159 - ID];
}

kernel void memory_intrinsics(global uchar *out, global const uchar *in) {
    out += ID * 64;
    __builtin_memcpy(out + 1, in + ID, 13);
    __builtin_memset(out + 15, ID, 6);
    __builtin_memcpy(out + 22, in + ID * 2, ID % 11);
    __builtin_memset(out + 33, 0xa5, ID % 7);
    __builtin_memmove(out + 40 + ID % 5, out + 42, 10 + ID % 3);
}

kernel void negative_offsets(global uint *out, global const uint *in) {
    global const uint *end = in + 2000 + ID;
    out[ID] = end[-1] + end[-1999] + end[-(int)(in[ID] & 255)] + (end - in);
}

/*!
[config]
global_size: 160
local_size: 80

[test]
kernel_name: to_float
arg_out: 0 buffer float[1280] host
arg_in: 1 buffer ulong[160] random

[test]
kernel_name: from_float
arg_out: 0 buffer long[1280] host
arg_in: 1 buffer float[160] random

[test]
kernel_name: half_storage
arg_out: 0 buffer float[160] host
arg_out: 1 buffer ushort[160] host
arg_in: 2 buffer ushort[160] random 0 0x7c00
arg_in: 3 buffer float[160] random
!*/

/* Between integers, floats and half storage. The random floats lie within 2^11 of zero. */

kernel void to_float(global float *out, global const ulong *in) {
    ulong x = in[get_global_id(0)];
    float8 all = (float8)((char)x, (uchar)(x >> 8), (short)x, (ushort)x, (int)x, (uint)x, (long)x, x);
    vstore8(all, get_global_id(0), out);
}

kernel void from_float(global long *out, global const float *in) {
    float x = in[get_global_id(0)];
    out += get_global_id(0) * 8;
    *out++ = (char)(x / 32), *out++ = (ushort)fabs(x * 16), *out++ = (int)floor(x);
    *out++ = (int)(x * 0x1p20f), *out++ = (uint)fabs(x * 0x1p21f), *out++ = (long)x;
    *out++ = (long)(x * 0x1p52f), *out++ = (ulong)fabs(x * 0x1p53f);
}

kernel void half_storage(global float *floats, global half *halves, global const half *half_in,
                         global const float *float_in) {
    uint id = get_global_id(0);
    floats[id] = vload_half(id, half_in);
    vstore_half(float_in[id] * (id & 1 ? 64.0f : 0x1p-16f), id, halves);
}

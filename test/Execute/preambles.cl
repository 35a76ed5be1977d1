/*!
[config]
global_size: 256
kernel_name: divide
arg_out: 0 buffer int[2048] host
arg_in: 1 buffer int[2048] random

[test]
name: by 1 and 1
arg_in: 2 int 1
arg_in: 3 int 1

[test]
name: by 2 and -1
arg_in: 2 int 2
arg_in: 3 int -1

[test]
name: by 3 and -2
arg_in: 2 int 3
arg_in: 3 int -2

[test]
name: by 7 and -7
arg_in: 2 int 7
arg_in: 3 int -7

[test]
name: by 641 and 6700417
arg_in: 2 int 641
arg_in: 3 int 6700417

[test]
name: by 65535 and 65536
arg_in: 2 int 65535
arg_in: 3 int 65536

[test]
name: by 65537 and -65537
arg_in: 2 int 65537
arg_in: 3 int -65537

[test]
name: by 2147483647 and -2147483648
arg_in: 2 int 2147483647
arg_in: 3 int -2147483648

[test]
name: by -2147483647 and 1073741825
arg_in: 2 int -2147483647
arg_in: 3 int 1073741825

[test]
name: by 1073741824 and 16777217
arg_in: 2 int 1073741824
arg_in: 3 int 16777217

[test]
name: rows
kernel_name: stencil
dimensions: 2
global_size: 16 4
local_size: 8 2
arg_in: 2 int 15
arg_in: 3 int 3

[test]
name: an offset, for the first entry
kernel_name: stencil
dimensions: 2
global_size: 16 4
local_size: 8 2
global_offset: 1 2
arg_in: 2 int 15
arg_in: 3 int 6

[test]
name: a negative stride, for the first entry
kernel_name: stencil
dimensions: 2
global_size: 16 4
local_size: 8 2
arg_in: 2 int -20
arg_in: 3 int 2147483647

[test]
name: a bound that would wrap
kernel_name: stencil
dimensions: 2
global_size: 16 4
local_size: 8 2
arg_in: 2 int 20
arg_in: 3 int -2147483648

[test]
kernel_name: windows
arg_in: 2 int 5
arg_in: 3 int -3
!*/

/* Kernels whose uniform work a preamble does. */

kernel void divide(global int *out, global const int *in, int a, int b) {
    int id = get_global_id(0);
    /* Multiples of the divisor, and their neighbours, are where a factor would be off. */
    uint n = id % 4 == 3 ? in[id] : (in[id] & 0xffff) * (uint)a + id % 4 - 1;
    int m = n == 0x80000000 && b == -1 ? 5 : n;
    vstore8((int8)(m / a, m % a, m / b, m % b, n / a, n % a, n / b, n % b), id, out);
}

kernel void stencil(global int *out, global const int *in, int width, int height) {
    int x = get_global_id(0), y = get_global_id(1), at = 512 + y * width + x;
    if (x + 1 < abs(width) && y + 2 <= height)
        out[at] = in[at - width] ^ in[at + width + 1] ^ in[512 + (y - 1) * width + 2 * x];
}

kernel void windows(global int *out, constant char *in, int a, int b) {
    int id = get_global_id(0);
    float scale = fmin(fmax(-fabs((float)b) * -0.125f, 0.0f), 1.0f);
    int4 words = vload4(1, (constant int *)(in + 4));
    out[id] = (id * in[1] + (uchar)in[7] + ((constant short *)in)[5]) ^ words.y ^ (words.w & id) ^
              (int)(id * scale * (a - 0.5f));
}

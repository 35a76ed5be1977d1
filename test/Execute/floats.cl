/*!
[config]
global_size: 160
local_size: 80
arg_out: 0 buffer float[3840] host

[test]
kernel_name: arithmetic
arg_in: 1 buffer float[480] random

[test]
name: special values
kernel_name: arithmetic
arg_in: 1 buffer float[480] repeat 0.5 -0.5 1.5 2.5 -2.5 inf -inf nan 1 -1 8388609 1e30 -3

[test]
kernel_name: zeros
arg_in: 1 buffer float[480] repeat 0 -0.0 1 -1 inf 0 nan -0.0 -2
!*/

/* The float operations that OpenCL requires to be exact, with source and output modifiers. */

#pragma OPENCL FP_CONTRACT OFF

#define BEGIN                                                                                  \
    uint id = get_global_id(0);                                                                \
    float a = in[id], b = in[id + 160 + id / 16], c = in[479 - id * 2];                        \
    out += id * 24

kernel void arithmetic(global float *out, global const float *in) {
    BEGIN;
    *out++ = a + b, *out++ = a - b, *out++ = a * b, *out++ = a * b + c, *out++ = -a * fabs(b) - c;
    *out++ = -fabs(a) + b, *out++ = (a + b) * 2, *out++ = (a + c) * 4, *out++ = (b + c) / 2;
    *out++ = fmin(a, b), *out++ = fmax(a, -b), *out++ = fmin(fmax(a + b * b, 0.0f), 1.0f) + 1;
    *out++ = floor(a), *out++ = ceil(a), *out++ = trunc(a), *out++ = rint(a), *out++ = round(a);
    *out++ = a - floor(a), *out++ = copysign(a, b), *out++ = fma(a, b, c);
    *out++ = a < b ? a : b, *out++ = a >= b ? 1.0f : 0.0f, *out++ = !(a > c) ? b : -c;
    *out++ = (a == b) + 2 * (a != c) + 4 * (a <= b) + 8 * !(b < c) + 16 * (a < c || a > c);
}

kernel void zeros(global float *out, global const float *in) {
    BEGIN;
    *out++ = -a, *out++ = 0 - a, *out++ = a + 0, *out++ = a * 0, *out++ = a * b, *out++ = a - b;
    *out++ = -(a - b), *out++ = -(a * b), *out++ = a * b + c, *out++ = fabs(a), *out++ = ceil(a);
    *out++ = a == 0 ? b : c, *out++ = a > 0 ? b : c, *out++ = a >= 0 ? b : c;
    *out++ = a < 0 ? -a : a, *out++ = a <= 0 ? b : c, *out++ = a != 0 ? b : c;
    *out++ = a > b ? a : b, *out++ = a < b ? a : b;
}

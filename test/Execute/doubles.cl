/*!
[config]
require_device_extensions: cl_khr_fp64
global_size: 160
local_size: 80
arg_out: 0 buffer double[3200] host

[test]
kernel_name: arithmetic
arg_in: 1 buffer double[480] random

[test]
name: special values
kernel_name: arithmetic
arg_in: 1 buffer double[480] repeat 0.5 -0.5 1.5 2.5 inf -inf nan 1 4503599627370497 1e300 -1e-300

[test]
kernel_name: conversions
arg_in: 1 buffer double[160] random
arg_in: 2 buffer ulong[160] random
!*/

/* The double operations that OpenCL requires to be exact, division and square root among them. */

#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL FP_CONTRACT OFF

kernel void arithmetic(global double *out, global const double *in) {
    uint id = get_global_id(0);
    double a = in[id], b = in[id + 160 + id / 16], c = in[479 - id * 2];
    out += id * 20;
    *out++ = a + b, *out++ = a - b, *out++ = a * b, *out++ = a * b + c, *out++ = fma(a, b, c);
    *out++ = a / b, *out++ = sqrt(fabs(a)), *out++ = -a * fabs(b), *out++ = copysign(a, b);
    *out++ = fmin(a, b), *out++ = fmax(a, b), *out++ = a < b ? c : -c;
    *out++ = floor(a), *out++ = ceil(a), *out++ = trunc(a), *out++ = rint(a), *out++ = round(a);
    *out++ = (a == b) + 2 * (a != c) + 4 * (a <= b) + 8 * !(b < c);
    for (uint i = 0; i < id % 4; i++)
        c = c * 0.75 + a;
    *out++ = c;
}

kernel void conversions(global double *out, global const double *in, global const ulong *integers) {
    uint id = get_global_id(0);
    double x = in[id];
    ulong n = integers[id];
    out += id * 20;
    *out++ = (int)n, *out++ = (uint)n, *out++ = (long)n, *out++ = n, *out++ = (short)n;
    *out++ = (float)x, *out++ = (int)(x * 0x1p20), *out++ = (uint)fabs(x * 0x1p21);
    *out++ = (long)(x * 0x1p40) >> 3, *out++ = (ulong)fabs(x * 0x1p53) % 1000003;
}

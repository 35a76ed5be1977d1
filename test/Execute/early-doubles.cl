/*!
[config]
require_device_extensions: cl_khr_fp64
kernel_name: compare
global_size: 144
local_size: 48
arg_out: 0 buffer double[1152] host

[test]
arg_in: 1 buffer double[12] 0 -0.0 1 -1 1.0000000000000002 -1.0000000000000002 inf -inf nan 3 1e300 -1e-300

[test]
name: random
arg_in: 1 buffer double[12] random
!*/

// RUN: %python -m execute --work %t --cpu rv670 --cpu rv770 %s 2>&1 | grep 'right on 4 of 4'
// RUN: sed 's|a \* b;|a / b;|' %s | not amdil-cc -mcpu=rv770 -x cl - -o %t.o 2>&1 | grep 'no fma, division or roots'

/* What RV670 and RV770 can do with doubles. They have no SET*_64 and no FMA_64. */

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

kernel void compare(global double *out, global const double *in) {
    uint id = get_global_id(0);
    double a = in[id % 12], b = in[id / 12];
    out += 8 * id;
    out[0] = (a < b) + 2 * (a <= b) + 4 * (a == b) + 8 * (a != b) + 16 * !(a >= b);
    out[1] = (a < b | a > b) + 2 * (a < 0 | a > 0) + 4 * (a != a | b != b);
    out[2] = -a > fabs(b) ? a : b;
    out[3] = a * b;
    out[4] = a - b;
    out[5] = (double)(id % 5) * 0.5 + b; /* The product is exact, so fusing changes nothing. */
    out[6] = (float)(a > 2 ? 2 : a < -2 ? -2 : a);
    out[7] = floor(a);
}

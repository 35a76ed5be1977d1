/*!
[config]
global_size: 1

[test]
kernel_name: replace_by_zero
arg_in: 0 buffer uint[2] 64 64
arg_out: 0 buffer uint[2] 0 0

[test]
kernel_name: made_from_bits
arg_in: 0 buffer uint[4] repeat 5
arg_out: 0 buffer uint[4] 1 1 0 0
!*/

/* The built-in functions look at a denormal's bits, although a comparison takes it for zero. */
kernel void replace_by_zero(global float *p) {
    float x = p[0];
    if (!isnormal(x) && x == x && !isinf(x))
        x = 0;
    p[0] = x;
    p[1] = isnormal(p[1]);
}

kernel void made_from_bits(global uint *p) {
    p[0] = fabs(as_float(p[0])) < FLT_MIN;
    p[1] = as_float(p[1]) == 0;
    p[2] = 0 != as_float(p[2]);
    p[3] = (as_float2((uint2)p[3]) != 0).y;
}

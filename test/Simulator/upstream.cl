/*!
[config]
global_size: 160
local_size: 80
arg_out: 0 buffer uint[160] host
arg_in: 1 buffer uint[320] random

[test]
kernel_name: add_and_subtract
[test]
kernel_name: multiply
[test]
kernel_name: multiply_24_bits
[test]
kernel_name: divide_unsigned
[test]
kernel_name: divide_signed
[test]
kernel_name: divide_bytes
[test]
kernel_name: shift_and_rotate
[test]
kernel_name: bit_fields
[test]
kernel_name: count_bits
[test]
kernel_name: compare_and_select
[test]
kernel_name: saturate
[test]
kernel_name: add_and_shift_longs
[test]
kernel_name: multiply_longs
[test]
kernel_name: float_arithmetic
[test]
kernel_name: float_rounding
[test]
kernel_name: float_comparisons
[test]
kernel_name: float_conversions
[test]
kernel_name: square_root
[test]
kernel_name: nested_branches
[test]
kernel_name: early_return
[test]
kernel_name: choose_a_case
[test]
kernel_name: collatz
[test]
kernel_name: break_and_continue
[test]
kernel_name: nested_loops
[test]
kernel_name: mandelbrot
[test]
kernel_name: narrow_loads
[test]
kernel_name: narrow_stores
[test]
kernel_name: vectors
[test]
kernel_name: private_array
[test]
kernel_name: constant_table
[test]
kernel_name: work_item_functions
[test]
kernel_name: reverse_in_local_memory
[test]
kernel_name: narrow_local_memory
[test]
kernel_name: prefix_sums
[test]
kernel_name: local_atomics
[test]
kernel_name: read_after_write
!*/

/* The simulator's outside anchor: code that another compiler made gives the host's results. */

// RUN: %python %S/Inputs/run_upstream.py %s cypress %t | FileCheck %s
// RUN: %python %S/Inputs/run_upstream.py %s cayman %t | FileCheck %s
// CHECK: {{^}}36 of 36 are right

/* Each kernel has two random integers, and two floats within 512 of zero. */
#define KERNEL(name) kernel void name(global uint *out, global const uint *in)
#define BEGIN uint id = get_global_id(0), a = in[id], b = in[id + 160]; float x = (short)a * 0x1p-6f, y = (short)b * 0x1p-6f

constant uint primes[8] = {2, 3, 5, 7, 11, 13, 17, 19};

KERNEL(add_and_subtract) {
    BEGIN;
    out[id] = a + b - (a ^ 77) + (a & b) - (a | ~b);
}

KERNEL(multiply) {
    BEGIN;
    out[id] = a * b + mul_hi(a, b) + (uint)mul_hi((int)a, (int)b);
}

KERNEL(multiply_24_bits) {
    BEGIN;
    out[id] = (a & 0xffffff) * (b >> 8) + (a >> 20) * (b & 0xfff);
}

KERNEL(divide_unsigned) {
    BEGIN;
    uint divisor = (b >> a % 32) | 1;
    out[id] = a / divisor + 31 * (a % divisor);
}

KERNEL(divide_signed) {
    BEGIN;
    int divisor = ((int)b >> a % 24) | 2;
    out[id] = (uint)((int)a / divisor) + 31u * ((int)a % divisor);
}

KERNEL(divide_bytes) {
    BEGIN;
    out[id] = (uchar)a / ((uchar)b | 1) + 256 * ((char)a % ((char)b | 1));
}

KERNEL(shift_and_rotate) {
    BEGIN;
    out[id] = (a << b % 32) ^ (a >> id % 32) ^ ((int)b >> a % 32) ^ (a << 7 | a >> 25);
}

KERNEL(bit_fields) {
    BEGIN;
    out[id] = (a >> 5 & 0x3ff) + (char)b + (short)a + ((a & b) | (id & ~b));
}

KERNEL(count_bits) {
    BEGIN;
    out[id] = popcount(a) + 64 * clz(a >> id % 32) + 4096 * __builtin_ctz(b | 1 << 20);
}

KERNEL(compare_and_select) {
    BEGIN;
    out[id] = (a < b ? min(a, id) : max((int)a, (int)b)) + ((int)a >= (int)b) + 2 * (a % 4 == 1);
}

KERNEL(saturate) {
    BEGIN;
    out[id] = add_sat(a, b) ^ sub_sat((int)a, (int)b);
}

KERNEL(add_and_shift_longs) {
    BEGIN;
    ulong p = (ulong)a << 32 | b, q = (p << id % 64) + (p >> b % 64) - (ulong)((long)p >> a % 64);
    out[id] = (uint)q ^ (uint)(q >> 32);
}

KERNEL(multiply_longs) {
    BEGIN;
    ulong p = ((ulong)a << 32 | b) * 0x9e3779b97f4a7c15;
    out[id] = (uint)(p >> 29);
}

KERNEL(float_arithmetic) {
    BEGIN;
    out[id] = as_uint((x * y + 0.375f) * -fabs(x - y) - y);
}

KERNEL(float_rounding) {
    BEGIN;
    out[id] = as_uint(floor(x) + 3 * ceil(y) + 5 * trunc(x + y) + 7 * rint(x / 2));
}

KERNEL(float_comparisons) {
    BEGIN;
    out[id] = as_uint((x < y ? fmin(x, 3.0f) : fmax(y, -2.0f)) + (x == y) + (x >= 0));
}

KERNEL(float_conversions) {
    BEGIN;
    out[id] = (int)x + 1024 * (uint)fabs(y) + as_uint((float)a) + as_uint((float)(int)b);
}

KERNEL(square_root) {
    BEGIN;
    float whole = a % 4000;
    out[id] = (uint)(sqrt(whole * whole) + 0.5f);
}

KERNEL(nested_branches) {
    BEGIN;
    if (a & 1) {
        if (b & 2)
            a = in[b % 320] * 3;
        else
            a = in[a % 320] + in[id / 2];
    } else if (a & 2) {
        a = in[(a >> 8) % 320] ^ b;
    }
    out[id] = a;
}

KERNEL(early_return) {
    BEGIN;
    if (a % 3 == 0)
        return;
    out[id] = in[b % 320];
}

KERNEL(choose_a_case) {
    BEGIN;
    switch (a % 5) {
    case 0: b += in[1]; break;
    case 1: b *= in[b % 7]; break;
    case 3: b = in[b % 320] - b; break;
    default: b = ~b;
    }
    out[id] = b;
}

KERNEL(collatz) {
    BEGIN;
    uint steps = 0;
    for (uint n = a % 1000 + 1; n != 1; steps++)
        n = n & 1 ? 3 * n + 1 : n / 2;
    out[id] = steps;
}

KERNEL(break_and_continue) {
    BEGIN;
    for (uint i = 0; i < a % 23; i++) {
        if (in[i + id] & 1)
            continue;
        b = b * 5 + i;
        if (b % 13 == 0)
            break;
    }
    out[id] = b;
}

KERNEL(nested_loops) {
    BEGIN;
    for (uint i = 0; i < a % 5; i++)
        for (uint j = 0; j <= (in[i + id] & 3); j++)
            b = b * 33 + in[i * 4 + j];
    out[id] = b;
}

KERNEL(mandelbrot) {
    BEGIN;
    float re = 0, im = 0;
    uint i = 0;
    for (; i < 40 && re * re + im * im < 4; i++) {
        float next = re * re - im * im + x / 256;
        im = 2 * re * im + y / 256;
        re = next;
    }
    out[id] = i;
}

KERNEL(narrow_loads) {
    BEGIN;
    out[id] = ((global const char *)in)[a % 1280] + 3 * ((global const uchar *)in)[id] +
              5 * ((global const short *)in)[b % 640] + 7 * ((global const ushort *)in)[id];
}

KERNEL(narrow_stores) {
    BEGIN;
    ((global uchar *)out)[id * 7 % 160] = a;
    ((global ushort *)out)[160 + id] = b;
}

KERNEL(vectors) {
    BEGIN;
    uint4 v = ((global const uint4 *)in)[id % 80];
    uint2 w = ((global const uint2 *)in)[id];
    if (id < 20)
        ((global uint4 *)out)[id] = v.wzyx + w.xyxy * v;
    else if (id >= 40 && id < 80)
        ((global uint2 *)out)[id] = v.xz - w;
}

KERNEL(private_array) {
    BEGIN;
    uint values[6];
    for (uint i = 0; i < 6; i++)
        values[i] = in[id + i];
    values[a % 6] = id;
    out[id] = values[b % 6];
}

KERNEL(constant_table) {
    BEGIN;
    out[id] = primes[a % 8] * primes[id % 8];
}

KERNEL(work_item_functions) {
    BEGIN;
    out[id] = get_local_id(0) + 100 * get_group_id(0) + 1000 * get_local_size(0) +
              100000 * get_num_groups(0) + 1000000 * get_global_size(0);
}

KERNEL(reverse_in_local_memory) {
    BEGIN;
    local uint tile[80];
    tile[get_local_id(0)] = a;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[id] = tile[79 - get_local_id(0)];
}

KERNEL(narrow_local_memory) {
    BEGIN;
    local char bytes[80];
    local ushort shorts[80];
    bytes[get_local_id(0)] = a;
    shorts[get_local_id(0)] = b;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[id] = bytes[b % 80] * shorts[a % 80];
}

KERNEL(prefix_sums) {
    BEGIN;
    local uint sums[80];
    uint own = get_local_id(0);
    sums[own] = a;
    for (uint step = 1; step < get_local_size(0); step *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        uint before = own >= step ? sums[own - step] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        sums[own] += before;
    }
    out[id] = sums[own];
}

KERNEL(local_atomics) {
    BEGIN;
    local uint bins[80];
    bins[get_local_id(0)] = id;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&bins[a % 20], b);
    atomic_max(&bins[20 + a % 20], b);
    atomic_xor(&bins[40 + a % 20], b);
    atomic_sub(&bins[60 + a % 20], b);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[id] = bins[get_local_id(0)];
}

KERNEL(read_after_write) {
    BEGIN;
    out[id] = a;
    barrier(CLK_GLOBAL_MEM_FENCE);
    b += out[id ^ 1];
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[id] = b;
}

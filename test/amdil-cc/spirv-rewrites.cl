// Valid or not, what clang 22 writes and the translator cannot take.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: clang --target=spirv32 -cl-std=CL1.2 -c %s -o 22.spv && amdil-cc 22.spv -o k.o

// A comparison of pointers, and vector loads from the address of a whole array.
// RUN: amdil-run k.o -k pointers -g 1 -l 1 inout:int:3,4,5,6 int:3 \
// RUN:   | FileCheck %s --check-prefix=POINTERS
// POINTERS: arg0: 12 5 6 8
kernel void pointers(global int *p, int count) {
    volatile local int pair[2];
    volatile local ushort bits[2];
    pair[0] = p[2], pair[1] = p[3];
    bits[0] = 0x3c00, bits[1] = 0x4800;
    int sum = 0;
    for (global int *at = p; at != p + count; at++)
        sum += *at;
    p[0] = sum;
    vstore2(vload2(0, (local int *)pair), 0, p + 1);
    p[3] = vload_half2(0, (local half *)bits).y;
}

// Arithmetic with a high part.
// RUN: amdil-run k.o -k overflows -g 3 -l 3 inout:uint:4294967295,1,0,65536,65536,0,2,3,0 \
// RUN:   inout:long:-1,1,1,-1,0,5 | FileCheck %s --check-prefix=OVERFLOWS
// OVERFLOWS: arg0: 0 4294967295 9 131072 0 18 5 6 4
// OVERFLOWS: arg1: 0 4294967294 0 0 5 4294967295
#if __clang_major__ > 15
kernel void overflows(global uint *p, global ulong *q) {
    p += 3 * get_global_id(0);
    q += 2 * get_global_id(0);
    uint a = p[0], b = p[1], difference;
    p[0] = a + b;
    p[1] = a * b;
    q[0] += q[1];
    p[2] = (a + b < a) + 2 * ((ulong)a * b >> 32 != 0) +
           4 * __builtin_sub_overflow(a, b, &difference) + 8 * (q[0] < q[1] && b == 1) +
           16 * __builtin_mul_overflow((int)a, (int)a, &(int){0});
    q[1] = difference;
}
#endif

// A phi that several cases lead to. Khronos's writer repeats their block in it already.
// DEFINE: %{cases} = amdil-run k.o -k cases -g 4 -l 4 inout:int:5,9,2,7 inout:long:5,9,2,7 \
// DEFINE:   | FileCheck %s --check-prefix=CASES
// RUN: %{cases}
// RUN: clang-15 -target spir -cl-std=CL1.2 -O2 -emit-llvm -c %s -o 15.bc && llvm-spirv-15 15.bc
// RUN: amdil-cc 15.spv -o k.o && %{cases}
// CASES: arg0: 10 11 22 33
// CASES: arg1: 10 11 22 33
#define CHOOSE(p)                                                                                  \
    x = i + 10;                                                                                    \
    switch (p[i]) {                                                                                \
    case 1:                                                                                        \
    case 5:                                                                                        \
    case 9: break;                                                                                 \
    case 2: x = p[i] * 11, mem_fence(CLK_GLOBAL_MEM_FENCE); break;                                 \
    default: x = p[i] + 26;                                                                        \
    }                                                                                              \
    p[i] = x
kernel void cases(global int *p, global long *q) {
    int i = get_global_id(0), x;
    CHOOSE(p);
    CHOOSE(q);
}

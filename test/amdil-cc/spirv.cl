// SPIR-V from LLVM's own back end, and from Khronos's translator.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: clang --target=spirv32 -cl-std=CL1.2 -c %s -o 22.spv
// RUN: clang-15 -target spir -cl-std=CL1.2 -O0 -emit-llvm -c %s -o 15.bc && llvm-spirv-15 15.bc
// DEFINE: %{run} = amdil-run k.o -k k -g 4 -l 4 inout:float:1,4,9,0 inout:long:5,0,-5,7 \
// DEFINE:   image:4x1:r:float:10..13 float:2 | FileCheck %s
// RUN: amdil-cc 22.spv -o k.o && %{run}
// RUN: amdil-cc -in-process -x spirv - -o k.o < 15.spv && %{run}
// CHECK: arg0: 10 12.5 13 13.5
// CHECK: arg1: 5 0 0 6
kernel void k(global float *p, global long *q, read_only image2d_t image, float divisor) {
    local float roots[4] __attribute__((aligned(128)));
    int i = get_global_id(0);
    roots[i] = p[i] > 0 ? sqrt(p[i]) / divisor : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    p[i] = roots[3 - i] + read_imagef(image, (int2)(i, 0)).x;
    if (q[i] < 0)
        q[i] = 0;
    q[i] = min((long2)(6, q[i]), q[i]).x;
}

// A format is a constant string even if it is not decorated as one.
// RUN: clang-15 -target spir -cl-std=CL1.2 -O0 -emit-llvm -S %s -o - \
// RUN:   | sed 's/addrspace(2) constant/addrspace(2) global/' > plain.ll
// RUN: clang-15 -target spir -emit-llvm -c plain.ll && llvm-spirv-15 plain.bc
// RUN: amdil-cc plain.spv && amdil-run plain.o -k prints -g 1 -l 1 int:7 | grep 'number 7'
kernel void prints(int n) {
    printf("number %d\n", n);
}

// The build's options say how exact a division is.
// RUN: amdil-cc -S -emit-llvm 22.spv -o - | grep 'fdiv.*fpmath'
// RUN: amdil-cc -S -emit-llvm -cl-fp32-correctly-rounded-divide-sqrt 22.spv -o - | not grep 'fdiv.*fpmath'

// In SPIR they overrule what its compiler allowed.
// RUN: clang -target spir -cl-std=CL1.2 -emit-llvm -c %s -o spir.bc
// RUN: amdil-cc -S -emit-llvm spir.bc -o - | grep 'fdiv.*fpmath'
// RUN: amdil-cc -S -emit-llvm -cl-fp32-correctly-rounded-divide-sqrt spir.bc -o - | grep fdiv | not grep fpmath

// DEFINE: %{refused} = > bad.spv && not amdil-cc bad.spv 2> log && count 1 < log && grep log -e
// RUN: cat %s %{refused} 'bad.spv: it is not little-endian SPIR-V'
// RUN: head -c 24 22.spv %{refused} 'impossible length'
// RUN: head -c 20 22.spv %{refused} 'no memory model'
// RUN: clang --target=spirv64 -c %s -o - %{refused} '64-bit addresses'
// RUN: (head -c 5 22.spv; printf '\5'; tail -c +7 22.spv) %{refused} 'later than 1.4'
// RUN: (head -c 20 22.spv; printf '\16\0\3\0\0\0\0\0\1\0\0\0') %{refused} 'for Vulkan'
// RUN: (head -c 12 22.spv; printf '\0\0\100\0'; tail -c +17 22.spv) %{refused} 'more than 4194303'
// RUN: (head -c 12 22.spv; printf '\377\377\77\0'; tail -c +17 22.spv) > most.spv && amdil-cc most.spv
// RUN: (cat 22.spv; printf '\223\1\1\0') %{refused} 'OpPtrDiff, which are not supported'
// RUN: not env AMDIL_SPIRV_TRANSLATOR=/absent amdil-cc 22.spv 2>&1 \
// RUN:   | grep 'error: SPIR-V needs /absent, from the package llvm-spirv-15'

// An addition without operands stops the translator, and no more.
// RUN: (head -c -8 22.spv; printf '\200\0\5\0'; head -c 16 /dev/zero) %{refused} 'cannot translate it'

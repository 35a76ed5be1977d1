// SPIR-V from LLVM's own back end, and from Khronos's translator.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: clang --target=spirv32 -cl-std=CL1.2 -c %s -o 22.spv
// RUN: clang-15 -target spir -cl-std=CL1.2 -O0 -emit-llvm -c %s -o 15.bc && llvm-spirv-15 15.bc
// DEFINE: %{run} = amdil-run k.o -g 4 -l 4 inout:float:1,4,9,0 inout:long:5,0,-5,7 \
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

// The build's options say how exact a division is.
// RUN: amdil-cc -S -emit-llvm 22.spv -o - | grep 'fdiv.*fpmath'
// RUN: amdil-cc -S -emit-llvm -cl-fp32-correctly-rounded-divide-sqrt 22.spv -o - | not grep 'fdiv.*fpmath'

// DEFINE: %{refused} = > bad.spv && not amdil-cc bad.spv 2> log && count 1 < log && grep log -e
// RUN: cat %s %{refused} 'bad.spv: it is not little-endian SPIR-V'
// RUN: head -c 24 22.spv %{refused} 'impossible length'
// RUN: head -c 20 22.spv %{refused} 'no memory model'
// RUN: clang --target=spirv64 -c %s -o - %{refused} '64-bit addresses'
// RUN: (head -c 5 22.spv; printf '\5'; tail -c +7 22.spv) %{refused} 'later than 1.4'
// RUN: (head -c 20 22.spv; printf '\16\0\3\0\0\0\0\0\1\0\0\0') %{refused} 'for Vulkan'

// An addition without operands stops the translator, and no more.
// RUN: (head -c -8 22.spv; printf '\200\0\5\0'; head -c 16 /dev/zero) %{refused} 'cannot translate it'

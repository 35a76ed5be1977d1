// What the pipeline does for this hardware, and what it must not do.
// RUN: amdil-cc -S -emit-llvm %s -o - | FileCheck %s

// Another work-item may write through the same restrict pointer before the barrier.
// CHECK-LABEL: @restrict_and_barrier(
// CHECK: store
// CHECK: call void @_Z7barrierj
// CHECK: load i32, ptr addrspace(3)
kernel void restrict_and_barrier(global int *restrict out, local int *restrict shared) {
    shared[0] = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    *out = shared[0];
}

// A read image cannot change, so a store does not force a second read.
// CHECK-LABEL: @image_read_once(
// CHECK: call {{.*}}read_imagef
// CHECK-NOT: read_imagef
// CHECK: ret void
kernel void image_read_once(read_only image2d_t image, global float4 *out) {
    out[0] = read_imagef(image, (int2)0);
    out[1] = read_imagef(image, (int2)0);
}

// CHECK-LABEL: @array_in_registers(
// CHECK-NOT: {{alloca|br }}
// CHECK: ret void
kernel void array_in_registers(global float *p) {
    float window[64];
    for (int i = 0; i < 64; i++)
        window[i] = p[i];
    for (int i = 0; i < 64; i++)
        p[i] = window[63 - i] * window[i];
}

// C gives an `inline` function no external definition, yet programs expect one.
// CHECK-LABEL: @inline_function(
// CHECK: store i32 7
inline int seven(void) { return 7; }
kernel void inline_function(global int *p) { *p = seven(); }

// LLVM forgets !fpmath when it speculates a division, which would make it a correctly rounded one.
// CHECK-LABEL: @speculated_division(
// CHECK: fdiv float {{.*}}, !fpmath
// CHECK-NEXT: select
kernel void speculated_division(global float *p, float x, float y) { *p = y > 0 ? x / y : 0; }

// CHECK-LABEL: @known_group_size(
// CHECK-NOT: get_local_size
// CHECK-COUNT-3: call void @_Z7barrierj
// CHECK-NEXT: ret void
__attribute__((reqd_work_group_size(4, 8, 1))) kernel void known_group_size(void) {
    for (size_t step = get_local_size(1) / 2; step > 0; step /= 2)
        barrier(CLK_LOCAL_MEM_FENCE);
}

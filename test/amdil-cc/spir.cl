// 32-bit SPIR, as bitcode and as text, uses the same built-in library through its own address
// spaces: constant is 2 and private is 0.
// RUN: clang -target spir -cl-std=CL1.2 -O0 -emit-llvm -c %s -o %t.bc
// RUN: clang -target spir -cl-std=CL1.2 -O2 -emit-llvm -S %s -o %t.ll
// RUN: amdil-cc -S -emit-llvm %t.bc -o - | FileCheck %s
// RUN: amdil-cc -S -emit-llvm %t.ll -o - | FileCheck %s
// DEFINE: %{run} = amdil-run %t.o out:float:8 in:float:0*4,1.5,2.25,3,-0.5 local:32 \
// DEFINE:   | grep -x 'arg0: 0.5 0.25 0 0.5 1 2 3 -1'
// RUN: amdil-cc -O0 %t.bc -o %t.o && %{run}
// RUN: amdil-cc %t.bc -o %t.o && %{run}
// RUN: amdil-cc %t.ll -o %t.o && %{run}

// CHECK-LABEL: spir_kernel void @split(
// CHECK-NOT: alloca
// CHECK-NOT: call {{.*}}@_Z{{.*(fract|vload|async)}}
// CHECK: call {{.*}}@llvm.floor.f32
// CHECK: ret void
kernel void split(global float4 *out, constant float *in, local float4 *shared) {
    float4 whole;
    out[0] = fract(vload4(1, in), &whole);
    out[1] = whole;
    event_t copied = async_work_group_copy(shared, out, 2, 0);
    wait_group_events(1, &copied);
}

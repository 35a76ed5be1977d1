// Which version of a built-in a call gets.
// RUN: amdil-cc -S -emit-llvm %s -o - | FileCheck %s --check-prefixes=CHECK,STRICT,CYPRESS
// RUN: amdil-cc -S -emit-llvm -mcpu=cayman %s -o - \
// RUN:   | FileCheck %s --check-prefixes=CHECK,STRICT,CAYMAN
// RUN: amdil-cc -S -emit-llvm -cl-fast-relaxed-math %s -o - \
// RUN:   | FileCheck %s --check-prefixes=CHECK,RELAXED

// A unit remembers that it was compiled with relaxed maths.
// RUN: amdil-cc -emit-unit -cl-fast-relaxed-math %s -o %t.bc
// RUN: amdil-cc -S -emit-llvm %t.bc -o - | FileCheck %s --check-prefixes=CHECK,RELAXED

// CHECK-LABEL: @sine(
// STRICT-NOT: @llvm.sin
// STRICT-COUNT-1: br i1
// STRICT-NOT: br i1
// RELAXED-COUNT-4: call {{.*}} @llvm.sin.f32
// CHECK: ret void
kernel void sine(global float4 *p) { *p = sin(*p); }

// Only Cayman has a signed 24-bit multiplier.
// CHECK-LABEL: @short_product(
// CAYMAN: ashr
// CYPRESS-NOT: ashr
// CHECK: mul
kernel void short_product(global int *p) { *p = mul24(p[0], p[1]); }

// CHECK-LABEL: @invariant_sine(
// STRICT: fcmp ogt float {{.*}}, 4.096000e+03
// STRICT: phi i32
// STRICT-NOT: 4.096000e+03
// CHECK: ret void
kernel void invariant_sine(global float *p, float angle) {
    for (int i = 0; p[i] > 0; i++)
        p[i] *= sin(angle);
}

// CHECK-LABEL: @square(
// CHECK: [[X:%.*]] = load float
// CHECK-NEXT: [[Y:%.*]] = fmul float [[X]], [[X]]
// CHECK-NEXT: store float [[Y]]
kernel void square(global float *p) { *p = pow(*p, 2.0f); }

// CHECK-LABEL: @power(
// CHECK: load float
// CHECK: load float
// CHECK-NOT: {{load|br i1}}
// CHECK: ret void
kernel void power(global float *p) { *p = pow(p[0], p[1]); }

// A program's own definition wins.
// CHECK-LABEL: @redefined(
// CHECK: store float 4.200000e+01
__attribute__((overloadable)) float erf(float x) { return 42; }
kernel void redefined(global float *p) { *p = erf(*p); }

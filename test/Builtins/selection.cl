// Which version of a built-in a call gets.
// RUN: amdil-cc -S -emit-llvm %s -o - | FileCheck %s --check-prefixes=CHECK,STRICT,CYPRESS
// RUN: amdil-cc -S -emit-llvm -mcpu=cedar %s -o - | FileCheck %s --check-prefixes=CHECK,STRICT,CEDAR
// RUN: amdil-cc -S -emit-llvm -cl-fast-relaxed-math %s -o - \
// RUN:   | FileCheck %s --check-prefixes=CHECK,RELAXED
// RUN: amdil-cc -S -emit-llvm -mcpu=cedar -O0 %s -o - | not grep 'call.*llvm.fma.f32'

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

// CHECK-LABEL: @fused(
// CYPRESS: call {{.*}} @llvm.fma.f32
// CEDAR-NOT: @llvm.fma.f32
// CHECK: ret void
kernel void fused(global float *p) { *p = fma(p[0], p[1], p[2]); }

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

// LLVM's LICM, which is very slow on a kernel of many blocks, runs only on the others.
// RUN: amdil-cc -S -emit-llvm %s -o - | FileCheck %s

#define TEN(x) x x x x x x x x x x
#define BRANCH if (*flags) *flags = 0;

// CHECK-LABEL: @few(
// CHECK: mul {{.*}}, 77
// CHECK: phi
kernel void few(global int *restrict out, int count) {
    int i = 0;
    do
        out[i] = count * 77;
    while (out[++i]);
}

// CHECK-LABEL: @many(
// CHECK: phi
// CHECK: mul {{.*}}, 77
kernel void many(global int *restrict out, volatile global int *flags, int count) {
    int i = 0;
    do
        out[i] = count * 77;
    while (out[++i]);
    TEN(TEN(TEN(BRANCH BRANCH)))
}

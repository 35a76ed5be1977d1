// A program's own function or variable hides the built-in functions of its name, even if they have
// been called before.
// RUN: amdil-cc -Werror -S -emit-llvm %s -o - | FileCheck %s

// CHECK-LABEL: @before(
// CHECK: store i32 5,
kernel void before(global int *p) {
    *p = max(2, 3) + (int)max(1.0f, 2.0f);
}

// CHECK-LABEL: @shadowed(
// CHECK: store i32 11,
kernel void shadowed(global int *p) {
    int sum = min(1, 2);
    {
        int min = 7;
        sum += min;
    }
    *p = sum + min(3, 4);
}

int max(int only) {
    return only + 40;
}

// CHECK-LABEL: @after(
// CHECK: store i32 42,
kernel void after(global int *p) {
    *p = max(2);
}

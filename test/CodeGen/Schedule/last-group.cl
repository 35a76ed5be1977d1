// What a write does not need goes in the group of the test that follows it.
// RUN: amdil-cc -mcpu=cypress -S %s -o - | FileCheck %s

// CHECK:      MEM_RAT
// CHECK-NEXT: ALU_BREAK {{[1-9]}}
kernel void recurrence(global float *out, float x, int n) {
#pragma nounroll
    for (int i = 0; i < n; i++) {
        out[0] = x;
        out += n;
        x = ((x * x + 1) * x + 2) * x + 3;
    }
}

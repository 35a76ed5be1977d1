// The groups that a trip or a test takes.
// RUN: amdil-cc -mcpu=cypress -S %s -o - | FileCheck %s
// RUN: amdil-cc -mcpu=cayman -S %s -o - | FileCheck %s --check-prefixes=CHECK,CM

// An ordering of floats has no opposite, so Cayman breaks under an else.
// CHECK-LABEL: {{^}}until_large:
// CM:      LOOP_START
// CM:      ELSE
// CM-NEXT: LOOP_BREAK
// CHECK-NOT: SETG{{.}}_DX10
// CHECK:   .end
kernel void until_large(global float *x) {
    float v = x[0];
    do
        v = v * v + 1.5f;
    while (v < 1000);
    x[0] = v;
}

// Four comparisons take two steps to join, and the test is one of them.
// CHECK-LABEL: {{^}}within:
// CHECK-DAG: AND_INT
// CHECK-DAG: OR_INT
// CHECK-NOT: AND_INT
// CHECK:     PRED_SETGT_UINT
kernel void within(global int *out, int left, int right, int top, int bottom) {
    int x = get_local_id(0), y = get_local_id(1);
    if (x >= left & x < right & y >= top & y < bottom)
        *out = x;
}

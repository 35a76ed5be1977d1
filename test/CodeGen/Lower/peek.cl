// A read that a test of its neighbour guards joins that neighbour's clause, within the buffer.
// RUN: amdil-cc -S %s -o - | FileCheck %s --implicit-check-not='.step SIZE'

// CHECK-LABEL: .kernel next{{$}}
// CHECK-LABEL: .kernel next.when
// CHECK:       .step SIZE {{.*}}, 1
// CHECK:       TEX 1
// CHECK-NOT:   TEX
// CHECK:       MIN_UINT
kernel void next(global int *out, constant int *keys, int key) {
    int i = get_global_id(0);
    if (keys[i] <= key && keys[i + 1] > key)
        *out = i;
}

// CHECK-LABEL: .kernel previous.when
// CHECK:       .step SIZE
// CHECK:       MAX_INT
kernel void previous(global int *out, constant int *keys, int key) {
    int i = get_global_id(0);
    if (keys[i] == key)
        *out = keys[i - 9];
}

// CHECK-LABEL: .kernel written{{$}}
kernel void written(global int *keys, int key) {
    int i = get_global_id(0);
    if (keys[i] == key)
        *keys = keys[i + 1];
}

// CHECK-LABEL: .kernel far{{$}}
kernel void far(global int *out, constant int *keys, int key) {
    int i = get_global_id(0);
    if (keys[i] == key)
        *out = keys[i + 513];
}

// amdil-fetch-ahead has the condition in time.
// CHECK-LABEL: .kernel not_tested{{$}}
kernel void not_tested(global int *out, constant int *keys, int count) {
    int i = get_global_id(0), sum = keys[i];
    if (i + 1 < count)
        sum += keys[i + 1];
    out[i] = sum;
}

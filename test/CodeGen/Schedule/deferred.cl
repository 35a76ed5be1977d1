// A fetch that no other waits for goes in the second of two dependent clauses.
// RUN: amdil-cc -S %s -o - | FileCheck %s

// CHECK-LABEL: .kernel neighbour{{$}}
// CHECK:       TEX 0
// CHECK:       TEX 1
kernel void neighbour(global int *out, global const int *in, global const int *next) {
    int i = get_global_id(0);
    out[i] = in[i] * in[next[i]];
}

// CHECK-LABEL: .kernel both_needed{{$}}
// CHECK:       TEX 1
// CHECK:       TEX 0
kernel void both_needed(global int *out, global const int *in, global const int *next) {
    int i = get_global_id(0);
    out[i] = in[in[i] * next[i]];
}

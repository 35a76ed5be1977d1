// The results of local reads are operands where their readers are ready.
// RUN: amdil-cc -mcpu=cypress -S %s -o - | FileCheck %s
// RUN: amdil-cc -mcpu=cayman -S %s -o - | FileCheck %s
#define KERNEL(name) kernel void name(global int *out, local int *a, local int *b, int n)

// CHECK-LABEL: {{^}}both:
// CHECK:     LDS_READ2_RET
// CHECK-NOT: MOV {{.*}}OQ
// CHECK:     SUB_INT {{.*}}, OQAP, OQBP
KERNEL(both) {
    *out = *a - *b;
}

// A third source cannot be a queue.
// CHECK-LABEL: {{^}}third_source:
// CHECK: MOV {{.*}}OQAP
KERNEL(third_source) {
    *out = as_int(mad(as_float(n), (float)get_local_id(0), as_float(*a)));
}

// The sum can pop for itself, but the store needs a GPR.
// CHECK-LABEL: {{^}}kept:
// CHECK:     LDS_READ_RET
// CHECK-DAG: MOV {{.*}}OQAP
// CHECK-DAG: ADD_INT {{.*}}OQAP
KERNEL(kept) {
    out[0] = *a + n;
    out[1] = *a;
}

// CHECK-LABEL: {{^}}tested:
// CHECK: PRED_SETGT_INT {{.*}}OQ{{.}}P, OQ{{.}}P
KERNEL(tested) {
    if (*a > *b)
        *a = n;
}

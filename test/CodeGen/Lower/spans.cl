// Neighbouring bytes of unknown alignment take two fetches, if nothing writes their buffer.
// RUN: amdil-cc -S %s -o - | FileCheck %s --implicit-check-not=VTX_READ

// CHECK-LABEL: .kernel five{{$}}
// CHECK-DAG:   VTX_READ_64
// CHECK-DAG:   VTX_READ_32
kernel void five(global int *out, constant uchar *in, int i) {
    *out = in[i] + in[i + 1] + in[i + 2] + in[i + 3] + in[i + 4];
}

// CHECK-LABEL:   .kernel three{{$}}
// CHECK-COUNT-3: VTX_READ_8
kernel void three(global int *out, constant uchar *in, int i) {
    *out = in[i] + in[i + 1] + in[i + 2];
}

// CHECK-LABEL:   .kernel written{{$}}
// CHECK-COUNT-4: VTX_READ_8
kernel void written(global uchar *y, int i) { *y = y[i] + y[i + 1] + y[i + 2] + y[i + 3]; }

// CHECK-LABEL:   .kernel may_overlap{{$}}
// CHECK-COUNT-4: VTX_READ_8
// CHECK-LABEL:   .kernel may_overlap.when
// CHECK-COUNT-2: VTX_READ_32
kernel void may_overlap(global int *out, global uchar *in, int i) {
    *out = in[i] + in[i + 1] + in[i + 2] + in[i + 3];
}

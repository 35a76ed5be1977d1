// What is the same for all work-items goes to a further entry's preamble, where that pays.
// RUN: amdil-cc -S %s -o - | FileCheck %s

// CHECK-LABEL: .kernel divide{{$}}
// CHECK:       RECIP_IEEE
// CHECK-LABEL: .kernel divide.when
// CHECK:       .step RECIP_IEEE
// CHECK:       divide.when{{.*}}:
// CHECK-NOT:   RECIP_IEEE
// CHECK:       MULHI
// CHECK-NOT:   MULLO
// CHECK:       .end
kernel void divide(global uint *y, uint n) { y[get_global_id(0)] /= n; }

// CHECK-LABEL: .kernel rows.when
// CHECK:       .step REQUIRE_CLEAR CB0[2].W, 0xfff00000
// CHECK:       rows.when{{.*}}:
// CHECK-NOT:   MULLO
// CHECK:       .end
kernel void rows(global int *out, global const int *in, int width) {
    int x = get_global_id(0), y = get_global_id(1);
    out[y * width + x] = in[(y - 1) * width + x] + in[(y + 1) * width + x];
}

// A factor that is no part of an address may be anything.
// CHECK-LABEL: .kernel hash.when
// CHECK-NOT:   REQUIRE_CLEAR CB0[2].Z
// CHECK:       MULLO
// CHECK:       .end
kernel void hash(global uint *y, uint seed) { y[get_global_id(0)] = y[get_global_id(0)] * seed + 7 / seed; }

// CHECK-LABEL: .kernel weights.when
// CHECK:       .step BIND 1, 1, 12
// CHECK:       KC{{.}}[CB1:
// CHECK:       VTX_READ
// CHECK-NOT:   VTX_READ
// CHECK:       .end
kernel void weights(global float *y, constant float *w) {
    y[get_global_id(0)] = y[get_global_id(0)] * w[0] + w[2];
}

// A global buffer must be distinct from those that are written.
// CHECK-LABEL: .kernel global_weight.when
// CHECK:       .further when:0xe
// CHECK:       .step BIND 1, 1, 4
kernel void global_weight(global float *y, global float *w) { y[get_global_id(0)] *= w[0]; }

// CHECK-LABEL: .kernel written{{$}}
// CHECK-NOT:   BIND
kernel void written(global float *y) { y[get_global_id(0) + 1] = y[0]; }

// CHECK-LABEL: .kernel one_item{{$}}
// CHECK-NOT:   .further
kernel void one_item(global uint *y, constant uint *w, uint n) { *y = w[1] / n; }

// CHECK-LABEL: .kernel little_to_gain{{$}}
// CHECK-NOT:   .further
kernel void little_to_gain(global uint *y, uint n) { y[get_global_id(0)] += n; }

// CHECK-LABEL: .kernel size{{$}}
// CHECK-NOT:   MUL
// CHECK:       KC0[1].X
// CHECK-NOT:   MUL
// CHECK:       .end
kernel void size(global uint *y) { *y = get_num_groups(1) * get_local_size(1); }

// CHECK-LABEL: .kernel other_axis{{$}}
// CHECK:       MULLO
kernel void other_axis(global uint *y) { *y = get_num_groups(1) * get_local_size(0); }

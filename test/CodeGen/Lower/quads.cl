// Four lanes exchange their bytes, in an entry with a preamble.
// RUN: amdil-cc -S %s -o - | FileCheck %s --implicit-check-not=LDS_READ2 --implicit-check-not=STORE_TYPED

// The execution test does reach the exchange, in each of its three kernels.
// RUN: amdil-cc -S %S/../../Execute/quads.cl -o - | grep -oE '[.]kernel|LDS_READ2' | uniq | grep LDS | count 3

// CHECK-LABEL:   .kernel bytes{{$}}
// CHECK-LABEL:   .kernel bytes.when
// CHECK:         STORE_TYPED
// CHECK-COUNT-2: LDS_READ2
kernel void bytes(global uchar *out, int width) {
    out[get_global_id(1) * width + get_global_id(0)] = width;
}

// CHECK-LABEL: .kernel by_columns{{$}}
kernel void by_columns(global uchar *out, int width) {
    out[get_global_id(0) * width + get_global_id(1)] = width;
}

kernel void few_lanes(global uchar *restrict out, global const int *restrict in) {
    if (in[get_global_id(0)] == 7)
        out[get_global_id(0)] = 1;
}

kernel void is_volatile(volatile global uchar *out) { out[get_global_id(0)] = 1; }

// The launch may need all of local memory.
kernel void local_argument(global uchar *out, local int *unused) { out[get_global_id(0)] = 1; }

kernel void much_local_memory(global uchar *out, int i) {
    volatile local int table[1024];
    out[get_global_id(0)] = table[i];
}

kernel void in_a_loop(global uchar *out, int rows) {
    for (int i = 0; i < rows; i++)
        out[i * 64 + get_global_id(0)] = i;
}

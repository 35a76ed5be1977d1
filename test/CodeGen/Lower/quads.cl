// Four lanes exchange their bytes or their pieces of a line, in an entry with a preamble.
// RUN: amdil-cc -S %s -o - | FileCheck %s --implicit-check-not=LDS_READ2 --implicit-check-not=STORE_TYPED

// The execution test does reach the exchange, in each of its four kernels.
// RUN: amdil-cc -S %S/../../Execute/quads.cl -o - | grep -oE '[.]kernel|LDS_READ2' | uniq | grep LDS | count 4

// CHECK-LABEL:   .kernel bytes{{$}}
// CHECK-LABEL:   .kernel bytes.when
// CHECK:         STORE_TYPED
// CHECK-COUNT-2: LDS_READ2
kernel void bytes(global uchar *out, int width) {
    out[get_global_id(1) * width + get_global_id(0)] = width;
}

// Two for the tags, and two for each component.
// CHECK-LABEL:    .kernel four_pieces.when
// CHECK-COUNT-10: LDS_READ2
kernel void four_pieces(global int16 *out, int16 value) { out[get_global_id(0)] = value; }

// CHECK-LABEL: .kernel two_pieces{{$}}
kernel void two_pieces(global int8 *out, int8 value) { out[get_global_id(0)] = value; }

// CHECK-LABEL: .kernel by_columns{{$}}
kernel void by_columns(global uchar *out, int width) {
    out[get_global_id(0) * width + get_global_id(1)] = width;
}

kernel void few_lanes(global uchar *restrict out, global const int *restrict in) {
    if (in[get_global_id(0)] == 7)
        out[get_global_id(0)] = 1;
}

kernel void is_volatile(volatile global uchar *out) { out[get_global_id(0)] = 1; }

kernel void with_a_gap(global int4 *out, int4 value) {
    out[4 * get_global_id(0)] = out[4 * get_global_id(0) + 2] = value;
}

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

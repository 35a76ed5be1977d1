// A row of neighbours with clamped indices takes one fetch, if a test at run time allows it.
// RUN: amdil-cc -S %s -o - | FileCheck %s --implicit-check-not=VTX_READ_96

#define X (int)get_global_id(0)
#define ROW(p) (p)[max(X - 1, 0)] ^ (p)[X] * 3 ^ (p)[min(X + 1, width - 1)] * 5
#define ROWS(p) ROW(p) ^ ROW(p + above) ^ ROW(p + below)

// CHECK-LABEL:   .kernel three_rows{{$}}
// CHECK:         ELSE
// CHECK-COUNT-9: VTX_READ_32
// CHECK-COUNT-3: VTX_READ_96
// CHECK-LABEL:   .kernel three_rows.when
// CHECK-COUNT-3: VTX_READ_96
kernel void three_rows(global int *out, constant int *in, int width, int above, int below) {
    out[X] = ROWS(in);
}

// CHECK-LABEL:   .kernel may_overlap{{$}}
// CHECK-LABEL:   .kernel may_overlap.when
// CHECK-COUNT-3: VTX_READ_96
kernel void may_overlap(global int *out, global int *in, int width, int above, int below) {
    out[X] = ROWS(in);
}

// CHECK-LABEL: .kernel written{{$}}
kernel void written(global int *y, int width, int above, int below) { y[X] = ROWS(y); }

// CHECK-LABEL: .kernel one_row{{$}}
kernel void one_row(global int *out, constant int *in, int width) { out[X] = ROW(in); }

// CHECK-LABEL: .kernel is_volatile{{$}}
kernel void is_volatile(global int *restrict out, volatile global int *restrict in, int width,
                        int above, int below) {
    out[X] = ROWS(in);
}

// Its trips do better to share a clause.
// CHECK-LABEL: .kernel in_a_loop{{$}}
kernel void in_a_loop(global int *out, constant int *in, int width, int above, int below) {
    int sum = 0;
    for (int i = 0; i < width; i++, in += width)
        sum += ROWS(in);
    out[X] = sum;
}

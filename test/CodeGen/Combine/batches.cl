// How many trips share a fetch clause. The first TEX of a kernel is that of its largest batch, and
// counts its fetches less one.
// RUN: amdil-cc -mcpu=cypress -S %s -o - | FileCheck %s --implicit-check-not=WAIT_ACK
#define KERNEL(name, type) kernel void name(global type *restrict y, global type *restrict x, int n)
#define GRID_STRIDE for (int i = get_global_id(0); i < n; i += get_global_size(0))

// CHECK-LABEL: {{^}}grid_stride:
// CHECK: TEX 7 @
// CHECK: END_LOOP
// CHECK: TEX 3 @
// CHECK: TEX 1 @
// CHECK: TEX 0 @
KERNEL(grid_stride, int) {
    GRID_STRIDE y[i] = 3 * x[i];
}

// CHECK-LABEL: {{^}}with_a_branch:
// CHECK: TEX 7 @
// CHECK-NOT: TEX
// CHECK: END_LOOP
KERNEL(with_a_branch, int) {
    GRID_STRIDE if (x[i] > 0) y[i] = i;
}

// CHECK-LABEL: {{^}}dependent:
// CHECK: TEX 7 @
// CHECK: TEX 7 @
// CHECK-NOT: TEX
// CHECK: END_LOOP
KERNEL(dependent, int) {
    GRID_STRIDE y[i] = x[x[i]];
}

// Where a batch is skipped, the counters' first values need no arm of their own.
// CHECK-LABEL: {{^}}nested:
// CHECK-NOT: ELSE
KERNEL(nested, int) {
    int sum = 0;
    for (int j = 0; j < n; j++) {
        for (int i = get_global_id(0); i < n; i++)
            sum += x[i] ^ j;
    }
    *y = sum;
}

// Four trips of two fetches, as more would take too many registers.
// CHECK-LABEL: {{^}}wide:
// CHECK-NOT: TEX
// CHECK: TEX 7 @
KERNEL(wide, int8) {
    GRID_STRIDE y[i] = 3 * x[i];
}

// CHECK-LABEL: {{^}}rolled:
// CHECK-NOT: TEX
// CHECK: TEX 0 @
// CHECK-NOT: TEX
KERNEL(rolled, int) {
#pragma nounroll
    GRID_STRIDE y[i] = 3 * x[i];
}

// CHECK-LABEL: {{^}}volatile_reads:
// CHECK-NOT: TEX
// CHECK: TEX 0 @
// CHECK-NOT: TEX
KERNEL(volatile_reads, volatile int) {
    int sum = 0;
    GRID_STRIDE sum += x[i];
    *y = sum;
}

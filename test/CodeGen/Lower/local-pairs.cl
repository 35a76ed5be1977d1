// Two writes to local memory share an instruction if they lie a fixed, short way apart.
// RUN: amdil-cc -S %s -o - | FileCheck %s
#define KERNEL(name) kernel void name(global int *out, local int *a, int x, int y, int n)

// CHECK-LABEL: {{^}}rising:
// CHECK-NOT: LDS_WRITE
// CHECK:     LDS_WRITE_REL {{.*}}IDX_OFFSET:63
// CHECK-NOT: LDS_WRITE
KERNEL(rising) { a[n] = x, a[n + 63] = y; }

// CHECK-LABEL: {{^}}falling:
// CHECK: LDS_WRITE_REL {{.*}}IDX_OFFSET:5
KERNEL(falling) { a[n + 5] = x, a[n] = y; }

// CHECK-LABEL: {{^}}too_far:
// CHECK-NOT: LDS_WRITE_REL
KERNEL(too_far) { a[n] = x, a[n + 64] = y; }

// CHECK-LABEL: {{^}}read_between:
// CHECK-NOT: LDS_WRITE_REL
KERNEL(read_between) { a[n] = x, *out = ((local uchar *)a)[y], a[n + 2] = y; }

// CHECK-LABEL: {{^}}barrier_between:
// CHECK-NOT: LDS_WRITE_REL
KERNEL(barrier_between) { a[n] = x, barrier(CLK_LOCAL_MEM_FENCE), a[n + 2] = y; }

// CHECK-LABEL: {{^}}one_is_volatile:
// CHECK-NOT: LDS_WRITE_REL
KERNEL(one_is_volatile) { ((volatile local int *)a)[n] = x, a[n + 2] = y; }

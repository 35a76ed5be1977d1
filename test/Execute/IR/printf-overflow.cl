// Over 4 GiB of records that do not fit must not wrap the buffer's counter round to its start.
// RUN: amdil-cc -w %s -o %t.o
// RUN: amdil-run %t.o -g 2097152 inout:int:0 | sed -n '1p;$p' | FileCheck %s --match-full-lines
// CHECK: 0
// CHECK-NEXT: arg0: 491

#define FOUR(x) x, x, x, x

kernel void flood(global int *last_that_fitted) {
    int i = get_global_id(0);
    if (printf("%d\n", i, FOUR(FOUR((long16)i))) == 0)
        atomic_max(last_that_fitted, i);
}

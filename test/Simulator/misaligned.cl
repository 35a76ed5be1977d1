// A misaligned store is reported as the same load is, where a card would put it on the bytes below.
// RUN: for chip in cypress cayman; do \
// RUN:   amdil-cc -mcpu=$chip %s -o %t.o && \
// RUN:   for kernel in load store atomic store_short; do \
// RUN:     amdil-run %t.o -k $kernel out:int:4 int:4 2>&1 && \
// RUN:     for at in 1 3; do not amdil-run %t.o -k $kernel out:int:4 int:$at 2>&1 || exit 1; done; \
// RUN:   done > %t && FileCheck %s < %t || exit 1; done

// CHECK:      arg0: 1 0 0 0
// CHECK-NEXT: error: alignment: 4 bytes at 0x10001
// CHECK-NEXT: error: alignment: 4 bytes at 0x10003
kernel void load(global char *p, int at) { *(global int *)p = *(global int *)(p + at) + 1; }

// CHECK-NEXT: arg0: 0 7 0 0
// CHECK-NEXT: error: alignment: 4 bytes at 0x10001
// CHECK-NEXT: error: alignment: 4 bytes at 0x10003
kernel void store(global char *p, int at) { *(global int *)(p + at) = 7; }

// CHECK-NEXT: arg0: 0 7 0 0
// CHECK-NEXT: error: alignment: 4 bytes at 0x10001
// CHECK-NEXT: error: alignment: 4 bytes at 0x10003
kernel void atomic(global char *p, int at) { atomic_add((global int *)(p + at), 7); }

// CHECK-NEXT: arg0: 0 7 0 0
// CHECK-NEXT: error: alignment: 2 bytes at
// CHECK-NEXT: error: alignment: 2 bytes at
kernel void store_short(global char *p, int at) { *(global short *)(p + at) = 7; }

// A remark has its line and its cause, and asking for remarks changes nothing in the object.
// RUN: amdil-cc -Rpass-analysis %s -o %t.o 2> %t.txt && amdil-cc %s -o %t.plain.o
// RUN: cmp %t.o %t.plain.o && FileCheck %s < %t.txt
// RUN: grep ' clean[:,]' %t.txt | count 1
// RUN: grep 'bank conflict' %t.txt | count 2
// RUN: not grep 'distinct: .*line' %t.txt

// Without lines, a remark has no place.
// RUN: amdil-cc -emit-llvm %s -o %t.bc
// RUN: llc -march=amdil -pass-remarks-analysis=amdil -pass-remarks-output=%t.yaml %t.bc \
// RUN:   -filetype=null 2>&1 | FileCheck %s --check-prefix=BARE --implicit-check-not=unknown
// RUN: grep 'Name: *BankConflict' %t.yaml
// BARE: remark: waits: a wait for memory: this may read what a write stored
// BARE: remark: waits: groups=

kernel void waits(global int *p, int i, int j) {
    p[i] = 1;
    // CHECK-DAG: remarks.cl:[[@LINE+2]]:{{[0-9]+}}: waits: a wait for memory: this may read what a write (line [[@LINE-1]]) stored
    // CHECK-DAG: remarks.cl:[[@LINE+1]]:{{[0-9]+}}: waits: an uncached read: a write (line [[@LINE-2]]) may reach
    int x = p[j];
    p[0] = x;
}

kernel void overlaps(global int *out, global int *in) {
    out[0] = 1;
    // CHECK-DAG: remarks.cl:[[@LINE+1]]:{{[0-9]+}}: overlaps, if its buffers overlap: an uncached read
    out[9] = in[0];
}

kernel void signals(volatile global int *p, global int *restrict count) {
    // CHECK-DAG: remarks.cl:[[@LINE+1]]:{{[0-9]+}}: signals{{.*}}: an uncached read: it is volatile
    int x = p[0];
    // CHECK-DAG: remarks.cl:[[@LINE+1]]:{{[0-9]+}}: signals{{.*}}: a wait for memory: the atomic returns a value
    count[1] = atomic_add(count, x);
}

kernel void array(global int *p, int n) {
    int a[500];
    for (int i = 0; i < n; i++)
        // CHECK-DAG: remarks.cl:[[@LINE+1]]:{{[0-9]+}}: array: an array in scratch: 2000 bytes
        a[i] = i * n;
    p[0] = a[p[1]];
}

kernel __attribute__((reqd_work_group_size(256, 1, 1))) void spills(volatile local int *p) {
    int a[300];
#pragma unroll
    for (int i = 0; i < 300; i++)
        // CHECK-DAG: remarks.cl:[[@LINE+1]]:{{[0-9]+}}: spills: a spill: up to 3{{[0-9][0-9]}} values are live at once, and 60 GPRs
        a[i] = p[i];
#pragma unroll
    for (int i = 0; i < 300; i++)
        p[0] = a[i];
}

kernel void banks(global int *out, local int *p, int n) {
    int x = get_local_id(0), sum = 0;
    // CHECK-DAG: remarks.cl:[[@LINE+1]]:{{[0-9]+}}: banks: a bank conflict: neighbours in x are 24 dwords apart, so they use 4 of the 32 banks
    p[24 * x + get_local_id(1)] = x;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = 0; i < n; i++)
        // CHECK-DAG: remarks.cl:[[@LINE+1]]:{{[0-9]+}}: banks: a bank conflict: neighbours in x are 64 dwords apart, so they use 1 of
        sum += p[64 * x + i];
    out[x] = sum;
}

// An odd stride, a stride that too few work-items take, and an address that is not known.
kernel __attribute__((reqd_work_group_size(8, 1, 1))) void
clean(global int *restrict out, global const int *restrict in, local int *p) {
    int x = get_local_id(0);
    out[x] = p[33 * x] + p[4 * x] + p[32 * x + in[x]];
}

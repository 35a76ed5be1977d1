// Scratch and images pay for their lines, and no figure depends on the number of threads.
// RUN: amdil-cc %s -o %t.o

// One element of scratch is written and read, at 16 lines each, and 4 lines of results are written.
// RUN: amdil-run %t.o -s -k scratch -g 64 out:int:64 int:5 int:5 | FileCheck %s --check-prefix=SCRATCH
// SCRATCH: memory_bytes: 2304
kernel void scratch(global int *out, int i, int j) {
    int big[1000];
    big[i] = get_global_id(0);
    out[get_global_id(0)] = big[j];
}

// A texel has 16 bytes. Each is read once and written once.
// RUN: amdil-run %t.o -s -k copy -l 8,8 -o %t.raw image:32x32:rgba:float image:32x32:rgba:float \
// RUN:   | FileCheck %s --check-prefix=IMAGE
// IMAGE: memory_bytes: 32768
kernel void copy(write_only image2d_t out, read_only image2d_t in) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imagef(out, at, read_imagef(in, at));
}

// DEFINE: %{chase} = amdil-run %t.o -s -k chase -g 65536 -l 128 -o %t.raw out:uint:65536 \
// DEFINE:   'in:uint:random*524288'
// RUN: %{chase} -j 1 > %t.one && %{chase} -j 5 > %t.five && diff %t.one %t.five
// RUN: FileCheck %s --check-prefix=CHASE < %t.five
// CHASE: bound: bandwidth
kernel void chase(global uint *restrict out, global const uint *restrict next) {
    uint at = get_global_id(0);
    for (int i = 0; i < 6; i++)
        at = next[at] % 524288;
    out[get_global_id(0)] = at;
}

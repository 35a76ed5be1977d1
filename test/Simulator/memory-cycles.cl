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

// Each of 60 passes reads 2 MiB, of which L2 keeps a quarter. That is 95 MB, which a launch of so
// many periods can only estimate.
// DEFINE: %{passes} = amdil-run %t.o -s -k passes -g 16384 -o %t.raw out:uint:16384 'in:uint:1*524288' int:60
// RUN: %{passes} -j 1 > %t.one && %{passes} -j 5 > %t.five && diff %t.one %t.five
// RUN: awk '/^memory_bytes/ { found = $2 > 80e6 && $2 < 110e6 } END { exit !found }' %t.five
kernel void passes(global uint *restrict out, global const uint *restrict in, int count) {
    uint sum = 0;
    for (uint i = 0; i < 32 * count; i++)
        sum += in[get_global_id(0) + i % 32 * 16384];
    out[get_global_id(0)] = sum;
}

// The launch's second half reads the lines of its first. L2 holds the lines of 8,192 work-items, so
// only the smaller launch loads each once. The larger loads half of them again.
// RUN: amdil-run %t.o -s -k twice -g 8192 -o %t.raw out:uint:8192 'in:uint:1*65536' \
// RUN:   | FileCheck %s --check-prefix=ONCE
// RUN: amdil-run %t.o -s -k twice -g 32768 -o %t.raw out:uint:32768 'in:uint:1*262144' \
// RUN:   | FileCheck %s --check-prefix=AGAIN
// ONCE: memory_bytes: [[#mul(4096, 64) + mul(8192, 4)]]
// AGAIN: memory_bytes: [[#mul(16384 + 8192, 64) + mul(32768, 4)]]
kernel void twice(global uint *restrict out, global const uint *restrict in) {
    out[get_global_id(0)] = in[(get_global_id(0) & (get_global_size(0) / 2 - 1)) * 16];
}

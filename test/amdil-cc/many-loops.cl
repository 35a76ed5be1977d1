// However large a kernel is, LICM hoists in every loop. It moves a bounded number of stores.
// RUN: amdil-cc -S -emit-llvm %s -o - | FileCheck %s
// RUN: amdil-cc -DSTORES -emit-unit %s -o - \
// RUN:   | opt -mtriple=amdil -passes='sroa,loop-mssa(amdil-licm)' -S \
// RUN:   | grep -c 'promoted.* = load' | FileCheck %s --check-prefix=MOVED

#define TEN(x) x x x x x x x x x x
#define ADD_UP do *sum += in[i]; while (in[++i]);

#ifdef STORES
// MOVED: {{^}}256{{$}}
kernel void stores(global int *restrict sum, global const int *restrict in) {
    int i = 0;
    TEN(TEN(ADD_UP ADD_UP ADD_UP))
}
#else
// CHECK-LABEL: @blocks(
// CHECK: mul {{.*}}, 77
// CHECK: phi
kernel void blocks(global int *restrict out, volatile global int *flags, int count) {
    int i = 0;
    do
        out[i] = count * 77;
    while (out[++i]);
    TEN(TEN(TEN(if (*flags) *flags = 0; if (*flags) *flags = 0;)))
}
#endif

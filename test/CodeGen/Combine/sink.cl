// LLVM hoists the reads out of the outer loop. Too many for the registers go back, and few stay.
// RUN: amdil-cc -mcpu=cypress -S -DREADS=256 -Rpass-analysis %s -o - 2>%t \
// RUN:   | FileCheck %s --check-prefix=MANY
// RUN: FileCheck %s --check-prefix=REMARK < %t
// RUN: amdil-cc -mcpu=cypress -S -DREADS=16 %s -o - | FileCheck %s --check-prefix=FEW

// REMARK: spills=0
// MANY: LOOP_START
// MANY: TEX {{[0-9]+}} @
// MANY: END_LOOP
// FEW: LOOP_START
// FEW-NOT: TEX {{[0-9]+}} @
kernel void sum(read_only image2d_t image, global float4 *out, int n) {
    int x = get_global_id(0);
    float4 total = 0;
    for (int i = 0; i < n; i++) {
#pragma unroll
        for (int k = 0; k < READS; k++)
            total += read_imagef(image, (int2)(x + k % 16, k / 16));
    }
    out[x] = total;
}

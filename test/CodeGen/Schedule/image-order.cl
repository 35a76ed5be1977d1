// A clause reads one image after the other.
// RUN: amdil-cc -mcpu=cypress -S %s -o - | FileCheck %s

// CHECK:      TEX_{{.*}} RID:[[#FIRST:]]
// CHECK-NEXT: TEX_{{.*}} RID:[[#FIRST]]
// CHECK-NEXT: TEX_{{.*}} RID:[[#FIRST + 1]]
// CHECK-NEXT: TEX_{{.*}} RID:[[#FIRST + 1]]
kernel void tables(global float4 *out, read_only image2d_t a, read_only image2d_t b, int2 p,
                   int2 q) {
    *out = read_imagef(a, p) * read_imagef(b, p) + read_imagef(a, q) * read_imagef(b, q);
}

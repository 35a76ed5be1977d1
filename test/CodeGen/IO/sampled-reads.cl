// Reads through a sampler argument share the test of whether it normalises, unless one needs another.
// RUN: amdil-cc -S %s -o - | FileCheck %s

// CHECK-LABEL:   .kernel filter{{$}}
// CHECK-COUNT-2: TEX 8 @
// CHECK-NOT:     TEX {{[0-9]+}} @
// CHECK:         .end
kernel void filter(global float4 *out, read_only image2d_t in, sampler_t sampler, float2 at) {
    float4 sum = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            sum += read_imagef(in, sampler, at + (float2)(dx, dy));
    *out = sum;
}

// CHECK-LABEL:   .kernel dependent{{$}}
// CHECK-COUNT-4: TEX 0 @
kernel void dependent(global float4 *out, read_only image2d_t in, sampler_t sampler, float2 at) {
    *out = read_imagef(in, sampler, at + read_imagef(in, sampler, at).xy);
}

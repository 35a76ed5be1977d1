// Fetches in the arms of several branches share one clause. A TEX counts its fetches less one.
// RUN: amdil-cc -mcpu=cypress -S %s -o - | FileCheck %s --implicit-check-not='TEX {{[0-9]+}} @'
constant sampler_t nearest = CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;

// CHECK-LABEL: {{^}}stencil:
// CHECK: TEX 2 @
kernel void stencil(global int *restrict out, global int *restrict in, int width, int n) {
    int i = get_global_id(0);
    int above = i >= width ? in[i - width] : 0, below = i + width < n ? in[i + width] : 0;
    out[i] = above + below - 2 * in[i];
}

// No address is known to be valid for the lanes that skip them.
// CHECK-LABEL: {{^}}only_guarded:
// CHECK-COUNT-2: TEX 0 @
kernel void only_guarded(global int *restrict out, global int *restrict in, int width, int n) {
    int i = get_global_id(0);
    int above = i >= width ? in[i - width] : 0, below = i + width < n ? in[i + width] : 0;
    out[i] = above + below;
}

#define LOOK_UP(v) (v < 256 ? read_imagei(table, nearest, (int2)(v, 0)).x : v)

// CHECK-LABEL: {{^}}curves:
// CHECK: TEX 0 @
// CHECK: TEX 2 @
kernel void curves(global int4 *pixels, read_only image2d_t table) {
    int4 pixel = pixels[get_global_id(0)];
    pixels[get_global_id(0)] = (int4)(LOOK_UP(pixel.x), LOOK_UP(pixel.y), LOOK_UP(pixel.z), 0);
}

// Alone, it would only make lanes wait that need not.
// CHECK-LABEL: {{^}}one_curve:
// CHECK: TEX 0 @
// CHECK: JUMP
// CHECK: TEX 0 @
kernel void one_curve(global int *pixels, read_only image2d_t table) {
    int pixel = pixels[get_global_id(0)];
    pixels[get_global_id(0)] = LOOK_UP(pixel);
}

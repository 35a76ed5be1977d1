// Image reads and writes carry their resource and sampler ids.
// RUN: amdil-cc -mattr=+il %s -o - | FileCheck %s

// The sampler words are AMD's: 0x14 is nearest and clamped to the edge, 0x23 linear and repeating.
// CHECK-LABEL: __OpenCL_constant_samplers_kernel
// CHECK:       dcl_resource_id(0)_type(2d)_fmtx(unknown)_fmty(unknown)_fmtz(unknown)_fmtw(unknown)
// CHECK-NEXT:  dcl_uav_id(0)_type(3d)_fmtx(uint)
// CHECK-NEXT:  dcl_resource_id(1)_type(3d)_fmtx(unknown)
// CHECK-NEXT:  dcl_uav_id(1)_type(2d)_fmtx(uint)
// CHECK-DAG:   ;sampler:unknown_20:[[EDGE:[01]]]:1:20
// CHECK-DAG:   ;sampler:unknown_35:[[REPEAT:[01]]]:1:35
// CHECK:       sample_resource(0)_sampler([[EDGE]])_coordtype(unnormalized) r1011, r1010
// CHECK:       uav_store_id(1) r1010, r1011
// CHECK:       sample_resource(1)_sampler([[REPEAT]])_coordtype(normalized) r1011, r1010
// CHECK:       uav_store_id(0) r1010, r1011
kernel void constant_samplers(read_only image2d_t a, write_only image3d_t b, read_only image3d_t c,
                              write_only image2d_t d, float4 at, int4 to) {
    const sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
    const sampler_t repeat = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR;
    write_imagef(d, to.xy, read_imagef(a, edge, at.xy));
    write_imagef(b, to, read_imagef(c, repeat, at));
}

// The sampler's word says at run time how to take the coordinates.
// CHECK-LABEL: func {{.*}} ; sampler_argument
// CHECK:       iand r1011.x___, cb1[3].x,
// CHECK:       sample_resource(0)_sampler(1)
kernel void sampler_argument(read_only image2d_t a, sampler_t unused, sampler_t sampler, float2 at,
                             global float4 *out) {
    *out = read_imagef(a, sampler, at);
}

// The layer of a 1D array is in y.
// CHECK-LABEL: __OpenCL_texels_kernel
// CHECK:       dcl_resource_id(0)_type(buffer)
// CHECK-NEXT:  dcl_uav_id(0)_type(1darray)
// CHECK:       load_resource(0) r1011, r1010
// CHECK:       mov r1010.x000,
// CHECK-NEXT:  mov r1010._y__,
// CHECK-NOT:   mov r1010
// CHECK:       uav_store_id(0) r1010, r1011
kernel void texels(read_only image1d_buffer_t a, write_only image1d_array_t b, int2 at) {
    write_imagei(b, at, read_imagei(a, at.x));
}

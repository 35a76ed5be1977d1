/*!
[config]
global_size: 60
arg_out: 0 buffer uint4[240] host

[test]
kernel_name: one_dimension
arg_in: 1 image uint4 random image_type 1d image_width 41
arg_in: 2 image int4 random image_type 1d image_width 60
arg_out: 3 image uint4 host image_type 1d image_width 60

[test]
kernel_name: array_of_rows
arg_in: 1 image int4 random image_type 1d_array image_width 7 image_depth 3
arg_out: 2 image int4 host image_type 1d_array image_width 12 image_depth 5

[test]
kernel_name: two_dimensions
arg_in: 1 image float4 random image_type 2d image_width 7 image_height 5
arg_out: 2 image float4 host image_type 2d image_width 12 image_height 5
arg_in: 3 image uint4 random image_type 2d image_width 3 image_height 9
arg_out: 4 image uint4 host image_type 2d image_width 5 image_height 12

[test]
kernel_name: array_of_planes
arg_in: 1 image float4 random image_type 2d_array image_width 5 image_height 4 image_depth 3
arg_out: 2 image float4 host image_type 2d_array image_width 3 image_height 4 image_depth 5

[test]
kernel_name: three_dimensions
arg_in: 1 image uint4 random image_type 3d image_width 5 image_height 4 image_depth 3
arg_out: 2 image uint4 host image_type 3d image_width 3 image_height 4 image_depth 5
!*/

/* Reads with integer and float coordinates and without a sampler, writes, and size queries. */

#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable

constant sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant sampler_t border = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

#define BEGIN                                                                                  \
    int id = get_global_id(0);                                                                 \
    int4 at = (int4)(id % 9 - 1, id % 7 - 1, id % 5 - 1, 0);                                   \
    float4 between = convert_float4(at) + 0.25f * (id % 4);                                    \
    out += id * 4

kernel void one_dimension(global uint4 *out, read_only image1d_t image,
                          read_only image1d_buffer_t buffer, write_only image1d_t written) {
    BEGIN;
    out[0] = read_imageui(image, edge, id - 5);
    out[1] = read_imageui(image, border, id * 0.75f - 2);
    out[2] = as_uint4(read_imagei(buffer, 59 - id));
    out[3] = (uint4)(get_image_width(image), get_image_width(buffer), get_image_width(written), 0);
    write_imageui(written, 59 - id, read_imageui(image, id % 41));
}

kernel void array_of_rows(global uint4 *out, read_only image1d_array_t image,
                          write_only image1d_array_t written) {
    BEGIN;
    out[0] = as_uint4(read_imagei(image, border, at.xz));
    out[1] = as_uint4(read_imagei(image, edge, between.xz));
    out[2].xy = (uint2)(get_image_width(image), (uint)get_image_array_size(image));
    write_imagei(written, (int2)(id / 5, id % 5), read_imagei(image, (int2)(id % 7, id % 3)));
}

kernel void two_dimensions(global uint4 *out, read_only image2d_t floats,
                           write_only image2d_t floats_out, read_only image2d_t integers,
                           write_only image2d_t integers_out) {
    BEGIN;
    out[0] = as_uint4(read_imagef(floats, border, at.xy));
    out[1] = read_imageui(integers, edge, between.yx);
    out[2] = as_uint4((int4)(get_image_dim(floats), get_image_dim(integers_out)));
    write_imagef(floats_out, (int2)(id / 5, id % 5), read_imagef(floats, edge, between.xy).wzyx);
    if (id % 3)
        write_imageui(integers_out, (int2)(id % 5, id / 5),
                      read_imageui(integers, (int2)(id % 3, id % 9)));
}

kernel void array_of_planes(global uint4 *out, read_only image2d_array_t image,
                            write_only image2d_array_t written) {
    BEGIN;
    out[0] = as_uint4(read_imagef(image, border, at));
    out[1] = as_uint4(read_imagef(image, edge, between));
    out[2].xy = (uint2)(get_image_height(image), (uint)get_image_array_size(image));
    write_imagef(written, (int4)(id % 3, id % 4, id % 5, 0),
                 read_imagef(image, (int4)(id % 5, id % 4, id % 3, 0)));
}

kernel void three_dimensions(global uint4 *out, read_only image3d_t image,
                             write_only image3d_t written) {
    BEGIN;
    out[0] = read_imageui(image, border, at);
    out[1] = read_imageui(image, edge, between);
    out[2] = as_uint4(get_image_dim(image) + get_image_depth(written));
    write_imageui(written, (int4)(id % 3, id % 4, id % 5, 0),
                  read_imageui(image, (int4)(id % 5, id % 4, id % 3, 0)));
}

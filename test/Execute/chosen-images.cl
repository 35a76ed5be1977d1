/*!
[config]
global_size: 48
arg_out: 0 buffer uint4[48] host
arg_in: 1 image uint4 random image_type 2d image_width 5 image_height 3
arg_in: 2 image uint4 random image_type 2d image_width 4 image_height 6
arg_in: 3 sampler normalized_coords 0 addressing_mode CLAMP filter_mode NEAREST
arg_out: 4 image uint4 host image_type 2d image_width 8 image_height 6
arg_out: 5 image uint4 host image_type 2d image_width 8 image_height 6

[test]
kernel_name: chosen

[test]
kernel_name: forgotten
!*/

/* The optimiser merges the calls in each pair of arms, which leaves an image or a sampler that
 * differs between lanes. */

constant sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

kernel void chosen(global uint4 *out, read_only image2d_t a, read_only image2d_t b, sampler_t given,
                   write_only image2d_t even, write_only image2d_t odd) {
    int id = get_global_id(0);
    int2 at = (int2)(id % 8, id / 8);
    uint4 texel = id % 3 ? read_imageui(a, edge, at) : read_imageui(b, edge, at);
    texel += id % 5 ? read_imageui(a, given, at - 1) : read_imageui(a, edge, at - 1);
    out[id] = texel + (uint)(id & 4 ? get_image_width(a) : get_image_width(b));
    if (id & 1)
        write_imageui(odd, at, texel);
    else
        write_imageui(even, at, texel);
}

/* A volatile variable hides where its sampler came from, so each one is a candidate. */
kernel void forgotten(global uint4 *out, read_only image2d_t a, read_only image2d_t b,
                      sampler_t given, write_only image2d_t even, write_only image2d_t odd) {
    int id = get_global_id(0);
    volatile sampler_t kept = given, constant_kept = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
    out[id] = read_imageui(a, kept, (int2)(id % 8, -1)) + read_imageui(b, constant_kept, (int2)(id - 9));
}

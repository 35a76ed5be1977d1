/*!
[config]
global_size: 64
kernel_name: argument_sampler
arg_out: 0 buffer float4[640] host
arg_in: 1 image float4 random 0 255 image_type 2d image_width 8 image_height 4
arg_in: 2 buffer int2[64] random -48 80

[test]
kernel_name: constant_samplers

[test]
name: texels, edge, nearest
arg_in: 3 sampler normalized_coords 0 addressing_mode CLAMP_TO_EDGE filter_mode NEAREST

[test]
name: texels, border, linear
arg_in: 3 sampler normalized_coords 0 addressing_mode CLAMP filter_mode LINEAR

[test]
name: normalised, repeat, linear
arg_in: 3 sampler normalized_coords 1 addressing_mode REPEAT filter_mode LINEAR

[test]
name: normalised, mirror, nearest
arg_in: 3 sampler normalized_coords 1 addressing_mode MIRRORED_REPEAT filter_mode NEAREST

[test]
name: a filter in texels
kernel_name: filter
arg_in: 3 sampler normalized_coords 0 addressing_mode CLAMP filter_mode NEAREST

[test]
name: a normalised filter
kernel_name: filter
arg_in: 3 sampler normalized_coords 1 addressing_mode REPEAT filter_mode NEAREST

[test]
name: a width whose reciprocal is inexact
kernel_name: every_texel
arg_in: 1 image float4 random image_type 2d image_width 41 image_height 1
arg_in: 3 sampler normalized_coords 0 addressing_mode CLAMP filter_mode NEAREST
!*/

/* Every addressing and filter mode. Texels are small integers and coordinates are in quarters of
 * a texel, so that linear filtering is exact. */

#define ARGUMENTS global float4 *out, read_only image2d_t image, global const int2 *quarters
#define BEGIN                                                                                  \
    int id = get_global_id(0);                                                                 \
    float2 texels = convert_float2(quarters[id]) / 16, normalised = texels / 2;                \
    texels *= 4

#define READ(at, flags)                                                                        \
    {                                                                                          \
        const sampler_t nearest = flags | CLK_FILTER_NEAREST, linear = flags | CLK_FILTER_LINEAR; \
        *out++ = read_imagef(image, nearest, at);                                              \
        *out++ = read_imagef(image, linear, at);                                               \
    }

kernel void constant_samplers(ARGUMENTS) {
    BEGIN;
    out += id * 10;
    READ(texels, CLK_ADDRESS_CLAMP_TO_EDGE)
    READ(texels, CLK_ADDRESS_CLAMP)
    READ(normalised, CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP)
    READ(normalised, CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT)
    READ(normalised, CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_MIRRORED_REPEAT)
}

kernel void argument_sampler(ARGUMENTS, sampler_t sampler) {
    BEGIN;
    out[id] = read_imagef(image, sampler, texels);
    out[id + 64] = read_imagef(image, sampler, normalised);
}

kernel void every_texel(ARGUMENTS, sampler_t sampler) {
    int id = get_global_id(0);
    out[id] = read_imagef(image, sampler, (int2)(id - 2, 0));
    out[id + 64] = read_imagef(image, sampler, (float2)(id - 2, 0));
}

/* More reads than share one branch, of which the last needs the others. */
kernel void filter(global float4 *out, read_only image2d_t in, global const int2 *places,
                   sampler_t sampler) {
    float2 at = convert_float2(places[get_global_id(0)]) / 16 + 0.03125f;
    float4 sum = 0;
#pragma unroll
    for (int i = 0; i < 15; i++)
        sum += (i + 1) * read_imagef(in, sampler, at + (float2)(i % 4, i / 4) * 0.75f);
    out[get_global_id(0)] = sum + read_imagef(in, sampler, at + sum.xy / 4096);
}

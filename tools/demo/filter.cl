/* Blurs a picture and finds its edges. Colours are scaled to whole numbers, which floats add and
 * multiply exactly, so the result can equal reference.c's to the last bit. */

constant sampler_t edge =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

float4 colour(read_only image2d_t image, sampler_t sampler, int2 at) {
    return rint(read_imagef(image, sampler, at) * 255);
}

/* A 5 by 5 binomial filter. The caller's sampler says what lies beyond the picture. */
kernel void blur(read_only image2d_t in, sampler_t sampler, write_only image2d_t out) {
    const float weights[5] = {1, 4, 6, 4, 1};
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    float4 sum = 0;
    for (int y = 0; y < 5; y++)
        for (int x = 0; x < 5; x++)
            sum += weights[x] * weights[y] * colour(in, sampler, at + (int2)(x - 2, y - 2));
    write_imagef(out, at, floor(sum * 0x1p-8f + 0.5f) / 255);
}

/* Sobel's operator, on each colour. */
kernel void edges(read_only image2d_t in, write_only image2d_t out) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    float4 across = 0, down = 0;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            float4 neighbour = colour(in, edge, at + (int2)(x, y));
            across += x * (2 - y * y) * neighbour;
            down += y * (2 - x * x) * neighbour;
        }
    }
    float4 strength = fmin(fabs(across) + fabs(down), 255.0f) / 255;
    write_imagef(out, at, (float4)(strength.xyz, 1));
}

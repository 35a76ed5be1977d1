constant sampler_t nearest =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

float look_up(read_only image2d_t curve, float value) {
    return read_imagef(curve, nearest, (int2)(clamp((int)(value * 256), 0, 255), 0)).x;
}

/* A tone curve for each channel, and then a colour matrix. */
kernel void grade(write_only image2d_t out, read_only image2d_t in, read_only image2d_t curve,
                  constant float *matrix, int width, int height) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;
    float4 pixel = read_imagef(in, nearest, (int2)(x, y));
    float rgb[3] = {look_up(curve, pixel.x), look_up(curve, pixel.y), look_up(curve, pixel.z)};
    float mixed[3] = {0};
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            mixed[i] += matrix[3 * i + j] * rgb[j];
    write_imagef(out, (int2)(x, y), (float4)(mixed[0], mixed[1], mixed[2], pixel.w));
}

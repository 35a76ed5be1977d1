constant sampler_t nearest =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

kernel void denoise(write_only image2d_t out, read_only image2d_t in, int radius, float falloff) {
    int x = get_global_id(0), y = get_global_id(1);
    float4 centre = read_imagef(in, nearest, (int2)(x, y)), sum = 0;
    float total = 0;
    for (int dy = -radius; dy <= radius; dy++) {
        for (int dx = -radius; dx <= radius; dx++) {
            float4 pixel = read_imagef(in, nearest, (int2)(x + dx, y + dy));
            float weight = exp(-falloff * (dx * dx + dy * dy) - dot(pixel - centre, pixel - centre));
            sum += weight * pixel;
            total += weight;
        }
    }
    write_imagef(out, (int2)(x, y), sum / total);
}

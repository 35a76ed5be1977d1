kernel void sharpen(write_only image2d_t out, read_only image2d_t in, sampler_t sampler,
                    constant float *weights) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    float4 sum = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            sum += weights[(dy + 1) * 3 + dx + 1] * read_imagef(in, sampler, at + (int2)(dx, dy));
    write_imagef(out, at, sum);
}

kernel void scale(global float *out, global const float *in, global const float *factor,
                  int width) {
    int row = get_global_id(0);
    for (int i = 0; i < width; i++)
        out[row * width + i] = in[row * width + i] * factor[row];
}

/* Smooths each column downwards, and then upwards. */
kernel void smooth(global float *out, global const float *in, int width, int height, float decay) {
    int x = get_global_id(0);
    float state = 0;
    for (int y = 0; y < height; y++) {
        state = decay * state + (1 - decay) * in[y * width + x];
        out[y * width + x] = state;
    }
    state = 0;
    for (int y = height - 1; y >= 0; y--) {
        state = decay * state + (1 - decay) * in[y * width + x];
        out[y * width + x] += state;
    }
}

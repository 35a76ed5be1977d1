kernel void filter(global float *out, global const float *in, constant float *taps, int count) {
    int i = get_global_id(0);
    float sum = 0;
    for (int k = 0; k < count; k++)
        sum += taps[k] * in[i + k];
    out[i] = sum;
}

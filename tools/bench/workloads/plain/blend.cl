/* A moving average, in place. */
kernel void blend(global float *average, global const float *frame, float weight, uint n) {
    for (size_t i = get_global_id(0); i < n; i += get_global_size(0))
        average[i] += weight * (frame[i] - average[i]);
}

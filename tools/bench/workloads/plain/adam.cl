/* A step of the Adam optimiser. */
kernel void update(global float *weight, global float *mean, global float *variance,
                   global const float *gradient, float rate, int n) {
    for (int i = get_global_id(0); i < n; i += get_global_size(0)) {
        mean[i] = 0.9f * mean[i] + 0.1f * gradient[i];
        variance[i] = 0.999f * variance[i] + 0.001f * gradient[i] * gradient[i];
        weight[i] -= rate * mean[i] / (sqrt(variance[i]) + 1e-8f);
    }
}

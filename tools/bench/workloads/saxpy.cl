kernel void saxpy(global float *y, global const float *x, float a, int count) {
    int i = get_global_id(0);
    if (i < count)
        y[i] += a * x[i];
}

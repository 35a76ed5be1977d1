/* An element for each work-item, straight from global memory. */
kernel void multiply(global float *c, global const float *a, global const float *b, int width,
                     int depth) {
    int column = get_global_id(0), row = get_global_id(1);
    float sum = 0;
    for (int k = 0; k < depth; k++)
        sum += a[row * depth + k] * b[k * width + column];
    c[row * width + column] = sum;
}

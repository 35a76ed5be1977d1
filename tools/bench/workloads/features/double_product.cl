kernel void multiply(global double *c, global const double *a, global const double *b, int width,
                     int depth) {
    int column = get_global_id(0), row = get_global_id(1);
    double sum = 0;
    for (int k = 0; k < depth; k++)
        sum += a[row * depth + k] * b[k * width + column];
    c[row * width + column] = sum;
}

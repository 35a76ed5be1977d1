kernel void multiply(global float *y, global float *a, global float *x, int rows, int columns) {
    int i = get_global_id(0);
    if (i < rows) {
        y[i] = 0;
        for (int j = 0; j < columns; j++)
            y[i] += a[i * columns + j] * x[j];
    }
}

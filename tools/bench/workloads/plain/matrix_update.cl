/* C = C - A B, as in a blocked factorisation. */
kernel void update(global float *c, global const float *a, global const float *b, int rows,
                   int columns, int depth) {
    int j = get_global_id(0), i = get_global_id(1);
    if (i >= rows || j >= columns)
        return;
    for (int k = 0; k < depth; k++)
        c[i * columns + j] -= a[i * depth + k] * b[k * columns + j];
}

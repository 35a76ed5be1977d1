/* A matrix in compressed rows times a vector. */
kernel void multiply(global float *y, global const uint *starts, global const uint *columns,
                     global const float *values, global const float *x) {
    uint row = get_global_id(0);
    float sum = 0;
    for (uint i = starts[row]; i < starts[row + 1]; i++)
        sum += values[i] * x[columns[i]];
    y[row] = sum;
}

/* An element for each work-item, through tiles in local memory. */
#define TILE 16

kernel void multiply(global float *c, global const float *a, global const float *b, int width,
                     int depth) {
    local float a_tile[TILE][TILE], b_tile[TILE][TILE];
    int column = get_global_id(0), row = get_global_id(1);
    int x = get_local_id(0), y = get_local_id(1);
    float sum = 0;
    for (int start = 0; start < depth; start += TILE) {
        a_tile[y][x] = a[row * depth + start + x];
        b_tile[y][x] = b[(start + y) * width + column];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < TILE; k++)
            sum += a_tile[y][k] * b_tile[k][x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    c[row * width + column] = sum;
}

/* The cosine transform of each 8 by 8 block: rows, then columns. */
kernel void dct(global float *out, global const float *in, constant float *basis, int width) {
    local float block[8][8], rows[8][8];
    int x = get_local_id(0), y = get_local_id(1), at = get_global_id(1) * width + get_global_id(0);
    block[y][x] = in[at];
    barrier(CLK_LOCAL_MEM_FENCE);
    float sum = 0;
    for (int k = 0; k < 8; k++)
        sum += basis[x * 8 + k] * block[y][k];
    rows[y][x] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    sum = 0;
    for (int k = 0; k < 8; k++)
        sum += basis[y * 8 + k] * rows[k][x];
    out[at] = sum;
}

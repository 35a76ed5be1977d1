/* Four by four elements for each work-item, in registers. */
kernel void multiply(global float4 *c, global const float4 *a, global const float4 *b, int width,
                     int depth) {
    int column = get_global_id(0), row = get_global_id(1) * 4;
    float4 sums[4] = {0};
    width /= 4;
    depth /= 4;
    for (int k = 0; k < depth; k++) {
        global const float4 *from = b + k * 4 * width + column;
        float4 b0 = from[0], b1 = from[width], b2 = from[2 * width], b3 = from[3 * width];
        for (int i = 0; i < 4; i++) {
            float4 left = a[(row + i) * depth + k];
            sums[i] += left.x * b0 + left.y * b1 + left.z * b2 + left.w * b3;
        }
    }
    for (int i = 0; i < 4; i++)
        c[(row + i) * width + column] = sums[i];
}

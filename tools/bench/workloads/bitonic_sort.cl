/* Each group sorts a row of 256 keys in local memory. */
kernel void sort_rows(global uint *keys) {
    local uint row[256];
    uint lane = get_local_id(0);
    keys += get_group_id(0) * 256;
    row[lane] = keys[lane];
    row[lane + 128] = keys[lane + 128];
    for (uint size = 2; size <= 256; size *= 2) {
        for (uint stride = size / 2; stride > 0; stride /= 2) {
            barrier(CLK_LOCAL_MEM_FENCE);
            uint i = 2 * lane - (lane & (stride - 1)), a = row[i], b = row[i + stride];
            if ((a > b) == ((i & size) == 0)) {
                row[i] = b;
                row[i + stride] = a;
            }
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    keys[lane] = row[lane];
    keys[lane + 128] = row[lane + 128];
}

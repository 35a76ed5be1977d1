/* One pass of a summed-area table. */
kernel void sum_columns(global uint *table, int width, int height) {
    int x = get_global_id(0);
    for (int y = 1; y < height; y++)
        table[y * width + x] += table[(y - 1) * width + x];
}

kernel void sobel(global uchar *out, global const uchar *in, int width, int height) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x < 1 || y < 1 || x >= width - 1 || y >= height - 1)
        return;
    global const uchar *row = in + y * width + x, *above = row - width, *below = row + width;
    int dx = above[1] + 2 * row[1] + below[1] - above[-1] - 2 * row[-1] - below[-1];
    int dy = below[-1] + 2 * below[0] + below[1] - above[-1] - 2 * above[0] - above[1];
    out[y * width + x] = min((abs(dx) + abs(dy)) / 2, 255u);
}

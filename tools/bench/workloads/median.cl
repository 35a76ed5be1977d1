float middle(float a, float b, float c) {
    return fmax(fmin(a, b), fmin(fmax(a, b), c));
}

/* Of nine pixels: the middle of the rows' largest minimum, middle median and smallest maximum. */
kernel void median(global float *out, global const float *in, int width, int height) {
    int x = get_global_id(0), y = get_global_id(1);
    float low = -INFINITY, high = INFINITY, middles[3];
    for (int i = 0; i < 3; i++) {
        global const float *row = in + clamp(y + i - 1, 0, height - 1) * width;
        float a = row[max(x - 1, 0)], b = row[x], c = row[min(x + 1, width - 1)];
        low = fmax(low, fmin(a, fmin(b, c)));
        high = fmin(high, fmax(a, fmax(b, c)));
        middles[i] = middle(a, b, c);
    }
    out[y * width + x] = middle(low, middle(middles[0], middles[1], middles[2]), high);
}

kernel void brighten(global uchar *pixels, int gain, int offset, int n) {
    for (int i = get_global_id(0); i < n; i += get_global_size(0)) {
        int value = pixels[i] * gain / 256 + offset;
        pixels[i] = value < 0 ? 0 : value > 255 ? 255 : value;
    }
}

/* The largest value of each square of `size` by `size`, in planes that follow each other. */
kernel void pool(global float *out, global const float *in, int width, int height, int size,
                 int n) {
    for (int i = get_global_id(0); i < n; i += get_global_size(0)) {
        int x = i % width, y = i / width % height, plane = i / width / height;
        global const float *from = in + plane * height * size * width * size;
        float largest = -FLT_MAX;
        for (int dy = 0; dy < size; dy++)
            for (int dx = 0; dx < size; dx++)
                largest = fmax(largest, from[(y * size + dy) * width * size + x * size + dx]);
        out[i] = largest;
    }
}

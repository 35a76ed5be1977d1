kernel void add(global float *c, global const float *a, global const float *b, int n) {
    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        c[i] = a[i] + b[i];
}

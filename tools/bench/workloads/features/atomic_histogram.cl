kernel void count(global uint *bins, global const float *values, int bin_count, int n) {
    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        atomic_inc(&bins[min((int)(values[i] * bin_count), bin_count - 1)]);
}

kernel void gather(global float *out, global const float *table, global const int *index, int n) {
    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        out[i] = table[index[i]];
}

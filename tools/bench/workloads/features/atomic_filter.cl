/* Keeps the values above a limit, in any order. */
kernel void keep(global float *kept, global int *count, global const float *values, float limit,
                 int n) {
    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        if (values[i] > limit)
            kept[atomic_inc(count)] = values[i];
}

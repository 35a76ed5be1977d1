kernel void dot_product(global float *partial, global const float *a, global const float *b,
                        int n) {
    local float sums[128];
    int lane = get_local_id(0);
    sums[lane] = 0;
    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        sums[lane] += a[i] * b[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int step = get_local_size(0) / 2; step > 0; step >>= 1) {
        if (lane < step)
            sums[lane] += sums[lane + step];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (lane == 0)
        partial[get_group_id(0)] = sums[0];
}

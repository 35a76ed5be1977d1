kernel void sum(global float *out, global const float *in, uint count) {
    local float partial[256];
    uint lane = get_local_id(0);
    float total = 0;
    for (uint i = get_global_id(0); i < count; i += get_global_size(0))
        total += in[i];
    partial[lane] = total;
    for (uint step = 128; step > 0; step /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lane < step)
            partial[lane] += partial[lane + step];
    }
    if (lane == 0)
        out[get_group_id(0)] = partial[0];
}

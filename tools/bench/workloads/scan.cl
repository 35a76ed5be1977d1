/* Inclusive prefix sums: within groups, then of the groups' totals. */
kernel void scan_groups(global uint *out, global uint *totals, global const uint *in) {
    local uint sums[256];
    uint lane = get_local_id(0), sum = in[get_global_id(0)];
    for (uint step = 1; step < 256; step *= 2) {
        sums[lane] = sum;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lane >= step)
            sum += sums[lane - step];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[get_global_id(0)] = sum;
    if (lane == 255)
        totals[get_group_id(0)] = sum;
}

kernel void add_offsets(global uint *sums, global const uint *offsets) {
    if (get_group_id(0) > 0)
        sums[get_global_id(0)] += offsets[get_group_id(0) - 1];
}

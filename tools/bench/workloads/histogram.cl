/* Each group counts in local memory; then the groups' counts are added. */
kernel void count_pixels(global uint *partial, global const uchar4 *pixels, uint count) {
    local uint bins[256];
    bins[get_local_id(0)] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = get_global_id(0); i < count; i += get_global_size(0)) {
        uchar4 four = pixels[i];
        atomic_inc(&bins[four.x]);
        atomic_inc(&bins[four.y]);
        atomic_inc(&bins[four.z]);
        atomic_inc(&bins[four.w]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    partial[get_global_id(0)] = bins[get_local_id(0)];
}

kernel void merge(global uint *counts, global const uint *partial, uint groups) {
    uint bin = get_global_id(0), sum = 0;
    for (uint group = 0; group < groups; group++)
        sum += partial[group * 256 + bin];
    counts[bin] = sum;
}

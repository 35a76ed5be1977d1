/* The source of release-0.1.0.o, which AMDIL 0.1.0 compiled with -cl-kernel-arg-info. */
constant int primes[] = {2, 3, 5, 7, 11, 13, 17, 19};
constant sampler_t repeat = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;

kernel void shift(read_only image2d_t in, sampler_t sampler, write_only image2d_t out, float gain) {
    int x = get_global_id(0);
    float4 left = read_imagef(in, sampler, (int2)(x - 1, 0));
    float4 first = read_imagef(in, repeat, (float2)(1.25f, 0.5f));
    write_imagef(out, (int2)(x, 0), left * gain + first);
}

kernel __attribute__((reqd_work_group_size(4, 1, 1))) void
tally(global int *restrict out, constant int *in, local int *shared, volatile global int *count) {
    local int doubled[4];
    int i = get_local_id(0), multiples[256];
    for (int k = 0; k < 256; k++)
        multiples[k] = k * in[i];
    shared[i] = primes[in[i]];
    doubled[i] = multiples[2 * in[0]];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = 100 * shared[3 - i] + doubled[3 - i] + multiples[2 * in[0]] / 7 % 3;
    if (atomic_inc(count) == 3)
        printf("%s of %d\n", "last", 4);
}

// Compiled into object.bin, which was linked with library.bin into executable.bin.
float twice(float x);
constant int primes[4] = {2, 3, 5, 7};
__attribute__((reqd_work_group_size(1, 1, 1)))
kernel void k(global int *out, local int *scratch, short factor, read_only image2d_t image) {
    const sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
    int i = get_global_id(0);
    scratch[i] = primes[i + 3] * factor;
    barrier(CLK_LOCAL_MEM_FENCE);
    *out = twice(scratch[0]) + read_imagei(image, nearest, (int2)(i, 0)).x;
    printf("%s %d\n", "stored", *out);
}

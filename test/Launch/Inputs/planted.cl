// It has a loop, scratch, an atomic's result, a cached read and both kinds of image.
kernel void k(global int *restrict sums, int count, image2d_t in, write_only image2d_t out) {
    int table[256], id = get_global_id(0), pick = sums[2];
    for (int i = 0; i < count; i++)
        table[i] = i * i;
    if (atomic_add(sums, table[pick]) % 2)
        atomic_inc(sums + 1);
    write_imagei(out, (int2)(id, 0), 2 * read_imagei(in, (int2)(id, 0)));
}

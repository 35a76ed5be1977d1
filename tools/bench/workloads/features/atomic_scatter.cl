void add_float(volatile global float *sum, float value) {
    uint seen = as_uint(*sum), expected;
    do {
        expected = seen;
        seen = atomic_cmpxchg((volatile global uint *)sum, expected,
                              as_uint(as_float(expected) + value));
    } while (seen != expected);
}

kernel void scatter(global float *sums, global const int *index, global const float *values) {
    int i = get_global_id(0);
    add_float(&sums[index[i]], values[i]);
}

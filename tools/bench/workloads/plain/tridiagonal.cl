/* Thomas's algorithm on interleaved systems. The solution replaces the right-hand side. */
kernel void solve(global float *right, global float *diagonal, global const float *lower,
                  global const float *upper, int size) {
    int system = get_global_id(0), count = get_global_size(0);
    for (int row = 1; row < size; row++) {
        int i = row * count + system;
        float factor = lower[i] / diagonal[i - count];
        diagonal[i] -= factor * upper[i - count];
        right[i] -= factor * right[i - count];
    }
    right[(size - 1) * count + system] /= diagonal[(size - 1) * count + system];
    for (int row = size - 2; row >= 0; row--) {
        int i = row * count + system;
        right[i] = (right[i] - upper[i] * right[i + count]) / diagonal[i];
    }
}

/* Counts points inside a quarter circle, from a 64-bit linear congruential generator. */
kernel void throw_darts(global uint *hits, global const ulong *seeds, int darts) {
    ulong state = seeds[get_global_id(0)];
    uint inside = 0;
    for (int i = 0; i < darts; i++) {
        state = state * 6364136223846793005ul + 1442695040888963407ul;
        uint x = state >> 49, y = state >> 34 & 0x7fff;
        inside += x * x + y * y < 1 << 30;
    }
    hits[get_global_id(0)] = inside;
}

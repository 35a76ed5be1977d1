/* ChaCha's block function. */
#define HALF(a, b, c, d, first, second)                                                            \
    a += b, d = rotate(d ^ a, first), c += d, b = rotate(b ^ c, second)
#define QUARTER(a, b, c, d) HALF(a, b, c, d, 16u, 12u), HALF(a, b, c, d, 8u, 7u)

kernel void chacha(global uint16 *blocks, int rounds) {
    uint16 x = blocks[get_global_id(0)];
    for (int i = 0; i < rounds; i += 2) {
        QUARTER(x.s0, x.s4, x.s8, x.sc);
        QUARTER(x.s1, x.s5, x.s9, x.sd);
        QUARTER(x.s2, x.s6, x.sa, x.se);
        QUARTER(x.s3, x.s7, x.sb, x.sf);
        QUARTER(x.s0, x.s5, x.sa, x.sf);
        QUARTER(x.s1, x.s6, x.sb, x.sc);
        QUARTER(x.s2, x.s7, x.s8, x.sd);
        QUARTER(x.s3, x.s4, x.s9, x.se);
    }
    blocks[get_global_id(0)] += x;
}

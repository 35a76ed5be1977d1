/* SHA-1 of messages of eight words. */
kernel void sha1(global uint *digests, global const uint *messages) {
    const uint initial[5] = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0};
    uint id = get_global_id(0), w[16] = {[8] = 0x80000000, [15] = 256};
    for (int i = 0; i < 8; i++)
        w[i] = messages[id * 8 + i];
    uint a = initial[0], b = initial[1], c = initial[2], d = initial[3], e = initial[4];
#pragma unroll
    for (int i = 0; i < 80; i++) {
        if (i >= 16)
            w[i & 15] =
                rotate(w[(i - 3) & 15] ^ w[(i - 8) & 15] ^ w[(i - 14) & 15] ^ w[i & 15], 1u);
        uint mixed = i < 20   ? ((b & c) | (~b & d)) + 0x5a827999
                     : i < 40 ? (b ^ c ^ d) + 0x6ed9eba1
                     : i < 60 ? ((b & c) | (b & d) | (c & d)) + 0x8f1bbcdc
                              : (b ^ c ^ d) + 0xca62c1d6;
        uint next = rotate(a, 5u) + mixed + e + w[i & 15];
        e = d, d = c, c = rotate(b, 30u), b = a, a = next;
    }
    uint state[5] = {a, b, c, d, e};
    for (int i = 0; i < 5; i++)
        digests[id * 5 + i] = state[i] + initial[i];
}

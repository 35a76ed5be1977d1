OUTPUT(0, uint, digests);
INPUT(1, uint, messages);
const uint initial[5] = {0x67452301u, 0xefcdab89u, 0x98badcfeu, 0x10325476u, 0xc3d2e1f0u};
uint w[16], a = initial[0], b = initial[1], c = initial[2], d = initial[3], e = initial[4];

// GLSL has no pragma that unrolls a loop, and Mesa unrolls only short ones.
void twenty_rounds(int first) {
    for (int n = 0; n < 20; n++) {
        int i = first + n;
        if (i >= 16)
            w[i & 15] = rotate(w[(i - 3) & 15] ^ w[(i - 8) & 15] ^ w[(i - 14) & 15] ^ w[i & 15], 1);
        uint mixed = first == 0    ? ((b & c) | (~b & d)) + 0x5a827999u
                     : first == 20 ? (b ^ c ^ d) + 0x6ed9eba1u
                     : first == 40 ? ((b & c) | (b & d) | (c & d)) + 0x8f1bbcdcu
                                   : (b ^ c ^ d) + 0xca62c1d6u;
        uint next = rotate(a, 5) + mixed + e + w[i & 15];
        e = d, d = c, c = rotate(b, 30), b = a, a = next;
    }
}

void main() {
    for (int i = 0; i < 16; i++)
        w[i] = i < 8 ? messages[ID.x * 8 + i] : i == 8 ? 0x80000000u : i == 15 ? 256u : 0u;
    twenty_rounds(0), twenty_rounds(20), twenty_rounds(40), twenty_rounds(60);
    uint state[5] = {a, b, c, d, e};
    for (int i = 0; i < 5; i++)
        digests[ID.x * 5 + i] = state[i] + initial[i];
}

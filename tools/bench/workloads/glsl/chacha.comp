OUTPUT(0, uvec4, rows);
VALUE(1) int rounds;
uvec4 a, b, c, d;

void half_round(uint first, uint second) {
    a += b, d ^= a, d = d << first | d >> 32 - first;
    c += d, b ^= c, b = b << second | b >> 32 - second;
}

void main() {
    int at = 4 * ID.x;
    a = rows[at], b = rows[at + 1], c = rows[at + 2], d = rows[at + 3];
    uvec4 start[4] = {a, b, c, d};
    for (int i = 0; i < rounds; i += 2) {
        half_round(16, 12), half_round(8, 7);
        b = b.yzwx, c = c.zwxy, d = d.wxyz;
        half_round(16, 12), half_round(8, 7);
        b = b.wxyz, c = c.zwxy, d = d.yzwx;
    }
    uvec4 mixed[4] = {a, b, c, d};
    for (int i = 0; i < 4; i++)
        rows[at + i] = start[i] + mixed[i];
}

OUTPUT(0, uint, hits);
INPUT(1, uvec2, seeds);
VALUE(2) int darts;
const uvec2 factor = uvec2(0x4c957f2du, 0x5851f42du), addend = uvec2(0xf767814fu, 0x14057b7eu);

void main() {
    uvec2 state = seeds[ID.x];
    uint inside = 0, high, low, carry;
    for (int i = 0; i < darts; i++) {
        umulExtended(state.x, factor.x, high, low);
        high += state.x * factor.y + state.y * factor.x + addend.y;
        state.x = uaddCarry(low, addend.x, carry);
        state.y = high + carry;
        uint x = state.y >> 17, y = state.y >> 2 & 0x7fff;
        inside += uint(x * x + y * y < 1 << 30);
    }
    hits[ID.x] = inside;
}

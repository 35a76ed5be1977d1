OUTPUT(0, uint, sums);
INPUT(1, uint, messages);
VALUE(2) uint table[256];
VALUE(3) int size;

void main() {
    uint crc = ~0u;
    for (int i = 0; i < size; i++) {
        uint at = ID.x * size + i;
        crc = table[(crc ^ messages[at / 4] >> at % 4 * 8) & 255] ^ crc >> 8;
    }
    sums[ID.x] = ~crc;
}

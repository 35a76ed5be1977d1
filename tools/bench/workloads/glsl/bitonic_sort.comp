OUTPUT(0, uint, keys);
shared uint row[256];

void main() {
    uint lane = LANE.x, first = GROUP.x * 256;
    row[lane] = keys[first + lane];
    row[lane + 128] = keys[first + lane + 128];
    for (uint size = 2; size <= 256; size *= 2) {
        for (uint stride = size / 2; stride > 0; stride /= 2) {
            barrier();
            uint i = 2 * lane - (lane & (stride - 1)), a = row[i], b = row[i + stride];
            if ((a > b) == ((i & size) == 0)) {
                row[i] = b;
                row[i + stride] = a;
            }
        }
    }
    barrier();
    keys[first + lane] = row[lane];
    keys[first + lane + 128] = row[lane + 128];
}

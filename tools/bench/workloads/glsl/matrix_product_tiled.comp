OUTPUT(0, float, c);
INPUT(1, float, a);
INPUT(2, float, b);
VALUE(3) int width;
VALUE(4) int depth;
shared float a_tile[16][16], b_tile[16][16];

void main() {
    float sum = 0;
    for (int start = 0; start < depth; start += 16) {
        a_tile[LANE.y][LANE.x] = a[ID.y * depth + start + LANE.x];
        b_tile[LANE.y][LANE.x] = b[(start + LANE.y) * width + ID.x];
        barrier();
        for (int k = 0; k < 16; k++)
            sum += a_tile[LANE.y][k] * b_tile[k][LANE.x];
        barrier();
    }
    c[ID.y * width + ID.x] = sum;
}

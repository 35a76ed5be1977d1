OUTPUT(0, float, result);
INPUT(1, float, picture);
VALUE(2) float basis[64];
VALUE(3) int width;
shared float block[8][8], rows[8][8];

void main() {
    int x = LANE.x, y = LANE.y, at = ID.y * width + ID.x;
    block[y][x] = picture[at];
    barrier();
    float sum = 0;
    for (int k = 0; k < 8; k++)
        sum += basis[x * 8 + k] * block[y][k];
    rows[y][x] = sum;
    barrier();
    sum = 0;
    for (int k = 0; k < 8; k++)
        sum += basis[y * 8 + k] * rows[k][x];
    result[at] = sum;
}

OUTPUT(0, float, result);
INPUT(1, float, matrix);
VALUE(2) int width;
VALUE(3) int height;
shared float tile[16][17];

void main() {
    tile[LANE.y][LANE.x] = matrix[ID.y * width + ID.x];
    barrier();
    result[(GROUP.x * 16 + LANE.y) * height + GROUP.y * 16 + LANE.x] = tile[LANE.x][LANE.y];
}

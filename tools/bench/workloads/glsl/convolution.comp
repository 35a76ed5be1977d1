OUTPUT(0, float, result);
INPUT(1, float, picture);
VALUE(2) float weights[25];
VALUE(3) int width;
VALUE(4) int height;

void main() {
    float sum = 0;
    for (int dy = 0; dy < 5; dy++) {
        int row = clamp(ID.y + dy - 2, 0, height - 1) * width;
        for (int dx = 0; dx < 5; dx++)
            sum += weights[5 * dy + dx] * picture[row + clamp(ID.x + dx - 2, 0, width - 1)];
    }
    result[ID.y * width + ID.x] = sum;
}

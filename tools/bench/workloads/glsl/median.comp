OUTPUT(0, float, result);
INPUT(1, float, picture);
VALUE(2) int width;
VALUE(3) int height;

float middle(float a, float b, float c) {
    return max(min(a, b), min(max(a, b), c));
}

void main() {
    float low = uintBitsToFloat(0xff800000u), high = -low, middles[3];
    for (int i = 0; i < 3; i++) {
        int row = clamp(ID.y + i - 1, 0, height - 1) * width;
        float a = picture[row + max(ID.x - 1, 0)], b = picture[row + ID.x];
        float c = picture[row + min(ID.x + 1, width - 1)];
        low = max(low, min(a, min(b, c)));
        high = min(high, max(a, max(b, c)));
        middles[i] = middle(a, b, c);
    }
    result[ID.y * width + ID.x] = middle(low, middle(middles[0], middles[1], middles[2]), high);
}

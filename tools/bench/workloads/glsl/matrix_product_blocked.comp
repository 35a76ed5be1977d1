OUTPUT(0, vec4, c);
INPUT(1, vec4, a);
INPUT(2, vec4, b);
VALUE(3) int width;
VALUE(4) int depth;

void main() {
    int row = ID.y * 4, across = width / 4, deep = depth / 4;
    vec4 sums[4] = {vec4(0), vec4(0), vec4(0), vec4(0)};
    for (int k = 0; k < deep; k++) {
        int from = k * 4 * across + ID.x;
        vec4 b0 = b[from], b1 = b[from + across];
        vec4 b2 = b[from + 2 * across], b3 = b[from + 3 * across];
        for (int i = 0; i < 4; i++) {
            vec4 left = a[(row + i) * deep + k];
            sums[i] += left.x * b0 + left.y * b1 + left.z * b2 + left.w * b3;
        }
    }
    for (int i = 0; i < 4; i++)
        c[(row + i) * across + ID.x] = sums[i];
}

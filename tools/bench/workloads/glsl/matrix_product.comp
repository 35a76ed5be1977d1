OUTPUT(0, float, c);
INPUT(1, float, a);
INPUT(2, float, b);
VALUE(3) int width;
VALUE(4) int depth;

void main() {
    float sum = 0;
    for (int k = 0; k < depth; k++)
        sum += a[ID.y * depth + k] * b[k * width + ID.x];
    c[ID.y * width + ID.x] = sum;
}

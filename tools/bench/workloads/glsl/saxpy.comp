OUTPUT(0, float, y);
INPUT(1, float, x);
VALUE(2) float a;
VALUE(3) int count;

void main() {
    if (ID.x < count)
        y[ID.x] += a * x[ID.x];
}

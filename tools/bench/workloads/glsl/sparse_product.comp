OUTPUT(0, float, y);
INPUT(1, uint, starts);
INPUT(2, uint, columns);
INPUT(3, float, values);
INPUT(4, float, x);

void main() {
    float sum = 0;
    for (uint i = starts[ID.x], end = starts[ID.x + 1]; i < end; i++)
        sum += values[i] * x[columns[i]];
    y[ID.x] = sum;
}

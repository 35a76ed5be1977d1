OUTPUT(0, vec2, result);
INPUT(1, vec2, signal);
VALUE(2) int span;

void main() {
    int i = ID.x, pairs = GRID.x, row = ID.y * 2 * pairs, k = i & (span - 1);
    float angle = -3.14159265 * k / span, c = cos(angle), s = sin(angle);
    vec2 a = signal[row + i], b = signal[row + i + pairs];
    b = vec2(b.x * c - b.y * s, b.x * s + b.y * c);
    result[row + 2 * i - k] = a + b;
    result[row + 2 * i - k + span] = a - b;
}

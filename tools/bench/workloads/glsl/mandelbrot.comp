OUTPUT(0, uint, counts);
VALUE(1) float spacing;
VALUE(2) int limit;

void main() {
    precise float cx = ID.x * spacing - 2.5, cy = ID.y * spacing - 1, x = 0, y = 0;
    int count = 0;
    for (; count < limit && x * x + y * y <= 4; count++) {
        precise float next = x * x - y * y + cx;
        y = 2 * x * y + cy;
        x = next;
    }
    counts[ID.y * GRID.x + ID.x] = count;
}

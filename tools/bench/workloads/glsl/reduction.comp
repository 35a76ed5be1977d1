OUTPUT(0, float, totals);
INPUT(1, float, values);
VALUE(2) int count;
shared float sums[256];

void main() {
    float total = 0;
    for (int i = ID.x; i < count; i += GRID.x)
        total += values[i];
    sums[LANE.x] = total;
    for (int step = 128; step > 0; step >>= 1) {
        barrier();
        if (LANE.x < step)
            sums[LANE.x] += sums[LANE.x + step];
    }
    if (LANE.x == 0)
        totals[GROUP.x] = sums[0];
}

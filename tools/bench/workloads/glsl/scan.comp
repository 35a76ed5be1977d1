OUTPUT(0, uint, result);

#ifdef scan_groups
OUTPUT(1, uint, totals);
INPUT(2, uint, values);
shared uint sums[256];

void main() {
    uint sum = values[ID.x];
    for (int step = 1; step < 256; step *= 2) {
        sums[LANE.x] = sum;
        barrier();
        if (LANE.x >= step)
            sum += sums[LANE.x - step];
        barrier();
    }
    result[ID.x] = sum;
    if (LANE.x == 255)
        totals[GROUP.x] = sum;
}
#else
INPUT(1, uint, offsets);

void main() {
    if (GROUP.x > 0)
        result[ID.x] += offsets[GROUP.x - 1];
}
#endif

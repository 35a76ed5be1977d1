OUTPUT(0, uint, counts);
INPUT(1, uint, words);
VALUE(2) int count;

#ifdef count_pixels
shared uint bins[256];

void main() {
    bins[LANE.x] = 0;
    barrier();
    for (int i = ID.x; i < count; i += GRID.x) {
        uvec4 four = bytes_of(words[i]);
        atomicAdd(bins[four.x], 1);
        atomicAdd(bins[four.y], 1);
        atomicAdd(bins[four.z], 1);
        atomicAdd(bins[four.w], 1);
    }
    barrier();
    counts[ID.x] = bins[LANE.x];
}
#else
void main() {
    uint sum = 0;
    for (int group = 0; group < count; group++)
        sum += words[group * 256 + ID.x];
    counts[ID.x] = sum;
}
#endif

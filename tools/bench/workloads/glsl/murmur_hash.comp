OUTPUT(0, uint, buckets);
INPUT(1, uint, keys);
VALUE(2) int words;
VALUE(3) int bucket_count;

void main() {
    uint hash = 0;
    for (int i = 0; i < words; i++) {
        hash ^= rotate(keys[ID.x * words + i] * 0xcc9e2d51u, 15) * 0x1b873593u;
        hash = rotate(hash, 13) * 5 + 0xe6546b64u;
    }
    hash ^= words * 4;
    hash = (hash ^ hash >> 16) * 0x85ebca6bu;
    hash = (hash ^ hash >> 13) * 0xc2b2ae35u;
    buckets[ID.x] = (hash ^ hash >> 16) % uint(bucket_count);
}

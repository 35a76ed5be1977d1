/* MurmurHash3 of keys of whole words, reduced to a bucket. */
kernel void bucket(global uint *buckets, global const uint *keys, uint words, uint bucket_count) {
    uint id = get_global_id(0), hash = 0;
    for (uint i = 0; i < words; i++) {
        hash ^= rotate(keys[id * words + i] * 0xcc9e2d51, 15u) * 0x1b873593;
        hash = rotate(hash, 13u) * 5 + 0xe6546b64;
    }
    hash ^= words * 4;
    hash = (hash ^ hash >> 16) * 0x85ebca6b;
    hash = (hash ^ hash >> 13) * 0xc2b2ae35;
    buckets[id] = (hash ^ hash >> 16) % bucket_count;
}

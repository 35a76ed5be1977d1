kernel void crc32(global uint *sums, global const uchar *messages, constant uint *table,
                  uint length) {
    uint id = get_global_id(0), crc = ~0u;
    for (uint i = 0; i < length; i++)
        crc = table[(crc ^ messages[id * length + i]) & 0xff] ^ crc >> 8;
    sums[id] = ~crc;
}

kernel void search(global uint *places, global const uint *keys, global const uint *table,
                   uint count) {
    uint key = keys[get_global_id(0)], low = 0, high = count;
    while (low < high) {
        uint middle = (low + high) / 2;
        if (table[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    places[get_global_id(0)] = low;
}

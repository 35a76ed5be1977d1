OUTPUT(0, uint, places);
INPUT(1, uint, keys);
INPUT(2, uint, table);
VALUE(3) int count;

void main() {
    uint key = keys[ID.x], low = 0, high = count;
    while (low < high) {
        uint middle = (low + high) / 2;
        if (table[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    places[ID.x] = low;
}

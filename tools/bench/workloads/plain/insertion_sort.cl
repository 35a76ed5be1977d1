kernel void sort_lists(global int *lists, int length) {
    global int *list = lists + get_global_id(0) * length;
    for (int i = 1; i < length; i++) {
        int key = list[i], j = i;
        while (j > 0 && list[j - 1] > key) {
            list[j] = list[j - 1];
            j--;
        }
        list[j] = key;
    }
}

kernel void search(global int *matched, global const char *text, global const char *pattern,
                   int length) {
    int start = get_global_id(0), i = 0;
    while (i < length && text[start + i] == pattern[i])
        i++;
    matched[start] = i == length;
}

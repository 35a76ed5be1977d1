#include "ISA/lines.h"

#include <string.h>

uint32_t amdil_add_file(Arena *arena, AmdilLines *lines, const char *name) {
    const uint32_t *known = amdil_find_name(&lines->file_numbers, name);
    if (known)
        return *known;
    name = arena_string(arena, name, strlen(name));
    VECTOR_PUSH(arena, lines->files, name);
    amdil_add_name(arena, &lines->file_numbers, name, lines->files.count);
    return lines->files.count;
}

/* The source that holds after the first `count` rows. */
static AmdilSourceLine after_rows(const AmdilLines *lines, uint32_t count) {
    return count ? lines->rows.items[count - 1].source : (AmdilSourceLine){0};
}

void amdil_add_line(Arena *arena, AmdilLines *lines, uint32_t offset, AmdilSourceLine source) {
    if (!source.line)
        source.file = 0;
    if (lines->rows.count && lines->rows.items[lines->rows.count - 1].offset == offset)
        lines->rows.count--;
    if (!amdil_same_line(source, after_rows(lines, lines->rows.count)))
        VECTOR_PUSH(arena, lines->rows, (AmdilLineRow){offset, source});
}

AmdilSourceLine amdil_find_line(const AmdilLines *lines, uint32_t offset) {
    uint32_t low = 0, high = lines ? lines->rows.count : 0;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (lines->rows.items[middle].offset <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return after_rows(lines, low);
}

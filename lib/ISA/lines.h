/* Which line of source each byte of an object's code came from. */
#ifndef AMDIL_ISA_LINES_H
#define AMDIL_ISA_LINES_H

#include "ISA/names.h"

/* Files count from 1. All zeros stand for code that has no line. */
typedef struct {
    uint32_t file, line;
} AmdilSourceLine;

/* It holds from `offset` in .text up to the next row. */
typedef struct {
    uint32_t offset;
    AmdilSourceLine source;
} AmdilLineRow;

/* Zeroed means empty. */
typedef struct AmdilLines {
    VECTOR(const char *) files;
    AmdilNames file_numbers;
    VECTOR(AmdilLineRow) rows;
} AmdilLines;

static inline bool amdil_same_line(AmdilSourceLine a, AmdilSourceLine b) {
    return a.file == b.file && a.line == b.line;
}

static inline const char *amdil_file_of(const AmdilLines *lines, AmdilSourceLine source) {
    return lines->files.items[source.file - 1];
}

/* Returns the number of the file, which is added if it is new. The name must not be empty. */
uint32_t amdil_add_file(Arena *arena, AmdilLines *lines, const char *name);
/* `offset` must not be below the last one that was given. */
void amdil_add_line(Arena *arena, AmdilLines *lines, uint32_t offset, AmdilSourceLine source);
/* `lines` may be null. */
AmdilSourceLine amdil_find_line(const AmdilLines *lines, uint32_t offset);

#endif

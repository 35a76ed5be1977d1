/* Measures GNU range designators, such as `[0 ... (1 << 30) - 1]`, from their tokens. clang visits
 * each element in turn and reports nothing meanwhile, so a table far past the target's limit would
 * take it minutes. */
#ifndef AMDIL_COMPILER_RANGES_H
#define AMDIL_COMPILER_RANGES_H

#include <stdint.h>

typedef struct {
    char symbol; /* A punctuator's first character, or 0 for a value. */
    double value;
} Term;

/* The tokens since the last `[`. Zeroed at the start of a source. */
typedef struct {
    Term terms[64];
    uint32_t count;
} RangeReader;

/* Takes each token, as ClangWatcher describes it. Returns the number of elements in the range that
 * the token closes, if its bounds are arithmetic on numbers, and otherwise 1. */
double read_range(RangeReader *reader, const char *punctuator, const char *number);

#endif

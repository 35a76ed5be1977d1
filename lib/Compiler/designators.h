/* Measures array designators, such as `[1 << 30]` and `[0 ... N - 1]`, from their tokens. clang
 * visits every element up to the index and reports nothing meanwhile, so an array far past the
 * target's limits would take it minutes. */
#ifndef AMDIL_COMPILER_DESIGNATORS_H
#define AMDIL_COMPILER_DESIGNATORS_H

#include <stdint.h>

typedef struct {
    char symbol; /* A punctuator's first character, or 0 for a value. */
    double value;
} Term;

/* Zeroed at the start of a source. */
typedef struct {
    enum { ELSEWHERE, BEFORE_DESIGNATOR, BEFORE_FIELD, IN_INDEX } place;
    Term terms[64]; /* Of the index, which for a range is its last. */
    uint32_t count;
} DesignatorReader;

/* Takes each token, as ClangWatcher describes it. If it closes a designator whose index is
 * arithmetic on numbers, this returns the least length of the array, and otherwise 1. */
double read_designator(DesignatorReader *reader, const char *punctuator, const char *number);

#endif

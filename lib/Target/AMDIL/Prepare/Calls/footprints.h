/* Which words of a private variable a pointer is used to reach, in a function and in its callees.
 */
#ifndef AMDIL_PREPARE_CALLS_FOOTPRINTS_H
#define AMDIL_PREPARE_CALLS_FOOTPRINTS_H

#include "Target/AMDIL/Prepare/Calls/graph.h"

enum { FOOTPRINT_WORDS = 256, FOOTPRINT_ALIGNMENT = 16 };

typedef enum { WORD_UNUSED, WORD_READ, WORD_WRITTEN } WordUse; /* A written one may be read too. */

typedef struct {
    uint8_t words[FOOTPRINT_WORDS]; /* Each a WordUse. */
    uint32_t end;                   /* The rest are unused. */
    uint32_t alignment;             /* That the accesses take the pointer to have. */
    bool strays;  /* Some access is not among these, as where its index is a variable. */
    bool escapes; /* Another pointer may come to be equal to it, other than by being passed it. */
} Footprint;

/* Zeroed but for `function` at first. */
typedef struct {
    Function *function;
    PointerMap known;
} Footprints;

/* Of an alloca or a parameter. */
const Footprint *footprint_of(Footprints *footprints, LLVMValueRef pointer);

/* Whether a value is a pointer that is only its first operand, moved by `offset` bytes if that is
 * constant. */
bool moves_pointer(Function *function, LLVMValueRef value, uint32_t *offset, bool *is_constant);

#endif

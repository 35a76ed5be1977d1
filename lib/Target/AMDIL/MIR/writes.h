/* Which of a kernel's buffers it leaves as they are, once amdil-resources has traced its pointers.
 */
#ifndef AMDIL_MIR_WRITES_H
#define AMDIL_MIR_WRITES_H

#include "Target/AMDIL/MIR/function.h"

enum { TRACKED_ARGUMENTS = 32 };

typedef struct {
    uint32_t arguments; /* A bit for each that is written through. */
    bool any_is_unrestricted;
} Writes;

Writes find_writes(Function *function);

/* Whether a LOAD is from an argument's buffer, and so of the pool, and is not volatile. */
bool loads_from_argument(const Instr *load);

/* For such a load. It reads what the host left if the launch meets `*conditions`, which gains any
 * AMDIL_WHEN_* that this takes. Returns false if no condition would do. */
bool can_be_unwritten(Writes writes, const Instr *load, uint32_t *conditions);

/* If the entry in hand does not have them all, this asks for one that does. */
static inline bool count_on(Function *function, uint32_t conditions) {
    bool hold = !(conditions & ~function->info->when);
    function->info->wishes |= hold ? 0 : conditions;
    return hold;
}

#endif

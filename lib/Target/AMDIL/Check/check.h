/* The symbolic checker, which the passes from amdil-coalesce on run when the module `verifies`.
 * Each of these fails the pass unless every operand reads what it read before. */
#ifndef AMDIL_CHECK_CHECK_H
#define AMDIL_CHECK_CHECK_H

#include "ISA/program.h"
#include "Target/AMDIL/MIR/listing.h"

/* For a pass that makes a new listing of the same blocks. Its lines name theirs by `id`. */
void check_same_meaning(Function *function, const Listing *reference, const Listing *result);

/* For a pass that changes the function in place, by renaming values, splitting edges, and adding
 * or dropping copies, spills and constants. */
void run_checked(Function *function, void (*change)(Function *));

/* `decoded` was read back from the function's bytes. */
void check_encoding(Function *function, const AmdilProgram *decoded);

#endif

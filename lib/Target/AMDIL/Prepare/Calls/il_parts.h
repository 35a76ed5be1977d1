/* Keeps shared functions as functions, for AMD IL. */
#ifndef AMDIL_PREPARE_CALLS_IL_PARTS_H
#define AMDIL_PREPARE_CALLS_IL_PARTS_H

#include "Target/AMDIL/Prepare/Calls/graph.h"

/* Gives the kernel `function->ir` the form that ABI/il_functions.h describes, unless no member is
 * called twice. `members` has callers first. */
void build_il_functions(Function *function, Routines members);

#endif

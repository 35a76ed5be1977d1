/* Moves work that does not change out of loops. */
#ifndef AMDIL_COMBINE_HOIST_H
#define AMDIL_COMBINE_HOIST_H

#include "Target/AMDIL/SSA/graph.h"

/* LLVM has done this for the IR. What is left comes from expansions: the reciprocal of a divisor,
 * or the dword index of a buffer. */
void hoist_invariants(Graph *graph);

#endif

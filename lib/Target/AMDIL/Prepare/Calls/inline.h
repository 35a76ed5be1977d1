/* Chooses which functions to share, and inlines the rest. */
#ifndef AMDIL_PREPARE_CALLS_INLINE_H
#define AMDIL_PREPARE_CALLS_INLINE_H

#include "Target/AMDIL/Prepare/Calls/graph.h"

/* Returns the entry points and the functions that they still call, which are to be shared. Fails on
 * recursion or too much growth before it inlines anything. */
Routines inline_calls(Function *function, IrValues entries);

/* The same before the optimiser, for a module in which only the entry points are external. The
 * largest functions keep more of their calls. */
void inline_into_external_functions(Function *function);

/* Fails if inlining every call of such a module would pass the limit, and inlines none. */
void check_inlining_of_all(Function *function);

#endif

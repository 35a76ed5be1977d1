/* Makes each access through a generic pointer name its memory. */
#ifndef AMDIL_PREPARE_GENERIC_POINTERS_H
#define AMDIL_PREPARE_GENERIC_POINTERS_H

#include "Target/AMDIL/Prepare/Calls/graph.h"

/* Needs the routines that inline_calls leaves, with their variables promoted. Afterwards each
 * access names the memory that it touches, and a built-in function's generic operand is a cast from
 * that memory. Fails where the memory is not known, except that amdil-resources may yet trace an
 * access in space 0. */
void trace_generic_pointers(Function *function, Routines routines);

/* The same, for a module in which only the entry points are external. */
void trace_generic_pointers_of_module(Function *function);

#endif

/* Passes private variables to shared functions by value, so that they need not stay in memory. */
#ifndef AMDIL_PREPARE_CALLS_BY_VALUE_H
#define AMDIL_PREPARE_CALLS_BY_VALUE_H

#include "Target/AMDIL/Prepare/Calls/graph.h"

/* Needs the routines that inline_calls leaves, with generic pointers traced. Returns those that it
 * changed, which have variables to promote. A routine may get a new function, which is added to
 * `made`; the old one is left as a declaration. */
Routines pass_variables_by_value(Function *function, Routines routines, IrValues *made);

#endif

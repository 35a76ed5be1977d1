/* Finds the memory that each generic pointer is into. */
#ifndef AMDIL_PREPARE_GENERIC_POINTERS_H
#define AMDIL_PREPARE_GENERIC_POINTERS_H

#include "Target/AMDIL/MIR/function.h"

/* Needs every call inlined and the variables promoted. Afterwards each load, store and atomic names
 * the memory that it touches, and a call's generic operand is a cast from that memory. Fails where
 * the memory is not known, except that amdil-resources may yet trace an access in space 0. */
void trace_generic_pointers(Function *function);

#endif

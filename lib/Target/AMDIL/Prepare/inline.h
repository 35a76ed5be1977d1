/* The hardware has no stack for calls, so every call is inlined. */
#ifndef AMDIL_PREPARE_INLINE_H
#define AMDIL_PREPARE_INLINE_H

#include "Target/AMDIL/MIR/function.h"

/* Inlines all that the entry points call. Fails on recursion or too much growth before it changes
 * anything. Returns, for each entry point, how many instructions it got from functions that it
 * inlined more than once. */
const uint32_t *inline_calls(Function *function, const LLVMValueRef *entries, uint32_t entry_count);

/* The same, for a module in which only the entry points are external. */
void inline_into_external_functions(Function *function);

#endif

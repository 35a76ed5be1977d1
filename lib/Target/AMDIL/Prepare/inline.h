/* The hardware has no stack for calls, so every call is inlined. */
#ifndef AMDIL_PREPARE_INLINE_H
#define AMDIL_PREPARE_INLINE_H

#include "Target/AMDIL/MIR/function.h"

/* Inlines all that the entry points call. Fails on recursion or too much growth before it changes
 * anything. */
void inline_calls(Function *function, const LLVMValueRef *entries, uint32_t entry_count);

#endif

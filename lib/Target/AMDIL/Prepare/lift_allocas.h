/* LLVM promotes and inlines as variables only the allocas at the start of a function. */
#ifndef AMDIL_PREPARE_LIFT_ALLOCAS_H
#define AMDIL_PREPARE_LIFT_ALLOCAS_H

#include "Target/AMDIL/MIR/function.h"

/* Moves there each alloca of constant size for which one slot is enough. That leaves those in a
 * loop whose address may outlive the turn that made it; returns the first of them, or null. */
LLVMValueRef lift_allocas(Arena *arena, LLVMValueRef function);

#endif

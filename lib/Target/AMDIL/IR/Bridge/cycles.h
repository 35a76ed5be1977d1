/* The cycles of a function's control flow, reducible or not, and its dominators. */
#ifndef AMDIL_IR_BRIDGE_CYCLES_H
#define AMDIL_IR_BRIDGE_CYCLES_H

#include <llvm-c/Core.h>

LLVM_C_EXTERN_C_BEGIN

typedef void IrCycleVisitor(void *context, LLVMBasicBlockRef header,
                            const LLVMBasicBlockRef *blocks, uint32_t count);

/* A cycle comes before those inside it, and its blocks include theirs. */
void ir_visit_cycles(LLVMValueRef function, IrCycleVisitor *visit, void *context);

/* Replaces by allocas the phis at the entries of each cycle that has several entries. */
void ir_demote_phis_of_irreducible_cycles(LLVMValueRef function);

/* Visits the reachable blocks, each after its immediate dominator, which is null for the entry. */
void ir_visit_dominators(LLVMValueRef function,
                         void (*visit)(void *context, LLVMBasicBlockRef block,
                                       LLVMBasicBlockRef dominator),
                         void *context);

LLVM_C_EXTERN_C_END

#endif

/* What LLVM's passes have to know about the target, whichever front end made the module. */
#ifndef AMDIL_ABI_ATTRIBUTES_H
#define AMDIL_ABI_ATTRIBUTES_H

#include <llvm-c/Types.h>

/* Comes before any pass that folds or simplifies. */
void set_target_attributes(LLVMModuleRef module);

/* Gives each declaration of a target function its effects. Weakens `restrict` in whatever leads to
 * a barrier or a fence. */
void declare_effects(LLVMModuleRef module);

/* For a function whose body, which only computes, is yet to be linked. */
void declare_pure(LLVMValueRef function);

#endif

/* What LLVM's passes have to know about the target, whichever front end made the module. */
#ifndef AMDIL_PREPARE_ATTRIBUTES_H
#define AMDIL_PREPARE_ATTRIBUTES_H

#include <llvm-c/Types.h>

/* Comes before any pass that folds or simplifies. */
void set_target_attributes(LLVMModuleRef module);

#endif

/* The target for libamdil's own use. */
#ifndef AMDIL_BRIDGE_UNLISTED_TARGET_H
#define AMDIL_BRIDGE_UNLISTED_TARGET_H

#include <llvm-c/TargetMachine.h>

LLVM_C_EXTERN_C_BEGIN

/* LLVM's registry does not have it, so it cannot be confused with a copy that the host links. */
LLVMTargetRef amdil_unlisted_target(void);

LLVM_C_EXTERN_C_END

#endif

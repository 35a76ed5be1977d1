/* Registers the target with LLVM, as llvm-c/Target.h does for those built in. Link libLLVMAMDIL. */
#ifndef AMDIL_TARGET_H
#define AMDIL_TARGET_H

#include "amdil/kernel.h"

#ifdef __cplusplus
extern "C" {
#endif

AMDIL_API void LLVMInitializeAMDILTargetInfo(void);
AMDIL_API void LLVMInitializeAMDILTarget(void);
AMDIL_API void LLVMInitializeAMDILTargetMC(void);
AMDIL_API void LLVMInitializeAMDILAsmPrinter(void);
AMDIL_API void LLVMInitializeAMDILAsmParser(void);
AMDIL_API void LLVMInitializeAMDILDisassembler(void);

#ifdef __cplusplus
}
#endif

#endif

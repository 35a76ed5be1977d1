/* Loading the shared library registers the target, so that stock tools can use it. */
#include "amdil/target.h"

__attribute__((constructor)) static void register_target(void) {
    LLVMInitializeAMDILTargetInfo();
    LLVMInitializeAMDILTarget();
    LLVMInitializeAMDILTargetMC();
    LLVMInitializeAMDILAsmPrinter();
    LLVMInitializeAMDILAsmParser();
    LLVMInitializeAMDILDisassembler();
}

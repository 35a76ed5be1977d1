/* Succeeds if LLVM knows the target once it is initialised. */
#include <amdil/target.h>
#include <llvm-c/TargetMachine.h>

int main(void) {
    LLVMInitializeAMDILTargetInfo();
    LLVMInitializeAMDILTarget();
    return !LLVMGetTargetFromName("amdil");
}

#include "Target/AMDIL/Bridge/Bridge.h"

#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Function.h"

llvm::TargetTransformInfo amdil::createTransformInfo(const llvm::Function &F) {
    return llvm::TargetTransformInfo(F.getDataLayout());
}

// What the bridge's C++ files share.
#ifndef AMDIL_BRIDGE_BRIDGE_H
#define AMDIL_BRIDGE_BRIDGE_H

namespace llvm {
class AAManager;
class Function;
class LLVMContext;
class MCTargetOptions;
class PassBuilder;
class Target;
class TargetTransformInfo;
} // namespace llvm

namespace amdil {
llvm::Target &theTarget();
llvm::TargetTransformInfo createTransformInfo(const llvm::Function &F);
void extendOptimizer(llvm::PassBuilder &Builder);
void addAliasAnalysis(llvm::AAManager &Manager);
// Whether llc has been given --output-asm-variant=1 or -M amd. Any other value is an error.
bool wantsAmdSyntax(const llvm::MCTargetOptions &Options, llvm::LLVMContext &Context);
} // namespace amdil

#endif

// What Target.cpp needs of Passes.cpp.
#ifndef AMDIL_BRIDGE_PASSES_H
#define AMDIL_BRIDGE_PASSES_H

#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/IR/LegacyPassManager.h"

#include "Target/AMDIL/MIR/Bridge/Handles.h"
extern "C" {
#include "Target/AMDIL/Pipeline/pipeline.h"
}

namespace amdil {

struct FunctionState final : llvm::MachineFunctionInfo {
    ::FunctionInfo Info{};
};

// Makes the passes known by name, for -run-pass and its like.
void registerPasses();

// `MMI` may be null.
void addPipeline(llvm::TargetMachine &TM, llvm::legacy::PassManagerBase &PM, llvm::raw_ostream &Out,
                 llvm::CodeGenFileType Type, llvm::MachineModuleInfoWrapperPass *MMI);

} // namespace amdil

#endif

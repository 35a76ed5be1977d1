// wrap and unwrap for the handles of mir.h.
#ifndef AMDIL_MIR_BRIDGE_HANDLES_H
#define AMDIL_MIR_BRIDGE_HANDLES_H

#include "llvm/CodeGen/MachineFunction.h"

#include "Target/AMDIL/MIR/Bridge/mir.h"

namespace llvm {
DEFINE_SIMPLE_CONVERSION_FUNCTIONS(MachineFunction, MirFunction *)
DEFINE_SIMPLE_CONVERSION_FUNCTIONS(MachineBasicBlock, MirBlock *)
DEFINE_SIMPLE_CONVERSION_FUNCTIONS(MachineInstr, MirInstr *)
} // namespace llvm

#endif

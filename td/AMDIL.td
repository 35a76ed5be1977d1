// The LLVM target: the hardware's tables, seen as registers, instructions and processors.

include "llvm/Target/Target.td"

include "Hardware.td"
include "MachineRegisters.td"
include "MachineFields.td"
include "MachineFormats.td"
include "MachineInstrs.td"
include "Pseudos.td"

defm : RemapAllTargetPseudoPointerOperands<GPR>;

def FeatureIL : SubtargetFeature<"il", "PrintsIL", "true", "Print AMD IL instead of machine code">;

foreach chip = !instances<Chip>() in
  def : ProcessorModel<chip.Name, NoSchedModel, []>;

def AMDILInstrInfo : InstrInfo {
  let guessInstructionProperties = false;
}

def AMDIL : Target {
  let InstructionSet = AMDILInstrInfo;
}

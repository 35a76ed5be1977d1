// The shape of every MachineInstr: results, then sources, then immediate fields.
//
// All values are 32-bit scalars. Where the hardware wants several in one GPR, as a fetch does, they
// are still separate operands, and the allocator puts them together. A result that is not wanted
// or a source that is not given is $noreg. A source can also be an immediate or a dword of a
// constant buffer; later passes move it to a register where the hardware needs one.

// Names the fields of some instructions. In C they are instr.<format>.<field>.
class Fields<list<string> names> {
  list<string> Names = names;
}

def none : Fields<[]>;

// `modifiers` has a negate bit for each source, then from bit 8 an absolute-value bit for each.
// `flags` is ALU_*. `slot` and `bank_swizzle` are set by the scheduler.
def alu : Fields<["modifiers", "flags", "slot", "bank_swizzle"]>;

def AnyOperand : Operand<i32>;

class Operands<dag head, DAGOperand kind, list<string> names> {
  dag Value = !con(head, !dag(!getdagop(head), !listsplat(kind, !size(names)), names));
}

class MachineOp<list<string> results, list<string> sources, Fields format = none> : Instruction {
  int NumResults = !size(results);
  int NumUses = !size(sources);
  Fields Format = format;

  let Namespace = "AMDIL";
  let OutOperandList = Operands<(outs), AnyOperand, results>.Value;
  let InOperandList = Operands<Operands<(ins), AnyOperand, sources>.Value, i32imm, format.Names>.Value;
  let hasSideEffects = false;
  let mayLoad = false;
  let mayStore = false;
}

class Reads { bit mayLoad = true; }
class Writes { bit mayStore = true; }
class Acts { bit hasSideEffects = true; }

// Ends a block. Its block operands are the block's successors.
class Terminator<list<string> sources, Fields format = none> : MachineOp<[], sources, format> {
  let isTerminator = true;
  let isBarrier = true;
  let hasSideEffects = true;
}

defvar XYZW = ["x", "y", "z", "w"];

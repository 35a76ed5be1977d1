// The shape of every MachineInstr: results, then sources, then immediate fields.
//
// All values are 32-bit scalars. Where the hardware wants several in one GPR, as a fetch does, they
// are still separate operands, and the allocator puts them together. A result that is not wanted
// or a source that is not given is $noreg. A source can also be an immediate or a dword of a
// constant buffer; later passes move it to a register where the hardware needs one.

// The fields of some instructions, each with a Meaning. In C they are instr.<format>.<field>.
class Fields<dag fields> {
  dag List = fields;
}

def none : Fields<(ins)>;

def alu : Fields<(ins Modifiers:$modifiers, AluFlags:$flags, Slot:$slot,
                      BankSwizzle:$bank_swizzle)>;

def AnyOperand : Operand<i32>;

class Operands<dag head, list<string> names> {
  dag Value = !dag(!getdagop(head), !listsplat(AnyOperand, !size(names)), names);
}

// In C a source is instr.uses[<INSTRUCTION>_<SOURCE>], as in uses[IMAGE_LOAD_SAMPLER], and one of
// several results is found in defs likewise.
class MachineOp<list<string> results, list<string> sources, Fields format = none> : Instruction {
  list<string> Results = results;
  list<string> Sources = sources;
  Fields Format = format;

  let Namespace = "AMDIL";
  let OutOperandList = Operands<(outs), results>.Value;
  let InOperandList = !con(Operands<(ins), sources>.Value, format.List);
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

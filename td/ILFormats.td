// The terms in which IL.td describes AMD IL.

//===--- Controls ---===//

// A suffix of a mnemonic, spelled as the record is named.
class Control {
  string Argument = "NONE";
  list<string> Words = [];
}
class NumberControl : Control { let Argument = "NUMBER"; }
class OffsetsControl : Control { let Argument = "OFFSETS"; }
// Takes an argument that makes no difference here.
class IdleControl : Control { let Argument = "IGNORED"; }
// The first word is the default.
class WordControl<list<string> words> : Control {
  let Argument = "WORD";
  let Words = words;
}

def _id : NumberControl;
def _resource : NumberControl;
def _sampler : NumberControl;
def _in : NumberControl;
def _out : NumberControl;
def _loffset : NumberControl;
def _aoffimmi : OffsetsControl;
def _addroffimmi : OffsetsControl;
def _type : WordControl<["2d", "1d", "3d", "1darray", "2darray", "buffer"]>;
def _coordtype : WordControl<["unknown", "normalized", "unnormalized"]>;
def _compselect : WordControl<["x", "y", "z", "w"]>;
def _size : WordControl<["dword", "short", "byte"]>;
def _relop : WordControl<["eq", "ne", "gt", "ge", "lt", "le"]>;
def _cmpval : WordControl<["0.0", "0.5", "1.0", "-0.5", "-1.0"]>;
def _zeroop : WordControl<["fltmax", "zero", "infinity", "inf_else_max"]>;
def _sharingmode : WordControl<["rel"]>;
def _usage : WordControl<["generic", "position", "wincoord"]>;

foreach name = ["fmtx", "fmty", "fmtz", "fmtw", "interp", "prec"] in
  def _#name : IdleControl;
foreach name = ["ieee", "sat", "x2", "x4", "x8", "d2", "d4", "d8", "unnorm", "uint", "cached",
                "uncached", "aligned", "arena", "threads", "lds", "memory", "mem_read_only",
                "mem_write_only", "generic", "position", "center", "nrm3", "nrm4", "normalize",
                "outline", "wavefrontrel"] in
  def _#name : Control;

//===--- Expressions ---===//
// What an instruction computes, as a dag. An integer in it stands for 32 bits, "0.5" for a float
// and "0.5d" for a double.

// A lane of a source, after its swizzle and modifiers. Without a lane it is the one that is being
// computed, or lanes x and y together for a source of 64 bits.
class Source<int index, int lane = 4> {
  int Index = index;
  int Lane = lane;
}
foreach index = 0...3 in {
  defvar name = ["a", "b", "c", "d"][index];
  def !cast<string>(name) : Source<index>;
  foreach lane = 0...3 in
    def name#["x", "y", "z", "w"][lane] : Source<index, lane>;
}

// Whether the instruction has a control, with this word if one is given.
class Has<Control control, string word = ""> {
  Control Which = control;
  string Word = word;
}

// `types` has a letter for each operand, whose bits are taken as an integer (n) or a real (r).
// `result` is int (i), long (l), float (f) or double (d), where the operands do not decide it.
class Primitive<string kind, string types, string value = "0", string result = " "> {
  string Kind = kind;
  string Types = types;
  string Value = value;
  string Result = result;
  string Callee = "";
}
class Call<string callee, string types, string result> : Primitive<"CALL", types, "0", result> {
  let Callee = callee;
}
// One of the chip's ALU opcodes.
class FloatAlu<string name, string types> : Call<"__amdil_"#name, types, "f">;
class IntAlu<string name, string types> : Call<"__amdil_"#name, types, "i">;

foreach name = ["Add", "Sub", "Mul", "UDiv", "URem", "And", "Or", "Xor", "Shl", "LShr", "AShr"] in
  def !cast<string>(name) : Primitive<"BINARY", "nn", "LLVM"#name>;
foreach name = ["FAdd", "FSub", "FMul", "FDiv"] in
  def !cast<string>(name) : Primitive<"BINARY", "rr", "LLVM"#name>;
foreach name = ["EQ", "NE", "SLT", "SGE", "ULT", "UGE"] in
  def Is#name : Primitive<"INTEGER_TEST", "nn", "LLVMInt"#name>;
foreach name = ["OEQ", "UNE", "OGT", "OGE", "OLT", "OLE"] in
  def Is#name : Primitive<"REAL_TEST", "rr", "LLVMReal"#name>;
def Select : Primitive<"SELECT", "nnn">;
def Same : Primitive<"SAME", "n">;
def Mask : Primitive<"CAST", "n", "LLVMSExt", "i">;
def Low : Primitive<"CAST", "n", "LLVMTrunc", "i">;
def ZExt : Primitive<"CAST", "n", "LLVMZExt", "l">;
def SIToFP : Primitive<"CAST", "n", "LLVMSIToFP", "f">;
def UIToFP : Primitive<"CAST", "n", "LLVMUIToFP", "f">;
def FPTrunc : Primitive<"CAST", "r", "LLVMFPTrunc", "f">;
def FPExt : Primitive<"CAST", "r", "LLVMFPExt", "d">;

// What the destination holds, or within Update the memory.
def old : Primitive<"OLD", "">;

// These act on the memory that an atomic instruction addresses, and give what it held.
foreach name = ["Xchg", "Add", "Sub", "And", "Or", "Xor", "Min", "Max", "UMin", "UMax", "UIncWrap",
                "UDecWrap"] in
  def Atomic#name : Primitive<"ATOMIC", "n", "LLVMAtomicRMWBinOp"#name>;
def CompareAndSwap : Primitive<"COMPARE_AND_SWAP", "nn">;
def Update : Primitive<"UPDATE", "n">;

// Names an expression of the parameters p, q and r.
class Fragment<dag body> { dag Body = body; }
class Parameter<int index> { int Index = index; }
def p : Parameter<0>;
def q : Parameter<1>;
def r : Parameter<2>;

//===--- Instructions ---===//

// The mnemonic is the record's name in lower case. `form` says which part of the reader takes it.
// `operands` has a letter for each: a destination (D); a source of floats (f), of integers (i), of
// one double (d) or of one long (l); a number (n), which may be left out (o); the name of a
// register (R); or 32 bits, spelled as an integer or a float (k).
class Instruction<string form, string operands = "", list<Control> controls = []> {
  string Form = form;
  string Operands = operands;
  list<Control> Controls = controls # [_prec];
  // One expression for all lanes, or one for each. 64 bits go to lanes xy and zw.
  list<dag> Meaning = [];
  string Refusal = "";
  string Memory = "NONE";
  int Bytes = 0; // Of one scalar access; 0 for a dword to each lane.
  bit IsSigned = false;
  bit HasOffsetOperand = false; // The offset in a structure follows the address.
}

class Means<list<dag> meaning> { list<dag> Meaning = meaning; }

class Integer<string sources, dag meaning>
    : Instruction<"ARITHMETIC", "D"#sources>, Means<[meaning]>;

class Vector<string sources, list<dag> meaning, list<Control> controls = []>
    : Instruction<"ARITHMETIC", "D"#sources, controls # [_sat, _x2, _x4, _x8, _d2, _d4, _d8]>,
      Means<meaning>;

class Real<string sources, dag meaning, list<Control> controls = []>
    : Vector<sources, [meaning], controls>;

class Declaration<string operands = "", list<Control> controls = []>
    : Instruction<"DECLARATION", operands, controls>;

// AMD's own output names an id with either control.
class Access<string form, string memory, string operands, int bytes = 0,
             list<Control> controls = []>
    : Instruction<form, operands, controls # [_id, _resource]> {
  let Memory = memory;
  let Bytes = bytes;
}

class Refused<string reason> : Instruction<"REFUSED"> { let Refusal = reason; }

//===--- Printing ---===//

// How the machine instruction of this name is printed: a dag of IL instructions, whose leaves are
// its sources s0 to s7 and constants.
class Printed<string opcode, dag expansion> {
  string Opcode = opcode;
  dag Expansion = expansion;
}

foreach index = 0...7 in
  def s#index : Source<index>;

// An instruction with some of its controls.
class With<Instruction instruction, list<Has> settings> {
  Instruction Base = instruction;
  list<Has> Settings = settings;
}

def Lanes : Primitive<"GATHER", "">;   // Puts scalars in one register.
def Minus : Primitive<"NEGATE", "">;   // The source modifier.

// The instructions that reach the scheduler: the chip's own, and those that shape control flow.

//===--- ALU ---===//

// One slot of an instruction that takes several: its opcode, which of the instruction's sources it
// reads (-1 is zero, and -2 its parameter), and which result it writes (-1 is none).
class Part<AluOp op, list<int> sources, int result = -1> {
  AluOp Op = op;
  list<int> Sources = sources;
  int Result = result;
}

// The parts take neighbouring vector slots from x; two parts may also take z and w.
class Compound<list<string> results, list<string> sources, list<Part> parts, Fields format = alu>
    : MachineOp<results, sources, format> {
  list<Part> Parts = parts;
}

// A double is a low and a high word. Its modifiers go on the high one.
defvar Double = ["lo", "hi"];
defvar OneDouble = ["alo", "ahi"];
defvar TwoDoubles = ["alo", "ahi", "blo", "bhi"];

foreach op = [ALU_ADD_64, ALU_MIN_64, ALU_MAX_64] in
  def !cast<string>(op.Mnemonic)
      : Compound<Double, TwoDoubles, [Part<op, [1, 3], 0>, Part<op, [0, 2], 1>]>;

// These give all ones or zero.
foreach op = [ALU_SETE_64, ALU_SETNE_64, ALU_SETGT_64, ALU_SETGE_64] in
  def !cast<string>(op.Mnemonic)
      : Compound<["result"], TwoDoubles, [Part<op, [1, 3], 0>, Part<op, [0, 2]>]>;

// These compute only the high word, and amdil-lower makes the low one 0. This is Cayman's form;
// for Evergreen it changes them to the *_HIGH below.
defvar DoubleRoots = [ALU_RECIP_64, ALU_RECIPSQRT_64, ALU_SQRT_64];
foreach op = DoubleRoots in
  def !cast<string>(op.Mnemonic)
      : Compound<Double, OneDouble, [Part<op, [1, 0], 0>, Part<op, [1, 0], 1>, Part<op, [1, 0]>]>;

def MUL_64 : Compound<Double, TwoDoubles,
                      [Part<ALU_MUL_64, [1, 3], 0>, Part<ALU_MUL_64, [1, 3], 1>,
                       Part<ALU_MUL_64, [1, 3]>, Part<ALU_MUL_64, [0, 2]>]>;

// Slots z and w have no write mask. Their results mean nothing, and are best left out.
def FMA_64 : Compound<Double # ["z", "w"], TwoDoubles # ["clo", "chi"],
                      [Part<ALU_FMA_64, [1, 3, 5], 0>, Part<ALU_FMA_64, [1, 3, 5], 1>,
                       Part<ALU_FMA_64, [1, 3, 5], 2>, Part<ALU_FMA_64, [0, 2, 4], 3>]>;

def FRACT_64
    : Compound<Double, OneDouble, [Part<ALU_FRACT_64, [1], 0>, Part<ALU_FRACT_64, [0], 1>]>;
def FLT64_TO_FLT32 : Compound<["result"], OneDouble,
                              [Part<ALU_FLT64_TO_FLT32, [1], 0>, Part<ALU_FLT64_TO_FLT32, [0]>]>;
def FLT32_TO_FLT64 : Compound<Double, ["a"], [Part<ALU_FLT32_TO_FLT64, [0], 0>,
                                              Part<ALU_FLT32_TO_FLT64, [-1], 1>]>;

foreach op = [ALU_DOT4, ALU_DOT4_IEEE] in
  def !cast<string>(op.Mnemonic)
      : Compound<["result"], ["ax", "ay", "az", "aw", "bx", "by", "bz", "bw"],
                 [Part<op, [0, 4], 0>, Part<op, [1, 5]>, Part<op, [2, 6]>, Part<op, [3, 7]>]>;

def CUBE : Compound<XYZW, ["ax", "ay", "az"],
                    [Part<ALU_CUBE, [2, 1], 0>, Part<ALU_CUBE, [2, 0], 1>,
                     Part<ALU_CUBE, [0, 2], 2>, Part<ALU_CUBE, [1, 2], 3>]>;

// Counts the bits of a mask below this lane's own: the lane's number, given all ones.
def MBCNT : Compound<["result"], Double, [Part<ALU_MBCNT_32LO_ACCUM_PREV_INT, [0], 0>,
                                          Part<ALU_MBCNT_32HI_INT, [1]>]>;

// Two channels of a pixel shader's parameter, where the second vertex weighs i and the third j.
def interpolation : Fields<!con(alu.List, (ins Number:$parameter))>;
def INTERP_XY : Compound<["x", "y"], ["i", "j"],
                         [Part<ALU_INTERP_XY, [1, -2], 0>, Part<ALU_INTERP_XY, [0, -2], 1>,
                          Part<ALU_INTERP_XY, [1, -2]>, Part<ALU_INTERP_XY, [0, -2]>],
                         interpolation>;
def INTERP_ZW : Compound<["z", "w"], ["i", "j"],
                         [Part<ALU_INTERP_ZW, [1, -2]>, Part<ALU_INTERP_ZW, [0, -2]>,
                          Part<ALU_INTERP_ZW, [1, -2], 0>, Part<ALU_INTERP_ZW, [0, -2], 1>],
                         interpolation>;

// The parameter at the first vertex.
def INTERP_LOAD_P0
    : Compound<XYZW, [], !foreach(i, !range(4), Part<ALU_INTERP_LOAD_P0, [-2], i>), interpolation>;

// Every other ALU opcode is one instruction of the same name.
class Alu<AluOp op> : MachineOp<["result"], !foreach(i, !range(op.NumSources), "src"#i), alu> {
  AluOp Op = op;
  let hasSideEffects = !match(op.Mnemonic, "^(KILL|PRED_SET|GROUP_|MOVA|SET_CF_IDX)");
}

foreach op = !instances<AluOp>() in {
  // LLVM's own records have taken the names SETGE, SETGT and SETNE.
  defvar name = op.Mnemonic # !if(!exists<CondCode>(op.Mnemonic), "_FLOAT", "");
  if !not(!or(!exists<Instruction>(name), !match(name, "^LDS_"))) then
    def !cast<string>(name) : Alu<op>;
}

// From the high and the low word, the high one.
foreach op = DoubleRoots in
  def !cast<string>(op.Mnemonic)#_HIGH : Alu<op>;

// What the hardware leaves in a GPR at the start. Only in the entry block.
def input : Fields<(ins Number:$gpr, ChannelIndex:$channel)>;
def INPUT : MachineOp<["result"], [], input>;

// Byte address; `operation` is AMDIL_ALU_LDS_*; `offset` is the instruction's own offset field. The
// operations that return put their results in the queues, and the scheduler adds the pops. The
// scheduler keeps LDS operations and GROUP_BARRIER in order.
def lds : Fields<(ins AluOperation:$operation, Number:$offset, Slot:$slot,
                      BankSwizzle:$bank_swizzle)>;
def LDS : MachineOp<["a", "b"], ["address", "first", "second"], lds>, Reads, Writes;

// An array in registers is one channel of `length` neighbouring GPRs, named by a small number.
// The element is index + offset; an immediate index needs no address register. The scheduler adds
// the MOVA, and shares it between accesses with the same index.
def array : Fields<(ins Number:$number, Number:$length, Number:$offset, Slot:$slot,
                        BankSwizzle:$bank_swizzle)>;
def ARRAY_READ : MachineOp<["result"], ["index"], array>, Reads;
def ARRAY_WRITE : MachineOp<[], ["index", "value"], array>, Writes;

//===--- Memory ---===//

// Result i is dword i. `bytes` is 1 or 2 (zero-extended, or FETCH_SIGNED), 4, 8, 12 or 16, or 0
// for the format of the resource. `offset` is 0 to 65535.
def vfetch : Fields<(ins Order:$order, FetchResource:$resource, Number:$offset, Number:$bytes,
                         FetchFlags:$flags)>;
def VFETCH : MachineOp<XYZW, ["address"], vfetch>, Reads;

// The sources 0 and 1.0 need no register. `normalized` has a bit for each source.
def tex : Fields<(ins Order:$order, FetchOperation:$operation, FetchResource:$resource,
                      Number:$sampler, ChannelMask:$normalized, TexelOffsets:$offsets)>;
def TEX : MachineOp<XYZW, ["sx", "sy", "sz", "sw"], tex>, Reads;

// Each source that is given takes its own channel of the data or index GPR.
def rat : Fields<(ins Order:$order, RatOperation:$operation, RatId:$id, ChannelMask:$mask,
                      RatFlags:$flags)>;
def RAT : MachineOp<[], XYZW # ["ix", "iy", "iz", "iw"], rat>, Writes;

// The vec4 at `element` + index, within `length` elements from there. The index may be absent.
// A write changes the channels that are given, and is acknowledged.
def scratch : Fields<(ins Order:$order, Number:$element, Number:$length)>;
def SCRATCH_READ : MachineOp<XYZW, ["index"], scratch>, Reads;
def SCRATCH_WRITE : MachineOp<[], XYZW # ["index"], scratch>, Writes;

// Before Evergreen: 1, 2 or 4 `dwords` of the pool, from the one that the index counts.
def scatter : Fields<(ins Order:$order, Number:$dwords, RatFlags:$flags)>;
def SCATTER_READ : MachineOp<XYZW, ["index"], scatter>, Reads;
def SCATTER_WRITE : MachineOp<[], XYZW # ["index"], scatter>, Writes;

def wait : Fields<(ins Order:$order)>;
def WAIT_ACK : MachineOp<[], [], wait>, Reads, Writes;

//===--- Graphics ---===//

// Sources as for TEX.
def output : Fields<(ins Order:$order, ExportType:$type, Number:$base)>;
def EXPORT : MachineOp<[], XYZW, output>, Writes;

def stream : Fields<(ins Order:$order, Number:$buffer, Number:$base, ChannelMask:$mask)>;
def STREAM_OUT : MachineOp<[], XYZW, stream>, Writes;

//===--- Control flow ---===//
// The CFG is always the one that a single lane follows.

// Compares a with b.
def branch : Fields<(ins Modifiers:$modifiers, Comparison:$comparison)>;
def BRANCH : Terminator<["a", "b", "taken", "not_taken"], branch>;
def JUMP : Terminator<["target"]>;
def RETURN : Terminator<[]> { let isReturn = true; }

// In structured code the blocks stand in the order in which a wavefront runs them. BRANCH opens an
// if whose first arm is the next block, and JUMP only says where a lane goes next.
def BREAK : Terminator<["target"]>;
def CONTINUE : Terminator<["target"]>;

// Each of these starts a block: the second arm of an if, the block after an if, the header of a
// loop, and the block after a loop.
foreach name = ["ELSE", "ENDIF", "LOOP", "ENDLOOP"] in
  def !cast<string>(name) : MachineOp<[], []>, Acts;

// In scheduled code these start clauses. `operation` is AMDIL_CF_ALU or one that also uses the
// stack.
def clause : Fields<(ins CfOperation:$operation, KcacheLock:$lock0, KcacheLock:$lock1)>;
def ALU_CLAUSE : MachineOp<[], [], clause>, Acts;
// R600 reads scratch and the scatter buffer by a CF instruction: that is a clause of one read.
def fetches : Fields<(ins CfOperation:$operation)>;
def FETCH_CLAUSE : MachineOp<[], [], fetches>, Acts;

// A CF instruction without a clause. `target` counts CF instructions.
def cf : Fields<(ins CfOperation:$operation, Number:$target, Number:$pop_count)>;
def CF : MachineOp<[], [], cf>, Acts;

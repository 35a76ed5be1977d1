// What selection emits beyond ALU instructions. None of these depends on the chip, and none is
// left after amdil-lower. MachineFields.td has the values of their fields.

//===--- Where addresses and resources come from ---===//

// A dword of a kernel argument, `offset` bytes into it. IO expansion turns it into CBLOAD.
def argument : Fields<(ins Number:$index, Number:$offset)>;
def ARGUMENT : MachineOp<["result"], [], argument>;

// The dword at a byte offset in a constant buffer.
def cbload : Fields<(ins ConstantOffset:$offset, Number:$bank)>;
def CBLOAD : MachineOp<["result"], [], cbload>;

// The address of an alloca, local variable or constant table of `size` bytes, which is `address`.
// It stands in the entry block, once for each object. IO expansion leaves those in private and
// local memory, and turns the others into MOV.
def object : Fields<(ins AddressSpace:$space, Number:$address, Number:$size, ObjectFlags:$flags)>;
def OBJECT : MachineOp<["result"], [], object>;

// Points into what `base` points into. amdil-resources turns it into ADD_INT with these `flags`.
def pointer : Fields<(ins AluFlags:$flags)>;
def POINTER_ADD : MachineOp<["result"], ["base", "offset"], pointer>;

// A sampler whose flags are known. IO expansion turns it into MOV.
def sampler : Fields<(ins SamplerFlags:$flags)>;
def SAMPLER : MachineOp<["result"], [], sampler>;

//===--- Memory ---===//

// 1, 2, 4, 8, 12 or 16 `bytes` at address + `offset`, which wraps, a dword to an operand; `align`
// is at least the smaller of `bytes` and 4. Narrow loads zero-extend, unless MEMORY_SIGNED; narrow
// stores ignore the high bits. amdil-resources sets `origin`.
def memory : Fields<(ins AddressSpace:$space, Number:$offset, Number:$bytes, Number:$align,
                         MemoryFlags:$flags, Origin:$origin)>;
def LOAD : MachineOp<XYZW, ["address"], memory>, Reads;
def STORE : MachineOp<[], ["address"] # XYZW, memory>, Writes;

// On a dword. Only compare-and-swap has `expected`.
def atomic : Fields<(ins AddressSpace:$space, AtomicOperation:$operation, Origin:$origin)>;
def ATOMIC : MachineOp<["old"], ["address", "value", "expected"], atomic>, Reads, Writes;

def fence : Fields<(ins FenceSpaces:$spaces)>;
def FENCE : MachineOp<[], [], fence>, Acts;
def BARRIER : MachineOp<[], [], fence>, Acts;

//===--- Loops ---===//

// In the latch of a loop that the IR asks not to unroll. It has no effect, so amdil-lower drops it.
def KEEP_ROLLED : MachineOp<[], []>;

//===--- Images ---===//

// IO expansion turns the image and sampler operands into resource-id immediates, which count from 0
// as in AmdilArg. The layer of an array is always in z, and coordinates that the type lacks are not
// given. amdil-resources sets the origins.
def image : Fields<(ins ImageType:$type, ImageFlags:$flags, Origin:$origin,
                        Origin:$sampler_origin)>;
def IMAGE_LOAD : MachineOp<XYZW, ["image", "sampler", "cx", "cy", "cz"], image>, Reads;
def IMAGE_STORE : MachineOp<[], ["image", "cx", "cy", "cz"] # XYZW, image>, Writes;

// One of the image's six dwords; IO expansion turns it into CBLOAD.
def parameter : Fields<(ins ImageParam:$index, Origin:$origin)>;
def IMAGE_PARAM : MachineOp<["result"], ["image"], parameter>;

// A sampler's resource id; IO expansion turns it into MOV.
def traced : Fields<(ins Origin:$origin)>;
def SAMPLER_ID : MachineOp<["result"], ["sampler"], traced>;

//===--- Functions of AMD IL ---===//

// ABI/il_functions.h describes these. IL_FUNC starts function `number`, of which 0 is the
// kernel's own code.
def il_function : Fields<(ins Number:$number)>;
def IL_FUNC : MachineOp<[], [], il_function>, Acts;
def IL_CALL : MachineOp<[], [], il_function>, Acts;

// Word `index` of a function's arguments or of its result.
def il_word : Fields<(ins Number:$index)>;
def IL_GIVE : MachineOp<[], ["value"], il_word>, Acts;
def IL_TAKE : MachineOp<["result"], [], il_word>, Acts;

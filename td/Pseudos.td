// What selection emits beyond ALU instructions. None of these depends on the chip, and none is
// left after amdil-lower. MIR/pseudos.h has the values of their fields.

//===--- Where addresses and resources come from ---===//

// A dword of a kernel argument, `offset` bytes into it. IO expansion turns it into CBLOAD.
def argument : Fields<["index", "offset"]>;
def ARGUMENT : MachineOp<["result"], [], argument>;

// The dword at a byte offset in a constant buffer.
def cbload : Fields<["offset", "bank"]>;
def CBLOAD : MachineOp<["result"], [], cbload>;

// The address of an alloca, local variable or constant table of `size` bytes, which is `address`.
// `flags` is OBJECT_*. It stands in the entry block, once for each object. IO expansion leaves
// those in private and local memory, and turns the others into MOV.
def object : Fields<["space", "address", "size", "flags"]>;
def OBJECT : MachineOp<["result"], [], object>;

// Points into what `base` points into. amdil-resources turns it into ADD_INT with these `flags`.
def pointer : Fields<["flags"]>;
def POINTER_ADD : MachineOp<["result"], ["base", "offset"], pointer>;

// A sampler whose AMDIL_SAMPLER_* flags are known. IO expansion turns it into MOV.
def sampler : Fields<["flags"]>;
def SAMPLER : MachineOp<["result"], [], sampler>;

//===--- Memory ---===//

// 1, 2, 4, 8, 12 or 16 `bytes` at address + `offset`, which wraps, a dword to an operand; `align`
// is at least the smaller of `bytes` and 4. Narrow loads zero-extend, unless MEMORY_SIGNED; narrow
// stores ignore the high bits. `flags` is MEMORY_*. amdil-resources sets `origin`.
def memory : Fields<["space", "offset", "bytes", "align", "flags", "origin"]>;
def LOAD : MachineOp<XYZW, ["address"], memory>, Reads;
def STORE : MachineOp<[], ["address"] # XYZW, memory>, Writes;

// On a dword. `operation` is an AtomicOperation; only compare-and-swap has `expected`.
def atomic : Fields<["space", "operation", "origin"]>;
def ATOMIC : MachineOp<["old"], ["address", "value", "expected"], atomic>, Reads, Writes;

// `spaces` is FENCE_*.
def fence : Fields<["spaces"]>;
def FENCE : MachineOp<[], [], fence>, Acts;
def BARRIER : MachineOp<[], [], fence>, Acts;

//===--- Images ---===//

// `type` is an AmdilImageType and `flags` is IMAGE_*. IO expansion turns the image and sampler
// operands into resource-id immediates, which count from 0 as in AmdilArg. The layer of an array is
// always in z, and coordinates that the type lacks are not given. amdil-resources sets the origins.
def image : Fields<["type", "flags", "origin", "sampler_origin"]>;
def IMAGE_LOAD : MachineOp<XYZW, ["image", "sampler", "cx", "cy", "cz"], image>, Reads;
def IMAGE_STORE : MachineOp<[], ["image", "cx", "cy", "cz"] # XYZW, image>, Writes;

// One of the image's six dwords; IO expansion turns it into CBLOAD.
def parameter : Fields<["index", "origin"]>;
def IMAGE_PARAM : MachineOp<["result"], ["image"], parameter>;

// A sampler's resource id; IO expansion turns it into MOV.
def traced : Fields<["origin"]>;
def SAMPLER_ID : MachineOp<["result"], ["sampler"], traced>;

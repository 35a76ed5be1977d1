// What the immediate fields of machine instructions mean. The C constants and the comments in MIR
// dumps both come from here.

// The constant <Prefix><name>. A field has it when its bits under `mask`, a C expression, equal the
// value; without a mask, when it has the value's bits. A value of -1 says that C defines it already.
class Named<string name, int value = -1, string mask = ""> {
  string Name = name;
  int Value = value;
  string Mask = mask;
}
class FlagBit<string name, int index> : Named<name, !shl(1, index)>;
class Case<string name, int value = -1> : Named<name, value, "UINT32_MAX">;

// In C, each is MEANING_<NAME>. Dump/immediates.c explains those that names alone cannot.
class Meaning<string prefix = "", list<Named> names = []> : Operand<i32> {
  let OperandType = "OPERAND_IMMEDIATE";
  string Prefix = prefix;
  list<Named> Names = names;
  bit IsCType = false;
}

// Also a C enumeration with the record's name.
class Enumeration<string prefix, list<Named> names> : Meaning<prefix, names> {
  let IsCType = true;
}
class Sequence<string prefix, list<string> names>
    : Enumeration<prefix, !foreach(i, !range(names), Case<names[i], i>)>;
class PublicSequence<string prefix, list<string> names>
    : Meaning<prefix, !foreach(name, names, Case<name>)>;

def Number : Meaning;
def ChannelIndex : PublicSequence<"AMDIL_SWIZZLE_", ["X", "Y", "Z", "W"]>;
// A bit for each of x, y, z and w.
def ChannelMask : Meaning;

//===--- Memory ---===//

// Those that IR can name have r600's numbers. After IO expansion each access has the space of the
// memory that it really touches, and its address is a byte offset in that memory.
def AddressSpace : Enumeration<"SPACE_", [
  Case<"GENERIC", 0>,   // Only until amdil-resources.
  Case<"GLOBAL", 1>,
  Case<"TEXT", 2>,      // The module's constant tables.
  Case<"LOCAL", 3>,
  Case<"CONSTANT", 4>,  // After IO expansion: the pool, where the kernel never writes.
  Case<"PRIVATE", 5>,
  Case<"ARGUMENTS", 7>, // Constant buffer 0 of a kernel, for structs passed by value.
  // The first of a shader's 16 constant buffers. An access lies within one vec4.
  Case<"CONSTANT_BUFFER", 8>]>;

def MemoryFlags : Meaning<"MEMORY_", [
  FlagBit<"SIGNED", 0>,
  FlagBit<"VOLATILE", 1>,    // Also atomic loads and stores.
  FlagBit<"INVARIANT", 2>,   // Nothing writes what this loads.
  // In one run of a loop of one block, no load meets a store that is of another stream.
  FlagBit<"STREAM_A", 3>, FlagBit<"STREAM_B", 4>, FlagBit<"STREAM_C", 5>, FlagBit<"STREAM_D", 6>,
  FlagBit<"AS_GIVEN", 7>]>;  // The address is needed anyway, so regrouping its sum would add work.

def ObjectFlags : Meaning<"OBJECT_", [
  // Without this, every access to the object has ORIGIN_OBJECT, and its address only meets ADD_INT,
  // MOV, CNDE_INT, phis and comparisons with itself: it may be given any address, and a private one
  // may live in registers.
  FlagBit<"EXPOSED", 0>,
  FlagBit<"MUST_BE_TRACED", 1>]>; // The IR's pointers to it name another space.

def FenceSpaces : Meaning<"FENCE_", [FlagBit<"LOCAL", 0>, FlagBit<"GLOBAL", 1>]>;

def AtomicOperation : Sequence<"ATOMIC_", ["EXCHANGE", "COMPARE_EXCHANGE", "ADD", "SUB", "AND", "OR",
                                           "XOR", "MIN_INT", "MAX_INT", "MIN_UINT", "MAX_UINT"]>;

// What a pointer, image or sampler was traced to. MIR/pseudos.h packs a number above the kind.
def OriginKind : Sequence<"ORIGIN_", [
  "UNKNOWN",  // Any argument, or any exposed object.
  "ARGUMENT", // The number is its index. Two arguments may point to the same buffer.
  // Likewise, but what is written through it is not accessed through other arguments, and what is
  // read through it is not written through them. ORIGIN_UNKNOWN may still be based on it.
  "RESTRICT_ARGUMENT",
  "OBJECT",    // The number is object.address, which is unique in its space.
  "SAMPLER"]>; // The number is a constant sampler's flags.
def Origin : Meaning;

// In bytes.
def ConstantOffset : Meaning;

// A mask of alias classes. Two instructions keep their order when they share a class and one of them
// writes. WAIT_ACK writes its classes; GROUP_BARRIER writes them all.
def Order : Meaning;

def FetchFlags : Meaning<"FETCH_", [FlagBit<"SIGNED", 0>, FlagBit<"UNCACHED", 1>,
                                    FlagBit<"VOLATILE", 2>]>;
def RatFlags : Meaning<"RAT_", [FlagBit<"CACHELESS", 0>, FlagBit<"ACKNOWLEDGED", 1>]>;

// The hardware's numbers. docs/abi.md says what a kernel finds at each.
def FetchResource : PublicSequence<"AMDIL_FETCH_", ["ARGUMENTS_VEC4", "POOL", "TEXT", "ARGUMENTS",
                                                    "ATOMIC_RESULTS", "POOL_UNCACHED"]>;
def RatId : PublicSequence<"AMDIL_RAT_", ["POOL"]>;

//===--- Images ---===//

def ImageType : PublicSequence<"AMDIL_IMAGE_",
                               ["1D", "1D_BUFFER", "1D_ARRAY", "2D", "2D_ARRAY", "3D"]>;

// From bit IMAGE_OFFSETS_SHIFT on are TexelOffsets, which only sampling applies.
def ImageFlags : Meaning<"IMAGE_", [
  // After IO expansion, a load has integer coordinates exactly when it has no sampler.
  FlagBit<"INTEGER_COORDINATES", 0>,
  FlagBit<"NORMALIZED", 1>,       // Set by IO expansion. It never applies to an array's layer.
  FlagBit<"SCALE_IS_GIVEN", 2>]>; // The caller chose IMAGE_NORMALIZED, whatever the sampler.

// A signed byte for each of x, y and z, in half texels.
def TexelOffsets : Meaning;

def ImageParam : Sequence<"IMAGE_PARAM_",
                          ["ID", "WIDTH", "HEIGHT", "DEPTH", "CHANNEL_TYPE", "CHANNEL_ORDER"]>;

def SamplerFlags : Meaning<"AMDIL_SAMPLER_",
  [Named<"NORMALIZED">] #
  !foreach(mode, ["ADDRESS_NONE", "CLAMP_TO_EDGE", "CLAMP", "REPEAT", "MIRRORED_REPEAT"],
           Named<mode, mask = "AMDIL_SAMPLER_ADDRESS_MASK">) #
  [Named<"NEAREST">, Named<"LINEAR">]>;

//===--- ALU ---===//

// A negate bit for each source, then from bit 8 an absolute-value bit for each. Passes see these in
// each Operand instead.
def Modifiers : Meaning;

def AluFlags : Meaning<"ALU_", [
  // The output is scaled, as by the hardware's OMOD, then clamped to [0, 1].
  Named<"TIMES_2", 1, "ALU_SCALE_MASK">,
  Named<"TIMES_4", 2, "ALU_SCALE_MASK">,
  Named<"HALF", 3, "ALU_SCALE_MASK">,
  FlagBit<"CLAMP", 2>,
  // What the IR's fast-math flags allow.
  FlagBit<"REASSOCIATE", 3>,
  FlagBit<"NO_NANS", 4>,
  FlagBit<"NO_SIGNED_ZEROS", 5>,
  // What its integer flags promise.
  FlagBit<"NO_SIGNED_WRAP", 6>]>;

// The scheduler sets these two. The slot is a vector slot, or AMDIL_SLOT_T plus the destination's
// channel. A compound instruction has that of its first part, and one that Cayman repeats has its
// destination's. The bank swizzle has four bits for each part.
def Slot : Meaning;
def BankSwizzle : Meaning;

// Two lines of 16 constants, as 1 + bank * 256 + the first line; 0 if the lock is not in use.
def KcacheLock : Meaning;

// What BRANCH can test, as the PRED_SET* of the same name does. Only COMPARE_NE holds for NaN.
def Comparison : Sequence<"COMPARE_", ["NE_INT", "E_INT", "GT_INT", "GE_INT", "GT_UINT", "GE_UINT",
                                       "NE", "E", "GT", "GE"]>;

//===--- The hardware's operations ---===//

def AluOperation : Meaning;   // AMDIL_ALU_*
def FetchOperation : Meaning; // AMDIL_FETCH_OP_*
def RatOperation : Meaning;   // AMDIL_RAT_OP_*
def CfOperation : Meaning;    // AMDIL_CF_*

def ExportType : PublicSequence<"AMDIL_EXPORT_", ["PIXEL", "POSITION", "PARAMETER"]>;

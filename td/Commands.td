// The registers, descriptors and packets by which a driver commands Evergreen and Cayman, from
// AMD's programming and register guides and, where those are silent, Linux's and Mesa's headers.
// tools/generate/command_tables.py turns them into Launch/commands.h.
//
// Only what a dispatch, a copy or one of Mesa's rectangles needs is here.

include "Chips.td"

//===--- The shapes of the records ---===//

// Names for the values of a field. In C each is <record name>_<name>.
class Choice<string name, int value> {
  string Name = name;
  int Value = value;
}
class Choices<list<Choice> items> { list<Choice> Items = items; }
class Counted<list<string> names>
    : Choices<!foreach(i, !range(names), Choice<names[i], i>)>;

// Bits hi to lo of a word. In C it is <layout's name>_<name>.
class Bits<string name, int hi, int lo, int word = 0> {
  string Name = name;
  int Word = word;
  int High = hi;
  int Low = lo;
  list<Choices> Values = [];
}
class Bit<string name, int at, int word = 0> : Bits<name, at, at, word>;
class Word<string name, int word> : Bits<name, 31, 0, word>;
class OneOf<Choices choices, string name, int hi, int lo, int word = 0> : Bits<name, hi, lo, word> {
  let Values = [choices];
}
class EachOf<Choices choices, string name, list<string> suffixes, int lo, int width, int word> {
  list<Bits> Fields = !foreach(i, !range(suffixes),
      OneOf<choices, name # "_" # suffixes[i], !add(lo, !mul(i, width), width, -1),
            !add(lo, !mul(i, width)), word>);
}

// Some words that belong together.
class Layout<list<Bits> fields, int words = 1> {
  list<Bits> Fields = fields;
  int Words = words;
}

// In C its address is REG_<record name>. Several alike lie `stride` bytes apart.
class Register<int address, list<Bits> fields = [], int count = 1, int stride = 4>
    : Layout<fields> {
  int Address = address;
  int Count = count;
  int Stride = stride;
  bit IsRelocated = 0; // Linux wants a buffer named after the packet that sets it.
}

// Holds an offset into that buffer, in units of 256 bytes.
class Base<int address, int count = 1, int stride = 4> : Register<address, [], count, stride> {
  let IsRelocated = 1;
}

// In C its opcode is PACKET_<record name>. The words are those after the header; 0 if they vary.
class Packet<int opcode, int words, list<Bits> fields = []> : Layout<fields, words> {
  int Opcode = opcode;
}

// Sets consecutive registers. Its first word is the first one's distance from `first`, in dwords.
class Setter<int opcode, int first, int end> : Packet<opcode, 0> {
  int First = first;
  int End = end;
}

defvar XYZ = ["X", "Y", "Z"];
defvar XYZW = ["X", "Y", "Z", "W"];

//===--- Boards ---===//

// A card that has the chip, as Linux's driver describes it.
class Board<Chip chip, int pciId, int engines, int backends, int tilePipes> {
  string ChipName = chip.Name;
  int PciId = pciId;
  int ShaderEngines = engines;
  int Backends = backends;
  int TilePipes = tilePipes;
}

def : Board<CHIP_cedar, 0x68F9, 1, 1, 2>;
def : Board<CHIP_redwood, 0x68D8, 1, 2, 4>;
def : Board<CHIP_juniper, 0x68B8, 1, 4, 4>;
def : Board<CHIP_cypress, 0x6898, 2, 8, 8>;
def : Board<CHIP_sumo, 0x9640, 1, 2, 4>;
def : Board<CHIP_barts, 0x6738, 2, 8, 8>;
def : Board<CHIP_turks, 0x6758, 1, 2, 4>;
def : Board<CHIP_caicos, 0x6779, 1, 1, 2>;
def : Board<CHIP_cayman, 0x6718, 2, 8, 8>;

// The PCI ids of the cards and APUs that run a chip's code.
class PciRange<Chip chip, int first, int last> {
  string ChipName = chip.Name;
  int First = first;
  int Last = last;
}

def : PciRange<CHIP_cedar, 0x68E0, 0x68FE>;
def : PciRange<CHIP_cedar, 0x9802, 0x980A>; // Palm.
def : PciRange<CHIP_redwood, 0x68C0, 0x68DE>;
def : PciRange<CHIP_juniper, 0x68A0, 0x68BF>;
def : PciRange<CHIP_cypress, 0x6880, 0x689E>; // With Hemlock.
def : PciRange<CHIP_sumo, 0x9640, 0x964F>;
def : PciRange<CHIP_barts, 0x6720, 0x673E>;
def : PciRange<CHIP_turks, 0x6740, 0x675F>;
def : PciRange<CHIP_turks, 0x6840, 0x6843>;
def : PciRange<CHIP_turks, 0x6849, 0x6849>;
def : PciRange<CHIP_turks, 0x6850, 0x6859>;
def : PciRange<CHIP_caicos, 0x6760, 0x677B>;
def : PciRange<CHIP_cayman, 0x6700, 0x671F>;
def : PciRange<CHIP_cayman, 0x9900, 0x99A4>; // Aruba.

//===--- Descriptors ---===//

// Each stage has its own range of the resources and of the samplers.
def FIRST_RESOURCE
    : Choices<[Choice<"PIXEL", 0>, Choice<"COMPUTE", 816>, Choice<"VERTEX_INPUT", 992>]>;
def FIRST_SAMPLER : Choices<[Choice<"PIXEL", 0>, Choice<"COMPUTE", 90>]>;

def RESOURCE_IS : Counted<["INVALID_TEXTURE", "INVALID_BUFFER", "TEXTURE", "BUFFER"]>;
def NUM_FORMAT : Counted<["NORM", "INT", "SCALED"]>;
def COMP : Counted<["UNSIGNED", "SIGNED", "UNSIGNED_BIASED"]>;
def SEL : Counted<["X", "Y", "Z", "W", "0", "1"]>;
def DIM
    : Counted<["1D", "2D", "3D", "CUBEMAP", "1D_ARRAY", "2D_ARRAY", "2D_MSAA", "2D_ARRAY_MSAA"]>;
def ARRAY : Choices<[Choice<"LINEAR_GENERAL", 0>, Choice<"LINEAR_ALIGNED", 1>,
                     Choice<"1D_TILED_THIN1", 2>, Choice<"2D_TILED_THIN1", 4>]>;

// A DATA_FORMAT, and a colour buffer's FORMAT, is an AmdilDataFormat. Sizes are less one.
def BUFFER : Layout<[
  Word<"BASE_ADDRESS", 0>, Word<"SIZE", 1>,
  Bits<"BASE_ADDRESS_HI", 7, 0, 2>, Bits<"STRIDE", 18, 8, 2>, Bit<"CLAMP_X", 19, 2>,
  Bits<"DATA_FORMAT", 25, 20, 2>, OneOf<NUM_FORMAT, "NUM_FORMAT_ALL", 27, 26, 2>,
  Bit<"FORMAT_COMP_ALL", 28, 2>, Bit<"SRF_MODE_ALL", 29, 2>, Bits<"ENDIAN_SWAP", 31, 30, 2>,
  Bit<"UNCACHED", 2, 3>] # EachOf<SEL, "DST_SEL", XYZW, 3, 3, 3>.Fields # [
  Word<"NUM_ELEMENTS", 4>, OneOf<RESOURCE_IS, "TYPE", 31, 30, 7>], 8>;

// The pitch is in units of 8 texels, and the addresses of 256 bytes.
def TEXTURE : Layout<[
  OneOf<DIM, "DIM", 2, 0>, Bit<"CAYMAN_NON_DISP_TILING_ORDER", 4>, Bit<"NON_DISP_TILING_ORDER", 5>,
  Bits<"PITCH", 17, 6>, Bits<"WIDTH", 31, 18>,
  Bits<"HEIGHT", 13, 0, 1>, Bits<"DEPTH", 26, 14, 1>, OneOf<ARRAY, "ARRAY_MODE", 31, 28, 1>,
  Word<"BASE_ADDRESS", 2>, Word<"MIP_ADDRESS", 3>] #
  EachOf<COMP, "FORMAT_COMP", XYZW, 0, 2, 4>.Fields # [
  OneOf<NUM_FORMAT, "NUM_FORMAT_ALL", 9, 8, 4>, Bit<"SRF_MODE_ALL", 10, 4>,
  Bit<"FORCE_DEGAMMA", 11, 4>, Bits<"ENDIAN_SWAP", 13, 12, 4>] #
  EachOf<SEL, "DST_SEL", XYZW, 16, 3, 4>.Fields # [
  Bits<"BASE_LEVEL", 31, 28, 4>,
  Bits<"LAST_LEVEL", 3, 0, 5>, Bits<"BASE_ARRAY", 16, 4, 5>, Bits<"LAST_ARRAY", 29, 17, 5>,
  Bits<"MAX_ANISO_RATIO", 2, 0, 6>, Bit<"INTERLACED", 6, 6>, Bits<"TILE_SPLIT", 31, 29, 6>,
  Bits<"DATA_FORMAT", 5, 0, 7>, Bits<"MACRO_TILE_ASPECT", 7, 6, 7>, Bits<"BANK_WIDTH", 9, 8, 7>,
  Bits<"BANK_HEIGHT", 11, 10, 7>, Bits<"NUM_BANKS", 17, 16, 7>,
  OneOf<RESOURCE_IS, "TYPE", 31, 30, 7>], 8>;

def CLAMP : Counted<["WRAP", "MIRROR", "LAST_TEXEL", "MIRROR_ONCE_LAST_TEXEL", "HALF_BORDER",
                     "MIRROR_ONCE_HALF_BORDER", "BORDER", "MIRROR_ONCE_BORDER"]>;
def XY_FILTER : Counted<["POINT", "BILINEAR"]>;
def Z_FILTER : Counted<["NONE", "POINT", "LINEAR"]>;
def BORDER : Counted<["TRANSPARENT_BLACK", "OPAQUE_BLACK", "OPAQUE_WHITE", "REGISTER"]>;
def COMPARE : Counted<["NEVER", "LESS", "EQUAL", "LESS_EQUAL", "GREATER", "NOT_EQUAL",
                       "GREATER_EQUAL", "ALWAYS"]>;

def SAMPLER : Layout<EachOf<CLAMP, "CLAMP", XYZ, 0, 3, 0>.Fields # [
  OneOf<XY_FILTER, "XY_MAG_FILTER", 10, 9>, OneOf<XY_FILTER, "XY_MIN_FILTER", 12, 11>,
  OneOf<Z_FILTER, "Z_FILTER", 14, 13>, OneOf<Z_FILTER, "MIP_FILTER", 16, 15>,
  Bits<"MAX_ANISO_RATIO", 19, 17>, OneOf<BORDER, "BORDER_COLOR_TYPE", 21, 20>,
  OneOf<COMPARE, "DEPTH_COMPARE_FUNCTION", 24, 22>, Bits<"CHROMA_KEY", 26, 25>,
  Bits<"MIN_LOD", 11, 0, 1>, Bits<"MAX_LOD", 23, 12, 1>,
  Bits<"LOD_BIAS", 13, 0, 2>, Bit<"MC_COORD_TRUNCATE", 20, 2>, Bit<"FORCE_DEGAMMA", 21, 2>,
  Bit<"TRUNCATE_COORD", 28, 2>, Bit<"DISABLE_CUBE_WRAP", 29, 2>, Bit<"TYPE", 31, 2>], 3>;

//===--- Configuration registers ---===//

def GRBM_GFX_INDEX : Register<0x802C, [
  Bits<"INSTANCE_INDEX", 15, 0>, Bits<"SE_INDEX", 29, 16>, Bit<"INSTANCE_BROADCAST_WRITES", 30>,
  Bit<"SE_BROADCAST_WRITES", 31>]>;
def WAIT_UNTIL : Register<0x8040, [
  Bit<"WAIT_CP_DMA_IDLE", 8>, Bit<"WAIT_3D_IDLE", 15>, Bit<"WAIT_3D_IDLECLEAN", 17>]>;

def PRIMITIVE : Choices<[Choice<"POINTLIST", 1>, Choice<"RECTLIST", 0x11>]>;
def VGT_PRIMITIVE_TYPE : Register<0x8958, [OneOf<PRIMITIVE, "PRIM_TYPE", 5, 0>]>;
def VGT_NUM_INDICES : Register<0x8970>;
def VGT_COMPUTE_START : Register<0x899C, [], 3>;
def VGT_COMPUTE_THREAD_GROUP_SIZE : Register<0x89AC>;

def SQ_CONFIG : Register<0x8C00, [
  Bit<"VC_ENABLE", 0>, Bit<"EXPORT_SRC_C", 1>, Bits<"CS_PRIO", 19, 18>, Bits<"LS_PRIO", 21, 20>,
  Bits<"HS_PRIO", 23, 22>, Bits<"PS_PRIO", 25, 24>, Bits<"VS_PRIO", 27, 26>,
  Bits<"GS_PRIO", 29, 28>, Bits<"ES_PRIO", 31, 30>]>;
def SQ_GPR_RESOURCE_MGMT_1 : Register<0x8C04, [
  Bits<"NUM_PS_GPRS", 7, 0>, Bits<"NUM_VS_GPRS", 23, 16>, Bits<"NUM_CLAUSE_TEMP_GPRS", 31, 28>]>;
def SQ_GPR_RESOURCE_MGMT_2
    : Register<0x8C08, [Bits<"NUM_GS_GPRS", 7, 0>, Bits<"NUM_ES_GPRS", 23, 16>]>;
def SQ_GPR_RESOURCE_MGMT_3
    : Register<0x8C0C, [Bits<"NUM_HS_GPRS", 7, 0>, Bits<"NUM_LS_GPRS", 23, 16>]>;
def SQ_GLOBAL_GPR_RESOURCE_MGMT : Register<0x8C10, [], 2>;
def SQ_THREAD_RESOURCE_MGMT_1 : Register<0x8C18>;
def SQ_THREAD_RESOURCE_MGMT_2
    : Register<0x8C1C, [Bits<"NUM_HS_THREADS", 7, 0>, Bits<"NUM_LS_THREADS", 15, 8>]>;
def SQ_STACK_RESOURCE_MGMT_1 : Register<0x8C20>;
def SQ_STACK_RESOURCE_MGMT_2 : Register<0x8C24>;
def SQ_STACK_RESOURCE_MGMT_3 : Register<0x8C28, [
  Bits<"NUM_HS_STACK_ENTRIES", 11, 0>, Bits<"NUM_LS_STACK_ENTRIES", 27, 16>]>;
def SQ_DYN_GPR_CNTL_PS_FLUSH_REQ : Register<0x8D8C, [Bit<"DYN_GPR_ENABLE", 8>]>;
// Each shader engine has a scratch ring of its own. Its size is in units of 256 bytes.
def SQ_LSTMP_RING_BASE : Base<0x8E10>;
def SQ_LSTMP_RING_SIZE : Register<0x8E14>;
def SQ_STATIC_THREAD_MGMT : Register<0x8E20, [], 3>;
def SQ_LDS_RESOURCE_MGMT
    : Register<0x8E2C, [Bits<"NUM_PS_LDS", 15, 0>, Bits<"NUM_LS_LDS", 31, 16>]>;
def SPI_CONFIG_CNTL : Register<0x9100>;
def SPI_CONFIG_CNTL_1 : Register<0x913C, [Bits<"VTX_DONE_DELAY", 3, 0>]>;
// The colour goes to the sampler that the index names.
def TD_CS_BORDER_COLOR_INDEX : Register<0xA464>;
def TD_CS_BORDER_COLOR : Register<0xA468, [], 4>;

//===--- Context registers: a dispatch ---===//

def CB_TARGET_MASK : Register<0x28238>; // Four bits for each of the first 8 colour buffers.
def SPI_COMPUTE_INPUT_CNTL : Register<0x286E8, [
  Bit<"TID_IN_GROUP_ENA", 0>, Bit<"TGID_ENA", 1>, Bit<"DISABLE_INDEX_PACK", 2>]>;
def SPI_COMPUTE_NUM_THREAD : Register<0x286EC, [], 3>;
// Cayman's, in units of 32 dwords.
def SPI_LDS_MGMT : Register<0x286FC, [Bits<"NUM_PS_LDS", 7, 0>, Bits<"NUM_LS_LDS", 15, 8>]>;
def GDS_ADDR_BASE : Register<0x28720>;
def GDS_ADDR_SIZE : Register<0x28724>;
def GDS_APPEND_COUNT : Register<0x2872C, [], 12>;
def SQ_LSTMP_RING_ITEMSIZE : Register<0x28830, [Bits<"ITEMSIZE", 14, 0>]>; // In dwords.
// Evergreen's, in units of 8 GPRs.
def SQ_DYN_GPR_RESOURCE_LIMIT_1 : Register<0x28838, [
  Bits<"PS_GPRS", 4, 0>, Bits<"VS_GPRS", 9, 5>, Bits<"GS_GPRS", 14, 10>, Bits<"ES_GPRS", 19, 15>,
  Bits<"HS_GPRS", 24, 20>, Bits<"LS_GPRS", 29, 25>]>;
def SQ_PGM_START_LS : Base<0x288D0>;
def SQ_PGM_RESOURCES_LS : Register<0x288D4, [
  Bits<"NUM_GPRS", 7, 0>, Bits<"STACK_SIZE", 15, 8>, Bit<"DX10_CLAMP", 21>,
  Bit<"UNCACHED_FIRST_INST", 28>]>;
def SQ_PGM_RESOURCES_2_LS : Register<0x288D8, [
  Bits<"SINGLE_ROUND", 1, 0>, Bits<"DOUBLE_ROUND", 3, 2>, Bit<"ALLOW_SINGLE_DENORM_IN", 4>,
  Bit<"ALLOW_SINGLE_DENORM_OUT", 5>, Bit<"ALLOW_DOUBLE_DENORM_IN", 6>,
  Bit<"ALLOW_DOUBLE_DENORM_OUT", 7>]>;
def SQ_LDS_ALLOC : Register<0x288E8, [Bits<"SIZE", 13, 0>, Bits<"NUM_WAVES", 21, 14>]>;
def SQ_LDS_ALLOC_PS : Register<0x288EC>;
def VGT_GS_MODE : Register<0x28A40, [
  Bits<"MODE", 1, 0>, Bit<"COMPUTE_MODE", 14>, Bit<"PARTIAL_THD_AT_EOI", 17>]>;
def LS_STAGE : Counted<["OFF", "ON", "COMPUTE"]>;
def VGT_SHADER_STAGES_EN : Register<0x28B54, [
  OneOf<LS_STAGE, "LS_EN", 1, 0>, Bit<"HS_EN", 2>, Bits<"ES_EN", 4, 3>, Bit<"GS_EN", 5>,
  Bits<"VS_EN", 7, 6>]>;
def SQ_ALU_CONST_CACHE_LS : Base<0x28F40, 16>;
def SQ_ALU_CONST_BUFFER_SIZE_LS : Register<0x28FC0, [Bits<"SIZE", 8, 0>], 16>; // Of 256 bytes.
def SQ_LOOP_CONST
    : Register<0x3A200, [Bits<"COUNT", 11, 0>, Bits<"INIT", 23, 12>, Bits<"INC", 31, 24>], 192>;
def FIRST_LOOP_CONST : Choices<[Choice<"COMPUTE", 160>]>;

//===--- Context registers: colour buffers, which are also the RATs ---===//

def NUMBER : Choices<[Choice<"UNORM", 0>, Choice<"SNORM", 1>, Choice<"UINT", 4>, Choice<"SINT", 5>,
                      Choice<"SRGB", 6>, Choice<"FLOAT", 7>]>;
def SWAP : Counted<["STD", "ALT", "STD_REV", "ALT_REV"]>;
def RAT_IS : Counted<["BUFFER", "1D", "1D_ARRAY", "2D", "2D_ARRAY", "3D"]>;

multiclass ColorBuffers<int first, int count, int stride> {
  def _BASE : Base<first, count, stride>;
  def _PITCH : Register<!add(first, 4), [Bits<"TILE_MAX", 10, 0>], count, stride>;
  def _SLICE : Register<!add(first, 8), [Bits<"TILE_MAX", 21, 0>], count, stride>;
  def _VIEW : Register<!add(first, 12), [Bits<"SLICE_START", 10, 0>, Bits<"SLICE_MAX", 23, 13>],
                       count, stride>;
  def _INFO : Register<!add(first, 16), [
    Bits<"ENDIAN", 1, 0>, Bits<"FORMAT", 7, 2>, OneOf<ARRAY, "ARRAY_MODE", 11, 8>,
    OneOf<NUMBER, "NUMBER_TYPE", 14, 12>, OneOf<SWAP, "COMP_SWAP", 16, 15>, Bit<"FAST_CLEAR", 17>,
    Bit<"COMPRESSION", 18>, Bit<"BLEND_CLAMP", 19>, Bit<"BLEND_BYPASS", 20>,
    Bit<"SIMPLE_FLOAT", 21>, Bit<"ROUND_MODE", 22>, Bits<"SOURCE_FORMAT", 25, 24>, Bit<"RAT", 26>,
    OneOf<RAT_IS, "RESOURCE_TYPE", 29, 27>], count, stride>;
  let IsRelocated = 1 in // For the buffer's tiling. It holds no address.
  def _ATTRIB : Register<!add(first, 20), [
    Bit<"NON_DISP_TILING_ORDER", 4>, Bits<"TILE_SPLIT", 8, 5>, Bits<"NUM_BANKS", 11, 10>,
    Bits<"BANK_WIDTH", 14, 13>, Bits<"BANK_HEIGHT", 17, 16>, Bits<"MACRO_TILE_ASPECT", 20, 19>],
    count, stride>;
  // Of a buffer, the whole word is the last element's index.
  def _DIM : Register<!add(first, 24), [Bits<"WIDTH_MAX", 15, 0>, Bits<"HEIGHT_MAX", 31, 16>],
                      count, stride>;
}

// The last four lie elsewhere, and can only be RATs.
defm CB_COLOR : ColorBuffers<0x28C60, 8, 0x3C>;
defm CB_COLOR8 : ColorBuffers<0x28E40, 4, 0x1C>;
def CB_COLOR_CMASK : Base<0x28C7C, 8, 0x3C>;
def CB_COLOR_CMASK_SLICE : Register<0x28C80, [], 8, 0x3C>;
def CB_COLOR_FMASK : Base<0x28C84, 8, 0x3C>;
def CB_COLOR_FMASK_SLICE : Register<0x28C88, [], 8, 0x3C>;
def CB_COLOR_CLEAR_WORD0 : Register<0x28C8C, [], 8, 0x3C>;
def CB_COLOR_CLEAR_WORD1 : Register<0x28C90, [], 8, 0x3C>;
def CB_IMMED_BASE : Base<0x28B9C, 12>; // A RAT's return buffer.

//===--- Context registers: a draw ---===//

def PA_SC_VPORT_SCISSOR : Register<0x28250, [Bits<"X", 14, 0>, Bits<"Y", 30, 16>], 2>;
def CB_BLEND_CONTROL : Register<0x28780, [Bit<"ENABLE", 30>], 8>;
def DB_DEPTH_CONTROL : Register<0x28800, [Bit<"STENCIL_ENABLE", 0>, Bit<"Z_ENABLE", 1>]>;
def CB_MODE : Counted<["DISABLE", "NORMAL"]>;
def CB_COLOR_CONTROL : Register<0x28808, [OneOf<CB_MODE, "MODE", 6, 4>, Bits<"ROP3", 23, 16>]>;
def SQ_PGM_START_PS : Base<0x28840>;

// These matter only because a buffer is named after them.
def DB_HTILE_DATA_BASE : Base<0x28014>;
def DB_SURFACE_BASE : Base<0x28048, 4>;
def SQ_PGM_START_VS : Base<0x2885C>;
def SQ_PGM_START_GS : Base<0x28874>;
def SQ_PGM_START_ES : Base<0x2888C>;
def SQ_PGM_START_FS : Base<0x288A4>;
def SQ_PGM_START_HS : Base<0x288B8>;
def SQ_ALU_CONST_CACHE_PS : Base<0x28940, 16>;
def SQ_ALU_CONST_CACHE_VS : Base<0x28980, 16>;
def SQ_ALU_CONST_CACHE_GS : Base<0x289C0, 16>;
def SQ_ALU_CONST_CACHE_HS : Base<0x28F00, 16>;

include "Presets.td"

//===--- Packets of the command processor ---===//

// COUNT is the number of words that follow, less one. A header of type 2 is padding.
def HEADER : Layout<[Bit<"PREDICATE", 0>, Bit<"COMPUTE", 1>, Bits<"OPCODE", 15, 8>,
                     Bits<"COUNT", 29, 16>, Bits<"TYPE", 31, 30>]>;

def EVENT : Choices<[
  Choice<"CS_PARTIAL_FLUSH", 0x07>, Choice<"VS_PARTIAL_FLUSH", 0x0F>,
  Choice<"PS_PARTIAL_FLUSH", 0x10>, Choice<"CACHE_FLUSH_AND_INV_TS", 0x14>,
  Choice<"ZPASS_DONE", 0x15>, Choice<"CACHE_FLUSH_AND_INV", 0x16>,
  Choice<"PIPELINESTAT_START", 0x19>, Choice<"PIPELINESTAT_STOP", 0x1A>,
  Choice<"SAMPLE_PIPELINESTAT", 0x1E>, Choice<"VGT_FLUSH", 0x24>,
  Choice<"BOTTOM_OF_PIPE_TS", 0x28>, Choice<"FLUSH_AND_INV_DB_META", 0x2C>,
  Choice<"FLUSH_AND_INV_CB_META", 0x2E>, Choice<"CS_DONE", 0x2F>, Choice<"PS_DONE", 0x30>]>;
def EVENT_INDEX : Choices<[Choice<"PLAIN", 0>, Choice<"ZPASS", 1>, Choice<"PARTIAL_FLUSH", 4>,
                           Choice<"END_OF_PIPE", 5>, Choice<"END_OF_SHADER", 6>]>;
defvar EventFields = [OneOf<EVENT, "EVENT", 5, 0>, OneOf<EVENT_INDEX, "INDEX", 11, 8>];

class Address<string name, int word> {
  list<Bits> Fields = [Word<name # "_LO", word>, Bits<name # "_HI", 7, 0, !add(word, 1)>];
}

// One with a single word names a buffer for the packet before it: 4 times its place in the list.
def NOP : Packet<0x10, 0>;
def CLEAR_STATE : Packet<0x12, 1>;
def DEALLOC_STATE : Packet<0x14, 1>; // Only on Cayman.
def DISPATCH_DIRECT : Packet<0x15, 4, [
  Word<"DIM_X", 0>, Word<"DIM_Y", 1>, Word<"DIM_Z", 2>, Bit<"COMPUTE_SHADER_EN", 0, 3>]>;
def DISPATCH_INDIRECT : Packet<0x16, 2>;
def SET_PREDICATION : Packet<0x20, 2>;
def DRAW_INDEX_2 : Packet<0x27, 5>;
def CONTEXT_CONTROL : Packet<0x28, 2, [Bit<"LOAD_ENABLE", 31>, Bit<"SHADOW_ENABLE", 31, 1>]>;
def INDEX_TYPE : Packet<0x2A, 1>;
def DRAW_INDEX : Packet<0x2B, 4>;
def DRAW_INDEX_AUTO : Packet<0x2D, 2, [Word<"COUNT", 0>, Word<"INITIATOR", 1>]>;
def NUM_INSTANCES : Packet<0x2F, 1, [Word<"COUNT", 0>]>;

def WAIT_FOR : Counted<["ALWAYS", "LESS", "LESS_EQUAL", "EQUAL", "NOT_EQUAL", "GREATER_EQUAL",
                        "GREATER"]>;
def WAIT_REG_MEM : Packet<0x3C, 6, [
  OneOf<WAIT_FOR, "FUNCTION", 2, 0>, Bit<"MEM_SPACE", 4>, Bit<"ENGINE", 8>] #
  Address<"ADDRESS", 1>.Fields # [
  Word<"REFERENCE", 3>, Word<"MASK", 4>, Bits<"POLL_INTERVAL", 15, 0, 5>]>;
def MEM_WRITE : Packet<0x3D, 4, Address<"ADDRESS", 0>.Fields # [
  Bit<"CNTR_SEL", 16, 1>, Bit<"WR_CONFIRM", 17, 1>, Bit<"DATA32", 18, 1>, Word<"DATA_LO", 2>,
  Word<"DATA_HI", 3>]>;

// With DATA as its source, it fills the destination with SRC_LO.
def DMA_END : Counted<["MEMORY", "GDS", "DATA"]>;
def CP_DMA : Packet<0x41, 5, Address<"SRC", 0>.Fields # [
  OneOf<DMA_END, "DST_SEL", 21, 20, 1>, OneOf<DMA_END, "SRC_SEL", 30, 29, 1>,
  Bit<"CP_SYNC", 31, 1>] # Address<"DST", 2>.Fields # [
  Bits<"BYTE_COUNT", 20, 0, 4>, Bits<"SWAPS", 25, 22, 4>, Bit<"SAS", 26, 4>, Bit<"DAS", 27, 4>,
  Bit<"SAIC", 28, 4>, Bit<"DAIC", 29, 4>]>;
def PFP_SYNC_ME : Packet<0x42, 1>;

// The size and the base are in units of 256 bytes. All ones and 0 mean all memory.
def SURFACE_SYNC : Packet<0x43, 4, [
  Bits<"CB_DEST_BASE_ENA", 13, 6>, Bit<"DB_DEST_BASE_ENA", 14>, Bits<"CB8_DEST_BASE_ENA", 18, 15>,
  Bit<"FULL_CACHE_ENA", 20>, Bit<"TC_ACTION_ENA", 23>, Bit<"VC_ACTION_ENA", 24>,
  Bit<"CB_ACTION_ENA", 25>, Bit<"DB_ACTION_ENA", 26>, Bit<"SH_ACTION_ENA", 27>,
  Bit<"SMX_ACTION_ENA", 28>, Word<"SIZE", 1>, Word<"BASE", 2>, Bits<"POLL_INTERVAL", 15, 0, 3>]>;

def EVENT_WRITE : Packet<0x46, 0, EventFields>; // One that writes counts has an address too.
def EOP_WRITES : Counted<["NOTHING", "DATA32", "DATA64", "CLOCK"]>;
def EVENT_WRITE_EOP : Packet<0x47, 5, EventFields # Address<"ADDRESS", 1>.Fields # [
  Bits<"INT_SEL", 25, 24, 2>, OneOf<EOP_WRITES, "DATA_SEL", 31, 29, 2>, Word<"DATA_LO", 3>,
  Word<"DATA_HI", 4>]>;
// The last word is a counter's address in dwords, a range of the GDS, or the data.
def EOS_WRITES : Counted<["APPEND_COUNT", "GDS", "DATA"]>;
def EVENT_WRITE_EOS : Packet<0x48, 4, EventFields # Address<"ADDRESS", 1>.Fields # [
  OneOf<EOS_WRITES, "CMD", 31, 29, 2>, Bits<"INDEX_OR_REG", 15, 0, 3>, Bits<"SIZE", 31, 16, 3>]>;

def SET_CONFIG_REG : Setter<0x68, 0x8000, 0xAC00>;
def SET_CONTEXT_REG : Setter<0x69, 0x28000, 0x29000>;
def SET_BOOL_CONST : Setter<0x6B, 0x3A500, 0x3A518>;
def SET_LOOP_CONST : Setter<0x6C, 0x3A200, 0x3A500>;
def SET_RESOURCE : Setter<0x6D, 0x30000, 0x38000>;
def SET_SAMPLER : Setter<0x6E, 0x3C000, 0x3C600>;
def SET_CTL_CONST : Setter<0x6F, 0x3CFF0, 0x3FF0C>;

def COUNT_FROM : Choices<[Choice<"DATA", 0>, Choice<"MEMORY", 3>]>;
def SET_APPEND_CNT : Packet<0x75, 3, [
  OneOf<COUNT_FROM, "SRC_SELECT", 1, 0>, Bits<"REG", 31, 16>] # Address<"ADDRESS", 1>.Fields>;

//===--- Packets of the DMA engine ---===//

// These layouts start at the header. Each address takes the next buffer of the list.
def DMA_COMMAND : Choices<[Choice<"COPY", 3>, Choice<"NOP", 15>]>;
def DMA_COPY_OF : Choices<[Choice<"DWORDS", 0>, Choice<"TILES", 8>, Choice<"BYTES", 0x40>]>;
defvar DmaHeader = [Bits<"COUNT", 19, 0>, OneOf<DMA_COPY_OF, "KIND", 27, 20>,
                    OneOf<DMA_COMMAND, "COMMAND", 31, 28>];

def DMA_HEADER : Layout<DmaHeader>;
def DMA_LINEAR : Layout<DmaHeader # [
  Word<"DST_LO", 1>, Word<"SRC_LO", 2>, Bits<"DST_HI", 7, 0, 3>, Bits<"SRC_HI", 7, 0, 4>], 5>;
def DMA_TILED : Layout<DmaHeader # [
  Word<"TILED_BASE", 1>, Bits<"LOG2_TEXEL_BYTES", 26, 24, 2>, OneOf<ARRAY, "ARRAY_MODE", 30, 27, 2>,
  Bit<"DETILE", 31, 2>, Bits<"PITCH_TILE_MAX", 10, 0, 3>, Bits<"HEIGHT_MAX", 29, 16, 3>,
  Bits<"SLICE_TILE_MAX", 21, 0, 4>, Bits<"X", 13, 0, 5>, Bits<"Z", 28, 18, 5>,
  Bits<"Y", 13, 0, 6>] # Address<"LINEAR", 7>.Fields, 9>;

// Every bit field of every instruction format. The encoder, decoder, printer and parser all follow
// from these; a bit that no field of a format covers is reserved.

// Bits hi to lo of one 32-bit word. `name` is its spelling in assembly, and `member` is where the
// decoded instruction (amdil/instructions.h) keeps it.
class Field<string name, string member, int word, int hi, int lo,
            list<Family> families = AllFamilies> {
  string Name = name;
  string Member = member;
  int Word = word;
  int High = hi;
  int Low = lo;
  list<Family> Families = families;
  int Shift = 0; // The member's bit that `lo` holds, when a member is split over fields.
  int Flip = 0;  // The member is the field XOR this, which makes the usual value zero.
  bit IsSigned = 0;
}

class Bit<string name, string member, int word, int at, list<Family> families = AllFamilies>
    : Field<name, member, word, at, at, families>;
class Usually<int value, Field f> : Field<f.Name, f.Member, f.Word, f.High, f.Low, f.Families> {
  let Flip = value;
}
class From<int shift, Field f> : Field<f.Name, f.Member, f.Word, f.High, f.Low, f.Families> {
  let Shift = shift;
}
class Signed<Field f> : Field<f.Name, f.Member, f.Word, f.High, f.Low, f.Families> {
  let IsSigned = 1;
}
// Holds an operation's code, or with From a higher part of it.
class Opcode<string name, int word, int hi, int lo, list<Family> families = AllFamilies>
    : Field<name, "op", word, hi, lo, families>;

// `count` like fields side by side, for the channels X, Y ... of an array member.
class PerChannel<string name, string member, int word, int lo, int width, int count = 4> {
  list<Field> Fields = !foreach(i, !range(count),
      Field<name # "_" # !substr("XYZW", i, 1), member # "[" # i # "]", word,
            !add(lo, !mul(i, width), width, -1), !add(lo, !mul(i, width))>);
}

// The three kinds of instruction, each with its own decoded struct.
class Unit<string name, int words, string zeroOp> {
  string Name = name;
  int Words = words;
  string ZeroOp = zeroOp; // The operation of a zeroed struct.
}
def AluUnit : Unit<"Alu", 2, "NOP">;
def FetchUnit : Unit<"Fetch", 4, "VFETCH">;
def CfUnit : Unit<"Cf", 2, "NOP">;

class Format<Unit unit, list<list<Field>> parts> {
  Unit InUnit = unit;
  list<Field> Fields = !listflatten(parts);
  // Members that must be zero: the format has no room for them, and they change the result.
  list<string> Lacks = [];
}

// An operation, with its code in each family; -1 where it is absent.
class Operation<string mnemonic, Format format, list<int> codes> {
  string Mnemonic = mnemonic;
  string Spelling = mnemonic; // In assembly, where upstream's R600 target has another name.
  Format InFormat = format;
  list<int> Codes = codes;
}

class CodeIn<int number, list<Family> families> {
  list<int> Codes =
      !foreach(f, AllFamilies, !if(!empty(!filter(g, families, !eq(f, g))), -1, number));
}

//===--- ALU ---===//

class AluSource<int n, int word, int lo> {
  list<Field> Fields = [
    Field<"SRC" # n # "_SEL", "src[" # n # "].select", word, !add(lo, 8), lo>,
    Bit<"SRC" # n # "_REL", "src[" # n # "].relative", word, !add(lo, 9)>,
    Field<"SRC" # n # "_CHAN", "src[" # n # "].channel", word, !add(lo, 11), !add(lo, 10)>];
}

defvar AluCommon = AluSource<0, 0, 0>.Fields # AluSource<1, 0, 13>.Fields # [
  Field<"INDEX_MODE", "index_mode", 0, 28, 26>,
  Field<"PRED_SEL", "predicate_select", 0, 30, 29>,
  Bit<"LAST", "last", 0, 31>,
  Field<"BANK_SWIZZLE", "bank_swizzle", 1, 20, 18>,
  Field<"DST_CHAN", "dst_channel", 1, 30, 29>];

defvar AluArithmetic = [
  Bit<"SRC0_NEG", "src[0].negate", 0, 12>,
  Bit<"SRC1_NEG", "src[1].negate", 0, 25>,
  Field<"DST_GPR", "dst_gpr", 1, 27, 21>,
  Bit<"DST_REL", "dst_relative", 1, 28>,
  Bit<"CLAMP", "clamp", 1, 31>];

defvar AluThreeSources = AluSource<2, 1, 0>.Fields # [Opcode<"ALU_INST", 1, 17, 13>];

defvar OnlyInOp2 = ["src[0].absolute", "src[1].absolute", "src[2].absolute", "output_modifier",
                    "update_exec_mask", "update_predicate"];

def FORMAT_ALU_OP2 : Format<AluUnit, [AluCommon, AluArithmetic, [
  Bit<"SRC0_ABS", "src[0].absolute", 1, 0>,
  Bit<"SRC1_ABS", "src[1].absolute", 1, 1>,
  Bit<"UPDATE_EXEC_MASK", "update_exec_mask", 1, 2>,
  Bit<"UPDATE_PRED", "update_predicate", 1, 3>,
  Usually<1, Bit<"WRITE_MASK", "masked", 1, 4>>,
  Bit<"FOG_MERGE", "fog_merge", 1, 5, [R600]>,
  Field<"OMOD", "output_modifier", 1, 7, 6, [R600]>,
  Field<"OMOD", "output_modifier", 1, 6, 5, FromR700>,
  Opcode<"ALU_INST", 1, 17, 8, [R600]>,
  Opcode<"ALU_INST", 1, 17, 7, FromR700>]]>;

def FORMAT_ALU_OP3 : Format<AluUnit, [AluCommon, AluArithmetic, AluThreeSources, [
  Bit<"SRC2_NEG", "src[2].negate", 1, 12>]]> {
  let Lacks = OnlyInOp2 # ["masked"];
}

def FORMAT_ALU_LDS : Format<AluUnit, [AluCommon, AluThreeSources, [
  From<5, Opcode<"LDS_OP", 1, 26, 21>>,
  Bit<"IDX_OFFSET", "lds_offset", 1, 27>,
  From<1, Bit<"IDX_OFFSET", "lds_offset", 1, 12>>,
  From<2, Bit<"IDX_OFFSET", "lds_offset", 1, 28>>,
  From<3, Bit<"IDX_OFFSET", "lds_offset", 1, 31>>,
  From<4, Bit<"IDX_OFFSET", "lds_offset", 0, 12>>,
  From<5, Bit<"IDX_OFFSET", "lds_offset", 0, 25>>]]> {
  let Lacks = OnlyInOp2 # ["src[0].negate", "src[1].negate", "src[2].negate", "clamp"];
}

//===--- Fetch ---===//

defvar FetchCommon = PerChannel<"DST_SEL", "dst_swizzle", 1, 9, 3>.Fields # [
  Opcode<"INST", 0, 4, 0>,
  Bit<"FETCH_WHOLE_QUAD", "whole_quad", 0, 7>,
  Field<"SRC_GPR", "src_gpr", 0, 22, 16>,
  Bit<"SRC_REL", "src_relative", 0, 23>];

defvar FetchDestination = [
  Field<"DST_GPR", "dst_gpr", 1, 6, 0>,
  Bit<"DST_REL", "dst_relative", 1, 7>];

defvar BufferRead = [
  Field<"SRC_SEL_X", "src_swizzle[0]", 0, 25, 24>,
  Field<"DATA_FORMAT", "data_format", 1, 27, 22>,
  Usually<1, Field<"NUM_FORMAT_ALL", "number_format", 1, 29, 28>>,
  Bit<"FORMAT_COMP_ALL", "is_signed", 1, 30>,
  Bit<"SRF_MODE_ALL", "srf_mode", 1, 31>,
  Field<"ENDIAN_SWAP", "endian_swap", 2, 17, 16>];

defvar VertexRead = [
  Usually<2, Field<"FETCH_TYPE", "fetch_type", 0, 6, 5>>,
  Field<"BUFFER_ID", "resource_id", 0, 15, 8>,
  Field<"MEGA_FETCH_COUNT", "mega_fetch_count", 0, 31, 26, UpToEvergreen>,
  Field<"SRC_SEL_Y", "src_swizzle[1]", 0, 27, 26, [CAYMAN]>,
  Field<"STRUCTURED_READ", "structured_read", 0, 29, 28, [CAYMAN]>,
  Bit<"LDS_REQ", "lds_request", 0, 30, [CAYMAN]>,
  Bit<"COALESCED_READ", "coalesced_read", 0, 31, [CAYMAN]>,
  Bit<"USE_CONST_FIELDS", "use_const_fields", 1, 21>,
  Field<"OFFSET", "offset", 2, 15, 0>,
  Bit<"CONST_BUF_NO_STRIDE", "no_stride", 2, 18>,
  Usually<1, Bit<"MEGA_FETCH", "mini_fetch", 2, 19, UpToEvergreen>>,
  Bit<"ALT_CONST", "alt_const", 2, 20, FromR700>,
  Field<"BUFFER_INDEX_MODE", "resource_index_mode", 2, 22, 21, FromEvergreen>];

def FORMAT_FETCH_VERTEX
    : Format<FetchUnit, [FetchCommon, FetchDestination, BufferRead, VertexRead]>;

def FORMAT_FETCH_SEMANTIC : Format<FetchUnit, [FetchCommon, BufferRead, VertexRead, [
  Field<"SEMANTIC_ID", "semantic_id", 1, 7, 0>]]>;

def FORMAT_FETCH_TEXTURE : Format<FetchUnit, [FetchCommon, FetchDestination,
  PerChannel<"COORD_TYPE", "normalized", 1, 28, 1>.Fields,
  !foreach(f, PerChannel<"OFFSET", "texel_offset", 2, 0, 5, 3>.Fields, Signed<f>),
  PerChannel<"SRC_SEL", "src_swizzle", 2, 20, 3>.Fields, [
  Bit<"BC_FRAC_MODE", "bc_frac_mode", 0, 5, UpToR700>,
  Field<"INST_MOD", "modifier", 0, 6, 5, FromEvergreen>,
  Field<"RESOURCE_ID", "resource_id", 0, 15, 8>,
  Bit<"ALT_CONST", "alt_const", 0, 24, FromR700>,
  Field<"RESOURCE_INDEX_MODE", "resource_index_mode", 0, 26, 25, FromEvergreen>,
  Field<"SAMPLER_INDEX_MODE", "sampler_index_mode", 0, 28, 27, FromEvergreen>,
  Signed<Field<"LOD_BIAS", "lod_bias", 1, 27, 21>>,
  Field<"SAMPLER_ID", "sampler_id", 2, 19, 15>]]>;

defvar MemoryOpcode = From<5, Opcode<"MEM_OP", 0, 10, 8>>;

def FORMAT_FETCH_MEMORY : Format<FetchUnit, [FetchCommon, FetchDestination, BufferRead, [
  MemoryOpcode,
  Field<"ELEM_SIZE", "element_size", 0, 6, 5>,
  Bit<"UNCACHED", "uncached", 0, 11>,
  Bit<"INDEXED", "indexed", 0, 12>,
  Field<"SRC_SEL_Y", "src_swizzle[1]", 0, 14, 13, [CAYMAN]>,
  Field<"BURST_COUNT", "burst_count", 0, 29, 26>,
  Bit<"LDS_REQ", "lds_request", 0, 30, [CAYMAN]>,
  Bit<"COALESCED_READ", "coalesced_read", 0, 31, [CAYMAN]>,
  Field<"ARRAY_BASE", "array_base", 2, 12, 0>,
  Usually<1, Bit<"MEGA_FETCH", "mini_fetch", 2, 19, [R700]>>,
  Field<"ARRAY_SIZE", "array_size", 2, 31, 20>]]>;

def FORMAT_FETCH_GDS : Format<FetchUnit, [
  PerChannel<"SRC_SEL", "src_swizzle", 0, 20, 3, 3>.Fields,
  PerChannel<"DST_SEL", "dst_swizzle", 2, 0, 3>.Fields, [
  Opcode<"INST", 0, 4, 0>,
  MemoryOpcode,
  From<8, Opcode<"GDS_OP", 1, 14, 9>>,
  Field<"SRC_GPR", "src_gpr", 0, 17, 11>,
  Field<"SRC_REL_MODE", "src_relative", 0, 19, 18>,
  Field<"DST_GPR", "dst_gpr", 1, 6, 0>,
  Field<"DST_REL_MODE", "dst_relative", 1, 8, 7>,
  Field<"SRC2_GPR", "second_src_gpr", 1, 22, 16>, // Mesa's name. The manual has an offset here.
  Field<"UAV_INDEX_MODE", "resource_index_mode", 1, 25, 24>,
  Field<"UAV_ID", "resource_id", 1, 29, 26>,
  Bit<"ALLOC_CONSUME", "alloc_consume", 1, 30>,
  Bit<"BCAST_FIRST_REQ", "broadcast_first", 1, 31>]]>;

//===--- Control flow ---===//

defvar Barrier = Usually<1, Bit<"BARRIER", "no_barrier", 1, 31>>;

// In every CF format but the ALU clause's.
defvar CfCommon = [
  Bit<"END_OF_PROGRAM", "end_of_program", 1, 21, UpToEvergreen>,
  Bit<"VALID_PIXEL_MODE", "valid_pixel_mode", 1, 22, UpToR700>,
  Bit<"VALID_PIXEL_MODE", "valid_pixel_mode", 1, 20, FromEvergreen>,
  Opcode<"CF_INST", 1, 29, 23, UpToR700>,
  Opcode<"CF_INST", 1, 29, 22, FromEvergreen>,
  Barrier];

defvar CfFlow = [
  Field<"POP_COUNT", "pop_count", 1, 2, 0>,
  Field<"CF_CONST", "cf_const", 1, 7, 3>,
  Field<"COND", "condition", 1, 9, 8>,
  Field<"COUNT", "count", 1, 12, 10, UpToR700>,
  From<3, Bit<"COUNT", "count", 1, 19, [R700]>>,
  Field<"COUNT", "count", 1, 15, 10, FromEvergreen>,
  Field<"CALL_COUNT", "call_count", 1, 18, 13, UpToR700>,
  Bit<"WHOLE_QUAD_MODE", "whole_quad_mode", 1, 30, UpToEvergreen>];

def FORMAT_CF_FLOW : Format<CfUnit, [CfCommon, CfFlow, [
  Field<"ADDR", "address", 0, 31, 0, UpToR700>,
  Field<"ADDR", "address", 0, 23, 0, FromEvergreen>,
  Field<"JUMPTABLE_SEL", "jump_table_select", 0, 26, 24, FromEvergreen>]]>;

def FORMAT_CF_WAVE_SYNC : Format<CfUnit, [CfCommon, CfFlow, [
  Field<"VALUE", "sync.value", 0, 9, 0>,
  Field<"RESOURCE", "sync.resource", 0, 20, 16>,
  Bit<"SIGN", "sync.sign", 0, 25>,
  Field<"VAL_INDEX_MODE", "sync.value_index_mode", 0, 27, 26>,
  Field<"RSRC_INDEX_MODE", "sync.resource_index_mode", 0, 29, 28>,
  Field<"GWS_OPCODE", "sync.operation", 0, 31, 30>]]>;

// An ALU clause's word and its extension each lock constants for locks a and b.
class KcachePair<int a, int b> {
  list<Field> Fields = [
    Field<"KCACHE_BANK" # a, "kcache[" # a # "].bank", 0, 25, 22>,
    Field<"KCACHE_BANK" # b, "kcache[" # b # "].bank", 0, 29, 26>,
    Field<"KCACHE_MODE" # a, "kcache[" # a # "].mode", 0, 31, 30>,
    Field<"KCACHE_MODE" # b, "kcache[" # b # "].mode", 1, 1, 0>,
    Field<"KCACHE_ADDR" # a, "kcache[" # a # "].line", 1, 9, 2>,
    Field<"KCACHE_ADDR" # b, "kcache[" # b # "].line", 1, 17, 10>,
    Opcode<"CF_INST", 1, 29, 26>,
    Barrier];
}

def FORMAT_CF_ALU : Format<CfUnit, [KcachePair<0, 1>.Fields, [
  Field<"ADDR", "address", 0, 21, 0>,
  Field<"COUNT", "count", 1, 24, 18>,
  Bit<"USES_WATERFALL", "uses_waterfall", 1, 25, [R600]>,
  Bit<"ALT_CONST", "alt_const", 1, 25, FromR700>,
  Bit<"WHOLE_QUAD_MODE", "whole_quad_mode", 1, 30>]]>;

def FORMAT_CF_ALU_EXTENDED : Format<CfUnit, [KcachePair<2, 3>.Fields,
  !foreach(i, !range(4), Field<"KCACHE_BANK_INDEX_MODE" # i, "kcache[" # i # "].index_mode", 0,
                               !add(5, !mul(i, 2)), !add(4, !mul(i, 2))>)]>;

defvar CfOutput = [
  Field<"TYPE", "type", 0, 14, 13>,
  Field<"RW_GPR", "gpr", 0, 21, 15>,
  Bit<"RW_REL", "gpr_relative", 0, 22>,
  Field<"INDEX_GPR", "index_gpr", 0, 29, 23>,
  Field<"ELEM_SIZE", "element_size", 0, 31, 30>,
  Field<"BURST_COUNT", "burst_count", 1, 20, 17, UpToR700>,
  Field<"BURST_COUNT", "burst_count", 1, 19, 16, FromEvergreen>,
  Bit<"WHOLE_QUAD_MODE", "whole_quad_mode", 1, 30, UpToR700>,
  Bit<"MARK", "mark", 1, 30, FromEvergreen>];

defvar ArrayBase = [Field<"ARRAY_BASE", "array_base", 0, 12, 0>];

defvar CfBuffer = [
  Field<"ARRAY_SIZE", "array_size", 1, 11, 0>,
  Field<"COMP_MASK", "component_mask", 1, 15, 12>];

def FORMAT_CF_EXPORT
    : Format<CfUnit, [CfCommon, CfOutput, ArrayBase, PerChannel<"SEL", "swizzle", 1, 0, 3>.Fields]>;

def FORMAT_CF_MEMORY : Format<CfUnit, [CfCommon, CfOutput, ArrayBase, CfBuffer]>;

def FORMAT_CF_RAT : Format<CfUnit, [CfCommon, CfOutput, CfBuffer, [
  Field<"RAT_ID", "rat_id", 0, 3, 0>,
  Field<"RAT_INST", "rat_op", 0, 9, 4>,
  Field<"RAT_INDEX_MODE", "rat_index_mode", 0, 12, 11>]]>;

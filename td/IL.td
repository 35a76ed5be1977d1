// AMD IL's instructions, after its reference guide (v2.4): their syntax, what the reader makes of
// each, and which of them stand for each machine instruction in the printer.

include "ILFormats.td"

//===--- Declarations ---===//

def DCL_CB : Declaration<"R">;
def DCL_INDEXED_TEMP_ARRAY : Declaration<"R">;
def DCL_LITERAL : Declaration<"Rkkkk">;
def DCL_INPUT : Declaration<"D", [_usage, _generic, _position, _center, _interp]>;
def DCL_OUTPUT : Declaration<"D", [_usage, _generic]>;
def DCL_RESOURCE : Declaration<"", [_id, _type, _unnorm, _fmtx, _fmty, _fmtz, _fmtw]>;
def DCL_UAV : Declaration<"", [_id, _type, _fmtx, _fmty, _fmtz, _fmtw]>;
def DCL_RAW_UAV : Declaration<"", [_id]>;
def DCL_ARENA_UAV : Declaration<"", [_id]>;
def DCL_STRUCT_UAV : Declaration<"n", [_id]>;
def DCL_RAW_SRV : Declaration<"", [_id]>;
def DCL_STRUCT_SRV : Declaration<"n", [_id]>;
def DCL_LDS : Declaration<"n", [_id]>;
def DCL_STRUCT_LDS : Declaration<"nn", [_id]>;
def DCL_LDS_SIZE_PER_THREAD : Declaration<"n">;
def DCL_LDS_SHARING_MODE : Declaration<"", [_wavefrontrel]>;
def DCL_NUM_THREAD_PER_GROUP : Declaration<"noo">;
def DCL_MAX_THREAD_PER_GROUP : Declaration<"n">;
def DCL_TOTAL_NUM_THREAD_GROUP : Declaration<"noo">;
def DCL_GLOBAL_FLAGS : Declaration;
def NOP : Declaration;

//===--- Program structure and flow ---===//

def FUNC : Instruction<"SECTION", "n">;
def MDEF : Instruction<"SECTION", "", [_in, _out, _outline]>;
foreach name = ["ENDFUNC", "ENDMAIN", "END", "MEND"] in
  def !cast<string>(name) : Instruction<"SECTION">;

foreach name = ["ELSE", "ENDIF", "WHILELOOP", "ENDLOOP", "DEFAULT", "ENDSWITCH"] in
  def !cast<string>(name) : Instruction<"BLOCK">;
def SWITCH : Instruction<"BLOCK", "i">;
def CASE : Instruction<"BLOCK", "k">;

def Relation : Fragment<(Select Has<_relop, "eq">, (IsOEQ p, q),
                        (Select Has<_relop, "ne">, (IsUNE p, q),
                        (Select Has<_relop, "gt">, (IsOGT p, q),
                        (Select Has<_relop, "ge">, (IsOGE p, q),
                        (Select Has<_relop, "lt">, (IsOLT p, q), (IsOLE p, q))))))>;

// The meaning of these is their condition.
multiclass Logical<string form, string label = ""> {
  def _LOGICALNZ : Instruction<form, "i"#label>, Means<[(IsNE ax, 0)]>;
  def _LOGICALZ : Instruction<form, "i"#label>, Means<[(IsEQ ax, 0)]>;
}
foreach form = ["IF", "BREAK", "CONTINUE"] in {
  defm !cast<string>(form) : Logical<form>;
  def form#C : Instruction<form, "ff", [_relop]>, Means<[(Relation ax, bx)]>;
}
defm CALL : Logical<"CALL", "n">;
defm RET : Logical<"RETURN">;
defm DISCARD : Logical<"DISCARD">;
def KILL : Instruction<"DISCARD", "f">,
           Means<[(Or (Or (IsOLT ax, 0), (IsOLT ay, 0)), (Or (IsOLT az, 0), (IsOLT aw, 0)))]>;
def BREAK : Instruction<"BREAK">;
def CONTINUE : Instruction<"CONTINUE">;
def CALL : Instruction<"CALL", "n">;
def RET : Instruction<"RETURN">;
def RET_DYN : Instruction<"RETURN">;
def MCALL : Instruction<"MACRO">;

include "ILArithmetic.td"

//===--- Memory ---===//

def FENCE
    : Instruction<"FENCE", "", [_threads, _lds, _memory, _mem_read_only, _mem_write_only]>;

defvar Caching = [_cached, _uncached, _aligned];
def UAV_RAW_LOAD : Access<"LOAD", "UAV", "Di", 0, Caching>;
def UAV_STRUCT_LOAD : Access<"LOAD", "UAV", "Di", 0, Caching>;
def UAV_ARENA_LOAD : Access<"LOAD", "UAV", "Di", 4, Caching # [_size]>;
def UAV_RAW_STORE : Access<"STORE", "UAV", "Dii">;
def UAV_STRUCT_STORE : Access<"STORE", "UAV", "Dii">;
def UAV_ARENA_STORE : Access<"STORE", "UAV", "ii", 4, [_size]>;
def SRV_RAW_LOAD : Access<"LOAD", "SRV", "Di">;
def SRV_STRUCT_LOAD : Access<"LOAD", "SRV", "Di">;

def LDS_LOAD : Access<"LOAD", "LDS", "Di", 4>;
def LDS_LOAD_USHORT : Access<"LOAD", "LDS", "Di", 2>;
def LDS_LOAD_UBYTE : Access<"LOAD", "LDS", "Di", 1>;
let IsSigned = true in {
  def LDS_LOAD_SHORT : Access<"LOAD", "LDS", "Di", 2>;
  def LDS_LOAD_BYTE : Access<"LOAD", "LDS", "Di", 1>;
}
def LDS_STORE : Access<"STORE", "LDS", "ii", 4>;
def LDS_STORE_SHORT : Access<"STORE", "LDS", "ii", 2>;
def LDS_STORE_BYTE : Access<"STORE", "LDS", "ii", 1>;
let HasOffsetOperand = true in {
  def LDS_LOAD_VEC : Access<"LOAD", "LDS", "Dii">;
  def LDS_STORE_VEC : Access<"STORE", "LDS", "Diii">;
}

// R700's model, in which each work-item writes only its own part.
def LDS_READ_VEC : Access<"LOAD", "OWNED_LDS", "Di", 0, [_sharingmode]>;
def LDS_WRITE_VEC : Access<"STORE", "OWNED_LDS", "Di", 0, [_sharingmode, _loffset]>;

class Atomic<string memory, string operands, dag meaning>
    : Access<"ATOMIC", memory, operands, 4, [_arena]>, Means<[meaning]>;

multiclass Atomics<string operation, dag meaning, string sources = "ii"> {
  def _#operation : Atomic<NAME, sources, meaning>;
  def _READ_#operation : Atomic<NAME, "D"#sources, meaning>;
}

foreach memory = ["UAV", "LDS"] in {
  foreach name = ["Add", "Sub", "And", "Or", "Xor", "Min", "Max", "UMin", "UMax"] in
    defm !cast<string>(memory) : Atomics<!toupper(name), (!cast<Primitive>("Atomic"#name) bx)>;
  defm !cast<string>(memory) : Atomics<"RSUB", (Update (Sub bx, old))>;
  def memory#_READ_XCHG : Atomic<memory, "Dii", (AtomicXchg bx)>;
}
defm UAV : Atomics<"UINC", (AtomicUIncWrap bx)>;
defm UAV : Atomics<"UDEC", (AtomicUDecWrap bx)>;
defm LDS : Atomics<"INC", (AtomicUIncWrap bx)>;
defm LDS : Atomics<"DEC", (AtomicUDecWrap bx)>;
defm LDS : Atomics<"MSKOR", (Update (Or (And old, (Not bx)), cx)), "iii">;

// The expected value comes last for a UAV, and first for LDS.
def UAV_CMP : Atomic<"UAV", "iii", (CompareAndSwap cx, bx)>;
def UAV_READ_CMP_XCHG : Atomic<"UAV", "Diii", (CompareAndSwap cx, bx)>;
def LDS_CMP : Atomic<"LDS", "iii", (CompareAndSwap bx, cx)>;
def LDS_READ_CMP_XCHG : Atomic<"LDS", "Diii", (CompareAndSwap bx, cx)>;

//===--- Images ---===//

// Images have one level, so a level of detail, a bias or a gradient changes nothing.
defvar Offsets = [_aoffimmi, _addroffimmi];
defvar Sampling = Offsets # [_sampler, _coordtype];
def SAMPLE : Access<"SAMPLE", "RESOURCE", "Df", 0, Sampling>;
def SAMPLE_L : Access<"SAMPLE", "RESOURCE", "Dff", 0, Sampling>;
def SAMPLE_B : Access<"SAMPLE", "RESOURCE", "Dff", 0, Sampling>;
def SAMPLE_G : Access<"SAMPLE", "RESOURCE", "Dfff", 0, Sampling>;
def FETCH4 : Access<"GATHER", "RESOURCE", "Df", 0, Sampling # [_compselect]>;
def LOAD : Access<"TEXEL_LOAD", "RESOURCE", "Di", 0, Offsets # [_sampler]>;
def UAV_LOAD : Access<"TEXEL_LOAD", "UAV", "Di", 0, Caching>;
def UAV_STORE : Access<"TEXEL_STORE", "UAV", "ii">;
def RESINFO : Access<"QUERY", "RESOURCE", "Di", 0, [_uint]>;
def BUFINFO : Access<"QUERY", "RESOURCE", "D">;

//===--- Not accepted ---===//
// A name also covers those that continue it after an underscore.

multiclass Refuse<string reason, list<string> names> {
  foreach name = names in
    def NAME#!toupper(name) : Refused<reason>;
}

defm "" : Refuse<"is for a GPU later than Cayman", [
  "class", "cu_id", "dclass", "dcl_gws_thread_count", "dcl_semaphore", "dcl_typed_uav",
  "dcl_typeless_uav", "ddiv_fixup", "ddiv_fmas", "ddiv_scale", "dfrexp_exp", "dfrexp_mant",
  "div_fixup", "div_fmas", "div_scale", "dtoi", "dtou", "dtrig_preop", "f2f16_near",
  "f2f16_neg_inf", "f2f16_plus_inf", "frexp_exp", "frexp_mant", "i64div", "i64mod", "i64mul",
  "i64sub", "imax3", "imed3", "imin3", "init_semaphore", "itod", "ldexp", "max3", "med3", "min3",
  "mqsad", "msad", "qsad", "sample_return_code", "semaphore_signal", "semaphore_wait", "u64div",
  "u64mod", "u64mul", "uav_byte_load", "uav_byte_store", "uav_short_load", "uav_short_store",
  "uav_ubyte_load", "uav_ushort_load", "umax3", "umed3", "umin3", "utod", "wave_id"]>;

defm "" : Refuse<"is for a graphics stage, which CAL does not run", [
  "colorclamp", "cut", "dcl_input_primitive", "dcl_max_output_vertex_count", "dcl_max_tessfactor",
  "dcl_num_icp", "dcl_num_instance", "dcl_num_instances", "dcl_num_ocp", "dcl_odepth",
  "dcl_output_topology", "dcl_stream", "dcl_ts", "dcl_vprim", "emit", "emitcut", "emitthencut",
  "endphase", "hs_cp_phase", "hs_fork_phase", "hs_join_phase"]>;

defm "" : Refuse<"needs a rasteriser, or a depth or multisampled texture", [
  "dsx", "dsy", "eval_centroid", "eval_sample_index", "eval_snapped", "fetch4c", "fetch4po",
  "fetch4poc", "fwidth", "getlod", "load_fptr", "sample_c", "sampleinfo", "samplepos"]>;

defm "" : Refuse<"belongs to IL 1's Direct3D 9 shader model", [
  "callnz", "dclarray", "dcldef", "dclpi", "dclpin", "dclpp", "dclpt", "dclv", "dclvout", "def",
  "defb", "det", "dxsincos", "ifnz", "initv", "lod", "loop", "memexport", "memimport", "mmul",
  "noise", "project", "scatter", "texld", "texldb", "texldd", "texldms", "texweight",
  "transpose"]>;

defm "" : Refuse<"needs memory that the kernel ABI does not have (GDS or shared registers)", [
  "append_buf_alloc", "append_buf_consume", "dcl_gds", "dcl_persistent", "dcl_shared_temp",
  "dcl_struct_gds", "gds", "init_shared_registers"]>;

defm "" : Refuse<"indexes resources or functions at run time", [
  "bufinfo_ext", "dcl_function_body", "dcl_function_table", "dcl_interface_ptr", "fcall",
  "fetch4_ext", "load_ext", "resinfo_ext", "sample_b_ext", "sample_ext", "sample_g_ext",
  "sample_l_ext", "srv_raw_load_ext", "srv_struct_load_ext"]>;

include "ILPrinting.td"

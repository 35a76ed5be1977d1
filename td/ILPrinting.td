// The IL that stands for each ALU instruction of MachineInstrs.td. Only the guide's own
// instructions appear here.

class Ieee<Instruction instruction> : With<instruction, [Has<_ieee>]>;
class ToInfinity<Instruction instruction> : With<instruction, [Has<_zeroop, "infinity">]>;
class SetIf<string relation> : With<SET, [Has<_relop, relation>]>;
class ChooseIf<string relation> : With<CMP, [Has<_relop, relation>, Has<_cmpval, "0.0">]>;

class Unary<string opcode, Instruction instruction> : Printed<opcode, (instruction s0)>;
class Binary<string opcode, Instruction instruction> : Printed<opcode, (instruction s0, s1)>;
class Ternary<string opcode, Instruction instruction> : Printed<opcode, (instruction s0, s1, s2)>;

def : Unary<"MOV", MOV>;

//===--- Integers ---===//

def : Binary<"ADD_INT", IADD>;
def : Printed<"SUB_INT", (IADD s0, (Minus s1))>;
def : Binary<"ADDC_UINT", ICARRY>;
def : Binary<"SUBB_UINT", IBORROW>;
def : Binary<"MULLO_INT", IMUL>;
def : Binary<"MULLO_UINT", UMUL>;
def : Binary<"MULHI_INT", IMUL_HIGH>;
def : Binary<"MULHI_UINT", UMUL_HIGH>;
def : Binary<"MUL_INT24", IMUL24>;
def : Binary<"MUL_UINT24", UMUL24>;
def : Binary<"MULHI_INT24", IMUL24_HIGH>;
def : Binary<"MULHI_UINT24", UMUL24_HIGH>;
def : Ternary<"MULADD_INT24", IMAD24>;
def : Ternary<"MULADD_UINT24", UMAD24>;
def : Binary<"MIN_INT", IMIN>;
def : Binary<"MAX_INT", IMAX>;
def : Binary<"MIN_UINT", UMIN>;
def : Binary<"MAX_UINT", UMAX>;

def : Binary<"AND_INT", IAND>;
def : Binary<"OR_INT", IOR>;
def : Binary<"XOR_INT", IXOR>;
def : Unary<"NOT_INT", INOT>;
def : Binary<"LSHL_INT", ISHL>;
def : Binary<"ASHR_INT", ISHR>;
def : Binary<"LSHR_INT", USHR>;
def : Unary<"BCNT_INT", ICBITS>;
def : Unary<"BFREV_INT", UBIT_REVERSE>;
def : Unary<"FFBL_INT", FFB_LO>;
def : Unary<"FFBH_UINT", FFB_HI>;
def : Unary<"FFBH_INT", FFB_SHI>;
def : Printed<"BFE_INT", (IBIT_EXTRACT s2, s1, s0)>;
def : Printed<"BFE_UINT", (UBIT_EXTRACT s2, s1, s0)>;
def : Printed<"BFM_INT", (UBIT_INSERT s0, s1, -1, 0)>;
def : Printed<"BFI_INT", (IOR (IAND s0, s1), (IAND (INOT s0), s2))>;
def : Ternary<"BIT_ALIGN_INT", BITALIGN>;
def : Ternary<"BYTE_ALIGN_INT", BYTEALIGN>;
def : Ternary<"LERP_UINT", U4LERP>;
def : Ternary<"SAD_ACCUM_UINT", SAD>;
def : Ternary<"SAD_ACCUM_HI_UINT", SADHI>;

//===--- Comparisons ---===//

def : Binary<"SETE_INT", IEQ>;
def : Binary<"SETNE_INT", INE>;
def : Binary<"SETGE_INT", IGE>;
def : Printed<"SETGT_INT", (ILT s1, s0)>;
def : Binary<"SETGE_UINT", UGE>;
def : Printed<"SETGT_UINT", (ULT s1, s0)>;
def : Binary<"SETE_DX10", EQ>;
def : Binary<"SETNE_DX10", NE>;
def : Binary<"SETGE_DX10", GE>;
def : Printed<"SETGT_DX10", (LT s1, s0)>;
def : Printed<"SETE", (SetIf<"eq"> s0, s1)>;
def : Printed<"SETNE_FLOAT", (SetIf<"ne"> s0, s1)>;
def : Printed<"SETGE_FLOAT", (SetIf<"ge"> s0, s1)>;
def : Printed<"SETGT_FLOAT", (SetIf<"gt"> s0, s1)>;

def : Printed<"CNDE_INT", (CMOV_LOGICAL s0, s2, s1)>;
def : Printed<"CNDGE_INT", (CMOV_LOGICAL (IGE s0, 0), s1, s2)>;
def : Printed<"CNDGT_INT", (CMOV_LOGICAL (ILT 0, s0), s1, s2)>;
def : Printed<"CNDE", (ChooseIf<"eq"> s0, s1, s2)>;
def : Printed<"CNDGE", (ChooseIf<"ge"> s0, s1, s2)>;
def : Printed<"CNDGT", (ChooseIf<"gt"> s0, s1, s2)>;

//===--- Floats ---===//

def : Unary<"FLT_TO_INT", FTOI>;
def : Unary<"FLT_TO_UINT", FTOU>;
def : Printed<"FLT_TO_INT_FLOOR", (FTOI (ROUND_NEGINF s0))>;
def : Unary<"INT_TO_FLT", ITOF>;
def : Unary<"UINT_TO_FLT", UTOF>;
def : Unary<"FLT32_TO_FLT16", F2F16>;
def : Unary<"FLT16_TO_FLT32", F162F>;
foreach byte = 0...3 in
  def : Unary<"UBYTE"#byte#"_FLT", !cast<Instruction>("UNPACK"#byte)>;

def : Binary<"ADD", ADD>;
def : Binary<"MUL", MUL>;
def : Printed<"MUL_IEEE", (Ieee<MUL> s0, s1)>;
def : Ternary<"MULADD", MAD>;
def : Printed<"MULADD_IEEE", (Ieee<MAD> s0, s1, s2)>;
def : Ternary<"FMA", FMA>;
def : Binary<"MIN", MIN>;
def : Binary<"MAX", MAX>;
def : Printed<"MIN_DX10", (Ieee<MIN> s0, s1)>;
def : Printed<"MAX_DX10", (Ieee<MAX> s0, s1)>;
def : Printed<"DOT4", (DP4 (Lanes s0, s1, s2, s3), (Lanes s4, s5, s6, s7))>;
def : Printed<"DOT4_IEEE", (Ieee<DP4> (Lanes s0, s1, s2, s3), (Lanes s4, s5, s6, s7))>;

def : Unary<"FRACT", FRC>;
def : Unary<"RNDNE", ROUND_NEAREST>;
def : Unary<"FLOOR", ROUND_NEGINF>;
def : Unary<"CEIL", ROUND_PLUSINF>;
def : Unary<"TRUNC", ROUND_Z>;

def : Printed<"RECIP_IEEE", (ToInfinity<RCP> s0)>;
def : Unary<"RECIPSQRT_IEEE", RSQ_VEC>;
def : Unary<"RECIP_CLAMPED", RCP>;
def : Unary<"RECIPSQRT_CLAMPED", RSQ>;
def : Unary<"SQRT_IEEE", SQRT_VEC>;
def : Unary<"EXP_IEEE", EXP_VEC>;
def : Unary<"LOG_IEEE", LOG_VEC>;
def : Printed<"SIN", (SIN_VEC (Ieee<MUL> s0, "6.283185307179586"))>;
def : Printed<"COS", (COS_VEC (Ieee<MUL> s0, "6.283185307179586"))>;

//===--- Doubles ---===//

defvar A = (Lanes s0, s1);
defvar B = (Lanes s2, s3);

def : Unary<"FLT32_TO_FLT64", F2D>;
def : Printed<"FLT64_TO_FLT32", (D2F A)>;
def : Printed<"ADD_64", (DADD A, B)>;
def : Printed<"MUL_64", (DMUL A, B)>;
def : Printed<"FMA_64", (DMAD A, B, (Lanes s4, s5))>;
def : Printed<"MIN_64", (DMIN A, B)>;
def : Printed<"MAX_64", (DMAX A, B)>;
def : Printed<"FRACT_64", (DFRAC A)>;
def : Printed<"SQRT_64", (DSQRT A)>;
def : Printed<"RECIP_64", (ToInfinity<DRCP> A)>;
def : Printed<"RECIPSQRT_64", (ToInfinity<DRSQ> A)>;
def : Printed<"SETE_64", (DEQ A, B)>;
def : Printed<"SETNE_64", (DNE A, B)>;
def : Printed<"SETGE_64", (DGE A, B)>;
def : Printed<"SETGT_64", (DLT B, A)>;

// AMD IL's arithmetic instructions and what they compute.

def Not : Fragment<(Xor p, -1)>;

//===--- Integers ---===//

def High : Fragment<(Low (LShr p, (ZExt 32)))>;
def Signed24 : Fragment<(AShr (Shl p, 8), 8)>;
def Blend : Fragment<(Or (And p, q), (And (Not p), r))>;
def FieldMask : Fragment<(IntAlu<"bfm_int", "nn"> p, q)>;
def UMax : Fragment<(Select (IsULT p, q), q, p)>;
def Funnel : Call<"llvm.fshr.i32", "nnn", "i">;
def Sad : IntAlu<"sad_accum_uint", "nnn">;

def IADD : Integer<"ii", (Add a, b)>;
def ISUB : Integer<"ii", (Sub a, b)>; // Not in the guide, but CAL programs use it.
def INEGATE : Integer<"i", (Sub 0, a)>;
def ICARRY : Integer<"ii", (IntAlu<"addc_uint", "nn"> a, b)>;
def IBORROW : Integer<"ii", (IntAlu<"subb_uint", "nn"> a, b)>;
foreach sign = ["I", "U"] in {
  def sign#MUL : Integer<"ii", (Mul a, b)>;
  def sign#MAD : Integer<"iii", (Add (Mul a, b), c)>;
}
def IMUL_HIGH : Integer<"ii", (IntAlu<"mulhi_int", "nn"> a, b)>;
def UMUL_HIGH : Integer<"ii", (IntAlu<"mulhi_uint", "nn"> a, b)>;
def IMUL24 : Integer<"ii", (Mul (Signed24 a), (Signed24 b))>;
def IMAD24 : Integer<"iii", (Add (Mul (Signed24 a), (Signed24 b)), c)>;
def IMUL24_HIGH : Integer<"ii", (IntAlu<"mulhi_int", "nn"> (Signed24 a), (Signed24 b))>;
def UMUL24 : Integer<"ii", (IntAlu<"mul_uint24", "nn"> a, b)>;
def UMAD24 : Integer<"iii", (IntAlu<"muladd_uint24", "nnn"> a, b, c)>;
def UMUL24_HIGH : Integer<"ii", (IntAlu<"mulhi_uint24", "nn"> a, b)>;
// Dividing by zero gives all ones, as in Direct3D 10.
def UDIV : Integer<"ii", (Select (IsEQ b, 0), -1, (UDiv a, (UMax b, 1)))>;
def UMOD : Integer<"ii", (Select (IsEQ b, 0), -1, (URem a, (UMax b, 1)))>;

// The instructions that come in both widths.
multiclass Widths<string name, dag meaning> {
  def NAME#name : Integer<"ii", meaning>;
  def NAME#"64"#name : Integer<"ll", meaning>;
}
defm I : Widths<"EQ", (Mask (IsEQ a, b))>;
defm I : Widths<"NE", (Mask (IsNE a, b))>;
defm I : Widths<"LT", (Mask (IsSLT a, b))>;
defm I : Widths<"GE", (Mask (IsSGE a, b))>;
defm U : Widths<"LT", (Mask (IsULT a, b))>;
defm U : Widths<"GE", (Mask (IsUGE a, b))>;
defm I : Widths<"MIN", (Select (IsSLT a, b), a, b)>;
defm I : Widths<"MAX", (Select (IsSLT a, b), b, a)>;
defm U : Widths<"MIN", (Select (IsULT a, b), a, b)>;
defm U : Widths<"MAX", (UMax a, b)>;
def I64ADD : Integer<"ll", (Add a, b)>;
def I64NEGATE : Integer<"l", (Sub (ZExt 0), a)>;

multiclass Shifts<string name, Primitive shift> {
  def NAME#name : Integer<"ii", (shift a, (And b, 31))>;
  def NAME#"64"#name : Integer<"li", (shift a, (ZExt (And bx, 63)))>;
}
defm I : Shifts<"SHL", Shl>;
defm I : Shifts<"SHR", AShr>;
defm U : Shifts<"SHR", LShr>;

def AND : Integer<"ii", (And a, b)>;
def IAND : Integer<"ii", (And a, b)>;
def IOR : Integer<"ii", (Or a, b)>;
def IXOR : Integer<"ii", (Xor a, b)>;
def INOT : Integer<"i", (Not a)>;
def ICBITS : Integer<"i", (Call<"llvm.ctpop.i32", "n", "i"> a)>;
def UBIT_REVERSE : Integer<"i", (Call<"llvm.bitreverse.i32", "n", "i"> a)>;
def FFB_LO : Integer<"i", (IntAlu<"ffbl_int", "n"> a)>;
def FFB_HI : Integer<"i", (IntAlu<"ffbh_uint", "n"> a)>;
def FFB_SHI : Integer<"i", (IntAlu<"ffbh_int", "n"> a)>;
def IBIT_EXTRACT : Integer<"iii", (IntAlu<"bfe_int", "nnn"> c, b, a)>;
def UBIT_EXTRACT : Integer<"iii", (IntAlu<"bfe_uint", "nnn"> c, b, a)>;
def UBIT_INSERT : Integer<"iiii", (Blend (FieldMask a, b), (Shl c, (And b, 31)), d)>;
def BITALIGN : Integer<"iii", (Funnel a, b, c)>;
def BYTEALIGN : Integer<"iii", (Funnel a, b, (Shl c, 3))>;

def U4LERP : Integer<"iii", (IntAlu<"lerp_uint", "nnn"> a, b, c)>;
def SAD : Integer<"iii", (Sad a, b, c)>;
def SADHI : Integer<"iii", (IntAlu<"sad_accum_hi_uint", "nnn"> a, b, c)>;
def SAD4 : Integer<"iii", (Sad aw, bw, (Sad az, bz, (Sad ay, by, (Sad ax, bx, cx))))>;

//===--- Conversions ---===//

def Floor : Call<"llvm.floor.f32", "r", "f">;
def Ceil : Call<"llvm.ceil.f32", "r", "f">;
def Trunc : Call<"llvm.trunc.f32", "r", "f">;
def Nearest : Call<"llvm.roundeven.f32", "r", "f">;
// LLVM's own conversions would make a value out of range poison.
// FLT_TO_INT by itself would not saturate.
def ToInt : Call<"llvm.fptosi.sat.i32.f32", "r", "i">;
def ToUint : Fragment<(IntAlu<"flt_to_uint", "r"> (Trunc p))>;
def ToByte : Fragment<(Shl (And (ToUint p), 255), q)>;

def FTOI : Integer<"f", (ToInt (Trunc a))>;
def FTOI_FLR : Integer<"f", (ToInt (Floor a))>;
def FTOI_RPI : Integer<"f", (ToInt (Floor (FAdd a, "0.5")))>;
def FTOU : Integer<"f", (ToUint a)>;
def ITOF : Real<"i", (SIToFP a)>;
def UTOF : Real<"i", (UIToFP a)>;
def F2F16 : Integer<"f", (IntAlu<"flt32_to_flt16", "r"> a)>;
def F162F : Real<"i", (FloatAlu<"flt16_to_flt32", "n"> a)>;
def F2D : Real<"f", (FPExt ax)>;
def D2F : Real<"d", (FPTrunc a)>;
def F_2_U4 : Integer<"f", (Or (Or (ToByte ax, 0), (ToByte ay, 8)),
                              (Or (ToByte az, 16), (ToByte aw, 24)))>;
foreach byte = 0...3 in
  def UNPACK#byte : Real<"i", (UIToFP (And (LShr a, !mul(byte, 8)), 255))>;

//===--- Floats ---===//

def Abs : Call<"llvm.fabs.f32", "r", "f">;
def Fract : FloatAlu<"fract", "r">;
def Exp2 : FloatAlu<"exp_ieee", "r">;
def Log2 : FloatAlu<"log_ieee", "r">;
def Sqrt : FloatAlu<"sqrt_ieee", "r">;
def Rsq : FloatAlu<"recipsqrt_ieee", "r">;
def Sign : Fragment<(Select (IsOLT p, 0), "-1.0", (Select (IsOEQ p, 0), 0, "1.0"))>;

// Without _ieee, zero times anything is zero.
def Product : Fragment<(Select Has<_ieee>, (FMul p, q), (FloatAlu<"mul", "rr"> p, q))>;
def Dot2 : Fragment<(FAdd (Product ax, p), (Product ay, q))>;
def Dot3 : Fragment<(FAdd (Dot2 p, q), (Product az, r))>;
def DotAB : Fragment<(FAdd (Dot3 bx, by, bz), (Product aw, bw))>;
def Square : Fragment<(FMul p, p)>;
def Squares : Fragment<(FAdd (FAdd (Square p), (Square q)), (Square r))>;
def Power : Fragment<(Exp2 (FloatAlu<"mul", "rr"> q, (Log2 p)))>;

// The hardware takes angles in turns, from -0.5 to 0.5.
def OffWhole : Fragment<(FSub p, (Nearest p))>;
def Turns : Fragment<(OffWhole (FMul p, "0.15915494309189535"))>;
def Sin : Fragment<(FloatAlu<"sin", "r"> (Turns p))>;
def Cos : Fragment<(FloatAlu<"cos", "r"> (Turns p))>;

// The result p, unless _zeroop replaces it with zero or with r because q holds.
def AtZero : Fragment<(Select Has<_zeroop, "fltmax">, (Select q, r, p),
                      (Select Has<_zeroop, "zero">, (Select q, (Xor r, r), p), p))>;
defvar FloatMax = "3.4028234663852886e38";
defvar FloatLeast = !strconcat("-", FloatMax);
defvar DoubleMax = "1.7976931348623157e308d";
defvar DoubleLeast = !strconcat("-", DoubleMax);
def Reciprocal : Fragment<(AtZero (FloatAlu<"recip_ieee", "r"> p), (IsOEQ p, 0), FloatMax)>;
def ReciprocalRoot : Fragment<(AtZero (Rsq p), (IsOEQ p, 0), FloatMax)>;
def Logarithm : Fragment<(AtZero q, (IsOEQ p, 0), FloatLeast)>;

def MOV : Real<"f", (Same a)>;
def INVARIANT_MOVE : Real<"f", (Same a)>;
def CMOV : Real<"ff", (Select (IsOEQ a, 0), old, b)>;
def CMOV_LOGICAL : Real<"iff", (Select (IsNE a, 0), b, c)>;
def CMP : Real<"fff", (Select (Relation a, (Select Has<_cmpval, "0.0">, "0.0",
                                           (Select Has<_cmpval, "0.5">, "0.5",
                                           (Select Has<_cmpval, "1.0">, "1.0",
                                           (Select Has<_cmpval, "-0.5">, "-0.5", "-1.0"))))), b, c),
               [_relop, _cmpval]>;
def SET : Real<"ff", (Select (Relation a, b), "1.0", 0), [_relop]>;

multiclass Comparison<Primitive test> {
  def "" : Integer<"ff", (Mask (test a, b))>;
  def D#NAME : Integer<"dd", (Mask (test a, b))>;
}
defm EQ : Comparison<IsOEQ>;
defm NE : Comparison<IsUNE>;
defm LT : Comparison<IsOLT>;
defm GE : Comparison<IsOGE>;

def ADD : Real<"ff", (FAdd a, b)>;
def SUB : Real<"ff", (FSub a, b)>;
def MUL : Real<"ff", (Product a, b), [_ieee]>;
def MAD : Real<"fff", (Select Has<_ieee>, (FloatAlu<"muladd_ieee", "rrr"> a, b, c),
                                          (FloatAlu<"muladd", "rrr"> a, b, c)), [_ieee]>;
def FMA : Real<"fff", (Call<"llvm.fma.f32", "rrr", "f"> a, b, c)>;
def DIV : Real<"ff", (AtZero (FDiv a, b), (IsOEQ b, 0),
                             (Select (IsOLT a, 0), FloatLeast, FloatMax)), [_zeroop]>;
def MOD : Real<"ff", (Select (IsOEQ b, 0), a, (FSub a, (FMul b, (Trunc (FDiv a, b))))), [_ieee]>;
foreach name = ["min", "max"] in
  def !toupper(name) : Real<"ff", (Select Has<_ieee>, (FloatAlu<name#"_dx10", "rr"> a, b),
                                                      (FloatAlu<name, "rr"> a, b)), [_ieee]>;
def AtLeast : Fragment<(Select (IsOLT p, q), q, p)>;
def AtMost : Fragment<(Select (IsOGT p, q), q, p)>;
def CLAMP : Real<"fff", (AtMost (AtLeast a, b), c)>;
def LRP : Real<"fff", (FAdd (FMul b, a), (FMul c, (FSub "1.0", a)))>;
def ABS : Real<"f", (Abs a)>;
def SGN : Real<"f", (Sign a)>;

def FRC : Real<"f", (Fract a)>;
def FLR : Real<"f", (Floor a)>;
def CLG : Real<"f", (Ceil a)>;
def TRC : Real<"f", (Trunc a)>;
def RND : Real<"f", (Floor (FAdd a, "0.5"))>;
def ROUND_NEAREST : Real<"f", (Nearest a)>;
def ROUND_NEGINF : Real<"f", (Floor a)>;
def ROUND_PLUSINF : Real<"f", (Ceil a)>;
def ROUND_Z : Real<"f", (Trunc a)>;

// Each of these reads lane w and has a twin that works on all four.
multiclass ScalarAndVector<dag of_w, dag of_each, list<Control> controls = []> {
  def "" : Real<"f", of_w, controls>;
  def _VEC : Real<"f", of_each>;
}
defm RCP : ScalarAndVector<(Reciprocal aw), (FloatAlu<"recip_ieee", "r"> a), [_zeroop]>;
defm RSQ : ScalarAndVector<(ReciprocalRoot aw), (Rsq a), [_zeroop]>;
defm LOG : ScalarAndVector<(Logarithm aw, (Log2 aw)), (Log2 a), [_zeroop]>;
defm SQRT : ScalarAndVector<(Sqrt aw), (Sqrt a)>;
defm EXP : ScalarAndVector<(Exp2 aw), (Exp2 a)>;
defm SIN : ScalarAndVector<(Sin aw), (Sin a)>;
defm COS : ScalarAndVector<(Cos aw), (Cos a)>;
def LN : Real<"f", (Logarithm aw, (FMul (Log2 aw), "0.6931471805599453")), [_zeroop]>;
def EXN : Real<"f", (Exp2 (FMul aw, "1.4426950408889634"))>;
def POW : Real<"ff", (Power aw, bw)>;
def TAN : Real<"f", (FDiv (Sin aw), (Cos aw))>;
foreach name = ["asin", "acos", "atan"] in
  def !toupper(name) : Real<"f", (Call<"_Z4"#name#"f", "r", "f"> aw)>;
def PIREDUCE : Real<"f", (FMul (Turns a), "6.283185307179586")>;
def SINCOS : Vector<"f", [(Cos aw), (Sin aw), (old), (old)]>;
def EXPP : Vector<"f", [(Exp2 (Floor aw)), (Fract aw), (Exp2 aw), (Same "1.0")]>;
defvar LogW = (Logarithm aw, (Log2 aw));
def LOGP : Vector<"f", [(Floor LogW), (FDiv aw, (Exp2 (Floor LogW))), LogW, (Same "1.0")],
                  [_zeroop]>;

def DP2 : Real<"ff", (Dot2 bx, by), [_ieee]>;
def DP2ADD : Real<"fff", (FAdd (Dot2 bx, by), cz), [_ieee]>;
def DP3 : Real<"ff", (Dot3 bx, by, bz), [_ieee]>;
def DP4 : Real<"ff", (DotAB), [_ieee]>;
def LEN : Real<"f", (Sqrt (FAdd (Squares ax, ay, az), (Square aw)))>;
def DIST : Real<"ff", (Sqrt (FAdd (Squares (FSub ax, bx), (FSub ay, by), (FSub az, bz)),
                                  (Square (FSub aw, bw))))>;
def NRM : Real<"f", (FMul a, (ReciprocalRoot (FAdd (Squares ax, ay, az),
                                                   (Select Has<_nrm4>, (Square aw), 0)))),
               [_nrm3, _nrm4, _zeroop]>;
def CRS : Vector<"ff", [(FSub (FMul ay, bz), (FMul az, by)), (FSub (FMul az, bx), (FMul ax, bz)),
                        (FSub (FMul ax, by), (FMul ay, bx)), (old)]>;
def DST : Vector<"ff", [(Same "1.0"), (Product ay, by), (Same az), (Same bw)]>;
def FACEFORWARD : Real<"fff", (FMul c, (Sign (DotAB)))>;
def REFLECT : Real<"ff", (FSub (Select Has<_normalize>,
                                       (FMul (FAdd (Squares bx, by, bz), (Square bw)), a), a),
                               (FMul (FMul (DotAB), "2.0"), b)), [_normalize]>;
def LIT : Vector<"f", [(Same "1.0"), (Select (IsOGT ax, 0), ax, 0),
                       (Select (And (IsOGT ax, 0), (IsOGT ay, 0)),
                               (Power ay, (AtMost (AtLeast aw, "-128.0"), "128.0")), 0),
                       (Same "1.0")]>;

//===--- Doubles ---===//

class DoubleAlu<string name> : Call<"__amdil_"#name, "r", "d">;
// The chips' own root and reciprocal of a double have only its high word.
def Root : Call<"llvm.sqrt.f64", "r", "d">;

def DADD : Real<"dd", (FAdd a, b)>;
def DMUL : Real<"dd", (FMul a, b)>;
def DDIV : Real<"dd", (Select Has<_zeroop>,
                              (AtZero (FDiv a, b), (IsOEQ b, "0d"),
                                      (Select (IsOLT a, "0d"), DoubleLeast, DoubleMax)),
                              (FDiv a, b)), [_zeroop]>;
def DMAD : Real<"ddd", (Call<"llvm.fma.f64", "rrr", "d"> a, b, c)>;
def DMIN : Real<"dd", (Call<"llvm.minnum.f64", "rr", "d"> a, b)>;
def DMAX : Real<"dd", (Call<"llvm.maxnum.f64", "rr", "d"> a, b)>;
def DFRAC : Real<"d", (DoubleAlu<"fract_64"> a)>;
def DSQRT : Real<"d", (Root a)>;
def DRCP : Real<"d", (AtZero (FDiv "1d", a), (IsOEQ a, "0d"), DoubleMax), [_zeroop]>;
def DRSQ : Real<"d", (AtZero (FDiv "1d", (Root a)), (IsOEQ a, "0d"), DoubleMax), [_zeroop]>;
def DLDEXP : Real<"di", (Call<"_Z5ldexpdi", "rn", "d"> a, bx)>;
def DMOV : Real<"d", (Same a)>;
// The guide's pseudo-code has the arms the other way round; this is Direct3D's dmovc.
def DMOVC : Real<"idd", (Select (IsNE ax, 0), b, c)>;

// Of a double that is zero or denormal, p; of an infinity or NaN, q; of any other, r.
defvar Exponent = (And (LShr (High a), 20), 0x7ff);
def ByClass : Fragment<(Select (IsEQ Exponent, 0), p, (Select (IsEQ Exponent, 0x7ff), q, r))>;
def DFREXP : Vector<"d", [(Same 0), (ByClass 0, -1, (Sub Exponent, 1022)), (ByClass 0, 0, (Low a)),
                          (ByClass (And (High a), 0x80000000), 0xfff80000,
                                   (Blend 0x7ff00000, 0x3fe00000, (High a)))]>;

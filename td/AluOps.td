// The ALU operations, LDS included: their codes, slots and properties in each family.

// Where in a group an operation can go. In C each is AMDIL_<record name>.
class Slots<int index, string doc> {
  int Index = index;
  string Doc = doc;
}

def SLOTS_ABSENT : Slots<0, "The family lacks the operation.">;
def SLOTS_ANY : Slots<1, "Its destination channel's slot, or t.">;
def SLOTS_VECTOR : Slots<2, "Its destination channel's slot.">;
def SLOTS_TRANS : Slots<3, "Slot t.">;
def SLOTS_X : Slots<4, "Slot x.">;
def SLOTS_PAIR : Slots<5, "Both x and y, or both z and w.">;
def SLOTS_XYZ : Slots<6, "Repeated in x, y and z, and in w to write w.">;
def SLOTS_XYZW : Slots<7, "All four vector slots.">;
def SLOTS_BELOW_W : Slots<8, "Slot x, y or z, since it takes the result of the next.">;
def SLOTS_BELOW_Z : Slots<9, "Slot x or y, since it takes the result of the next but one.">;
def SLOTS_W : Slots<10, "Slot w.">;

class AluFlag<string doc> : Flag<doc>;

def ALU_HAS_FLOAT_SOURCES : AluFlag<"Negation and absolute value apply to its sources.">;
def ALU_HAS_FLOAT_RESULT : AluFlag<"Clamping and the output modifier apply to its result.">;
def ALU_HAS_NO_RESULT : AluFlag<"It gives no value for a GPR, PV or PS.">;
def ALU_IS_COMMUTATIVE : AluFlag<"Its first two sources can be swapped.">;
def ALU_IS_PREDICATE_SET : AluFlag<"It can update the predicate and the execute mask.">;
def ALU_IS_KILL : AluFlag<"It discards pixels.">;
def ALU_IS_64_BIT : AluFlag<"It needs a chip with doubles.">;
def ALU_IS_MOVA : AluFlag<"It loads the address register.">;
def ALU_IS_REDUCTION : AluFlag<"Its four slots give one result, which is forwarded as PV.X.">;
def ALU_IS_DOUBLE_ROOT : AluFlag<"From a high and a low word, it gives only a high one.">;
def ALU_READS_PARAMETER : AluFlag<"Its last source is a pixel shader's parameter.">;
def ALU_IS_LDS : AluFlag<"It accesses local memory.">;
def ALU_ONLY_READS_LDS : AluFlag<"It leaves local memory as it was.">;
def ALU_FILLS_QUEUE_A : AluFlag<"It pushes a result on LDS queue A.">;
def ALU_FILLS_QUEUE_B : AluFlag<"It pushes a result on LDS queue B.">;

defvar Integer = []<AluFlag>;
defvar FromFloat = [ALU_HAS_FLOAT_SOURCES];
defvar ToFloat = [ALU_HAS_FLOAT_RESULT];
defvar Float = FromFloat # ToFloat;
defvar Commutes = [ALU_IS_COMMUTATIVE];
defvar Wide = [ALU_IS_64_BIT];
defvar NoResult = [ALU_HAS_NO_RESULT];
defvar SetsPredicate = [ALU_IS_PREDICATE_SET];
defvar Kills = [ALU_IS_KILL];
defvar Reduces = [ALU_IS_REDUCTION];
defvar LoadsAddress = [ALU_IS_MOVA];
defvar Interpolates = ToFloat # [ALU_READS_PARAMETER];
defvar Muladd = Float # Commutes;
defvar DoubleRoot = Float # Wide # [ALU_IS_DOUBLE_ROOT];

// Slots on R600, R700, Evergreen and Cayman.
defvar AnySlot = [SLOTS_ANY, SLOTS_ANY, SLOTS_ANY, SLOTS_VECTOR];
defvar VectorSlot = !listsplat(SLOTS_VECTOR, 4);
defvar SlotX = !listsplat(SLOTS_X, 4);
defvar SlotW = !listsplat(SLOTS_W, 4);
defvar BelowW = !listsplat(SLOTS_BELOW_W, 4);
defvar BelowZ = !listsplat(SLOTS_BELOW_Z, 4);
defvar SlotPair = !listsplat(SLOTS_PAIR, 4);
defvar FourSlots = !listsplat(SLOTS_XYZW, 4);
defvar Trans = !listsplat(SLOTS_TRANS, 3);
defvar Transcendental = Trans # [SLOTS_XYZ];
defvar Multiplier = Trans # [SLOTS_XYZW];
defvar Converter = Trans # [SLOTS_VECTOR];
defvar Shifter = [SLOTS_TRANS, SLOTS_ANY, SLOTS_ANY, SLOTS_VECTOR];

// `early` is the code on R600 and R700, and `late` the one from Evergreen on.
class AluOp<int sources, int early, int late, list<Slots> slots, list<AluFlag> flags,
            list<Family> families = AllFamilies>
    : Operation<!substr(NAME, !size("ALU_")), !if(!eq(sources, 3), FORMAT_ALU_OP3, FORMAT_ALU_OP2),
                CodeIn<early, families>.Codes[0...1] # CodeIn<late, families>.Codes[2...3]> {
  int NumSources = sources;
  list<Slots> SlotsIn = slots;
  list<AluFlag> Flags = flags;
}

class CommonOp<int sources, int number, list<AluFlag> flags>
    : AluOp<sources, number, number, AnySlot, flags>;
class EarlyOp<int sources, int number, list<Slots> slots, list<AluFlag> flags>
    : AluOp<sources, number, -1, slots, flags>;
class LateOp<int sources, int number, list<AluFlag> flags, list<Slots> slots = VectorSlot,
             list<Family> families = FromEvergreen>
    : AluOp<sources, -1, number, slots, flags, families>;

//===--- Float arithmetic ---===//

def ALU_ADD : CommonOp<2, 0x00, Float # Commutes>;
def ALU_MUL : CommonOp<2, 0x01, Float # Commutes>;
def ALU_MUL_IEEE : CommonOp<2, 0x02, Float # Commutes>;
def ALU_MAX : CommonOp<2, 0x03, Float>;
def ALU_MIN : CommonOp<2, 0x04, Float>;
def ALU_MAX_DX10 : CommonOp<2, 0x05, Float # Commutes>;
def ALU_MIN_DX10 : CommonOp<2, 0x06, Float # Commutes>;
def ALU_FRACT : CommonOp<1, 0x10, Float>;
def ALU_TRUNC : CommonOp<1, 0x11, Float>;
def ALU_CEIL : CommonOp<1, 0x12, Float>;
def ALU_RNDNE : CommonOp<1, 0x13, Float>;
def ALU_FLOOR : CommonOp<1, 0x14, Float>;
def ALU_FMA : LateOp<3, 0x07, Float # Commutes>;
def ALU_MULADD : AluOp<3, 0x10, 0x14, AnySlot, Muladd>;
def ALU_MULADD_M2 : AluOp<3, 0x11, 0x15, AnySlot, Muladd>;
def ALU_MULADD_M4 : AluOp<3, 0x12, 0x16, AnySlot, Muladd>;
def ALU_MULADD_D2 : AluOp<3, 0x13, 0x17, AnySlot, Muladd>;
def ALU_MULADD_IEEE : AluOp<3, 0x14, 0x18, AnySlot, Muladd>;
def ALU_MUL_LIT : AluOp<3, 0x0C, 0x1F, Converter, Float>;
def ALU_MUL_LIT_M2 : EarlyOp<3, 0x0D, Converter, Float>;
def ALU_MUL_LIT_M4 : EarlyOp<3, 0x0E, Converter, Float>;
def ALU_MUL_LIT_D2 : EarlyOp<3, 0x0F, Converter, Float>;
def ALU_MULADD_IEEE_M2 : EarlyOp<3, 0x15, AnySlot, Muladd>;
def ALU_MULADD_IEEE_M4 : EarlyOp<3, 0x16, AnySlot, Muladd>;
def ALU_MULADD_IEEE_D2 : EarlyOp<3, 0x17, AnySlot, Muladd>;

//===--- Integer arithmetic and bits ---===//

def ALU_ASHR_INT : AluOp<2, 0x70, 0x15, Shifter, Integer> { let Spelling = "ASHR"; }
def ALU_LSHR_INT : AluOp<2, 0x71, 0x16, Shifter, Integer> { let Spelling = "LSHR"; }
def ALU_LSHL_INT : AluOp<2, 0x72, 0x17, Shifter, Integer> { let Spelling = "LSHL"; }
def ALU_AND_INT : CommonOp<2, 0x30, Commutes>;
def ALU_OR_INT : CommonOp<2, 0x31, Commutes>;
def ALU_XOR_INT : CommonOp<2, 0x32, Commutes>;
def ALU_NOT_INT : CommonOp<1, 0x33, Integer>;
def ALU_ADD_INT : CommonOp<2, 0x34, Commutes>;
def ALU_SUB_INT : CommonOp<2, 0x35, Integer>;
def ALU_MAX_INT : CommonOp<2, 0x36, Commutes>;
def ALU_MIN_INT : CommonOp<2, 0x37, Commutes>;
def ALU_MAX_UINT : CommonOp<2, 0x38, Commutes>;
def ALU_MIN_UINT : CommonOp<2, 0x39, Commutes>;
def ALU_BFREV_INT : LateOp<1, 0x51, Integer, AnySlot>;
def ALU_ADDC_UINT : LateOp<2, 0x52, Commutes, AnySlot>;
def ALU_SUBB_UINT : LateOp<2, 0x53, Integer, AnySlot>;
def ALU_MUL_INT24 : LateOp<2, 0x5B, Commutes, VectorSlot, [CAYMAN]>;
def ALU_MULHI_INT24 : LateOp<2, 0x5C, Commutes, VectorSlot, [CAYMAN]>;
def ALU_MULLO_INT : AluOp<2, 0x73, 0x8F, Multiplier, Commutes>;
def ALU_MULHI_INT : AluOp<2, 0x74, 0x90, Multiplier, Commutes>;
def ALU_MULLO_UINT : AluOp<2, 0x75, 0x91, Multiplier, Commutes>;
def ALU_MULHI_UINT : AluOp<2, 0x76, 0x92, Multiplier, Commutes> { let Spelling = "MULHI"; }
def ALU_RECIP_INT : AluOp<1, 0x77, 0x93, Transcendental, Integer, UpToEvergreen>;
def ALU_RECIP_UINT : AluOp<1, 0x78, 0x94, Transcendental, Integer, UpToEvergreen>;
def ALU_BFM_INT : LateOp<2, 0xA0, Integer>;
def ALU_BCNT_INT : LateOp<1, 0xAA, Integer>;
def ALU_FFBH_UINT : LateOp<1, 0xAB, Integer>;
def ALU_FFBL_INT : LateOp<1, 0xAC, Integer>;
def ALU_FFBH_INT : LateOp<1, 0xAD, Integer>;
def ALU_MULHI_UINT24 : LateOp<2, 0xB2, Commutes>;
def ALU_MBCNT_32HI_INT : LateOp<1, 0xB3, Integer>;
def ALU_MUL_UINT24 : LateOp<2, 0xB5, Commutes>;
def ALU_BFE_UINT : LateOp<3, 0x04, Integer>;
def ALU_BFE_INT : LateOp<3, 0x05, Integer>;
def ALU_BFI_INT : LateOp<3, 0x06, Integer>;
def ALU_MULADD_INT24 : LateOp<3, 0x08, Commutes, VectorSlot, [CAYMAN]>;
def ALU_LERP_UINT : LateOp<3, 0x0B, Integer>;
def ALU_BIT_ALIGN_INT : LateOp<3, 0x0C, Integer>;
def ALU_BYTE_ALIGN_INT : LateOp<3, 0x0D, Integer>;
def ALU_SAD_ACCUM_UINT : LateOp<3, 0x0E, Integer>;
def ALU_SAD_ACCUM_HI_UINT : LateOp<3, 0x0F, Integer>;
def ALU_MULADD_UINT24 : LateOp<3, 0x10, Commutes>;

//===--- Comparisons and selects ---===//

def ALU_SETE : CommonOp<2, 0x08, Float # Commutes>;
def ALU_SETGT : CommonOp<2, 0x09, Float>;
def ALU_SETGE : CommonOp<2, 0x0A, Float>;
def ALU_SETNE : CommonOp<2, 0x0B, Float # Commutes>;
def ALU_SETE_DX10 : CommonOp<2, 0x0C, FromFloat # Commutes>;
def ALU_SETGT_DX10 : CommonOp<2, 0x0D, FromFloat>;
def ALU_SETGE_DX10 : CommonOp<2, 0x0E, FromFloat>;
def ALU_SETNE_DX10 : CommonOp<2, 0x0F, FromFloat # Commutes>;
def ALU_SETE_INT : CommonOp<2, 0x3A, Commutes>;
def ALU_SETGT_INT : CommonOp<2, 0x3B, Integer>;
def ALU_SETGE_INT : CommonOp<2, 0x3C, Integer>;
def ALU_SETNE_INT : CommonOp<2, 0x3D, Commutes>;
def ALU_SETGT_UINT : CommonOp<2, 0x3E, Integer>;
def ALU_SETGE_UINT : CommonOp<2, 0x3F, Integer>;
def ALU_CNDE : AluOp<3, 0x18, 0x19, AnySlot, Float>;
def ALU_CNDGT : AluOp<3, 0x19, 0x1A, AnySlot, Float>;
def ALU_CNDGE : AluOp<3, 0x1A, 0x1B, AnySlot, Float>;
def ALU_CNDE_INT : CommonOp<3, 0x1C, Integer>;
def ALU_CNDGT_INT : CommonOp<3, 0x1D, Integer>;
def ALU_CNDGE_INT : CommonOp<3, 0x1E, Integer>;

//===--- Predicates and kills ---===//

def ALU_PRED_SETGT_UINT : CommonOp<2, 0x1E, SetsPredicate>;
def ALU_PRED_SETGE_UINT : CommonOp<2, 0x1F, SetsPredicate>;
def ALU_PRED_SETE : CommonOp<2, 0x20, Float # SetsPredicate # Commutes>;
def ALU_PRED_SETGT : CommonOp<2, 0x21, Float # SetsPredicate>;
def ALU_PRED_SETGE : CommonOp<2, 0x22, Float # SetsPredicate>;
def ALU_PRED_SETNE : CommonOp<2, 0x23, Float # SetsPredicate # Commutes>;
def ALU_PRED_SET_INV : CommonOp<1, 0x24, Float # SetsPredicate>;
def ALU_PRED_SET_POP : CommonOp<2, 0x25, Float # SetsPredicate>;
def ALU_PRED_SET_CLR : CommonOp<0, 0x26, Float # SetsPredicate>;
def ALU_PRED_SET_RESTORE : CommonOp<1, 0x27, Float # SetsPredicate>;
def ALU_PRED_SETE_PUSH : CommonOp<2, 0x28, Float # SetsPredicate>;
def ALU_PRED_SETGT_PUSH : CommonOp<2, 0x29, Float # SetsPredicate>;
def ALU_PRED_SETGE_PUSH : CommonOp<2, 0x2A, Float # SetsPredicate>;
def ALU_PRED_SETNE_PUSH : CommonOp<2, 0x2B, Float # SetsPredicate>;
def ALU_KILLE : CommonOp<2, 0x2C, Float # Kills # Commutes>;
def ALU_KILLGT : CommonOp<2, 0x2D, Float # Kills>;
def ALU_KILLGE : CommonOp<2, 0x2E, Float # Kills>;
def ALU_KILLNE : CommonOp<2, 0x2F, Float # Kills # Commutes>;
def ALU_KILLGT_UINT : CommonOp<2, 0x40, Kills>;
def ALU_KILLGE_UINT : CommonOp<2, 0x41, Kills>;
def ALU_PRED_SETE_INT : CommonOp<2, 0x42, SetsPredicate # Commutes>;
def ALU_PRED_SETGT_INT : CommonOp<2, 0x43, SetsPredicate>;
def ALU_PRED_SETGE_INT : CommonOp<2, 0x44, SetsPredicate>;
def ALU_PRED_SETNE_INT : CommonOp<2, 0x45, SetsPredicate # Commutes>;
def ALU_KILLE_INT : CommonOp<2, 0x46, Kills # Commutes>;
def ALU_KILLGT_INT : CommonOp<2, 0x47, Kills>;
def ALU_KILLGE_INT : CommonOp<2, 0x48, Kills>;
def ALU_KILLNE_INT : CommonOp<2, 0x49, Kills # Commutes>;
def ALU_PRED_SETE_PUSH_INT : CommonOp<2, 0x4A, SetsPredicate>;
def ALU_PRED_SETGT_PUSH_INT : CommonOp<2, 0x4B, SetsPredicate>;
def ALU_PRED_SETGE_PUSH_INT : CommonOp<2, 0x4C, SetsPredicate>;
def ALU_PRED_SETNE_PUSH_INT : CommonOp<2, 0x4D, SetsPredicate>;
def ALU_PRED_SETLT_PUSH_INT : CommonOp<2, 0x4E, SetsPredicate>;
def ALU_PRED_SETLE_PUSH_INT : CommonOp<2, 0x4F, SetsPredicate>;

//===--- Conversions ---===//

def ALU_FLT_TO_INT
    : AluOp<1, 0x6B, 0x50, [SLOTS_TRANS, SLOTS_TRANS, SLOTS_ANY, SLOTS_VECTOR], FromFloat>;
def ALU_FLT_TO_INT_TRUNC : LateOp<1, 0x5D, FromFloat, VectorSlot, [CAYMAN]>;
def ALU_FLT_TO_UINT : AluOp<1, 0x79, 0x9A, Converter, FromFloat>;
def ALU_INT_TO_FLT : AluOp<1, 0x6C, 0x9B, Converter, ToFloat>;
def ALU_UINT_TO_FLT : AluOp<1, 0x6D, 0x9C, Converter, ToFloat>;
def ALU_FLT32_TO_FLT16_RTZ : LateOp<1, 0xA1, FromFloat, VectorSlot, [CAYMAN]>;
def ALU_FLT32_TO_FLT16 : LateOp<1, 0xA2, FromFloat>;
def ALU_FLT16_TO_FLT32 : LateOp<1, 0xA3, ToFloat>;
def ALU_UBYTE0_FLT : LateOp<1, 0xA4, ToFloat>;
def ALU_UBYTE1_FLT : LateOp<1, 0xA5, ToFloat>;
def ALU_UBYTE2_FLT : LateOp<1, 0xA6, ToFloat>;
def ALU_UBYTE3_FLT : LateOp<1, 0xA7, ToFloat>;
def ALU_FLT_TO_UINT4 : LateOp<1, 0xAE, FromFloat, FourSlots>;
def ALU_FLT_TO_INT_RPI : LateOp<1, 0xB0, FromFloat>;
def ALU_FLT_TO_INT_FLOOR : LateOp<1, 0xB1, FromFloat>;
def ALU_OFFSET_TO_FLT : LateOp<1, 0xB4, ToFloat>;

//===--- Transcendentals ---===//

def ALU_EXP_IEEE : AluOp<1, 0x61, 0x81, Transcendental, Float>;
def ALU_LOG_CLAMPED : AluOp<1, 0x62, 0x82, Transcendental, Float>;
def ALU_LOG_IEEE : AluOp<1, 0x63, 0x83, Transcendental, Float>;
def ALU_RECIP_CLAMPED : AluOp<1, 0x64, 0x84, Transcendental, Float>;
def ALU_RECIP_FF : AluOp<1, 0x65, 0x85, Transcendental, Float>;
def ALU_RECIP_IEEE : AluOp<1, 0x66, 0x86, Transcendental, Float>;
def ALU_RECIPSQRT_CLAMPED : AluOp<1, 0x67, 0x87, Transcendental, Float>;
def ALU_RECIPSQRT_FF : AluOp<1, 0x68, 0x88, Transcendental, Float>;
def ALU_RECIPSQRT_IEEE : AluOp<1, 0x69, 0x89, Transcendental, Float>;
def ALU_SQRT_IEEE : AluOp<1, 0x6A, 0x8A, Transcendental, Float>;
def ALU_SIN : AluOp<1, 0x6E, 0x8D, Transcendental, Float>;
def ALU_COS : AluOp<1, 0x6F, 0x8E, Transcendental, Float>;

//===--- Across slots ---===//

def ALU_DOT_IEEE : LateOp<2, 0xAF, Float, BelowW>;
def ALU_BCNT_ACCUM_PREV_INT : LateOp<1, 0xB6, Integer, BelowW>;
def ALU_MBCNT_32LO_ACCUM_PREV_INT : LateOp<1, 0xB7, Integer, BelowW>;
def ALU_DOT4 : AluOp<2, 0x50, 0xBE, FourSlots, Float # Reduces>;
def ALU_DOT4_IEEE : AluOp<2, 0x51, 0xBF, FourSlots, Float # Reduces>;
def ALU_CUBE : AluOp<2, 0x52, 0xC0, FourSlots, Float>;
def ALU_MAX4 : AluOp<1, 0x53, 0xC1, FourSlots, Float # Reduces>;
def ALU_SAD_ACCUM_PREV_UINT : LateOp<2, 0xCF, Integer, BelowW>;
def ALU_DOT : LateOp<2, 0xD0, Float, BelowW>;
def ALU_MUL_PREV : LateOp<1, 0xD1, Float, BelowZ>;
def ALU_MUL_IEEE_PREV : LateOp<1, 0xD2, Float, BelowZ>;
def ALU_ADD_PREV : LateOp<1, 0xD3, Float, BelowZ>;
def ALU_MULADD_PREV : LateOp<2, 0xD4, Float, BelowZ>;
def ALU_MULADD_IEEE_PREV : LateOp<2, 0xD5, Float, BelowZ>;

//===--- Doubles ---===//

def ALU_RECIP_64 : LateOp<2, 0x95, DoubleRoot, Transcendental>;
def ALU_RECIP_CLAMPED_64 : LateOp<2, 0x96, DoubleRoot, Transcendental>;
def ALU_RECIPSQRT_64 : LateOp<2, 0x97, DoubleRoot, Transcendental>;
def ALU_RECIPSQRT_CLAMPED_64 : LateOp<2, 0x98, DoubleRoot, Transcendental>;
def ALU_SQRT_64 : LateOp<2, 0x99, DoubleRoot, Transcendental>;
def ALU_SETE_64 : LateOp<2, 0xB8, FromFloat # Wide, SlotPair>;
def ALU_SETNE_64 : LateOp<2, 0xB9, FromFloat # Wide, SlotPair>;
def ALU_SETGT_64 : LateOp<2, 0xBA, FromFloat # Wide, SlotPair>;
def ALU_SETGE_64 : LateOp<2, 0xBB, FromFloat # Wide, SlotPair>;
def ALU_MIN_64 : LateOp<2, 0xBC, Float # Wide, SlotPair>;
def ALU_MAX_64 : LateOp<2, 0xBD, Float # Wide, SlotPair>;
def ALU_FREXP_64 : AluOp<1, 0x07, 0xC4, FourSlots, FromFloat # Wide>;
def ALU_LDEXP_64 : AluOp<2, 0x7A, 0xC5, SlotPair, Float # Wide>;
def ALU_FRACT_64 : AluOp<1, 0x7B, 0xC6, SlotPair, Float # Wide>;
def ALU_PRED_SETGT_64 : AluOp<2, 0x7C, 0xC7, SlotPair, FromFloat # SetsPredicate # Wide>;
def ALU_PRED_SETE_64 : AluOp<2, 0x7D, 0xC8, SlotPair, FromFloat # SetsPredicate # Wide>;
def ALU_PRED_SETGE_64 : AluOp<2, 0x7E, 0xC9, SlotPair, FromFloat # SetsPredicate # Wide>;
def ALU_MUL_64 : AluOp<2, 0x1B, 0xCA, FourSlots, Float # Wide>;
def ALU_ADD_64 : AluOp<2, 0x17, 0xCB, SlotPair, Float # Wide>;
def ALU_FLT64_TO_FLT32 : AluOp<1, 0x1C, 0xCD, SlotPair, Float # Wide>;
def ALU_FLT32_TO_FLT64 : AluOp<1, 0x1D, 0xCE, SlotPair, Float # Wide>;
def ALU_CNDNE_64 : LateOp<3, 0x09, Float # Wide, SlotPair>;
def ALU_FMA_64 : LateOp<3, 0x0A, Float # Wide, FourSlots>;
def ALU_MULADD_64 : EarlyOp<3, 0x08, FourSlots, Float # Wide>;
def ALU_MULADD_64_M2 : EarlyOp<3, 0x09, FourSlots, Float # Wide>;
def ALU_MULADD_64_M4 : EarlyOp<3, 0x0A, FourSlots, Float # Wide>;
def ALU_MULADD_64_D2 : EarlyOp<3, 0x0B, FourSlots, Float # Wide>;

//===--- Interpolation ---===//

def ALU_INTERP_XY : LateOp<2, 0xD6, Interpolates, FourSlots>;
def ALU_INTERP_ZW : LateOp<2, 0xD7, Interpolates, FourSlots>;
def ALU_INTERP_X : LateOp<2, 0xD8, Interpolates, SlotPair>;
def ALU_INTERP_Z : LateOp<2, 0xD9, Interpolates, SlotPair>;
def ALU_INTERP_LOAD_P0 : LateOp<1, 0xE0, Interpolates>;
def ALU_INTERP_LOAD_P10 : LateOp<1, 0xE1, Interpolates>;
def ALU_INTERP_LOAD_P20 : LateOp<1, 0xE2, Interpolates>;

//===--- Moves and control ---===//

def ALU_MOV : CommonOp<1, 0x19, Float>;
def ALU_NOP : CommonOp<0, 0x1A, NoResult>;
def ALU_GROUP_BARRIER : LateOp<0, 0x54, NoResult, SlotX>;
def ALU_GROUP_SEQ_BEGIN : LateOp<0, 0x55, NoResult, AnySlot, [EVERGREEN]>;
def ALU_GROUP_SEQ_END : LateOp<0, 0x56, NoResult, AnySlot, [EVERGREEN]>;
def ALU_SET_MODE : LateOp<2, 0x57, NoResult, AnySlot>;
def ALU_SET_CF_IDX0 : LateOp<0, 0x58, NoResult, AnySlot, [EVERGREEN]>;
def ALU_SET_CF_IDX1 : LateOp<0, 0x59, NoResult, AnySlot, [EVERGREEN]>;
def ALU_SET_LDS_SIZE : LateOp<2, 0x5A, NoResult, AnySlot>;
def ALU_MOVA_INT : AluOp<1, 0x18, 0xCC, VectorSlot, LoadsAddress # NoResult>;
def ALU_STORE_FLAGS : LateOp<1, 0xDA, Integer, SlotW>;
def ALU_LOAD_STORE_FLAGS : LateOp<1, 0xDB, Integer, SlotW>;
def ALU_LDS_1A : LateOp<2, 0xDC, NoResult>;
def ALU_LDS_1A1D : LateOp<2, 0xDD, NoResult>;
def ALU_LDS_2A : LateOp<2, 0xDF, NoResult>;
def ALU_MOVA : EarlyOp<1, 0x15, VectorSlot, FromFloat # LoadsAddress # NoResult>;
def ALU_MOVA_FLOOR : EarlyOp<1, 0x16, VectorSlot, FromFloat # LoadsAddress # NoResult>;
def ALU_MOVA_GPR_INT : AluOp<1, 0x60, -1, Transcendental, LoadsAddress # NoResult, UpToR700>;

//===--- Local memory ---===//

// All share the three-source code 0x11, and are told apart by a second field.
class LdsOp<int sources, int number, list<AluFlag> flags = []>
    : LateOp<sources, !or(0x11, !shl(number, 5)), [ALU_IS_LDS] # NoResult # flags, SlotX> {
  let InFormat = FORMAT_ALU_LDS;
}

defvar ReadsOnly = [ALU_ONLY_READS_LDS];
defvar OneResult = [ALU_FILLS_QUEUE_A];
defvar TwoResults = [ALU_FILLS_QUEUE_A, ALU_FILLS_QUEUE_B];

multiclass LdsAtomic<int sources, int number> {
  def "" : LdsOp<sources, number>;
  def _RET : LdsOp<sources, !add(number, 32), OneResult>;
}

defm ALU_LDS_ADD : LdsAtomic<2, 0x00>;
defm ALU_LDS_SUB : LdsAtomic<2, 0x01>;
defm ALU_LDS_RSUB : LdsAtomic<2, 0x02>;
defm ALU_LDS_INC : LdsAtomic<2, 0x03>;
defm ALU_LDS_DEC : LdsAtomic<2, 0x04>;
defm ALU_LDS_MIN_INT : LdsAtomic<2, 0x05>;
defm ALU_LDS_MAX_INT : LdsAtomic<2, 0x06>;
defm ALU_LDS_MIN_UINT : LdsAtomic<2, 0x07>;
defm ALU_LDS_MAX_UINT : LdsAtomic<2, 0x08>;
defm ALU_LDS_AND : LdsAtomic<2, 0x09>;
defm ALU_LDS_OR : LdsAtomic<2, 0x0A>;
defm ALU_LDS_XOR : LdsAtomic<2, 0x0B>;
defm ALU_LDS_MSKOR : LdsAtomic<3, 0x0C>;
def ALU_LDS_WRITE : LdsOp<2, 0x0D>;
def ALU_LDS_WRITE_REL : LdsOp<3, 0x0E>;
def ALU_LDS_WRITE2 : LdsOp<3, 0x0F>;
def ALU_LDS_CMP_STORE : LdsOp<3, 0x10>;
def ALU_LDS_CMP_STORE_SPF : LdsOp<3, 0x11>;
def ALU_LDS_BYTE_WRITE : LdsOp<2, 0x12>;
def ALU_LDS_SHORT_WRITE : LdsOp<2, 0x13>;
def ALU_LDS_XCHG_RET : LdsOp<2, 0x2D, OneResult>;
def ALU_LDS_XCHG_REL_RET : LdsOp<3, 0x2E, TwoResults>;
def ALU_LDS_XCHG2_RET : LdsOp<3, 0x2F, TwoResults>;
def ALU_LDS_CMP_XCHG_RET : LdsOp<3, 0x30, OneResult>;
def ALU_LDS_CMP_XCHG_SPF_RET : LdsOp<3, 0x31, OneResult>;
def ALU_LDS_READ_RET : LdsOp<1, 0x32, OneResult # ReadsOnly>;
def ALU_LDS_READ_REL_RET : LdsOp<1, 0x33, TwoResults # ReadsOnly>;
def ALU_LDS_READ2_RET : LdsOp<2, 0x34, TwoResults # ReadsOnly>;
def ALU_LDS_READWRITE_RET : LdsOp<3, 0x35, OneResult>;
def ALU_LDS_BYTE_READ_RET : LdsOp<1, 0x36, OneResult # ReadsOnly>;
def ALU_LDS_UBYTE_READ_RET : LdsOp<1, 0x37, OneResult # ReadsOnly>;
def ALU_LDS_SHORT_READ_RET : LdsOp<1, 0x38, OneResult # ReadsOnly>;
def ALU_LDS_USHORT_READ_RET : LdsOp<1, 0x39, OneResult # ReadsOnly>;

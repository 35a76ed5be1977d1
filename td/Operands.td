// Named values of operand fields. In C each is AMDIL_<record name>.

class NamedValue<int value, string spelling> {
  int Value = value;
  string Spelling = spelling;
}

// ALU source selects other than GPRs and constants.
class Source<int value, string spelling = !substr(NAME, !size("SRC_")),
             list<Family> families = FromEvergreen> : NamedValue<value, spelling> {
  list<Family> Families = families;
}

def SRC_LDS_BASE_ADDR : Source<217, families = [CAYMAN]>;
def SRC_LDS_SIZE : Source<218, families = [CAYMAN]>;
def SRC_LDS_OQ_A : Source<219, "OQA">;
def SRC_LDS_OQ_B : Source<220, "OQB">;
def SRC_LDS_OQ_A_POP : Source<221, "OQAP">;
def SRC_LDS_OQ_B_POP : Source<222, "OQBP">;
def SRC_LDS_DIRECT_A : Source<223>;
def SRC_LDS_DIRECT_B : Source<224>;
def SRC_CLAUSE_GLOBAL : Source<225, families = [CAYMAN]>;
def SRC_TIME_HI : Source<227>;
def SRC_TIME_LO : Source<228>;
def SRC_MASK_HI : Source<229>;
def SRC_MASK_LO : Source<230>;
def SRC_HW_WAVE_ID : Source<231>;
def SRC_SIMD_ID : Source<232>;
def SRC_SE_ID : Source<233>;
def SRC_HW_THREADGRP_ID : Source<234>;
def SRC_WAVE_ID_IN_GRP : Source<235>;
def SRC_NUM_THREADGRP_WAVES : Source<236>;
def SRC_HW_ALU_ODD : Source<237>;
def SRC_LOOP_IDX : Source<238>;
def SRC_PARAM_BASE_ADDR : Source<240>;
def SRC_NEW_PRIM_MASK : Source<241>;
def SRC_PRIM_MASK_HI : Source<242>;
def SRC_PRIM_MASK_LO : Source<243>;
def SRC_ONE_DOUBLE_LOW : Source<244, families = AllFamilies>;
def SRC_ONE_DOUBLE_HIGH : Source<245, families = AllFamilies>;
def SRC_HALF_DOUBLE_LOW : Source<246, families = AllFamilies>;
def SRC_HALF_DOUBLE_HIGH : Source<247, families = AllFamilies>;
def SRC_ZERO : Source<248, "0.0", AllFamilies>;
def SRC_ONE : Source<249, "1.0", AllFamilies>;
def SRC_ONE_INT : Source<250, "1", AllFamilies>;
def SRC_MINUS_ONE_INT : Source<251, "-1", AllFamilies>;
def SRC_HALF : Source<252, "0.5", AllFamilies>;
def SRC_LITERAL : Source<253, "literal", AllFamilies>;
def SRC_PV : Source<254, "PV", AllFamilies>;
def SRC_PS : Source<255, "PS", AllFamilies>;

// What MEM_RAT does. An operation that returns the old value is the plain one plus 32.
class RatOp<int value, list<Family> families = FromEvergreen>
    : NamedValue<value, !substr(NAME, !size("RAT_OP_"))> {
  list<Family> Families = families;
}

multiclass RatAtomic<int value, list<Family> families = FromEvergreen> {
  def "" : RatOp<value, families>;
  def _RTN : RatOp<!add(value, 32), families>;
}

defm RAT_OP_NOP : RatAtomic<0>;
def RAT_OP_STORE_TYPED : RatOp<1>;
def RAT_OP_STORE_RAW : RatOp<2, [EVERGREEN]>;
def RAT_OP_STORE_RAW_FDENORM : RatOp<3, [EVERGREEN]>;
defm RAT_OP_CMPXCHG_INT : RatAtomic<4>;
defm RAT_OP_CMPXCHG_FLT : RatAtomic<5, [EVERGREEN]>;
defm RAT_OP_CMPXCHG_FDENORM : RatAtomic<6, [EVERGREEN]>;
defm RAT_OP_ADD : RatAtomic<7>;
defm RAT_OP_SUB : RatAtomic<8>;
defm RAT_OP_RSUB : RatAtomic<9>;
defm RAT_OP_MIN_INT : RatAtomic<10>;
defm RAT_OP_MIN_UINT : RatAtomic<11>;
defm RAT_OP_MAX_INT : RatAtomic<12>;
defm RAT_OP_MAX_UINT : RatAtomic<13>;
defm RAT_OP_AND : RatAtomic<14>;
defm RAT_OP_OR : RatAtomic<15>;
defm RAT_OP_XOR : RatAtomic<16>;
defm RAT_OP_MSKOR : RatAtomic<17, [EVERGREEN]>;
defm RAT_OP_INC_UINT : RatAtomic<18>;
defm RAT_OP_DEC_UINT : RatAtomic<19>;
def RAT_OP_STORE_DWORD : RatOp<20, [CAYMAN]>;
def RAT_OP_STORE_SHORT : RatOp<21, [CAYMAN]>;
def RAT_OP_STORE_BYTE : RatOp<22, [CAYMAN]>;
def RAT_OP_XCHG_RTN : RatOp<34>;
def RAT_OP_XCHG_FDENORM_RTN : RatOp<35, [EVERGREEN]>;

// The layout of an element that a buffer fetch reads.
class DataFormat<int value> : NamedValue<value, !substr(NAME, !size("DATA_"))>;

def DATA_8 : DataFormat<1>;
def DATA_4_4 : DataFormat<2>;
def DATA_3_3_2 : DataFormat<3>;
def DATA_16 : DataFormat<5>;
def DATA_16_FLOAT : DataFormat<6>;
def DATA_8_8 : DataFormat<7>;
def DATA_5_6_5 : DataFormat<8>;
def DATA_6_5_5 : DataFormat<9>;
def DATA_1_5_5_5 : DataFormat<10>;
def DATA_4_4_4_4 : DataFormat<11>;
def DATA_5_5_5_1 : DataFormat<12>;
def DATA_32 : DataFormat<13>;
def DATA_32_FLOAT : DataFormat<14>;
def DATA_16_16 : DataFormat<15>;
def DATA_16_16_FLOAT : DataFormat<16>;
def DATA_8_24 : DataFormat<17>;
def DATA_8_24_FLOAT : DataFormat<18>;
def DATA_24_8 : DataFormat<19>;
def DATA_24_8_FLOAT : DataFormat<20>;
def DATA_10_11_11 : DataFormat<21>;
def DATA_10_11_11_FLOAT : DataFormat<22>;
def DATA_11_11_10 : DataFormat<23>;
def DATA_11_11_10_FLOAT : DataFormat<24>;
def DATA_2_10_10_10 : DataFormat<25>;
def DATA_8_8_8_8 : DataFormat<26>;
def DATA_10_10_10_2 : DataFormat<27>;
def DATA_32_32 : DataFormat<29>;
def DATA_32_32_FLOAT : DataFormat<30>;
def DATA_16_16_16_16 : DataFormat<31>;
def DATA_16_16_16_16_FLOAT : DataFormat<32>;
def DATA_32_32_32_32 : DataFormat<34>;
def DATA_32_32_32_32_FLOAT : DataFormat<35>;
def DATA_8_8_8 : DataFormat<44>;
def DATA_16_16_16 : DataFormat<45>;
def DATA_16_16_16_FLOAT : DataFormat<46>;
def DATA_32_32_32 : DataFormat<47>;
def DATA_32_32_32_FLOAT : DataFormat<48>;

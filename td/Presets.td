// What every submission of ours starts by setting. AMD's programming guide (page 7) asks for a
// draw's state before a dispatch too, and another program may have left anything there. These are
// the values that Mesa gives, in the graphics state as it does.

// Consecutive registers from `address` on.
class Preset<int address, list<int> values, list<Family> families = FromEvergreen> {
  int Address = address;
  list<int> Values = values;
  list<Family> Families = families;
}

// Registers that nothing else here needs.
class Other<int address, list<int> values, list<Family> families = FromEvergreen>
    : Register<address, [], !size(values)>, Preset<address, values, families>;
class Cleared<int address, int count = 1, list<Family> families = FromEvergreen>
    : Other<address, !listsplat(0, count), families>;

def PA_CL_ENHANCE : Other<0x8A14, [7]>;
def : Preset<SQ_GLOBAL_GPR_RESOURCE_MGMT.Address, [0, 0]>;
// Mesa keeps tessellation off one SIMD, for a fault of the hardware.
def : Preset<SQ_STATIC_THREAD_MGMT.Address, [0xFFFFFFFF, 0xFFFFFFFF, 0xFFFFFFFE]>;
def : Preset<SPI_CONFIG_CNTL.Address, [0]>;
def : Preset<SPI_CONFIG_CNTL_1.Address, [4]>;

//===--- Shaders ---===//

// With a size, the hardware may load constants from an address that is no longer valid.
def SQ_ALU_CONST_BUFFER_SIZE_PS : Cleared<0x28140, 16>;
def SQ_ALU_CONST_BUFFER_SIZE_VS : Cleared<0x28180, 16>;
def SQ_ALU_CONST_BUFFER_SIZE_GS : Cleared<0x281C0, 16>;
def SQ_ALU_CONST_BUFFER_SIZE_HS : Cleared<0x28F80, 16>;
def : Preset<SQ_ALU_CONST_BUFFER_SIZE_LS.Address, !listsplat(0, 16)>;
def SQ_PGM_RESOURCES_2_PS : Cleared<0x28848>;
def SQ_PGM_RESOURCES_2_VS : Cleared<0x28864>;
def SQ_PGM_RESOURCES_2_GS : Cleared<0x2887C>;
def SQ_PGM_RESOURCES_2_ES : Cleared<0x28894>;
def SQ_PGM_RESOURCES_FS : Cleared<0x288A8>;
def SQ_PGM_RESOURCES_2_HS : Cleared<0x288C0>;
def : Preset<SQ_PGM_RESOURCES_2_LS.Address, [0]>;
def : Preset<SQ_LDS_ALLOC.Address, [0, 0]>;
def : Preset<SQ_DYN_GPR_RESOURCE_LIMIT_1.Address, [0x3DEF7BDE], [EVERGREEN]>;
def SQ_VTX_SEMANTIC_CLEAR : Other<0x288F0, [0xFFFFFFFF]>;
def SQ_RING_ITEMSIZE : Cleared<0x28900, 6>;
def SQ_GS_VERT_ITEMSIZE : Cleared<0x2891C, 4>;
def SQ_VTX_BASE_VTX_LOC : Cleared<0x3CFF0>;
foreach stage = 0...4 in
  def : Preset<!add(SQ_LOOP_CONST.Address, !mul(stage, 32, 4)), [0x1000FFF]>;

def SX_MISC : Cleared<0x28350>;
def SX_SURFACE_SYNC : Other<0x28354, [15]>;
def SPI_THREAD_GROUPING : Cleared<0x286C8>;
def SPI_FOG_CNTL : Cleared<0x286DC>;
def SPI_PS_IN_CONTROL_2 : Cleared<0x286E4>;
def : Preset<SPI_COMPUTE_INPUT_CNTL.Address, [0]>;
def : Preset<GDS_ADDR_SIZE.Address, [0x3FFF], [CAYMAN]>;

//===--- Vertices ---===//

def VGT_MAX_VTX_INDX : Other<0x28400, [0xFFFFFFFF]>;
def VGT_MIN_VTX_INDX : Cleared<0x28404>;
def VGT_OUTPUT_PATH_CNTL : Cleared<0x28A10>;
def VGT_HOS_CNTL : Cleared<0x28A14>;
def VGT_HOS_MAX_TESS_LEVEL : Other<0x28A18, [0x42800000]>;
def VGT_HOS_MIN_TESS_LEVEL : Other<0x28A1C, [0x3F800000], [EVERGREEN]>;
def : Preset<VGT_HOS_MIN_TESS_LEVEL.Address, [0], [CAYMAN]>;
def VGT_HOS_REUSE_DEPTH : Other<0x28A20, [16]>;
def VGT_GROUP : Cleared<0x28A24, 7>;
def : Preset<VGT_GS_MODE.Address, [0]>;
def VGT_STRMOUT_DRAW_OPAQUE_OFFSET : Cleared<0x28B28>;
def : Preset<VGT_SHADER_STAGES_EN.Address, [0]>;
def VGT_LS_HS_CONFIG : Cleared<0x28B58>;
def VGT_LS_HS_SIZES : Cleared<0x28B5C, 4, [EVERGREEN]>;
def VGT_TF_PARAM : Cleared<0x28B6C>;
def VGT_STRMOUT_BUFFER_CONFIG : Cleared<0x28B98>;

//===--- Pixels ---===//

def DB_RENDER_OVERRIDE2 : Cleared<0x28010>;
def DB_STENCIL_CLEAR : Cleared<0x28028>;
// Linux would otherwise look for a depth buffer.
def : Preset<DB_DEPTH_CONTROL.Address, [0]>;
def DB_SRESULTS_COMPARE_STATE : Cleared<0x28AC0, 2>;
def DB_PRELOAD_CONTROL : Cleared<0x28AC8>;
def PA_SC_SCREEN_SCISSOR : Other<0x28030, [0, 0x40004000]>;
def PA_SC_WINDOW_OFFSET : Cleared<0x28200>;
def PA_SC_CLIPRECT_RULE : Other<0x2820C, [0xFFFF]>;
def PA_SC_EDGERULE : Other<0x28230, [0xAAAAAAAA]>;
def PA_SU_HARDWARE_SCREEN_OFFSET : Cleared<0x28234>;
def PA_SC_GENERIC_SCISSOR : Other<0x28240, [0, 0x40004000]>;
def PA_CL_NANINF_CNTL : Cleared<0x28820>;
def PA_SC_CENTROID_PRIORITY : Other<0x28BD4, [0x76543210, 0xFEDCBA98], [CAYMAN]>;

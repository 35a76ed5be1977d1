// The operations of fetch clauses: buffer, texture, scratch and global data share.

class FetchOp<Format format, int number, list<Family> families = AllFamilies>
    : Operation<!substr(NAME, !size("FETCH_OP_")), format, CodeIn<number, families>.Codes>;

def FETCH_OP_VFETCH : FetchOp<FORMAT_FETCH_VERTEX, 0x00>;
def FETCH_OP_SEMFETCH : FetchOp<FORMAT_FETCH_SEMANTIC, 0x01>;
def FETCH_OP_GET_BUFFER_RESINFO : FetchOp<FORMAT_FETCH_VERTEX, 0x0E, FromEvergreen>;

//===--- Textures ---===//

// From Evergreen on, INST_MOD picks a variant: fine or coarse gradients, a gather's channel.
class TextureOp<int number, list<Family> families = AllFamilies>
    : FetchOp<FORMAT_FETCH_TEXTURE, number, families> {
  let Spelling = "TEX_" # Mnemonic;
}

def FETCH_OP_LD : TextureOp<0x03>;
def FETCH_OP_GET_TEXTURE_RESINFO : TextureOp<0x04>;
def FETCH_OP_GET_NUMBER_OF_SAMPLES : TextureOp<0x05>;
def FETCH_OP_GET_LOD : TextureOp<0x06>;
def FETCH_OP_GET_GRADIENTS_H : TextureOp<0x07>;
def FETCH_OP_GET_GRADIENTS_V : TextureOp<0x08>;
def FETCH_OP_GET_LERP : TextureOp<0x09, UpToR700>;
def FETCH_OP_SET_TEXTURE_OFFSETS : TextureOp<0x09, FromEvergreen>;
def FETCH_OP_KEEP_GRADIENTS : TextureOp<0x0A, FromR700>;
def FETCH_OP_SET_GRADIENTS_H : TextureOp<0x0B>;
def FETCH_OP_SET_GRADIENTS_V : TextureOp<0x0C>;
def FETCH_OP_PASS : TextureOp<0x0D>;
def FETCH_OP_SET_CUBEMAP_INDEX : TextureOp<0x0E, UpToR700>;
def FETCH_OP_FETCH4 : TextureOp<0x0F, UpToR700>;
def FETCH_OP_SAMPLE : TextureOp<0x10>;
def FETCH_OP_SAMPLE_L : TextureOp<0x11>;
def FETCH_OP_SAMPLE_LB : TextureOp<0x12>;
def FETCH_OP_SAMPLE_LZ : TextureOp<0x13>;
def FETCH_OP_SAMPLE_G : TextureOp<0x14>;
def FETCH_OP_SAMPLE_G_L : TextureOp<0x15, UpToR700>;
def FETCH_OP_GATHER4 : TextureOp<0x15, FromEvergreen>;
def FETCH_OP_SAMPLE_G_LB : TextureOp<0x16>;
def FETCH_OP_SAMPLE_G_LZ : TextureOp<0x17, UpToR700>;
def FETCH_OP_GATHER4_O : TextureOp<0x17, FromEvergreen>;
def FETCH_OP_SAMPLE_C : TextureOp<0x18>;
def FETCH_OP_SAMPLE_C_L : TextureOp<0x19>;
def FETCH_OP_SAMPLE_C_LB : TextureOp<0x1A>;
def FETCH_OP_SAMPLE_C_LZ : TextureOp<0x1B>;
def FETCH_OP_SAMPLE_C_G : TextureOp<0x1C>;
def FETCH_OP_SAMPLE_C_G_L : TextureOp<0x1D, UpToR700>;
def FETCH_OP_GATHER4_C : TextureOp<0x1D, FromEvergreen>;
def FETCH_OP_SAMPLE_C_G_LB : TextureOp<0x1E>;
def FETCH_OP_SAMPLE_C_G_LZ : TextureOp<0x1F, UpToR700>;
def FETCH_OP_GATHER4_C_O : TextureOp<0x1F, FromEvergreen>;

//===--- Memory ---===//

// All share code 2, and are told apart by a second field.
class MemoryOp<int number, list<Family> families, Format format = FORMAT_FETCH_MEMORY>
    : FetchOp<format, !or(2, !shl(number, 5)), families>;

def FETCH_OP_READ_SCRATCH : MemoryOp<0, FromR700>;
def FETCH_OP_READ_REDUCT : MemoryOp<1, [R700]>;
def FETCH_OP_READ_MEM : MemoryOp<2, FromR700>;
def FETCH_OP_DS_LOCAL_WRITE : MemoryOp<4, [R700]>;
def FETCH_OP_DS_LOCAL_READ : MemoryOp<5, [R700]>;
def FETCH_OP_DS_GLOBAL_WRITE : MemoryOp<6, [R700]>;
def FETCH_OP_DS_GLOBAL_READ : MemoryOp<7, [R700]>;
def FETCH_OP_TF_WRITE : MemoryOp<5, FromEvergreen, FORMAT_FETCH_GDS>;

//===--- Global data share ---===//

// Memory operation 4, with a third field.
class GdsOp<int number> : MemoryOp<!or(4, !shl(number, 3)), FromEvergreen, FORMAT_FETCH_GDS>;

multiclass GdsAtomic<int number> {
  def "" : GdsOp<number>;
  def _RET : GdsOp<!add(number, 32)>;
}

defm FETCH_OP_GDS_ADD : GdsAtomic<0x00>;
defm FETCH_OP_GDS_SUB : GdsAtomic<0x01>;
defm FETCH_OP_GDS_RSUB : GdsAtomic<0x02>;
defm FETCH_OP_GDS_INC : GdsAtomic<0x03>;
defm FETCH_OP_GDS_DEC : GdsAtomic<0x04>;
defm FETCH_OP_GDS_MIN_INT : GdsAtomic<0x05>;
defm FETCH_OP_GDS_MAX_INT : GdsAtomic<0x06>;
defm FETCH_OP_GDS_MIN_UINT : GdsAtomic<0x07>;
defm FETCH_OP_GDS_MAX_UINT : GdsAtomic<0x08>;
defm FETCH_OP_GDS_AND : GdsAtomic<0x09>;
defm FETCH_OP_GDS_OR : GdsAtomic<0x0A>;
defm FETCH_OP_GDS_XOR : GdsAtomic<0x0B>;
defm FETCH_OP_GDS_MSKOR : GdsAtomic<0x0C>;
def FETCH_OP_GDS_WRITE : GdsOp<0x0D>;
def FETCH_OP_GDS_WRITE_REL : GdsOp<0x0E>;
def FETCH_OP_GDS_WRITE2 : GdsOp<0x0F>;
def FETCH_OP_GDS_CMP_STORE : GdsOp<0x10>;
def FETCH_OP_GDS_CMP_STORE_SPF : GdsOp<0x11>;
def FETCH_OP_GDS_BYTE_WRITE : GdsOp<0x12>;
def FETCH_OP_GDS_SHORT_WRITE : GdsOp<0x13>;
def FETCH_OP_GDS_XCHG_RET : GdsOp<0x2D>;
def FETCH_OP_GDS_XCHG_REL_RET : GdsOp<0x2E>;
def FETCH_OP_GDS_XCHG2_RET : GdsOp<0x2F>;
def FETCH_OP_GDS_CMP_XCHG_RET : GdsOp<0x30>;
def FETCH_OP_GDS_CMP_XCHG_SPF_RET : GdsOp<0x31>;
def FETCH_OP_GDS_READ_RET : GdsOp<0x32>;
def FETCH_OP_GDS_READ_REL_RET : GdsOp<0x33>;
def FETCH_OP_GDS_READ2_RET : GdsOp<0x34>;
def FETCH_OP_GDS_READWRITE_RET : GdsOp<0x35>;
def FETCH_OP_GDS_BYTE_READ_RET : GdsOp<0x36>;
def FETCH_OP_GDS_UBYTE_READ_RET : GdsOp<0x37>;
def FETCH_OP_GDS_SHORT_READ_RET : GdsOp<0x38>;
def FETCH_OP_GDS_USHORT_READ_RET : GdsOp<0x39>;
def FETCH_OP_GDS_ATOMIC_ORDERED_ALLOC : GdsOp<0x3F>;

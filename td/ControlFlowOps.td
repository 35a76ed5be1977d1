// The operations of the control-flow program.

class CfFlag<string doc> : Flag<doc>;

def CF_HAS_ALU_CLAUSE : CfFlag<"It runs an ALU clause.">;
def CF_HAS_FETCH_CLAUSE : CfFlag<"It runs a fetch clause.">;
def CF_HAS_TARGET : CfFlag<"Its address is that of a CF instruction.">;
def CF_STARTS_LOOP : CfFlag<"It pushes a loop frame.">;

class CfOp<Format format, list<int> codes, list<CfFlag> flags = []>
    : Operation<!substr(NAME, !size("CF_")), format, codes> {
  list<CfFlag> Flags = flags;
}

class FlowOp<int number, list<Family> families = AllFamilies, list<CfFlag> flags = []>
    : CfOp<FORMAT_CF_FLOW, CodeIn<number, families>.Codes, flags>;
class BranchOp<int number, list<Family> families = AllFamilies>
    : FlowOp<number, families, [CF_HAS_TARGET]>;
class LoopStartOp<int number> : FlowOp<number, AllFamilies, [CF_HAS_TARGET, CF_STARTS_LOOP]>;
class FetchClauseOp<int number, list<Family> families = AllFamilies>
    : FlowOp<number, families, [CF_HAS_FETCH_CLAUSE]>;
class AluClauseOp<int number, list<Family> families = AllFamilies>
    : CfOp<FORMAT_CF_ALU, CodeIn<number, families>.Codes, [CF_HAS_ALU_CLAUSE]>;

//===--- Clauses ---===//

def CF_TEX : FetchClauseOp<0x01>;
def CF_VTX : FetchClauseOp<0x02, UpToEvergreen>;
def CF_VTX_TC : FetchClauseOp<0x03, UpToR700>;
def CF_GDS : FetchClauseOp<0x03, FromEvergreen>;
// R700's manual reserves these three, and Mesa's table has them.
def CF_TEX_ACK : FetchClauseOp<0x1B, FromR700>;
def CF_VTX_ACK : FetchClauseOp<0x1C, [R700, EVERGREEN]>;
def CF_VTX_TC_ACK : FetchClauseOp<0x1D, [R700]>;
def CF_ALU : AluClauseOp<0x08>;
def CF_ALU_PUSH_BEFORE : AluClauseOp<0x09>;
def CF_ALU_POP_AFTER : AluClauseOp<0x0A>;
def CF_ALU_POP2_AFTER : AluClauseOp<0x0B>;
def CF_ALU_EXTENDED : CfOp<FORMAT_CF_ALU_EXTENDED, [-1, -1, 0x0C, 0x0C]>;
def CF_ALU_CONTINUE : AluClauseOp<0x0D, UpToEvergreen>;
def CF_ALU_REACTIVATE_BEFORE : AluClauseOp<0x0D, [CAYMAN]>;
def CF_ALU_BREAK : AluClauseOp<0x0E, UpToEvergreen>;
def CF_ALU_VALID_PIXEL_MODE : AluClauseOp<0x0E, [CAYMAN]>;
def CF_ALU_ELSE_AFTER : AluClauseOp<0x0F>;

//===--- Branches and loops ---===//

def CF_LOOP_START : LoopStartOp<0x04>;
def CF_LOOP_END : BranchOp<0x05> { let Spelling = "END_LOOP"; }
def CF_LOOP_START_DX10 : LoopStartOp<0x06>;
def CF_LOOP_START_NO_AL : LoopStartOp<0x07>;
def CF_LOOP_CONTINUE : BranchOp<0x08> { let Spelling = "CONTINUE"; }
def CF_LOOP_BREAK : BranchOp<0x09>;
def CF_JUMP : BranchOp<0x0A>;
def CF_PUSH : BranchOp<0x0B>;
def CF_PUSH_ELSE : BranchOp<0x0C, UpToR700>;
def CF_ELSE : BranchOp<0x0D>;
def CF_POP : BranchOp<0x0E>;
def CF_POP_JUMP : BranchOp<0x0F, UpToR700>;
def CF_POP_PUSH : BranchOp<0x10, UpToR700>;
def CF_POP_PUSH_ELSE : BranchOp<0x11, UpToR700>;
def CF_CALL : BranchOp<0x12>;
def CF_JUMPTABLE : BranchOp<0x1D, FromEvergreen>;
def CF_PUSH_WQM : BranchOp<0x22, [CAYMAN]>;
def CF_POP_WQM : BranchOp<0x23, [CAYMAN]>;
def CF_ELSE_WQM : BranchOp<0x24, [CAYMAN]>;
def CF_JUMP_ANY : BranchOp<0x25, [CAYMAN]>;

//===--- Other control ---===//

def CF_NOP : FlowOp<0x00>;
def CF_CALL_FS : FlowOp<0x13>;
def CF_RETURN : FlowOp<0x14>;
def CF_EMIT_VERTEX : FlowOp<0x15>;
def CF_EMIT_CUT_VERTEX : FlowOp<0x16>;
def CF_CUT_VERTEX : FlowOp<0x17>;
def CF_KILL : FlowOp<0x18>;
def CF_WAIT_ACK : FlowOp<0x1A, FromR700>;
def CF_WAVE_SYNC : CfOp<FORMAT_CF_WAVE_SYNC, [-1, -1, 0x1E, 0x1E]>;
def CF_HALT : FlowOp<0x1F, FromEvergreen>;
def CF_END : FlowOp<0x20, [CAYMAN]> { let Spelling = "CF_END"; }
def CF_LDS_DEALLOC : FlowOp<0x21, [CAYMAN]>;
def CF_REACTIVATE : FlowOp<0x26, [CAYMAN]>;
def CF_REACTIVATE_WQM : FlowOp<0x27, [CAYMAN]>;
def CF_INTERRUPT : FlowOp<0x28, [CAYMAN]>;
def CF_INTERRUPT_AND_SLEEP : FlowOp<0x29, [CAYMAN]>;
def CF_SET_PRIORITY : FlowOp<0x2A, [CAYMAN]>;

//===--- Exports and memory writes ---===//

def CF_MEM_STREAM0 : CfOp<FORMAT_CF_MEMORY, [0x20, 0x20, -1, -1]>;
def CF_MEM_STREAM1 : CfOp<FORMAT_CF_MEMORY, [0x21, 0x21, -1, -1]>;
def CF_MEM_STREAM2 : CfOp<FORMAT_CF_MEMORY, [0x22, 0x22, -1, -1]>;
def CF_MEM_STREAM3 : CfOp<FORMAT_CF_MEMORY, [0x23, 0x23, -1, -1]>;
def CF_MEM_SCRATCH : CfOp<FORMAT_CF_MEMORY, [0x24, 0x24, 0x50, 0x50]>;
def CF_MEM_REDUCT : CfOp<FORMAT_CF_MEMORY, [0x25, 0x25, -1, -1]>;
def CF_MEM_RING : CfOp<FORMAT_CF_MEMORY, [0x26, 0x26, 0x52, 0x52]>;
def CF_EXPORT : CfOp<FORMAT_CF_EXPORT, [0x27, 0x27, 0x53, 0x53]>;
def CF_EXPORT_DONE : CfOp<FORMAT_CF_EXPORT, [0x28, 0x28, 0x54, 0x54]>;
def CF_MEM_EXPORT : CfOp<FORMAT_CF_MEMORY, [0x3A, 0x3A, 0x55, 0x55]>;
def CF_MEM_RAT : CfOp<FORMAT_CF_RAT, [-1, -1, 0x56, 0x56]>;
def CF_MEM_RAT_CACHELESS : CfOp<FORMAT_CF_RAT, [-1, -1, 0x57, 0x57]>;
def CF_MEM_RING1 : CfOp<FORMAT_CF_MEMORY, [-1, -1, 0x58, 0x58]>;
def CF_MEM_RING2 : CfOp<FORMAT_CF_MEMORY, [-1, -1, 0x59, 0x59]>;
def CF_MEM_RING3 : CfOp<FORMAT_CF_MEMORY, [-1, -1, 0x5A, 0x5A]>;
def CF_MEM_MEM_COMBINED : CfOp<FORMAT_CF_MEMORY, [-1, -1, 0x5B, 0x5B]>;
def CF_MEM_RAT_COMBINED_CACHELESS : CfOp<FORMAT_CF_RAT, [-1, -1, 0x5C, 0x5C]>;
def CF_MEM_RAT_COMBINED : CfOp<FORMAT_CF_RAT, [-1, -1, -1, 0x5D]>;
def CF_EXPORT_DONE_END : CfOp<FORMAT_CF_EXPORT, [-1, -1, -1, 0x5E]>;

foreach stream = 0...3 in
  foreach buffer = 0...3 in
    def CF_MEM_STREAM # stream # _BUF # buffer
        : CfOp<FORMAT_CF_MEMORY,
               CodeIn<!add(0x40, !mul(stream, 4), buffer), FromEvergreen>.Codes>;

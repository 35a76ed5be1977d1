/* A C binding for LLVM's machine IR, in the manner of llvm-c. */
#ifndef AMDIL_MIR_BRIDGE_MIR_H
#define AMDIL_MIR_BRIDGE_MIR_H

#include <llvm-c/ExternC.h>
#include <llvm-c/Types.h>

LLVM_C_EXTERN_C_BEGIN

#include "Target/AMDIL/MIR/instr.h"

typedef struct MirFunction MirFunction; /* llvm::MachineFunction */
typedef struct MirBlock MirBlock;       /* llvm::MachineBasicBlock */
typedef struct MirInstr MirInstr;       /* llvm::MachineInstr */

/* Blocks. Their numbers stay the same, and below the limit, until mir_renumber_blocks. */
MirBlock *mir_first_block(MirFunction *function);
MirBlock *mir_next_block(MirBlock *block);
MirBlock *mir_previous_block(MirBlock *block);
MirBlock *mir_block(MirFunction *function, uint32_t number);
uint32_t mir_block_number(MirBlock *block);
uint32_t mir_block_limit(MirFunction *function);
void mir_renumber_blocks(MirFunction *function);
/* Goes last when `after` is null. */
MirBlock *mir_add_block(MirFunction *function, MirBlock *after);
void mir_move_block(MirBlock *block, MirBlock *after);
/* Also erases its instructions and the edges that leave it. */
void mir_erase_block(MirBlock *block);
/* Moves what follows `last` to a new block after this one, which is left without a terminator.
 * Phis in the successors are updated. */
MirBlock *mir_split_block(MirInstr *last);

/* Edges follow the terminators by themselves, as those are added, written, moved and erased. */
uint32_t mir_successor_count(MirBlock *block);
MirBlock *mir_successor(MirBlock *block, uint32_t index);
uint32_t mir_predecessor_count(MirBlock *block);
MirBlock *mir_predecessor(MirBlock *block, uint32_t index);

/* Instructions. The walks give null at the end of a block, and go inside bundles. */
MirInstr *mir_first(MirBlock *block);
MirInstr *mir_last(MirBlock *block);
MirInstr *mir_next(MirInstr *instr);
MirInstr *mir_previous(MirInstr *instr);
MirBlock *mir_parent(MirInstr *instr);
Opcode mir_opcode(MirInstr *instr);

/* Operands and fields beyond the opcode's counts are read as zero, and ignored when written. */
void mir_read(MirInstr *instr, Instr *contents);
/* A hint that it will soon be read. */
void mir_prefetch_operands(MirInstr *instr);
/* Changes the opcode, operands and fields in place; only what differs costs time. */
void mir_write(MirInstr *instr, const Instr *contents);
/* Takes the source location of `before`. */
MirInstr *mir_insert(MirInstr *before, const Instr *contents);
/* Takes the source location of the IR instruction `origin`, which may be null. */
MirInstr *mir_append(MirBlock *block, const Instr *contents, LLVMValueRef origin);
/* Goes last in the block when `before` is null. */
void mir_move(MirInstr *instr, MirBlock *block, MirInstr *before);
/* Moves all but the terminator to the end of a block that has none yet. */
void mir_move_body(MirBlock *from, MirBlock *to);
void mir_erase(MirInstr *instr);

/* A phi's sources are always values. It is placed first in its block. */
MirInstr *mir_add_phi(MirBlock *block, uint32_t result);
uint32_t mir_phi_count(MirInstr *phi);
uint32_t mir_phi_value(MirInstr *phi, uint32_t index);
MirBlock *mir_phi_block(MirInstr *phi, uint32_t index);
void mir_phi_add(MirInstr *phi, uint32_t value, MirBlock *from);
void mir_phi_set(MirInstr *phi, uint32_t index, uint32_t value, MirBlock *from);
void mir_phi_remove(MirInstr *phi, uint32_t index);

/* A bundle is an ALU group. */
bool mir_is_bundled_with_previous(MirInstr *instr);
void mir_bundle_with_previous(MirInstr *instr, bool bundled);

/* Values. */
enum { ANY_CHANNEL = 4 };
uint32_t mir_new_value(MirFunction *function);
uint32_t mir_value_count(MirFunction *function);
uint32_t mir_channel(MirFunction *function, uint32_t value);
void mir_set_channel(MirFunction *function, uint32_t value, uint32_t channel);
/* Null unless exactly one instruction defines it. */
MirInstr *mir_definition(MirFunction *function, uint32_t value);
/* Counts operands that read it, and stops counting at `limit`. */
uint32_t mir_use_count(MirFunction *function, uint32_t value, uint32_t limit);
/* Stores up to `limit` instructions that read it, one for each operand, and returns how many. */
uint32_t mir_users(MirFunction *function, uint32_t value, MirInstr **users, uint32_t limit);
/* Renames it everywhere, its definition included. */
void mir_rename_value(MirFunction *function, uint32_t from, uint32_t to);
/* Drops the claims that LLVM's verifier checks: one definition each, and liveness. */
void mir_leave_ssa(MirFunction *function);
/* Leaves the function as it was before selection: with no block and no value. */
void mir_start_over(MirFunction *function);

/* These raise an error in the LLVMContext, at the source line of an instruction if it has one. */
void mir_report_error(MirFunction *function, MirInstr *at, const char *message);
void ir_report_error(LLVMModuleRef module, LLVMValueRef function, LLVMValueRef at,
                     const char *message);
/* Runs LLVM's machine verifier, and raises what it finds as an error that names the pass. */
bool mir_verify(MirFunction *function, const char *after_pass);
/* Optimisation remarks (-pass-remarks-analysis=amdil). */
bool mir_wants_remarks(MirFunction *function);
void mir_remark(MirFunction *function, const char *const *keys, const uint32_t *figures,
                uint32_t count);

LLVM_C_EXTERN_C_END

#endif

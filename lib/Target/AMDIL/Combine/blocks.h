/* Edits of SSA code and its CFG that keep phis right. */
#ifndef AMDIL_COMBINE_BLOCKS_H
#define AMDIL_COMBINE_BLOCKS_H

#include "Target/AMDIL/MIR/cfg.h"
#include "Target/AMDIL/SSA/expr.h"

/* Makes an instruction, which may be a phi, read one value instead of another. */
void replace_source(MirInstr *user, uint32_t from, uint32_t to);

/* Moves all but the terminator of `from`, which has one predecessor, before that of `to`. */
void move_body(MirBlock *from, MirBlock *to);
/* Joins a block with its successor, if neither has another edge there. */
bool join_with_successor(MirBlock *block);

/* Turns branches with one possible outcome into jumps, drops the blocks that are then out of reach,
 * and joins those that follow each other. */
void tidy_blocks(Function *function);

#endif

/* The order and dominators of a function's blocks. Changing an edge makes them stale. */
#ifndef AMDIL_MIR_CFG_H
#define AMDIL_MIR_CFG_H

#include "Target/AMDIL/MIR/function.h"

enum { UNREACHED = UINT32_MAX };

/* Blocks are named by rank, their place in reverse postorder; the entry's is 0. */
typedef struct {
    uint32_t count;      /* Of reachable blocks. */
    MirBlock **blocks;   /* By rank. */
    uint32_t *rank;      /* By block number, or UNREACHED. */
    uint32_t *dominator; /* The immediate one, by rank. */
    /* A block dominates those whose `enter` lies in its [enter, leave). */
    uint32_t *enter, *leave;
} Cfg;

Cfg analyse_cfg(Function *function);

static inline uint32_t rank_of(const Cfg *cfg, MirBlock *block) {
    return cfg->rank[mir_block_number(block)];
}

static inline bool dominates(const Cfg *cfg, uint32_t above, uint32_t below) {
    return cfg->enter[above] <= cfg->enter[below] && cfg->enter[below] < cfg->leave[above];
}

/* The natural loops of a reducible CFG. A loop is named by its header's rank. */
typedef struct {
    uint32_t *innermost; /* By rank: the loop that holds the block, or UNREACHED. */
    uint32_t *parent;    /* By a header's rank: the loop around its loop, or UNREACHED. */
    uint32_t *depth;     /* By rank. */
} Loops;

Loops find_loops(Function *function, const Cfg *cfg);

/* Also drops their entries from phis. */
void erase_unreachable_blocks(Function *function);

static inline bool is_successor(MirBlock *block, MirBlock *other) {
    for (uint32_t i = mir_successor_count(block); i--;)
        if (mir_successor(block, i) == other)
            return true;
    return false;
}

/* The index of a phi's entry for a predecessor. */
uint32_t phi_entry(MirInstr *phi, MirBlock *from);
/* Changes only the phis of `block`. */
void rename_predecessor(MirBlock *block, MirBlock *from, MirBlock *to);

/* Returns a new block on the edge, which the phis of `to` then name. */
MirBlock *split_edge(Function *function, MirBlock *from, MirBlock *to);

/* Changes only the terminator of `block`, not the phis of either target. */
void retarget(MirBlock *block, MirBlock *from, MirBlock *to);

#endif

#include "Target/AMDIL/MIR/cfg.h"

typedef struct {
    MirBlock *block;
    uint32_t successors_left;
} Visit;

/* Visits the last successor first, so that the first one comes earlier in the result. */
static void order_blocks(Function *function, Cfg *cfg) {
    uint32_t limit = mir_block_limit(function->mir), depth = 0, first = limit;
    Visit *stack = ARENA_NEW(&function->arena, Visit, limit);
    MirBlock **order = ARENA_NEW(&function->arena, MirBlock *, limit);
    cfg->rank = ARENA_NEW(&function->arena, uint32_t, limit);
    for (uint32_t number = 0; number < limit; number++)
        cfg->rank[number] = UNREACHED;

    MirBlock *next = mir_first_block(function->mir);
    do {
        if (next && rank_of(cfg, next) == UNREACHED) {
            cfg->rank[mir_block_number(next)] = 0;
            stack[depth++] = (Visit){next, mir_successor_count(next)};
        }
        Visit *top = &stack[depth - 1];
        next = top->successors_left ? mir_successor(top->block, --top->successors_left) : NULL;
        if (!next)
            order[--first] = stack[--depth].block;
    } while (depth);

    cfg->blocks = order + first;
    cfg->count = limit - first;
    for (uint32_t rank = 0; rank < cfg->count; rank++)
        cfg->rank[mir_block_number(cfg->blocks[rank])] = rank;
}

static uint32_t common_dominator(const Cfg *cfg, uint32_t a, uint32_t b) {
    while (a != b) {
        if (a > b)
            a = cfg->dominator[a];
        else
            b = cfg->dominator[b];
    }
    return a;
}

/* One sweep is enough, because in a reducible CFG back edges change no dominator. */
static void find_dominators(Function *function, Cfg *cfg) {
    cfg->dominator = ARENA_NEW(&function->arena, uint32_t, cfg->count);
    cfg->enter = ARENA_NEW(&function->arena, uint32_t, cfg->count);
    cfg->leave = ARENA_NEW(&function->arena, uint32_t, cfg->count);
    for (uint32_t rank = 1; rank < cfg->count; rank++) {
        uint32_t found = UNREACHED;
        for (uint32_t i = mir_predecessor_count(cfg->blocks[rank]); i--;) {
            uint32_t from = rank_of(cfg, mir_predecessor(cfg->blocks[rank], i));
            if (from < rank)
                found = found == UNREACHED ? from : common_dominator(cfg, found, from);
        }
        cfg->dominator[rank] = found;
    }

    uint32_t *descendants = ARENA_NEW(&function->arena, uint32_t, cfg->count);
    for (uint32_t rank = cfg->count; --rank;)
        descendants[cfg->dominator[rank]] += descendants[rank] + 1;
    cfg->leave[0] = 1;
    for (uint32_t rank = 1; rank < cfg->count; rank++) {
        uint32_t *parent_end = &cfg->leave[cfg->dominator[rank]];
        cfg->enter[rank] = *parent_end;
        cfg->leave[rank] = *parent_end + 1;
        *parent_end += descendants[rank] + 1;
    }
}

Cfg analyse_cfg(Function *function) {
    Cfg cfg = {0};
    order_blocks(function, &cfg);
    find_dominators(function, &cfg);
    return cfg;
}

/* The header of the outermost loop found so far that holds the block, or the block itself. */
static uint32_t outermost(uint32_t *merged_into, uint32_t rank) {
    while (merged_into[rank] != rank)
        rank = merged_into[rank] = merged_into[merged_into[rank]];
    return rank;
}

Loops find_loops(Function *function, const Cfg *cfg) {
    Arena *arena = &function->arena;
    Loops loops = {ARENA_NEW(arena, uint32_t, cfg->count), ARENA_NEW(arena, uint32_t, cfg->count),
                   ARENA_NEW(arena, uint32_t, cfg->count)};
    uint32_t *merged_into = ARENA_NEW(arena, uint32_t, cfg->count);
    uint32_t *work = ARENA_NEW(arena, uint32_t, cfg->count);
    for (uint32_t rank = 0; rank < cfg->count; rank++) {
        loops.innermost[rank] = loops.parent[rank] = UNREACHED;
        merged_into[rank] = rank;
    }

    /* Inner headers come later, so their loops are complete when an outer one meets them. */
    for (uint32_t header = cfg->count; header--;) {
        uint32_t pending = 0;
        work[pending++] = header;
        while (pending) {
            uint32_t rank = work[--pending];
            for (uint32_t i = mir_predecessor_count(cfg->blocks[rank]); i--;) {
                uint32_t from = rank_of(cfg, mir_predecessor(cfg->blocks[rank], i));
                if (from == UNREACHED || from < header)
                    continue;
                if (!dominates(cfg, header, from))
                    fail(function, NULL, "the control flow is irreducible");
                loops.innermost[header] = header;
                from = outermost(merged_into, from);
                if (from == header)
                    continue;
                merged_into[from] = header;
                (loops.innermost[from] == from ? loops.parent : loops.innermost)[from] = header;
                work[pending++] = from;
            }
        }
    }

    for (uint32_t rank = 0; rank < cfg->count; rank++) {
        bool is_header = loops.innermost[rank] == rank;
        uint32_t around = is_header ? loops.parent[rank] : loops.innermost[rank];
        loops.depth[rank] = (around == UNREACHED ? 0 : loops.depth[around]) + is_header;
    }
    return loops;
}

void erase_unreachable_blocks(Function *function) {
    Cfg cfg = {0};
    order_blocks(function, &cfg);
    VECTOR(MirBlock *) dead = {0};
    FOR_EACH_BLOCK(block, function)
        if (rank_of(&cfg, block) == UNREACHED)
            VECTOR_PUSH(&function->arena, dead, block);
    if (!dead.count)
        return;

    for (uint32_t rank = 0; rank < cfg.count; rank++)
        for (MirInstr *phi = mir_first(cfg.blocks[rank]); mir_opcode(phi) == OP_PHI;
             phi = mir_next(phi))
            for (uint32_t i = mir_phi_count(phi); i--;)
                if (rank_of(&cfg, mir_phi_block(phi, i)) == UNREACHED)
                    mir_phi_remove(phi, i);
    /* Dead blocks may branch to each other, so their edges go first. */
    for (uint32_t i = 0; i < dead.count; i++)
        if (mir_last(dead.items[i]))
            mir_erase(mir_last(dead.items[i]));
    for (uint32_t i = 0; i < dead.count; i++)
        mir_erase_block(dead.items[i]);
}

void retarget(MirBlock *block, MirBlock *from, MirBlock *to) {
    Instr terminator;
    mir_read(mir_last(block), &terminator);
    FOR_EACH_USE(use, &terminator)
        if (same_operand(*use, block_operand(from)))
            *use = block_operand(to);
    mir_write(mir_last(block), &terminator);
}

uint32_t phi_entry(MirInstr *phi, MirBlock *from) {
    uint32_t index = 0;
    while (mir_phi_block(phi, index) != from)
        index++;
    return index;
}

void rename_predecessor(MirBlock *block, MirBlock *from, MirBlock *to) {
    for (MirInstr *phi = mir_first(block); mir_opcode(phi) == OP_PHI; phi = mir_next(phi)) {
        uint32_t index = phi_entry(phi, from);
        mir_phi_set(phi, index, mir_phi_value(phi, index), to);
    }
}

MirBlock *split_edge(Function *function, MirBlock *from, MirBlock *to) {
    MirBlock *edge = mir_add_block(function->mir, from);
    mir_append(edge, &(Instr){OP_JUMP, .uses = {block_operand(to)}}, NULL);
    retarget(from, to, edge);
    rename_predecessor(to, from, edge);
    return edge;
}

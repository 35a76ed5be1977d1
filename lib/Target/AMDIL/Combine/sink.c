/* amdil-sink: moves invariants back into a loop that has more of them than registers can hold.
 *
 * Needs SSA form after IO expansion, and keeps it and the CFG. LLVM hoists all that it can, with no
 * thought of registers. Reading or computing a value again costs less than a spill's reload. */
#include "Target/AMDIL/MIR/cfg.h"
#include "Target/AMDIL/MIR/pseudos.h"
#include "Target/AMDIL/MIR/words.h"
#include "Target/AMDIL/Registers/budget.h"
#include "Target/AMDIL/passes.h"

enum {
    KEPT_VALUES = 32, /* Of a crowded loop's invariants. */
    MAX_USERS = 16,   /* Of a value that moves. */
    MAX_DEPTH = 8,    /* Of the expression that moves with it. */
};

typedef struct {
    uint32_t invariants; /* The values from outside that its own blocks read. */
    uint32_t kept;
    uint32_t last_rank; /* Of the outermost loop around it. */
} LoopLoad;

typedef struct {
    Function *function;
    Cfg cfg;
    Loops loops;
    LoopLoad *loads;         /* By a header's rank. */
    uint32_t *writes_before; /* By rank: how many of the blocks before it write or synchronize. */
    uint32_t *read_in;       /* By value: the last loop that was found to read it. */
} Sinker;

static uint32_t rank_of_instr(const Sinker *s, MirInstr *instr) {
    return rank_of(&s->cfg, mir_parent(instr));
}

/* Whether this is the loop's first read of a value from before it. */
static bool is_new_invariant(Sinker *s, Operand use, uint32_t loop) {
    if (!is_value(use) || s->read_in[use.value] == loop)
        return false;
    s->read_in[use.value] = loop;
    return rank_of_instr(s, mir_definition(s->function->mir, use.value)) < loop;
}

static bool gives_the_same(const Sinker *s, const Instr *instr, uint32_t from, uint32_t to) {
    if (instr->op != OP_LOAD)
        return only_computes(instr->op) || instr->op == OP_IMAGE_LOAD;
    uint32_t last = s->loads[s->loops.innermost[to]].last_rank;
    return !(instr->memory.flags & MEMORY_VOLATILE) &&
           (instr->memory.space == SPACE_CONSTANT || instr->memory.flags & MEMORY_INVARIANT ||
            s->writes_before[last + 1] == s->writes_before[from]);
}

static bool is_read_only_in(const Sinker *s, const Instr *instr, MirBlock *block) {
    FOR_EACH_DEF(def, instr) {
        MirInstr *users[MAX_USERS];
        uint32_t count =
            is_value(*def) ? mir_users(s->function->mir, def->value, users, MAX_USERS) : 0;
        for (uint32_t i = 0; i < count; i++)
            if (count == MAX_USERS || mir_parent(users[i]) != block ||
                mir_opcode(users[i]) == OP_PHI)
                return false;
    }
    return true;
}

/* It goes as far down as `user`, unless an instruction above that has been seen to read it. */
static void sink(Sinker *s, Operand value, MirInstr *user, uint32_t depth) {
    MirInstr *handle = mir_definition(s->function->mir, value.value);
    uint32_t rank = rank_of_instr(s, user), loop = s->loops.innermost[rank];
    Instr instr;
    mir_read(handle, &instr);
    FOR_EACH_DEF(def, &instr)
        if (is_value(*def) && def->value != value.value && s->read_in[def->value] == loop)
            return;
    if (!gives_the_same(s, &instr, rank_of_instr(s, handle), rank) ||
        !is_read_only_in(s, &instr, mir_parent(user)))
        return;
    mir_move(handle, mir_parent(user), user);
    FOR_EACH_USE(use, &instr)
        if (is_new_invariant(s, *use, loop) && depth < MAX_DEPTH)
            sink(s, *use, handle, depth + 1);
}

static void measure_block(Sinker *s, uint32_t rank) {
    uint32_t loop = s->loops.innermost[rank];
    bool writes = false;
    FOR_EACH_INSTR(handle, s->cfg.blocks[rank]) {
        Instr instr;
        mir_read(handle, &instr);
        writes |= handle != mir_last(s->cfg.blocks[rank]) &&
                  (has_effects(instr.op) ||
                   (instr.op == OP_LOAD && instr.memory.flags & MEMORY_VOLATILE));
        FOR_EACH_USE(use, &instr)
            if (loop != UNREACHED && is_new_invariant(s, *use, loop))
                s->loads[loop].invariants++;
    }
    s->writes_before[rank + 1] = s->writes_before[rank] + writes;
}

static void find_loop_ends(Sinker *s) {
    for (uint32_t rank = s->cfg.count; rank--;) {
        uint32_t own = s->loops.innermost[rank];
        uint32_t around = own == rank ? s->loops.parent[rank] : own;
        if (own == rank)
            s->loads[rank].last_rank = larger(s->loads[rank].last_rank, rank);
        if (around != UNREACHED)
            s->loads[around].last_rank =
                larger(s->loads[around].last_rank, larger(rank, s->loads[rank].last_rank));
    }
    for (uint32_t rank = 0; rank < s->cfg.count; rank++)
        if (s->loops.innermost[rank] == rank && s->loops.parent[rank] != UNREACHED)
            s->loads[rank].last_rank = s->loads[s->loops.parent[rank]].last_rank;
}

static void relieve_block(Sinker *s, uint32_t rank) {
    uint32_t loop = s->loops.innermost[rank];
    FOR_EACH_INSTR(handle, s->cfg.blocks[rank]) {
        Instr instr;
        mir_read(handle, &instr);
        FOR_EACH_USE(use, &instr)
            if (is_new_invariant(s, *use, loop) && s->loads[loop].kept++ >= KEPT_VALUES)
                sink(s, *use, handle, 0);
    }
}

void run_sink(Function *function) {
    /* Half of the channels, as the loop's own work needs room too. */
    uint32_t most = 2 * gpr_allowance(function), value_count = mir_value_count(function->mir);
    if (value_count <= 2 * gprs_for_any_group(function) ||
        !mir_next_block(mir_first_block(function->mir)))
        return;
    Arena *arena = &function->arena;
    Sinker s = {function, .cfg = analyse_cfg(function)};
    s.loops = find_loops(function, &s.cfg);
    bool has_loop = false;
    for (uint32_t rank = 0; rank < s.cfg.count; rank++)
        has_loop |= s.loops.depth[rank];
    if (!has_loop)
        return;
    s.loads = ARENA_NEW(arena, LoopLoad, s.cfg.count);
    s.writes_before = ARENA_NEW(arena, uint32_t, s.cfg.count + 1);
    s.read_in = ARENA_NEW(arena, uint32_t, value_count);
    for (uint32_t rank = 0; rank < s.cfg.count; rank++)
        measure_block(&s, rank);
    find_loop_ends(&s);
    s.read_in = ARENA_NEW(arena, uint32_t, value_count);
    for (uint32_t rank = 0; rank < s.cfg.count; rank++) {
        uint32_t invariants = s.loops.depth[rank] ? s.loads[s.loops.innermost[rank]].invariants : 0;
        if (invariants > most)
            relieve_block(&s, rank);
        else
            count_on_gprs(function, (invariants + 1) / 2);
    }
}

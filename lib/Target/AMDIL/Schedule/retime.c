/* amdil-retime: starts the next trip of a loop in the slots that this one leaves empty.
 *
 * Needs SSA form after amdil-combine, and keeps it and the CFG. It takes a loop of one block that
 * only computes, and whose chains are longer than its slots demand. The first groups of such a trip
 * move to the end of the trip before, and for the first trip ahead of the loop:
 *
 *     do { a = f(x); x = g(a); } while (h(x));
 *     a = f(x); do { x = g(a); a = f(x); } while (h(x));
 *
 * Now f runs beside h. The last trip computes an `a` that nothing reads. */
#include "Target/AMDIL/SSA/simplify.h"
#include "Target/AMDIL/Schedule/group.h"
#include "Target/AMDIL/passes.h"

enum {
    MAX_LOOP_SIZE = 48, /* In instructions. A larger loop has enough of its own to overlap. */
    MAX_CUT = 4,        /* The most groups that move. */
    LEAST_GAIN = 8,     /* A trip must lose one group in so many. */
    OUTSIDE = UINT32_MAX,
};

typedef struct {
    MirInstr *handle;
    Instr instr;
    /* The steps that compute them, or OUTSIDE. A phi has only the one for the next trip. */
    uint32_t sources[MAX_USES];
    uint32_t level;     /* The group that it can take, from 1; 0 for a phi. */
    bool can_move;      /* It and all that it needs, but for phis. */
    bool is_read_after; /* After the loop, which wants the last trip's result. */
    /* Its result in the first trip, and in the next. */
    Operand first, next;
} Step;

typedef struct {
    Function *function;
    MirBlock *block, *entry;
    Step steps[MAX_LOOP_SIZE];
    uint32_t count;
} Loop;

static bool is_phi(const Step *step) {
    return step->instr.op == OP_PHI;
}

static uint32_t source_count(const Step *step) {
    return is_phi(step) ? 1 : opcode_info[step->instr.op].use_count;
}

/*===--- Reading the loop ---===*/

static uint32_t step_of(const Loop *loop, Operand operand) {
    for (uint32_t i = 0; is_value(operand) && i < loop->count; i++)
        FOR_EACH_DEF(def, &loop->steps[i].instr)
            if (is_value(*def) && def->value == operand.value)
                return i;
    return OUTSIDE;
}

static bool is_read_after(const Loop *loop, Operand result) {
    MirInstr *users[MAX_LOOP_SIZE];
    uint32_t count = mir_users(loop->function->mir, result.value, users, COUNT_OF(users));
    for (uint32_t i = 0; i < count; i++)
        if (mir_parent(users[i]) != loop->block)
            return true;
    return count == COUNT_OF(users);
}

static void describe_step(const Loop *loop, Step *step) {
    if (is_phi(step)) {
        MirInstr *phi = step->handle;
        step->first = value_operand(mir_phi_value(phi, phi_entry(phi, loop->entry)));
        step->next = value_operand(mir_phi_value(phi, phi_entry(phi, loop->block)));
        step->sources[0] = step_of(loop, step->next);
        step->can_move = true;
    } else {
        step->level = 1;
        step->can_move = is_plain_alu(step->instr.op);
        for (uint32_t i = 0; i < source_count(step); i++) {
            uint32_t source = step->sources[i] = step_of(loop, step->instr.uses[i]);
            if (source == OUTSIDE)
                continue;
            step->level = larger(step->level, loop->steps[source].level + 1);
            step->can_move &= loop->steps[source].can_move;
        }
    }
    step->is_read_after = is_value(step->instr.defs[0]) && is_read_after(loop, step->instr.defs[0]);
}

static bool read_loop(Loop *loop, MirBlock *block) {
    loop->block = block;
    loop->entry = mir_predecessor(block, mir_predecessor(block, 0) == block);
    loop->count = 0;
    FOR_EACH_INSTR(handle, block) {
        Opcode op = mir_opcode(handle);
        if (loop->count == MAX_LOOP_SIZE || !(op == OP_PHI || op == OP_BRANCH || only_computes(op)))
            return false;
        Step *step = &loop->steps[loop->count++];
        *step = (Step){.handle = handle};
        mir_read(handle, &step->instr);
    }
    for (uint32_t i = 0; i < loop->count; i++)
        describe_step(loop, &loop->steps[i]);
    return true;
}

/*===--- Choosing the cut ---===*/

/* A cut has the steps of the first `cut` groups computed a trip ahead. */
static bool goes_ahead(const Step *step, uint32_t cut) {
    return step->can_move && !is_phi(step) && step->level <= cut;
}

/* Then a phi takes its place. A result that outlives the loop would need a copy of that phi, which
 * costs as much as computing it again. */
static bool is_replaced(const Step *step, uint32_t cut) {
    return goes_ahead(step, cut) && !step->is_read_after;
}

typedef struct {
    uint32_t chain, slots, trans;
} Cost;

static uint32_t add_cost(const Loop *loop, Cost *cost, const Step *step, const uint32_t *ready) {
    uint32_t group = 0;
    for (uint32_t i = 0; i < source_count(step); i++)
        if (step->sources[i] != OUTSIDE)
            group = larger(group, ready[step->sources[i]]);
    cost->chain = larger(cost->chain, group + 1);
    SlotNeeds needs = step->instr.op == OP_BRANCH ? (SlotNeeds){.vector = 1}
                                                  : slot_needs(loop->function->chip, &step->instr);
    cost->slots += slot_count(needs);
    cost->trans += !needs.vector && !needs.whole;
    return group + 1;
}

/* The fewest groups that a trip would take. */
static uint32_t trip_length(const Loop *loop, uint32_t cut) {
    uint32_t now[MAX_LOOP_SIZE] = {0}, next[MAX_LOOP_SIZE] = {0}; /* When each result is ready. */
    Cost cost = {0};
    for (uint32_t i = 0; i < loop->count; i++)
        if (!is_phi(&loop->steps[i]) && !is_replaced(&loop->steps[i], cut))
            now[i] = add_cost(loop, &cost, &loop->steps[i], now);
    for (uint32_t i = 0; i < loop->count; i++) {
        const Step *step = &loop->steps[i];
        if (is_phi(step) && step->sources[0] != OUTSIDE)
            next[i] = now[step->sources[0]];
        else if (goes_ahead(step, cut))
            next[i] = add_cost(loop, &cost, step, next);
    }
    uint32_t width = group_width(loop->function->chip);
    return larger(larger(cost.chain, cost.trans), (cost.slots + width - 1) / width);
}

/* 0 if none is worth the groups that it adds ahead of the loop. */
static uint32_t choose_cut(const Loop *loop) {
    uint32_t length = trip_length(loop, 0), best = 0;
    /* A test that is ready early counts the trips. amdil-unroll leaves few to such a loop. */
    if (2 * loop->steps[loop->count - 1].level <= length)
        return 0;
    uint32_t to_beat = length - (length - 1) / LEAST_GAIN;
    for (uint32_t cut = 1; cut <= MAX_CUT; cut++) {
        length = trip_length(loop, cut);
        if (length < to_beat) {
            to_beat = length;
            best = cut;
        }
    }
    return best;
}

/*===--- Moving the steps ---===*/

/* Returns the result of a copy for the first trip or the next. */
static Operand compute_ahead(const Loop *loop, const Step *step, bool is_first) {
    Instr copy = step->instr;
    for (uint32_t i = 0; i < source_count(step); i++)
        if (step->sources[i] != OUTSIDE) {
            const Step *source = &loop->steps[step->sources[i]];
            copy.uses[i].value = (is_first ? source->first : source->next).value;
        }
    copy.defs[0] = new_value(loop->function);
    MirBlock *block = is_first ? loop->entry : loop->block;
    /* This way it has the original's source line. */
    mir_move(mir_insert(step->handle, &copy), block, mir_last(block));
    return copy.defs[0];
}

static void retime(Loop *loop, uint32_t cut) {
    for (Step *step = loop->steps; step != loop->steps + loop->count; step++) {
        if (!goes_ahead(step, cut))
            continue;
        step->first = compute_ahead(loop, step, true);
        step->next = compute_ahead(loop, step, false);
        if (!is_replaced(step, cut))
            continue;
        mir_erase(step->handle);
        MirInstr *phi = mir_add_phi(loop->block, step->instr.defs[0].value);
        mir_phi_add(phi, step->first.value, loop->entry);
        mir_phi_add(phi, step->next.value, loop->block);
    }
}

void run_retime(Function *function) {
    Loop *loop = NULL;
    bool changed = false;
    FOR_EACH_BLOCK(block, function) {
        if (!is_successor(block, block) || mir_predecessor_count(block) != 2)
            continue;
        loop = loop ? loop : ARENA_NEW(&function->arena, Loop, 1);
        loop->function = function;
        uint32_t cut = read_loop(loop, block) ? choose_cut(loop) : 0;
        if (cut)
            retime(loop, cut);
        changed |= cut != 0;
    }
    if (!changed)
        return;
    /* The copies often equal what the test computes, and leave phis unused. */
    Graph graph = load_graph(function);
    simplify_graph(&graph);
    store_graph(&graph);
}

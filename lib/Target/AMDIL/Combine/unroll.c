/* amdil-unroll: runs the trips of counted loops in batches, whose fetches can share a clause.
 *
 * Needs SSA form after IO expansion, and keeps it. Every trip still runs exactly when it did.
 * The batches go before the loop, which stays as it was and takes the trips that they leave:
 *
 *     while (6 trips are left) { 6 trips; if (another is left) { a trip; if (...) a trip; } }
 *     if (3 trips are left)    { 3 trips; if (another is left) a trip; }
 *     if (2 trips are left)    { 2 trips; }
 *     if (a trip is left)      the loop
 *
 * Counting takes no division. The loop's test compares two values, and each trip brings them closer
 * by a stride. So n trips are left if the gap at the next test is over n - 2 strides. A gap that is
 * taken for smaller than it is only leaves more to the loop. */
#include "Target/AMDIL/Combine/batches.h"
#include "Target/AMDIL/Combine/blocks.h"
#include "Target/AMDIL/passes.h"

#include <string.h>

enum {
    MAX_GROWTH = 8192, /* In instructions, of one function. */
    /* Within these, a gap less a batch's strides cannot overflow. */
    MAX_GAP = 1 << 30,
    MAX_STRIDE = 1 << 26,
};

/* What passes from one trip to the next, or out of the loop. */
typedef struct {
    Operand source;     /* The loop's value that a trip leaves in it. */
    MirInstr *phi;      /* The header's phi that takes it, if any. */
    Operand result;     /* Of that phi. */
    MirInstr *exit_phi; /* The one through which later code reads it, if any. */
} Carried;

/* A state has an operand for each Carried. The first two are these. */
enum { GAP, CONDITION };

typedef struct {
    CountedLoop *loop;
    Function *function;
    VECTOR(Carried) carried;
    Operand stride;
    Operand *copies[MAX_BATCH_TRIPS]; /* By trip of the batch, and place in loop->values. */
    MirBlock *block;                  /* The one being filled. It ends with a RETURN for now. */
    MirBlock *setup; /* The last before the batches, where they share the multiples of steps. */
    Operand *state;
} Unroller;

/* A block with a phi for each part of the state. */
typedef struct {
    MirBlock *block;
    MirInstr **phis;
    Operand *state;
} Join;

/*===--- Building ---===*/

static Operand compute(Unroller *u, Opcode op, Operand a, Operand b) {
    return insert_expr(u->function, mir_last(u->block), binary(op, a, b));
}

static Operand multiple(Unroller *u, Operand step, uint32_t count) {
    return is_imm(step)
               ? imm_operand(step.value * count)
               : insert_expr(u->function, mir_last(u->setup), with_imm(OP_MULLO_INT, step, count));
}

static MirBlock *new_block(Unroller *u) {
    MirBlock *block = mir_add_block(u->function->mir, mir_previous_block(u->loop->header));
    mir_append(block, &(Instr){.op = OP_RETURN}, NULL);
    return block;
}

static void jump(Unroller *u, MirBlock *target) {
    mir_write(mir_last(u->block), &(Instr){OP_JUMP, .uses = {block_operand(target)}});
}

static void branch(Unroller *u, Operand condition, MirBlock *taken, MirBlock *not_taken) {
    mir_write(mir_last(u->block),
              &(Instr){OP_BRANCH, .uses = {condition, imm_operand(0), block_operand(taken),
                                           block_operand(not_taken)}});
}

static void branch_on_condition(Unroller *u, MirBlock *next_trip, MirBlock *done) {
    bool repeats = u->loop->repeats_if_true;
    branch(u, u->state[CONDITION], repeats ? next_trip : done, repeats ? done : next_trip);
}

static void branch_on_gap(Unroller *u, Batch batch, MirBlock *enough, MirBlock *too_few) {
    Operand needed = multiple(u, u->stride, batch.sure - 2);
    branch(u, compute(u, OP_SETGT_INT, u->state[GAP], needed), enough, too_few);
}

static Operand *new_state(Unroller *u) {
    return ARENA_NEW(&u->function->arena, Operand, u->carried.count);
}

static Join new_join(Unroller *u) {
    Join join = {new_block(u), ARENA_NEW(&u->function->arena, MirInstr *, u->carried.count),
                 new_state(u)};
    for (uint32_t i = 0; i < u->carried.count; i++) {
        join.state[i] = new_value(u->function);
        join.phis[i] = mir_add_phi(join.block, join.state[i].value);
    }
    return join;
}

static void lead_to(Unroller *u, const Join *join) {
    for (uint32_t i = 0; i < u->carried.count; i++)
        mir_phi_add(join->phis[i], u->state[i].value, u->block);
}

static void go_on_from(Unroller *u, const Join *join) {
    u->block = join->block;
    memcpy(u->state, join->state, u->carried.count * sizeof *u->state);
}

static void fall_into(Unroller *u, const Join *join) {
    lead_to(u, join);
    jump(u, join->block);
    go_on_from(u, join);
}

/*===--- Trips ---===*/

static Operand *copy_slot(const Unroller *u, uint32_t trip, Operand value) {
    return &u->copies[trip][loop_value(u->loop, value) - u->loop->values.items];
}

static Operand in_trip(const Unroller *u, uint32_t trip, Operand operand) {
    if (motion_of(u->loop, operand) != INVARIANT)
        operand.value = copy_slot(u, trip, operand)->value;
    return operand;
}

static void begin_trip(Unroller *u, uint32_t trip) {
    for (uint32_t i = 0; i < u->carried.count; i++)
        if (u->carried.items[i].phi)
            *copy_slot(u, trip, u->carried.items[i].result) = u->state[i];
}

/* A linear value comes from an earlier trip's by one addition. To keep both the chain and the list
 * of multiples short, a step that is no immediate is taken 1, 2 or 4 times. */
static Instr advance(Unroller *u, uint32_t trip, const LoopValue *value) {
    uint32_t back = is_imm(value->step) ? trip : 1U << (31 - leading_zeros(trip));
    return (Instr){OP_ADD_INT,
                   {value_operand(value->value)},
                   .uses = {in_trip(u, trip - back, value_operand(value->value)),
                            multiple(u, value->step, back)}};
}

static void copy_instr(Unroller *u, uint32_t trip, MirInstr *handle) {
    Instr instr;
    mir_read(handle, &instr);
    const LoopValue *value = loop_value(u->loop, instr.defs[0]);
    if (trip && value && value->motion == LINEAR && value->runs_every_trip)
        instr = advance(u, trip, value);
    else
        FOR_EACH_USE(use, &instr)
            *use = in_trip(u, trip, *use);
    FOR_EACH_DEF(def, &instr)
        if (is_value(*def)) {
            Operand *copy = copy_slot(u, trip, *def);
            *def = *copy = new_value(u->function);
        }
    /* This way it has the original's source line. */
    mir_move(mir_insert(handle, &instr), u->block, mir_last(u->block));
}

static MirBlock *copy_of_block(const Unroller *u, MirBlock *const *copies, MirBlock *block) {
    for (MirBlock **own = u->loop->blocks.items; *own != block; own++)
        copies++;
    return *copies;
}

static void copy_phi(Unroller *u, uint32_t trip, MirInstr *phi, MirBlock *const *blocks) {
    Instr instr;
    mir_read(phi, &instr);
    Operand result = *copy_slot(u, trip, instr.defs[0]) = new_value(u->function);
    MirInstr *copy = mir_add_phi(u->block, result.value);
    for (uint32_t i = 0; i < mir_phi_count(phi); i++)
        mir_phi_add(copy, in_trip(u, trip, value_operand(mir_phi_value(phi, i))).value,
                    copy_of_block(u, blocks, mir_phi_block(phi, i)));
}

static void copy_terminator(Unroller *u, uint32_t trip, MirInstr *handle, MirBlock *const *blocks) {
    Instr instr;
    mir_read(handle, &instr);
    FOR_EACH_USE(use, &instr)
        *use =
            use->kind == OPERAND_BLOCK
                ? block_operand(copy_of_block(u, blocks, mir_block(u->function->mir, use->value)))
                : in_trip(u, trip, *use);
    mir_write(mir_last(u->block), &instr);
}

static void add_trip(Unroller *u, uint32_t trip) {
    const CountedLoop *loop = u->loop;
    MirBlock **blocks = ARENA_NEW(&u->function->arena, MirBlock *, loop->blocks.count);
    for (uint32_t i = 0; i < loop->blocks.count; i++)
        blocks[i] = i ? new_block(u) : u->block;
    begin_trip(u, trip);
    for (uint32_t i = 0; i < loop->blocks.count; i++) {
        MirBlock *original = loop->blocks.items[i];
        u->block = blocks[i];
        FOR_EACH_INSTR(handle, original) {
            if (handle == mir_last(original)) {
                if (original != loop->latch)
                    copy_terminator(u, trip, handle, blocks);
            } else if (mir_opcode(handle) != OP_PHI) {
                copy_instr(u, trip, handle);
            } else if (original != loop->header) {
                copy_phi(u, trip, handle, blocks);
            }
        }
    }
    for (uint32_t i = CONDITION; i < u->carried.count; i++)
        u->state[i] = in_trip(u, trip, u->carried.items[i].source);
}

/*===--- Batches ---===*/

static void add_unsure_trips(Unroller *u, Batch batch) {
    Join done = new_join(u);
    for (uint32_t trip = batch.sure; trip < batch.trips; trip++) {
        MirBlock *next = new_block(u);
        lead_to(u, &done);
        branch_on_condition(u, next, done.block);
        u->block = next;
        add_trip(u, trip);
    }
    fall_into(u, &done);
}

/* If a trip was skipped, the loop is over. So counters move by a whole batch in any case. */
static void advance_counters(Unroller *u, Batch batch) {
    u->state[GAP] = compute(u, OP_SUB_INT, u->state[GAP], multiple(u, u->stride, batch.trips));
    for (uint32_t i = 0; i < u->carried.count; i++) {
        Operand counter = u->carried.items[i].result;
        if (motion_of(u->loop, counter) == LINEAR)
            u->state[i] = compute(u, OP_ADD_INT, in_trip(u, 0, counter),
                                  multiple(u, step_of(u->loop, counter), batch.trips));
    }
}

static void add_batch(Unroller *u, Batch batch, bool repeats) {
    Join start = new_join(u), after = new_join(u);
    lead_to(u, &start);
    lead_to(u, &after);
    branch_on_gap(u, batch, start.block, after.block);
    go_on_from(u, &start);
    for (uint32_t trip = 0; trip < batch.sure; trip++)
        add_trip(u, trip);
    if (batch.sure < batch.trips)
        add_unsure_trips(u, batch);
    advance_counters(u, batch);
    lead_to(u, &after);
    if (repeats) {
        lead_to(u, &start);
        branch_on_gap(u, batch, start.block, after.block);
    } else {
        jump(u, after.block);
    }
    go_on_from(u, &after);
}

/*===--- The loop's ends ---===*/

static Carried *carry(Unroller *u, Operand source) {
    VECTOR_PUSH(&u->function->arena, u->carried, (Carried){.source = source});
    return &u->carried.items[u->carried.count - 1];
}

/* Returns the phi in the exit that they then read, or null if there are none. */
static MirInstr *redirect_later_uses(Unroller *u, uint32_t value) {
    MirFunction *mir = u->function->mir;
    uint32_t count = mir_use_count(mir, value, UINT32_MAX);
    MirInstr **users = ARENA_NEW(&u->function->arena, MirInstr *, count);
    mir_users(mir, value, users, count);
    Operand result = NO_OPERAND;
    for (MirInstr **user = users; user != users + count; user++) {
        if (is_in_loop(u->loop, mir_parent(*user)))
            continue;
        result = is_given(result) ? result : new_value(u->function);
        replace_source(*user, value, result.value);
    }
    return is_given(result) ? mir_add_phi(u->loop->exit, result.value) : NULL;
}

static void find_carried(Unroller *u) {
    const CountedLoop *loop = u->loop;
    carry(u, NO_OPERAND);
    carry(u, loop->condition);
    for (MirInstr *phi = mir_first(loop->header); mir_opcode(phi) == OP_PHI; phi = mir_next(phi)) {
        Instr instr;
        mir_read(phi, &instr);
        Carried *carried = carry(u, phi_source_from(phi, loop->latch));
        carried->phi = phi;
        carried->result = instr.defs[0];
    }
    FOR_EACH_ITEM(value, loop->values) {
        MirInstr *exit_phi =
            value->motion == INVARIANT ? NULL : redirect_later_uses(u, value->value);
        if (!exit_phi)
            continue;
        Operand source = value_operand(value->value);
        Carried *same = NULL;
        FOR_EACH_ITEM(carried, u->carried)
            if (value->motion != LINEAR && same_operand(carried->source, source))
                same = carried;
        (same ? same : carry(u, source))->exit_phi = exit_phi;
    }
}

static bool has_constant_stride(const CountedLoop *loop) {
    return is_imm(step_of(loop, loop->test.a)) && is_imm(step_of(loop, loop->test.b));
}

/* The first trip's test, with the side that falls or stays on the left. */
static Expr first_test(Unroller *u, Operand *stride) {
    const CountedLoop *loop = u->loop;
    begin_trip(u, 0);
    FOR_EACH_ITEM(value, loop->values) {
        MirInstr *handle = mir_definition(u->function->mir, value->value);
        if (value->motion == LINEAR && mir_opcode(handle) != OP_PHI)
            copy_instr(u, 0, handle);
    }
    Expr test = loop->test;
    Operand step_a = step_of(loop, test.a), step_b = step_of(loop, test.b);
    /* An inequality may be met from either side. Without a sign to go by, counters rise. */
    if (test.op == OP_SETNE_INT &&
        (has_constant_stride(loop) ? (int32_t)(step_b.value - step_a.value) < 0 : !is_imm(step_a)))
        test = commuted(test);
    *stride = compute(u, OP_SUB_INT, step_of(loop, test.b), step_of(loop, test.a));
    return binary(test.op, in_trip(u, 0, test.a), in_trip(u, 0, test.b));
}

/* The gap is 0 if it is not known to close. */
static void measure_gap(Unroller *u, Expr test, Operand stride, bool is_known_to_hold) {
    Operand gap = compute(u, OP_SUB_INT, test.a, test.b);
    gap = compute(u, OP_MIN_UINT, gap, imm_operand(MAX_GAP));
    if (test.op == OP_SETGE_INT || test.op == OP_SETGE_UINT)
        gap = compute(u, OP_ADD_INT, gap, imm_operand(1));
    Operand closes = compute(u, OP_SETGT_UINT, imm_operand(MAX_STRIDE), stride);
    if (test.op != OP_SETNE_INT && !is_known_to_hold)
        closes = compute(u, OP_AND_INT, closes, compute(u, test.op, test.a, test.b));
    u->state[GAP] = compute(u, OP_AND_INT, gap, closes);
    u->stride = compute(u, OP_MIN_UINT, stride, imm_operand(MAX_STRIDE));
}

static void enter(Unroller *u) {
    const CountedLoop *loop = u->loop;
    u->block = loop->entry;
    u->state = new_state(u);
    for (uint32_t i = 0; i < u->carried.count; i++) {
        if (i == CONDITION)
            continue;
        MirInstr *phi = u->carried.items[i].phi;
        u->state[i] = phi ? phi_source_from(phi, loop->entry) : new_value(u->function);
        if (!phi)
            mir_insert(mir_last(u->block), &(Instr){OP_IMPLICIT_DEF, .defs = {u->state[i]}});
    }
    u->state[CONDITION] =
        insert_expr(u->function, mir_last(u->block), constant(loop->repeats_if_true ? ~0U : 0));
}

/* A loop over the whole grid often has just one trip, which one test then takes past them all. */
static void add_batches(Unroller *u, const Batches *batches) {
    Operand stride;
    Expr test = first_test(u, &stride);
    Join past = {0};
    if (!has_constant_stride(u->loop)) {
        past = new_join(u);
        MirBlock *first = new_block(u);
        lead_to(u, &past);
        branch(u, compute(u, test.op, test.a, test.b), first, past.block);
        u->block = first;
    }
    u->setup = u->block;
    measure_gap(u, test, stride, past.block);
    for (uint32_t i = 0; i < batches->count; i++)
        add_batch(u, batches->items[i], i == 0);
    if (past.block)
        fall_into(u, &past);
}

static void leave_rest_to_loop(Unroller *u) {
    const CountedLoop *loop = u->loop;
    branch_on_condition(u, loop->header, loop->exit);
    for (uint32_t i = 0; i < u->carried.count; i++) {
        const Carried *carried = &u->carried.items[i];
        if (carried->phi)
            mir_phi_set(carried->phi, phi_entry(carried->phi, loop->entry), u->state[i].value,
                        u->block);
        if (carried->exit_phi) {
            mir_phi_add(carried->exit_phi, u->state[i].value, u->block);
            mir_phi_add(carried->exit_phi, carried->source.value, loop->latch);
        }
    }
}

static void unroll(CountedLoop *loop, const Batches *batches) {
    Function *function = loop->function;
    Unroller u = {loop, .function = function};
    loop->entry = split_edge(function, loop->entry, loop->header);
    loop->exit = split_edge(function, loop->latch, loop->exit);
    prepare_steps(loop);
    for (uint32_t trip = 0; trip < batches->items[0].trips; trip++)
        u.copies[trip] = ARENA_NEW(&function->arena, Operand, loop->values.count);
    find_carried(&u);
    enter(&u);
    add_batches(&u, batches);
    leave_rest_to_loop(&u);
}

/*===--- The whole function ---===*/

typedef struct {
    VECTOR(MirBlock *) blocks;
    uint32_t size;
    bool holds_a_loop;
} Candidate;

/* By the header's rank. */
static Candidate *find_candidates(Function *function, const Cfg *cfg) {
    Loops loops = find_loops(function, cfg);
    Candidate *candidates = ARENA_NEW(&function->arena, Candidate, cfg->count);
    for (uint32_t rank = 0; rank < cfg->count; rank++) {
        uint32_t header = loops.innermost[rank];
        if (header == UNREACHED)
            continue;
        if (loops.parent[header] != UNREACHED)
            candidates[loops.parent[header]].holds_a_loop = true;
        VECTOR_PUSH(&function->arena, candidates[header].blocks, cfg->blocks[rank]);
        FOR_EACH_INSTR(instr, cfg->blocks[rank])
            candidates[header].size++;
    }
    return candidates;
}

void run_unroll(Function *function) {
    if (!mir_next_block(mir_first_block(function->mir)))
        return;
    Cfg cfg = analyse_cfg(function);
    const Candidate *candidates = find_candidates(function, &cfg);
    CountedLoop loop = {function, .cfg = &cfg};
    uint32_t growth = 0;
    for (const Candidate *c = candidates; c != candidates + cfg.count && growth < MAX_GROWTH; c++) {
        if (!c->size || c->size > MAX_BATCH_SIZE || c->holds_a_loop)
            continue;
        loop.blocks.items = c->blocks.items;
        loop.blocks.count = c->blocks.count;
        Batches batches = describe_loop(&loop) ? choose_batches(&loop) : (Batches){0};
        if (batches.count)
            unroll(&loop, &batches);
        for (uint32_t i = 0; i < batches.count; i++)
            growth += batches.items[i].trips * c->size;
    }
    if (growth)
        tidy_blocks(function);
}

/* amdil-spill: sets the GPR limit, and moves values to scratch memory until they fit it.
 *
 * Needs structured code without phis. Afterwards no more values are live at once than the budget
 * allows. A value that crosses blocks does so either always in a register or always in memory (it
 * is "homed"). Within a block, the value whose next use is furthest away is evicted first. */
#include "Target/AMDIL/Check/check.h"
#include "Target/AMDIL/MIR/remarks.h"
#include "Target/AMDIL/Registers/budget.h"
#include "Target/AMDIL/passes.h"

#include <stdlib.h>

enum {
    /* What the values that stay in registers leave for those that come and go. */
    WORKING_ROOM = MAX_USES + MAX_DEFS + 4,
    NEVER = UINT32_MAX,
    MAX_WEIGHED_DEPTH = 8,
    MERGE_DISTANCE = 48, /* In lines, between accesses that become one. */
};

typedef struct {
    uint64_t weight;  /* Its reads and writes, by how often they may run. */
    MaybeIndex dword; /* Its place among the spills. */
    uint32_t definitions;
    MaybeIndex mentioned_in; /* The last block that was found to name it. */
    const Instr *recipe;     /* Its only definition, if that is a recipe. */
    bool crosses_blocks;

    /* Within the current block. */
    uint32_t next_use;
    MaybeIndex holder;      /* The value that holds it in a register now. */
    const Line *unsaved;    /* Its definition, until its memory is up to date. */
    uint32_t written_after; /* How many waits came before its last write. */
} Whereabouts;

typedef struct {
    uint32_t uses[MAX_USES], defs[MAX_DEFS];
} NextUses;

typedef struct {
    Function *function;
    Listing listing;
    Liveness live;
    uint32_t budget;
    Whereabouts *values;
    bool *stays; /* By value: it crosses blocks in a register. */
    bool *is_live;
    VECTOR(uint32_t) residents;
    VECTOR(NextUses) next_uses;
    uint32_t first_element;
    VECTOR(uint32_t) spilled; /* By dword: the value that is kept there. */
    MirInstr *last_write;     /* While no wait has followed it. */
    const Line *last_write_after;
    uint32_t waits, waits_before_block;
    uint32_t pressure; /* The most values that were live at once. */
    Remarks remarks;
} Spiller;

/*===--- Choosing the homed values ---===*/

static void weigh_values(Spiller *s) {
    uint32_t *depths = loop_depths(s->function, &s->listing);
    for (uint32_t block = 0; block < s->listing.block_count; block++) {
        uint32_t depth = depths[block] < MAX_WEIGHED_DEPTH ? depths[block] : MAX_WEIGHED_DEPTH;
        uint64_t frequency = (uint64_t)1 << 3 * depth; /* As if each loop ran 8 times. */
        FOR_EACH_LINE(line, &s->listing, block) {
            FOR_EACH_USE(use, &line->instr)
                if (is_value(*use))
                    s->values[use->value].weight += frequency;
            FOR_EACH_DEF(def, &line->instr)
                if (is_value(*def)) {
                    Whereabouts *value = &s->values[def->value];
                    value->weight += frequency;
                    value->recipe =
                        !value->definitions++ && is_recipe(&line->instr) ? &line->instr : NULL;
                }
        }
        FOR_EACH_ITEM(value, s->live.out[block])
            s->values[*value].crosses_blocks = s->stays[*value] = true;
    }
}

typedef struct {
    uint32_t value;
    bool is_mentioned;
    uint64_t cost;
} Candidate;

static int cheapest_first(const void *left, const void *right) {
    const Candidate *a = left, *b = right;
    if (a->is_mentioned != b->is_mentioned)
        return a->is_mentioned - b->is_mentioned;
    return a->cost != b->cost ? (a->cost > b->cost) - (a->cost < b->cost)
                              : (a->value > b->value) - (a->value < b->value);
}

/* Homes values until those that stay in registers leave the block its WORKING_ROOM. A recipe costs
 * nothing, as it is computed again and never stored. */
static void home_values_for(Spiller *s, uint32_t block) {
    uint32_t pressure = peak_pressure(&s->listing, &s->live, block, s->is_live, NULL);
    if (pressure <= s->budget - WORKING_ROOM)
        return;
    VECTOR(Candidate) candidates = {0};
    FOR_EACH_LINE(line, &s->listing, block)
        for (uint32_t i = 0; i < MAX_DEFS + MAX_USES; i++) {
            Operand operand = i < MAX_DEFS ? line->instr.defs[i] : line->instr.uses[i - MAX_DEFS];
            if (!is_value(operand) || is_index(s->values[operand.value].mentioned_in, block))
                continue;
            s->values[operand.value].mentioned_in = some_index(block);
            if (s->stays[operand.value])
                VECTOR_PUSH(&s->function->arena, candidates, (Candidate){operand.value, true, 0});
        }
    FOR_EACH_ITEM(value, s->live.out[block]) {
        if (is_index(s->values[*value].mentioned_in, block))
            continue;
        if (s->stays[*value])
            VECTOR_PUSH(&s->function->arena, candidates, (Candidate){*value, false, 0});
        else
            pressure--;
    }
    if (!candidates.count)
        return;
    FOR_EACH_ITEM(candidate, candidates)
        candidate->cost =
            s->values[candidate->value].recipe ? 0 : s->values[candidate->value].weight;
    qsort(candidates.items, candidates.count, sizeof(Candidate), cheapest_first);

    /* A value that only passes through is cheaper to home than the block's own are to evict. */
    uint32_t next = 0;
    for (; pressure > s->budget && next < candidates.count && !candidates.items[next].is_mentioned;
         pressure--)
        s->stays[candidates.items[next++].value] = false;
    while ((pressure = peak_pressure(&s->listing, &s->live, block, s->is_live, s->stays)) >
           s->budget - WORKING_ROOM)
        for (; pressure > s->budget - WORKING_ROOM && next < candidates.count; pressure--)
            s->stays[candidates.items[next++].value] = false;
}

/*===--- Rewriting a block ---===*/

static uint32_t dword_of_value(Spiller *s, Whereabouts *value) {
    if (!has_index(value->dword)) {
        if (s->first_element + s->spilled.count / 4 >= MAX_SCRATCH_ELEMENTS)
            fail(s->function, NULL, "its private memory and spills need more than %d bytes",
                 16 * MAX_SCRATCH_ELEMENTS);
        VECTOR_PUSH(&s->function->arena, s->spilled, (uint32_t)(value - s->values));
        value->dword = LAST_INDEX(s->spilled);
    }
    return index_in(value->dword);
}

static Instr scratch_access(const Spiller *s, Opcode op, uint32_t dword) {
    return (Instr){op, .scratch = {ORDER_SPILLS, s->first_element + dword / 4, 1}};
}

static void explain_spill(Spiller *s, const Line *definition) {
    const FunctionInfo *info = s->function->info;
    if (info->failed_schedules)
        add_remark(&s->remarks, definition->handle, "Spill",
                   "a spill: once scheduled, the values did not fit the channels of %u GPRs",
                   info->gpr_limit);
    else
        add_remark(&s->remarks, definition->handle, "Spill",
                   "a spill: up to %u values are live at once, and %u GPRs have room for %u",
                   s->pressure, info->gpr_limit, s->budget);
}

/* A write joins the one before it if that is close by and fills the same vec4. */
static void save(Spiller *s, Whereabouts *value) {
    const Line *after = value->unsaved;
    value->unsaved = NULL;
    if (!after || value->recipe)
        return;
    explain_spill(s, after);
    uint32_t dword = dword_of_value(s, value);
    Instr write = scratch_access(s, OP_SCRATCH_WRITE, dword), last = {0};
    if (s->last_write && labs(after - s->last_write_after) < MERGE_DISTANCE)
        mir_read(s->last_write, &last);
    if (last.op == write.op && last.scratch.element == write.scratch.element) {
        write = last;
        after = after > s->last_write_after ? after : s->last_write_after;
        mir_erase(s->last_write);
    }
    write.uses[SCRATCH_WRITE_X + dword % 4] = value_operand(index_in(value->holder));
    s->last_write = mir_insert(mir_next(after->handle), &write);
    s->last_write_after = after;
    value->written_after = s->waits;
}

static void drop_resident(Spiller *s, uint32_t *place) {
    s->values[*place].holder = NO_INDEX;
    *place = s->residents.items[--s->residents.count];
}

/* `line` is the first line whose operands may be evicted. */
static void make_room(Spiller *s, uint32_t line) {
    if (s->residents.count < s->budget)
        return;
    uint32_t *victim = NULL;
    FOR_EACH_ITEM(value, s->residents)
        if (!s->stays[*value] && s->values[*value].next_use >= line &&
            (!victim || s->values[*value].next_use > s->values[*victim].next_use))
            victim = value;
    if (victim) {
        save(s, &s->values[*victim]);
        drop_resident(s, victim);
    }
}

static Operand bring_in(Spiller *s, Whereabouts *value, uint32_t line) {
    make_room(s, line + 1);
    Operand holder = new_value(s->function);
    value->holder = some_index(holder.value);
    VECTOR_PUSH(&s->function->arena, s->residents, (uint32_t)(value - s->values));
    return holder;
}

/* Also brings in the neighbours in its vec4 that are needed soon. */
static void reload(Spiller *s, Whereabouts *value, uint32_t line, MirInstr *before) {
    if (value->recipe) {
        Instr again = *value->recipe;
        again.defs[0] = bring_in(s, value, line);
        mir_insert(before, &again);
        return;
    }
    uint32_t dword = dword_of_value(s, value);
    Instr read = scratch_access(s, OP_SCRATCH_READ, dword);
    /* A write may be pending from any block that ran before. */
    bool must_wait = s->waits == s->waits_before_block;
    for (uint32_t i = dword / 4 * 4; i < s->spilled.count && i / 4 == dword / 4; i++) {
        Whereabouts *wanted = &s->values[s->spilled.items[i]];
        if (has_index(wanted->holder) || wanted->next_use - line >= MERGE_DISTANCE)
            continue;
        read.defs[SCRATCH_READ_X + i % 4] = bring_in(s, wanted, line);
        must_wait |= wanted->written_after == s->waits;
    }
    if (must_wait) {
        mir_insert(before, &(Instr){OP_WAIT_ACK, .wait.order = ORDER_SPILLS});
        s->waits++;
        s->last_write = NULL;
    }
    mir_insert(before, &read);
}

static void release_if_dead(Spiller *s, uint32_t value) {
    if (s->values[value].next_use != NEVER || !has_index(s->values[value].holder))
        return;
    uint32_t *place = s->residents.items + s->residents.count;
    while (*--place != value)
        ;
    drop_resident(s, place);
}

/* Lines count from the block's start. A value that is live out is next used one past its end. */
static void find_next_uses(Spiller *s, uint32_t block) {
    uint32_t length = s->listing.start[block + 1] - s->listing.start[block];
    VECTOR_RESERVE(&s->function->arena, s->next_uses, length);
    FOR_EACH_ITEM(value, s->live.out[block])
        s->values[*value].next_use = s->stays[*value] ? length : NEVER;
    FOR_EACH_LINE_BACKWARD(line, &s->listing, block) {
        NextUses *next = &s->next_uses.items[--length];
        FOR_EACH_DEF(def, &line->instr)
            if (is_value(*def)) {
                next->defs[def - line->instr.defs] = s->values[def->value].next_use;
                s->values[def->value].next_use = NEVER;
            }
        FOR_EACH_USE(use, &line->instr)
            if (is_value(*use))
                next->uses[use - line->instr.uses] = s->values[use->value].next_use;
        FOR_EACH_USE(use, &line->instr)
            if (is_value(*use))
                s->values[use->value].next_use = length;
    }
}

static void rewrite_sources(Spiller *s, const Line *line, uint32_t index, Instr *rewritten) {
    for (uint32_t i = 0; i < MAX_USES; i++) {
        Operand use = line->instr.uses[i];
        if (is_value(use) && !has_index(s->values[use.value].holder))
            reload(s, &s->values[use.value], index, line->handle);
        if (is_value(use))
            rewritten->uses[i].value = index_in(s->values[use.value].holder);
    }
    for (uint32_t i = 0; i < MAX_USES; i++)
        if (is_value(line->instr.uses[i])) {
            s->values[line->instr.uses[i].value].next_use = s->next_uses.items[index].uses[i];
            release_if_dead(s, line->instr.uses[i].value);
        }
}

static void rewrite_results(Spiller *s, const Line *line, uint32_t index, uint32_t block,
                            Instr *rewritten) {
    for (uint32_t i = 0; i < MAX_DEFS; i++) {
        Operand def = line->instr.defs[i];
        if (!is_value(def))
            continue;
        Whereabouts *value = &s->values[def.value];
        make_room(s, index + 1);
        bool is_homed = value->crosses_blocks && !s->stays[def.value];
        if (is_homed || (!value->crosses_blocks && value->definitions > 1))
            rewritten->defs[i] = new_value(s->function);
        VECTOR_PUSH(&s->function->arena, s->residents, def.value);
        value->holder = some_index(rewritten->defs[i].value);
        value->unsaved = line->instr.op == OP_IMPLICIT_DEF ? NULL : line;
        value->next_use = s->next_uses.items[index].defs[i];
        if (is_homed && set_contains(&s->live.out[block], def.value))
            save(s, value);
        release_if_dead(s, def.value);
    }
}

static void rewrite_block(Spiller *s, uint32_t block) {
    find_next_uses(s, block);
    s->waits_before_block = s->waits;
    s->last_write = NULL;
    FOR_EACH_ITEM(value, s->live.in[block])
        if (s->stays[*value]) {
            s->values[*value].holder = some_index(*value);
            VECTOR_PUSH(&s->function->arena, s->residents, *value);
        }
    FOR_EACH_LINE(line, &s->listing, block) {
        uint32_t index = (uint32_t)(line - first_line(&s->listing, block));
        Instr rewritten = line->instr;
        rewrite_sources(s, line, index, &rewritten);
        rewrite_results(s, line, index, block, &rewritten);
        mir_write(line->handle, &rewritten);
    }
    while (s->residents.count) {
        s->values[s->residents.items[0]].next_use = NEVER;
        drop_resident(s, s->residents.items);
    }
}

static void spill(Function *function) {
    Listing listing = list_function(function);
    uint32_t budget = value_budget(function, &listing);
    Spiller s = {function, listing, analyse_liveness(function, &listing, NULL), .budget = budget};
    if (budget <= WORKING_ROOM)
        fail(function, NULL, "%u GPRs are too few for it", function->info->gpr_limit);
    s.pressure = function_pressure(function, &listing, &s.live);
    if (s.pressure <= budget)
        return;
    if (function->chip->family < AMDIL_FAMILY_R700)
        fail(function, NULL, "too many values are live at once, and %s cannot read spills back",
             function->chip->name);

    s.remarks = begin_remarks(function, AMDIL_WHEN_GROUP_IS_LARGER);
    s.values = ARENA_NEW(&function->arena, Whereabouts, listing.value_count);
    s.stays = ARENA_NEW(&function->arena, bool, listing.value_count);
    s.is_live = ARENA_NEW(&function->arena, bool, listing.value_count);
    s.first_element = function->info->scratch_bytes / 16;
    /* The scheduler needs some room, or it could only reload one value at a time. */
    s.budget -= (budget - WORKING_ROOM) / 10;
    for (uint32_t value = 0; value < listing.value_count; value++)
        s.values[value].next_use = NEVER;
    weigh_values(&s);
    for (uint32_t block = 0; block < listing.block_count; block++)
        home_values_for(&s, block);
    for (uint32_t block = 0; block < listing.block_count; block++)
        rewrite_block(&s, block);

    function->info->spill_count += s.spilled.count;
    function->info->scratch_bytes += (s.spilled.count + 3) / 4 * 16;
    if (s.spilled.count)
        function->info->needs |= AMDIL_NEEDS_SCRATCH;
}

void run_spill(Function *function) {
    FunctionInfo *info = function->info;
    if (!info->failed_schedules)
        info->gpr_limit = gpr_allowance(function);
    mir_leave_ssa(function->mir);
    if (info->failed_schedules || mir_value_count(function->mir) > info->gpr_limit)
        run_checked(function, spill);
}

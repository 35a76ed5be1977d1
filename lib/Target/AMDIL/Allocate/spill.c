/* amdil-spill: sets the GPR limit, and moves values to scratch memory until they fit it.
 *
 * Needs structured code without phis. Afterwards no more values are live at once than the budget
 * allows. A value that crosses blocks does so either always in a register or always in memory (it
 * is "homed"). Within a block, the value whose next use is furthest away is evicted first.
 *
 * A kernel that may need a further entry for larger work-groups either takes that entry's limit
 * now, or leaves a checkpoint for it. */
#include "Target/AMDIL/Allocate/homes.h"
#include "Target/AMDIL/Check/check.h"
#include "Target/AMDIL/MIR/alu.h"
#include "Target/AMDIL/MIR/checkpoint.h"
#include "Target/AMDIL/MIR/remarks.h"
#include "Target/AMDIL/MIR/words.h"
#include "Target/AMDIL/Registers/budget.h"
#include "Target/AMDIL/passes.h"

#include <stdlib.h>

enum {
    NEVER = UINT32_MAX,
    MERGE_DISTANCE = 48, /* In lines, between accesses that become one. */
};

typedef struct {
    MaybeIndex dword; /* Its place among the spills. */

    /* Within the current block. */
    uint32_t next_use;
    MaybeIndex holder;      /* The value that holds it in a register now. */
    uint32_t written_after; /* How many waits came before its last write. */
    const Line *unsaved;    /* Its definition, until its memory is up to date. */
} Whereabouts;

typedef struct {
    uint32_t uses[MAX_USES], defs[MAX_DEFS];
} NextUses;

typedef struct {
    Function *function;
    Demand demand;
    Homes homes;
    Whereabouts *values;
    VECTOR(uint32_t) residents;
    VECTOR(NextUses) next_uses;
    uint32_t first_element;
    VECTOR(uint32_t) spilled; /* By dword: the value that is kept there. */
    MirInstr *last_write;     /* While no wait has followed it. */
    const Line *last_write_after;
    uint32_t waits, waits_before_block;
    Remarks remarks;
} Spiller;

/*===--- Rewriting a block ---===*/

static const Instr *recipe_of(const Spiller *s, const Whereabouts *value) {
    return s->demand.values[value - s->values].recipe;
}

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
                   s->demand.pressure, info->gpr_limit, s->homes.budget);
}

/* A write joins the one before it if that is close by and fills the same vec4. */
static void save(Spiller *s, Whereabouts *value) {
    const Line *after = value->unsaved;
    value->unsaved = NULL;
    if (!after || recipe_of(s, value))
        return;
    explain_spill(s, after);
    /* A write ends the ALU clause, and so would empty the LDS queues. */
    after += is_second_pop(&after[1].instr);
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
    if (s->residents.count < s->homes.budget)
        return;
    uint32_t *victim = NULL;
    FOR_EACH_ITEM(value, s->residents)
        if (!s->homes.stays[*value] && s->values[*value].next_use >= line &&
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
    if (recipe_of(s, value)) {
        Instr again = *recipe_of(s, value);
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
    uint32_t length = s->demand.listing.start[block + 1] - s->demand.listing.start[block];
    VECTOR_RESERVE(&s->function->arena, s->next_uses, length);
    FOR_EACH_ITEM(value, s->demand.live.out[block])
        s->values[*value].next_use = s->homes.stays[*value] ? length : NEVER;
    FOR_EACH_LINE_BACKWARD(line, &s->demand.listing, block) {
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
        const Usage *usage = &s->demand.values[def.value];
        bool is_homed = usage->crosses_blocks && !s->homes.stays[def.value];
        if (is_homed || (!usage->crosses_blocks && usage->definitions > 1))
            rewritten->defs[i] = new_value(s->function);
        VECTOR_PUSH(&s->function->arena, s->residents, def.value);
        value->holder = some_index(rewritten->defs[i].value);
        value->unsaved = line->instr.op == OP_IMPLICIT_DEF ? NULL : line;
        value->next_use = s->next_uses.items[index].defs[i];
        if (is_homed && set_contains(&s->demand.live.out[block], def.value))
            save(s, value);
        release_if_dead(s, def.value);
    }
}

static void rewrite_block(Spiller *s, uint32_t block) {
    find_next_uses(s, block);
    s->waits_before_block = s->waits;
    s->last_write = NULL;
    FOR_EACH_ITEM(value, s->demand.live.in[block])
        if (s->homes.stays[*value]) {
            s->values[*value].holder = some_index(*value);
            VECTOR_PUSH(&s->function->arena, s->residents, *value);
        }
    FOR_EACH_LINE(line, &s->demand.listing, block) {
        uint32_t index = (uint32_t)(line - first_line(&s->demand.listing, block));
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

static void rewrite_function(const Demand *demand, Homes homes) {
    Function *function = demand->function;
    Spiller s = {function, *demand, homes, .first_element = function->info->scratch_bytes / 16};
    s.remarks = begin_remarks(function, AMDIL_WHEN_GROUP_IS_LARGER);
    s.values = ARENA_NEW(&function->arena, Whereabouts, demand->listing.value_count);
    for (uint32_t value = 0; value < demand->listing.value_count; value++)
        s.values[value].next_use = NEVER;
    for (uint32_t block = 0; block < demand->listing.block_count; block++)
        rewrite_block(&s, block);

    function->info->spill_count += s.spilled.count;
    function->info->scratch_bytes += (s.spilled.count + 3) / 4 * 16;
    if (s.spilled.count)
        function->info->needs |= AMDIL_NEEDS_SCRATCH;
}

/*===--- Choosing the limit ---===*/

/* `stays` is null if the values fit as they are. */
static Homes homes_within(Demand *demand, uint32_t budget) {
    if (demand->pressure <= budget)
        return (Homes){.budget = budget};
    if (!demand->values)
        weigh_values(demand);
    /* The scheduler needs some room, or it could only reload one value at a time. */
    return choose_homes(demand, budget - (budget - WORKING_ROOM) / 10);
}

/* The accesses to memory that are made up for by a SIMD's holding the wavefronts of the largest
 * work-group. It is half of what they would hide if the kernel did nothing but wait. */
static uint64_t affordable_accesses(const Demand *demand, uint32_t arrays, uint64_t accesses) {
    uint32_t gprs = (demand->pressure + arrays + SPARE_VALUES) / 4;
    uint64_t items =
        larger(group_size_for_gprs(demand->function->chip, gprs), AMDIL_MAX_GROUP_SIZE / 2);
    return (accesses + accesses * AMDIL_MAX_GROUP_SIZE / items) / 2;
}

/* Where a few more spills let one entry serve every work-group, a second is not worth its time and
 * size. A kernel that can do without scratch still does, as not every driver provides it. */
static bool settles_for_one_entry(Demand *demand, uint32_t arrays, Homes *homes) {
    Function *function = demand->function;
    const FunctionInfo *info = function->info;
    uint32_t budget = value_budget(function, gprs_for_any_group(function), arrays);
    if (!(homes->stays || info->scratch_bytes) || budget <= WORKING_ROOM ||
        !has_room_for_more_spills(info->scratch_bytes + 4 * demand->pressure, info->gpr_limit))
        return false;
    Homes tighter = homes_within(demand, budget);
    if (!tighter.stays ||
        demand->accesses + tighter.accesses >
            affordable_accesses(demand, arrays, demand->accesses + homes->accesses))
        return false;
    *homes = tighter;
    return true;
}

static void spill(Function *function) {
    FunctionInfo *info = function->info;
    Demand demand = measure_demand(function);
    uint32_t arrays = array_space(function, &demand.listing).dwords;
    uint32_t budget = value_budget(function, info->gpr_limit, arrays);
    if (budget <= WORKING_ROOM)
        fail(function, NULL, "%u GPRs are too few for it", info->gpr_limit);
    Homes homes = homes_within(&demand, budget);

    /* A function that fills half the channels of these GPRs may turn out to need more. */
    uint32_t fewer = gprs_for_any_group(function);
    if (!info->failed_schedules && fewer < info->gpr_limit &&
        demand.pressure + arrays > 2 * fewer) {
        if (settles_for_one_entry(&demand, arrays, &homes))
            info->gpr_limit = fewer;
        else if (!info->when && info->gprs_counted_on <= fewer)
            save_checkpoint(function, &demand.listing);
    }
    if (homes.stays)
        rewrite_function(&demand, homes);
}

void run_spill(Function *function) {
    FunctionInfo *info = function->info;
    if (!info->failed_schedules)
        info->gpr_limit = gpr_allowance(function);
    mir_leave_ssa(function->mir);
    if (info->failed_schedules || mir_value_count(function->mir) > info->gpr_limit)
        run_checked(function, spill);
}

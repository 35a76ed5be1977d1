/* amdil-speculate: moves arithmetic up into slots that a block above would leave empty.
 *
 * Needs SSA form, and keeps it and the CFG. The scheduler sees one block at a time, and most blocks
 * are as long as their longest chain, with slots to spare. So the head of a block's longest chain
 * moves to a dominator in the same loop, if a rough schedule of that one has room for it. */
#include "Target/AMDIL/MIR/cfg.h"
#include "Target/AMDIL/MIR/listing.h"
#include "Target/AMDIL/MIR/words.h"
#include "Target/AMDIL/SSA/expr.h"
#include "Target/AMDIL/Schedule/group.h"
#include "Target/AMDIL/passes.h"

enum {
    MAX_LEVELS = 4,  /* Of dominators to try. */
    MAX_GUESTS = 24, /* In one block, since each may hold a register until its own block runs. */
    MAX_WAIT = 32,   /* The groups to search for a free slot. */
    MAX_ADDED_GROUPS = 3,
    MAX_CLAUSES = 3, /* Of fetches that wait for each other. Any later ones count as the last. */
    VECTOR_SLOTS = 4,
};

/* A group of the rough schedule. */
typedef struct {
    uint8_t vector, trans;
    bool can_shift; /* One of those in `vector` could take slot t. */
    ConstantPorts constants;
} Row;

typedef struct {
    VECTOR(Row) rows;
    VECTOR(const Instr *) guests;
    uint32_t added_groups;
    bool is_host; /* It ends with an ALU clause anyway. */
} Timetable;

typedef struct {
    uint32_t rank, ready; /* Its block, and the first group there that can read it. */
    uint32_t tail;        /* The longest chain from its readers to the end of its own block. */
    uint8_t clauses;      /* Of fetches that it waits for there. */
    bool feeds_phi;
    MaybeIndex twin; /* The equal value that has taken its place. */
} Timing;

typedef struct {
    Function *function;
    Listing listing;
    Cfg cfg;
    Loops loops;
    Timetable *tables; /* By rank. */
    Timing *timings;   /* By value. */
    uint32_t *tails;   /* By line: the longest chain that starts with it. */
} Speculator;

/*===--- Rough schedules ---===*/

static bool takes_slot(const Instr *instr) {
    return runs_in_alu_clause(instr) || instr->op == OP_BRANCH;
}

static SlotNeeds needs_of(const Speculator *s, const Instr *instr) {
    return instr->op == OP_BRANCH ? (SlotNeeds){.vector = 1, .trans = true}
                                  : slot_needs(s->function->chip, instr);
}

static bool try_row(const Speculator *s, Row *row, const Instr *instr, SlotNeeds needs) {
    Row grown = *row;
    if (needs.vector || needs.whole)
        grown.vector += slot_count(needs);
    else
        grown.trans++;
    grown.can_shift |= needs.vector && needs.trans;
    bool has_trans = group_width(s->function->chip) > VECTOR_SLOTS;
    if (grown.trans > 1 || grown.vector > VECTOR_SLOTS + (has_trans && !grown.trans) ||
        (grown.vector > VECTOR_SLOTS && !grown.can_shift))
        return false;
    /* What does not fit even alone is left to amdil-gather's copies. */
    FOR_EACH_USE(use, instr)
        if (!reserve_constant(&grown.constants, instr, *use) && (row->vector || row->trans))
            return false;
    *row = grown;
    return true;
}

/* Returns the group that it takes, from `first` on; or the number of groups if none has room. */
static uint32_t book(const Speculator *s, Timetable *table, const Instr *instr, uint32_t first) {
    SlotNeeds needs = needs_of(s, instr);
    for (uint32_t group = first; group < table->rows.count && group < first + MAX_WAIT; group++)
        if (try_row(s, &table->rows.items[group], instr, needs))
            return group;
    return table->rows.count;
}

/* The first group of a block that has all the sources, or UNREACHED if one comes from below. */
static uint32_t first_group(const Speculator *s, const Instr *instr, uint32_t rank) {
    uint32_t group = 0;
    FOR_EACH_USE(use, instr) {
        const Timing *source = is_value(*use) ? &s->timings[use->value] : NULL;
        if (source && source->rank > rank)
            return UNREACHED;
        if (source && source->rank == rank)
            group = larger(group, source->ready);
    }
    return group;
}

static void note_results(Speculator *s, const Instr *instr, uint32_t rank, uint32_t ready) {
    FOR_EACH_DEF(def, instr)
        if (is_value(*def)) {
            s->timings[def->value].rank = rank;
            s->timings[def->value].ready = ready;
        }
}

static void book_at_home(Speculator *s, const Instr *instr, uint32_t rank) {
    Timetable *table = &s->tables[rank];
    uint32_t group = first_group(s, instr, rank);
    if (takes_slot(instr)) {
        uint32_t first = group;
        group = larger(first, book(s, table, instr, first));
        if (group >= table->rows.count) {
            while (table->rows.count <= group)
                VECTOR_PUSH(&s->function->arena, table->rows, (Row){0});
            book(s, table, instr, group);
        }
    }
    /* The result of a local read takes a group to pop. */
    note_results(s, instr, rank, group + takes_slot(instr) + (instr->op == OP_LDS));
}

/*===--- Chains ---===*/

/* The fetch clauses of its own block that its results wait for. */
static uint32_t clauses_until(const Speculator *s, const Instr *instr, uint32_t rank) {
    uint32_t clauses = 0;
    FOR_EACH_USE(use, instr)
        if (is_value(*use) && s->timings[use->value].rank == rank)
            clauses = larger(clauses, s->timings[use->value].clauses);
    return smaller(clauses + runs_in_fetch_clause(instr), MAX_CLAUSES);
}

static uint32_t count_clauses(Speculator *s, uint32_t block, uint32_t rank) {
    uint32_t most = 0;
    FOR_EACH_LINE(line, &s->listing, block) {
        uint32_t clauses = clauses_until(s, &line->instr, rank);
        most = larger(most, clauses);
        FOR_EACH_DEF(def, &line->instr)
            if (is_value(*def)) {
                s->timings[def->value].rank = rank;
                s->timings[def->value].clauses = (uint8_t)clauses;
            }
    }
    return most;
}

/* Takes a fetch's chain to be the longest that is yet known behind its clause. */
static void measure_tails(Speculator *s, uint32_t block, uint32_t rank, uint32_t *behind_clause) {
    FOR_EACH_LINE(line, &s->listing, block)
        FOR_EACH_DEF(def, &line->instr)
            if (is_value(*def))
                s->timings[def->value].tail = 0;
    FOR_EACH_LINE_BACKWARD(line, &s->listing, block) {
        uint32_t tail = 0;
        FOR_EACH_DEF(def, &line->instr)
            if (is_value(*def))
                tail = larger(tail, s->timings[def->value].tail);
        if (runs_in_fetch_clause(&line->instr)) {
            uint32_t *behind = &behind_clause[clauses_until(s, &line->instr, rank) - 1];
            tail = *behind = larger(tail, *behind);
        }
        tail += takes_slot(&line->instr);
        s->tails[line->id] = tail;
        FOR_EACH_USE(use, &line->instr)
            if (is_value(*use))
                s->timings[use->value].tail = larger(s->timings[use->value].tail, tail);
    }
}

/* The block's lines, those with the longest chains first. Sources still come before readers. */
static Line **by_urgency(Speculator *s, uint32_t block, uint32_t rank, uint32_t count) {
    /* Fetches share a clause, so the longest chain behind any waits for the addresses of all. Each
     * sweep settles one more clause, from the last. */
    uint32_t behind_clause[MAX_CLAUSES] = {0}, longest = 0;
    for (uint32_t sweeps = count_clauses(s, block, rank) + 1; sweeps--;)
        measure_tails(s, block, rank, behind_clause);
    FOR_EACH_LINE(line, &s->listing, block)
        longest = larger(longest, s->tails[line->id]);
    uint32_t *starts = ARENA_NEW(&s->function->arena, uint32_t, longest + 2);
    FOR_EACH_LINE(line, &s->listing, block)
        starts[longest - s->tails[line->id] + 1]++;
    for (uint32_t i = 0; i < longest; i++)
        starts[i + 1] += starts[i];
    Line **sorted = ARENA_NEW(&s->function->arena, Line *, count);
    FOR_EACH_LINE(line, &s->listing, block)
        sorted[starts[longest - s->tails[line->id]]++] = line;
    return sorted;
}

/*===--- Moving ---===*/

/* What feeds only a phi would, from higher up, overlap the phi's other sources and need a copy. */
static bool may_move(const Speculator *s, const Instr *instr) {
    if (opcode_info[instr->op].part_count != 1 || has_effects(instr->op) ||
        !is_value(instr->defs[0]))
        return false;
    const Timing *result = &s->timings[instr->defs[0].value];
    return !result->feeds_phi || result->tail;
}

/* The nearest first. */
static uint32_t find_hosts(const Speculator *s, uint32_t rank, uint32_t *hosts) {
    uint32_t count = 0, loop = s->loops.innermost[rank];
    while (count < MAX_LEVELS && rank && s->loops.innermost[s->cfg.dominator[rank]] == loop)
        hosts[count++] = rank = s->cfg.dominator[rank];
    return count;
}

/* Cayman's 32-bit product fills a group, so it finds no room. It may add one to its host, where a
 * chain of readers can then follow it into the free slots. */
static bool earns_a_group(const Speculator *s, const Timetable *table, const Line *line) {
    return slot_count(needs_of(s, &line->instr)) == VECTOR_SLOTS && s->tails[line->id] > 2 &&
           table->added_groups < MAX_ADDED_GROUPS;
}

static bool try_host(Speculator *s, const Line *line, uint32_t host, bool is_nearest) {
    Timetable *table = &s->tables[host];
    uint32_t first = first_group(s, &line->instr, host);
    if (!table->is_host || table->guests.count == MAX_GUESTS || first >= table->rows.count)
        return false;
    uint32_t ready = book(s, table, &line->instr, first) + 1;
    if (ready > table->rows.count) {
        if (!is_nearest || !earns_a_group(s, table, line))
            return false;
        table->added_groups++;
        ready = first;
    }
    VECTOR_PUSH(&s->function->arena, table->guests, &line->instr);
    note_results(s, &line->instr, host, ready);
    mir_move(line->handle, s->cfg.blocks[host], mir_last(s->cfg.blocks[host]));
    return true;
}

static bool is_constant_load(const Instr *instr) {
    return instr->op == OP_MOV && !is_value(instr->uses[0]);
}

/* Each MOV is there to give its result a register of its own. */
static bool are_twins(const Instr *a, const Instr *b) {
    return a->op == b->op && a->op != OP_MOV && a->alu.flags == b->alu.flags &&
           same_operand(a->uses[0], b->uses[0]) && same_operand(a->uses[1], b->uses[1]) &&
           same_operand(a->uses[2], b->uses[2]);
}

/* Blocks side by side often compute the same, which the first has moved to above both. */
static bool share_guest(Speculator *s, const Line *line, uint32_t host) {
    FOR_EACH_ITEM(guest, s->tables[host].guests)
        if (are_twins(*guest, &line->instr)) {
            uint32_t value = line->instr.defs[0].value, twin = (*guest)->defs[0].value;
            mir_erase(line->handle);
            mir_rename_value(s->function->mir, value, twin);
            s->timings[value].twin = some_index(twin);
            return true;
        }
    return false;
}

static void follow_twins(const Speculator *s, Instr *instr) {
    FOR_EACH_USE(use, instr)
        if (is_value(*use) && has_index(s->timings[use->value].twin))
            use->value = index_in(s->timings[use->value].twin);
}

static uint32_t slots_taken(const Speculator *s, const Instr *instr) {
    return takes_slot(instr) ? slot_count(needs_of(s, instr)) : 0;
}

static void visit_block(Speculator *s, uint32_t rank) {
    uint32_t block = mir_block_number(s->cfg.blocks[rank]);
    uint32_t count = s->listing.start[block + 1] - s->listing.start[block];
    uint32_t hosts[MAX_LEVELS], host_count = find_hosts(s, rank, hosts);
    s->tables[rank].is_host = end_line(&s->listing, block)[-1].instr.op == OP_BRANCH;
    uint32_t slots = 0, longest = 0; /* Of what is still in the block, and of what has to stay. */
    FOR_EACH_LINE(line, &s->listing, block)
        slots += slots_taken(s, &line->instr);
    Line **lines = by_urgency(s, block, rank, count);
    for (Line **line = lines; line != lines + count; line++) {
        Instr *instr = &(*line)->instr;
        follow_twins(s, instr);
        uint32_t tail = s->tails[(*line)->id];
        /* A block that is short of slots gains from losing anything. */
        bool is_crowded = slots > (group_width(s->function->chip) - 1) * longest;
        bool gains = tail > longest || is_crowded || is_constant_load(instr);
        bool can_leave = may_move(s, instr), has_moved = false;
        for (uint32_t i = can_leave ? host_count : 0; !has_moved && i--;)
            has_moved = share_guest(s, *line, hosts[i]);
        for (uint32_t i = can_leave && gains ? host_count : 0; !has_moved && i--;)
            has_moved = try_host(s, *line, hosts[i], i == 0);
        if (has_moved) {
            slots -= slots_taken(s, instr);
        } else {
            longest = larger(longest, tail);
            book_at_home(s, instr, rank);
        }
    }
}

/* Left to amdil-gather, a constant's MOV would often be all that keeps an ALU clause before a
 * fetch. Before a store it would wait for slot x, which the index needs too. */
static void load_constant_operands(Function *function) {
    FOR_EACH_BLOCK(block, function)
        FOR_EACH_INSTR(handle, block) {
            Opcode op = mir_opcode(handle);
            if (op != OP_VFETCH && op != OP_RAT)
                continue;
            Instr access;
            mir_read(handle, &access);
            Operand *operand = &access.uses[op == OP_RAT ? RAT_X : VFETCH_ADDRESS];
            if (is_value(*operand) || !is_given(*operand))
                continue;
            *operand = insert_expr(function, handle, copy_of(*operand));
            mir_write(handle, &access);
        }
}

/* A group reads two pairs of constants, and a kernel's first groups need one for the ids. So a sum
 * of arguments from two pairs, such as `width - border`, is ready sooner in two steps. */
static void split_constant_pairs(Function *function) {
    FOR_EACH_INSTR(handle, mir_first_block(function->mir)) {
        Opcode op = mir_opcode(handle);
        if (op != OP_ADD_INT && op != OP_SUB_INT)
            continue;
        Instr sum;
        mir_read(handle, &sum);
        if (sum.uses[0].kind != OPERAND_CONSTANT || sum.uses[1].kind != OPERAND_CONSTANT ||
            sum.uses[0].value / 2 == sum.uses[1].value / 2)
            continue;
        sum.uses[0] = insert_expr(function, handle, copy_of(sum.uses[0]));
        mir_write(handle, &sum);
    }
}

void run_speculate(Function *function) {
    if (!mir_next_block(mir_first_block(function->mir)))
        return;
    load_constant_operands(function);
    split_constant_pairs(function);
    Speculator s = {function, list_function(function), .cfg = analyse_cfg(function)};
    s.loops = find_loops(function, &s.cfg);
    s.tables = ARENA_NEW(&function->arena, Timetable, s.cfg.count);
    s.timings = ARENA_NEW(&function->arena, Timing, s.listing.value_count);
    s.tails = ARENA_NEW(&function->arena, uint32_t, s.listing.lines.count);
    FOR_EACH_ITEM(line, s.listing.lines)
        for (uint32_t i = line->instr.op == OP_PHI ? mir_phi_count(line->handle) : 0; i--;)
            s.timings[mir_phi_value(line->handle, i)].feeds_phi = true;
    for (uint32_t rank = 0; rank < s.cfg.count; rank++)
        visit_block(&s, rank);
}

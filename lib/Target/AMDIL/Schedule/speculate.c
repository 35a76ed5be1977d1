/* amdil-speculate: moves arithmetic up into slots that a block above would leave empty.
 *
 * Needs SSA form, and keeps it and the CFG. The scheduler sees one block at a time, and most blocks
 * are as long as their longest chain, with slots to spare. So the head of a block's longest chain
 * moves to a dominator in the same loop, if a rough schedule of that one has room for it. */
#include "Target/AMDIL/MIR/cfg.h"
#include "Target/AMDIL/MIR/listing.h"
#include "Target/AMDIL/Schedule/group.h"
#include "Target/AMDIL/passes.h"

enum {
    MAX_LEVELS = 4,  /* Of dominators to try. */
    MAX_GUESTS = 24, /* In one block, since each may hold a register until its own block runs. */
    MAX_WAIT = 32,   /* The groups to search for a free slot. */
};

typedef struct {
    uint8_t vector, trans;
} Row;

typedef struct {
    VECTOR(Row) rows;
    uint32_t guests;
    bool is_host; /* It ends with an ALU clause anyway. */
} Timetable;

typedef struct {
    uint32_t rank, ready; /* Its block, and the first group there that can read it. */
    uint32_t tail;        /* The longest chain from its readers to the end of its own block. */
    bool feeds_phi;
} Timing;

/* Where an instruction could go. */
typedef struct {
    uint32_t rank, group;
    SlotNeeds needs;
} Seat;

typedef struct {
    Function *function;
    Listing listing;
    Cfg cfg;
    Loops loops;
    Timetable *tables; /* By rank. */
    Timing *timings;
    uint32_t *tails; /* By line. */
    Seat *seats;     /* By line; the rank is UNREACHED for one that stays. */
} Speculator;

static bool takes_slot(const Instr *instr) {
    return runs_in_alu_clause(instr) || instr->op == OP_BRANCH;
}

static bool has_room(const Speculator *s, Row row, SlotNeeds needs) {
    bool has_trans = s->function->chip->family != AMDIL_FAMILY_CAYMAN;
    if (!needs.vector && !needs.whole)
        return !row.trans;
    return row.vector + slot_count(needs) <= 4U + (has_trans && needs.trans && !row.trans);
}

static void book(Speculator *s, Seat seat, int change) {
    Timetable *table = &s->tables[seat.rank];
    while (table->rows.count <= seat.group)
        VECTOR_PUSH(&s->function->arena, table->rows, (Row){0});
    Row *row = &table->rows.items[seat.group];
    if (seat.needs.vector || seat.needs.whole)
        row->vector += change * (int)slot_count(seat.needs);
    else
        row->trans += change;
}

/* Returns false if a source is not there yet. */
static bool find_seat(const Speculator *s, const Instr *instr, Seat *seat) {
    seat->group = 0;
    FOR_EACH_USE(use, instr) {
        const Timing *source = is_value(*use) ? &s->timings[use->value] : NULL;
        if (source && source->rank > seat->rank)
            return false;
        if (source && source->rank == seat->rank && source->ready > seat->group)
            seat->group = source->ready;
    }
    const Timetable *table = &s->tables[seat->rank];
    for (uint32_t waited = 0; runs_in_alu_clause(instr) && seat->group < table->rows.count &&
                              !has_room(s, table->rows.items[seat->group], seat->needs);
         waited++)
        seat->group = waited < MAX_WAIT ? seat->group + 1 : table->rows.count;
    return true;
}

static void note_results(Speculator *s, const Instr *instr, uint32_t rank, uint32_t ready) {
    FOR_EACH_DEF(def, instr)
        if (is_value(*def)) {
            s->timings[def->value].rank = rank;
            s->timings[def->value].ready = ready;
        }
}

static void measure_tails(Speculator *s, uint32_t block) {
    FOR_EACH_LINE(line, &s->listing, block)
        FOR_EACH_DEF(def, &line->instr)
            if (is_value(*def))
                s->timings[def->value].tail = 0;
    FOR_EACH_LINE_BACKWARD(line, &s->listing, block) {
        uint32_t tail = 0;
        FOR_EACH_DEF(def, &line->instr)
            if (is_value(*def) && s->timings[def->value].tail > tail)
                tail = s->timings[def->value].tail;
        tail += takes_slot(&line->instr);
        s->tails[line->id] = tail;
        FOR_EACH_USE(use, &line->instr)
            if (is_value(*use) && s->timings[use->value].tail < tail)
                s->timings[use->value].tail = tail;
    }
}

/* What feeds a phi would, from higher up, overlap the phi's other sources and need a copy. */
static bool may_move(const Speculator *s, const Instr *instr) {
    return opcode_info[instr->op].part_count == 1 && !has_effects(instr->op) &&
           is_value(instr->defs[0]) && !s->timings[instr->defs[0].value].feeds_phi;
}

static uint32_t find_hosts(const Speculator *s, uint32_t rank, uint32_t *hosts) {
    uint32_t count = 0, loop = s->loops.innermost[rank];
    while (count < MAX_LEVELS && rank && s->loops.innermost[s->cfg.dominator[rank]] == loop)
        hosts[count++] = rank = s->cfg.dominator[rank];
    return count;
}

/* Seats all that can move, and returns the longest chain among the rest. */
static uint32_t seat_guests(Speculator *s, uint32_t rank, uint32_t block) {
    uint32_t hosts[MAX_LEVELS], host_count = find_hosts(s, rank, hosts), longest = 0, slots = 0;
    FOR_EACH_LINE(line, &s->listing, block) {
        Seat *seat = &s->seats[line->id];
        if (runs_in_alu_clause(&line->instr))
            seat->needs = slot_needs(s->function->chip, &line->instr);
        bool is_seated = false;
        for (uint32_t i = may_move(s, &line->instr) ? host_count : 0; !is_seated && i--;) {
            const Timetable *table = &s->tables[seat->rank = hosts[i]];
            is_seated = table->is_host && table->guests < MAX_GUESTS &&
                        find_seat(s, &line->instr, seat) && seat->group < table->rows.count;
        }
        if (is_seated) {
            book(s, *seat, 1);
            s->tables[seat->rank].guests++;
            note_results(s, &line->instr, seat->rank, seat->group + 1);
            continue;
        }
        seat->rank = UNREACHED;
        note_results(s, &line->instr, rank, 0);
        longest = s->tails[line->id] > longest ? s->tails[line->id] : longest;
        slots += runs_in_alu_clause(&line->instr) ? slot_count(seat->needs) : 0;
    }
    /* A block that is short of slots gains from losing anything. */
    return slots > 4 * longest ? 0 : longest;
}

static void visit_block(Speculator *s, uint32_t rank) {
    uint32_t block = mir_block_number(s->cfg.blocks[rank]);
    measure_tails(s, block);
    uint32_t longest = seat_guests(s, rank, block);
    FOR_EACH_LINE(line, &s->listing, block) {
        const Instr *instr = &line->instr;
        Seat *seat = &s->seats[line->id];
        if (seat->rank != UNREACHED && s->tails[line->id] > longest) {
            MirBlock *host = s->cfg.blocks[seat->rank];
            mir_move(line->handle, host, mir_last(host));
            continue;
        }
        if (seat->rank != UNREACHED) {
            book(s, *seat, -1);
            s->tables[seat->rank].guests--;
        }
        seat->rank = rank;
        if (instr->op == OP_BRANCH)
            seat->needs = (SlotNeeds){.vector = 1};
        find_seat(s, instr, seat);
        if (takes_slot(instr))
            book(s, *seat, 1);
        note_results(s, instr, rank, seat->group + takes_slot(instr) + (instr->op == OP_LDS));
        s->tables[rank].is_host = instr->op == OP_BRANCH;
    }
}

/* Left to amdil-gather, this MOV would often be all that keeps an ALU clause before the fetch. */
static void load_constant_addresses(Function *function) {
    FOR_EACH_BLOCK(block, function)
        FOR_EACH_INSTR(handle, block) {
            if (mir_opcode(handle) != OP_VFETCH)
                continue;
            Instr fetch;
            mir_read(handle, &fetch);
            if (is_value(fetch.uses[VFETCH_ADDRESS]))
                continue;
            Instr copy = {OP_MOV, .defs = {new_value(function)},
                          .uses = {fetch.uses[VFETCH_ADDRESS]}};
            mir_insert(handle, &copy);
            fetch.uses[VFETCH_ADDRESS] = copy.defs[0];
            mir_write(handle, &fetch);
        }
}

void run_speculate(Function *function) {
    if (!mir_next_block(mir_first_block(function->mir)))
        return;
    load_constant_addresses(function);
    Speculator s = {function, list_function(function), .cfg = analyse_cfg(function)};
    s.loops = find_loops(function, &s.cfg);
    s.tables = ARENA_NEW(&function->arena, Timetable, s.cfg.count);
    s.timings = ARENA_NEW(&function->arena, Timing, s.listing.value_count);
    s.tails = ARENA_NEW(&function->arena, uint32_t, s.listing.lines.count);
    s.seats = ARENA_NEW(&function->arena, Seat, s.listing.lines.count);
    FOR_EACH_ITEM(line, s.listing.lines)
        for (uint32_t i = line->instr.op == OP_PHI ? mir_phi_count(line->handle) : 0; i--;)
            s.timings[mir_phi_value(line->handle, i)].feeds_phi = true;
    for (uint32_t rank = 0; rank < s.cfg.count; rank++)
        visit_block(&s, rank);
}

/* amdil-coalesce: turns phis into variables.
 *
 * Needs SSA form and a reducible CFG. Leaves no phi: values that a phi joins become one variable
 * wherever their lives do not overlap, innermost loops first, and the rest get copies on the
 * edges. IMPLICIT_DEF is left only just before terminators, to say that a variable is dead. */
#include "Target/AMDIL/Check/check.h"
#include "Target/AMDIL/MIR/cfg.h"
#include "Target/AMDIL/MIR/liveness.h"
#include "Target/AMDIL/Structure/repeated_copies.h"
#include "Target/AMDIL/passes.h"

#include <stdlib.h>
#include <string.h>

/* Line i reads at point 2i and writes at 2i + 1. A span leaves out its end. */
typedef struct {
    uint32_t begin, end;
} Span;

/* A value that some phi mentions, and the variable that it leads. */
typedef struct {
    uint32_t value;
    uint32_t leader;
    uint32_t live_until; /* While its block is scanned; 0 if it is dead. */
    VECTOR(Span) spans;  /* In order. */
} Variable;

typedef struct {
    uint32_t depth, order;
    uint32_t result, source;
} Affinity;

typedef struct {
    uint32_t to, from;
} Copy;
typedef VECTOR(Copy) Copies;

typedef struct {
    Function *function;
    Listing listing;
    VECTOR(Variable) variables;
    MaybeIndex *variable_of; /* By value. */
    bool *undefined;         /* By value. */
    Copies *final_copies;    /* By block: those that stand before its terminator. */
} Coalescer;

static Variable *own_variable(Coalescer *c, uint32_t value) {
    return has_index(c->variable_of[value]) ? &c->variables.items[index_in(c->variable_of[value])]
                                            : NULL;
}

static Variable *leader(Coalescer *c, uint32_t value) {
    Variable *all = c->variables.items, *variable = own_variable(c, value);
    while (variable != &all[variable->leader]) {
        variable->leader = all[variable->leader].leader;
        variable = &all[variable->leader];
    }
    return variable;
}

static void track(Coalescer *c, uint32_t value) {
    if (own_variable(c, value))
        return;
    VECTOR_PUSH(&c->function->arena, c->variables,
                (Variable){.value = value, .leader = c->variables.count});
    c->variable_of[value] = LAST_INDEX(c->variables);
}

static void close_span(Coalescer *c, Variable *variable, uint32_t begin) {
    uint32_t end = variable->live_until ? variable->live_until : begin + 1;
    variable->live_until = 0;
    /* Blocks come in order, and SSA gives a value one span in each. */
    Span *last = variable->spans.count ? &variable->spans.items[variable->spans.count - 1] : NULL;
    if (last && last->end == begin)
        last->end = end;
    else
        VECTOR_PUSH(&c->function->arena, variable->spans, (Span){begin, end});
}

static void measure_block(Coalescer *c, const Liveness *live, uint32_t block) {
    uint32_t begin = 2 * c->listing.start[block];
    FOR_EACH_ITEM(value, live->out[block])
        if (own_variable(c, *value))
            own_variable(c, *value)->live_until = 2 * c->listing.start[block + 1];
    FOR_EACH_LINE_BACKWARD(line, &c->listing, block) {
        uint32_t point = 2 * (uint32_t)(line - c->listing.lines.items);
        FOR_EACH_DEF(def, &line->instr)
            if (is_value(*def) && own_variable(c, def->value))
                close_span(c, own_variable(c, def->value),
                           line->instr.op == OP_PHI ? begin : point + 1);
        FOR_EACH_USE(use, &line->instr) {
            Variable *variable = is_value(*use) ? own_variable(c, use->value) : NULL;
            if (variable && !variable->live_until)
                variable->live_until = point + 1;
        }
    }
    FOR_EACH_ITEM(value, live->in[block])
        if (own_variable(c, *value))
            close_span(c, own_variable(c, *value), begin);
}

static uint32_t first_span_past(const Variable *variable, uint32_t point) {
    uint32_t low = 0, high = variable->spans.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (variable->spans.items[middle].end <= point)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool is_live_in_span(const Variable *variable, Span span) {
    uint32_t index = first_span_past(variable, span.begin);
    return index < variable->spans.count && variable->spans.items[index].begin < span.end;
}

static void merge_if_disjoint(Coalescer *c, Variable *large, Variable *small) {
    if (large == small)
        return;
    if (large->spans.count < small->spans.count) {
        merge_if_disjoint(c, small, large);
        return;
    }
    FOR_EACH_ITEM(span, small->spans)
        if (is_live_in_span(large, *span))
            return;
    FOR_EACH_ITEM(span, small->spans) {
        uint32_t index = first_span_past(large, span->begin);
        VECTOR_RESERVE(&c->function->arena, large->spans, large->spans.count + 1);
        Span *place = large->spans.items + index;
        memmove(place + 1, place, (large->spans.count++ - index) * sizeof *place);
        *place = *span;
    }
    small->leader = large->leader;
}

static int hottest_first(const void *left, const void *right) {
    const Affinity *a = left, *b = right;
    return a->depth != b->depth ? (int)(b->depth - a->depth) : (int)(a->order - b->order);
}

static void merge_variables(Coalescer *c) {
    Function *function = c->function;
    Cfg cfg = analyse_cfg(function);
    Loops loops = find_loops(function, &cfg);
    VECTOR(Affinity) affinities = {0};
    FOR_EACH_ITEM(line, c->listing.lines) {
        if (line->instr.op != OP_PHI)
            continue;
        uint32_t result = line->instr.defs[0].value;
        track(c, result);
        for (uint32_t i = 0; i < mir_phi_count(line->handle); i++) {
            uint32_t source = mir_phi_value(line->handle, i);
            uint32_t depth = loops.depth[rank_of(&cfg, mir_phi_block(line->handle, i))];
            track(c, source);
            /* An input is tied to its GPR, which a variable cannot be. */
            Opcode origin = mir_opcode(mir_definition(function->mir, source));
            c->undefined[source] = origin == OP_IMPLICIT_DEF;
            if (origin != OP_IMPLICIT_DEF && origin != OP_INPUT)
                VECTOR_PUSH(&function->arena, affinities,
                            (Affinity){depth, affinities.count, result, source});
        }
    }

    Liveness live = analyse_liveness(function, &c->listing, NULL);
    for (uint32_t block = 0; block < c->listing.block_count; block++)
        measure_block(c, &live, block);
    if (affinities.count)
        qsort(affinities.items, affinities.count, sizeof(Affinity), hottest_first);
    FOR_EACH_ITEM(affinity, affinities)
        merge_if_disjoint(c, leader(c, affinity->result), leader(c, affinity->source));
}

static void insert_copy(MirInstr *before, uint32_t to, uint32_t from) {
    mir_insert(before,
               &(Instr){OP_MOV, .defs = {value_operand(to)}, .uses = {value_operand(from)}});
}

static bool is_read(const Copies *copies, uint32_t value) {
    FOR_EACH_ITEM(copy, *copies)
        if (copy->from == value)
            return true;
    return false;
}

/* Orders copies that are meant to happen at once, breaking each cycle with a new value. */
static void insert_parallel_copies(Function *function, MirInstr *before, Copies copies) {
    while (copies.count) {
        uint32_t pending = copies.count;
        for (uint32_t i = copies.count; i--;)
            if (!is_read(&copies, copies.items[i].to)) {
                insert_copy(before, copies.items[i].to, copies.items[i].from);
                copies.items[i] = copies.items[--copies.count];
            }
        if (copies.count < pending)
            continue;
        uint32_t saved = mir_new_value(function->mir);
        insert_copy(before, saved, copies.items[0].from);
        copies.items[0].from = saved;
    }
}

static bool is_live_at_terminator(Coalescer *c, uint32_t value, uint32_t block) {
    uint32_t end = 2 * c->listing.start[block + 1];
    return is_live_in_span(leader(c, value), (Span){end - 2, end});
}

static bool is_overwritten(Coalescer *c, const Copies *copies, uint32_t value) {
    FOR_EACH_ITEM(copy, *copies)
        if (own_variable(c, value) && leader(c, value)->value == copy->to)
            return true;
    return false;
}

static bool is_set_by_phi(Coalescer *c, uint32_t variable, uint32_t block) {
    for (const Line *phi = first_line(&c->listing, block); phi->instr.op == OP_PHI; phi++)
        if (leader(c, phi->instr.defs[0].value)->value == variable)
            return true;
    return false;
}

static bool would_harm_edge(Coalescer *c, const Copies *copies, MirBlock *from, MirBlock *to) {
    uint32_t number = mir_block_number(to);
    if (number >= c->listing.block_count) /* The edge has been split already. */
        number = mir_block_number(mir_successor(to, 0));
    uint32_t begin = 2 * c->listing.start[number];
    FOR_EACH_ITEM(copy, *copies)
        if (is_live_in_span(leader(c, copy->to), (Span){begin, begin + 1}) &&
            !is_set_by_phi(c, copy->to, number))
            return true;
    for (const Line *phi = first_line(&c->listing, number); phi->instr.op == OP_PHI; phi++)
        for (uint32_t i = mir_phi_count(phi->handle); i--;)
            if (mir_phi_block(phi->handle, i) == from &&
                is_overwritten(c, copies, mir_phi_value(phi->handle, i)))
                return true;
    return false;
}

static void save_branch_sources(Coalescer *c, const Copies *copies, MirInstr *terminator) {
    Instr branch;
    mir_read(terminator, &branch);
    FOR_EACH_USE(use, &branch)
        if (is_value(*use) && is_overwritten(c, copies, use->value)) {
            uint32_t saved = mir_new_value(c->function->mir);
            insert_copy(terminator, saved, leader(c, use->value)->value);
            use->value = saved;
        }
    mir_write(terminator, &branch);
}

/* Copies stay before a branch when its other edge cannot tell, which saves a block. */
static MirInstr *place_for_copies(Coalescer *c, const Copies *copies, uint32_t from, MirBlock *to) {
    MirBlock *block = c->listing.blocks[from];
    if (mir_successor_count(block) == 1 ||
        (!c->final_copies[from].count &&
         !would_harm_edge(c, copies, block, mir_successor(block, mir_successor(block, 0) == to)))) {
        FOR_EACH_ITEM(copy, *copies)
            VECTOR_PUSH(&c->function->arena, c->final_copies[from], *copy);
        save_branch_sources(c, copies, mir_last(block));
        return mir_last(block);
    }
    MirBlock *edge = mir_add_block(c->function->mir, block);
    retarget(block, to, edge);
    return mir_append(edge, &(Instr){OP_JUMP, .uses = {block_operand(to)}}, NULL);
}

typedef struct {
    uint32_t block;
    Copies copies;
} Edge;

/* Phis mostly list their predecessors in one order, so `guess` is mostly right. */
static Edge *find_edge(Edge *edges, uint32_t guess, uint32_t block) {
    if (edges[guess].block == block)
        return &edges[guess];
    while (edges->block != block)
        edges++;
    return edges;
}

static bool is_made_already(const Coalescer *c, Copy copy, uint32_t block) {
    FOR_EACH_ITEM(made, c->final_copies[block])
        if (made->to == copy.to && made->from == copy.from)
            return true;
    return false;
}

static void insert_edge_copies(Coalescer *c, uint32_t block) {
    Arena *arena = &c->function->arena;
    const Line *first = first_line(&c->listing, block);
    uint32_t count = mir_phi_count(first->handle);
    Edge *edges = ARENA_NEW(arena, Edge, count);
    for (uint32_t i = 0; i < count; i++)
        edges[i].block = mir_block_number(mir_phi_block(first->handle, i));

    for (const Line *phi = first; phi->instr.op == OP_PHI; phi++)
        for (uint32_t i = 0; i < count; i++) {
            uint32_t source = mir_phi_value(phi->handle, i);
            Copy copy = {leader(c, phi->instr.defs[0].value)->value, leader(c, source)->value};
            Edge *edge = find_edge(edges, i, mir_block_number(mir_phi_block(phi->handle, i)));
            if (copy.to != copy.from && !c->undefined[source] &&
                !is_made_already(c, copy, edge->block))
                VECTOR_PUSH(arena, edge->copies, copy);
        }
    for (Edge *edge = edges; edge != edges + count; edge++)
        if (edge->copies.count)
            insert_parallel_copies(
                c->function,
                place_for_copies(c, &edge->copies, edge->block, c->listing.blocks[block]),
                edge->copies);
}

static bool is_set_at_end(const Coalescer *c, uint32_t block, uint32_t variable) {
    FOR_EACH_ITEM(copy, c->final_copies[block])
        if (copy->to == variable)
            return true;
    return false;
}

/* Without this, a variable that one edge leaves undefined would seem live from the entry. */
static void end_lives_on_undefined_edges(Coalescer *c, const Line *phi) {
    uint32_t variable = leader(c, phi->instr.defs[0].value)->value;
    for (uint32_t i = 0; i < mir_phi_count(phi->handle); i++) {
        MirBlock *from = mir_phi_block(phi->handle, i);
        uint32_t block = mir_block_number(from), source = mir_phi_value(phi->handle, i);
        if (!c->undefined[source] || is_live_at_terminator(c, variable, block) ||
            is_set_at_end(c, block, variable))
            continue;
        mir_insert(mir_last(from), &(Instr){OP_IMPLICIT_DEF, .defs = {value_operand(variable)}});
        VECTOR_PUSH(&c->function->arena, c->final_copies[block], (Copy){variable, source});
    }
}

static void remove_phis(Coalescer *c) {
    for (uint32_t block = 0; block < c->listing.block_count; block++)
        if (first_line(&c->listing, block)->instr.op == OP_PHI)
            insert_edge_copies(c, block);
    FOR_EACH_ITEM(line, c->listing.lines)
        if (line->instr.op == OP_PHI)
            end_lives_on_undefined_edges(c, line);
    FOR_EACH_ITEM(line, c->listing.lines)
        if (line->instr.op == OP_PHI)
            mir_erase(line->handle);
    FOR_EACH_ITEM(variable, c->variables)
        if (leader(c, variable->value) != variable)
            mir_rename_value(c->function->mir, variable->value, leader(c, variable->value)->value);
}

/* Whatever still reads an undefined value reads zero instead, which needs no register. */
static void zero_undefined_value(Function *function, MirInstr *definition) {
    Instr instr;
    mir_read(definition, &instr);
    Operand undefined = instr.defs[0];
    mir_erase(definition);
    MirInstr *user;
    while (is_value(undefined) && mir_users(function->mir, undefined.value, &user, 1)) {
        mir_read(user, &instr);
        FOR_EACH_USE(use, &instr)
            if (is_value(*use) && use->value == undefined.value)
                *use = (Operand){0, OPERAND_IMM, use->negate, use->absolute};
        mir_write(user, &instr);
    }
}

static void coalesce(Function *function) {
    bool has_phis = false;
    VECTOR(MirInstr *) undefined = {0};
    FOR_EACH_BLOCK(block, function)
        FOR_EACH_INSTR(instr, block) {
            has_phis |= mir_opcode(instr) == OP_PHI;
            if (mir_opcode(instr) == OP_IMPLICIT_DEF)
                VECTOR_PUSH(&function->arena, undefined, instr);
        }

    if (has_phis) {
        Coalescer c = {.function = function, .listing = list_function(function)};
        c.variable_of = ARENA_NEW(&function->arena, MaybeIndex, c.listing.value_count);
        c.undefined = ARENA_NEW(&function->arena, bool, c.listing.value_count);
        c.final_copies = ARENA_NEW(&function->arena, Copies, c.listing.block_count);
        merge_variables(&c);
        remove_phis(&c);
    }
    FOR_EACH_ITEM(definition, undefined)
        zero_undefined_value(function, *definition);
    if (has_phis)
        drop_repeated_copies(function);
}

void run_coalesce(Function *function) {
    run_checked(function, coalesce);
    mir_leave_ssa(function->mir);
}

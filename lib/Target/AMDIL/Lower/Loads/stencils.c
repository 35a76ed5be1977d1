/* Reads a row of neighbours with clamped indices, as in `in[min(x + 1, last)]`, in one fetch.
 *
 * Clamping only brings a row's addresses closer together. So a *strip* of up to four dwords that
 * ends at the last of them holds them all, and selects pick each one out. The code tests at run
 * time that this is so and that no strip starts before its buffer, and otherwise reads singly; so
 * finding the rows needs no proof. A strip has dwords that the program does not read, so nothing
 * may write its buffer. */
#include "Target/AMDIL/Lower/Loads/loads.h"
#include "Target/AMDIL/MIR/writes.h"
#include "Target/AMDIL/SSA/dispatch.h"

enum {
    MAX_DWORDS = 52,  /* That are read together. */
    MAX_LIFTED = 256, /* The instructions that move up to give their addresses. */
    MAX_DEPTH = 16,
    LEAST_SAVED_FETCHES = 4, /* Fewer do not pay for the branch. */
    /* Trips that read no more than this do better to share a clause with the next. */
    MOST_DWORDS_OF_A_BATCHED_TRIP = 16,
};

typedef struct Tap {
    const Node *load;
    Sum address;            /* Of values that are computed anyway. */
    Sum exact, unclamped;   /* The same, in the two other readings. */
    const struct Tap *row;  /* The first that lies at a constant distance, but for clamping. */
    int32_t column;         /* That distance. */
    struct Tap *last;       /* Of its strip, if it is in one. */
    uint32_t from_the_last; /* In dwords, but for clamping. */
    Sum gap;                /* The same, with it. */
    Operand dwords_back;    /* The gap, once it is computed. */
    /* Of the last of a strip. */
    uint32_t length;
    struct Tap *members[4];
    Operand start;
    const Operand *dwords;
} Tap;

/* Loads of one block that can all go where the first is. */
typedef struct {
    VECTOR(Tap) taps;
    VECTOR(const Node *) lifted;
    uint32_t dwords, conditions;
    /* While it is rewritten. */
    VECTOR(const Tap *) reads; /* The last of each strip, and those in none. */
    uint32_t reads_done;
    Operand reads_singly;
} Stencil;

typedef struct {
    Sums *sums, shared, unclamped;
    Writes writes;
    /* By value: the position of the first load of the stencil that lifts it. */
    uint32_t *lifted_by;
    VECTOR(Stencil) found;
} Finder;

/*===--- Finding ---===*/

static bool lift(Finder *f, Stencil *s, const Node *first, Operand operand, uint32_t depth) {
    const Graph *graph = f->sums->graph;
    const Node *node = is_value(operand) ? value_of(graph, operand)->node : NULL;
    if (!node || node->position < first->position || f->lifted_by[operand.value] == first->position)
        return true;
    if (!only_computes(node->instr.op) || !is_plain_alu(node->instr.op) || depth == MAX_DEPTH ||
        s->lifted.count >= MAX_LIFTED)
        return false;
    for (uint32_t i = 0; i < node->source_count; i++)
        if (!lift(f, s, first, node->sources[i], depth + 1))
            return false;
    f->lifted_by[operand.value] = first->position;
    VECTOR_PUSH(&graph->function->arena, s->lifted, node);
    return true;
}

static void add_tap(Finder *f, Stencil *s, const Node *load) {
    const Node *first = s->taps.count ? s->taps.items[0].load : load;
    if (!loads_from_argument(&load->instr) ||
        !can_be_unwritten(f->writes, &load->instr, &s->conditions) ||
        !lift(f, s, first, load->sources[LOAD_ADDRESS], 0))
        return;
    VECTOR_PUSH(&f->sums->graph->function->arena, s->taps,
                (Tap){load, address_of_pseudo(&f->shared, load),
                      .exact = address_of_pseudo(f->sums, load),
                      .unclamped = address_of_pseudo(&f->unclamped, load)});
    s->dwords += (load->instr.memory.bytes + 3) / 4;
}

static void find_rows(Stencil *s) {
    FOR_EACH_ITEM(tap, s->taps) {
        if (tap->load->instr.memory.bytes != 4)
            continue;
        tap->row = tap;
        for (const Tap *first = s->taps.items; first != tap && tap->row == tap; first++) {
            if (first->row != first ||
                first->load->instr.memory.origin != tap->load->instr.memory.origin)
                continue;
            Distance distance = distance_between(&first->unclamped, &tap->unclamped);
            if (is_constant(distance)) {
                tap->row = first;
                tap->column = distance.bytes;
            }
        }
    }
}

static Tap *neighbour(const Stencil *s, const Tap *tap, int32_t bytes) {
    FOR_EACH_ITEM(other, s->taps)
        if (other->row == tap->row && other->column == tap->column + bytes && !other->last)
            return other;
    return NULL;
}

/* Returns false if it may be no whole number of dwords. */
static bool find_gap(Tap *tap, const Tap *last) {
    Sum gap = sum_difference(last->address, &tap->address);
    uint32_t bits = gap.constant;
    gap.constant = (int32_t)gap.constant / 4;
    for (Term *term = gap.terms; term != gap.terms + gap.count; term++) {
        bits |= term->factor;
        term->factor = (int32_t)term->factor / 4;
    }
    tap->gap = gap;
    return gap.is_known && bits % 4 == 0;
}

/* Returns how many fetches it saves. Without clamping, amdil-lower merges them anyway. */
static uint32_t make_strip(Tap **taps, uint32_t length) {
    Tap *last = taps[length - 1];
    bool is_clamped = false;
    for (uint32_t i = 0; i < length; i++) {
        is_clamped |= !is_constant(distance_between(&taps[i]->exact, &last->exact));
        if (!find_gap(taps[i], last))
            return 0;
    }
    if (!is_clamped)
        return 0;
    for (uint32_t i = 0; i < length; i++) {
        last->members[i] = taps[i];
        taps[i]->last = last;
        taps[i]->from_the_last = length - 1 - i;
    }
    last->length = length;
    return length - 1;
}

/* A row is cut into equal parts, as a strip's selects grow with the square of its length. */
static uint32_t make_strips(const Stencil *s) {
    uint32_t saved = 0;
    FOR_EACH_ITEM(first, s->taps) {
        if (!first->row || first->last || neighbour(s, first, -4))
            continue;
        Tap *row[MAX_DWORDS];
        uint32_t count = 0;
        for (Tap *tap = first; tap; tap = neighbour(s, tap, 4))
            row[count++] = tap;
        for (uint32_t done = 0, left = (count + 3) / 4; left; left--) {
            uint32_t length = (count - done) / left;
            saved += make_strip(row + done, length);
            done += length;
        }
    }
    return saved;
}

static void keep_if_it_pays(Finder *f, Stencil *s, uint32_t rank) {
    const Graph *graph = f->sums->graph;
    if (s->taps.count > LEAST_SAVED_FETCHES &&
        (!graph->loops.depth[rank] || s->dwords > MOST_DWORDS_OF_A_BATCHED_TRIP)) {
        find_rows(s);
        if (make_strips(s) >= LEAST_SAVED_FETCHES && count_on(graph->function, s->conditions))
            VECTOR_PUSH(&graph->function->arena, f->found, *s);
    }
    *s = (Stencil){0};
}

static void search_block(Finder *f, uint32_t rank) {
    Stencil stencil = {0};
    FOR_EACH_NODE(node, f->sums->graph, rank) {
        bool is_load = node->instr.op == OP_LOAD;
        if (is_synchronizing(&node->instr) ||
            (is_load && stencil.dwords + (node->instr.memory.bytes + 3) / 4 > MAX_DWORDS))
            keep_if_it_pays(f, &stencil, rank);
        if (is_load)
            add_tap(f, &stencil, node);
    }
    keep_if_it_pays(f, &stencil, rank);
}

/*===--- Rewriting ---===*/

/* Most rows repeat the gaps of the first. Returns whether this one is new, and too wide. */
static Operand measure_gap(Builder *b, const Stencil *s, Tap *tap) {
    for (const Tap *earlier = s->taps.items; earlier != tap; earlier++)
        if (earlier->from_the_last == tap->from_the_last &&
            is_zero(distance_between(&earlier->gap, &tap->gap))) {
            tap->dwords_back = earlier->dwords_back;
            return IMM(0);
        }
    tap->dwords_back = compute_sum(b->function, b->before, &tap->gap);
    return BUILD(b, SETGT_UINT, tap->dwords_back, IMM(tap->from_the_last));
}

/* The first strip of each buffer answers for all of them. */
static Operand starts_too_early(Builder *b, const Stencil *s, const Tap *first) {
    Origin origin = first->load->instr.memory.origin;
    Operand lowest = first->start;
    FOR_EACH_ITEM(tap, s->taps) {
        if (tap == first || !tap->length || tap->load->instr.memory.origin != origin)
            continue;
        if (tap < first)
            return IMM(0);
        lowest = BUILD(b, MIN_INT, lowest, tap->start);
    }
    return BUILD(b, SETGT_INT, buffer_start(b, origin), lowest);
}

static Operand must_read_singly(Builder *b, const Cases *cases, uint32_t index) {
    (void)index;
    Stencil *s = (Stencil *)cases->context;
    Operand must = IMM(0);
    FOR_EACH_ITEM(tap, s->taps) {
        if (!tap->length)
            continue;
        tap->dwords_back = IMM(0);
        Sum start = tap->address;
        start.constant -= 4 * (tap->length - 1);
        tap->start = compute_sum(b->function, b->before, &start);
    }
    FOR_EACH_ITEM(tap, s->taps)
        if (tap->last)
            must = BUILD(b, OR_INT, must,
                         tap->length ? starts_too_early(b, s, tap) : measure_gap(b, s, tap));
    return s->reads_singly = must;
}

static Instr load_at(Instr load, Operand address, uint32_t dwords) {
    load.uses[LOAD_ADDRESS] = address;
    load.memory.offset = 0;
    load.memory.bytes = 4 * dwords;
    load.memory.align = 4;
    load.memory.flags |= MEMORY_AS_GIVEN;
    return load;
}

enum { SINGLY, IN_STRIPS };

static void read_strip(Builder *b, const Cases *cases, uint32_t way, Instr load) {
    Stencil *s = (Stencil *)cases->context;
    const Tap *last = s->reads.items[s->reads_done++ % s->reads.count];
    if (!last->length || way == IN_STRIPS) {
        load = last->length ? load_at(load, last->start, last->length) : load;
        add_instr(b, &load);
        return;
    }
    for (uint32_t i = 0; i < last->length; i++) {
        /* This way only the rare arm pays for the address. */
        Operand place = BUILD(b, SUB_INT, IMM(last->length - 1), last->members[i]->dwords_back);
        Instr single =
            load_at(last->load->instr,
                    BUILD(b, ADD_INT, last->start, BUILD(b, LSHL_INT, place, IMM(2))), 1);
        single.defs[0] = load.defs[i];
        add_instr(b, &single);
    }
}

/* After the branch, where the selects share groups with other work. What was read singly is already
 * in its place. */
static Operand pick_from_strip(Builder *b, const Stencil *s, const Tap *tap) {
    const Operand *end = &tap->last->dwords[tap->last->length - 1];
    Operand value = *(end - tap->from_the_last);
    for (uint32_t back = tap->from_the_last; back--;) {
        Operand is_elsewhere =
            BUILD(b, OR_INT, BUILD(b, XOR_INT, tap->dwords_back, IMM(back)), s->reads_singly);
        value = word_choose(b, is_elsewhere, value, *(end - back));
    }
    return value;
}

static void rewrite(Function *function, Stencil *s) {
    MirInstr *first = s->taps.items[0].load->mir;
    FOR_EACH_ITEM(node, s->lifted)
        mir_move((*node)->mir, mir_parent(first), first);
    Instr *loads = ARENA_NEW(&function->arena, Instr, s->taps.count);
    FOR_EACH_ITEM(tap, s->taps) {
        if (tap->load->mir != first)
            mir_erase(tap->load->mir);
        if (tap->from_the_last)
            continue;
        Instr *load = &loads[s->reads.count];
        *load = tap->load->instr;
        for (uint32_t i = 0; i < tap->length; i++)
            load->defs[i] = new_value(function);
        tap->dwords = load->defs;
        VECTOR_PUSH(&function->arena, s->reads, tap);
    }
    Builder builder = {.function = function}, *b = &builder;
    begin_replacement(b, first);
    dispatch_together(b, &(Cases){2, must_read_singly, read_strip, s}, loads, s->reads.count);
    FOR_EACH_ITEM(tap, s->taps)
        if (tap->last)
            add_instr(
                b,
                &(Instr){OP_MOV, {tap->load->instr.defs[0]}, .uses = {pick_from_strip(b, s, tap)}});
    end_replacement(b, first);
}

bool widen_stencils(Sums *sums) {
    const Graph *graph = sums->graph;
    Function *function = graph->function;
    Finder f = {sums,
                {graph, .reading = SUMS_OF_SHARED_VALUES},
                {graph, .reading = SUMS_WITHOUT_CLAMPS},
                find_writes(function),
                .lifted_by = ARENA_NEW(&function->arena, uint32_t, graph->values.count)};
    for (uint32_t rank = 0; rank < graph->cfg.count; rank++)
        search_block(&f, rank);
    FOR_EACH_ITEM(stencil, f.found)
        rewrite(function, stencil);
    return f.found.count;
}

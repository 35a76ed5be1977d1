/* Forwards results through PV and PS, measures when each value holds a register, and gives it the
 * lowest GPR whose channel is free for all that time. */
#include "Target/AMDIL/Registers/numbering.h"

#include "Target/AMDIL/MIR/alu.h"
#include "Target/AMDIL/MIR/liveness.h"
#include "Target/AMDIL/Registers/tuples.h"

typedef unsigned __int128 GprSet;

/* Time counts steps: a group, a fetch, a write, a marker. A step reads before it writes. A value
 * holds its register after each step from `first` up to, but not including, `end`. */
typedef struct {
    uint32_t first, end;
    MaybeIndex next; /* The value's next span. */
} Span;

typedef struct {
    MaybeIndex spans;    /* The earliest. */
    uint32_t live_until; /* While its block is scanned: the step of its next read, or 0. */
    uint32_t clause;     /* The one ALU clause that holds all its spans, or NO_CLAUSE. */
    MaybeIndex gpr;
} LiveRange;

enum { NO_CLAUSE = UINT32_MAX };

typedef struct {
    uint32_t first, end, length, base;
} Array;

/* A long life is looked up and recorded a stretch of steps at a time. */
enum { STRETCH = 32 };

typedef struct {
    GprSet throughout, at_times; /* The second includes the first. */
    GprSet steps[STRETCH];       /* Besides those that are busy throughout. */
} Stretch;

typedef struct {
    Function *function;
    Listing *listing;
    const uint8_t *channels;
    LiveRange *ranges; /* By value. */
    VECTOR(Span) spans;
    VECTOR(uint32_t) beginnings; /* A value for each start of a life in a block, last first. */
    VECTOR(Array) arrays;
    uint32_t *steps;   /* By line. */
    uint32_t *clauses; /* By step: where its ALU clause begins, or NO_CLAUSE. */
    Stretch *busy[4];  /* By channel. */
    uint32_t gpr_count;
} Allocator;

/*===--- Forwarding ---===*/

static Operand forwarded_register(const Instr *producer) {
    uint32_t slot = slot_of(producer);
    return slot >= AMDIL_SLOT_T ? register_operand(AMDIL_SRC_PS, 0)
                                : register_operand(AMDIL_SRC_PV, slot);
}

static void forward_sources(Instr *reader, const Line *group, const Line *group_end) {
    FOR_EACH_USE(use, reader)
        for (const Line *line = group; line != group_end && is_value(*use); line++)
            if (is_value(line->instr.defs[0]) && line->instr.defs[0].value == use->value &&
                forwards_result(&line->instr)) {
                use->value = forwarded_register(&line->instr).value;
                use->kind = OPERAND_REGISTER;
            }
}

/* Only the group just before can be read so, and only in the same clause. Also gives each line its
 * step, and returns a bound on the steps at which a span can end. */
static uint32_t forward_results(Allocator *a) {
    Line *lines = a->listing->lines.items, *previous = lines, *current = lines;
    uint32_t step = 0, clause = NO_CLAUSE;
    FOR_EACH_ITEM(line, a->listing->lines) {
        if (line->instr.op == OP_IMPLICIT_DEF) { /* It belongs with the terminator. */
            a->steps[line - lines] = step + 1;
            continue;
        }
        bool is_alu = runs_in_alu_clause(&line->instr);
        if (!line->grouped) {
            previous = runs_in_alu_clause(&current->instr) ? current : line;
            current = line;
            step++;
            if (!is_alu)
                clause = line->instr.op == OP_ALU_CLAUSE ? step : NO_CLAUSE;
            a->clauses[step] = clause;
        }
        a->steps[line - lines] = step;
        if (is_alu && takes_forwarded_sources(&line->instr))
            forward_sources(&line->instr, previous, current);
    }
    return step + 2;
}

/*===--- Live ranges ---===*/

/* A span that begins at a clause's marker comes in from outside the clause. */
static void add_span(Allocator *a, uint32_t number, uint32_t first, uint32_t end) {
    LiveRange *range = &a->ranges[number];
    uint32_t clause = a->clauses[first] == a->clauses[end] && a->clauses[first] != first
                          ? a->clauses[first]
                          : NO_CLAUSE;
    range->clause = has_index(range->spans) && range->clause != clause ? NO_CLAUSE : clause;
    range->live_until = 0;
    VECTOR_PUSH(&a->function->arena, a->beginnings, number);
    if (has_index(range->spans) && a->spans.items[index_in(range->spans)].first == end) {
        a->spans.items[index_in(range->spans)].first = first;
        return;
    }
    VECTOR_PUSH(&a->function->arena, a->spans, (Span){first, end, range->spans});
    range->spans = LAST_INDEX(a->spans);
}

/* Blocks are scanned backward. A result that nothing reads from a GPR is not written at all, unless
 * its instruction has no write mask. */
static void measure_results(Allocator *a, Line *line, uint32_t step) {
    FOR_EACH_DEF(def, &line->instr) {
        if (!is_value(*def))
            continue;
        LiveRange *range = &a->ranges[def->value];
        if (line->instr.op == OP_IMPLICIT_DEF) {
            range->live_until = 0;
            *def = NO_OPERAND;
        } else if (range->live_until) {
            add_span(a, def->value, line->instr.op == OP_INPUT ? 0 : step, range->live_until);
        } else if (is_import(a->function->chip, line->instr.op)) {
            add_span(a, def->value, step, step + 1);
        } else {
            *def = NO_OPERAND;
        }
    }
}

static void measure_block(Allocator *a, const Liveness *live, uint32_t block) {
    Line *lines = a->listing->lines.items, *first = first_line(a->listing, block);
    Line *end = end_line(a->listing, block);
    FOR_EACH_ITEM(value, live->out[block])
        a->ranges[*value].live_until = a->steps[end - 1 - lines];
    while (end != first) {
        Line *group = end - 1;
        while (group->grouped)
            group--;
        uint32_t step = a->steps[group - lines];
        for (Line *line = group; line != end; line++)
            measure_results(a, line, step);
        for (Line *line = group; line != end; line++)
            FOR_EACH_USE(use, &line->instr)
                if (is_value(*use) && !a->ranges[use->value].live_until)
                    a->ranges[use->value].live_until = step;
        end = group;
    }
    /* From the terminator before, after which nothing else holds a register. */
    FOR_EACH_ITEM(value, live->in[block])
        if (a->ranges[*value].live_until)
            add_span(a, *value, a->steps[first - lines] - 1, a->ranges[*value].live_until);
}

/* An array lives from its first access to its last, and all through any loop around one. */
static void measure_arrays(Allocator *a) {
    uint32_t depth = 0, loop_start = 0;
    FOR_EACH_ITEM(line, a->listing->lines) {
        uint32_t step = a->steps[line - a->listing->lines.items];
        if (line->instr.op == OP_LOOP && !depth++)
            loop_start = step;
        if (line->instr.op == OP_ENDLOOP && !--depth)
            FOR_EACH_ITEM(array, a->arrays)
                array->end = array->end > loop_start ? step : array->end;
        if (!is_array_access(&line->instr))
            continue;
        uint32_t number = line->instr.array.number;
        while (a->arrays.count <= number)
            VECTOR_PUSH(&a->function->arena, a->arrays, (Array){0});
        Array *array = &a->arrays.items[number];
        if (!array->length)
            array->first = (depth ? loop_start : step) - 1;
        array->end = step + 1;
        array->length = line->instr.array.length;
    }
}

/*===--- Numbering ---===*/

static bool covers_stretch(uint32_t step, uint32_t end) {
    return step % STRETCH == 0 && end - step >= STRETCH;
}

static GprSet busy_during(const Allocator *a, uint32_t channel, uint32_t first, uint32_t end) {
    GprSet busy = 0;
    for (uint32_t step = first; step < end;) {
        const Stretch *stretch = &a->busy[channel][step / STRETCH];
        bool is_whole = covers_stretch(step, end);
        busy |= is_whole ? stretch->at_times : stretch->throughout | stretch->steps[step % STRETCH];
        step += is_whole ? STRETCH : 1;
    }
    return busy;
}

static void occupy(Allocator *a, GprSet gprs, uint32_t channel, uint32_t first, uint32_t end) {
    for (uint32_t step = first; step < end;) {
        Stretch *stretch = &a->busy[channel][step / STRETCH];
        bool is_whole = covers_stretch(step, end);
        stretch->at_times |= gprs;
        *(is_whole ? &stretch->throughout : &stretch->steps[step % STRETCH]) |= gprs;
        step += is_whole ? STRETCH : 1;
    }
}

static uint32_t lowest_free(GprSet busy) {
    uint64_t low = ~(uint64_t)busy, high = ~(uint64_t)(busy >> 64);
    return low ? __builtin_ctzll(low) : high ? 64 + __builtin_ctzll(high) : AMDIL_GPR_COUNT;
}

static bool count_gprs_up_to(Allocator *a, uint32_t count) {
    a->gpr_count = count > a->gpr_count ? count : a->gpr_count;
    return count <= a->function->info->gpr_limit;
}

static const Span *span_at(const Allocator *a, MaybeIndex index) {
    return has_index(index) ? &a->spans.items[index_in(index)] : NULL;
}

/* A lone value that lives within one ALU clause tries the clause temporaries first, as they do not
 * count towards the GPRs that limit a SIMD's wavefronts. */
static bool number_tuple(Allocator *a, const Tuple *tuple) {
    GprSet busy = 0;
    bool is_temporary = !has_index(tuple->input), is_used = false;
    for (const uint32_t *member = tuple->members; member != tuple->members + tuple->count;
         member++) {
        is_temporary &= a->ranges[*member].clause != NO_CLAUSE && tuple->count == 1;
        for (const Span *span = span_at(a, a->ranges[*member].spans); span;
             span = span_at(a, span->next)) {
            busy |= busy_during(a, a->channels[*member], span->first, span->end);
            is_used = true;
        }
    }
    if (!is_used)
        return true;

    const GprSet ordinary = ((GprSet)1 << AMDIL_FIRST_CLAUSE_TEMPORARY) - 1;
    uint32_t gpr = is_temporary ? lowest_free(busy | ordinary) : AMDIL_GPR_COUNT;
    if (gpr == AMDIL_GPR_COUNT) {
        gpr = has_index(tuple->input) ? index_in(tuple->input) : lowest_free(busy);
        if (!count_gprs_up_to(a, gpr + 1))
            return false;
    }
    for (const uint32_t *member = tuple->members; member != tuple->members + tuple->count;
         member++) {
        a->ranges[*member].gpr = some_index(gpr);
        for (const Span *span = span_at(a, a->ranges[*member].spans); span;
             span = span_at(a, span->next))
            occupy(a, (GprSet)1 << gpr, a->channels[*member], span->first, span->end);
    }
    return true;
}

static bool number_array(Allocator *a, Array *array, uint32_t channel) {
    if (array->length > AMDIL_FIRST_CLAUSE_TEMPORARY)
        return false;
    GprSet busy = busy_during(a, channel, array->first, array->end);
    GprSet elements = ((GprSet)1 << array->length) - 1;
    for (; busy & elements; elements <<= 1)
        array->base++;
    occupy(a, elements, channel, array->first, array->end);
    return count_gprs_up_to(a, array->base + array->length);
}

/* From the tightest to the loosest. */
typedef enum { IN_A_TUPLE, ACROSS_CLAUSES, WITHIN_A_CLAUSE } Constraint;

static Constraint constraint_on(const Allocator *a, uint32_t value, const Tuple *tuple) {
    if (tuple)
        return IN_A_TUPLE;
    return a->ranges[value].clause == NO_CLAUSE ? ACROSS_CLAUSES : WITHIN_A_CLAUSE;
}

/* Inputs and arrays have the least choice, so they go first, then each Constraint in turn. Within
 * each kind, going by start packs intervals tightly. */
static bool number_all(Allocator *a) {
    Tuples tuples = find_tuples(a->function, a->listing);
    bool fits = true;
    FOR_EACH_ITEM(tuple, tuples.all)
        fits &= !has_index(tuple->input) || number_tuple(a, tuple);
    for (uint32_t i = 0; i < a->arrays.count; i++)
        fits &= number_array(a, &a->arrays.items[i], i % 4);
    /* Reloads make many tuples that live long. Going first, they would leave the others only gaps.
     */
    bool goes_only_by_start = a->function->info->spill_count;
    for (Constraint kind = IN_A_TUPLE; kind <= WITHIN_A_CLAUSE; kind++)
        for (uint32_t i = a->beginnings.count; fits && i--;) {
            uint32_t value = a->beginnings.items[i];
            const Tuple *tuple = tuple_of(&tuples, value);
            if (!has_index(a->ranges[value].gpr) &&
                (goes_only_by_start || constraint_on(a, value, tuple) == kind))
                fits = number_tuple(a, tuple ? tuple : &(Tuple){{value}, .count = 1});
        }
    return fits;
}

static void rewrite_operand(const Allocator *a, Operand *operand) {
    if (!is_value(*operand))
        return;
    operand->value =
        register_operand(index_in(a->ranges[operand->value].gpr), a->channels[operand->value])
            .value;
    operand->kind = OPERAND_REGISTER;
}

bool number_registers(Function *function, Listing *listing, const uint8_t *channels) {
    Arena *arena = &function->arena;
    Allocator a = {function, listing, channels, .gpr_count = 1};
    a.ranges = ARENA_NEW(arena, LiveRange, listing->value_count);
    a.steps = ARENA_NEW(arena, uint32_t, listing->lines.count);
    a.clauses = ARENA_NEW(arena, uint32_t, listing->lines.count + 2);
    VECTOR_RESERVE(arena, a.spans, listing->lines.count);
    VECTOR_RESERVE(arena, a.beginnings, listing->lines.count);
    Liveness live = analyse_liveness(function, listing, NULL);

    a.clauses[0] = NO_CLAUSE;
    uint32_t step_count = forward_results(&a);
    for (uint32_t channel = 0; channel < 4; channel++)
        a.busy[channel] = ARENA_NEW(arena, Stretch, step_count / STRETCH + 1);
    for (uint32_t block = listing->block_count; block--;)
        measure_block(&a, &live, block);
    measure_arrays(&a);
    if (!number_all(&a))
        return false;

    FOR_EACH_ITEM(line, listing->lines) {
        FOR_EACH_DEF(def, &line->instr)
            rewrite_operand(&a, def);
        FOR_EACH_USE(use, &line->instr)
            rewrite_operand(&a, use);
        if (is_array_access(&line->instr))
            line->instr.array.offset += a.arrays.items[line->instr.array.number].base;
    }
    listing->value_count = 0;
    function->info->gpr_count = a.gpr_count;
    return true;
}

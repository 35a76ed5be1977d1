/* Proves that scheduling or allocation kept a function's meaning, by following names, not numbers.
 *
 * Each result of the reference gets a name, and so does each value on entry to a block. Running
 * the reference gives the name that every operand should read. Running the other listing by the
 * hardware's rules (a group reads before it writes; PV and PS last one group; the temporaries and
 * AR last one clause) gives the name that it does read. A value that crosses blocks has one home,
 * which is assumed to hold it on entry and checked to hold it on exit, so by induction the blocks'
 * proofs add up to one for every path. Memory accesses must see the same writes before them. */
#include "Target/AMDIL/Allocate/allocate.h"
#include "Target/AMDIL/MIR/alu.h"
#include "Target/AMDIL/MIR/order.h"

typedef uint64_t Name; /* 0 is garbage. */

enum { REGISTERS = 4 * (AMDIL_SRC_PS + 1) };

typedef struct {
    Name sources[MAX_USES];
    uint64_t writes_before;
    bool is_placed;
} Expectation;

typedef struct {
    Function *function;
    const Listing *reference, *result;
    Liveness live;
    Expectation *expected; /* By line of the reference. */
    Name *current;         /* By value, in the reference. */
    uint32_t *home;        /* By value: 1 + its place. */
    Name *places;          /* The values, then the registers. */
    Name address;
    uint32_t *array_cells; /* By register: 1 + the array that last wrote there. */
    VECTOR(bool) array_is_written;
    VECTOR(uint64_t) streams; /* A hash of the writes so far to each. */
    uint32_t block;
} Checker;

static Name result_name(uint32_t line, uint32_t def) {
    return 1 + (Name)line * MAX_DEFS + def;
}
static Name entry_name(const Checker *c, uint32_t value) {
    return (Name)(c->block + 1) << 40 | value;
}

static uint32_t place_of(const Checker *c, Operand operand) {
    return is_value(operand) ? operand.value : c->reference->value_count + operand.value;
}

static void require(const Checker *c, bool holds, const Line *line, const char *problem) {
    if (!holds)
        fail(c->function, line->handle, "internal error: in block %u, %s %s", c->block,
             opcode_info[line->instr.op].name, problem);
}

/* Sums up the writes that come before the instruction. */
static uint64_t touch_memory(Checker *c, const Instr *instr, uint32_t line) {
    StreamAccess accesses[MAX_STREAM_ACCESSES];
    uint64_t seen = 0;
    for (uint32_t i = stream_accesses(instr, accesses); i--;) {
        VECTOR_RESERVE(&c->function->arena, c->streams, accesses[i].stream + 1);
        uint64_t *history = &c->streams.items[accesses[i].stream];
        seen = seen * 31 + *history;
        if (accesses[i].writes)
            *history = (*history + line + 1) * 0x9e3779b97f4a7c15;
    }
    return seen;
}

static void reset_streams(Checker *c) {
    for (uint32_t i = 0; i < c->streams.capacity; i++)
        c->streams.items[i] = 0;
}

static void run_reference(Checker *c) {
    reset_streams(c);
    FOR_EACH_ITEM(value, c->live.in[c->block])
        c->current[*value] = c->home[*value] ? entry_name(c, *value) : 0;
    FOR_EACH_LINE(line, c->reference, c->block) {
        Expectation *expected = &c->expected[line->origin];
        FOR_EACH_USE(use, &line->instr)
            expected->sources[use - line->instr.uses] = is_value(*use) ? c->current[use->value] : 0;
        expected->writes_before = touch_memory(c, &line->instr, line->origin);
        FOR_EACH_DEF(def, &line->instr)
            if (is_value(*def))
                c->current[def->value] = line->instr.op == OP_IMPLICIT_DEF
                                             ? 0
                                             : result_name(line->origin, def - line->instr.defs);
    }
}

static void check_array(Checker *c, const Line *line, const Instr *reference) {
    const Instr *instr = &line->instr;
    uint32_t number = instr->array.number, base = instr->array.offset - reference->array.offset;
    if (c->result->value_count)
        return;
    VECTOR_RESERVE(&c->function->arena, c->array_is_written, number + 1);
    for (uint32_t i = 0; i < instr->array.length; i++) {
        uint32_t cell = register_operand(base + i, array_channel(instr)).value;
        require(c, !c->array_is_written.items[number] || c->array_cells[cell] == number + 1, line,
                "finds its array overwritten");
        if (instr->op == OP_ARRAY_WRITE) {
            c->array_cells[cell] = number + 1;
            c->places[c->reference->value_count + cell] = 0;
        }
    }
    c->array_is_written.items[number] |= instr->op == OP_ARRAY_WRITE;
}

static void check_reads(Checker *c, const Line *line) {
    if (line->origin == NEW_LINE)
        return;
    const Instr *reference = &c->reference->lines.items[line->origin].instr;
    Expectation *expected = &c->expected[line->origin];
    require(c, !expected->is_placed, line, "is there twice");
    expected->is_placed = true;
    for (uint32_t i = 0; i < opcode_info[reference->op].use_count; i++) {
        Operand use = line->instr.uses[i];
        Name found = is_given(use) ? 0 : c->address;
        if (is_value(use) || use.kind == OPERAND_REGISTER)
            found = c->places[place_of(c, use)];
        require(c, !expected->sources[i] || found == expected->sources[i], line,
                "reads the wrong value");
    }
    require(c, expected->writes_before == touch_memory(c, reference, line->origin), line,
            "is out of order");
    if (is_array_access(reference))
        check_array(c, line, reference);
}

static Operand input_register(const Instr *input) {
    return register_operand(input->input.gpr, input->input.channel);
}

static void apply_writes(Checker *c, const Line *line, Name *forwarded) {
    const Instr *instr = &line->instr;
    if (instr->op == OP_IMPLICIT_DEF)
        return;
    FOR_EACH_DEF(def, instr) {
        Name name = line->origin == NEW_LINE ? 0 : result_name(line->origin, def - instr->defs);
        if (is_given(*def))
            c->places[place_of(c, *def)] = name;
        if (def->kind == OPERAND_REGISTER)
            c->array_cells[def->value] = 0;
        if (runs_in_alu_clause(instr) && forwards_result(instr))
            forwarded[slot_of(instr) < AMDIL_SLOT_T ? slot_of(instr) : AMDIL_SLOT_T] = name;
    }
    require(c,
            instr->op != OP_INPUT || instr->defs[0].kind != OPERAND_REGISTER ||
                same_operand(instr->defs[0], input_register(instr)),
            line, "is not where the hardware leaves it");
}

static void run_step(Checker *c, const Line *first, const Line *end) {
    Name *registers = c->places + c->reference->value_count;
    if (!runs_in_alu_clause(&first->instr)) {
        c->address = 0;
        for (uint32_t i = 4 * AMDIL_FIRST_CLAUSE_TEMPORARY; i < REGISTERS; i++)
            registers[i] = 0;
    }
    Name forwarded[AMDIL_SLOT_COUNT] = {0}, address = c->address;
    for (const Line *line = first; line != end; line++) {
        check_reads(c, line);
        if (line->origin == NEW_LINE && is_value(line->instr.uses[0]))
            address = c->places[line->instr.uses[0].value];
    }
    c->address = address;
    for (const Line *line = first; line != end; line++)
        apply_writes(c, line, forwarded);
    for (uint32_t slot = 0; slot < AMDIL_SLOT_COUNT; slot++)
        registers[4 * AMDIL_SRC_PV + slot] = forwarded[slot];
}

static void run_result(Checker *c) {
    reset_streams(c);
    FOR_EACH_ITEM(value, c->live.in[c->block])
        if (c->home[*value])
            c->places[c->home[*value] - 1] = entry_name(c, *value);
    const Line *end = end_line(c->result, c->block);
    for (const Line *first = first_line(c->result, c->block), *next; first != end; first = next) {
        for (next = first + 1; next != end && next->grouped;)
            next++;
        run_step(c, first, next);
    }
    FOR_EACH_ITEM(value, c->live.out[c->block])
        require(c,
                !c->current[*value] ||
                    (c->home[*value] && c->places[c->home[*value] - 1] == c->current[*value]),
                end - 1, "leaves a live value out of its place");
    FOR_EACH_LINE(line, c->reference, c->block)
        require(c, c->expected[line->origin].is_placed || line->instr.op == OP_IMPLICIT_DEF, line,
                "is lost");
}

/* A value that is never written has no home, and may be read from anywhere. */
static void find_homes(Checker *c) {
    FOR_EACH_ITEM(line, c->result->lines) {
        if (line->origin == NEW_LINE || line->instr.op == OP_IMPLICIT_DEF)
            continue;
        const Instr *reference = &c->reference->lines.items[line->origin].instr;
        for (uint32_t i = 0; i < MAX_DEFS; i++)
            if (is_value(reference->defs[i]) && is_given(line->instr.defs[i]))
                c->home[reference->defs[i].value] = 1 + place_of(c, line->instr.defs[i]);
    }
}

void check_same_meaning(Function *function, const Listing *reference, const Listing *result) {
    Arena *arena = &function->arena;
    Checker c = {function, reference, result, analyse_liveness(function, reference, NULL),
                 .block = 0};
    c.expected = ARENA_NEW(arena, Expectation, reference->lines.count);
    c.current = ARENA_NEW(arena, Name, reference->value_count);
    c.home = ARENA_NEW(arena, uint32_t, reference->value_count);
    c.places = ARENA_NEW(arena, Name, reference->value_count + REGISTERS);
    c.array_cells = ARENA_NEW(arena, uint32_t, REGISTERS);
    find_homes(&c);
    for (; c.block < reference->block_count; c.block++) {
        run_reference(&c);
        run_result(&c);
    }
}

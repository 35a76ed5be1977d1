/* Runs a listing beside its reference, on names instead of numbers.
 *
 * The reference gives the name that every operand should read. The result runs by the hardware's
 * rules (a group reads before it writes; PV and PS last one group; the temporaries and AR last one
 * clause), which gives the name that it does read. Copies, spills and constants only pass names on,
 * so they may come and go. Memory accesses must see the same writes before them. */
#include "Target/AMDIL/Check/check.h"
#include "Target/AMDIL/Check/proof.h"
#include "Target/AMDIL/MIR/alu.h"
#include "Target/AMDIL/MIR/order.h"

#include <string.h>

enum {
    LASTING_REGISTERS = 4 * AMDIL_FIRST_CLAUSE_TEMPORARY,
    REGISTERS = 4 * (AMDIL_SRC_PS + 1),
};

typedef struct {
    Name sources[MAX_USES], results[MAX_DEFS];
    Name array; /* What its array in registers holds before it. */
    uint64_t writes_before;
    bool may_go, is_placed;
} Expectation;

typedef struct {
    Function *function;
    const Listing *reference, *result;
    Proof *proof;
    /* Where each kind of cell begins. The reference's values come first. */
    uint32_t values, registers, scratch, arrays;
    Expectation *expected; /* By line of the reference. */
    struct {
        Name registers[REGISTERS - LASTING_REGISTERS];
        Name address;
    } clause;
    Name queues[2];           /* The results of the reference's last LDS operation. */
    VECTOR(uint64_t) streams; /* A hash of the writes so far to each. */
} Checker;

/*===--- Both sides ---===*/

static Name name_of_constant(Checker *c, Operand operand) {
    if (!is_given(operand) || operand.kind == OPERAND_BLOCK)
        return UNDEFINED;
    return constant_name(c->proof, constant_name(c->proof, UNDEFINED, operand.kind), operand.value);
}

static Name name_of_array(Checker *c, const Instr *access) {
    return constant_name(c->proof, constant_name(c->proof, UNDEFINED, OPERAND_VALUE),
                         access->array.number);
}

static bool is_copy(const Instr *instr) {
    return instr->op == OP_MOV && !has_modifiers(instr->uses[0]) &&
           !(instr->alu.flags & (ALU_SCALE_MASK | ALU_CLAMP));
}

static Name name_of_recipe(Checker *c, const Instr *instr) {
    Name name = constant_name(c->proof, UNDEFINED, instr->op << 16 | instr->alu.flags);
    FOR_EACH_USE(use, instr) {
        name = constant_name(c->proof, name, name_of_constant(c, *use));
        name = constant_name(c->proof, name, 2 * use->negate + use->absolute);
    }
    return name;
}

/* Sums up the writes that come before the instruction. What a pop reads is known by its name. */
static uint64_t touch_memory(Checker *c, const Instr *instr, uint32_t line) {
    StreamAccess accesses[MAX_STREAM_ACCESSES];
    uint64_t seen = 0;
    for (uint32_t i = is_queue_pop(instr) ? 0 : stream_accesses(instr, accesses); i--;) {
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

/*===--- The reference ---===*/

static void expect_results(Checker *c, const Instr *instr, Expectation *expected) {
    expected->may_go = true;
    if (is_copy(instr)) {
        expected->results[0] = expected->sources[0];
    } else if (is_recipe(instr)) {
        expected->results[0] = name_of_recipe(c, instr);
    } else if (instr->op != OP_IMPLICIT_DEF) {
        expected->may_go = false;
        FOR_EACH_DEF(def, instr)
            expected->results[def - instr->defs] = new_result(c->proof);
    }
}

static Name read_reference(Checker *c, Operand operand) {
    if (queue_popped_by(operand) != AMDIL_NO_QUEUE)
        return c->queues[queue_popped_by(operand)];
    return is_value(operand) ? read_cell(c->proof, operand.value) : name_of_constant(c, operand);
}

static void run_reference_line(Checker *c, const Line *line) {
    const Instr *instr = &line->instr;
    Expectation *expected = &c->expected[line->id];
    FOR_EACH_USE(use, instr)
        expected->sources[use - instr->uses] = read_reference(c, *use);
    expected->writes_before = touch_memory(c, instr, line->id);
    expect_results(c, instr, expected);
    if (instr->op == OP_LDS)
        memcpy(c->queues, expected->results, sizeof c->queues);
    FOR_EACH_DEF(def, instr)
        if (is_value(*def))
            write_cell(c->proof, def->value, expected->results[def - instr->defs]);
    if (is_array_access(instr))
        expected->array = read_cell(c->proof, c->arrays + instr->array.number);
    if (instr->op == OP_ARRAY_WRITE)
        write_cell(c->proof, c->arrays + instr->array.number, name_of_array(c, instr));
}

/*===--- The result ---===*/

static Name *clause_register(Checker *c, uint32_t number) {
    return &c->clause.registers[number - LASTING_REGISTERS];
}

static Name read_operand(Checker *c, Operand operand) {
    uint32_t select = operand.value / 4;
    if (is_value(operand))
        return read_cell(c->proof, c->values + operand.value);
    if (queue_popped_by(operand) != AMDIL_NO_QUEUE)
        return *clause_register(c, operand.value);
    if (operand.kind != OPERAND_REGISTER || (select >= AMDIL_GPR_COUNT && select < AMDIL_SRC_PV))
        return name_of_constant(c, operand);
    return operand.value < LASTING_REGISTERS ? read_cell(c->proof, c->registers + operand.value)
                                             : *clause_register(c, operand.value);
}

static void write_operand(Checker *c, Operand operand, Name name) {
    if (is_value(operand))
        write_cell(c->proof, c->values + operand.value, name);
    else if (is_given(operand) && operand.value < LASTING_REGISTERS)
        write_cell(c->proof, c->registers + operand.value, name);
    else if (is_given(operand))
        *clause_register(c, operand.value) = name;
}

/* The whole array is one thing, which each of its registers must still hold. */
static void check_array(Checker *c, const Line *line, const Instr *reference, Name expected) {
    const Instr *instr = &line->instr;
    uint32_t base = instr->array.offset - reference->array.offset;
    for (uint32_t i = 0; i < instr->array.length; i++) {
        Operand element = register_operand(base + i, array_channel(instr));
        claim(c->proof, read_operand(c, element), expected, line, "finds its array overwritten");
        if (instr->op == OP_ARRAY_WRITE)
            write_operand(c, element, name_of_array(c, instr));
    }
}

static void check_input(Checker *c, const Line *line) {
    Operand arrival = register_operand(line->instr.input.gpr, line->instr.input.channel);
    require(c->proof,
            same_operand(line->instr.defs[0], arrival) &&
                !is_written(c->proof, c->registers + arrival.value),
            line, "is not where the hardware leaves it");
}

static void check_reads(Checker *c, const Line *line) {
    const Instr *instr = &line->instr, *reference = &c->reference->lines.items[line->id].instr;
    Expectation *expected = &c->expected[line->id];
    require(c->proof, !expected->is_placed, line, "is there twice");
    require(c->proof, instr->op == reference->op, line, "was another instruction");
    expected->is_placed = true;
    for (uint32_t i = 0; i < opcode_info[instr->op].use_count; i++) {
        Operand use = instr->uses[i], meant = reference->uses[i];
        Name found = is_given(use) ? read_operand(c, use) : c->clause.address;
        claim(c->proof, found, expected->sources[i], line, "reads the wrong value");
        require(c->proof, use.negate == meant.negate && use.absolute == meant.absolute, line,
                "has the wrong modifiers");
    }
    require(c->proof, expected->writes_before == touch_memory(c, reference, line->id), line,
            "is out of order");
    if (is_array_access(instr) && !c->result->value_count)
        check_array(c, line, reference, expected->array);
    if (instr->op == OP_INPUT && instr->defs[0].kind == OPERAND_REGISTER)
        check_input(c, line);
}

static void run_spill_access(Checker *c, const Line *line, Name *results) {
    const Instr *instr = &line->instr;
    uint32_t first = c->scratch + 4 * instr->scratch.element;
    require(c->proof, first < c->arrays, line, "is outside the scratch memory");
    for (uint32_t i = 0; i < 4; i++)
        if (instr->op == OP_SCRATCH_READ)
            results[i] = read_cell(c->proof, first + i);
        else if (is_given(instr->uses[i]))
            write_cell(c->proof, first + i, read_operand(c, instr->uses[i]));
}

static bool loads_address(const Instr *instr) {
    return runs_in_alu_clause(instr) && alu_has(instr, AMDIL_ALU_IS_MOVA);
}

static void run_new_line(Checker *c, const Line *line, Name *results) {
    const Instr *instr = &line->instr;
    if (instr->op == OP_SCRATCH_READ || instr->op == OP_SCRATCH_WRITE)
        run_spill_access(c, line, results);
    else if (is_copy(instr) || loads_address(instr))
        results[0] = read_operand(c, instr->uses[0]);
    else if (is_recipe(instr))
        results[0] = name_of_recipe(c, instr);
}

static void run_old_line(Checker *c, const Line *line, Name *results) {
    check_reads(c, line);
    memcpy(results, c->expected[line->id].results, MAX_DEFS * sizeof *results);
    /* It may read something definite where anything would do. */
    if (is_copy(&line->instr))
        results[0] = read_operand(c, line->instr.uses[0]);
}

static void apply_writes(Checker *c, const Instr *instr, const Name *results, Name *forwarded) {
    FOR_EACH_DEF(def, instr)
        write_operand(c, *def, results[def - instr->defs]);
    if (loads_address(instr))
        c->clause.address = results[0];
    if (instr->op == OP_LDS)
        for (uint32_t queue = 0; queue < 2; queue++)
            *clause_register(c, 4 * (AMDIL_SRC_LDS_OQ_A_POP + queue)) = results[queue];
    if (runs_in_alu_clause(instr) && forwards_result(instr))
        forwarded[slot_of(instr) < AMDIL_SLOT_T ? slot_of(instr) : AMDIL_SLOT_T] = results[0];
}

static void run_step(Checker *c, const Line *first, uint32_t length) {
    Name results[AMDIL_SLOT_COUNT][MAX_DEFS] = {0}, forwarded[AMDIL_SLOT_COUNT] = {0};
    require(c->proof, length <= AMDIL_SLOT_COUNT, first, "begins too large a group");
    if (!runs_in_alu_clause(&first->instr))
        memset(&c->clause, 0, sizeof c->clause);
    for (uint32_t i = 0; i < length; i++)
        (first[i].id == NEW_LINE ? run_new_line : run_old_line)(c, &first[i], results[i]);
    for (uint32_t i = 0; i < length; i++)
        apply_writes(c, &first[i].instr, results[i], forwarded);
    memcpy(clause_register(c, 4 * AMDIL_SRC_PV), forwarded, sizeof forwarded);
}

static void check_block(Checker *c, uint32_t block) {
    reset_streams(c);
    FOR_EACH_LINE(line, c->reference, block)
        run_reference_line(c, line);
    reset_streams(c);
    const Line *end = end_line(c->result, block);
    for (const Line *first = first_line(c->result, block), *next; first != end; first = next) {
        for (next = first + 1; next != end && next->grouped;)
            next++;
        run_step(c, first, (uint32_t)(next - first));
    }
    FOR_EACH_LINE(line, c->reference, block)
        require(c->proof, c->expected[line->id].is_placed || c->expected[line->id].may_go,
                &(Line){.instr = line->instr}, "is lost");
    end_block(c->proof);
}

void check_same_meaning(Function *function, const Listing *reference, const Listing *result) {
    Checker c = {function, reference, result, .values = reference->value_count};
    c.registers = c.values + result->value_count;
    c.scratch = c.registers + LASTING_REGISTERS;
    c.arrays = c.scratch + function->info->scratch_bytes / 4;
    uint32_t cell_count = c.arrays;
    FOR_EACH_ITEM(line, reference->lines)
        if (is_array_access(&line->instr) && c.arrays + line->instr.array.number >= cell_count)
            cell_count = c.arrays + line->instr.array.number + 1;
    c.proof = begin_proof(function, result, cell_count);
    c.expected = ARENA_NEW(&function->arena, Expectation, reference->lines.count);
    for (uint32_t block = 0; block < result->block_count; block++)
        check_block(&c, block);
}

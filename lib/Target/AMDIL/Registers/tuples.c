#include "Target/AMDIL/Registers/tuples.h"

static GprField fixed(Operand *operands, uint8_t count) {
    return (GprField){operands, count, .has_fixed_channels = true};
}

static uint32_t both(GprField *fields, GprField first, GprField second) {
    *fields++ = first;
    *fields = second;
    return 2;
}

uint32_t gpr_fields(Instr *instr, GprField fields[2]) {
    GprField results = {instr->defs, 4, .is_written = true};
    GprField data = fixed(instr->uses, 4);
    GprField swizzled = {instr->uses, 4, .selects_constants = true};
    switch (instr->op) {
    case OP_VFETCH:
    case OP_SCATTER_READ:
    case OP_SCRATCH_READ: return both(fields, (GprField){instr->uses, .count = 1}, results);
    case OP_TEX: return both(fields, swizzled, results);
    case OP_RAT: return both(fields, data, fixed(&instr->uses[RAT_IX], 4));
    case OP_SCRATCH_WRITE: return both(fields, data, fixed(&instr->uses[SCRATCH_WRITE_INDEX], 1));
    case OP_SCATTER_WRITE: return both(fields, data, fixed(&instr->uses[SCATTER_WRITE_INDEX], 1));
    case OP_STREAM_OUT: *fields = data; return 1;
    case OP_EXPORT: *fields = swizzled; return 1;
    default: return 0;
    }
}

uint8_t constant_swizzle(Operand operand) {
    return same_operand(operand, imm_operand(0))        ? AMDIL_SWIZZLE_ZERO
           : same_operand(operand, float_operand(1.0F)) ? AMDIL_SWIZZLE_ONE
                                                        : AMDIL_SWIZZLE_MASKED;
}

bool grow_tuple(const Tuples *tuples, Tuple *tuple, uint32_t value) {
    for (uint32_t i = 0; i < tuple->count; i++)
        if (tuple->members[i] == value)
            return true;
    const Tuple *known = tuple_of(tuples, value);
    Tuple added = known ? *known : (Tuple){{value}, .count = 1};
    if (tuple->count + added.count > 4 || (has_index(tuple->input) && has_index(added.input)))
        return false;
    for (uint32_t i = 0; i < added.count; i++)
        tuple->members[tuple->count++] = added.members[i];
    if (has_index(added.input))
        tuple->input = added.input;
    return true;
}

void record_tuple(Arena *arena, Tuples *tuples, Tuple tuple) {
    if (tuple.count < 2 && !has_index(tuple.input))
        return;
    VECTOR_PUSH(arena, tuples->all, tuple);
    for (uint32_t i = 0; i < tuple.count; i++) {
        Tuple *replaced = tuple_of(tuples, tuple.members[i]);
        if (replaced)
            *replaced = (Tuple){0};
        VECTOR_RESERVE(arena, tuples->index, tuple.members[i] + 1);
        tuples->index.items[tuple.members[i]] = LAST_INDEX(tuples->all);
    }
}

Tuples find_input_tuples(Function *function, const Listing *listing) {
    Tuples tuples = {0};
    MaybeIndex last_input[AMDIL_FIRST_CLAUSE_TEMPORARY] = {0}; /* A value in that GPR. */
    FOR_EACH_LINE(line, listing, 0) {
        const Instr *instr = &line->instr;
        if (instr->op != OP_INPUT || !is_value(instr->defs[0]))
            continue;
        if (instr->input.gpr >= AMDIL_FIRST_CLAUSE_TEMPORARY)
            fail(function, line->handle, "the inputs need more than %d GPRs",
                 AMDIL_FIRST_CLAUSE_TEMPORARY);
        Tuple tuple = {{instr->defs[0].value}, .count = 1};
        MaybeIndex *last = &last_input[instr->input.gpr];
        if (has_index(*last) && !grow_tuple(&tuples, &tuple, index_in(*last)))
            fail(function, line->handle, "internal error: an input is read twice");
        *last = some_index(instr->defs[0].value);
        tuple.input = some_index(instr->input.gpr);
        record_tuple(&function->arena, &tuples, tuple);
    }
    return tuples;
}

Tuples find_tuples(Function *function, const Listing *listing) {
    Tuples tuples = find_input_tuples(function, listing);
    FOR_EACH_ITEM(line, listing->lines) {
        GprField fields[2];
        for (uint32_t f = gpr_fields(&line->instr, fields); f--;) {
            Tuple tuple = {0};
            for (const Operand *at = fields[f].operands; fields[f].count--; at++)
                if (is_value(*at) && !grow_tuple(&tuples, &tuple, at->value))
                    fail(function, line->handle, "internal error: operands do not fit one GPR");
            record_tuple(&function->arena, &tuples, tuple);
        }
    }
    return tuples;
}

uint32_t free_channels(const Tuples *tuples, const uint8_t *channels, uint32_t value) {
    const Tuple *tuple = tuple_of(tuples, value);
    uint32_t taken = 0;
    for (uint32_t i = 0; tuple && i < tuple->count; i++)
        taken |= 1U << channels[tuple->members[i]];
    return ~taken & 15;
}

uint8_t *read_channels(Function *function) {
    uint32_t count = mir_value_count(function->mir);
    uint8_t *channels = ARENA_NEW(&function->arena, uint8_t, count);
    for (uint32_t value = 0; value < count; value++)
        channels[value] = (uint8_t)mir_channel(function->mir, value);
    return channels;
}

#include "Target/AMDIL/MIR/alu.h"

#include "Target/AMDIL/MIR/words.h"

enum { FLOAT_ONE = 0x3f800000, FLOAT_HALF = 0x3f000000 };

static uint16_t inline_constant(uint32_t bits) {
    switch (bits) {
    case 0: return AMDIL_SRC_ZERO;
    case 1: return AMDIL_SRC_ONE_INT;
    case UINT32_MAX: return AMDIL_SRC_MINUS_ONE_INT;
    case FLOAT_ONE: return AMDIL_SRC_ONE;
    case FLOAT_HALF: return AMDIL_SRC_HALF;
    default: return AMDIL_SRC_LITERAL;
    }
}

AmdilAluSource immediate_source(const Instr *instr, Operand immediate) {
    AmdilAluSource source = {.select = inline_constant(immediate.value),
                             .negate = immediate.negate,
                             .absolute = immediate.absolute};
    if (source.select != AMDIL_SRC_LITERAL)
        return source;
    uint32_t magnitude = immediate.value ^ SIGN_BIT;
    if ((magnitude == FLOAT_ONE || magnitude == FLOAT_HALF) && !immediate.absolute &&
        alu_has(instr, AMDIL_ALU_HAS_FLOAT_SOURCES) && !alu_has(instr, AMDIL_ALU_IS_64_BIT)) {
        source.select = inline_constant(magnitude);
        source.negate = !source.negate;
    } else {
        source.literal = immediate.value;
    }
    return source;
}

Operand part_source(const Instr *instr, uint32_t part, uint32_t index) {
    int8_t source = opcode_info[instr->op].parts[part].sources[index];
    if (source == PART_PARAMETER)
        return register_operand(AMDIL_SRC_PARAMETER + instr->interpolation.parameter, part);
    return source == PART_ZERO ? imm_operand(0) : instr->uses[source];
}

static bool add_distinct(uint32_t *items, uint8_t *count, uint32_t limit, uint32_t item) {
    for (uint32_t i = 0; i < *count; i++)
        if (items[i] == item)
            return true;
    if (*count == limit)
        return false;
    items[(*count)++] = item;
    return true;
}

/* Two pairs are also within R600's limit of four elements. */
bool reserve_constant(ConstantPorts *ports, const Instr *instr, Operand source) {
    if (source.kind == OPERAND_CONSTANT)
        return add_distinct(ports->constant_pairs, &ports->pair_count, 2, source.value / 2);
    if (is_imm(source) && immediate_source(instr, source).select == AMDIL_SRC_LITERAL)
        return add_distinct(ports->literals, &ports->literal_count, AMDIL_MAX_GROUP_LITERALS,
                            source.value);
    return true;
}

/* The bits of each value that reach an effect. They follow from opcodes and immediates alone, never
 * from known bits, so they stay true while undemanded bits are changed. */
#include "Target/AMDIL/SSA/bits.h"

/* Carries only move upward. */
static uint32_t and_below(uint32_t demanded) {
    return low_bits(32 - leading_zeros(demanded));
}

static uint32_t shift_demand(Opcode op, uint32_t demanded, Operand amount) {
    uint32_t by = amount.value & 31;
    if (op == OP_LSHL_INT)
        return is_imm(amount) ? demanded >> by : and_below(demanded);
    if (!is_imm(amount))
        return ~0U;
    return demanded << by | (op == OP_ASHR_INT && demanded > ~0U >> by ? SIGN_BIT : 0);
}

static uint32_t field_demand(Opcode op, uint32_t demanded, Operand offset, Operand width) {
    if (!is_imm(offset) || !is_imm(width))
        return ~0U;
    uint32_t field = low_bits(width.value & 31);
    if (op == OP_BFE_UINT)
        return (demanded & field) << (offset.value & 31);
    uint32_t sign = demanded & ~field ? field - (field >> 1) : 0;
    return shift_demand(OP_ASHR_INT, (demanded & field) | sign, offset);
}

static uint32_t alu_demand(const Instr *instr, uint32_t demanded, uint32_t index) {
    const Operand *sources = instr->uses;
    switch (instr->op) {
    case OP_MOV:
    case OP_NOT_INT:
    case OP_XOR_INT: return demanded;
    case OP_AND_INT: return !index && is_imm(sources[1]) ? demanded & sources[1].value : demanded;
    case OP_OR_INT: return !index && is_imm(sources[1]) ? demanded & ~sources[1].value : demanded;
    case OP_BFI_INT:
        if (!index || !is_imm(sources[0]))
            return demanded;
        return demanded & (index == 1 ? sources[0].value : ~sources[0].value);
    case OP_ADD_INT:
    case OP_SUB_INT:
    case OP_MULLO_INT:
    case OP_MULLO_UINT: return and_below(demanded);
    case OP_MUL_UINT24:
    case OP_MULADD_UINT24: return and_below(demanded) & (index < 2 ? LOW_24_BITS : ~0U);
    case OP_LSHL_INT:
    case OP_LSHR_INT:
    case OP_ASHR_INT: return index ? 31 : shift_demand(instr->op, demanded, sources[1]);
    case OP_BFE_UINT:
    case OP_BFE_INT: return index ? 31 : field_demand(instr->op, demanded, sources[1], sources[2]);
    case OP_BIT_ALIGN_INT: return index == 2 ? 31 : ~0U;
    case OP_CNDE:
    case OP_CNDGT:
    case OP_CNDGE:
    case OP_CNDE_INT:
    case OP_CNDGT_INT: return index ? demanded : ~0U;
    case OP_CNDGE_INT: return index ? demanded : SIGN_BIT;
    case OP_FLT16_TO_FLT32: return UINT16_MAX;
    default: return ~0U;
    }
}

uint32_t demand_on_source(const Graph *graph, const Node *node, uint32_t index) {
    const Instr *instr = &node->instr;
    if (instr->op == OP_LDS && index == LDS_FIRST) {
        if (instr->lds.operation == AMDIL_ALU_LDS_BYTE_WRITE)
            return UINT8_MAX;
        return instr->lds.operation == AMDIL_ALU_LDS_SHORT_WRITE ? UINT16_MAX : ~0U;
    }
    if (!is_plain_alu(instr->op) || !is_value(instr->defs[0]) ||
        (instr->alu.flags & (ALU_SCALE_MASK | ALU_CLAMP)))
        return ~0U;
    return alu_demand(instr, value_of(graph, instr->defs[0])->demanded, index);
}

static void demand_sources(Graph *graph, const Node *node) {
    for (uint32_t i = 0; i < node->source_count; i++)
        if (is_value(node->sources[i]))
            value_of(graph, node->sources[i])->demanded |= demand_on_source(graph, node, i);
}

void find_demanded_bits(Graph *graph) {
    for (uint32_t value = 0; value < graph->values.count; value++)
        graph->values.items[value].demanded = 0;
    /* Phis demand everything and go first, so that one backward sweep is enough. */
    for (uint32_t rank = 0; rank < graph->cfg.count; rank++)
        for (Node *node = block_end(graph, rank)->next; node->instr.op == OP_PHI; node = node->next)
            if (node->references)
                demand_sources(graph, node);
    for (uint32_t rank = graph->cfg.count; rank--;) {
        Node *end = block_end(graph, rank);
        for (Node *node = end->previous; node != end; node = node->previous)
            if (node->references)
                demand_sources(graph, node);
    }
}

#include "Target/AMDIL/SSA/uniform.h"

enum { MAX_DEPTH = 8 }; /* Of the expressions that are looked into. */

bool computes_uniform(const Graph *graph, const Node *node) {
    Opcode op = node->instr.op;
    if (!is_plain_alu(op))
        return false;
    for (uint32_t i = 0; i < node->source_count; i++)
        if (!is_uniform(graph, node->sources[i]))
            return false;
    return amdil_is_alu_step(opcode_info[op].parts[0].alu);
}

static Parted part(Graph *graph, Operand operand, uint32_t depth) {
    operand = resolve(graph, operand);
    if (is_free(graph, operand))
        return (Parted){imm_operand(0), operand};
    Parted whole = {operand, imm_operand(0)};
    /* Looking into what a loop has ready would bring work into the loop. */
    Expr e =
        depth < MAX_DEPTH && is_in_this_loop(graph, operand) ? as_sum(graph, operand) : NO_EXPR;
    if (e.op == OP_MULLO_INT && is_free(graph, e.a))
        e = commuted(e);
    bool is_scaled = (e.op == OP_LSHL_INT || e.op == OP_MULLO_INT) && is_free(graph, e.b);
    if (!is_scaled && e.op != OP_ADD_INT && e.op != OP_SUB_INT)
        return whole;

    Parted a = part(graph, e.a, depth + 1);
    Parted b = is_scaled ? (Parted){e.b, e.b} : part(graph, e.b, depth + 1);
    if (is_imm_of(a.uniform, 0) && (is_scaled || is_imm_of(b.uniform, 0)))
        return whole;
    return (Parted){emit_beside(graph, operand, binary(e.op, a.varying, b.varying)),
                    emit_beside(graph, operand, binary(e.op, a.uniform, b.uniform))};
}

Parted part_uniform(Graph *graph, Operand sum) {
    return has_preamble(graph->function) ? part(graph, sum, 0) : (Parted){sum, imm_operand(0)};
}

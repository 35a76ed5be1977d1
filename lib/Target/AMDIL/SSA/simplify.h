/* Builds and rewrites ALU instructions in their simplest form, sharing those that are equal. */
#ifndef AMDIL_SSA_SIMPLIFY_H
#define AMDIL_SSA_SIMPLIFY_H

#include "Target/AMDIL/SSA/bits.h"
#include "Target/AMDIL/SSA/identities.h"

/* Visits each live instruction once, after its sources: propagates copies, applies the rules,
 * shares equal results, and notes each value's bits and depth. */
void simplify_graph(Graph *graph);

/* These need simplify_graph to have begun. They add nodes before the cursor, only as needed. */
Operand emit(Graph *graph, Expr expr);
/* Before what computes `original`, if that is a value. */
Operand emit_beside(Graph *graph, Operand original, Expr expr);
/* Makes an existing value a copy of `source`. */
void redefine(Graph *graph, Operand value, Operand source);
/* Makes all users read what a copy copies, as after redefine. */
void follow_copies(Graph *graph);
/* Follows copies. */
Operand resolve(const Graph *graph, Operand operand);

static inline Operand emit_binary(Graph *graph, Opcode op, Operand a, Operand b) {
    return emit(graph, binary(op, a, b));
}
static inline Operand emit_with_imm(Graph *graph, Opcode op, Operand a, uint32_t b) {
    return emit(graph, with_imm(op, a, b));
}

static inline Expr instr_expr(const Instr *instr) {
    return (Expr){instr->op, instr->alu.flags, .a = instr->uses[0], .b = instr->uses[1],
                  .c = instr->uses[2]};
}

/* What computes the operand, or NO_EXPR if that is not plain ALU without modifiers. */
static inline Expr expr_of(const Graph *graph, Operand operand) {
    if (!is_value(operand) || has_modifiers(operand))
        return NO_EXPR;
    const Instr *instr = &value_of(graph, operand)->node->instr;
    if (!is_plain_alu(instr->op) || (instr->alu.flags & OUTPUT_MODIFIERS))
        return NO_EXPR;
    return instr_expr(instr);
}

/* The same, but reads an OR of disjoint bits as their sum. */
static inline Expr as_sum(const Graph *graph, Operand operand) {
    Expr e = expr_of(graph, operand);
    if (e.op == OP_OR_INT && are_disjoint(graph, e.a, e.b))
        return (Expr){OP_ADD_INT, ALU_NO_SIGNED_WRAP, .a = e.a, .b = e.b};
    return e;
}

#endif

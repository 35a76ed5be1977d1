/* The simplifier's rules. Each gives an expression with exactly the same value, or NO_EXPR. Their
 * input is canonical: copies are followed, and a commutative operation has its immediate second.
 * None of the identities (identities.h) applies to it. */
#ifndef AMDIL_SSA_RULES_RULES_H
#define AMDIL_SSA_RULES_RULES_H

#include "Target/AMDIL/SSA/uniform.h"

Expr arithmetic_rule(Graph *graph, Expr e);
Expr bitwise_rule(Graph *graph, Expr e);
Expr shift_rule(Graph *graph, Expr e);
Expr comparison_rule(Graph *graph, Expr e);
Expr select_rule(Graph *graph, Expr e);
Expr float_rule(Graph *graph, Expr e);
/* Gives a multiply-add for the sum of e.a and e.b. */
Expr fuse_sum(Graph *graph, Expr e);
/* Gives one instruction for the AND or OR of a comparison e.a with e.b. */
Expr fuse_masked_comparison(Graph *graph, Expr e);
/* Gives one comparison for the AND or OR of e.a, which tests a sign, with e.b. */
Expr fuse_range_test(Graph *graph, Expr e);
/* Moves an operation with immediates into a choice between two immediates. */
Expr choice_rule(Graph *graph, Expr e);
/* Regroups addresses, selects and associative operations so that the latest source is used last. */
Expr reassociation_rule(Graph *graph, Expr e);
/* The part of that for an associative operation. */
Expr balance_chain(Graph *graph, Expr e);

/* The opposite of a comparison, or NO_EXPR. */
Expr inverse_comparison(Expr e);
/* For a > a + b, the carry of that sum as 0 or 1, which need not wait for it; or NO_EXPR. */
Expr as_carry(const Graph *graph, Expr test);
void simplify_branch(Graph *graph, Node *node);

/* Gives an operand that agrees with `operand` on the demanded bits, and needs less work. */
Operand without_undemanded(const Graph *graph, Operand operand, uint32_t demanded);

static inline Operand bare(Operand operand) {
    return (Operand){operand.value, operand.kind, false, false};
}

/* Computed in the block being simplified, so that looking through it moves no work into a loop. */
static inline bool is_nearby(const Graph *graph, Operand operand) {
    return is_value(operand) && value_of(graph, operand)->node->rank == graph->cursor->rank;
}

/* Its instruction goes away if the expression being simplified stops using it. */
static inline bool is_absorbable(const Graph *graph, Operand operand) {
    return is_nearby(graph, operand) && value_of(graph, operand)->users <= 1;
}

static inline Expr absorbable_expr(const Graph *graph, Operand operand) {
    return is_absorbable(graph, operand) ? expr_of(graph, operand) : NO_EXPR;
}

/* amdil-speculate will move the head of this block's chains up beside what the block above
 * computes. So such a value counts as later than a uniform one, which waits for nothing. */
static inline uint32_t depth_of(const Graph *graph, Operand operand) {
    if (is_nearby(graph, operand))
        return value_of(graph, operand)->depth;
    return is_in_this_loop(graph, operand) && !is_uniform(graph, operand) &&
           value_of(graph, operand)->depth;
}

static inline bool is_select(Opcode op) {
    return op == OP_CNDE_INT || op == OP_CNDGT_INT || op == OP_CNDGE_INT || op == OP_CNDE ||
           op == OP_CNDGT || op == OP_CNDGE;
}

static inline Bottleneck bottleneck(const Graph *graph) {
    return graph->bottlenecks[graph->cursor->rank];
}

static inline Expr later_first(const Graph *graph, Expr e) {
    return depth_of(graph, e.a) >= depth_of(graph, e.b) ? e : commuted(e);
}

/* Tries a rule for a commutative operation both ways round. */
static inline Expr either_way(Graph *graph, Expr e, Expr (*rule)(Graph *, Expr)) {
    Expr result = rule(graph, e);
    return is_expr(result) ? result : rule(graph, commuted(e));
}

#endif

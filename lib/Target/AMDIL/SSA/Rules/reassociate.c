/* Shortens chains of associative operations.
 *
 * One rule does it: (late + early) + other becomes late + (early + other) when that is ready
 * sooner. Applied as a chain is visited, and again to the new inner operation, it builds a balanced
 * tree as a binary counter carries, so only a logarithmic number of partial results is live. */
#include "Target/AMDIL/SSA/Rules/rules.h"

static bool is_associative(Expr e) {
    switch (e.op) {
    case OP_ADD_INT:
    case OP_SUB_INT:
    case OP_AND_INT:
    case OP_OR_INT:
    case OP_XOR_INT:
    case OP_MIN_INT:
    case OP_MAX_INT:
    case OP_MIN_UINT:
    case OP_MAX_UINT:
    case OP_MIN_DX10:
    case OP_MAX_DX10: return true;
    case OP_ADD:
    case OP_MUL_IEEE: return e.flags & ALU_REASSOCIATE;
    default: return false;
    }
}

static bool is_sum(Opcode op) {
    return op == OP_ADD_INT || op == OP_SUB_INT;
}

typedef struct {
    Operand operand;
    bool is_subtracted;
} Term;

static Term term_of(Expr e, uint32_t index, bool is_subtracted) {
    return (Term){e.sources[index], is_subtracted != (index && e.op == OP_SUB_INT)};
}

/* If both terms are subtracted, this gives their sum, for the caller to subtract. */
static Expr join(Expr kind, Term a, Term b) {
    if (!is_sum(kind.op))
        return (Expr){kind.op, kind.flags, .a = a.operand, .b = b.operand};
    if (a.is_subtracted == b.is_subtracted)
        return binary(OP_ADD_INT, a.operand, b.operand);
    return a.is_subtracted ? binary(OP_SUB_INT, b.operand, a.operand)
                           : binary(OP_SUB_INT, a.operand, b.operand);
}

/* What is free comes before all else. */
static uint32_t lateness(const Graph *graph, Operand operand) {
    return is_free(graph, operand) ? 0 : 1 + depth_of(graph, operand);
}

static bool is_constant(Operand operand) {
    return operand.kind == OPERAND_CONSTANT;
}

/* Reads the operand as a sum or difference, taking the global offset out of a global id. */
static Expr as_two_terms(Graph *graph, Operand operand) {
    Expr sum = is_nearby(graph, operand) ? expr_of(graph, operand) : NO_EXPR;
    Expr addend = sum.op == OP_MULADD_UINT24 ? expr_of(graph, sum.c) : NO_EXPR;
    if (addend.op == OP_ADD_INT && is_constant(addend.b))
        return binary(OP_ADD_INT, emit(graph, ternary(sum.op, sum.a, sum.b, addend.a)), addend.b);
    return is_sum(sum.op) ? sum : NO_EXPR;
}

/* In the address ((late + early) << n) + base, the early term goes over to the base. That takes
 * more instructions, so it needs spare slots; there are always some beside a kernel's id. */
static Expr distribute_shift(Graph *graph, Expr e) {
    enum { MAX_USERS = 4 };
    if (!is_nearby(graph, e.a) || value_of(graph, e.a)->users > MAX_USERS)
        return NO_EXPR;
    Expr shift = expr_of(graph, e.a);
    bool is_shifted = shift.op == OP_LSHL_INT && is_imm(shift.b);
    if (!is_shifted)
        shift = with_imm(OP_LSHL_INT, e.a, 0);
    Expr sum = as_two_terms(graph, shift.a);
    if (sum.op == OP_ADD_INT)
        sum = later_first(graph, sum);
    bool is_beside_id = is_constant(sum.b) && is_constant(e.b);
    if (!is_expr(sum) || !(is_beside_id || (is_shifted && bottleneck(graph) != BOUND_BY_SLOTS)) ||
        larger(depth_of(graph, sum.b) + is_shifted, depth_of(graph, e.b)) >=
            depth_of(graph, sum.a) + is_shifted)
        return NO_EXPR;
    Operand late = emit_binary(graph, OP_LSHL_INT, sum.a, shift.b);
    Operand early = emit_binary(graph, OP_LSHL_INT, sum.b, shift.b);
    return binary(OP_ADD_INT, late, emit_binary(graph, sum.op, e.b, early));
}

/* In ((y * width + x) << n) + base, with the width and the base free, two multiply-adds do it all.
 * Many bases had better share the shift. */
static Expr spread_shift(Graph *graph, Expr e) {
    enum { MAX_BASES = 4 };
    Expr shift = is_nearby(graph, e.a) ? expr_of(graph, e.a) : NO_EXPR;
    if (shift.op != OP_LSHL_INT || !is_imm(shift.b) || !is_free(graph, e.b) ||
        value_of(graph, e.a)->users > MAX_BASES)
        return NO_EXPR;
    Expr index = is_nearby(graph, shift.a) ? expr_of(graph, shift.a) : NO_EXPR;
    uint32_t most = LOW_24_BITS >> (shift.b.value & 31);
    if (index.op != OP_MULADD_UINT24 || !is_free(graph, index.b) ||
        possible_ones(graph, index.b) > most || possible_ones(graph, index.c) > LOW_24_BITS ||
        depth_of(graph, index.c) > depth_of(graph, index.a) || !most)
        return NO_EXPR;
    Operand column = emit_binary(graph, OP_LSHL_INT, index.c, shift.b);
    return ternary(OP_MULADD_UINT24, index.a, emit_binary(graph, OP_LSHL_INT, index.b, shift.b),
                   emit_binary(graph, OP_ADD_INT, column, e.b));
}

/* A condition that makes the select take this arm, whether it reads an integer or a float. */
static Operand condition_for(Opcode select, uint32_t arm) {
    if (select == OP_CNDE_INT || select == OP_CNDE)
        return imm_operand(arm == 1 ? 0 : ~0U);
    return float_operand(arm == 1 ? 1 : -1);
}

/* A function's main result often passes a select for each special case. This decides among the
 * special cases first, at the price of one more select, so that the result passes only one. */
static Expr regroup_selects(Graph *graph, Expr outer) {
    uint32_t outer_arm = 1 + (depth_of(graph, outer.c) > depth_of(graph, outer.b));
    Expr inner = absorbable_expr(graph, outer.sources[outer_arm]);
    if (bottleneck(graph) == BOUND_BY_SLOTS || !is_select(inner.op))
        return NO_EXPR;
    uint32_t late_arm = 1 + (depth_of(graph, inner.c) > depth_of(graph, inner.b));
    Operand early[] = {outer.a, outer.sources[3 - outer_arm], inner.a, inner.sources[3 - late_arm]};
    for (uint32_t i = 0; i < COUNT_OF(early); i++)
        if ((i && has_modifiers(early[i])) ||
            depth_of(graph, early[i]) >= depth_of(graph, inner.sources[late_arm]))
            return NO_EXPR;

    Expr condition = outer, special = outer;
    condition.sources[outer_arm] = inner.a;
    condition.sources[3 - outer_arm] = condition_for(inner.op, 3 - late_arm);
    special.sources[outer_arm] = inner.sources[3 - late_arm];
    inner.a = emit(graph, condition);
    inner.sources[3 - late_arm] = emit(graph, special);
    return inner;
}

/* The operand as more of the same chain as `kind`, or NO_EXPR. An integer sum that others read too
 * counts near the start of a block with spare slots, where addresses are made. Further on, as in
 * a hash's rounds, repeating it seldom shortens the longest chain. */
static Expr as_link(const Graph *graph, Expr kind, Operand operand) {
    enum { MAX_REPEATED_DEPTH = 10 };
    bool may_repeat = is_sum(kind.op) && is_nearby(graph, operand) &&
                      bottleneck(graph) == BOUND_BY_CHAIN &&
                      depth_of(graph, operand) <= MAX_REPEATED_DEPTH;
    Expr e = may_repeat ? expr_of(graph, operand) : absorbable_expr(graph, operand);
    return is_associative(e) && (is_sum(kind.op) ? is_sum(e.op) : e.op == kind.op) ? e : NO_EXPR;
}

/* Whether the chain can take one more term and be ready as soon. */
static bool has_slack(const Graph *graph, Expr kind, Operand chain, Operand term) {
    Expr link = as_link(graph, kind, chain);
    uint32_t a = lateness(graph, link.a), b = lateness(graph, link.b);
    return is_expr(link) && larger(smaller(a, b), lateness(graph, term)) < larger(a, b);
}

Expr balance_chain(Graph *graph, Expr e) {
    uint32_t side = lateness(graph, e.b) > lateness(graph, e.a);
    Term chain = term_of(e, side, false), other = term_of(e, !side, false);
    Expr inner = as_link(graph, e, chain.operand);
    if (!is_expr(inner))
        return NO_EXPR;

    bool is_tie = lateness(graph, inner.b) == lateness(graph, inner.a);
    side = is_tie ? has_slack(graph, e, inner.a, other.operand)
                  : lateness(graph, inner.b) > lateness(graph, inner.a);
    Term late = term_of(inner, side, chain.is_subtracted);
    Term early = term_of(inner, !side, chain.is_subtracted);
    if (is_tie ? !has_slack(graph, e, early.operand, other.operand)
               : lateness(graph, other.operand) >= lateness(graph, late.operand))
        return NO_EXPR;
    e.flags &= inner.flags;
    Term rest = {emit(graph, join(e, early, other)), early.is_subtracted && other.is_subtracted};
    return join(e, late, rest);
}

Expr reassociation_rule(Graph *graph, Expr e) {
    if (is_select(e.op))
        return regroup_selects(graph, e);
    if (!is_associative(e))
        return NO_EXPR;
    Expr distributed = e.op == OP_ADD_INT ? either_way(graph, e, spread_shift) : NO_EXPR;
    if (e.op == OP_ADD_INT && !is_expr(distributed))
        distributed = distribute_shift(graph, later_first(graph, e));
    return is_expr(distributed) ? distributed : balance_chain(graph, e);
}

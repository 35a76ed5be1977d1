/* Shortens chains of associative operations.
 *
 * One rule does it: (late + early) + other becomes late + (early + other) when that is ready
 * sooner. Applied as a chain is visited, and again to the new inner operation, it builds a balanced
 * tree as a binary counter carries, so only a logarithmic number of partial results is live. */
#include "Target/AMDIL/Combine/rules.h"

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

static bool adds_constant(Expr e) {
 return e.op == OP_ADD_INT && e.b.kind == OPERAND_CONSTANT;
}

/* ((id + offset) << n) + buffer, where only the id differs between lanes, is how most kernels
 * begin. The offset goes over to the buffer even if a few addresses share it, as slots are free
 * there. */
static Expr gather_uniform_terms(Graph *graph, Expr e) {
    enum { MAX_USERS = 4 };
    if (!adds_constant(e) || !is_nearby(graph, e.a) ||
        value_of(graph, e.a)->users > MAX_USERS)
        return NO_EXPR;
    Expr shift = expr_of(graph, e.a);
    if (shift.op != OP_LSHL_INT || !is_imm(shift.b))
        shift = with_imm(OP_LSHL_INT, e.a, 0);
    Expr sum = expr_of(graph, shift.a);
    Expr addend = sum.op == OP_MULADD_UINT24 ? expr_of(graph, sum.c) : NO_EXPR;
    if (adds_constant(addend) && is_nearby(graph, shift.a))
        sum = binary(OP_ADD_INT, emit(graph, ternary(sum.op, sum.a, sum.b, addend.a)), addend.b);
    if (!adds_constant(sum) || !depth_of(graph, sum.a)) return NO_EXPR;
    Operand varying = emit_binary(graph, OP_LSHL_INT, sum.a, shift.b);
    Operand offset = emit_binary(graph, OP_LSHL_INT, sum.b, shift.b);
    return binary(OP_ADD_INT, varying, emit_binary(graph, OP_ADD_INT, offset, e.b));
}

Expr reassociation_rule(Graph *graph, Expr e) {
    if (!is_associative(e))
        return NO_EXPR;
    Expr gathered = gather_uniform_terms(graph, e);
    if (is_expr(gathered))
        return gathered;
    uint32_t side = depth_of(graph, e.b) > depth_of(graph, e.a);
    Term chain = term_of(e, side, false), other = term_of(e, !side, false);
    Expr inner = absorbable_expr(graph, chain.operand);
    if (!is_associative(inner) || (is_sum(e.op) ? !is_sum(inner.op) : inner.op != e.op))
        return NO_EXPR;

    side = depth_of(graph, inner.b) > depth_of(graph, inner.a);
    Term late = term_of(inner, side, chain.is_subtracted);
    Term early = term_of(inner, !side, chain.is_subtracted);
    if (larger(depth_of(graph, early.operand), depth_of(graph, other.operand)) >=
        depth_of(graph, late.operand))
        return NO_EXPR;
    e.flags &= inner.flags;
    Term rest = {emit(graph, join(e, early, other)), early.is_subtracted && other.is_subtracted};
    return join(e, late, rest);
}

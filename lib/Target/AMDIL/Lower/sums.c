#include "Target/AMDIL/Lower/sums.h"

#include <stdlib.h>

enum {
    MAX_DEPTH = 48, /* Of the expressions that are looked into. */
    /* These keep a distance, and the sum of two, below 2^31. */
    MAX_STEPS = 128,
    MAX_BYTES = 1 << 24,
};

static const Sum unknown = {0};

static Sum number(uint32_t value) {
    return (Sum){true, .constant = value};
}

static Sum atom(Operand operand) {
    return (Sum){true, 0, 1, {{operand, NO_OPERAND, 1}}};
}

static bool are_alike(const Term *x, const Term *y) {
    return (same_operand(x->a, y->a) && same_operand(x->b, y->b)) ||
           (same_operand(x->a, y->b) && same_operand(x->b, y->a));
}

static void add_term(Sum *sum, Term term) {
    for (Term *old = sum->terms; old != sum->terms + sum->count; old++) {
        if (!are_alike(old, &term))
            continue;
        old->factor += term.factor;
        if (!old->factor)
            *old = sum->terms[--sum->count];
        return;
    }
    if (term.factor && sum->count == MAX_TERMS)
        sum->is_known = false;
    else if (term.factor)
        sum->terms[sum->count++] = term;
}

Sum plus_multiple(Sum sum, const Sum *other, uint32_t factor) {
    sum.is_known &= other->is_known;
    sum.constant += other->constant * factor;
    for (const Term *term = other->terms; term != other->terms + other->count; term++)
        add_term(&sum, (Term){term->a, term->b, term->factor * factor});
    return sum;
}

Sum sum_difference(Sum a, const Sum *b) {
    return plus_multiple(a, b, -1U);
}

static Sum product(const Sum *x, const Sum *y) {
    Sum result = plus_multiple((Sum){.is_known = x->is_known}, y, x->constant);
    for (const Term *left = x->terms; left != x->terms + x->count; left++) {
        add_term(&result, (Term){left->a, left->b, left->factor * y->constant});
        for (const Term *right = y->terms; right != y->terms + y->count; right++) {
            result.is_known &= !is_given(left->b) && !is_given(right->b);
            add_term(&result, (Term){left->a, right->a, left->factor * right->factor});
        }
    }
    return result;
}

static Sum expand(Sums *sums, Operand operand, uint32_t depth);

static bool is_launch_constant(const Graph *graph, Operand operand) {
    return !is_value(operand) || value_of(graph, operand)->node->instr.op == OP_CBLOAD;
}

static bool is_bound(const Graph *graph, const Sum *sum) {
    for (const Term *term = sum->terms; term != sum->terms + sum->count; term++)
        if (!is_launch_constant(graph, term->a) || !is_launch_constant(graph, term->b))
            return false;
    return true;
}

static Sum expand_clamp(Sums *sums, Expr e, uint32_t depth) {
    Sum a = expand(sums, e.a, depth + 1), b = expand(sums, e.b, depth + 1);
    bool a_is_bound = is_bound(sums->graph, &a);
    return a_is_bound == is_bound(sums->graph, &b) ? unknown : a_is_bound ? b : a;
}

static Sum expand_expr(Sums *sums, Expr e, uint32_t depth) {
    if (sums->reading == SUMS_WITHOUT_CLAMPS && is_min_or_max(e.op))
        return expand_clamp(sums, e, depth);
    if (e.op == OP_OR_INT && are_disjoint(sums->graph, e.a, e.b))
        e.op = OP_ADD_INT;
    if (e.op == OP_LSHL_INT && is_imm(e.b))
        e = with_imm(OP_MULLO_INT, e.a, 1U << (e.b.value & 31));
    if (e.op == OP_MULLO_UINT)
        e.op = OP_MULLO_INT;
    if (e.op != OP_ADD_INT && e.op != OP_SUB_INT && e.op != OP_MULLO_INT)
        return unknown;
    Sum a = expand(sums, e.a, depth + 1), b = expand(sums, e.b, depth + 1);
    return e.op == OP_MULLO_INT ? product(&a, &b)
                                : plus_multiple(a, &b, e.op == OP_ADD_INT ? 1 : -1U);
}

static Sum expand(Sums *sums, Operand operand, uint32_t depth) {
    operand = resolve(sums->graph, operand);
    if (is_imm(operand))
        return number(operand.value);
    if (!is_value(operand) || has_modifiers(operand) || depth == MAX_DEPTH ||
        (sums->reading == SUMS_OF_SHARED_VALUES && value_of(sums->graph, operand)->users > 1))
        return atom(operand);
    Arena *arena = &sums->graph->function->arena;
    while (sums->by_value.count <= operand.value)
        VECTOR_PUSH(arena, sums->by_value, NULL);
    if (!sums->by_value.items[operand.value]) {
        Sum sum = expand_expr(sums, expr_of(sums->graph, operand), depth);
        sum = sum.is_known ? sum : atom(operand);
        sums->by_value.items[operand.value] = arena_copy(arena, &sum, sizeof sum);
    }
    return *sums->by_value.items[operand.value];
}

Sum sum_of(Sums *sums, Operand operand) {
    return expand(sums, operand, 0);
}

static Sum operand_before(Sums *sums, Operand operand, uint32_t rank, MirBlock *predecessor) {
    if (!is_given(operand))
        return number(1);
    const Node *node = is_value(operand) ? value_of(sums->graph, operand)->node : NULL;
    if (!node || node->rank != rank)
        return atom(operand);
    for (uint32_t i = 0; node->instr.op == OP_PHI && i < node->source_count; i++)
        if (mir_phi_block(node->mir, i) == predecessor && !has_modifiers(operand))
            return sum_of(sums, node->sources[i]);
    return unknown;
}

Sum sum_before(Sums *sums, const Sum *sum, uint32_t rank, MirBlock *predecessor) {
    Sum result = {sum->is_known, .constant = sum->constant};
    for (const Term *term = sum->terms; result.is_known && term != sum->terms + sum->count;
         term++) {
        Sum a = operand_before(sums, term->a, rank, predecessor),
            b = operand_before(sums, term->b, rank, predecessor), whole = product(&a, &b);
        result = plus_multiple(result, &whole, term->factor);
    }
    return result.is_known ? result : unknown;
}

static uint32_t loop_depth(const Graph *graph, Operand operand) {
    return is_value(operand) ? graph->loops.depth[value_of(graph, operand)->node->rank] : 0;
}

uint32_t sum_loop_depth(const Graph *graph, const Sum *sum) {
    uint32_t depth = sum->is_known ? 0 : UINT32_MAX;
    for (const Term *term = sum->terms; term != sum->terms + sum->count; term++)
        depth = larger(depth, larger(loop_depth(graph, term->a), loop_depth(graph, term->b)));
    return depth;
}

Distance distance_between(const Sum *from, const Sum *to) {
    Sum difference = sum_difference(*to, from);
    Distance distance = {difference.is_known && difference.count <= 1,
                         .bytes = (int32_t)difference.constant};
    if (difference.count == 1) {
        const Term *term = difference.terms;
        distance.steps = (int32_t)term->factor;
        bool is_stride = term->a.kind == OPERAND_CONSTANT && term->a.value < 32 &&
                         !has_modifiers(term->a) && !is_given(term->b);
        distance.stride = is_stride ? 1U << term->a.value : 0;
        distance.is_known &= is_stride;
    }
    distance.is_known &= llabs(distance.steps) <= MAX_STEPS && llabs(distance.bytes) < MAX_BYTES;
    return distance;
}

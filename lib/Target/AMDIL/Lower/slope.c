#include "Target/AMDIL/Lower/slope.h"

enum { MAX_DEPTH = 3 }; /* Of the phis, and other operations than sums, that are looked into. */

typedef struct {
    bool is_known;
    uint32_t step;
} Slope;

static const Slope unknown_slope = {0}, flat = {.is_known = true};

static bool is_flat(Slope slope) {
    return slope.is_known && !slope.step;
}

static Slope slope_of_sum(Sums *sums, const Sum *sum, uint32_t depth);

/* A phi keeps the slope that it starts with, if each trip adds the same to every work-item's. */
static Slope slope_of_phi(Sums *sums, const Node *phi, uint32_t depth) {
    Sum itself = sum_of(sums, phi->instr.defs[0]);
    Slope start = unknown_slope;
    uint32_t starts = 0;
    for (uint32_t i = 0; i < phi->source_count; i++) {
        Sum source = sum_of(sums, phi->sources[i]), added = sum_difference(source, &itself);
        if (added.count >= source.count) {
            start = slope_of_sum(sums, &source, depth);
            starts++;
        } else if (!is_flat(slope_of_sum(sums, &added, depth))) {
            return unknown_slope;
        }
    }
    return starts == 1 ? start : unknown_slope;
}

static Slope slope_of_factor(Sums *sums, Operand factor, uint32_t depth) {
    if (!is_value(factor))
        return flat;
    const Node *node = value_of(sums->graph, factor)->node;
    if (node->instr.op == OP_INPUT)
        return (Slope){true, node->instr.input.gpr == LOCAL_ID_GPR && !node->instr.input.channel};
    if (depth == MAX_DEPTH)
        return unknown_slope;
    if (node->instr.op == OP_PHI)
        return slope_of_phi(sums, node, depth + 1);
    /* An addition comes here if it has too many terms for a Sum. */
    Slope total = {.is_known = only_computes(node->instr.op)};
    for (uint32_t i = 0; i < node->source_count && total.is_known; i++) {
        Sum source = sum_of(sums, node->sources[i]);
        Slope part = slope_of_sum(sums, &source, depth + 1);
        total.is_known = node->instr.op == OP_ADD_INT ? part.is_known : is_flat(part);
        total.step += part.step;
    }
    return total;
}

static Slope slope_of_sum(Sums *sums, const Sum *sum, uint32_t depth) {
    Slope total = {.is_known = sum->is_known};
    for (const Term *term = sum->terms; total.is_known && term != sum->terms + sum->count; term++) {
        Slope a = slope_of_factor(sums, term->a, depth);
        total.is_known = is_given(term->b)
                             ? is_flat(a) && is_flat(slope_of_factor(sums, term->b, depth))
                             : a.is_known;
        total.step += a.step * term->factor;
    }
    return total;
}

int32_t slope_along_x(Sums *sums, Operand address) {
    Sum sum = sum_of(sums, address);
    Slope slope = slope_of_sum(sums, &sum, 0);
    return slope.is_known ? (int32_t)slope.step : 0;
}

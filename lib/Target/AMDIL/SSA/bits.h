/* What is known about the bits of each value, and which of them its users depend on. */
#ifndef AMDIL_SSA_BITS_H
#define AMDIL_SSA_BITS_H

#include "Target/AMDIL/MIR/words.h"
#include "Target/AMDIL/SSA/graph.h"

#define LOW_24_BITS 0xffffffU

static inline bool is_low_mask(uint32_t word) {
    return !(word & (word + 1));
}

static inline Bits bits_of(const Graph *graph, Operand operand) {
    return known_bits(&graph->known, operand);
}

/* The bits that may be set, which is also an upper bound on the unsigned value. */
static inline uint32_t possible_ones(const Graph *graph, Operand operand) {
    return ~bits_of(graph, operand).zeros;
}
static inline bool is_boolean(const Graph *graph, Operand operand) {
    return bits_of(graph, operand).sign_bits == 32;
}
static inline bool is_nonnegative(const Graph *graph, Operand operand) {
    return possible_ones(graph, operand) < SIGN_BIT;
}
static inline bool are_disjoint(const Graph *graph, Operand a, Operand b) {
    return !(possible_ones(graph, a) & possible_ones(graph, b));
}
/* The exponent of the greatest power of two that is known to divide it. */
static inline uint32_t alignment_bits(const Graph *graph, Operand operand) {
    return trailing_zeros(possible_ones(graph, operand));
}

/* Of the results of a node that is not a plain ALU operation. */
Bits node_bits(const Graph *graph, const Node *node);

/* Sets Value.demanded throughout. */
void find_demanded_bits(Graph *graph);
/* The bits of a source on which the demanded bits of the node depend. */
uint32_t demand_on_source(const Graph *graph, const Node *node, uint32_t index);

#endif

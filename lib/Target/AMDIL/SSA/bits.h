/* What is known about the bits of each value, and which of them its users depend on. */
#ifndef AMDIL_SSA_BITS_H
#define AMDIL_SSA_BITS_H

#include "Target/AMDIL/MIR/words.h"
#include "Target/AMDIL/SSA/graph.h"

#define LOW_24_BITS 0xffffffU

static inline bool is_low_mask(uint32_t word) {
    return !(word & (word + 1));
}

static inline Bits exactly(uint32_t word) {
    return (Bits){~word, word, leading_zeros(word & SIGN_BIT ? ~word : word)};
}

Bits constant_bits(const Graph *graph, Operand constant);

static inline Bits bits_of(const Graph *graph, Operand operand) {
    if (has_modifiers(operand))
        return (Bits){operand.negate ? 0 : SIGN_BIT, 0, 1};
    if (is_value(operand))
        return value_of(graph, operand)->bits;
    return is_imm(operand) ? exactly(operand.value) : constant_bits(graph, operand);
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

/* Of a plain ALU operation without output modifiers. */
Bits alu_bits(const Graph *graph, Opcode op, const Operand *sources);
/* Of the results of a node that is not a plain ALU operation. */
Bits node_bits(const Graph *graph, const Node *node);

/* Sets Value.demanded throughout. */
void find_demanded_bits(Graph *graph);
/* The bits of a source on which the demanded bits of the node depend. */
uint32_t demand_on_source(const Graph *graph, const Node *node, uint32_t index);

#endif

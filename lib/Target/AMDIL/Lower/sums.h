/* Addresses as sums of products, in which what two of them share cancels. */
#ifndef AMDIL_LOWER_SUMS_H
#define AMDIL_LOWER_SUMS_H

#include "Target/AMDIL/SSA/simplify.h"

enum { MAX_TERMS = 6 };

/* factor * a * b, where b may be absent. */
typedef struct {
    Operand a, b;
    uint32_t factor;
} Term;

/* It wraps at 32 bits. Its operands are phis, constants, and results of anything but arithmetic. */
typedef struct {
    bool is_known;
    uint32_t constant, count;
    Term terms[MAX_TERMS];
} Sum;

typedef enum {
    SUMS_IN_FULL,
    SUMS_OF_SHARED_VALUES, /* What has several users is not looked into. */
    SUMS_WITHOUT_CLAMPS,   /* A guess: a minimum or maximum with a uniform bound has no effect. */
} Reading;

typedef struct {
    const Graph *graph;
    Reading reading;
    VECTOR(const Sum *) by_value;
} Sums;

static inline bool is_min_or_max(Opcode op) {
    return op == OP_MIN_INT || op == OP_MAX_INT || op == OP_MIN_UINT || op == OP_MAX_UINT;
}

Sum sum_of(Sums *sums, Operand operand);
Sum plus_multiple(Sum sum, const Sum *other, uint32_t factor);
Sum sum_difference(Sum a, const Sum *b);
/* What the sum at the start of a block comes to at the end of one of its predecessors. */
Sum sum_before(Sums *sums, const Sum *sum, uint32_t rank, MirBlock *predecessor);
/* The deepest nesting of loops in which one of its operands is defined. */
uint32_t sum_loop_depth(const Graph *graph, const Sum *sum);

/* A difference of `bytes` and `steps` times a stride. A stride is a size or an argument, which a
 * launch must have shown to lie between 1 and AMDIL_MAX_STRIDE. */
typedef struct {
    bool is_known;
    int32_t bytes, steps;
    uint32_t stride; /* A bit for its dword of constant buffer 0; none if there are no steps. */
} Distance;

Distance distance_between(const Sum *from, const Sum *to);

static inline bool is_constant(Distance distance) {
    return distance.is_known && !distance.steps;
}

static inline bool is_zero(Distance distance) {
    return is_constant(distance) && !distance.bytes;
}

static inline bool leads_by(Distance distance, int32_t bytes) {
    return distance.is_known && distance.steps >= 0 && distance.steps + distance.bytes >= bytes;
}

static inline bool trails_by(Distance distance, int32_t bytes) {
    return distance.is_known && distance.steps <= 0 && distance.steps + distance.bytes <= -bytes;
}

#endif

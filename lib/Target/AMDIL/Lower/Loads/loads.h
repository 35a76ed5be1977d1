/* The steps of amdil-loads, and what they share. */
#ifndef AMDIL_LOWER_LOADS_LOADS_H
#define AMDIL_LOWER_LOADS_LOADS_H

#include "Target/AMDIL/Lower/sums.h"
#include "Target/AMDIL/MIR/pseudos.h"
#include "Target/AMDIL/SSA/builder.h"

/* Each reads the graph, changes the MIR, and returns whether it did. */
bool forward_loads(Sums *sums);
bool carry_loads(Sums *sums);
bool check_ranges(Sums *sums);
bool rotate_searches(Sums *sums);
bool peek_past_tests(Sums *sums);
bool widen_stencils(Sums *sums);

/* A LOAD or STORE of the pool that is not volatile. */
bool is_plain_access(const Instr *instr, Opcode op);
/* Whether work-items can signal to each other with it. */
bool is_synchronizing(const Instr *instr);

Sum address_of_pseudo(Sums *sums, const Node *access);
/* Whatever the launch. */
bool always_misses(Distance from_store, const Node *store, const Node *load);

/* Whether a few steps of arithmetic in one block lead from the load to the user. */
bool depends_on(const Graph *graph, const Node *user, const Node *load);

/* The pointer that an argument holds. */
Operand buffer_start(const Builder *b, Origin argument);
/* Inserts instructions as they are, for amdil-lower to simplify. */
Operand compute_sum(Function *function, MirInstr *before, const Sum *sum);

#endif

/* What the passes that rewrite accesses before amdil-lower share. */
#ifndef AMDIL_LOWER_PSEUDO_ACCESSES_H
#define AMDIL_LOWER_PSEUDO_ACCESSES_H

#include "Target/AMDIL/Lower/sums.h"
#include "Target/AMDIL/MIR/pseudos.h"

/* A LOAD or STORE of the pool that is not volatile. */
bool is_plain_access(const Instr *instr, Opcode op);
bool is_plain_access_at(MirInstr *handle, Opcode op);
bool has_plain_access(MirBlock *block, Opcode op);
/* Whether work-items can signal to each other with it. */
bool is_synchronizing(const Instr *instr);

Sum address_of_pseudo(Sums *sums, const Node *access);
/* Whatever the launch. */
bool always_misses(Distance from_store, const Node *store, const Node *load);

/* Inserts instructions as they are, for amdil-lower to simplify. */
Operand compute_sum(Function *function, MirInstr *before, const Sum *sum);

#endif

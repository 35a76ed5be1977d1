/* Proves that two places hold the same thing on every path.
 *
 * The caller runs each block once, with names for what its cells hold. A name stands for a
 * constant, for a result of this run of the block, or for what a cell held on entry. A claim about
 * entry names becomes a claim about the exit of each predecessor, and so on backwards. One that is
 * met again is assumed, which is induction on the length of the path. */
#ifndef AMDIL_CHECK_PROOF_H
#define AMDIL_CHECK_PROOF_H

#include "Target/AMDIL/MIR/listing.h"

typedef uint32_t Name;

/* Anything will do where this is expected, and it will do for nothing else. */
enum { UNDEFINED = 0 };

typedef struct Proof Proof;

/* Starts at block 0. The listing gives the CFG. */
Proof *begin_proof(Function *function, const Listing *listing, uint32_t cell_count);

Name new_result(Proof *proof);
/* The same for the same arguments. `prefix` is UNDEFINED or another constant. */
Name constant_name(Proof *proof, Name prefix, uint32_t word);

Name read_cell(const Proof *proof, uint32_t cell);
void write_cell(Proof *proof, uint32_t cell, Name name);
bool is_written(const Proof *proof, uint32_t cell); /* In this block. */

/* Both fail with the problem, which completes a sentence about the line. */
void require(const Proof *proof, bool holds, const Line *line, const char *problem);
void claim(Proof *proof, Name found, Name expected, const Line *line, const char *problem);

/* The last one settles the claims. */
void end_block(Proof *proof);

#endif

/* The comparisons that a BRANCH can make. */
#ifndef AMDIL_MIR_BRANCH_H
#define AMDIL_MIR_BRANCH_H

#include "Target/AMDIL/MIR/Bridge/mir.h"

#define NESTING_ERROR "its loops and branches nest too deeply for the control-flow stack"

typedef struct {
    Opcode set;       /* Gives all ones where the comparison holds. */
    Opcode predicate; /* Leaves active the lanes where it holds. */
} ComparisonOpcodes;

extern const ComparisonOpcodes comparisons[COMPARE_GE + 1];

/* The block that a lane goes to, by whether the comparison holds for it. */
static inline Operand branch_target(const Instr *branch, bool holds) {
    return branch->uses[holds ? BRANCH_TAKEN : BRANCH_NOT_TAKEN];
}

/* Makes the test the opposite one, leaving the targets alone. An ordering of floats has no
 * opposite, because of NaN: then it changes nothing and returns false. */
bool invert_comparison(Instr *branch);

/* Returns whether the block ends as selection's do, by testing that a boolean is not zero. */
bool read_branch(MirBlock *block, Instr *branch);

#endif

#include "Target/AMDIL/MIR/branch.h"

const ComparisonOpcodes comparisons[COMPARE_GE + 1] = {
    [COMPARE_NE_INT] = {OP_SETNE_INT, OP_PRED_SETNE_INT},
    [COMPARE_E_INT] = {OP_SETE_INT, OP_PRED_SETE_INT},
    [COMPARE_GT_INT] = {OP_SETGT_INT, OP_PRED_SETGT_INT},
    [COMPARE_GE_INT] = {OP_SETGE_INT, OP_PRED_SETGE_INT},
    [COMPARE_GT_UINT] = {OP_SETGT_UINT, OP_PRED_SETGT_UINT},
    [COMPARE_GE_UINT] = {OP_SETGE_UINT, OP_PRED_SETGE_UINT},
    [COMPARE_NE] = {OP_SETNE_DX10, OP_PRED_SETNE},
    [COMPARE_E] = {OP_SETE_DX10, OP_PRED_SETE},
    [COMPARE_GT] = {OP_SETGT_DX10, OP_PRED_SETGT},
    [COMPARE_GE] = {OP_SETGE_DX10, OP_PRED_SETGE},
};

bool invert_comparison(Instr *branch) {
    if (branch->branch.comparison >= COMPARE_GT)
        return false;
    /* The enumeration pairs each with its opposite, which for an ordering swaps the sources. */
    branch->branch.comparison ^= 1;
    Operand first = branch->uses[BRANCH_A];
    if (branch->branch.comparison >= COMPARE_GT_INT && branch->branch.comparison < COMPARE_NE) {
        branch->uses[BRANCH_A] = branch->uses[BRANCH_B];
        branch->uses[BRANCH_B] = first;
    }
    return true;
}

bool read_branch(MirBlock *block, Instr *branch) {
    mir_read(mir_last(block), branch);
    return branch->op == OP_BRANCH && branch->branch.comparison == COMPARE_NE_INT &&
           same_operand(branch->uses[BRANCH_B], imm_operand(0)) &&
           !same_operand(branch->uses[BRANCH_TAKEN], branch->uses[BRANCH_NOT_TAKEN]);
}

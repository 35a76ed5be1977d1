#include "Target/AMDIL/Combine/blocks.h"

#include "Target/AMDIL/MIR/branch.h"
#include "Target/AMDIL/MIR/cfg.h"

void replace_source(MirInstr *user, uint32_t from, uint32_t to) {
    if (mir_opcode(user) == OP_PHI) {
        for (uint32_t i = 0; i < mir_phi_count(user); i++)
            if (mir_phi_value(user, i) == from)
                mir_phi_set(user, i, to, mir_phi_block(user, i));
        return;
    }
    Instr instr;
    mir_read(user, &instr);
    FOR_EACH_USE(use, &instr)
        if (is_value(*use) && use->value == from)
            use->value = to;
    mir_write(user, &instr);
}

static void remove_phi_entries(MirBlock *block, MirBlock *from) {
    for (MirInstr *phi = mir_first(block); mir_opcode(phi) == OP_PHI; phi = mir_next(phi))
        mir_phi_remove(phi, phi_entry(phi, from));
}

void move_body(MirBlock *from, MirBlock *to) {
    MirInstr *end = mir_last(to);
    for (MirInstr *instr; (instr = mir_first(from)) != mir_last(from);) {
        if (mir_opcode(instr) != OP_PHI) {
            mir_move(instr, to, end);
            continue;
        }
        Instr phi;
        mir_read(instr, &phi);
        mir_insert(
            end, &(Instr){OP_MOV, {phi.defs[0]}, .uses = {value_operand(mir_phi_value(instr, 0))}});
        mir_erase(instr);
    }
}

bool join_with_successor(MirBlock *block) {
    if (mir_opcode(mir_last(block)) != OP_JUMP)
        return false;
    MirBlock *next = mir_successor(block, 0);
    if (next == block || mir_predecessor_count(next) != 1)
        return false;
    move_body(next, block);
    for (uint32_t i = mir_successor_count(next); i--;)
        rename_predecessor(mir_successor(next, i), next, block);
    mir_erase(mir_last(block));
    mir_move(mir_last(next), block, NULL);
    mir_erase_block(next);
    return true;
}

/* The simplifier leaves a known condition as a test of an immediate against zero. */
static bool fold_branch(Function *function, MirBlock *block) {
    if (mir_opcode(mir_last(block)) != OP_BRANCH)
        return false;
    Instr branch;
    mir_read(mir_last(block), &branch);
    if (branch.branch.comparison > COMPARE_E_INT || !is_imm(branch.uses[BRANCH_A]) ||
        !is_imm(branch.uses[BRANCH_B]))
        return false;
    bool holds = (branch.uses[BRANCH_A].value == branch.uses[BRANCH_B].value) ==
                 (branch.branch.comparison == COMPARE_E_INT);
    Operand kept = branch_target(&branch, holds), dropped = branch_target(&branch, !holds);
    if (!same_operand(kept, dropped))
        remove_phi_entries(mir_block(function->mir, dropped.value), block);
    mir_write(mir_last(block), &(Instr){OP_JUMP, .uses = {kept}});
    return true;
}

void tidy_blocks(Function *function) {
    bool folded = false;
    FOR_EACH_BLOCK(block, function)
        folded |= fold_branch(function, block);
    if (folded)
        erase_unreachable_blocks(function);
    FOR_EACH_BLOCK(block, function)
        while (join_with_successor(block))
            continue;
}

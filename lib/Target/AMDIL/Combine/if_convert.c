/* amdil-if-convert: runs short arms unconditionally, and selects their results.
 *
 * A branch costs two or three clause switches, and the scheduler cannot mix what lies on either
 * side of it. Needs SSA form, and keeps it. Besides ALU work only reads of local memory are
 * speculated, and the lanes that would have skipped one read its first dword instead.
 *
 * One step does triangles, diamonds and chains of && and || alike: an arm that only its head leads
 * to is merged into the head, provided that the two together lead to at most two blocks. */
#include "Target/AMDIL/Combine/blocks.h"
#include "Target/AMDIL/MIR/branch.h"
#include "Target/AMDIL/MIR/cfg.h"
#include "Target/AMDIL/MIR/pseudos.h"
#include "Target/AMDIL/passes.h"

/* In ALU slots, for the arms of one branch together. */
enum {
    MAX_SPECULATED_COST = 48,
    TRANSCENDENTAL_COST = 3,
    LOCAL_READ_COST = 12,
    NOT_SPECULATABLE = 1 << 16
};

/* Each step searches the phis of a join, so a wider one would take quadratic time. */
enum { MAX_JOINED_EDGES = 256 };

static bool is_plain_local_read(const Function *function, MirInstr *handle, Instr *load) {
    if (mir_opcode(handle) != OP_LOAD)
        return false;
    mir_read(handle, load);
    return load->memory.space == SPACE_LOCAL && !(load->memory.flags & MEMORY_VOLATILE) &&
           load->memory.bytes <= 4 && function->info->local_bytes >= 4;
}

static uint32_t instr_cost(const Function *function, MirInstr *handle) {
    Instr load;
    if (is_plain_local_read(function, handle, &load))
        return LOCAL_READ_COST;
    Opcode op = mir_opcode(handle);
    const OpcodeInfo *info = &opcode_info[op];
    if (op == OP_MOV || op == OP_CBLOAD || op == OP_IMPLICIT_DEF || op == OP_PHI ||
        op == OP_KEEP_ROLLED)
        return 0;
    if (!only_computes(op))
        return NOT_SPECULATABLE;
    AmdilSlots slots = amdil_alu_ops[info->parts[0].alu].slots[function->chip->family];
    return slots == AMDIL_SLOTS_ANY || slots == AMDIL_SLOTS_VECTOR ? 1 : TRANSCENDENTAL_COST;
}

/* Stops counting beyond the limit. */
static uint32_t arm_cost(const Function *function, MirBlock *arm) {
    if (mir_predecessor_count(arm) != 1 || !mir_successor_count(arm))
        return NOT_SPECULATABLE;
    uint32_t cost = 0;
    for (MirInstr *instr = mir_first(arm); instr != mir_last(arm) && cost <= MAX_SPECULATED_COST;
         instr = mir_next(instr))
        cost += instr_cost(function, instr);
    return cost;
}

/* The head's branch goes to `arm` on one side, and to `other` on the other. */
typedef struct {
    MirBlock *head, *arm, *other;
    Operand condition;
    bool arm_is_taken;
} Fork;

static Operand select_by_side(Function *function, const Fork *fork, MirInstr *before,
                              Operand from_arm, Operand from_head) {
    Operand if_zero = fork->arm_is_taken ? from_head : from_arm;
    Operand otherwise = fork->arm_is_taken ? from_arm : from_head;
    return insert_expr(function, before, ternary(OP_CNDE_INT, fork->condition, if_zero, otherwise));
}

static void merge_phi_entries(Function *function, const Fork *fork, MirBlock *block) {
    for (MirInstr *phi = mir_first(block); mir_opcode(phi) == OP_PHI; phi = mir_next(phi)) {
        uint32_t arm_entry = phi_entry(phi, fork->arm), value = mir_phi_value(phi, arm_entry);
        if (block != fork->other) {
            mir_phi_set(phi, arm_entry, value, fork->head);
            continue;
        }
        uint32_t head_entry = phi_entry(phi, fork->head), old = mir_phi_value(phi, head_entry);
        if (old != value)
            value = select_by_side(function, fork, mir_last(fork->head), value_operand(value),
                                   value_operand(old))
                        .value;
        mir_phi_set(phi, head_entry, value, fork->head);
        mir_phi_remove(phi, arm_entry);
    }
}

static void keep_reads_in_bounds(Function *function, const Fork *fork) {
    FOR_EACH_INSTR(handle, fork->arm) {
        Instr load;
        if (!is_plain_local_read(function, handle, &load))
            continue;
        Operand *address = &load.uses[LOAD_ADDRESS], first_dword = imm_operand(-load.memory.offset);
        *address = select_by_side(function, fork, handle, *address, first_dword);
        load.memory.origin = ORIGIN_UNKNOWN;
        mir_write(handle, &load);
    }
}

static void merge_arm(Function *function, const Fork *fork) {
    keep_reads_in_bounds(function, fork);
    Instr end;
    mir_read(mir_last(fork->arm), &end);
    move_body(fork->arm, fork->head);
    for (uint32_t i = mir_successor_count(fork->arm); i--;)
        merge_phi_entries(function, fork, mir_successor(fork->arm, i));

    if (end.op == OP_BRANCH) {
        bool other_is_taken = same_operand(end.uses[BRANCH_TAKEN], block_operand(fork->other));
        end.uses[BRANCH_A] =
            select_by_side(function, fork, mir_last(fork->head), end.uses[BRANCH_A],
                           imm_operand(other_is_taken ? ~0U : 0));
        mir_write(mir_last(fork->head), &end);
    } else if (is_successor(fork->arm, fork->other)) {
        mir_write(mir_last(fork->head), &end);
    } else {
        retarget(fork->head, fork->arm, mir_successor(fork->arm, 0));
    }
    mir_erase_block(fork->arm);
}

static bool is_worth_merging(const Function *function, const Fork *fork) {
    uint32_t cost = arm_cost(function, fork->arm);
    if (cost > MAX_SPECULATED_COST)
        return false;
    for (uint32_t i = mir_successor_count(fork->arm); i--;)
        if (mir_predecessor_count(mir_successor(fork->arm, i)) > MAX_JOINED_EDGES)
            return false;
    Instr end;
    if (mir_opcode(mir_last(fork->arm)) != OP_JUMP)
        return is_successor(fork->arm, fork->other) && read_branch(fork->arm, &end);
    /* One arm of a diamond goes only if the other can follow. */
    MirBlock *join = mir_successor(fork->arm, 0);
    return join == fork->other ||
           (mir_successor_count(fork->other) == 1 && is_successor(fork->other, join) &&
            cost + arm_cost(function, fork->other) <= MAX_SPECULATED_COST);
}

static bool convert_branch(Function *function, MirBlock *head) {
    Instr branch;
    if (!read_branch(head, &branch))
        return false;
    for (uint32_t side = 0; side < 2; side++) {
        bool is_taken = side == 0;
        Fork fork = {head, mir_block(function->mir, branch_target(&branch, is_taken).value),
                     mir_block(function->mir, branch_target(&branch, !is_taken).value),
                     branch.uses[BRANCH_A], is_taken};
        if (is_worth_merging(function, &fork)) {
            merge_arm(function, &fork);
            return true;
        }
    }
    return false;
}

void run_if_convert(Function *function) {
    if (!mir_next_block(mir_first_block(function->mir)))
        return;
    erase_unreachable_blocks(function);
    tidy_blocks(function);
    Cfg cfg = analyse_cfg(function);
    /* Inner branches come first. A step erases only blocks that have been visited. */
    for (uint32_t rank = cfg.count; rank--;) {
        MirBlock *head = cfg.blocks[rank];
        /* A long block is joined only at the end, or it would move again for each branch above. */
        while (convert_branch(function, head))
            if (arm_cost(function, mir_successor(head, 0)) <= MAX_SPECULATED_COST)
                join_with_successor(head);
    }
    tidy_blocks(function);
}

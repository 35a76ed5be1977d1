#include "Target/AMDIL/Lower/Loads/loads.h"

bool is_plain_access(const Instr *instr, Opcode op) {
    return instr->op == op && instr->memory.space == SPACE_GLOBAL &&
           !(instr->memory.flags & MEMORY_VOLATILE);
}

bool is_synchronizing(const Instr *instr) {
    return instr->op == OP_ATOMIC || instr->op == OP_FENCE || instr->op == OP_BARRIER ||
           ((instr->op == OP_LOAD || instr->op == OP_STORE) &&
            instr->memory.flags & MEMORY_VOLATILE);
}

Sum address_of_pseudo(Sums *sums, const Node *access) {
    Sum sum = sum_of(sums, access->sources[0]);
    sum.constant += access->instr.memory.offset;
    return sum;
}

bool always_misses(Distance from_store, const Node *store, const Node *load) {
    return !from_store.stride && (leads_by(from_store, (int32_t)store->instr.memory.bytes) ||
                                  trails_by(from_store, (int32_t)load->instr.memory.bytes));
}

Operand compute_sum(Function *function, MirInstr *before, const Sum *sum) {
    Operand total = insert_expr(function, before, copy_of(imm_operand(sum->constant)));
    for (const Term *term = sum->terms; term != sum->terms + sum->count; term++) {
        Operand product = is_given(term->b) ? insert_expr(function, before,
                                                          binary(OP_MULLO_INT, term->a, term->b))
                                            : term->a;
        product =
            insert_expr(function, before, binary(OP_MULLO_INT, product, imm_operand(term->factor)));
        total = insert_expr(function, before, binary(OP_ADD_INT, product, total));
    }
    return total;
}

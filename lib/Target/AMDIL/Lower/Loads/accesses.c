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

static bool leads_to(const Graph *graph, const Node *load, const Node *user, uint32_t steps) {
    for (uint32_t i = 0; i < user->source_count; i++) {
        const Node *source =
            is_value(user->sources[i]) ? value_of(graph, user->sources[i])->node : NULL;
        if (source == load ||
            (source && steps && source->position > load->position &&
             only_computes(source->instr.op) && leads_to(graph, load, source, steps - 1)))
            return true;
    }
    return false;
}

bool depends_on(const Graph *graph, const Node *user, const Node *load) {
    enum { MAX_STEPS = 4 };
    return leads_to(graph, load, user, MAX_STEPS);
}

Operand buffer_start(const Builder *b, Origin argument) {
    return constant_operand(0,
                            describe_kernel(b->function)->abi.args[origin_number(argument)].offset);
}

Operand compute_sum(Function *function, MirInstr *before, const Sum *sum) {
    Operand total = insert_expr(function, before, copy_of(imm_operand(sum->constant)));
    /* From the last term, as addresses tend to differ in the first. */
    for (const Term *term = sum->terms + sum->count; term-- != sum->terms;) {
        Operand product = is_given(term->b) ? insert_expr(function, before,
                                                          binary(OP_MULLO_INT, term->a, term->b))
                                            : term->a;
        product =
            insert_expr(function, before, binary(OP_MULLO_INT, product, imm_operand(term->factor)));
        total = insert_expr(function, before, binary(OP_ADD_INT, product, total));
    }
    return total;
}

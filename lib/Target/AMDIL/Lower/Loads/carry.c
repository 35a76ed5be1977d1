/* Keeps in a register what one trip of a loop stores to the pool and the next loads.
 *
 * Such a load in a loop's header becomes a phi of the stored value and of one load before the loop,
 * so no trip waits for the store of the last. */
#include "Target/AMDIL/Lower/Loads/loads.h"

enum { MAX_ACCESSES_PASSED = 32 };

typedef struct {
    const Node *load, *store;
    MirBlock *header, *entry, *latch;
    Sum first_address;
} Recurrence;

/* The last thing before `end` in its block that may change what the load reads, or null. */
static const Node *last_writer(Sums *sums, const Node *end, const Node *load, const Sum *address) {
    const Node *start = block_end(sums->graph, end->rank);
    uint32_t passed = 0;
    for (const Node *node = end->previous; node != start; node = node->previous) {
        const Instr *instr = &node->instr;
        passed += instr->op == OP_LOAD || instr->op == OP_STORE;
        if (passed > MAX_ACCESSES_PASSED)
            return node;
        if (is_synchronizing(instr))
            return node;
        if (!is_plain_access(instr, OP_STORE) ||
            !origins_may_alias(instr->memory.origin, load->instr.memory.origin))
            continue;
        Sum written = address_of_pseudo(sums, node);
        if (!always_misses(distance_between(&written, address), node, load))
            return node;
    }
    return NULL;
}

static bool find_store(Sums *sums, Recurrence *r) {
    const Graph *graph = sums->graph;
    const Node *load = r->load;
    Sum address = address_of_pseudo(sums, load),
        last = sum_before(sums, &address, load->rank, r->latch);
    if (!last.is_known || last_writer(sums, load, load, &address))
        return false;
    r->store = last_writer(sums, block_end(graph, rank_of(&graph->cfg, r->latch)), load, &last);
    if (!r->store || !is_plain_access(&r->store->instr, OP_STORE) ||
        r->store->instr.memory.bytes != load->instr.memory.bytes)
        return false;
    Sum written = address_of_pseudo(sums, r->store);
    r->first_address = sum_before(sums, &address, load->rank, r->entry);
    return is_zero(distance_between(&written, &last)) && r->first_address.is_known;
}

static void carry(Function *function, const Recurrence *r) {
    MirBlock *entry = mir_predecessor(r->header, mir_predecessor(r->header, 0) == r->latch);
    if (mir_successor_count(entry) > 1)
        entry = split_edge(function, entry, r->header);
    Instr first = r->load->instr;
    first.uses[LOAD_ADDRESS] = compute_sum(function, mir_last(entry), &r->first_address);
    first.memory.offset = 0;
    mir_erase(r->load->mir);
    for (uint32_t i = 0; i < 4; i++) {
        if (!is_value(first.defs[i]))
            continue;
        MirInstr *phi = mir_add_phi(r->header, first.defs[i].value);
        first.defs[i] = new_value(function);
        Operand stored =
            insert_expr(function, mir_last(r->latch), copy_of(r->store->instr.uses[STORE_X + i]));
        mir_phi_add(phi, first.defs[i].value, entry);
        mir_phi_add(phi, stored.value, r->latch);
    }
    mir_insert(mir_last(entry), &first);
}

bool carry_loads(Sums *sums) {
    const Graph *graph = sums->graph;
    Function *function = graph->function;
    VECTOR(Recurrence) found = {0};
    for (uint32_t rank = 0; rank < graph->cfg.count; rank++) {
        Recurrence r = {.header = graph->cfg.blocks[rank]};
        if (!find_ways_in(graph, rank, &r.entry, &r.latch))
            continue;
        FOR_EACH_NODE(node, graph, rank) {
            r.load = node;
            if (is_plain_access(&node->instr, OP_LOAD) && node->instr.memory.bytes >= 4 &&
                find_store(sums, &r))
                VECTOR_PUSH(&function->arena, found, r);
        }
    }
    FOR_EACH_ITEM(r, found)
        carry(function, r);
    return found.count;
}

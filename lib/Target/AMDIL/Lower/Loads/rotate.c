/* Lets the first trip of a search share a fetch with the load before the loop.
 *
 * In `key = a[i]; for (j = i; a[j - 1] > key; j--)`, the first load is next to the key. So the
 * header's load becomes a phi of one before the loop and one on the way back. Each still runs
 * exactly when it did. A counted loop is left for amdil-unroll. */
#include "Target/AMDIL/Lower/Loads/loads.h"

enum { FETCH_BYTES = 16, MAX_NODES_PASSED = 64 };

typedef struct {
    const Node *load, *neighbour;
    MirBlock *entry, *latch;
    int32_t distance; /* From the neighbour, in the first trip. */
    Sum next_address;
} Rotation;

/* Two counters of the loop around may keep the distance at which they started. */
static Sum without_outer_counters(Sums *sums, Sum difference, uint32_t rank) {
    const Graph *graph = sums->graph;
    uint32_t outer = graph->loops.innermost[rank];
    MirBlock *entry, *latch;
    if (!difference.count || outer == UNREACHED || !find_ways_in(graph, outer, &entry, &latch))
        return difference;
    for (const Term *term = difference.terms; term != difference.terms + difference.count; term++)
        if (is_given(term->b))
            return difference;
    Sum next = sum_before(sums, &difference, outer, latch);
    return is_zero(distance_between(&difference, &next))
               ? sum_before(sums, &difference, outer, entry)
               : difference;
}

static bool find_neighbour(Sums *sums, Rotation *r, const Sum *first) {
    const Instr *load = &r->load->instr;
    const Node *end = block_end(sums->graph, rank_of(&sums->graph->cfg, r->entry));
    const Node *node = end->previous;
    for (uint32_t i = 0; node != end && i < MAX_NODES_PASSED; node = node->previous, i++) {
        if (is_synchronizing(&node->instr) || node->instr.op == OP_STORE)
            return false;
        if (!is_plain_access(&node->instr, OP_LOAD) ||
            node->instr.memory.origin != load->memory.origin)
            continue;
        Sum address = address_of_pseudo(sums, node);
        Sum gap = without_outer_counters(sums, sum_difference(*first, &address), node->rank);
        r->neighbour = node;
        r->distance = (int32_t)gap.constant;
        if (gap.is_known && !gap.count && r->distance > -FETCH_BYTES && r->distance < FETCH_BYTES)
            return true;
    }
    return false;
}

/* The load must be the header's first access, and decide whether the loop ends. */
static bool can_rotate(Sums *sums, uint32_t rank, Rotation *r) {
    const Graph *graph = sums->graph;
    if (!find_ways_in(graph, rank, &r->entry, &r->latch) || mir_successor_count(r->entry) > 1)
        return false;
    r->load = block_end(graph, rank)->next;
    while (r->load->instr.op == OP_PHI || only_computes(r->load->instr.op))
        r->load = r->load->next;
    if (!is_plain_access(&r->load->instr, OP_LOAD) ||
        !depends_on(graph, block_end(graph, rank)->previous, r->load))
        return false;
    bool may_leave = false;
    MirBlock *header = graph->cfg.blocks[rank];
    for (uint32_t i = mir_successor_count(header); i--;)
        may_leave |= graph->loops.depth[rank_of(&graph->cfg, mir_successor(header, i))] <
                     graph->loops.depth[rank];
    Sum address = address_of_pseudo(sums, r->load),
        first = sum_before(sums, &address, rank, r->entry);
    r->next_address = sum_before(sums, &address, rank, r->latch);
    return may_leave && r->next_address.is_known && find_neighbour(sums, r, &first);
}

static void rotate(Function *function, const Rotation *r) {
    MirBlock *header = mir_parent(r->load->mir), *back = split_edge(function, r->latch, header);
    Instr first = r->load->instr, next = first;
    first.uses[LOAD_ADDRESS] = r->neighbour->instr.uses[LOAD_ADDRESS];
    first.memory.offset = r->neighbour->instr.memory.offset + r->distance;
    next.uses[LOAD_ADDRESS] = compute_sum(function, mir_last(back), &r->next_address);
    next.memory.offset = 0;
    for (uint32_t i = 0; i < 4; i++) {
        if (!is_value(first.defs[i]))
            continue;
        MirInstr *phi = mir_add_phi(header, first.defs[i].value);
        first.defs[i] = new_value(function);
        next.defs[i] = new_value(function);
        mir_phi_add(phi, first.defs[i].value, r->entry);
        mir_phi_add(phi, next.defs[i].value, back);
    }
    /* This way they have the original's source line. */
    mir_move(mir_insert(r->load->mir, &first), r->entry, mir_last(r->entry));
    mir_move(mir_insert(r->load->mir, &next), back, mir_last(back));
    mir_erase(r->load->mir);
}

bool rotate_searches(Sums *sums) {
    const Graph *graph = sums->graph;
    VECTOR(Rotation) found = {0};
    for (uint32_t rank = 0; rank < graph->cfg.count; rank++) {
        Rotation rotation;
        if (can_rotate(sums, rank, &rotation))
            VECTOR_PUSH(&graph->function->arena, found, rotation);
    }
    FOR_EACH_ITEM(rotation, found)
        rotate(graph->function, rotation);
    return found.count;
}

#include "Target/AMDIL/Combine/bottleneck.h"

#include "Target/AMDIL/SSA/bits.h"

enum { BUSY_SLOTS = 3 }; /* In a group, on average. */

static uint32_t note_depth(Graph *graph, const Node *node) {
    if (node->instr.op == OP_PHI || node->instr.op == OP_INPUT)
        return 0;
    uint32_t ready = 0;
    FOR_EACH_USE(use, &node->instr)
        if (is_value(*use) && value_of(graph, *use)->node->rank == node->rank)
            ready = larger(ready, value_of(graph, *use)->depth);
    FOR_EACH_DEF(def, &node->instr)
        if (is_value(*def))
            value_of(graph, *def)->depth = ready + 1;
    return ready + 1;
}

static Bottleneck bottleneck_of(Graph *graph, uint32_t rank) {
    uint32_t length = 0, slots = 0, trans = 0;
    FOR_EACH_NODE(node, graph, rank) {
        Opcode op = node->instr.op;
        AmdilSlots takes = is_plain_alu(op) ? slots_for(graph, op) : AMDIL_SLOTS_ABSENT;
        length = larger(length, note_depth(graph, node));
        trans += takes == AMDIL_SLOTS_TRANS;
        slots += takes == AMDIL_SLOTS_XYZW  ? 4
                 : takes == AMDIL_SLOTS_XYZ ? 3
                                            : opcode_info[op].part_count;
    }
    /* Slot t holds a block up well before it is full, as chains wait their turn for it. */
    if (2 * trans > length && BUSY_SLOTS * trans >= slots - trans)
        return BOUND_BY_TRANS;
    return slots < BUSY_SLOTS * length ? BOUND_BY_CHAIN : BOUND_BY_SLOTS;
}

const Bottleneck *find_bottlenecks(Graph *graph) {
    Bottleneck *bottlenecks = ARENA_NEW(&graph->function->arena, Bottleneck, graph->cfg.count);
    for (uint32_t rank = 0; rank < graph->cfg.count; rank++)
        bottlenecks[rank] = bottleneck_of(graph, rank);
    return bottlenecks;
}

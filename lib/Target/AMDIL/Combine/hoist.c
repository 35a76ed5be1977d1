#include "Target/AMDIL/Combine/hoist.h"

#include "Target/AMDIL/SSA/simplify.h"

/* Each hoisted result holds a register throughout the loop. */
enum { MAX_HOISTED_VALUES = 8 };

/* A loop's header comes before its blocks, and after every definition that reaches them from
 * outside. A move is left alone, as it only feeds a phi. */
static bool is_invariant(const Graph *graph, const Node *node, uint32_t header) {
    Opcode op = node->instr.op;
    if (!only_computes(op) || (op == OP_MOV && !has_modifiers(node->sources[0])))
        return false;
    for (uint32_t i = 0; i < node->source_count; i++)
        if (is_value(node->sources[i]) && value_of(graph, node->sources[i])->node->rank >= header)
            return false;
    return true;
}

static bool frees_a_register(const Graph *graph, const Node *node) {
    for (uint32_t i = 0; i < node->source_count; i++)
        if (is_value(node->sources[i]) && value_of(graph, node->sources[i])->users == 1)
            return true;
    return false;
}

/* Returns whether that made a new value, rather than finding one that was hoisted before. */
static bool hoist(Graph *graph, Node *node) {
    Instr instr = node->instr;
    uint32_t value_count = graph->values.count;
    graph->cursor->origin = node->origin;
    if (!is_plain_alu(instr.op)) {
        add_node(graph, &instr);
        return true;
    }
    redefine(graph, instr.defs[0], emit(graph, instr_expr(&instr)));
    return graph->values.count != value_count;
}

void hoist_invariants(Graph *graph) {
    Loops loops = graph->loops;
    uint32_t *hoisted = ARENA_NEW(&graph->function->arena, uint32_t, graph->cfg.count);
    bool changed = false;
    for (uint32_t rank = 1; rank < graph->cfg.count; rank++) {
        uint32_t header = loops.innermost[rank];
        if (header == UNREACHED)
            continue;
        /* The dominator may lie in a loop that has just ended, where this would be no gain. */
        uint32_t above = graph->cfg.dominator[header];
        if (loops.innermost[above] != loops.parent[header])
            continue;
        graph->cursor = block_end(graph, above)->previous;
        FOR_EACH_NODE(node, graph, rank) {
            if (!is_invariant(graph, node, header))
                continue;
            bool is_free = frees_a_register(graph, node);
            if (is_free || hoisted[header] < MAX_HOISTED_VALUES) {
                hoisted[header] += hoist(graph, node) && !is_free;
                changed = true;
            }
        }
    }
    if (changed)
        follow_copies(graph);
}

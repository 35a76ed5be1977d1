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

/* Only a new value counts towards the limit, so an equal one that was hoisted before is shared. */
static bool hoist(Graph *graph, Node *node, uint32_t *taken) {
    Instr instr = node->instr;
    graph->cursor->origin = node->origin;
    bool is_free = frees_a_register(graph, node);
    Operand above = is_plain_alu(instr.op) ? emit(graph, instr_expr(&instr)) : NO_OPERAND;
    bool is_new = is_value(above) ? !is_used(graph, above) : !is_given(above);
    if (is_new && !is_free) {
        if (*taken == MAX_HOISTED_VALUES)
            return false;
        ++*taken;
    }
    if (is_given(above))
        redefine(graph, instr.defs[0], above);
    else
        add_node(graph, &instr);
    return true;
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
        FOR_EACH_NODE(node, graph, rank)
            changed |= is_invariant(graph, node, header) && hoist(graph, node, &hoisted[header]);
    }
    if (changed)
        follow_copies(graph);
}

#include "Target/AMDIL/SSA/graph.h"

#include "Target/AMDIL/MIR/Bridge/source.h"
#include "Target/AMDIL/MIR/preamble.h"

static bool is_local_read(const Instr *instr) {
    switch (instr->lds.operation) {
    case AMDIL_ALU_LDS_READ_RET:
    case AMDIL_ALU_LDS_READ2_RET:
    case AMDIL_ALU_LDS_BYTE_READ_RET:
    case AMDIL_ALU_LDS_UBYTE_READ_RET:
    case AMDIL_ALU_LDS_SHORT_READ_RET:
    case AMDIL_ALU_LDS_USHORT_READ_RET: return true;
    default: return false;
    }
}

bool has_effect(const Instr *instr) {
    return instr->op == OP_LDS ? !is_local_read(instr) : has_effects(instr->op);
}

/* `step` is 1 or -1. A node that wakes or dies is left pending, to pass the step on. */
static inline void count_references(Graph *graph, Node *node, int32_t step) {
    bool was_live = node->references;
    node->references += step;
    if (was_live != (node->references != 0))
        VECTOR_PUSH(&graph->function->arena, graph->pending, node);
}

static inline void count_sources(Graph *graph, const Operand *sources, uint32_t count,
                                 int32_t step) {
    for (uint32_t i = 0; i < count; i++) {
        if (!is_value(sources[i]))
            continue;
        Value *value = value_of(graph, sources[i]);
        value->users += step;
        count_references(graph, value->node, step);
    }
}

static void settle(Graph *graph, int32_t step) {
    while (graph->pending.count) {
        Node *node = graph->pending.items[--graph->pending.count];
        count_sources(graph, node->sources, node->source_count, step);
    }
}

static void hold(Graph *graph, const Operand *sources, uint32_t count, int32_t step) {
    count_sources(graph, sources, count, step);
    settle(graph, step);
}

static void link_before(Node *node, Node *next) {
    node->next = next;
    node->previous = next->previous;
    node->previous->next = next->previous = node;
    node->rank = next->rank;
    node->sources = node->instr.uses;
    node->source_count = opcode_info[node->instr.op].use_count;
}

static void load_node(Graph *graph, Node *node, MirInstr *mir, Node *end) {
    mir_read(mir, &node->instr);
    link_before(node, end);
    node->mir = node->origin = mir;
    node->position = ++graph->node_count;
    if (node->instr.op == OP_PHI) {
        node->source_count = mir_phi_count(mir);
        node->sources = ARENA_NEW(&graph->function->arena, Operand, node->source_count);
        for (uint32_t i = 0; i < node->source_count; i++)
            node->sources[i] = value_operand(mir_phi_value(mir, i));
    }
    FOR_EACH_DEF(def, &node->instr)
        if (is_value(*def))
            *value_of(graph, *def) = (Value){node, .demanded = ~0U};
    if (node->instr.op == OP_INPUT && node->instr.input.gpr == 1 && node->instr.input.channel < 3)
        graph->known.group_ids[node->instr.input.channel] = node->instr.defs[0];
    if (has_effect(&node->instr))
        count_references(graph, node, 1);
}

Graph load_graph(Function *function) {
    Arena *arena = &function->arena;
    Graph graph = {function, describe_kernel(function), .cfg = analyse_cfg(function)};
    graph.loops = find_loops(function, &graph.cfg);
    graph.values.count = mir_value_count(function->mir);
    VECTOR_RESERVE(arena, graph.values, graph.values.count + graph.values.count / 4 + 16);
    graph.known = (KnownBits){.kernel = graph.kernel, .chip = function->chip};
    graph.known.assumed_zeros = has_preamble(function) ? function->info->assumed_zeros : NULL;
    VECTOR_RESERVE(arena, graph.known.of_value, graph.values.capacity);
    graph.blocks = ARENA_NEW(arena, Node, graph.cfg.count);
    for (uint32_t rank = 0; rank < graph.cfg.count; rank++) {
        Node *end = block_end(&graph, rank);
        end->previous = end->next = end;
        end->rank = rank;
        for (MirInstr *mir = mir_first(graph.cfg.blocks[rank]); mir; mir = mir_next(mir))
            load_node(&graph, ARENA_NEW(arena, Node, 1), mir, end);
    }
    settle(&graph, 1);
    return graph;
}

static void store_phi(Node *node) {
    for (uint32_t i = 0; i < node->source_count; i++)
        mir_phi_set(node->mir, i, node->sources[i].value, mir_phi_block(node->mir, i));
}

static void store_node(Graph *graph, Node *node, MirInstr *following) {
    FOR_EACH_DEF(def, &node->instr)
        if (is_value(*def) && !is_used(graph, *def)) {
            *def = NO_OPERAND;
            node->changed = true;
        }
    if (!node->mir) {
        node->mir = mir_insert(following, &node->instr);
        if (node->origin)
            mir_copy_source_line(node->mir, node->origin);
    } else if (node->changed && node->instr.op == OP_PHI) {
        store_phi(node);
    } else if (node->changed) {
        mir_write(node->mir, &node->instr);
    }
}

void store_graph(Graph *graph) {
    VECTOR(MirInstr *) dead = {0}; /* They go last, as new nodes take their source lines. */
    for (uint32_t rank = graph->cfg.count; rank--;) {
        Node *end = block_end(graph, rank);
        MirInstr *following = NULL;
        for (Node *node = end->previous; node != end; node = node->previous) {
            if (node->references) {
                store_node(graph, node, following);
                following = node->mir;
            } else if (node->mir) {
                VECTOR_PUSH(&graph->function->arena, dead, node->mir);
            }
        }
    }
    FOR_EACH_ITEM(instr, dead)
        mir_erase(*instr);
}

Operand add_value(Graph *graph) {
    VECTOR_PUSH(&graph->function->arena, graph->values, (Value){.demanded = ~0U});
    return new_value(graph->function);
}

static void take_over(Graph *graph, Node *node, Operand result) {
    Value *value = value_of(graph, result);
    Node *old = value->node;
    value->node = node;
    if (!old)
        return;
    FOR_EACH_DEF(def, &old->instr)
        if (same_operand(*def, result))
            *def = NO_OPERAND;
    old->changed = true;
    int32_t users = (int32_t)value->users;
    count_references(graph, node, users);
    settle(graph, 1);
    count_references(graph, old, -users);
    settle(graph, -1);
}

Node *add_node(Graph *graph, const Instr *instr) {
    Node *node = ARENA_NEW(&graph->function->arena, Node, 1);
    node->instr = *instr;
    link_before(node, graph->cursor);
    node->position = graph->cursor->position;
    node->origin = graph->cursor->origin;
    if (has_effect(instr)) {
        count_references(graph, node, 1);
        settle(graph, 1);
    }
    FOR_EACH_DEF(def, instr)
        if (is_value(*def))
            take_over(graph, node, *def);
    return node;
}

void set_instr(Graph *graph, Node *node, const Instr *instr) {
    uint32_t count = opcode_info[instr->op].use_count;
    if (node->references) {
        hold(graph, instr->uses, count, 1);
        hold(graph, node->sources, node->source_count, -1);
    }
    node->instr = *instr;
    node->source_count = count;
    node->changed = true;
}

void set_source(Graph *graph, Node *node, uint32_t index, Operand source) {
    Operand old = node->sources[index];
    if (same_operand(old, source))
        return;
    node->sources[index] = source;
    node->changed = true;
    if (node->references) {
        hold(graph, &source, 1, 1);
        hold(graph, &old, 1, -1);
    }
}

void drop_effect(Graph *graph, Node *node) {
    count_references(graph, node, -1);
    settle(graph, -1);
}

bool find_ways_in(const Graph *graph, uint32_t rank, MirBlock **entry, MirBlock **latch) {
    MirBlock *header = graph->cfg.blocks[rank];
    if (graph->loops.innermost[rank] != rank || mir_predecessor_count(header) != 2)
        return false;
    uint32_t back = rank_of(&graph->cfg, mir_predecessor(header, 1)) >= rank;
    *entry = mir_predecessor(header, !back);
    *latch = mir_predecessor(header, back);
    return true;
}

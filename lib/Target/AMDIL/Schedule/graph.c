#include "Target/AMDIL/Schedule/graph.h"

#include "Target/AMDIL/MIR/order.h"

typedef struct {
    Function *function;
    Arena *arena;
    Graph *graph;
    uint32_t node;
} Builder;

static uint32_t link_to(Builder *b, uint32_t list, bool must_follow) {
    VECTOR_PUSH(b->arena, b->graph->links, (Link){b->node, list, must_follow});
    return b->graph->links.count;
}

static void depend_on(Builder *b, uint32_t earlier, bool must_follow) {
    if (earlier == NO_NODE || earlier == b->node)
        return;
    Node *nodes = b->graph->nodes.items;
    nodes[earlier].successors = link_to(b, nodes[earlier].successors, must_follow);
    nodes[b->node].waiting++;
}

/* A group reads before it writes, so a writer can share one with the readers that it waits for. */
static void follow_readers(Builder *b, uint32_t readers) {
    for (; readers; readers = b->graph->links.items[readers - 1].next)
        depend_on(b, b->graph->links.items[readers - 1].node, false);
}

static Life *begin_life(Builder *b, uint32_t value, uint32_t producer) {
    Graph *graph = b->graph;
    VECTOR_PUSH(b->arena, graph->lives, (Life){value, producer, .readers = 0});
    graph->current_life[value] = graph->lives.count;
    return &graph->lives.items[graph->lives.count - 1];
}

static Life *life_of(const Graph *graph, uint32_t value) {
    return graph->current_life[value] ? &graph->lives.items[graph->current_life[value] - 1] : NULL;
}

static void add_read(Builder *b, Node *node, uint32_t value) {
    Graph *graph = b->graph;
    Life *life = life_of(graph, value) ? life_of(graph, value) : begin_life(b, value, NO_NODE);
    if (life->readers && graph->links.items[life->readers - 1].node == b->node)
        return;
    depend_on(b, life->producer, true);
    life->readers = link_to(b, life->readers, true);
    life->unscheduled_readers++;
    node->reads[node->read_count++] = graph->current_life[value] - 1;
}

static void add_write(Builder *b, Node *node, uint32_t value) {
    const Life *old = life_of(b->graph, value);
    if (old) {
        follow_readers(b, old->readers);
        if (!old->readers)
            depend_on(b, old->producer, true);
    }
    if (!node->def_count++)
        node->first_def = b->graph->lives.count;
    begin_life(b, value, b->node);
}

static void add_access(Builder *b, uint32_t index, bool writes) {
    while (b->graph->hazards.count <= index)
        VECTOR_PUSH(b->arena, b->graph->hazards, (Hazard){0});
    Hazard *hazard = &b->graph->hazards.items[index];
    depend_on(b, hazard->writer - 1, !is_second_pop(&b->graph->nodes.items[b->node].line->instr));
    if (writes) {
        follow_readers(b, hazard->readers);
        *hazard = (Hazard){.writer = b->node + 1};
    } else {
        hazard->readers = link_to(b, hazard->readers, true);
    }
}

static void order_effects(Builder *b, const Node *node) {
    Graph *graph = b->graph;
    if (is_queue_pop(&node->line->instr))
        graph->nodes.items[graph->hazards.items[LOCAL_STREAM].writer - 1].follower = b->node;
    StreamAccess accesses[MAX_STREAM_ACCESSES];
    for (uint32_t i = stream_accesses(&node->line->instr, accesses); i--;)
        add_access(b, accesses[i].stream, accesses[i].writes);
}

static void add_node(Builder *b, Line *line) {
    Graph *graph = b->graph;
    const Instr *instr = &line->instr;
    b->node = graph->nodes.count++;
    Node *node = &graph->nodes.items[b->node];
    *node = (Node){line, .follower = NO_NODE};
    node->unit = runs_in_alu_clause(instr)     ? UNIT_ALU
                 : runs_in_fetch_clause(instr) ? UNIT_FETCH
                                               : UNIT_WRITE;
    if (node->unit == UNIT_ALU) {
        node->needs = slot_needs(b->function->chip, instr);
        if (!node->needs.vector && !node->needs.whole && !node->needs.trans)
            fail(b->function, line->handle, "%s has no %s instruction", b->function->chip->name,
                 amdil_alu_ops[alu_op_of(instr)].name);
    }
    FOR_EACH_USE(use, instr)
        if (is_value(*use))
            add_read(b, node, use->value);
    if (instr->op == OP_RAT && is_value(instr->uses[4]) &&
        life_of(graph, instr->uses[4].value)->producer != NO_NODE)
        graph->nodes.items[life_of(graph, instr->uses[4].value)->producer].feeds_index = true;
    FOR_EACH_DEF(def, instr)
        if (is_value(*def))
            add_write(b, node, def->value);
    order_effects(b, node);
}

static bool is_mentioned_after(const Line *line, const Line *end, uint32_t value) {
    while (++line != end) {
        if (reads_value(&line->instr, value))
            return true;
        FOR_EACH_DEF(def, &line->instr)
            if (is_value(*def) && def->value == value)
                return true;
    }
    return false;
}

void build_graph(Function *function, Graph *graph, const Listing *listing, const Liveness *live,
                 uint32_t block) {
    Builder b = {function, &function->arena, graph, NO_NODE};
    if (!graph->current_life)
        graph->current_life = ARENA_NEW(b.arena, uint32_t, listing->value_count);
    FOR_EACH_ITEM(life, graph->lives)
        graph->current_life[life->value] = 0;
    graph->nodes.count = graph->lives.count = graph->links.count = graph->hazards.count = 0;
    graph->undefined.count = 0;
    uint32_t length = listing->start[block + 1] - listing->start[block];
    VECTOR_RESERVE(b.arena, graph->nodes, length);
    VECTOR_RESERVE(b.arena, graph->lives, length + length / 2);
    VECTOR_RESERVE(b.arena, graph->links, 4 * (size_t)length);

    FOR_EACH_LINE(line, listing, block) {
        const Instr *instr = &line->instr;
        if (instr->op == OP_IMPLICIT_DEF) {
            if (!is_mentioned_after(line, line_end, instr->defs[0].value))
                VECTOR_PUSH(b.arena, graph->undefined, line);
        } else if (runs_in_alu_clause(instr) ||
                   opcode_info[instr->op].flags & (OPCODE_READS | OPCODE_WRITES)) {
            add_node(&b, line);
        }
    }
    FOR_EACH_ITEM(value, live->out[block])
        if (life_of(graph, *value))
            life_of(graph, *value)->is_live_out = true;
    FOR_EACH_ITEM(line, graph->undefined)
        if (life_of(graph, (*line)->instr.defs[0].value))
            life_of(graph, (*line)->instr.defs[0].value)->is_live_out = false;
}

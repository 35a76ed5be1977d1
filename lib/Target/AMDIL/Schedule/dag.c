#include "Target/AMDIL/Schedule/dag.h"

#include "Target/AMDIL/MIR/order.h"

typedef struct {
    Function *function;
    Arena *arena;
    Dag *dag;
    uint32_t node;
} Scan;

static MaybeIndex link_to(Scan *scan, MaybeIndex list, bool must_follow) {
    VECTOR_PUSH(scan->arena, scan->dag->links, (Link){scan->node, list, must_follow});
    return LAST_INDEX(scan->dag->links);
}

static void depend_on(Scan *scan, uint32_t earlier, bool must_follow) {
    if (earlier == NO_NODE || earlier == scan->node)
        return;
    DagNode *nodes = scan->dag->nodes.items;
    nodes[earlier].successors = link_to(scan, nodes[earlier].successors, must_follow);
    nodes[scan->node].waiting++;
}

/* A group reads before it writes, so a writer can share one with the readers that it waits for. */
static void follow_readers(Scan *scan, MaybeIndex readers) {
    for (const Link *link = link_at(scan->dag, readers); link;
         link = link_at(scan->dag, link->next))
        depend_on(scan, link->node, false);
}

static Life *begin_life(Scan *scan, uint32_t value, uint32_t producer) {
    Dag *dag = scan->dag;
    VECTOR_PUSH(scan->arena, dag->lives, (Life){value, producer, .readers = NO_INDEX});
    dag->current_life[value] = LAST_INDEX(dag->lives);
    return &dag->lives.items[dag->lives.count - 1];
}

static Life *life_of(const Dag *dag, uint32_t value) {
    MaybeIndex life = dag->current_life[value];
    return has_index(life) ? &dag->lives.items[index_in(life)] : NULL;
}

/* The first two sources of a vector slot can be LDS queues (EG 109). */
static bool can_pop_in_place_of(const DagNode *reader, const DagNode *producer) {
    const Instr *instr = &reader->line->instr, *pop = &producer->line->instr;
    bool computes = only_computes(instr->op) || alu_has(instr, AMDIL_ALU_IS_PREDICATE_SET);
    return is_queue_pop(pop) && computes && reader->needs.vector &&
           !alu_has(instr, AMDIL_ALU_IS_64_BIT) &&
           !(is_value(instr->uses[2]) && instr->uses[2].value == pop->defs[0].value);
}

static void add_read(Scan *scan, DagNode *node, uint32_t value) {
    Dag *dag = scan->dag;
    Life *life = life_of(dag, value) ? life_of(dag, value) : begin_life(scan, value, NO_NODE);
    if (last_reader(dag, life) == scan->node)
        return;
    if (life->producer != NO_NODE)
        depend_on(scan, life->producer,
                  !can_pop_in_place_of(node, &dag->nodes.items[life->producer]));
    life->readers = link_to(scan, life->readers, true);
    life->unscheduled_readers++;
    node->reads[node->read_count++] = index_in(dag->current_life[value]);
}

/* A variable is written after the readers of its old contents, or else after their writer. */
static void add_write(Scan *scan, DagNode *node, uint32_t value) {
    const Life *old = life_of(scan->dag, value);
    if (old) {
        follow_readers(scan, old->readers);
        if (!has_index(old->readers))
            depend_on(scan, old->producer, true);
    }
    if (!node->def_count++)
        node->first_def = scan->dag->lives.count;
    begin_life(scan, value, scan->node);
}

/* The second pop of a pair shares a group with the first; any other access follows the last write.
 */
static void add_access(Scan *scan, uint32_t index, bool writes) {
    while (scan->dag->hazards.count <= index)
        VECTOR_PUSH(scan->arena, scan->dag->hazards, (Hazard){0});
    Hazard *hazard = &scan->dag->hazards.items[index];
    depend_on(scan, index_in(hazard->writer),
              !is_second_pop(&scan->dag->nodes.items[scan->node].line->instr));
    if (writes) {
        follow_readers(scan, hazard->readers);
        *hazard = (Hazard){.writer = some_index(scan->node)};
    } else {
        hazard->readers = link_to(scan, hazard->readers, true);
    }
}

static void order_effects(Scan *scan, const DagNode *node) {
    Dag *dag = scan->dag;
    if (is_queue_pop(&node->line->instr))
        dag->nodes.items[index_in(dag->hazards.items[LOCAL_STREAM].writer)].follower = scan->node;
    StreamAccess accesses[MAX_STREAM_ACCESSES];
    for (uint32_t i = stream_accesses(&node->line->instr, accesses); i--;)
        add_access(scan, accesses[i].stream, accesses[i].writes);
}

static void add_node(Scan *scan, Line *line) {
    Dag *dag = scan->dag;
    const Instr *instr = &line->instr;
    scan->node = dag->nodes.count++;
    DagNode *node = &dag->nodes.items[scan->node];
    *node = (DagNode){line, .follower = NO_NODE};
    node->unit = runs_in_alu_clause(instr)     ? UNIT_ALU
                 : runs_in_fetch_clause(instr) ? UNIT_FETCH
                                               : UNIT_WRITE;
    if (node->unit == UNIT_ALU) {
        node->needs = slot_needs(scan->function->chip, instr);
        if (!node->needs.vector && !node->needs.whole && !node->needs.trans)
            fail(scan->function, line->handle, "%s has no %s instruction",
                 scan->function->chip->name, amdil_alu_ops[alu_op_of(instr)].name);
    }
    FOR_EACH_USE(use, instr)
        if (is_value(*use))
            add_read(scan, node, use->value);
    if (instr->op == OP_RAT && is_value(instr->uses[RAT_IX])) {
        uint32_t producer = life_of(dag, instr->uses[RAT_IX].value)->producer;
        if (producer != NO_NODE)
            dag->nodes.items[producer].feeds_index = true;
    }
    FOR_EACH_DEF(def, instr)
        if (is_value(*def))
            add_write(scan, node, def->value);
    order_effects(scan, node);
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

void build_dag(Function *function, Dag *dag, const Listing *listing, const Liveness *live,
               uint32_t block) {
    Scan scan = {function, &function->arena, dag, NO_NODE};
    if (!dag->current_life)
        dag->current_life = ARENA_NEW(scan.arena, MaybeIndex, listing->value_count);
    FOR_EACH_ITEM(life, dag->lives)
        dag->current_life[life->value] = NO_INDEX;
    dag->nodes.count = dag->lives.count = dag->links.count = dag->hazards.count = 0;
    dag->undefined.count = 0;
    uint32_t length = listing->start[block + 1] - listing->start[block];
    VECTOR_RESERVE(scan.arena, dag->nodes, length);
    VECTOR_RESERVE(scan.arena, dag->lives, length + length / 2);
    VECTOR_RESERVE(scan.arena, dag->links, 4 * (size_t)length);

    FOR_EACH_LINE(line, listing, block) {
        const Instr *instr = &line->instr;
        if (instr->op == OP_IMPLICIT_DEF) {
            if (!is_mentioned_after(line, line_end, instr->defs[0].value))
                VECTOR_PUSH(scan.arena, dag->undefined, line);
        } else if (runs_in_alu_clause(instr) ||
                   opcode_info[instr->op].flags & (OPCODE_READS | OPCODE_WRITES)) {
            add_node(&scan, line);
        }
    }
    FOR_EACH_ITEM(value, live->out[block])
        if (life_of(dag, *value))
            life_of(dag, *value)->is_live_out = true;
    FOR_EACH_ITEM(line, dag->undefined)
        if (life_of(dag, (*line)->instr.defs[0].value))
            life_of(dag, (*line)->instr.defs[0].value)->is_live_out = false;
}

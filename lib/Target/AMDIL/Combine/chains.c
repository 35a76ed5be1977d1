#include "Target/AMDIL/Combine/chains.h"

#include "Target/AMDIL/Combine/bits.h"

enum {
    BUSY_SLOTS = 3,   /* In a group, on average. */
    FILLED_SLOTS = 4, /* The most that a group is given, as ports and channels rarely allow five. */
    TAIL_GROUPS = 6,
    MAX_MOVED = 12, /* Out of one block. */
};

typedef struct {
    uint8_t slots;
    bool uses_trans;
} Group;

/* The last groups of a block, were every instruction to run as soon as its sources are ready. */
typedef struct {
    uint32_t length;
    Group groups[TAIL_GROUPS]; /* From the last one backward. */
} Tail;

static uint32_t ready_after(const Graph *graph, const Node *node, uint32_t rank) {
    uint32_t depth = 0;
    for (uint32_t i = 0; i < node->source_count; i++)
        if (is_value(node->sources[i]) && value_of(graph, node->sources[i])->node->rank == rank)
            depth = larger(depth, value_of(graph, node->sources[i])->depth);
    return depth;
}

static uint32_t earliest_group(const Graph *graph, const Node *node) {
    Opcode op = node->instr.op;
    return op == OP_PHI || op == OP_INPUT ? 0 : ready_after(graph, node, node->rank) + 1;
}

static void set_depth(Graph *graph, const Node *node, uint32_t depth) {
    FOR_EACH_DEF(def, &node->instr)
        if (is_value(*def))
            value_of(graph, *def)->depth = depth;
}

static Group needs_of(const Graph *graph, Opcode op) {
    if (!is_plain_alu(op))
        return (Group){op == OP_BRANCH ? 1 : FILLED_SLOTS, op != OP_BRANCH};
    AmdilSlots slots = slots_for(graph, op);
    return (Group){slots == AMDIL_SLOTS_XYZ || slots == AMDIL_SLOTS_XYZW ? 3 : 1,
                   slots != AMDIL_SLOTS_ANY && slots != AMDIL_SLOTS_VECTOR};
}

typedef struct {
    uint32_t length; /* Of the longest chain. */
    Bottleneck bottleneck;
} Measure;

/* Also sets the depths of the block's values. */
static Measure measure_block(Graph *graph, uint32_t rank) {
    uint32_t length = 0, slots = 0, trans = 0;
    FOR_EACH_NODE(node, graph, rank) {
        Opcode op = node->instr.op;
        uint32_t depth = earliest_group(graph, node);
        set_depth(graph, node, depth);
        slots += is_plain_alu(op) ? needs_of(graph, op).slots : opcode_info[op].part_count;
        trans += is_plain_alu(op) && slots_for(graph, op) == AMDIL_SLOTS_TRANS;
        if (op != OP_JUMP)
            length = larger(length, depth);
    }
    /* Slot t holds a block up well before it is full, as chains wait their turn for it. */
    if (2 * trans > length && BUSY_SLOTS * trans >= slots - trans)
        return (Measure){length, BOUND_BY_TRANS};
    return (Measure){length, slots < BUSY_SLOTS * length ? BOUND_BY_CHAIN : BOUND_BY_SLOTS};
}

const Bottleneck *find_bottlenecks(Graph *graph) {
    Bottleneck *bottlenecks = ARENA_NEW(&graph->function->arena, Bottleneck, graph->cfg.count);
    for (uint32_t rank = 0; rank < graph->cfg.count; rank++)
        bottlenecks[rank] = measure_block(graph, rank).bottleneck;
    return bottlenecks;
}

static void occupy(Group *group, Group needs) {
    group->slots = smaller(group->slots + needs.slots, FILLED_SLOTS);
    group->uses_trans |= needs.uses_trans;
}

static Tail find_tail(Graph *graph, uint32_t rank) {
    Measure measure = measure_block(graph, rank);
    Tail tail = {.length = measure.length};
    if (measure.bottleneck == BOUND_BY_SLOTS)
        return (Tail){0};
    FOR_EACH_NODE(node, graph, rank) {
        Opcode op = node->instr.op;
        uint32_t group = op == OP_BRANCH ? tail.length : earliest_group(graph, node);
        if (group && op != OP_JUMP && tail.length - group < TAIL_GROUPS)
            occupy(&tail.groups[tail.length - group], needs_of(graph, op));
    }
    return tail;
}

/* The first group after `ready` that has room, now taken; or 0. */
static uint32_t take_slot(Tail *tail, uint32_t ready, Group needs) {
    uint32_t first = larger(ready, larger(tail->length, TAIL_GROUPS) - TAIL_GROUPS) + 1;
    for (uint32_t number = first; number <= tail->length; number++) {
        Group *group = &tail->groups[tail->length - number];
        if (group->slots + needs.slots <= FILLED_SLOTS &&
            !(group->uses_trans && needs.uses_trans)) {
            occupy(group, needs);
            return number;
        }
    }
    return 0;
}

/* `heights` is by value: the groups from the one that makes it to the end of its longest chain. */
static void find_heights(const Graph *graph, uint32_t rank, uint32_t *heights) {
    for (Node *end = block_end(graph, rank), *node = end->previous; node != end;
         node = node->previous) {
        if (!node->references || node->instr.op == OP_PHI)
            continue;
        uint32_t height = 1;
        FOR_EACH_DEF(def, &node->instr)
            if (is_value(*def))
                height = heights[def->value] = larger(height, heights[def->value]);
        FOR_EACH_USE(use, &node->instr)
            if (is_value(*use) && value_of(graph, *use)->node->rank == rank)
                heights[use->value] = larger(heights[use->value], height + 1);
    }
}

static bool can_leave_block(const Graph *graph, const Node *node) {
    Opcode op = node->instr.op;
    if (!is_plain_alu(op) || has_effects(op) || op == OP_MOV)
        return false;
    FOR_EACH_USE(use, &node->instr)
        if (is_value(*use) && value_of(graph, *use)->node->rank == node->rank)
            return false;
    return true;
}

/* The block gets shorter only while all of its longest chains move, so they go a group at a time.
 */
static void start_block_early(Graph *graph, uint32_t rank, Tail *tail, uint32_t *heights) {
    Measure measure = measure_block(graph, rank);
    uint32_t above = graph->cfg.dominator[rank], budget = MAX_MOVED;
    if (measure.bottleneck == BOUND_BY_SLOTS)
        return;
    find_heights(graph, rank, heights);
    graph->cursor = block_end(graph, above)->previous;
    for (uint32_t length = measure.length; length > 1; length--) {
        Node *leaders[MAX_MOVED];
        uint32_t groups[MAX_MOVED], count = 0;
        Tail trial = *tail;
        FOR_EACH_NODE(node, graph, rank) {
            bool leads = false;
            FOR_EACH_DEF(def, &node->instr)
                leads |= is_value(*def) && heights[def->value] == length;
            if (!leads || node->instr.op == OP_PHI)
                continue;
            if (count == budget || !can_leave_block(graph, node))
                return;
            groups[count] =
                take_slot(&trial, ready_after(graph, node, above), needs_of(graph, node->instr.op));
            if (!groups[count])
                return;
            leaders[count++] = node;
        }
        if (!count)
            return;
        *tail = trial;
        budget -= count;
        for (uint32_t i = 0; i < count; i++) {
            Instr instr = leaders[i]->instr;
            set_depth(graph, add_node(graph, &instr), groups[i]);
        }
    }
}

void start_chains_early(Graph *graph) {
    Arena *arena = &graph->function->arena;
    Tail *tails = ARENA_NEW(arena, Tail, graph->cfg.count);
    uint32_t *heights = ARENA_NEW(arena, uint32_t, graph->values.count);
    for (uint32_t rank = 0; rank < graph->cfg.count; rank++) {
        uint32_t above = graph->cfg.dominator[rank];
        if (tails[above].length && graph->loops.innermost[above] == graph->loops.innermost[rank])
            start_block_early(graph, rank, &tails[above], heights);
        if (mir_successor_count(graph->cfg.blocks[rank]) > 1)
            tails[rank] = find_tail(graph, rank);
    }
}

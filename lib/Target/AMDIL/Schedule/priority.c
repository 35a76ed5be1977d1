/* Decides which instructions are the most urgent.
 *
 * What the next batch of fetches needs comes first, so that a wavefront waits for memory as seldom
 * as it can. After that each instruction has a deadline: the earlier of what the longest chain
 * allows and of its turn if the results were computed one by one. Where there is work for every
 * slot, that order wins, and it keeps few values live; where there is not, the longest chain does.
 */
#include "Target/AMDIL/MIR/words.h"
#include "Target/AMDIL/Schedule/dag.h"

enum {
    BATCH_SHIFT = 40,
    FEW_NODES = 100, /* So few keep few values live in any order. */
};

static uint32_t join_batch(Function *function, Dag *dag, uint32_t first, uint32_t dwords,
                           uint32_t batch_dwords) {
    for (uint32_t index = first;; index++) {
        while (index >= dag->batches.count)
            VECTOR_PUSH(&function->arena, dag->batches, (Batch){0});
        Batch *batch = &dag->batches.items[index];
        if (batch->fetches && (batch->fetches == function->chip->max_fetches ||
                               batch->dwords + dwords > batch_dwords))
            continue;
        batch->fetches++;
        batch->dwords += dwords;
        return index;
    }
}

/* Going forward, `batch` is the first that a node could join: one after any fetch that it needs. */
static void form_batches(Function *function, Dag *dag, uint32_t batch_dwords) {
    dag->batches.count = 0;
    dag->has_dependent_batch = false;
    uint32_t latest = 0;
    FOR_EACH_ITEM(node, dag->nodes) {
        uint32_t next = node->batch;
        if (node->unit == UNIT_FETCH) {
            /* A fetch that went far ahead of its place would hold its results for too long. */
            uint32_t first = latest > next + 1 ? latest - 1 : next;
            dag->has_dependent_batch |= next;
            node->batch = join_batch(function, dag, first, node->def_count, batch_dwords);
            latest = node->batch > latest ? node->batch : latest;
            next = node->batch + 1;
        }
        if (next)
            FOR_EACH_SUCCESSOR(link, dag, node)
                if (dag->nodes.items[link->node].batch < next)
                    dag->nodes.items[link->node].batch = next;
    }
}

static uint32_t latency(const DagNode *node, const Link *link) {
    return link->must_follow && node->unit == UNIT_ALU;
}

/* A fetch that no other waits for loses nothing by joining the last batch of a chain. There it is
 * in a register for less time, and shares cache lines with the reads through the indices. */
static void defer_fetch(const AmdilChip *chip, Dag *dag, DagNode *node, uint32_t batch_dwords) {
    if (dag->batches.count != 2 || node->batch || !dag->has_dependent_batch)
        return;
    FOR_EACH_SUCCESSOR(link, dag, node)
        if (dag->nodes.items[link->node].batch != NO_BATCH)
            return;
    Batch *from = dag->batches.items, *to = from + 1;
    if (to->fetches == chip->max_fetches || to->dwords + node->def_count > batch_dwords)
        return;
    from->fetches--;
    from->dwords -= node->def_count;
    to->fetches++;
    to->dwords += node->def_count;
    node->batch = 1;
    node->is_deferred = true;
}

/* Going backward, also gives each node that is no fetch the first batch that needs it. */
static void measure_heights(const AmdilChip *chip, Dag *dag, uint32_t batch_dwords) {
    dag->height = 0;
    for (uint32_t i = dag->nodes.count; i--;) {
        DagNode *node = &dag->nodes.items[i];
        node->height = node->unit == UNIT_ALU;
        if (node->unit != UNIT_FETCH)
            node->batch = NO_BATCH;
        else
            defer_fetch(chip, dag, node, batch_dwords);
        FOR_EACH_SUCCESSOR(link, dag, node) {
            const DagNode *successor = &dag->nodes.items[link->node];
            if (node->height < successor->height + latency(node, link))
                node->height = successor->height + latency(node, link);
            if (node->unit != UNIT_FETCH && successor->batch < node->batch)
                node->batch = successor->batch;
        }
        dag->height = larger(dag->height, node->height);
        if (node->unit == UNIT_FETCH) {
            Batch *batch = &dag->batches.items[node->batch];
            batch->height = larger(batch->height, node->height);
        }
    }
}

/* The fewest groups that the block can take. */
static uint32_t least_length(const AmdilChip *chip, const Dag *dag) {
    uint32_t slots = 0, trans = 0, width = group_width(chip);
    FOR_EACH_ITEM(node, dag->nodes)
        if (node->unit == UNIT_ALU) {
            slots += slot_count(node->needs);
            trans += !node->needs.vector && !node->needs.whole;
        }
    uint32_t length = (slots + width - 1) / width;
    length = trans > length ? trans : length;
    return dag->height > length ? dag->height : length;
}

/* Each node's turn if the block's results were computed one after the other. Vector code does each
 * step for all lanes at once, so it would leave slot t all its work first and none for later. */
static uint32_t *turns_by_result(Function *function, const Dag *dag) {
    uint32_t count = dag->nodes.count;
    uint32_t *turns = ARENA_NEW(&function->arena, uint32_t, count);
    uint32_t *starts = ARENA_NEW(&function->arena, uint32_t, count + 1);
    /* A result is a write, or a node that nothing follows. Each node belongs to the first result
     * that needs it, and a counting sort by that gives the turns. */
    for (uint32_t i = count; i--;) {
        turns[i] =
            has_index(dag->nodes.items[i].successors) && dag->nodes.items[i].unit != UNIT_WRITE
                ? count
                : i;
        FOR_EACH_SUCCESSOR(link, dag, &dag->nodes.items[i])
            turns[i] = turns[link->node] < turns[i] ? turns[link->node] : turns[i];
        starts[turns[i] + 1]++;
    }
    for (uint32_t i = 0; i < count; i++)
        starts[i + 1] += starts[i];
    for (uint32_t i = 0; i < count; i++)
        turns[i] = starts[turns[i]]++;
    return turns;
}

/* The group by which each node should start, if the block is to take its least length. All are
 * counted from `length` groups before the block, so that no chain can pull one below zero. */
static uint32_t *find_deadlines(Function *function, const Dag *dag) {
    uint32_t length = least_length(function->chip, dag), count = dag->nodes.count;
    uint32_t start = length, end = start + length;
    const uint32_t *turns = count < FEW_NODES ? NULL : turns_by_result(function, dag);
    uint32_t *deadlines = ARENA_NEW(&function->arena, uint32_t, count);
    for (uint32_t i = count; i--;) {
        const DagNode *node = &dag->nodes.items[i];
        /* The longest chain from here must still fit before the end. A clause waits for the
         * addresses of all its fetches, so they are equally urgent. */
        bool is_fetch = node->unit == UNIT_FETCH;
        uint32_t by_chain =
            end - (is_fetch ? dag->batches.items[node->batch].height : node->height);
        /* The turns are spread evenly over the block. They take no account of chains, so they get
         * half the longest one as slack, which lets a chain go first where it sets the length. */
        uint32_t by_turn =
            turns ? start + (uint32_t)((uint64_t)turns[i] * length / count) + dag->height / 2 : end;
        deadlines[i] = smaller(by_chain, by_turn);
        FOR_EACH_SUCCESSOR(link, dag, node)
            deadlines[i] =
                smaller(deadlines[i], larger(deadlines[link->node], 1) - latency(node, link));
    }
    return deadlines;
}

/* A barrier has a group to itself and ends its clause. If another clause must follow, work that can
 * wait shares that one's groups. */
static bool goes_first(const Dag *dag, const DagNode *node) {
    const Instr *last = &dag->nodes.items[dag->nodes.count - 1].line->instr;
    return node->line->instr.op == OP_GROUP_BARRIER &&
           (node->height > 1 || alu_has(last, AMDIL_ALU_IS_PREDICATE_SET));
}

void set_priorities(Function *function, Dag *dag, uint32_t batch_dwords) {
    form_batches(function, dag, batch_dwords);
    measure_heights(function->chip, dag, batch_dwords);
    const uint32_t *deadlines = find_deadlines(function, dag);
    /* By batch; then ALU work by deadline, and on a tie a write's data before its index. */
    for (uint32_t i = 0; i < dag->nodes.count; i++) {
        DagNode *node = &dag->nodes.items[i];
        uint64_t order = node->unit == UNIT_ALU && !goes_first(dag, node)
                             ? 2 * (uint64_t)deadlines[i] + node->feeds_index
                             : 0;
        /* Reads of one image go together, or others would push their shared lines out of L1. */
        if (node->line->instr.op == OP_TEX)
            order = node->line->instr.tex.resource;
        node->priority = (uint64_t)node->batch << BATCH_SHIFT | order;
    }
}

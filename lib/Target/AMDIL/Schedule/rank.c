/* Decides which instructions are the most urgent.
 *
 * What the next batch of fetches needs comes first, so that a wavefront waits for memory as seldom
 * as it can. After that each instruction has a deadline: the earlier of what the longest chain
 * allows and of its turn if the results were computed one by one. Where there is work for every
 * slot, that order wins, and it keeps few values live; where there is not, the longest chain does.
 */
#include "Target/AMDIL/Schedule/graph.h"

enum { BATCH_SHIFT = 40 };

static uint32_t join_batch(Function *function, Graph *graph, uint32_t first, uint32_t dwords,
                           uint32_t batch_dwords) {
    for (uint32_t index = first;; index++) {
        while (index >= graph->batches.count)
            VECTOR_PUSH(&function->arena, graph->batches, (Batch){0});
        Batch *batch = &graph->batches.items[index];
        if (batch->fetches && (batch->fetches == function->chip->max_fetches ||
                               batch->dwords + dwords > batch_dwords))
            continue;
        batch->fetches++;
        batch->dwords += dwords;
        return index;
    }
}

static void form_batches(Function *function, Graph *graph, uint32_t batch_dwords) {
    graph->batches.count = 0;
    uint32_t latest = 0;
    FOR_EACH_ITEM(node, graph->nodes) {
        uint32_t next = node->batch;
        if (node->unit == UNIT_FETCH) {
            /* A fetch that went far ahead of its place would hold its results for too long. */
            uint32_t first = latest > next + 1 ? latest - 1 : next;
            node->batch = join_batch(function, graph, first, node->def_count, batch_dwords);
            latest = node->batch > latest ? node->batch : latest;
            next = node->batch + 1;
        }
        if (next)
            FOR_EACH_SUCCESSOR(link, graph, node)
                if (graph->nodes.items[link->node].batch < next)
                    graph->nodes.items[link->node].batch = next;
    }
}

static uint32_t latency(const Node *node, const Link *link) {
    return link->must_follow && node->unit == UNIT_ALU;
}

static void measure_heights(Graph *graph) {
    graph->height = 0;
    for (uint32_t i = graph->nodes.count; i--;) {
        Node *node = &graph->nodes.items[i];
        node->height = node->unit == UNIT_ALU;
        if (node->unit != UNIT_FETCH)
            node->batch = NO_BATCH;
        FOR_EACH_SUCCESSOR(link, graph, node) {
            const Node *successor = &graph->nodes.items[link->node];
            if (node->height < successor->height + latency(node, link))
                node->height = successor->height + latency(node, link);
            if (node->unit != UNIT_FETCH && successor->batch < node->batch)
                node->batch = successor->batch;
        }
        graph->height = node->height > graph->height ? node->height : graph->height;
    }
}

/* The fewest groups that the block can take. */
static uint32_t least_length(const AmdilChip *chip, const Graph *graph) {
    uint32_t slots = 0, trans = 0, width = group_width(chip);
    FOR_EACH_ITEM(node, graph->nodes)
        if (node->unit == UNIT_ALU) {
            slots += slot_count(node->needs);
            trans += !node->needs.vector && !node->needs.whole;
        }
    uint32_t length = (slots + width - 1) / width;
    length = trans > length ? trans : length;
    return graph->height > length ? graph->height : length;
}

/* Each node's turn if the block's results were computed one after the other. Vector code does each
 * step for all lanes at once, so it would leave slot t all its work first and none for later. */
static uint32_t *turns_by_result(Function *function, const Graph *graph) {
    uint32_t count = graph->nodes.count;
    uint32_t *turns = ARENA_NEW(&function->arena, uint32_t, count);
    uint32_t *starts = ARENA_NEW(&function->arena, uint32_t, count + 1);
    for (uint32_t i = count; i--;) {
        turns[i] = graph->nodes.items[i].successors && graph->nodes.items[i].unit != UNIT_WRITE
                       ? count
                       : i;
        FOR_EACH_SUCCESSOR(link, graph, &graph->nodes.items[i])
            turns[i] = turns[link->node] < turns[i] ? turns[link->node] : turns[i];
        starts[turns[i] + 1]++;
    }
    for (uint32_t i = 0; i < count; i++)
        starts[i + 1] += starts[i];
    for (uint32_t i = 0; i < count; i++)
        turns[i] = starts[turns[i]]++;
    return turns;
}

void rank_nodes(Function *function, Graph *graph, uint32_t batch_dwords) {
    form_batches(function, graph, batch_dwords);
    measure_heights(graph);
    uint32_t length = least_length(function->chip, graph), count = graph->nodes.count;

    uint32_t *turns = turns_by_result(function, graph);
    /* `earliest` holds the deadline here, shifted by the length to stay above zero. */
    for (uint32_t i = count; i--;) {
        Node *node = &graph->nodes.items[i];
        uint32_t by_chain = 2 * length - node->height;
        uint32_t by_order =
            length + graph->height / 2 + (uint32_t)((uint64_t)turns[i] * length / count);
        node->earliest = by_chain < by_order ? by_chain : by_order;
        FOR_EACH_SUCCESSOR(link, graph, node) {
            uint32_t due = graph->nodes.items[link->node].earliest - latency(node, link);
            node->earliest = due < node->earliest ? due : node->earliest;
        }
    }
    FOR_EACH_ITEM(node, graph->nodes) {
        uint64_t order =
            node->unit == UNIT_ALU ? 2 * (uint64_t)node->earliest + node->feeds_index : 0;
        node->rank = (uint64_t)node->batch << BATCH_SHIFT | order;
        node->earliest = 0;
    }
}

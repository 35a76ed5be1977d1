/* The dependences between the instructions of one block, and how urgent each instruction is. */
#ifndef AMDIL_SCHEDULE_GRAPH_H
#define AMDIL_SCHEDULE_GRAPH_H

#include "Target/AMDIL/MIR/liveness.h"
#include "Target/AMDIL/Schedule/group.h"

/* Nodes are numbered in the block's original order. Lists are linked by 1 + an index. */
enum { NO_NODE = UINT32_MAX, NO_BATCH = UINT32_MAX };

typedef enum __attribute__((packed)) { UNIT_ALU, UNIT_FETCH, UNIT_WRITE, UNIT_COUNT } Unit;

/* A value from one definition to its last read. */
typedef struct {
    uint32_t value;
    uint32_t producer; /* NO_NODE if it comes from another block. */
    uint32_t readers;  /* A list of Links, the latest first. */
    uint32_t unscheduled_readers;
    bool is_live_out;
} Life;

typedef struct {
    uint32_t node, next;
    bool must_follow; /* Otherwise it may also share a group or a fetch clause. */
} Link;

typedef struct {
    Line *line;
    Unit unit;
    SlotNeeds needs;
    bool is_scheduled;
    bool feeds_index;   /* Of a write; on a tie for a slot, the data goes first. */
    uint8_t def_count;  /* Its lives are numbered from `first_def`, one for each result given. */
    uint8_t read_count; /* Of distinct lives. */
    uint32_t first_def;
    uint32_t reads[MAX_USES];
    uint32_t successors; /* A list of Links. */
    uint32_t waiting;    /* For this many predecessors. */
    uint32_t follower;   /* The queue pop that must come next (in the same group, after another), or
                            NO_NODE. */

    uint32_t height; /* Groups from here to the block's end, at the least. */
    /* Fetches that can share a clause have one batch. Other nodes have the first that needs them.
     */
    uint32_t batch;
    uint64_t rank; /* The lowest goes first. */

    uint32_t earliest, step;
} Node;

typedef struct {
    uint32_t fetches, dwords;
} Batch;

/* What the last writer and its readers since are, for a stream (MIR/order.h). */
typedef struct {
    uint32_t writer; /* 1 + the node. */
    uint32_t readers;
} Hazard;

/* A zeroed Graph is ready for use, and each block reuses the last one's memory. */
typedef struct {
    VECTOR(Node) nodes;
    VECTOR(Life) lives;
    VECTOR(Link) links;
    VECTOR(Batch) batches;
    VECTOR(Hazard) hazards;
    VECTOR(Line *) undefined; /* The IMPLICIT_DEFs that still hold at the block's end. */
    uint32_t *current_life;   /* By value: 1 + its latest life in the block. */
    uint32_t height;
} Graph;

#define FOR_EACH_SUCCESSOR(link, graph, node)                                                      \
    for (const Link *link = (node)->successors ? &(graph)->links.items[(node)->successors - 1]     \
                                               : NULL;                                             \
         link; (link) = (link)->next ? &(graph)->links.items[(link)->next - 1] : NULL)

/* Markers, terminators, INPUT and IMPLICIT_DEF get no node. */
void build_graph(Function *function, Graph *graph, const Listing *listing, const Liveness *live,
                 uint32_t block);

/* Sets heights, batches and ranks. A batch brings in at most `batch_dwords`. */
void rank_nodes(Function *function, Graph *graph, uint32_t batch_dwords);

#endif

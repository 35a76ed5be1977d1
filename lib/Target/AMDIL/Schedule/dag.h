/* The dependences between the instructions of one block, as a DAG, and how urgent each one is. */
#ifndef AMDIL_SCHEDULE_DAG_H
#define AMDIL_SCHEDULE_DAG_H

#include "Target/AMDIL/MIR/liveness.h"
#include "Target/AMDIL/Schedule/group.h"

/* Nodes are numbered in the block's original order. */
enum { NO_NODE = UINT32_MAX, NO_BATCH = UINT32_MAX };

typedef enum __attribute__((packed)) { UNIT_ALU, UNIT_FETCH, UNIT_WRITE, UNIT_COUNT } Unit;

/* A value from one definition to its last read. */
typedef struct {
    uint32_t value;
    uint32_t producer;  /* NO_NODE if it comes from another block. */
    MaybeIndex readers; /* A list of Links, the latest first. */
    uint32_t unscheduled_readers;
    bool is_live_out;
} Life;

typedef struct {
    uint32_t node;
    MaybeIndex next;
    bool must_follow; /* Otherwise it may also share a group or a fetch clause. */
} Link;

typedef struct {
    Line *line;
    Unit unit;
    SlotNeeds needs;
    bool is_scheduled;
    bool is_deferred;   /* Of a fetch: it is kept out of an earlier batch's clause. */
    bool feeds_index;   /* Of a write; on a tie for a slot, the data goes first. */
    uint8_t def_count;  /* Its lives are numbered from `first_def`, one for each result given. */
    uint8_t read_count; /* Of distinct lives. */
    uint32_t first_def;
    uint32_t reads[MAX_USES];
    MaybeIndex successors; /* A list of Links. */
    uint32_t waiting;      /* For this many predecessors. */
    uint32_t follower; /* The queue pop that must come next (in the same group, after another), or
                          NO_NODE. */

    uint32_t height; /* Groups from here to the block's end, at the least. */
    /* Fetches that can share a clause have one batch. Other nodes have the first that needs them.
     */
    uint32_t batch;
    uint64_t priority; /* The lowest goes first. */

    uint32_t earliest; /* The first step that its scheduled predecessors allow. */
    uint32_t step;     /* The one that it took. */
} DagNode;

typedef struct {
    uint32_t fetches, dwords;
    uint32_t height; /* Of its highest fetch. */
} Batch;

/* What the last writer and its readers since are, for a stream (MIR/order.h). */
typedef struct {
    MaybeIndex writer;  /* A node. */
    MaybeIndex readers; /* A list of Links. */
} Hazard;

/* A zeroed Dag is ready for use, and each block reuses the last one's memory. */
typedef struct {
    VECTOR(DagNode) nodes;
    VECTOR(Life) lives;
    VECTOR(Link) links;
    VECTOR(Batch) batches;
    VECTOR(Hazard) hazards;
    VECTOR(Line *) undefined; /* The IMPLICIT_DEFs that still hold at the block's end. */
    MaybeIndex *current_life; /* By value: its latest life in the block. */
    uint32_t height;
    bool has_dependent_batch; /* Some fetch needs another's result. */
} Dag;

static inline const Link *link_at(const Dag *dag, MaybeIndex index) {
    return has_index(index) ? &dag->links.items[index_in(index)] : NULL;
}

#define FOR_EACH_SUCCESSOR(link, dag, node)                                                        \
    for (const Link *link = link_at(dag, (node)->successors); link;                                \
         (link) = link_at(dag, (link)->next))

/* NO_NODE if the block does not read it. */
static inline uint32_t last_reader(const Dag *dag, const Life *life) {
    return has_index(life->readers) ? link_at(dag, life->readers)->node : NO_NODE;
}

/* Markers, terminators, INPUT and IMPLICIT_DEF get no node. */
void build_dag(Function *function, Dag *dag, const Listing *listing, const Liveness *live,
               uint32_t block);

/* Sets heights, batches and priorities. A batch brings in at most `batch_dwords`. */
void set_priorities(Function *function, Dag *dag, uint32_t batch_dwords);

#endif

/* The state of the list scheduler, which works through a block from its start, a step at a time.
 * A step is an ALU group, a fetch clause or a write. */
#ifndef AMDIL_SCHEDULE_SCHEDULER_H
#define AMDIL_SCHEDULE_SCHEDULER_H

#include "Target/AMDIL/Registers/tuples.h"
#include "Target/AMDIL/Schedule/group.h"
#include "Target/AMDIL/Schedule/pressure.h"

typedef struct {
    MaybeIndex marker; /* Its line in the plan; none while no clause is open. */
    uint32_t size;
    Locks locks;
    MaybeIndex address_life; /* The life that AR holds. */
    /* Of the last group: its writes to arrays, and whether it had any instruction but a NOP. */
    const Instr *array_writes[AMDIL_SLOT_COUNT];
    uint32_t array_write_count;
    bool is_busy;
} Clause;

typedef VECTOR(uint32_t) NodeList;

typedef struct {
    Function *function;
    Listing *plan; /* Grows by the scheduled lines. */
    Tuples tuples;
    uint8_t *channels; /* By value. */
    int32_t limit;     /* Of the values that are live at once. */
    /* Of those in each channel: its share, or three quarters of the GPRs that arrays leave it. */
    int32_t channel_limits[4];

    Dag dag;
    Pressure pressure;
    NodeList ready[UNIT_COUNT]; /* By priority; their predecessors are all scheduled. */
    NodeList released;          /* Ready, but not yet in those lists. */
    uint32_t front;             /* The first node that is not scheduled. */
    uint32_t admitted;          /* The first that is too far past it to be looked at. */
    uint32_t unscheduled;
    uint32_t batch; /* The first with a fetch left. */
    uint32_t step;

    VECTOR(MirInstr *) needless_pops; /* Their readers pop for themselves. */

    Clause clause;
    uint32_t forced; /* The node that the next group must hold, or NO_NODE. */
    bool is_starved; /* The last group had free slots because of the limit. */
} Scheduler;

static inline DagNode *node_at(const Scheduler *s, uint32_t index) {
    return &s->dag.nodes.items[index];
}

void schedule_block(Scheduler *s, const Listing *listing, const Liveness *live, uint32_t block);

/* Returns false if nothing can go in a group now. */
bool issue_group(Scheduler *s);
void close_clause(Scheduler *s);

/* What the two above share. */
void mark_scheduled(Scheduler *s, uint32_t index);
/* Returns whether any of them can still join the current step. */
bool take_released(Scheduler *s);
void add_to_plan(Scheduler *s, Line line);
void add_new_line(Scheduler *s, Instr instr);
/* The least loaded channel that the value may take, unless it has one. */
uint32_t settle_channel(Scheduler *s, uint32_t value);

#endif

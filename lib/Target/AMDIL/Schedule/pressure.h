/* How many values would be live if the rest of a block ran in its original order.
 *
 * Taking a node early keeps its results live across every node that it passes. Allowing that only
 * while this forecast stays within a limit means that the first node left can always go next. */
#ifndef AMDIL_SCHEDULE_PRESSURE_H
#define AMDIL_SCHEDULE_PRESSURE_H

#include "Target/AMDIL/Schedule/dag.h"

/* Of a run of nodes: how it changes the pressure, and the highest that it takes it on the way. */
typedef struct {
    int32_t change, peak;
} PressureRun;

typedef struct {
    VECTOR(PressureRun) tree; /* Binary, with a leaf for each node. */
    uint32_t leaves;
    int32_t live;
    int32_t most_live; /* So far, in any block. */
    int32_t live_in_channel[ANY_CHANNEL + 1];
    const uint8_t *channels; /* By value. */
} Pressure;

void begin_pressure(Arena *arena, Pressure *pressure, const Dag *dag, const ValueSet *live_in);

/* How many more values would be live if the node went now. */
int32_t pressure_change(const Dag *dag, const DagNode *node);

/* The forecast's highest point before a node. */
int32_t peak_before(const Pressure *pressure, uint32_t node);

/* The first node after which the forecast reaches `limit`, or NO_NODE. */
uint32_t first_to_reach(const Pressure *pressure, int32_t limit);

/* For a node that has just been marked as scheduled. Its results' channels are counted apart. */
void note_scheduled(Pressure *pressure, Dag *dag, uint32_t index);

static inline bool is_ever_read(const Life *life) {
    return has_index(life->readers) || life->is_live_out;
}

#endif

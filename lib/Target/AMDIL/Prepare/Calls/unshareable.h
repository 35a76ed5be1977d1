/* What keeps functions from being shared. */
#ifndef AMDIL_PREPARE_CALLS_UNSHAREABLE_H
#define AMDIL_PREPARE_CALLS_UNSHAREABLE_H

#include "Target/AMDIL/Prepare/Calls/graph.h"

/* Each is null, or says what the routine has, as a noun. */
typedef struct {
    const char *for_itself; /* Its calls have to be inlined. */
    const char *for_all;    /* A kernel that reaches it can share nothing. */
} Obstacles;

/* By index. May promote the routines' variables, to see where values come from. */
const Obstacles *find_obstacles_to_sharing(Function *function, const CallGraph *graph);

#endif

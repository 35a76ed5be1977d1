/* Estimates what sets each block's length, so that rules can trade instructions for depth. */
#ifndef AMDIL_COMBINE_BOTTLENECK_H
#define AMDIL_COMBINE_BOTTLENECK_H

#include "Target/AMDIL/SSA/graph.h"

/* By rank. Overwrites the depths of values. */
const Bottleneck *find_bottlenecks(Graph *graph);

#endif

/* Estimates of how a block will fill its ALU groups, and a way to fill them better. */
#ifndef AMDIL_COMBINE_CHAINS_H
#define AMDIL_COMBINE_CHAINS_H

#include "Target/AMDIL/Combine/graph.h"

/* By rank. */
const Bottleneck *find_bottlenecks(Graph *graph);

/* Starts each block's longest chains in the empty slots at the end of its dominator. The scheduler
 * works a block at a time, and the comparisons before a branch leave most slots empty. */
void start_chains_early(Graph *graph);

#endif

#ifndef AMDIL_COMBINE_PREAMBLE_H
#define AMDIL_COMBINE_PREAMBLE_H

#include "Target/AMDIL/SSA/graph.h"

/* Makes steps of the uniform instructions, as far as the preamble has room. Their users then read
 * constant buffer 0. Needs a simplified graph. */
void move_to_preamble(Graph *graph);

#endif

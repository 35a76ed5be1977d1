/* What a kernel cannot have if it is to share functions. */
#ifndef AMDIL_PREPARE_CALLS_UNSHAREABLE_H
#define AMDIL_PREPARE_CALLS_UNSHAREABLE_H

#include "Target/AMDIL/Prepare/Calls/graph.h"

/* By index: null, or what in the routine or its callees needs every call inlined, as a noun. */
const char **find_obstacles_to_sharing(Function *function, const CallGraph *graph);

#endif

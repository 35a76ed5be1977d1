/* A wavefront tests every guard of a run, though its lanes are mostly bound for a few. */
#ifndef AMDIL_STRUCTURE_GUARD_RUNS_H
#define AMDIL_STRUCTURE_GUARD_RUNS_H

#include "Target/AMDIL/Structure/tree.h"

/* Puts each long run under a tree of guards for ranges of targets. */
void nest_runs_of_guards(Arena *arena, Sequence *sequence);

#endif

/* Chooses the pointers of shared functions that are better replaced by what they point to. */
#ifndef AMDIL_PREPARE_CALLS_COPIED_PARAMETERS_H
#define AMDIL_PREPARE_CALLS_COPIED_PARAMETERS_H

#include "Target/AMDIL/Prepare/Calls/footprints.h"

/* Maps each such parameter to its Footprint. Its function does the same with a copy of those words,
 * if the written ones are copied back. `routines` has callers first. */
PointerMap choose_copied_parameters(Function *function, Routines routines);

#endif

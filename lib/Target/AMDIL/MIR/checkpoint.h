/* A copy of a function without phis, from which a further entry can go on.
 * It only saves time: where there is none, the same passes make the same function from the IR. */
#ifndef AMDIL_MIR_CHECKPOINT_H
#define AMDIL_MIR_CHECKPOINT_H

#include "Target/AMDIL/MIR/listing.h"

/* Replaces the module's last one. No value may have a channel. */
void save_checkpoint(Function *function, const Listing *listing);

/* Fills an empty function and its FunctionInfo. Returns false if it has no checkpoint. */
bool restore_checkpoint(Function *function);

#endif

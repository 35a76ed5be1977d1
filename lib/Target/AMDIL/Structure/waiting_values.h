/* While lanes wait for their guards, the values of every block that is waited for seem live at
 * once, though each lane holds only those of its own. */
#ifndef AMDIL_STRUCTURE_WAITING_VALUES_H
#define AMDIL_STRUCTURE_WAITING_VALUES_H

#include "Target/AMDIL/Structure/tree.h"

/* Among the values that are live into these blocks, gives one name to those that no lane holds at
 * the same time. Needs the CFG as it is without guards, numbered in its order, and no phis. */
void merge_waiting_values(Function *function, Blocks awaited);

#endif

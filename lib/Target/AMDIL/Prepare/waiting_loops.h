/* Lets a lock that is taken and released in one turn of a loop work under optimisation. */
#ifndef AMDIL_PREPARE_WAITING_LOOPS_H
#define AMDIL_PREPARE_WAITING_LOOPS_H

#include "Target/AMDIL/MIR/function.h"

/* An atomic operation, or a load that another work-item may be meant to change. */
bool sees_other_work_items(LLVMValueRef instruction);

/* For the whole module. Needs inlining to be done, and no pass to have changed the control flow. */
void keep_waiting_loops(Function *function);

#endif

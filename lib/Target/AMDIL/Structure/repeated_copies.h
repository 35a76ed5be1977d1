#ifndef AMDIL_STRUCTURE_REPEATED_COPIES_H
#define AMDIL_STRUCTURE_REPEATED_COPIES_H

#include "Target/AMDIL/MIR/function.h"

/* Needs a reducible CFG without phis. */
void drop_repeated_copies(Function *function);

#endif

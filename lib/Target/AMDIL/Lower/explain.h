/* Remarks on the accesses that are slower than they look. */
#ifndef AMDIL_LOWER_EXPLAIN_H
#define AMDIL_LOWER_EXPLAIN_H

#include "Target/AMDIL/Lower/lower.h"

/* Needs the accesses to have been ordered, and changes nothing. */
void explain_accesses(const Lowering *lowering);

#endif

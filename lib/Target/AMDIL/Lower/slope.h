/* How an address differs between work-items that are neighbours in x. This is a guess, as it takes
 * them to be in the same trip of each loop. */
#ifndef AMDIL_LOWER_SLOPE_H
#define AMDIL_LOWER_SLOPE_H

#include "Target/AMDIL/Lower/sums.h"

enum { LOCAL_ID_GPR = 0 };

/* In bytes; 0 if it is not known. */
int32_t slope_along_x(Sums *sums, Operand address);

#endif

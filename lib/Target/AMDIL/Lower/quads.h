/* Stores that four neighbouring lanes make together, in three steps of amdil-lower. */
#ifndef AMDIL_LOWER_QUADS_H
#define AMDIL_LOWER_QUADS_H

#include "Target/AMDIL/Lower/lower.h"

typedef struct Quads Quads;

/* Sets is_for_quad. Returns null if there is nothing to do. */
Quads *choose_quad_stores(Lowering *lowering);
/* In place of lower_global_write. The pseudo must then stay, to keep its operands alive. */
void lower_quad_store(Lowering *lowering, Access *store);
/* Once the graph has been stored. */
void share_quad_stores(const Quads *quads);

#endif

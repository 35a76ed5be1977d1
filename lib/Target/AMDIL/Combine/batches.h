/* How many trips of a loop are best run together. */
#ifndef AMDIL_COMBINE_BATCHES_H
#define AMDIL_COMBINE_BATCHES_H

#include "Target/AMDIL/SSA/counted_loop.h"

enum {
    MAX_BATCH_TRIPS = 8,
    MAX_BATCH_SIZE = 256, /* In instructions. */
};

/* Copies of a loop's body. It starts if `sure` trips are left; the others each test for themselves.
 */
typedef struct {
    uint32_t trips, sure;
} Batch;

/* The first repeats while it can. Each other runs at most once, and the loop itself takes the rest.
 */
typedef struct {
    Batch items[3];
    uint32_t count;
} Batches;

/* None if the loop is best left as it is. */
Batches choose_batches(const CountedLoop *loop);

#endif

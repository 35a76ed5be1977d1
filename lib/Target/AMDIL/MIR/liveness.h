/* Which values are live where blocks begin and end, on the CFG that one lane follows. */
#ifndef AMDIL_MIR_LIVENESS_H
#define AMDIL_MIR_LIVENESS_H

#include "Target/AMDIL/MIR/listing.h"

typedef VECTOR(uint32_t) ValueSet; /* In rising order. */

/* By block number. A phi's source is live out of its predecessor; its result is not live in.
 * Equal sets may have the same items, so none may be changed. */
typedef struct {
    ValueSet *in, *out;
} Liveness;

/* Knowledge from elsewhere: a value below `value_count` that is live out of a block but not in
 * the block's set (if it has one) is dead within the block. */
typedef struct {
    const ValueSet **sets;
    uint32_t value_count;
} LivenessCeiling;

/* Takes time in proportion to the size of its result. `ceiling` may be null. */
Liveness analyse_liveness(Function *function, const Listing *listing,
                          const LivenessCeiling *ceiling);

bool set_contains(const ValueSet *set, uint32_t value);

#endif

/* An index that may be absent. Zeroed memory holds none, so a new table needs no filling. */
#ifndef AMDIL_SUPPORT_MAYBE_INDEX_H
#define AMDIL_SUPPORT_MAYBE_INDEX_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t plus_one;
} MaybeIndex;

#define NO_INDEX ((MaybeIndex){0})

static inline MaybeIndex some_index(uint32_t index) {
    return (MaybeIndex){index + 1};
}
static inline bool has_index(MaybeIndex maybe) {
    return maybe.plus_one;
}
/* UINT32_MAX if there is none. */
static inline uint32_t index_in(MaybeIndex maybe) {
    return maybe.plus_one - 1;
}
static inline bool is_index(MaybeIndex maybe, uint32_t index) {
    return index_in(maybe) == index;
}

/* Of the item that was last pushed on a VECTOR. */
#define LAST_INDEX(vector) some_index((vector).count - 1)

#endif

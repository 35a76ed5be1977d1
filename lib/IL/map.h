/* A hash table from numbers to pointers, in an arena. */
#ifndef AMDIL_IL_MAP_H
#define AMDIL_IL_MAP_H

#include "Support/arena.h"

/* Zeroed means empty. */
typedef struct {
    struct IlMapEntry *entries;
    uint32_t count, capacity;
} IlMap;

/* Null for a key that was never put. */
void *il_map_get(const IlMap *map, uint64_t key);
/* `value` is not null. */
void il_map_put(Arena *arena, IlMap *map, uint64_t key, void *value);

#endif

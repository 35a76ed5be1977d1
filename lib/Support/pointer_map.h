/* A hash map from pointers to pointers. It cannot be walked, so no output depends on addresses. */
#ifndef AMDIL_SUPPORT_POINTER_MAP_H
#define AMDIL_SUPPORT_POINTER_MAP_H

#include "Support/arena.h"

typedef struct {
    const void *key;
    void *value;
} PointerMapEntry;

/* Zeroed means empty. */
typedef struct {
    PointerMapEntry *entries;
    uint32_t count, capacity;
} PointerMap;

/* Null if absent. */
void *map_find(const PointerMap *map, const void *key);
void map_set(Arena *arena, PointerMap *map, const void *key, void *value);

/* The same for a map whose keys are numbers. */
static inline void *map_find_number(const PointerMap *map, uintptr_t key) {
    return map_find(map, (const void *)(key + 1));
}
static inline void map_set_number(Arena *arena, PointerMap *map, uintptr_t key, void *value) {
    map_set(arena, map, (const void *)(key + 1), value);
}

#endif

/* Open addressing with linear probing, at most half full. */
#include "Support/pointer_map.h"

enum { FIRST_CAPACITY = 32, GROWTH = 4 };

static PointerMapEntry *slot_of(const PointerMap *map, const void *key) {
    uint32_t index = (uint32_t)((uint64_t)(uintptr_t)key * 0x9e3779b97f4a7c15U >> 32);
    for (;; index++) {
        PointerMapEntry *entry = &map->entries[index & (map->capacity - 1)];
        if (entry->key == key || !entry->key)
            return entry;
    }
}

static void grow(Arena *arena, PointerMap *map) {
    PointerMap old = *map;
    map->capacity = old.capacity ? old.capacity * GROWTH : FIRST_CAPACITY;
    map->entries = ARENA_NEW(arena, PointerMapEntry, map->capacity);
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key)
            *slot_of(map, old.entries[i].key) = old.entries[i];
}

void *map_find(const PointerMap *map, const void *key) {
    return map->count ? slot_of(map, key)->value : NULL;
}

void map_set(Arena *arena, PointerMap *map, const void *key, void *value) {
    if (map->count * 2 >= map->capacity)
        grow(arena, map);
    PointerMapEntry *entry = slot_of(map, key);
    map->count += !entry->key;
    *entry = (PointerMapEntry){key, value};
}

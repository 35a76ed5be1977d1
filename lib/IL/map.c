/* Open addressing, at most half full. */
#include "IL/map.h"

typedef struct IlMapEntry {
    uint64_t key;
    void *value;
} Entry;

static Entry *find(const IlMap *map, uint64_t key) {
    uint64_t hash = (key ^ key >> 29) * 0x9e3779b97f4a7c15;
    for (uint32_t i = hash >> 32;; i++) {
        Entry *entry = &map->entries[i & (map->capacity - 1)];
        if (!entry->value || entry->key == key)
            return entry;
    }
}

void *il_map_get(const IlMap *map, uint64_t key) {
    return map->count ? find(map, key)->value : NULL;
}

void il_map_put(Arena *arena, IlMap *map, uint64_t key, void *value) {
    if (map->count * 2 >= map->capacity) {
        IlMap old = *map;
        map->capacity = old.capacity ? old.capacity * 2 : 16;
        map->entries = ARENA_NEW(arena, Entry, map->capacity);
        for (uint32_t i = 0; i < old.capacity; i++)
            if (old.entries[i].value)
                *find(map, old.entries[i].key) = old.entries[i];
    }
    Entry *entry = find(map, key);
    map->count += !entry->value;
    *entry = (Entry){key, value};
}

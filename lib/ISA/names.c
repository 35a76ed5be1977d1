/* Open addressing over FNV-1a, at most half full. */
#include "ISA/names.h"

#include <string.h>

enum { FIRST_CAPACITY = 16 };

static AmdilNameSlot *find_slot(const AmdilNames *names, const char *name) {
    uint32_t hash = 2166136261U;
    for (const char *c = name; *c; c++)
        hash = (hash ^ (uint8_t)*c) * 16777619U;
    for (uint32_t i = hash ^ hash >> 16;; i++) {
        AmdilNameSlot *slot = &names->slots[i & (names->capacity - 1)];
        if (!slot->name || strcmp(slot->name, name) == 0)
            return slot;
    }
}

static void grow(Arena *arena, AmdilNames *names) {
    AmdilNames old = *names;
    names->capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
    names->slots = ARENA_NEW(arena, AmdilNameSlot, names->capacity);
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.slots[i].name)
            *find_slot(names, old.slots[i].name) = old.slots[i];
}

bool amdil_add_name(Arena *arena, AmdilNames *names, const char *name, uint32_t value) {
    if (2 * names->count >= names->capacity)
        grow(arena, names);
    AmdilNameSlot *slot = find_slot(names, name);
    if (slot->name)
        return false;
    *slot = (AmdilNameSlot){name, value};
    names->count++;
    return true;
}

const uint32_t *amdil_find_name(const AmdilNames *names, const char *name) {
    const AmdilNameSlot *slot = names->count ? find_slot(names, name) : NULL;
    return slot && slot->name ? &slot->value : NULL;
}

/* A hash table from names to numbers, for symbols, labels and mnemonics. */
#ifndef AMDIL_ISA_NAMES_H
#define AMDIL_ISA_NAMES_H

#include "Support/arena.h"

#include <stdbool.h>

typedef struct {
    const char *name;
    uint32_t value;
} AmdilNameSlot;

/* Zeroed means empty. */
typedef struct {
    AmdilNameSlot *slots;
    uint32_t count, capacity;
} AmdilNames;

/* Keeps the pointer. False, and no change, if the name is there already. */
bool amdil_add_name(Arena *arena, AmdilNames *names, const char *name, uint32_t value);
/* Null if the name is not there. */
const uint32_t *amdil_find_name(const AmdilNames *names, const char *name);

#endif

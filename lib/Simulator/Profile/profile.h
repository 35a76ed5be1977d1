/* A launch's time, shared out among its source lines and among its clauses (docs/tuning.md). */
#ifndef AMDIL_SIMULATOR_PROFILE_PROFILE_H
#define AMDIL_SIMULATOR_PROFILE_PROFILE_H

#include "Simulator/simulator.h"

/* The model's units. Memory is bandwidth with channel conflicts, and waits are the longer of
 * latency and occupancy. */
typedef enum {
    COLUMN_ALU,
    COLUMN_LDS,
    COLUMN_FETCH,
    COLUMN_WRITE,
    COLUMN_L2,
    COLUMN_MEMORY,
    COLUMN_WAITS,
    COLUMN_COUNT,
} Column;

typedef struct {
    const char *name;
    uint64_t cycles; /* Its part of the launch's, which is its part of the busiest unit's. */
    uint64_t columns[COLUMN_COUNT];
    uint64_t slots_used, slots_offered; /* Only their ratio has a meaning. */
    uint32_t order;                     /* Decides between rows of equal cost. */
} ProfileRow;

/* Dearest first. Beyond MAX_PROFILE_ROWS, the last row stands for all the rest. */
typedef struct {
    ProfileRow *rows;
    uint32_t count;
} ProfileTable;

enum { MAX_PROFILE_ROWS = 24 };

typedef struct {
    const char *title;
    const SimStats *stats;
    ProfileRow total;
    ProfileTable lines, clauses; /* The first is empty if the code has no lines. */
} Profile;

/* amount * part / whole, to the nearest; 0 if there is no whole. */
static inline uint64_t in_proportion(uint64_t amount, uint64_t part, uint64_t whole) {
    return whole ? ((__uint128_t)amount * part + whole / 2) / whole : 0;
}

void sim_print_profile(FILE *out, const Profile *profile);
void sim_draw_profile(FILE *out, const Profile *profile);

#endif

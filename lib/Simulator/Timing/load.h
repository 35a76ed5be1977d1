/* The cycle model's state (docs/cycle-model.md). A work-group's load depends on no other group's,
 * but for the marks on lines, which only gather bits. So totals are the same in any order. */
#ifndef AMDIL_SIMULATOR_TIMING_LOAD_H
#define AMDIL_SIMULATOR_TIMING_LOAD_H

#include "Simulator/state.h"

enum {
    MAX_SIMDS = 64,
    MAX_CHANNELS = 8,
    LINE_BYTES = 64,
    TICKS = 1024, /* In a cycle. A channel takes no whole number of cycles over a line. */
    ROUNDS = 64,  /* That are told apart; later ones add to these in turn. */
    L1_SLOTS = 512,
    FILL_PARTS = 256,
};

/* ---- A launch ---- */

typedef _Atomic uint64_t LineMarks;

/* Images are given lines after those of the buffers. */
typedef struct {
    const uint8_t *data;
    uint32_t first_line;
} PlacedImage;

typedef struct {
    uint32_t resident_groups; /* On a SIMD, at most. */
    const char *occupancy_limit;
    uint32_t waves_on_chip; /* That run together. */
    uint32_t l1_share;      /* Lines for each of a SIMD's wavefronts. */
    uint32_t line_ticks;    /* For one channel. */
    PlacedImage *images;
    uint32_t image_count;
    LineMarks *_Atomic *pages; /* Each is made when it is first needed. */
    uint32_t page_count;
} Timing;

/* ---- A thread ---- */

/* How long a SIMD's units are busy, and how long its work-groups would take one at a time. */
typedef struct {
    uint64_t alu, lds_conflicts, fetch, write;
    uint64_t group_total, group_longest;
} SimdLoad;

/* In ticks. */
typedef struct {
    uint64_t cached; /* Memory's time for what L2 is asked for, if it all missed. */
    uint64_t direct; /* Its time for writes and uncached reads. */
    uint64_t write_path;
} ChannelLoad;

typedef struct {
    uint64_t l2_requests, direct_lines;
    uint64_t l2_fills;     /* Distinct pairs of a line and a period, in FILL_PARTS. */
    uint64_t cached_lines; /* Distinct lines that L2 is asked for. */
    uint64_t least_lines;  /* Distinct lines read, plus distinct lines written. */
} LineCounts;

typedef struct {
    uint64_t clause;     /* That last used it. */
    uint32_t line, used; /* `used` is L1's count of fills at that time. */
    uint8_t pieces;      /* A bit for each 16 bytes that it holds. */
} L1Slot;

/* What the running wavefront has in L1. */
typedef struct {
    const void *owner;
    uint64_t clause, owners_first_clause;
    uint32_t fills;
    L1Slot slots[L1_SLOTS];
} L1;

typedef struct {
    SimdLoad *simd, simds[MAX_SIMDS];
    uint64_t round;        /* The groups that fill the chip together are one. */
    uint32_t waves_before; /* In the round's earlier groups. */
    ChannelLoad channels[ROUNDS][MAX_CHANNELS];
    LineCounts lines;
    L1 l1;
    uint8_t listed_at[L1_SLOTS]; /* Where a line may be in the list of one instruction's. */
    uint32_t *lds_visits, lds_visit;
} Load;

#endif

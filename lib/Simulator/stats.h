/* What a launch did, and how long the cycle model says that it took (docs/cycle-model.md). */
#ifndef AMDIL_SIMULATOR_STATS_H
#define AMDIL_SIMULATOR_STATS_H

#include <stdint.h>

/* What can bound a launch. */
typedef enum {
    SIM_UNIT_ALU,
    SIM_UNIT_LDS_CONFLICTS, /* These add to the ALU's time. */
    SIM_UNIT_FETCHES,
    SIM_UNIT_WRITES,
    SIM_UNIT_L2,
    SIM_UNIT_BANDWIDTH,
    SIM_UNIT_CHANNEL_CONFLICTS, /* These add to the bandwidth's time. */
    SIM_UNIT_LATENCY,           /* The longest work-group. */
    SIM_UNIT_OCCUPANCY,         /* Too few work-groups are resident to hide each other's waits. */
    SIM_UNIT_COUNT,
} SimUnit;

extern const char *const amdil_sim_unit_names[SIM_UNIT_COUNT];

/* Instructions are counted once for each wavefront that executes them. */
typedef struct {
    uint64_t cycles;
    uint64_t unit_cycles[SIM_UNIT_COUNT]; /* What each would take if nothing else took time. */
    uint64_t least_cycles; /* To read and to write each line once, of those that it does. */
    uint64_t memory_bytes; /* That pass to and from memory. */
    uint64_t wavefronts;
    uint64_t cf_instructions, alu_groups, alu_instructions, fetches, memory_writes;
    uint64_t broken_precautions; /* Advice, and in upstream's code any precaution. */
    uint32_t gprs;
    uint32_t waves_per_simd;     /* The occupancy. */
    const char *occupancy_limit; /* "gprs", "lds", "groups" or "wavefronts"; null if nothing ran. */
} SimStats;

/* `part` ran after what `total` holds. */
void amdil_sim_add_stats(SimStats *total, const SimStats *part);
SimUnit amdil_sim_bound(const SimStats *stats);

#endif

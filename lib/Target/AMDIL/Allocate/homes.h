/* Chooses which of the values that cross blocks live in memory: those are "homed". */
#ifndef AMDIL_ALLOCATE_HOMES_H
#define AMDIL_ALLOCATE_HOMES_H

#include "Target/AMDIL/MIR/liveness.h"

/* What the values that stay in registers leave for those that come and go. */
enum { WORKING_ROOM = MAX_USES + MAX_DEFS + 4 };

/* A weight counts each instruction by how often it may run. */
typedef struct {
    uint64_t weight;     /* Of its reloads and spills, were it homed. */
    const Instr *recipe; /* Its only definition, if that is a recipe. */
    uint32_t definitions;
    MaybeIndex mentioned_in, defined_in; /* The last block that was found to do so. */
    bool crosses_blocks;
} Usage;

/* What a function asks of the registers, whatever the budget. */
typedef struct {
    Function *function;
    Listing listing;
    Liveness live;
    uint32_t *pressures; /* By block: the most values that are live at once. */
    uint32_t pressure;   /* The most in any block. */

    /* From weigh_values. */
    Usage *values;
    uint64_t *block_weights;
    uint64_t accesses; /* The weight of the fetches and writes. */
} Demand;

typedef struct {
    uint32_t budget;
    bool *stays;       /* By value: it crosses blocks in a register. */
    uint64_t accesses; /* An estimate of the weight of the spills and reloads. */
} Homes;

Demand measure_demand(Function *function);
void weigh_values(Demand *demand);

/* Needs the weights, and a budget above WORKING_ROOM. */
Homes choose_homes(const Demand *demand, uint32_t budget);

#endif

/* The state of translating one ALU clause, a group at a time. */
#ifndef AMDIL_SIMULATOR_CLAUSE_H
#define AMDIL_SIMULATOR_CLAUSE_H

#include "Simulator/Load/translate.h"

typedef struct {
    const AmdilAlu *alu; /* Null if the slot is empty. */
    RowId source[3];     /* With their modifiers applied. */
    RowId result;
    RowId condition; /* Of a PRED_SET or a KILL. */
    bool written;    /* `result` is the destination GPR itself. */
} Slot;

typedef struct {
    uint32_t pushed, popped;
    bool is_popping; /* When the group ends. */
} LdsQueue;

typedef struct {
    Translator *translator;
    const AmdilCf *cf;
    Slot slots[AMDIL_SLOT_COUNT];
    const Slot *current;
    const AmdilAlu *previous[AMDIL_SLOT_COUNT]; /* The last group's writes to GPRs. */
    RowId forwarded[AMDIL_SLOT_COUNT];          /* PV and PS. */
    RowId results;                              /* The first of this group's result rows. */
    RowId next_work;
    LdsQueue queues[2];
    uint32_t temporaries; /* A bit for each row that the clause has written. */
    bool sets_address;
} Clause;

static inline void select_slot(Clause *clause, const Slot *slot) {
    clause->current = slot;
    clause->translator->site = (uint32_t)(slot->alu - clause->cf->alu);
}

/* Appends a step for the current slot. The pointer lasts until the next is added. */
Step *sim_add_step(Clause *clause, StepKind kind, unsigned op, RowId result, RowId a, RowId b,
                   RowId c);
RowId sim_queue_row(Clause *clause, unsigned queue, uint32_t position);

/* Each translates the operation that starts at `slot`, and sets the results of all its slots. They
 * return how many that is. */
unsigned sim_translate_wide(Clause *clause, Slot *slot);
unsigned sim_translate_lds(Clause *clause, Slot *slot);

#endif

/* How many registers a function may have, and how many it wants. */
#ifndef AMDIL_REGISTERS_BUDGET_H
#define AMDIL_REGISTERS_BUDGET_H

#include "Target/AMDIL/MIR/liveness.h"

enum { MAX_SCRATCH_ELEMENTS = 8191 }; /* Of 16 bytes: SQ_LSTMP_RING_ITEMSIZE holds no more. */

/* What the scheduler may add to the most values that are live at once, where they are many. */
enum { SPARE_VALUES = 16 };

/* The GPRs that each work-item can have, in groups of this size, and the other way round. */
uint32_t gprs_for_group_size(const AmdilChip *chip, uint32_t size);
uint32_t group_size_for_gprs(const AmdilChip *chip, uint32_t gprs);

/* The GPRs that the entry being compiled may have. */
uint32_t gpr_allowance(Function *function);

/* A pass before amdil-spill says so when a choice of its own rests on that many being allowed. */
void count_on_gprs(Function *function, uint32_t gprs);

/* The GPRs within which an entry serves every work-group that its function may be given. */
uint32_t gprs_for_any_group(Function *function);

/* Whether scratch has room for the spills of an entry of `gprs`, were it held to fewer. */
bool has_room_for_more_spills(uint32_t scratch_bytes, uint32_t gprs);

/* What the arrays in registers take. */
typedef struct {
    uint32_t dwords, in_channel[4];
} ArraySpace;

ArraySpace array_space(Function *function, const Listing *listing);

/* How many values may be live at once within that many GPRs, with room for packing.
 * Each schedule that did not fit takes a quarter off. */
uint32_t value_budget(const Function *function, uint32_t gprs, uint32_t array_dwords);

/* The most values that are live at once, in the order as it stands. The arrays are by value:
 * `is_live` is all false before and after, and a null `counted` counts every value. */
uint32_t peak_pressure(const Listing *listing, const Liveness *live, uint32_t block, bool *is_live,
                       const bool *counted);
uint32_t function_pressure(Function *function, const Listing *listing, const Liveness *live);

#endif

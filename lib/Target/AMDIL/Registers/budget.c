#include "Target/AMDIL/Registers/budget.h"
#include "Target/AMDIL/ABI/kernel.h"
#include "Target/AMDIL/MIR/alu.h"
#include "Target/AMDIL/MIR/words.h"

/* What Mesa lets compute have of the chip's gpr_pool. */
enum { DRIVER_GPRS = 240 };

uint32_t gprs_for_group_size(const AmdilChip *chip, uint32_t size) {
    uint32_t waves = (size + chip->wave_size - 1) / chip->wave_size;
    return waves > 1 ? DRIVER_GPRS / waves : AMDIL_DISCARDED_GPR;
}

uint32_t group_size_for_gprs(const AmdilChip *chip, uint32_t gprs) {
    return (gprs > DRIVER_GPRS / 2 ? 1 : DRIVER_GPRS / gprs) * chip->wave_size;
}

static uint32_t gprs_for_required_size(Function *function) {
    const uint32_t *size = describe_kernel(function)->abi.required_group_size;
    return gprs_for_group_size(function->chip, size[0] * size[1] * size[2]);
}

uint32_t gprs_for_any_group(Function *function) {
    const Kernel *kernel = describe_kernel(function);
    return kernel->stage == STAGE_KERNEL && !kernel->abi.required_group_size[0]
               ? gprs_for_group_size(function->chip, AMDIL_MAX_GROUP_SIZE)
               : gprs_for_required_size(function);
}

uint32_t gpr_allowance(Function *function) {
    return function->info->when & AMDIL_WHEN_GROUP_IS_LARGER ? gprs_for_any_group(function)
                                                             : gprs_for_required_size(function);
}

void count_on_gprs(Function *function, uint32_t gprs) {
    function->info->gprs_counted_on = larger(function->info->gprs_counted_on, gprs);
}

/* All that the GPRs hold may have to be spilled, and as much again while the work goes on. */
bool has_room_for_more_spills(uint32_t scratch_bytes, uint32_t gprs) {
    return scratch_bytes / 16 + 2 * gprs <= MAX_SCRATCH_ELEMENTS;
}

ArraySpace array_space(Function *function, const Listing *listing) {
    VECTOR(bool) seen = {0};
    ArraySpace space = {0};
    FOR_EACH_ITEM(line, listing->lines) {
        const Instr *access = &line->instr;
        if (!is_array_access(access))
            continue;
        VECTOR_RESERVE(&function->arena, seen, access->array.number + 1);
        uint32_t added = seen.items[access->array.number] ? 0 : access->array.length;
        seen.items[access->array.number] = true;
        space.dwords += added;
        space.in_channel[array_channel(access)] += added;
    }
    return space;
}

uint32_t value_budget(const Function *function, uint32_t gprs, uint32_t array_dwords) {
    uint32_t budget = 4 * gprs > array_dwords ? (4 * gprs - array_dwords) * 7 / 8 : 0;
    for (uint32_t i = 0; i < function->info->failed_schedules; i++)
        budget = budget * 3 / 4;
    return budget;
}

uint32_t peak_pressure(const Listing *listing, const Liveness *live, uint32_t block, bool *is_live,
                       const bool *counted) {
    uint32_t pressure = 0;
    FOR_EACH_ITEM(value, live->out[block]) {
        is_live[*value] = true;
        pressure += !counted || counted[*value];
    }
    uint32_t peak = pressure;
    FOR_EACH_LINE_BACKWARD(line, listing, block) {
        FOR_EACH_DEF(def, &line->instr)
            if (is_value(*def) && is_live[def->value]) {
                is_live[def->value] = false;
                pressure -= !counted || counted[def->value];
            }
        FOR_EACH_USE(use, &line->instr)
            if (is_value(*use) && !is_live[use->value]) {
                is_live[use->value] = true;
                pressure += !counted || counted[use->value];
            }
        peak = pressure > peak ? pressure : peak;
    }
    FOR_EACH_ITEM(value, live->in[block])
        is_live[*value] = false;
    return peak;
}

uint32_t function_pressure(Function *function, const Listing *listing, const Liveness *live) {
    bool *is_live = ARENA_NEW(&function->arena, bool, listing->value_count);
    uint32_t peak = 0;
    for (uint32_t block = 0; block < listing->block_count; block++) {
        uint32_t pressure = peak_pressure(listing, live, block, is_live, NULL);
        peak = pressure > peak ? pressure : peak;
    }
    return peak;
}

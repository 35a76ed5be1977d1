/* The cycle model's parameters: their defaults, each chip's own, and how they are set. */
#include "ISA/product.h"
#include "Simulator/machine.h"

#include <stdlib.h>

enum { MAX_COST = 1000000 };

SimCostModel amdil_sim_default_costs(void) {
    return (SimCostModel){.alu_issue = 4,
                          .alu_latency = 8,
                          .clause_switch = 40,
                          .fetch_issue = 16,
                          .write_issue = 16,
                          .memory_latency = 450,
                          .cached_rat_factor = 3,
                          .write_path = 36,
                          .row_cycle = 31,
                          .efficiency = 84,
                          .l1_bytes = 8192,
                          .gpr_pool = amdil_default_chip()->gpr_pool,
                          .groups_per_simd = 8};
}

static const struct {
    const char *name;
    size_t offset;
} parameters[] = {
#define PARAMETER(name) {#name "=", offsetof(SimCostModel, name)}
    PARAMETER(alu_issue),   PARAMETER(alu_latency),       PARAMETER(clause_switch),
    PARAMETER(fetch_issue), PARAMETER(write_issue),       PARAMETER(memory_latency),
    PARAMETER(lds_banks),   PARAMETER(cached_rat_factor), PARAMETER(gpr_pool),
    PARAMETER(simds),       PARAMETER(groups_per_simd),   PARAMETER(waves_per_simd),
    PARAMETER(write_path),  PARAMETER(row_cycle),         PARAMETER(efficiency),
    PARAMETER(l1_bytes),    PARAMETER(l2_bytes),          PARAMETER(channels),
    PARAMETER(bandwidth),
#undef PARAMETER
};

static bool is_power_of_two_or_zero(uint32_t value, uint32_t most) {
    return value <= most && !(value & (value - 1));
}

static bool are_valid(const SimCostModel *costs) {
    return costs->simds <= MAX_SIMDS && is_power_of_two_or_zero(costs->lds_banks, LANES) &&
           is_power_of_two_or_zero(costs->channels, MAX_CHANNELS) && costs->efficiency &&
           costs->efficiency <= 100;
}

/* Returns the end of the setting, or null. */
static const char *apply_setting(SimCostModel *costs, const char *setting) {
    for (size_t i = 0; i < COUNT_OF(parameters); i++) {
        size_t length = strlen(parameters[i].name);
        if (strncmp(setting, parameters[i].name, length))
            continue;
        char *end;
        unsigned long value = strtoul(setting + length, &end, 10);
        memcpy((char *)costs + parameters[i].offset, &(uint32_t){value}, sizeof(uint32_t));
        return end > setting + length && value <= MAX_COST ? end : NULL;
    }
    return NULL;
}

bool amdil_sim_set_costs(SimCostModel *costs, const char *settings) {
    SimCostModel changed = *costs;
    while (*settings) {
        settings = apply_setting(&changed, settings);
        if (!settings || (*settings && *settings != ','))
            return false;
        settings += *settings == ',';
    }
    if (!are_valid(&changed))
        return false;
    *costs = changed;
    return true;
}

static void fill_in(uint32_t *cost, uint32_t chips_own) {
    if (!*cost)
        *cost = chips_own;
}

bool sim_choose_costs(SimCostModel *costs, const SimCostModel *given, const AmdilChip *chip) {
    enum { MOST_WAVES_ON_SIMD = 32 };
    const AmdilProduct *product = amdil_product(chip);
    *costs = given ? *given : amdil_sim_default_costs();
    fill_in(&costs->simds, chip->simd_count);
    fill_in(&costs->waves_per_simd,
            alu_min_uint(product->wavefronts / chip->simd_count, MOST_WAVES_ON_SIMD));
    fill_in(&costs->lds_banks, product->lds_banks);
    fill_in(&costs->l2_bytes, product->l2_bytes);
    fill_in(&costs->channels, product->channels);
    fill_in(&costs->bandwidth, product->bandwidth);
    return are_valid(costs);
}

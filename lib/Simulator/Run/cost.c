/* The cycle model's parameters, occupancy, and how a SIMD's load becomes its time. */
#include "ISA/verify.h"
#include "Simulator/machine.h"

#include <stdlib.h>

enum { LDS_UNIT = 1024, MAX_COST = 1000000 };

SimCostModel amdil_sim_default_costs(void) {
    return (SimCostModel){.alu_issue = 4,
                          .alu_latency = 8,
                          .clause_switch = 40,
                          .fetch_issue = 16,
                          .write_issue = 16,
                          .memory_latency = 450,
                          .lds_banks = 32,
                          .cached_rat_factor = 5,
                          .gpr_pool = amdil_default_chip()->gpr_pool,
                          .groups_per_simd = 8,
                          .waves_per_simd = 32};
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
#undef PARAMETER
};

bool sim_costs_are_valid(const SimCostModel *costs) {
    uint32_t banks = costs->lds_banks;
    return costs->simds <= MAX_SIMDS && banks && banks <= LANES && !(banks & (banks - 1));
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
    if (!sim_costs_are_valid(&changed))
        return false;
    *costs = changed;
    return true;
}

uint32_t sim_items_that_fit(const SimProgram *program) {
    AmdilResources resources = {program->gprs, program->is_unmarked ? 0 : program->stack_size, 0};
    return amdil_items_that_fit(program->chip, resources);
}

uint32_t amdil_sim_largest_group(const SimProgram *program) {
    return alu_min_uint(sim_items_that_fit(program), AMDIL_MAX_GROUP_SIZE);
}

uint32_t sim_resident_groups(const Dispatch *dispatch, uint32_t waves) {
    const SimCostModel *costs = &dispatch->costs;
    uint32_t groups = alu_min_uint(costs->groups_per_simd, costs->waves_per_simd / waves);
    if (dispatch->program->gprs)
        groups = alu_min_uint(groups, costs->gpr_pool / (dispatch->program->gprs * waves));
    if (dispatch->state->local_bytes)
        groups =
            alu_min_uint(groups, dispatch->program->chip->lds_bytes / LDS_UNIT /
                                     ((dispatch->state->local_bytes + LDS_UNIT - 1) / LDS_UNIT));
    return alu_max_uint(groups, 1);
}

static uint64_t larger(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

void sim_add_load(SimdLoad *total, const SimdLoad *part) {
    total->alu += part->alu;
    total->fetch += part->fetch;
    total->write += part->write;
    total->group_total += part->group_total;
    total->group_longest = larger(total->group_longest, part->group_longest);
}

/* The units overlap, and resident groups hide each other's waits, so the tightest bound wins. */
uint64_t sim_cycles(const SimdLoad *load, uint32_t resident_groups) {
    uint64_t busy = larger(load->alu, larger(load->fetch, load->write));
    return larger(busy, larger(load->group_total / resident_groups, load->group_longest));
}

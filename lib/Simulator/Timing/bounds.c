/* Before a launch, how many work-groups run together. After it, how long each unit was busy. The
 * units overlap, and resident groups hide each other's waits, so the busiest gives the time. */
#include "ISA/product.h"
#include "Simulator/machine.h"

enum { LDS_UNIT = 1024 };

const char *const amdil_sim_unit_names[SIM_UNIT_COUNT] = {
    [SIM_UNIT_ALU] = "alu",
    [SIM_UNIT_LDS_CONFLICTS] = "lds_conflicts",
    [SIM_UNIT_FETCHES] = "fetches",
    [SIM_UNIT_WRITES] = "writes",
    [SIM_UNIT_L2] = "l2",
    [SIM_UNIT_BANDWIDTH] = "bandwidth",
    [SIM_UNIT_CHANNEL_CONFLICTS] = "channel_conflicts",
    [SIM_UNIT_LATENCY] = "latency",
    [SIM_UNIT_OCCUPANCY] = "occupancy",
};

static void raise_to(uint64_t *most, uint64_t value) {
    if (value > *most)
        *most = value;
}

/* ---- Occupancy ---- */

static void limit_groups(Timing *timing, uint32_t groups, const char *cause) {
    if (groups < timing->resident_groups) {
        timing->resident_groups = alu_max_uint(groups, 1);
        timing->occupancy_limit = cause;
    }
}

void sim_prepare_timing(Dispatch *dispatch, uint64_t groups, Arena *arena) {
    const SimCostModel *costs = &dispatch->costs;
    const SimProgram *program = dispatch->program;
    Timing *timing = &dispatch->timing;
    uint32_t waves = sim_waves_in_group(dispatch);
    uint32_t lds_units = (dispatch->state->local_bytes + LDS_UNIT - 1) / LDS_UNIT;
    *timing = (Timing){.resident_groups = UINT32_MAX};
    limit_groups(timing, costs->groups_per_simd, "groups");
    limit_groups(timing, costs->waves_per_simd / waves, "wavefronts");
    if (program->gprs)
        limit_groups(timing, costs->gpr_pool / (program->gprs * waves), "gprs");
    if (lds_units)
        limit_groups(timing, program->chip->lds_bytes / LDS_UNIT / lds_units, "lds");

    uint32_t room = timing->resident_groups * costs->simds;
    uint32_t together = groups < room ? alu_max_uint((uint32_t)groups, 1) : room;
    timing->waves_on_chip = together * waves;
    timing->l1_share =
        costs->l1_bytes / LINE_BYTES / ((together + costs->simds - 1) / costs->simds * waves);
    /* Bandwidth is in GB/s, and efficiency in hundredths. */
    timing->line_ticks = (uint32_t)((uint64_t)TICKS * LINE_BYTES * costs->channels *
                                    amdil_product(program->chip)->clock_mhz /
                                    (10ULL * costs->bandwidth * costs->efficiency));
    sim_place_lines(timing, dispatch->state, arena);
}

/* ---- After a launch ---- */

void sim_add_load(Load *total, const Load *part) {
    for (unsigned i = 0; i < MAX_SIMDS; i++) {
        SimdLoad *simd = &total->simds[i];
        simd->alu += part->simds[i].alu;
        simd->lds_conflicts += part->simds[i].lds_conflicts;
        simd->fetch += part->simds[i].fetch;
        simd->write += part->simds[i].write;
        simd->group_total += part->simds[i].group_total;
        raise_to(&simd->group_longest, part->simds[i].group_longest);
    }
    for (unsigned round = 0; round < ROUNDS; round++) {
        for (unsigned i = 0; i < MAX_CHANNELS; i++) {
            total->channels[round][i].cached += part->channels[round][i].cached;
            total->channels[round][i].direct += part->channels[round][i].direct;
            total->channels[round][i].write_path += part->channels[round][i].write_path;
        }
    }
    total->lines.l2_requests += part->lines.l2_requests;
    total->lines.direct_lines += part->lines.direct_lines;
    total->lines.l2_fills += part->lines.l2_fills;
    total->lines.cached_lines += part->lines.cached_lines;
    total->lines.least_lines += part->lines.least_lines;
}

static void time_simds(const Dispatch *dispatch, const Load *load, uint64_t *cycles) {
    for (const SimdLoad *simd = load->simds; simd < load->simds + dispatch->costs.simds; simd++) {
        if (simd->alu + simd->lds_conflicts >
            cycles[SIM_UNIT_ALU] + cycles[SIM_UNIT_LDS_CONFLICTS]) {
            cycles[SIM_UNIT_ALU] = simd->alu;
            cycles[SIM_UNIT_LDS_CONFLICTS] = simd->lds_conflicts;
        }
        raise_to(&cycles[SIM_UNIT_FETCHES], simd->fetch);
        raise_to(&cycles[SIM_UNIT_WRITES], simd->write);
        raise_to(&cycles[SIM_UNIT_LATENCY], simd->group_longest);
        raise_to(&cycles[SIM_UNIT_OCCUPANCY], simd->group_total / dispatch->timing.resident_groups);
    }
}

/* Each line misses once. In a later period it misses again, unless it is in the part of all the
 * launch's lines that L2 has room for. */
static uint64_t l2_misses(const LineCounts *lines, uint64_t room) {
    if (lines->cached_lines <= room)
        return lines->cached_lines;
    uint64_t fills = lines->l2_fills / FILL_PARTS;
    fills = fills < lines->l2_requests ? fills : lines->l2_requests;
    return fills - (fills - lines->cached_lines) * room / lines->cached_lines;
}

static void time_memory(const Dispatch *dispatch, const Load *load, SimStats *stats) {
    const LineCounts *lines = &load->lines;
    uint64_t channels = dispatch->costs.channels, *cycles = stats->unit_cycles;
    uint64_t misses = l2_misses(lines, dispatch->costs.l2_bytes / LINE_BYTES);
    uint64_t memory = 0, write_path = 0;
    for (unsigned round = 0; round < ROUNDS; round++) {
        uint64_t busiest = 0, busiest_path = 0;
        for (unsigned i = 0; i < channels; i++) {
            const ChannelLoad *channel = &load->channels[round][i];
            uint64_t missed =
                channel->cached ? (__uint128_t)channel->cached * misses / lines->l2_requests : 0;
            raise_to(&busiest, missed + channel->direct);
            raise_to(&busiest_path, channel->write_path);
        }
        memory += busiest;
        write_path += busiest_path;
    }
    uint64_t moved = misses + lines->direct_lines, line_ticks = dispatch->timing.line_ticks;
    uint64_t even = moved * line_ticks / channels;
    stats->memory_bytes = moved * LINE_BYTES;
    stats->least_cycles = lines->least_lines * line_ticks / channels / TICKS;
    cycles[SIM_UNIT_L2] = lines->l2_requests / channels;
    cycles[SIM_UNIT_BANDWIDTH] = even / TICKS;
    cycles[SIM_UNIT_CHANNEL_CONFLICTS] = memory > even ? (memory - even) / TICKS : 0;
    raise_to(&cycles[SIM_UNIT_WRITES], write_path / TICKS);
}

static uint64_t with_conflicts(const SimStats *stats, SimUnit unit) {
    bool has_conflicts = unit == SIM_UNIT_ALU || unit == SIM_UNIT_BANDWIDTH;
    return stats->unit_cycles[unit] + (has_conflicts ? stats->unit_cycles[unit + 1] : 0);
}

static SimUnit busiest_unit(const SimStats *stats) {
    SimUnit busiest = SIM_UNIT_ALU;
    for (SimUnit unit = 0; unit < SIM_UNIT_COUNT; unit++)
        if (with_conflicts(stats, unit) > with_conflicts(stats, busiest))
            busiest = unit;
    return busiest;
}

SimUnit amdil_sim_bound(const SimStats *stats) {
    SimUnit unit = busiest_unit(stats);
    bool mostly_conflicts = with_conflicts(stats, unit) > 2 * stats->unit_cycles[unit];
    return mostly_conflicts ? unit + 1 : unit;
}

void sim_count_cycles(const Dispatch *dispatch, const Load *load, SimStats *stats) {
    time_simds(dispatch, load, stats->unit_cycles);
    time_memory(dispatch, load, stats);
    stats->cycles = with_conflicts(stats, busiest_unit(stats));
    stats->gprs = dispatch->program->gprs;
    stats->waves_per_simd = dispatch->timing.resident_groups * sim_waves_in_group(dispatch);
    stats->occupancy_limit = dispatch->timing.occupancy_limit;
}

void amdil_sim_add_stats(SimStats *total, const SimStats *part) {
    total->cycles += part->cycles;
    for (SimUnit unit = 0; unit < SIM_UNIT_COUNT; unit++)
        total->unit_cycles[unit] += part->unit_cycles[unit];
    total->least_cycles += part->least_cycles;
    total->memory_bytes += part->memory_bytes;
    total->wavefronts += part->wavefronts;
    total->cf_instructions += part->cf_instructions;
    total->alu_groups += part->alu_groups;
    total->alu_instructions += part->alu_instructions;
    total->fetches += part->fetches;
    total->memory_writes += part->memory_writes;
    total->broken_precautions += part->broken_precautions;
    if (!part->occupancy_limit)
        return;
    total->gprs = part->gprs;
    total->waves_per_simd = part->waves_per_simd;
    total->occupancy_limit = part->occupancy_limit;
}

/* What instructions cost the wavefront that runs them, and its SIMD's units. */
#include "Simulator/machine.h"

void sim_begin_group(Worker *worker) {
    const Dispatch *dispatch = worker->dispatch;
    Load *load = &worker->load;
    load->simd = &load->simds[worker->group % dispatch->costs.simds];
    uint32_t together = dispatch->costs.simds * dispatch->timing.resident_groups;
    load->round = worker->group / together;
    load->waves_before = worker->group % together * sim_waves_in_group(dispatch);
    load->l1.owner = NULL;
}

void sim_end_group(Worker *worker, uint64_t cycles) {
    SimdLoad *simd = worker->load.simd;
    simd->group_total += cycles;
    if (cycles > simd->group_longest)
        simd->group_longest = cycles;
}

void sim_charge_alu_clause(Wave *wave, uint64_t groups) {
    const SimCostModel *costs = &wave->dispatch->costs;
    wave->cycles += costs->clause_switch + groups * costs->alu_latency;
    wave->worker->load.simd->alu += groups * costs->alu_issue;
    sim_tally(wave, TALLY_RUNS, 1);
}

void sim_charge_fetch_clause(Wave *wave, uint64_t fetches) {
    const SimCostModel *costs = &wave->dispatch->costs;
    Load *load = &wave->worker->load;
    wave->cycles += fetches * costs->fetch_issue + costs->clause_switch + costs->memory_latency;
    load->simd->fetch += fetches * costs->fetch_issue;
    sim_tally(wave, TALLY_RUNS, 1);
    load->l1.clause++;
    if (load->l1.owner != wave)
        load->l1.owners_first_clause = load->l1.clause;
    load->l1.owner = wave;
}

void sim_charge_write_issue(Wave *wave, const Write *write) {
    const SimCostModel *costs = &wave->dispatch->costs;
    uint64_t issue = (uint64_t)costs->write_issue * (write->cached ? costs->cached_rat_factor : 1);
    wave->cycles += issue;
    wave->worker->load.simd->write += issue;
    sim_tally(wave, TALLY_WRITE_CYCLES, issue);
}

/* ---- LDS banks ---- */

/* How many more turns than one the busiest bank needs, to serve half a wavefront. */
static uint32_t extra_turns(Worker *worker, const uint32_t addresses[LANES / 2]) {
    uint32_t bank_mask = worker->dispatch->costs.lds_banks - 1, most = 0;
    uint32_t *visits = worker->load.lds_visits, visit = ++worker->load.lds_visit;
    uint8_t turns[LANES] = {0};
    for (unsigned lane = 0; lane < LANES / 2; lane++) {
        uint32_t dword = addresses[lane] / 4;
        if (visits[dword] != visit) {
            visits[dword] = visit;
            most = alu_max_uint(most, turns[dword & bank_mask]++);
        }
    }
    return most;
}

/* A half that reads no more dwords than there are banks, side by side, has no conflict. */
VECTORIZED static bool is_compact(const uint32_t addresses[LANES / 2], uint32_t banks) {
    uint32_t lowest = UINT32_MAX, highest = 0;
    for (unsigned lane = 0; lane < LANES / 2; lane++) {
        lowest = alu_min_uint(lowest, addresses[lane]);
        highest = alu_max_uint(highest, addresses[lane]);
    }
    return highest / 4 - lowest / 4 < banks;
}

void sim_charge_lds(Wave *wave, const uint32_t addresses[LANES], LaneMask lanes) {
    const SimCostModel *costs = &wave->dispatch->costs;
    for (unsigned first = 0; first < LANES; first += LANES / 2) {
        uint32_t active = (uint32_t)(lanes >> first), own[LANES / 2];
        const uint32_t *half = addresses + first;
        if (!active || is_compact(half, costs->lds_banks))
            continue;
        if (~active) {
            for (unsigned lane = 0; lane < LANES / 2; lane++)
                own[lane] = half[active >> lane & 1 ? lane : first_lane(active)];
            half = own;
        }
        uint64_t cycles = (uint64_t)extra_turns(wave->worker, half) * costs->alu_issue / 2;
        wave->cycles += cycles;
        wave->worker->load.simd->lds_conflicts += cycles;
        sim_tally(wave, TALLY_LDS_CYCLES, cycles);
    }
}

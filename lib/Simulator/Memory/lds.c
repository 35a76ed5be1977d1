/* Local memory: bounds, undefined bytes and atomics. */
#include "Simulator/machine.h"

uint32_t sim_update(Update update, uint32_t old, uint32_t first, uint32_t second) {
    switch (update) {
    case UPDATE_NONE: return old;
    case UPDATE_ADD: return old + first;
    case UPDATE_SUB: return old - first;
    case UPDATE_RSUB: return first - old;
    case UPDATE_INC: return old >= first ? 0 : old + 1;
    case UPDATE_DEC: return old == 0 || old > first ? first : old - 1;
    case UPDATE_MIN_INT: return alu_min_int(old, first);
    case UPDATE_MAX_INT: return alu_max_int(old, first);
    case UPDATE_MIN_UINT: return alu_min_uint(old, first);
    case UPDATE_MAX_UINT: return alu_max_uint(old, first);
    case UPDATE_AND: return old & first;
    case UPDATE_OR: return old | first;
    case UPDATE_XOR: return old ^ first;
    case UPDATE_MSKOR: return (old & ~second) | first;
    case UPDATE_CMPXCHG: return old == second ? first : old;
    case UPDATE_STORE: break;
    }
    return first;
}

static void check_addresses(const Wave *wave, const Step *step, LaneMask lanes,
                            uint32_t addresses[LANES]) {
    uint32_t bytes = step->lds.bytes, size = wave->dispatch->state->local_bytes;
    uint64_t reach = (uint64_t)step->lds.offset + bytes;
    Spread spread = sim_spread(addresses, address_lanes(wave, step->source[0], lanes), lanes);
    if (spread.highest + reach > size || spread.any_bits % bytes) {
        FOR_LANES_IN(lane, lanes) {
            if (addresses[lane] + reach > size)
                sim_fault(wave, LANE_BIT(lane), "local-bounds",
                          "%u bytes at 0x%x lie outside the %u of local memory", bytes,
                          addresses[lane] + step->lds.offset, size);
            if (addresses[lane] % bytes)
                sim_fault(wave, LANE_BIT(lane), "alignment", "%u bytes at local address 0x%x",
                          bytes, addresses[lane]);
        }
    }
    if (step->lds.offset)
        FOR_ALL_LANES(lane)
            addresses[lane] += step->lds.offset;
}

/* The array has room for a whole dword at its last byte. */
ALU_INLINE uint32_t load(const uint8_t *memory, uint32_t address) {
    uint32_t value;
    memcpy(&value, memory + address, sizeof value);
    return value;
}

static void read_lanes(const Worker *worker, const Step *step, const uint32_t addresses[LANES],
                       Row *result, LaneMask lanes) {
    const uint8_t *values = worker->lds, *unknown = worker->lds_unknown;
    uint32_t any_unknown = 0, width = 8 * step->lds.bytes;
    for (unsigned lane = 0; lane < LANES; lane++) {
        uint32_t address = addresses[lane];
        result->lane[lane] = load(values, address);
        any_unknown |= load(unknown, address);
    }
    result->undefined = ~lanes;
    if (width == 32 && !any_unknown)
        return;
    FOR_LANES_IN(lane, lanes) {
        uint32_t *value = &result->lane[lane], bits = load(unknown, addresses[lane]);
        if (width < 32 && step->lds.is_signed) {
            *value = alu_extract_signed(*value, 0, width);
            bits = alu_extract_signed(bits, 0, width);
        } else if (width < 32) {
            *value = alu_extract_unsigned(*value, 0, width);
            bits = alu_extract_unsigned(bits, 0, width);
        }
        set_unknown_bits(result, lane, bits);
    }
}

ALU_INLINE void write_lanes(Worker *worker, const uint32_t addresses[LANES], const Row *data,
                            LaneMask lanes, unsigned bytes) {
    uint8_t *values = worker->lds, *unknown = worker->lds_unknown;
    bool defined = !(data->undefined & lanes);
    FOR_LANES_IN(lane, lanes) {
        uint32_t address = addresses[lane], bits = defined ? 0 : unknown_bits(data, lane);
        memcpy(values + address, &data->lane[lane], bytes);
        memcpy(unknown + address, &bits, bytes);
    }
}

static void update_lanes(Wave *wave, const Step *step, const uint32_t addresses[LANES],
                         LaneMask lanes) {
    Worker *worker = wave->worker;
    const Row *first = source_row(wave, step->source[1]),
              *second = source_row(wave, step->source[2]);
    FOR_LANES_IN(lane, lanes) {
        uint32_t address = addresses[lane];
        uint32_t old = load(worker->lds, address), unknown = load(worker->lds_unknown, address);
        if (step->lds.returns) {
            wave->rows[step->result].lane[lane] = old;
            set_unknown_bits(&wave->rows[step->result], lane, unknown);
        }
        uint32_t value = sim_update(step->op, old, first->lane[lane], second->lane[lane]);
        if (step->op == UPDATE_STORE)
            unknown = unknown_bits(first, lane);
        else if (step->op == UPDATE_MSKOR)
            unknown = (unknown & ~second->lane[lane]) | unknown_bits(first, lane) |
                      unknown_bits(second, lane);
        else
            unknown = alu_mask(unknown | unknown_bits(first, lane) | unknown_bits(second, lane));
        memcpy(worker->lds + address, &value, sizeof value);
        memcpy(worker->lds_unknown + address, &unknown, sizeof unknown);
    }
}

void sim_run_lds(Wave *wave, const Step *step, LaneMask lanes) {
    if (step->lds.returns)
        set_undefined(&wave->rows[step->result], ~0ULL, ~0ULL);
    if (!lanes)
        return;
    alignas(32) uint32_t addresses[LANES];
    check_addresses(wave, step, lanes, addresses);
    sim_charge_lds(wave, addresses, lanes);
    const Row *data = source_row(wave, step->source[1]);
    if (step->op == UPDATE_NONE)
        read_lanes(wave->worker, step, addresses, &wave->rows[step->result], lanes);
    else if (step->op != UPDATE_STORE || step->lds.returns)
        update_lanes(wave, step, addresses, lanes);
    else if (step->lds.bytes == 4)
        write_lanes(wave->worker, addresses, data, lanes, 4);
    else
        write_lanes(wave->worker, addresses, data, lanes, step->lds.bytes);
}

#include "ISA/read_ports.h"

enum { CYCLES = 3, CHANNELS = 4, VECTOR_SWIZZLES = 6, TRANS_SWIZZLES = 4 };

static const uint8_t source_cycles[2][VECTOR_SWIZZLES][3] = {
    {{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}},
    {{2, 1, 0}, {1, 2, 2}, {2, 1, 2}, {2, 2, 1}},
};

/* 1 + the GPR that each port reads, or 0. */
typedef struct {
    uint32_t gpr[CYCLES][CHANNELS];
} Ports;

static bool uses_port(const AmdilReader *reader, int index) {
    const AmdilRead *first = &reader->sources[0], *source = &reader->sources[index];
    bool repeats_first = index == 1 && !reader->in_trans && first->kind == AMDIL_READ_GPR &&
                         first->gpr == source->gpr && first->channel == source->channel;
    return source->kind == AMDIL_READ_GPR && !repeats_first;
}

/* Slot t spends its first cycles on its constants. */
static bool trans_is_in_time(const AmdilReader *reader, const uint8_t *cycles) {
    int constants = 0;
    for (int i = 0; i < 3; i++)
        constants += reader->sources[i].kind == AMDIL_READ_CONSTANT;
    for (int i = 0; i < 3; i++) {
        AmdilReadKind kind = reader->sources[i].kind;
        if ((kind == AMDIL_READ_GPR || kind == AMDIL_READ_FORWARDED) && cycles[i] < constants)
            return false;
    }
    return constants < 3;
}

static bool reserve(Ports *ports, const AmdilReader *reader, const uint8_t *cycles) {
    for (int i = 0; i < 3; i++) {
        int queue = (int)reader->sources[i].kind - AMDIL_READ_QUEUE_A;
        if (queue >= 0 && cycles[i] != queue)
            return false;
        if (!uses_port(reader, i))
            continue;
        uint32_t *port = &ports->gpr[cycles[i]][reader->sources[i].channel];
        if (*port && *port != reader->sources[i].gpr + 1)
            return false;
        *port = reader->sources[i].gpr + 1;
    }
    return !reader->in_trans || trans_is_in_time(reader, cycles);
}

/* Names the ports that a swizzle takes, so that swizzles which take the same are tried once. */
static uint32_t footprint(const AmdilReader *reader, const uint8_t *cycles) {
    uint32_t code = 0;
    for (int i = 0; i < 3; i++)
        code = code * CYCLES + (uses_port(reader, i) ? cycles[i] : 0);
    return 1U << code;
}

static bool search(AmdilReader *readers, uint32_t count, const Ports *taken) {
    if (!count)
        return true;
    AmdilReader *reader = &readers[count - 1];
    uint32_t tried = 0;
    for (int swizzle = 0; swizzle < (reader->in_trans ? TRANS_SWIZZLES : VECTOR_SWIZZLES);
         swizzle++) {
        const uint8_t *cycles = source_cycles[reader->in_trans][swizzle];
        Ports ports = *taken;
        if ((reader->is_given && swizzle != reader->bank_swizzle) ||
            (tried && tried & footprint(reader, cycles)) || !reserve(&ports, reader, cycles))
            continue;
        if (search(readers, count - 1, &ports)) {
            reader->bank_swizzle = (uint8_t)swizzle;
            return true;
        }
        tried |= footprint(reader, cycles);
    }
    return false;
}

/* Most groups that fail do so here, before any search. */
static bool has_enough_ports(const AmdilReader *readers, uint32_t count) {
    Ports seen = {0};
    for (const AmdilReader *reader = readers; reader != readers + count; reader++)
        for (const AmdilRead *read = reader->sources; read != reader->sources + 3; read++) {
            if (read->kind != AMDIL_READ_GPR)
                continue;
            int cycle = 0;
            while (cycle < CYCLES && seen.gpr[cycle][read->channel] &&
                   seen.gpr[cycle][read->channel] != read->gpr + 1)
                cycle++;
            if (cycle == CYCLES)
                return false;
            seen.gpr[cycle][read->channel] = read->gpr + 1;
        }
    return true;
}

/* A scheduler adds one instruction at a time, and the others can mostly stay as they were. */
static bool solve_last_alone(AmdilReader *readers, uint32_t count) {
    Ports ports = {0};
    for (const AmdilReader *reader = readers; reader + 1 < readers + count; reader++)
        if (reader->bank_swizzle >= (reader->in_trans ? TRANS_SWIZZLES : VECTOR_SWIZZLES) ||
            !reserve(&ports, reader, source_cycles[reader->in_trans][reader->bank_swizzle]))
            return false;
    return search(readers + count - 1, 1, &ports);
}

bool amdil_solve_bank_swizzles(AmdilReader *readers, uint32_t count) {
    if (!count || solve_last_alone(readers, count))
        return true;
    return has_enough_ports(readers, count) && search(readers, count, &(Ports){0});
}

/* Remembers what a work-group wrote to the pool, to catch accesses that the hardware would not
 * order after those writes. Memory itself is always up to date.
 *
 * Two accesses must be ordered if one wavefront makes both or a barrier lies between them. Any
 * other pair is a race in the source, which no compiler could have prevented. */
#include "Simulator/machine.h"

struct WriteRecord {
    uint32_t dword, generation;
    uint32_t waits, barriers; /* The writer's counts at the time. */
    uint8_t wave;
    uint8_t written; /* A bit for each byte, ever. */
    uint8_t recent;  /* The bytes that the other members describe. */
    bool cached, acknowledged;
};

enum { FIRST_CAPACITY = 1024 };

/* Neighbouring dwords stay neighbours, as lanes mostly write side by side. */
static WriteRecord *find(const WriteLog *log, uint32_t dword) {
    uint32_t index = (uint32_t)((dword >> 4) * 0x9e3779b97f4a7c15 >> 36) << 4 | (dword & 15);
    for (;; index += 17) {
        WriteRecord *record = &log->records[index & (log->capacity - 1)];
        if (record->generation != log->generation || record->dword == dword)
            return record;
    }
}

static void grow(Worker *worker) {
    WriteLog old = worker->log, *log = &worker->log;
    log->capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
    log->records = ARENA_NEW(&worker->arena, WriteRecord, log->capacity);
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.records[i].generation == old.generation)
            *find(log, old.records[i].dword) = old.records[i];
}

void sim_reset_log(Worker *worker) {
    WriteLog *log = &worker->log;
    log->count = 0;
    if (!++log->generation) { /* The counter wrapped, so old records would look new. */
        log->capacity = 0;
        log->generation = 1;
    }
}

static bool must_follow(const Wave *wave, const WriteRecord *record) {
    return record->wave == wave->number || record->barriers != wave->worker->barriers;
}

static bool is_pending(const Wave *wave, const WriteRecord *record) {
    const Wave *writer = &wave->worker->waves[record->wave];
    uint32_t waits = (uint32_t)(writer == wave ? wave->waits : writer->waits_at_barrier);
    return !record->acknowledged || (int32_t)(waits - record->waits) <= 0;
}

void sim_log_write(Wave *wave, unsigned lane, uint32_t dword, unsigned bytes, const Write *write) {
    WriteLog *log = &wave->worker->log;
    if (2 * log->count >= log->capacity)
        grow(wave->worker);
    WriteRecord *record = find(log, dword);
    unsigned written = bytes, recent = bytes;
    if (record->generation != log->generation) {
        log->count++;
    } else {
        bool pending = must_follow(wave, record) && is_pending(wave, record);
        if (record->cached != write->cached)
            sim_old_form(wave, LANE_BIT(lane), "write-path",
                         "an earlier write to 0x%x went %s the RAT cache", 4 * dword,
                         record->cached ? "through" : "past");
        written |= record->written;
        if (pending && record->acknowledged == write->acknowledged)
            recent |= record->recent;
    }
    *record = (WriteRecord){
        dword,   log->generation, (uint32_t)wave->waits, wave->worker->barriers, wave->number,
        written, recent,          write->cached,         write->acknowledged};
}

void sim_check_read(const Wave *wave, unsigned lane, uint32_t address, unsigned size, bool cached,
                    bool was_cached) {
    const WriteLog *log = &wave->worker->log;
    uint32_t bytes = ((1U << size) - 1) << address % 4;
    for (uint32_t dword = address / 4; bytes; dword++, bytes >>= 4) {
        const WriteRecord *record = find(log, dword);
        if (record->generation != log->generation || !must_follow(wave, record))
            continue;
        if (record->recent & bytes && is_pending(wave, record))
            sim_precaution(wave, LANE_BIT(lane), "missing-ack",
                           "the write to 0x%x has not been acknowledged", 4 * dword);
        else if (record->written & bytes && cached)
            sim_precaution(wave, LANE_BIT(lane), "stale-cache",
                           "0x%x was written, and the cache may hold its old value", 4 * dword);
        else if (record->written & bytes && was_cached)
            sim_old_form(wave, LANE_BIT(lane), "stale-cache",
                         "0x%x was written, and a cached read nearby may have left the old "
                         "value for this one",
                         4 * dword);
    }
}

#include "Target/AMDIL/Combine/batches.h"

#include "Target/AMDIL/MIR/pseudos.h"

#include <stdlib.h>

enum {
    /* What a batch fetches is all in registers at once, and more of those mean fewer wavefronts. */
    MAX_HELD_DWORDS = 32,
    /* Accesses that move by no more than this share a fetch or a write with the next trip's. */
    MAX_MERGING_STEP = 12,
};

/* Of one trip. */
typedef struct {
    uint32_t size, fetches, held_dwords, local_reads;
    bool needs_one_block; /* To merge accesses, tell streams apart, or read images together. */
    bool must_stay;
    VECTOR(Instr) loads, stores; /* Of the pool. */
} Work;

static void note_access(const CountedLoop *loop, Work *work, const Instr *access) {
    AddressSpace space = access->memory.space;
    work->must_stay |= access->memory.flags & MEMORY_VOLATILE;
    work->local_reads += space == SPACE_LOCAL && access->op == OP_LOAD;
    if (space == SPACE_LOCAL || space == SPACE_PRIVATE)
        return;
    Operand step = step_of(loop, access->uses[LOAD_ADDRESS]);
    work->needs_one_block |=
        (is_imm(step) && step.value && llabs((int32_t)step.value) <= MAX_MERGING_STEP) ||
        access->memory.flags & MEMORY_STREAMS;
    if (access->op == OP_STORE) {
        /* A byte or a short fills a GPR with its mask, until the batch's writes go. */
        work->held_dwords += access->memory.bytes < 4 ? 4 : 0;
        VECTOR_PUSH(&loop->function->arena, work->stores, *access);
        return;
    }
    work->fetches++;
    work->held_dwords += (access->memory.bytes + 3) / 4;
    if (space == SPACE_GLOBAL && !(access->memory.flags & MEMORY_INVARIANT))
        VECTOR_PUSH(&loop->function->arena, work->loads, *access);
}

static void note_instr(const CountedLoop *loop, Work *work, const Instr *instr) {
    bool has_result = is_value(instr->defs[0]);
    work->size +=
        instr->op != OP_PHI && !(has_result && motion_of(loop, instr->defs[0]) == INVARIANT);
    switch (instr->op) {
    case OP_LOAD:
    case OP_STORE: note_access(loop, work, instr); break;
    case OP_IMAGE_LOAD:
        work->fetches++;
        work->needs_one_block = true;
        FOR_EACH_DEF(def, instr)
            work->held_dwords += is_value(*def);
        break;
    case OP_ATOMIC:
        work->must_stay |= instr->atomic.space == SPACE_GLOBAL && has_result &&
                           mir_use_count(loop->function->mir, instr->defs[0].value, 1);
        break;
    case OP_FENCE:
    case OP_BARRIER:
    case OP_KEEP_ROLLED: work->must_stay = true; break;
    default: break;
    }
}

/* Whether amdil-lower is bound to make the load wait for the store of the trip before. */
static bool must_wait(const CountedLoop *loop, const Instr *load, const Instr *store) {
    bool are_tested_apart = (load->memory.flags ^ store->memory.flags) & MEMORY_STREAMS;
    if (are_tested_apart || !origins_may_alias(load->memory.origin, store->memory.origin))
        return false;
    Operand address = load->uses[LOAD_ADDRESS];
    return load->memory.origin != store->memory.origin || motion_of(loop, address) != LINEAR ||
           motion_of(loop, store->uses[STORE_ADDRESS]) != LINEAR ||
           !(is_imm(step_of(loop, address)) ||
             loop->function->info->when & AMDIL_WHEN_STRIDES_ARE_SMALL);
}

static Work measure_trip(const CountedLoop *loop) {
    Work work = {0};
    FOR_EACH_ITEM(block, loop->blocks)
        FOR_EACH_INSTR(handle, *block) {
            Instr instr;
            mir_read(handle, &instr);
            note_instr(loop, &work, &instr);
        }
    FOR_EACH_ITEM(load, work.loads)
        FOR_EACH_ITEM(store, work.stores)
            work.must_stay |= must_wait(loop, load, store);
    return work;
}

Batches choose_batches(const CountedLoop *loop) {
    Work work = measure_trip(loop);
    Batches batches = {0};
    /* Only fetches overlap across a branch. Local reads take turns, so many leave no gaps. */
    if (work.must_stay ||
        (!work.fetches && (loop->blocks.count > 1 || work.local_reads >= MAX_BATCH_TRIPS)))
        return batches;
    uint32_t trips = MAX_BATCH_TRIPS;
    while (trips * work.size > MAX_BATCH_SIZE || trips * work.held_dwords > MAX_HELD_DWORDS)
        trips /= 2;
    /* A trip that is left over pays a latency of its own, so smaller batches follow. With room for
     * a trip that may not run, fewer are needed, but that trip has a block of its own. */
    bool is_exact = work.needs_one_block || !work.fetches;
    /* Without a fetch, a small batch saves less than its test costs. */
    uint32_t least = work.fetches || work.needs_one_block ? 2 : work.local_reads ? 4 : trips;
    for (; trips > 1 && (!batches.count || trips >= least); trips /= 2)
        batches.items[batches.count++] = (Batch){trips, is_exact ? trips : trips - trips / 4};
    return batches;
}

/* Shows that a read of the pool misses the writes before it, in earlier trips of loops too.
 *
 * The search goes backward from the read, and rewrites its address through each phi. When it comes
 * to a loop's header for the second time, the address has moved by one trip's step. If every step
 * is upward and the read lies above every write that was passed, further trips only add to the
 * distance; likewise downward. Addresses wrap, so every trip must also make an access that moves in
 * step: each of its addresses is valid, and so below 2^31. */
#include "Target/AMDIL/Lower/lower.h"

enum { MAX_VISITS = 64, MAX_ACCESSES_PASSED = 512, MAX_DOMINATORS = 32 };

/* The read's address at the start of a block. */
typedef struct {
    uint32_t rank;
    bool is_far; /* A loop's header lies between here and the read. */
    Sum address;
    bool is_finished; /* So the search can come to the block again only by another way up. */
} Visit;

typedef struct {
    Lowering *lowering;
    const Access *read;
    uint32_t first_rank; /* The search ends at the end of this block. */
    Visit visits[MAX_VISITS];
    uint32_t visit_count, accesses_passed;
    bool is_above, is_below; /* All the far writes. */
    bool rises, falls;
    uint32_t moving_loop;
    bool has_several_moving_loops, moves_with_another_buffer;
    uint32_t strides;
} Search;

static Sum address_of(Lowering *lowering, const Access *access) {
    Sum sum = sum_of(&lowering->sums, access->address.base);
    sum.constant += access->address.offset;
    return sum;
}

static bool misses(Distance from_write, const Access *write, const Access *read) {
    return leads_by(from_write, (int32_t)write->bytes) ||
           trails_by(from_write, (int32_t)read->bytes);
}

/* Only a further entry can count on strides. The first asks for one. */
static bool may_count_on(const Lowering *lowering, uint32_t strides) {
    FunctionInfo *info = lowering->graph.function->info;
    if (strides && !(info->when & AMDIL_WHEN_STRIDES_ARE_SMALL)) {
        info->wishes |= AMDIL_WHEN_STRIDES_ARE_SMALL;
        return false;
    }
    info->strides |= strides;
    return true;
}

bool misses_in_same_trip(Lowering *lowering, const Access *read, const Access *write) {
    Sum from = address_of(lowering, write), to = address_of(lowering, read);
    Distance distance = distance_between(&from, &to);
    return are_tested_apart(read, write) ||
           (misses(distance, write, read) && may_count_on(lowering, distance.stride));
}

static bool pass_write(Search *search, const Access *write, const Visit *visit) {
    const Cfg *cfg = &search->lowering->graph.cfg;
    if (are_tested_apart(search->read, write) && search->first_rank == cfg->dominator[visit->rank])
        return true;
    Sum from = address_of(search->lowering, write);
    Distance distance = distance_between(&from, &visit->address);
    search->strides |= distance.stride;
    search->is_above &= !visit->is_far || leads_by(distance, (int32_t)write->bytes);
    search->is_below &= !visit->is_far || trails_by(distance, (int32_t)search->read->bytes);
    return misses(distance, write, search->read);
}

static bool block_moves_in_step(Search *search, uint32_t rank, const Visit *header) {
    Lowering *lowering = search->lowering;
    bool is_in_another_buffer = false;
    for (uint32_t i = lowering->first_access[rank];
         i < lowering->first_access[rank + 1] && search->accesses_passed++ < MAX_ACCESSES_PASSED;
         i++) {
        const Access *access = lowering->accesses.items[i];
        if (is_fence(access) || (access->space != SPACE_GLOBAL && access->space != SPACE_CONSTANT))
            continue;
        Sum address = address_of(lowering, access);
        Distance distance = distance_between(&address, &header->address);
        if (distance.is_known) {
            search->strides |= distance.stride;
            return true;
        }
        Sum difference = sum_difference(address, &header->address);
        is_in_another_buffer |= sum_loop_depth(&lowering->graph, &difference) == 0;
    }
    search->moves_with_another_buffer |= is_in_another_buffer;
    return is_in_another_buffer;
}

/* In the header, or in the only block that goes back to it. */
static bool has_access_in_step(Search *search, const Visit *header) {
    const Graph *graph = &search->lowering->graph;
    MirBlock *entry, *latch;
    return block_moves_in_step(search, header->rank, header) ||
           (find_ways_in(graph, header->rank, &entry, &latch) &&
            block_moves_in_step(search, rank_of(&graph->cfg, latch), header));
}

/* Whether what is found from `earlier` also stands for `visit`, of the same block. */
static bool covers(Search *search, const Visit *earlier, const Visit *visit, bool is_header) {
    if (!earlier->address.is_known)
        return true;
    Distance step = distance_between(&earlier->address, &visit->address);
    if (is_zero(step))
        return earlier->is_far || !visit->is_far;
    if (!is_header || !(leads_by(step, 0) || trails_by(step, 0)) ||
        !has_access_in_step(search, earlier))
        return false;
    bool *moves = leads_by(step, 0) ? &search->rises : &search->falls;
    if (earlier->is_finished && !*moves)
        return false;
    *moves = true;
    search->strides |= step.stride;
    search->has_several_moving_loops |= search->moving_loop && search->moving_loop != visit->rank;
    search->moving_loop = visit->rank;
    return true;
}

static bool search_block(Search *search, Visit visit, uint32_t end);

static bool search_predecessors(Search *search, Visit visit) {
    Lowering *lowering = search->lowering;
    const Graph *graph = &lowering->graph;
    bool is_header = graph->loops.innermost[visit.rank] == visit.rank;
    if (visit.rank < lowering->first_hazard)
        return true;
    visit.is_far |= is_header;
    for (const Visit *old = search->visits; old != search->visits + search->visit_count; old++) {
        if (old->rank != visit.rank)
            continue;
        if (covers(search, old, &visit, is_header))
            return true;
        if (is_header && !old->is_finished)
            visit.address = (Sum){0};
    }
    if (search->visit_count == MAX_VISITS)
        return false;
    Visit *own = &search->visits[search->visit_count++];
    *own = visit;
    MirBlock *block = graph->cfg.blocks[visit.rank];
    for (uint32_t i = mir_predecessor_count(block); i--;) {
        MirBlock *previous = mir_predecessor(block, i);
        uint32_t rank = rank_of(&graph->cfg, previous);
        if (rank != search->first_rank &&
            !search_block(search,
                          (Visit){rank, visit.is_far,
                                  .address = sum_before(&lowering->sums, &visit.address, visit.rank,
                                                        previous)},
                          lowering->first_access[rank + 1]))
            return false;
    }
    return own->is_finished = true;
}

/* Goes up from just before access number `end`. */
static bool search_block(Search *search, Visit visit, uint32_t end) {
    const Lowering *lowering = search->lowering;
    while (end-- > lowering->first_access[visit.rank]) {
        const Access *access = lowering->accesses.items[end];
        if (search->accesses_passed++ >= MAX_ACCESSES_PASSED || is_fence(access) ||
            takes_signal(access))
            return false;
        if (access->writes && access->classes & search->read->classes &&
            !pass_write(search, access, &visit))
            return false;
    }
    return search_predecessors(search, visit);
}

static bool is_clear_since(Lowering *lowering, uint32_t index, uint32_t first_rank) {
    const Access *read = lowering->accesses.items[index];
    Search search = {lowering, read, first_rank, .is_above = true, .is_below = true};
    if (!search_block(&search,
                      (Visit){read->node->rank, false, .address = address_of(lowering, read)},
                      index))
        return false;
    bool has_far_writes = !(search.is_above && search.is_below);
    if (has_far_writes && search.has_several_moving_loops && search.moves_with_another_buffer)
        return false;
    return (search.is_above || !search.rises) && (search.is_below || !search.falls) &&
           may_count_on(lowering, search.strides);
}

/* Failing the whole function, since the earliest block that leads into a loop: the read's own, one
 * around it, or one before it, as the batches of an unrolled loop are. */
static void find_clear_stretch(Lowering *lowering, uint32_t index) {
    const Graph *graph = &lowering->graph;
    Access *read = lowering->accesses.items[index];
    read->is_always_clear = is_clear_since(lowering, index, UNREACHED);
    uint32_t rank = read->node->rank, loop = graph->loops.innermost[rank];
    for (uint32_t steps = 0; !read->is_always_clear && rank && steps < MAX_DOMINATORS; steps++) {
        loop = rank == loop ? graph->loops.parent[loop] : loop;
        rank = graph->cfg.dominator[rank];
        if (!lowering->loop_entries[rank].leads_into_loop || graph->loops.innermost[rank] != loop)
            continue;
        if (!is_clear_since(lowering, index, rank))
            return;
        read->clear_since = &lowering->loop_entries[rank];
    }
}

static void survey_blocks(Lowering *lowering) {
    const Graph *graph = &lowering->graph;
    for (uint32_t rank = 1; rank < graph->cfg.count; rank++)
        if (graph->loops.innermost[rank] == rank)
            lowering->loop_entries[graph->cfg.dominator[rank]].leads_into_loop = true;
    lowering->first_hazard = graph->cfg.count;
    FOR_EACH_ITEM(at, lowering->accesses) {
        if (!((*at)->writes && (*at)->classes) && !is_fence(*at) && !takes_signal(*at))
            continue;
        uint32_t rank = (*at)->node->rank;
        for (uint32_t loop = graph->loops.innermost[rank]; loop != UNREACHED;
             loop = graph->loops.parent[loop])
            rank = loop;
        lowering->first_hazard = smaller(lowering->first_hazard, rank);
    }
}

void tell_trips_apart(Lowering *lowering) {
    const Graph *graph = &lowering->graph;
    uint32_t written = 0;
    bool repeats = false, signals = false;
    survey_blocks(lowering);
    for (uint32_t i = 0; i < lowering->accesses.count; i++) {
        const Access *access = lowering->accesses.items[i];
        signals |= takes_signal(access);
        if (access->space != SPACE_GLOBAL || is_fence(access) || !access->classes)
            continue;
        uint32_t depth = graph->loops.depth[access->node->rank];
        if (access->writes)
            written |= access->classes;
        else if (!access->is_volatile && (depth || access->classes & written))
            find_clear_stretch(lowering, i);
        if (depth) {
            Sum address = address_of(lowering, access);
            repeats |= sum_loop_depth(graph, &address) < depth;
        }
    }
    /* Nothing may leave a loop that waits for another work-item. */
    graph->function->info->repeats_an_access = repeats && !signals;
}

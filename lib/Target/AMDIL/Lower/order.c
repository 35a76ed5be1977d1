/* Writes to global and scratch memory are asynchronous, and the fetch cache does not see them.
 *
 * A forward analysis finds, for each alias class, whether a write may be on its way and whether
 * one may have happened at all. The first calls for WAIT_ACK before a read or a fence; the second
 * for uncached reads. A read that misses the writes of its loop waits before the loop, if at all.
 * A backward analysis then marks the writes that a wait is for. */
#include "Target/AMDIL/Lower/lower.h"

#include <string.h>

enum { RECENT_WRITES = 24, UNRESTRICTED_CLASS = 1, GLOBAL_CLASSES = (1 << GLOBAL_CLASS_COUNT) - 1 };

/* Masks of classes. */
typedef struct {
    uint32_t pending, dirty;
} Hazards;

typedef struct {
    Hazards anywhere; /* At addresses that are no longer known. */
    const Access *recent[RECENT_WRITES];
    bool is_pending[RECENT_WRITES];
    uint32_t recent_count;
} State;

typedef struct {
    Lowering *lowering;
    uint32_t read, written; /* The classes that some access reads, or writes. */
} Ordering;

void emit_wait(Graph *graph, uint32_t classes) {
    add_node(graph, &(Instr){OP_WAIT_ACK, .wait.order = classes});
}

static void add_hazards(Hazards *hazards, const Access *write, bool is_pending) {
    hazards->dirty |= write->classes;
    hazards->pending |= is_pending ? write->classes : 0;
}

static void forget_addresses(State *state) {
    while (state->recent_count--)
        add_hazards(&state->anywhere, state->recent[state->recent_count],
                    state->is_pending[state->recent_count]);
    state->recent_count = 0;
}

static Hazards hazards_for(const State *state, const Access *access) {
    Hazards hazards = state->anywhere;
    for (uint32_t i = 0; i < state->recent_count; i++)
        if (access->space != SPACE_GLOBAL || !are_disjoint_accesses(state->recent[i], access))
            add_hazards(&hazards, state->recent[i], state->is_pending[i]);
    return hazards;
}

static uint32_t wait_for(State *state, uint32_t classes) {
    state->anywhere.pending &= ~classes;
    for (uint32_t i = 0; i < state->recent_count; i++)
        state->is_pending[i] &= (state->recent[i]->classes & ~classes) != 0;
    return classes;
}

/* The hardware has one counter, so one wait also serves the reads of other classes. */
static uint32_t wait_to_read(const Ordering *ordering, State *state, uint32_t pending,
                             uint32_t classes) {
    return wait_for(state, pending & classes ? pending & ordering->read : 0);
}

/* A fence also keeps the scheduler from moving accesses across it, so it always waits. After it,
 * as after anything else that can take a signal, other work-items' writes may be seen. */
static void pass_fence(const Ordering *ordering, State *state, Access *fence) {
    forget_addresses(state);
    uint32_t classes = fence->classes;
    if (fence->node->instr.op == OP_BARRIER)
        classes &= state->anywhere.pending;
    fence->waits_for = wait_for(state, classes);
    if (fence->space == SPACE_GLOBAL)
        state->anywhere.dirty |= ordering->written;
}

static void pass_access(const Ordering *ordering, State *state, Access *access) {
    /* Writes that may meet take the same path, which keeps them in order. */
    Hazards hazards = {0};
    if (access->clear_since)
        hazards.dirty = access->clear_since->dirty;
    else if (access->reads && access->node->instr.op != OP_ATOMIC && !access->is_always_clear)
        hazards = hazards_for(state, access);
    access->waits_for = wait_to_read(ordering, state, hazards.pending, access->classes);
    access->is_uncached = access->is_volatile || (hazards.dirty & access->classes);
    if (takes_signal(access))
        state->anywhere.dirty |= ordering->written;
    if (!access->writes)
        return;
    if (state->recent_count == RECENT_WRITES)
        forget_addresses(state);
    state->is_pending[state->recent_count] = !access->has_result;
    state->recent[state->recent_count++] = access;
}

static Hazards pass_block(const Ordering *ordering, uint32_t rank, Hazards at_entry) {
    const Lowering *lowering = ordering->lowering;
    State state;
    state.anywhere = at_entry;
    state.recent_count = 0;
    for (uint32_t i = lowering->first_access[rank]; i < lowering->first_access[rank + 1]; i++) {
        Access *access = lowering->accesses.items[i];
        if (is_fence(access))
            pass_fence(ordering, &state, access);
        else if (access->classes)
            pass_access(ordering, &state, access);
    }
    forget_addresses(&state);
    LoopEntry *entry = &lowering->loop_entries[rank];
    entry->waits_for = wait_to_read(ordering, &state, state.anywhere.pending, entry->read);
    entry->dirty = state.anywhere.dirty;
    return state.anywhere;
}

/* The states at entry only grow, so the last pass over each block is the one that holds. */
static void place_waits(const Ordering *ordering) {
    const Graph *graph = &ordering->lowering->graph;
    Hazards *at_entry = ARENA_NEW(&graph->function->arena, Hazards, graph->cfg.count);
    for (bool again = true; again;) {
        again = false;
        for (uint32_t rank = 0; rank < graph->cfg.count; rank++) {
            Hazards at_exit = pass_block(ordering, rank, at_entry[rank]);
            for (uint32_t i = mir_successor_count(graph->cfg.blocks[rank]); i--;) {
                uint32_t next = rank_of(&graph->cfg, mir_successor(graph->cfg.blocks[rank], i));
                Hazards old = at_entry[next];
                at_entry[next] =
                    (Hazards){old.pending | at_exit.pending, old.dirty | at_exit.dirty};
                again |= next <= rank && memcmp(&old, &at_entry[next], sizeof old);
            }
        }
    }
}

/* Calls `step` on each access from last to first, with a mask that flows backward. */
static void flow_backward(const Ordering *ordering,
                          uint32_t (*step)(const Ordering *, Access *, uint32_t after)) {
    const Lowering *lowering = ordering->lowering;
    const Cfg *cfg = &lowering->graph.cfg;
    uint32_t *at_exit = ARENA_NEW(&lowering->graph.function->arena, uint32_t, cfg->count);
    for (bool again = true; again;) {
        again = false;
        for (uint32_t rank = cfg->count; rank--;) {
            uint32_t mask = at_exit[rank] | lowering->loop_entries[rank].waits_for;
            for (uint32_t i = lowering->first_access[rank + 1]; i-- > lowering->first_access[rank];)
                mask = step(ordering, lowering->accesses.items[i], mask);
            for (uint32_t i = mir_predecessor_count(cfg->blocks[rank]); i--;) {
                uint32_t previous = rank_of(cfg, mir_predecessor(cfg->blocks[rank], i));
                again |= previous >= rank && (mask & ~at_exit[previous]);
                at_exit[previous] |= mask;
            }
        }
    }
}

/* The mask has the classes that are accessed later, and above them those that are read later.
 * A barrier orders only the first. Programs rely on a local barrier to order the second as well,
 * as it does on other GPUs; the read would have had to wait in any case. */
static uint32_t note_later_classes(const Ordering *ordering, Access *access, uint32_t later) {
    if (is_fence(access)) {
        bool is_global = access->space == SPACE_GLOBAL;
        uint32_t ordered = is_global ? later : later >> ORDER_CLASSES;
        if (access->node->instr.op == OP_FENCE)
            ordered = is_global ? GLOBAL_CLASSES : 0;
        access->classes = ordering->written & GLOBAL_CLASSES & ordered;
        return later;
    }
    bool may_signal = access->is_volatile || access->node->instr.op == OP_ATOMIC;
    if (may_signal && access->space == SPACE_GLOBAL)
        later |= GLOBAL_CLASSES;
    return later | access->classes | (access->reads ? access->classes << ORDER_CLASSES : 0);
}

static uint32_t mark_acknowledged(const Ordering *ordering, Access *access, uint32_t awaited) {
    (void)ordering;
    access->is_acknowledged = access->classes & awaited;
    return awaited | access->waits_for;
}

static uint32_t global_classes(Origin origin) {
    if (origin_kind(origin) == ORIGIN_RESTRICT_ARGUMENT)
        return 2U << origin_number(origin) % (GLOBAL_CLASS_COUNT - 1);
    return origin_kind(origin) == ORIGIN_ARGUMENT ? UNRESTRICTED_CLASS : GLOBAL_CLASSES;
}

/* Scratch regions come with their classes. What nothing writes is left in no class. */
static void assign_classes(Ordering *ordering) {
    const Lowering *lowering = ordering->lowering;
    for (uint32_t i = 0; i < lowering->accesses.count; i++) {
        Access *access = lowering->accesses.items[i];
        if (access->merged_into || is_fence(access))
            continue;
        if (access->space == SPACE_GLOBAL)
            access->classes = global_classes(access->origin);
        ordering->written |= access->writes ? access->classes : 0;
        ordering->read |= access->reads ? access->classes : 0;
        access->is_uncached = access->is_volatile;
    }
    for (uint32_t i = 0; i < lowering->accesses.count; i++)
        lowering->accesses.items[i]->classes &= ordering->written;
}

static bool writes_pool(const Access *access) {
    return access->space == SPACE_GLOBAL && access->writes && !access->merged_into &&
           !is_fence(access);
}

/* Dwords go faster past the RAT cache, but atomics, bytes and shorts must go through it, and
 * nothing keeps the two paths coherent. So a store follows any write that it may meet into the
 * cache. */
static void choose_write_paths(const Lowering *lowering) {
    for (uint32_t cached = 0, before = ~0U; cached != before;) {
        before = cached;
        FOR_EACH_ITEM(at, lowering->accesses) {
            Access *write = *at;
            if (!writes_pool(write))
                continue;
            write->is_cacheless = !write->reads && write->bytes >= 4 && !(write->classes & cached);
            cached |= write->is_cacheless ? 0 : write->classes;
        }
    }
}

static bool reads_pool(const Access *access) {
    return (access->space == SPACE_GLOBAL || access->space == SPACE_CONSTANT) && !access->writes &&
           !access->merged_into;
}

/* An uncached read may only drop its line from the cache afterwards, and so find what a cached read
 * left there. So all reads that may share a line with it are uncached. Any two arguments may,
 * unless the launch has shown them to be distinct. */
static void choose_read_paths(const Lowering *lowering) {
    bool are_distinct = lowering->graph.function->info->when & AMDIL_WHEN_BUFFERS_ARE_DISTINCT;
    uint32_t uncached = 0;
    FOR_EACH_ITEM(at, lowering->accesses)
        if (reads_pool(*at) && (*at)->is_uncached)
            uncached |= are_distinct ? global_classes((*at)->origin) : GLOBAL_CLASSES;
    FOR_EACH_ITEM(at, lowering->accesses)
        (*at)->is_uncached = reads_pool(*at) && global_classes((*at)->origin) & uncached;
}

static uint32_t argument_bit(Origin origin) {
    if (origin_kind(origin) != ORIGIN_ARGUMENT && origin_kind(origin) != ORIGIN_RESTRICT_ARGUMENT)
        return ~0U;
    return origin_number(origin) < 32 ? 1U << origin_number(origin) : 0;
}

/* Distinct buffers pay if one argument's accesses are slowed for the sake of another's writes. */
static void wish_for_distinct_buffers(const Lowering *lowering) {
    FunctionInfo *info = lowering->graph.function->info;
    uint32_t slowed = 0;
    FOR_EACH_ITEM(at, lowering->accesses) {
        const Access *access = *at;
        uint32_t bit = argument_bit(access->origin);
        info->written_args |= writes_pool(access) ? bit : 0;
        bool is_slow_store = writes_pool(access) && !access->reads && access->bytes >= 4 &&
                             !access->is_cacheless &&
                             origin_kind(access->origin) == ORIGIN_ARGUMENT;
        if (bit != ~0U && !access->is_volatile && (access->is_uncached || is_slow_store))
            slowed |= bit;
        if (access->node->instr.op == OP_BARRIER && access->waits_for & UNRESTRICTED_CLASS)
            slowed |= info->written_args;
    }
    if (slowed && info->written_args != ~0U && __builtin_popcount(slowed | info->written_args) > 1)
        info->wishes |= AMDIL_WHEN_BUFFERS_ARE_DISTINCT;
}

void order_accesses(Lowering *lowering) {
    Ordering ordering = {.lowering = lowering};
    assign_classes(&ordering);
    if (ordering.written) {
        choose_write_paths(lowering);
        tell_trips_apart(lowering);
        FOR_EACH_ITEM(at, lowering->accesses)
            if ((*at)->clear_since)
                (*at)->clear_since->read |= (*at)->classes;
        flow_backward(&ordering, note_later_classes);
        place_waits(&ordering);
        flow_backward(&ordering, mark_acknowledged);
    }
    choose_read_paths(lowering);
    if (ordering.written)
        wish_for_distinct_buffers(lowering);
}

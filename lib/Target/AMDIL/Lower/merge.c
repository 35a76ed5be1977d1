/* Joins accesses to neighbouring bytes. A load joins an earlier one, and a store a later one, so
 * every operand is ready; neither passes an access that may touch the same bytes. A load of
 * what was just stored takes the stored value, and a store that is overwritten goes. */
#include "Target/AMDIL/Lower/lower.h"

#include <string.h>

enum {
    WINDOW = 40,          /* How many accesses back a partner is sought. */
    MAX_SUNK_BYTES = 128, /* The data of sunk stores stays in registers. */
};

static bool may_meet(const Access *a, const Access *b) {
    if (is_fence(a) || is_fence(b))
        return a->space != SPACE_CONSTANT && b->space != SPACE_CONSTANT;
    if (a->space != b->space)
        return false;
    /* These are how work-items signal to each other. */
    if (a->is_volatile || b->is_volatile || (a->reads && a->writes) || (b->reads && b->writes))
        return true;
    return (a->writes || b->writes) && origins_may_alias(a->origin, b->origin) &&
           !are_disjoint_accesses(a, b) && !are_tested_apart(a, b);
}

static bool is_mergeable(const Access *access) {
    return !access->merged_into && !access->is_volatile && access->reads != access->writes &&
           access->space != SPACE_PRIVATE && access->space < SPACE_CONSTANT_BUFFER;
}

static bool are_partners(const Access *a, const Access *b) {
    return is_mergeable(a) && a->reads == b->reads && a->space == b->space &&
           a->origin == b->origin && a->stream == b->stream &&
           same_operand(a->address.base, b->address.base);
}

/* The size of one access that does the work of both, or 0. A load may skip whole dwords. */
static uint32_t merged_size(const Access *low, const Access *high) {
    uint32_t distance = high->address.offset - low->address.offset;
    if (distance >= 16)
        return 0;
    uint32_t bytes = larger(low->bytes, distance + high->bytes);
    if (low->writes && distance != low->bytes)
        return 0;
    if (low->reads && bytes == low->bytes)
        return bytes;
    if (low->bytes < 4 || high->bytes < 4)
        return (bytes == 2 || bytes == 4) && low->align >= bytes && distance <= low->bytes ? bytes
                                                                                           : 0;
    /* Local memory is read a dword at a time, and written at most two at a time. */
    uint32_t most = low->space != SPACE_LOCAL ? 16 : low->writes ? 8 : 0;
    return bytes <= most ? bytes : 0;
}

static void join_data(Graph *graph, Operand *data, const Access *low, const Access *high) {
    memcpy(data, low->data, sizeof low->data);
    if (low->bytes < 4)
        data[0] =
            emit_insert(graph, data[0], imm_operand(low->bytes * 8), high->bytes, high->data[0]);
    else
        memcpy(data + low->bytes / 4, high->data, high->bytes / 4 * sizeof *data);
}

static bool absorb(Graph *graph, Access *kept, Access *other) {
    const Access *low = kept, *high = other;
    uint32_t bytes = merged_size(low, high);
    if (!bytes) {
        low = other;
        high = kept;
        bytes = merged_size(low, high);
    }
    if (!bytes)
        return false;
    if (kept->writes) {
        Operand data[4];
        graph->cursor = kept->place;
        join_data(graph, data, low, high);
        memcpy(kept->data, data, sizeof data);
    }
    kept->address = low->address;
    kept->align = low->align;
    kept->lowest = low->lowest;
    kept->bytes = bytes;
    other->merged_into = kept;
    return true;
}

static Access **window_start(Access **first, Access **at) {
    return at - first > WINDOW ? at - WINDOW : first;
}

/* LLVM writes `a[i * n + j]` and `a[i * n + j + 1]` with their sums grouped differently. */
static void share_base(Sums *sums, Access **first, Access **later) {
    Access *access = *later;
    Sum own = sum_of(sums, access->address.base);
    for (Access **at = later, **start = window_start(first, later); at != start;) {
        const Access *earlier = *--at;
        if (!is_mergeable(earlier) || earlier->space != access->space ||
            earlier->origin != access->origin)
            continue;
        if (same_operand(earlier->address.base, access->address.base))
            return;
        Sum base = sum_of(sums, earlier->address.base), gap = sum_difference(own, &base);
        if (gap.is_known && !gap.count) {
            access->own_offset += gap.constant;
            access->address = (Address){earlier->address.base, access->own_offset};
            return;
        }
    }
}

static bool lies_within(const Access *part, const Access *whole) {
    uint32_t start = part->address.offset - whole->address.offset;
    return is_mergeable(whole) && whole->space == part->space &&
           same_operand(whole->address.base, part->address.base) && start < whole->bytes &&
           part->bytes <= whole->bytes - start;
}

static void merge_load(Graph *graph, Access **first, Access **load) {
    for (Access **at = load, **start = window_start(first, load); at != start;) {
        Access *earlier = *--at;
        if (earlier->merged_into)
            continue;
        if (are_partners(earlier, *load) && absorb(graph, earlier, *load)) {
            load = at;
        } else if (may_meet(earlier, *load)) {
            /* A copy, as the store itself may yet be merged. */
            if (earlier->writes && !is_fence(earlier) && earlier->bytes >= 4 &&
                (*load)->bytes >= 4 && lies_within(*load, earlier))
                (*load)->merged_into =
                    arena_copy(&graph->function->arena, earlier, sizeof *earlier);
            return;
        }
    }
}

static bool can_sink(Access **store, Access **to) {
    for (Access **at = store + 1; at != to; at++)
        if (!(*at)->merged_into && may_meet(*store, *at))
            return false;
    return true;
}

static void merge_store(Graph *graph, Access **first, Access **store) {
    for (Access **at = store, **start = window_start(first, store); at != start;) {
        Access *earlier = *--at;
        if (!are_partners(earlier, *store))
            continue;
        if (lies_within(earlier, *store) && can_sink(at, store)) {
            earlier->merged_into = *store;
        } else if ((merged_size(earlier, *store) || merged_size(*store, earlier)) &&
                   can_sink(at, store)) {
            absorb(graph, *store, earlier);
            at = store;
        }
    }
}

static bool is_pool_store(const Access *access) {
    return access->space == SPACE_GLOBAL && access->writes && is_mergeable(access);
}

/* Moves the stores from `first` on to just after the load. Returns where they then start. */
static Access **sink_below(Access **first, Access **load) {
    Node *place = (*load)->place;
    Access **start = load + 1;
    for (Access **at = load; at-- != first;) {
        Access *store = *at;
        if (!is_pool_store(store))
            continue;
        memmove((void *)at, (void *)(at + 1), (--start - at) * sizeof(Access *));
        store->place = place;
        *start = store;
    }
    return start;
}

typedef enum { UNRELATED, MISSES, MAY_MEET } Relation;

static Relation relation_to_stores(Lowering *lowering, Access **first, Access **load) {
    Relation relation = UNRELATED;
    for (Access **at = first; at != load; at++) {
        if (!is_pool_store(*at) || !origins_may_alias((*at)->origin, (*load)->origin))
            continue;
        if (!misses_in_same_trip(lowering, *load, *at))
            return MAY_MEET;
        relation = MISSES;
    }
    return relation;
}

/* The scheduler keeps the accesses of an alias class in order. With the stores out of the way, the
 * loads of several trips of an unrolled loop share a clause. */
static void sink_stores(Lowering *lowering, Access **first, Access **end) {
    uint32_t bytes = 0; /* Of the stores from `first` on. */
    for (Access **at = first; at != end; at++) {
        const Access *access = *at;
        if (access->merged_into || (access->space != SPACE_GLOBAL && !is_fence(access)))
            continue;
        if (is_pool_store(access)) {
            first = bytes ? first : at;
            bytes += larger(access->bytes, 4);
            continue;
        }
        Relation relation =
            bytes && bytes < MAX_SUNK_BYTES && at - first <= WINDOW && is_mergeable(access)
                ? relation_to_stores(lowering, first, at)
                : MAY_MEET;
        if (relation == MISSES)
            first = sink_below(first, at);
        else if (relation == MAY_MEET)
            bytes = 0;
    }
}

void merge_accesses(Lowering *lowering, Access **first, Access **end) {
    for (Access **at = first; at != end; at++)
        if (is_mergeable(*at))
            share_base(&lowering->sums, first, at);
    for (Access **at = first; at != end; at++)
        if (is_mergeable(*at) && (*at)->reads)
            merge_load(&lowering->graph, first, at);
    for (Access **at = first; at != end; at++)
        if (is_mergeable(*at) && (*at)->writes)
            merge_store(&lowering->graph, first, at);
    sink_stores(lowering, first, end);
}

/* Joins accesses to neighbouring bytes. A load joins an earlier one, and a store a later one, so
 * every operand is ready; neither passes an access that may touch the same bytes. */
#include "Target/AMDIL/Lower/lower.h"

#include <string.h>

enum { WINDOW = 40 }; /* How many accesses back a partner is sought. */

static bool may_meet(const Access *a, const Access *b) {
    if (is_fence(a) || is_fence(b))
        return a->space != SPACE_CONSTANT && b->space != SPACE_CONSTANT;
    if (a->space != b->space)
        return false;
    /* These are how work-items signal to each other. */
    if (a->is_volatile || b->is_volatile || (a->reads && a->writes) || (b->reads && b->writes))
        return true;
    return (a->writes || b->writes) && origins_may_alias(a->origin, b->origin) &&
           !are_disjoint_accesses(a, b);
}

static bool is_mergeable(const Access *access) {
    return !access->merged_into && !access->is_volatile && access->reads != access->writes &&
           access->space != SPACE_PRIVATE && access->space < SPACE_CONSTANT_BUFFER;
}

static bool are_partners(const Access *a, const Access *b) {
    return is_mergeable(a) && a->reads == b->reads && a->space == b->space &&
           a->origin == b->origin && same_operand(a->address.base, b->address.base);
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

/* The store has the same base, so the load's address is ready there. */
static void lift_load(Access **load, Access **store) {
    Access *lifted = *load;
    lifted->place = (*store)->place;
    memmove((void *)(store + 1), (void *)store, (load - store) * sizeof(Access *));
    *store = lifted;
}

static void merge_load(Graph *graph, Access **first, Access **load) {
    Access **passed_store = NULL, **start = window_start(first, load);
    for (Access **at = load; at != start;) {
        Access *earlier = *--at;
        if (earlier->merged_into)
            continue;
        if (are_partners(earlier, *load) && absorb(graph, earlier, *load)) {
            load = at;
            passed_store = NULL;
        } else if (may_meet(earlier, *load)) {
            break;
        } else if (earlier->writes && earlier->space == SPACE_GLOBAL &&
                   (*load)->space == SPACE_GLOBAL && are_disjoint_accesses(earlier, *load)) {
            passed_store = at;
        }
    }
    if (passed_store)
        lift_load(load, passed_store);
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
        if (are_partners(earlier, *store) &&
            (merged_size(earlier, *store) || merged_size(*store, earlier)) && can_sink(at, store)) {
            absorb(graph, *store, earlier);
            at = store;
        }
    }
}

void merge_accesses(Graph *graph, Access **first, Access **end) {
    for (Access **at = first; at != end; at++)
        if (is_mergeable(*at) && (*at)->reads)
            merge_load(graph, first, at);
    for (Access **at = first; at != end; at++)
        if (is_mergeable(*at) && (*at)->writes)
            merge_store(graph, first, at);
}

/* Reads neighbouring bytes or shorts of unknown alignment with two fetches, however many they are.
 *
 * A span of n bytes reaches into n / 4 dwords, rounded up, and perhaps one more. One fetch takes
 * the former, and another the dword of the last byte, so neither leaves the buffer. They do read
 * bytes beside the span, so nothing may write to its buffer. */
#include "Target/AMDIL/Lower/lower.h"

enum {
    WINDOW = 48, /* How many accesses ahead a neighbour is sought. */
    MAX_SPAN = 16,
    LEAST_READS = 4, /* Fewer do not pay for the shifts. */
};

static bool is_narrow_read(const Access *access) {
    return !access->writes && !access->merged_into && !access->is_volatile && access->bytes < 4 &&
           (access->space == SPACE_GLOBAL || access->space == SPACE_CONSTANT);
}

static bool is_neighbour(const Access *a, const Access *b) {
    return is_narrow_read(b) && a->bytes == b->bytes && a->space == b->space &&
           a->origin == b->origin && same_operand(a->address.base, b->address.base) &&
           (b->address.offset - a->address.offset) % a->bytes == 0;
}

static void wish_for_own_class(FunctionInfo *info, Origin origin) {
    if (origin_kind(origin) == ORIGIN_ARGUMENT && origin_number(origin) < 32 &&
        !(info->written_args >> origin_number(origin) & 1))
        info->wishes |= AMDIL_WHEN_BUFFERS_ARE_DISTINCT;
}

static void join_span(Graph *graph, Access **first, Access **end) {
    Access *leader = *first, *others[WINDOW];
    uint32_t count = 0;
    int64_t low = 0, high = leader->bytes; /* From the leader's address. */
    for (Access **at = first + 1; at != end && at - first < WINDOW; at++) {
        int64_t start = (int32_t)((*at)->address.offset - leader->address.offset),
                stop = start + leader->bytes;
        if (!is_neighbour(leader, *at) || stop - low > MAX_SPAN || high - start > MAX_SPAN)
            continue;
        low = start < low ? start : low;
        high = stop > high ? stop : high;
        others[count++] = *at;
    }
    if (1 + count < LEAST_READS || high - low < 4)
        return;
    if (leader->classes) {
        wish_for_own_class(graph->function->info, leader->origin);
        return;
    }
    for (uint32_t i = 0; i < count; i++)
        others[i]->merged_into = leader;
    leader->address.offset += (uint32_t)low;
    leader->bytes = (uint32_t)(high - low);
    leader->is_span = true;
}

void join_spans(Lowering *lowering) {
    if (!chip_has(&lowering->graph, OP_BYTE_ALIGN_INT))
        return;
    Access **accesses = lowering->accesses.items;
    for (uint32_t rank = 0; rank < lowering->graph.cfg.count; rank++) {
        Access **end = accesses + lowering->first_access[rank + 1];
        for (Access **at = accesses + lowering->first_access[rank]; at != end; at++)
            if (is_narrow_read(*at))
                join_span(&lowering->graph, at, end);
    }
}

static Access fetch_dwords(Graph *graph, const Access *span, uint32_t first_byte, uint32_t count) {
    Access dwords = *span;
    Address byte = {span->address.base, span->address.offset + first_byte};
    dwords.address = (Address){emit_with_imm(graph, OP_AND_INT, emit_address(graph, byte), ~3U), 0};
    dwords.bytes = 4 * count;
    lower_fetch(graph, &dwords, 0);
    return dwords;
}

void lower_span(Graph *graph, Access *span) {
    uint32_t count = (span->bytes + 3) / 4;
    Access body = fetch_dwords(graph, span, 0, count);
    Access tail = fetch_dwords(graph, span, span->bytes - 1, 1);
    Operand address = emit_address(graph, span->address);
    for (uint32_t i = 0; i < count; i++)
        span->data[i] =
            emit(graph, ternary(OP_BYTE_ALIGN_INT, i + 1 < count ? body.data[i + 1] : tail.data[0],
                                body.data[i], address));
}

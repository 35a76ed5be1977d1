/* Finds accesses that a real card would not keep in order. Here each packet ends before the next
 * and memory is always up to date; there, work overlaps, writes linger in the colour buffers'
 * cache, and the read caches keep old bytes.
 *
 * A dispatch is taken to touch all of each binding that its code names. Linux waits, flushes and
 * invalidates after every submission, so each starts with nothing outstanding. */
#include "Card/processor.h"

#include <sys/param.h>

bool card_overlap(Span a, Span b) {
    return a.buffer == b.buffer && a.offset < b.offset + b.size && b.offset < a.offset + a.size;
}

static bool covers(const Span *outer, Span inner) {
    return !outer || (outer->buffer == inner.buffer && outer->offset <= inner.offset &&
                      inner.offset + inner.size <= outer->offset + outer->size);
}

static bool uses_color_cache(const Access *access) {
    return access->writes && access->agent & (BY_DISPATCH | BY_DRAW);
}

static bool follows_anyway(const Access *old, const Access *new) {
    if (new->agent == BY_PIPE_END)
        return old->agent != BY_COPY;
    return old->agent == new->agent &&
           (new->agent == BY_COPY || (new->agent == BY_DRAW && new->writes));
}

static _Noreturn void conflict(Processor *processor, const char *rule, const Access *old,
                               const char *problem) {
    card_fail(processor, rule, "buffer %u was %s by %s at word %u, %s", old->span.buffer,
              old->writes ? "written" : "read", old->packet->layout->name, old->packet->at,
              problem);
}

static void check(Processor *processor, const Access *new, unsigned caches) {
    FOR_EACH_ITEM(old, processor->accesses) {
        if (old->packet == new->packet || !card_overlap(old->span, new->span))
            continue;
        if (old->running && (old->writes || new->writes) && !follows_anyway(old, new))
            conflict(processor, "missing-wait", old, "which may still be running");
        if (old->unflushed && !uses_color_cache(new))
            conflict(processor, "missing-flush", old, "and the colour cache was not flushed");
        if (old->stale & caches)
            conflict(processor, "missing-invalidation", old,
                     old->stale & caches & CACHE_TEXTURE  ? "after the texture cache read it"
                     : old->stale & caches & CACHE_VERTEX ? "after the vertex cache read it"
                                                          : "after the shader caches read it");
    }
}

static Access new_access(const Processor *processor, Span span, Agent agent, bool writes) {
    return (Access){.span = span,
                    .packet = processor->packet,
                    .agent = agent,
                    .writes = writes,
                    .running = agent & (BY_DISPATCH | BY_DRAW | BY_COPY)};
}

void card_note_read(Processor *processor, Span span, Agent agent, unsigned caches, bool fills) {
    Access read = new_access(processor, span, agent, false);
    read.cached = fills ? caches : 0;
    check(processor, &read, caches);
    VECTOR_PUSH(&processor->arena, processor->accesses, read);
}

void card_note_write(Processor *processor, Span span, Agent agent) {
    Access write = new_access(processor, span, agent, true);
    write.unflushed = uses_color_cache(&write);
    check(processor, &write, 0);
    for (uint32_t i = 0, count = processor->accesses.count; i < count; i++) {
        Access old = processor->accesses.items[i];
        if (!old.cached || !card_overlap(old.span, span))
            continue;
        uint64_t start = MAX(old.span.offset, span.offset);
        uint64_t end = MIN(old.span.offset + old.span.size, span.offset + span.size);
        VECTOR_PUSH(&processor->arena, processor->accesses,
                    (Access){.span = {span.buffer, start, end - start},
                             .packet = processor->packet,
                             .agent = agent,
                             .writes = true,
                             .stale = old.cached});
    }
    VECTOR_PUSH(&processor->arena, processor->accesses, write);
}

static void drop_settled(Processor *processor) {
    uint32_t kept = 0;
    FOR_EACH_ITEM(access, processor->accesses)
        if (access->running || access->unflushed || access->cached || access->stale)
            processor->accesses.items[kept++] = *access;
    processor->accesses.count = kept;
}

void card_wait(Processor *processor, unsigned agents) {
    FOR_EACH_ITEM(access, processor->accesses)
        access->running &= !(access->agent & agents);
    drop_settled(processor);
}

void card_fence(Processor *processor) {
    FOR_EACH_ITEM(access, processor->accesses)
        access->fenced = access->agent != BY_COPY;
}

void card_wait_for_fence(Processor *processor) {
    FOR_EACH_ITEM(access, processor->accesses)
        access->running &= !access->fenced;
    drop_settled(processor);
}

void card_flush(Processor *processor, const Span *span) {
    FOR_EACH_ITEM(access, processor->accesses)
        access->unflushed &= !covers(span, access->span);
    drop_settled(processor);
}

/* This counts even while the reader runs, because Mesa invalidates straight after a dispatch and
 * waits only before the next. */
void card_invalidate(Processor *processor, const Span *span, unsigned caches) {
    FOR_EACH_ITEM(access, processor->accesses) {
        if (covers(span, access->span)) {
            access->cached &= ~caches;
            access->stale &= ~caches;
        }
    }
    drop_settled(processor);
}

bool card_is_running(const Processor *processor, Agent agent) {
    FOR_EACH_ITEM(access, processor->accesses)
        if (access->running && access->agent == agent)
            return true;
    return false;
}

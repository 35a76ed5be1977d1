#include "Support/arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CHUNK_BYTES = 32 * 1024, SMALL_BYTES = 8 * 1024, ALIGNMENT = 16 };

/* Each is at least half as large as all before it, so there are few. */
struct ArenaChunk {
    ArenaChunk *next;
    size_t size, used;
    _Alignas(ALIGNMENT) char bytes[];
};

static ArenaChunk *new_chunk(Arena *arena, size_t bytes, ArenaChunk *next) {
    ArenaChunk *chunk = malloc(sizeof *chunk + bytes);
    if (!chunk)
        longjmp(arena->on_failure, 1);
    *chunk = (ArenaChunk){next, bytes, 0};
    return chunk;
}

/* From the oldest chunk with room, whose pages are the likeliest to have been touched. */
static char *take(Arena *arena, size_t bytes) {
    ArenaChunk **chunk = &arena->chunks;
    size_t total = 0;
    for (; *chunk && (*chunk)->size - (*chunk)->used < bytes; chunk = &(*chunk)->next)
        total += (*chunk)->size;
    if (!*chunk) {
        size_t least = FIRST_CHUNK_BYTES + (total / 2 & ~(size_t)(ALIGNMENT - 1));
        *chunk = new_chunk(arena, bytes > least ? bytes : least, NULL);
    }
    (*chunk)->used += bytes;
    return (*chunk)->bytes + (*chunk)->used - bytes;
}

void *arena_alloc(Arena *arena, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX / 2)
        longjmp(arena->on_failure, 1);
#ifdef __SANITIZE_ADDRESS__
    /* A chunk of its own lets the sanitizer see an overrun. */
    arena->chunks = new_chunk(arena, bytes, arena->chunks);
    return memset(arena->chunks->bytes, 0, bytes);
#endif
    bytes = (bytes + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if (!arena->next || bytes > (size_t)(arena->end - arena->next)) {
        if (bytes > SMALL_BYTES / 4)
            return memset(take(arena, bytes), 0, bytes);
        arena->next = take(arena, SMALL_BYTES);
        arena->end = arena->next + SMALL_BYTES;
    }
    char *result = arena->next;
    arena->next += bytes;
    return memset(result, 0, bytes);
}

static void *copy_into_new(Arena *arena, size_t count, size_t size, const void *data, size_t used) {
    void *copy = arena_alloc(arena, count, size);
    return used ? memcpy(copy, data, used) : copy;
}

void *arena_copy(Arena *arena, const void *data, size_t size) {
    return copy_into_new(arena, size, 1, data, size);
}

char *arena_string(Arena *arena, const char *text, size_t length) {
    return copy_into_new(arena, length + 1, 1, text, length);
}

char *arena_vprintf(Arena *arena, const char *format, va_list args) {
    va_list measured;
    va_copy(measured, args);
    int length = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    if (length < 0)
        longjmp(arena->on_failure, 1);
    char *text = arena_alloc(arena, (size_t)length + 1, 1);
    vsnprintf(text, (size_t)length + 1, format, args);
    return text;
}

char *arena_printf(Arena *arena, const char *format, ...) {
    va_list args;
    va_start(args, format);
    char *text = arena_vprintf(arena, format, args);
    va_end(args);
    return text;
}

void *arena_grow(Arena *arena, const void *items, uint32_t *capacity, size_t needed, size_t size) {
    size_t grown = *capacity ? 2 * (size_t)*capacity : 4;
    if (grown < needed)
        grown = needed;
    if (grown > UINT32_MAX)
        longjmp(arena->on_failure, 1);
    void *moved = copy_into_new(arena, grown, size, items, *capacity * size);
    *capacity = (uint32_t)grown;
    return moved;
}

void arena_reset(Arena *arena) {
#ifdef __SANITIZE_ADDRESS__
    arena_free(arena);
#endif
    for (ArenaChunk *chunk = arena->chunks; chunk; chunk = chunk->next)
        chunk->used = 0;
    arena->next = arena->end = NULL;
}

void arena_free(Arena *arena) {
    while (arena->chunks) {
        ArenaChunk *chunk = arena->chunks;
        arena->chunks = chunk->next;
        free(chunk);
    }
    arena->next = arena->end = NULL;
}

/* Memory that is freed all at once, and growable arrays on top of it. */
#ifndef AMDIL_SUPPORT_ARENA_H
#define AMDIL_SUPPORT_ARENA_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

typedef struct ArenaChunk ArenaChunk;

/* A zeroed Arena is empty. Allocation never returns null: it jumps to `on_failure`, so the entry
 * point that owns an arena calls setjmp on it first, and no other caller has to check. */
typedef struct {
    ArenaChunk *chunks;
    char *next, *end;
    jmp_buf on_failure;
} Arena;

/* Zeroed and aligned to 16 bytes. */
void *arena_alloc(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
void *arena_copy(Arena *arena, const void *data, size_t size);
char *arena_string(Arena *arena, const char *text, size_t length);
char *arena_vprintf(Arena *arena, const char *format, va_list args)
    __attribute__((format(printf, 2, 0)));
char *arena_printf(Arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Ends every allocation but keeps the memory, which spares the next ones their page faults. */
void arena_reset(Arena *arena);
/* Frees everything; the arena can be used again. */
void arena_free(Arena *arena);

#define ARENA_NEW(arena, Type, count) ((Type *)arena_alloc(arena, count, sizeof(Type)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* A growable array; zeroed means empty. Growing moves the items. */
#define VECTOR(Type)                                                                               \
    struct {                                                                                       \
        typeof(Type) *items;                                                                       \
        uint32_t count, capacity;                                                                  \
    }

void *arena_grow(Arena *arena, const void *items, uint32_t *capacity, size_t needed, size_t size)
    __attribute__((returns_nonnull));

/* Items beyond those ever written are zero. */
#define VECTOR_RESERVE(arena, vector, needed)                                                      \
    ((size_t)(needed) > (vector).capacity                                                          \
         ? (void)((vector).items = (typeof((vector).items))arena_grow(                             \
                      arena, (const void *)(vector).items, &(vector).capacity, needed,             \
                      sizeof(typeof(*(vector).items))))                                            \
         : (void)0)

#define VECTOR_PUSH(arena, vector, ...)                                                            \
    do {                                                                                           \
        typeof(*(vector).items) pushed_item = (__VA_ARGS__);                                       \
        VECTOR_RESERVE(arena, vector, (size_t)(vector).count + 1);                                 \
        (vector).items[(vector).count++] = pushed_item;                                            \
    } while (0)

/* `item` points at each in turn. The body must not grow the vector. */
#define FOR_EACH_ITEM(item, vector)                                                                \
    for (typeof(*(vector).items) *item = (vector).items,                                           \
                                 *item##_end = (item) ? (item) + (vector).count : NULL;            \
         (item) != item##_end; (item)++)

#endif

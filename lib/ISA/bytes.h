/* Reads words from bytes, and appends bytes and words to a buffer. */
#ifndef AMDIL_ISA_BYTES_H
#define AMDIL_ISA_BYTES_H

#include "ISA/program.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "words are copied as the host has them");

/* Addresses in a program count slots. A fetch takes two. */
enum { SLOT_BYTES = 8, FETCH_SLOTS = 2, FETCH_BYTES = FETCH_SLOTS * SLOT_BYTES };

static inline uint32_t load_word(const uint8_t *bytes) {
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static inline uint64_t round_up(uint64_t value, uint64_t multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

/* Lengthens the buffer by `size` zeros, and returns the first. One more zero always follows. */
static inline uint8_t *extend(Arena *arena, AmdilBytes *out, size_t size) {
    VECTOR_RESERVE(arena, *out, out->count + size + 1);
    out->count += size;
    return out->items + out->count - size;
}

static inline void append_bytes(Arena *arena, AmdilBytes *out, const void *bytes, size_t size) {
    uint8_t *to = extend(arena, out, size);
    if (size)
        memcpy(to, bytes, size);
}

static inline void append_word(Arena *arena, AmdilBytes *out, uint32_t word) {
    append_bytes(arena, out, &word, sizeof word);
}

static inline void pad_to(Arena *arena, AmdilBytes *out, uint32_t multiple) {
    extend(arena, out, round_up(out->count, multiple) - out->count);
}

#endif

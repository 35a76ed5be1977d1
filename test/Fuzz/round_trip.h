/* The property that the fuzzers of lib/ISA hold every accepted object to. */
#ifndef AMDIL_FUZZ_ROUND_TRIP_H
#define AMDIL_FUZZ_ROUND_TRIP_H

#include "ISA/amd_syntax.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline void require_success(const char *error) {
    if (error) {
        fprintf(stderr, "%s\n", error);
        abort();
    }
}

static inline void require_same(AmdilBytes a, AmdilBytes b) {
    if (a.count != b.count || (a.count && memcmp(a.items, b.items, a.count) != 0))
        require_success("the round trip changed the bytes");
}

/* Neither storing an object nor printing it may lose anything. */
static inline void require_round_trips(Arena *arena, const AmdilObject *object) {
    AmdilBytes elf = amdil_write_elf(arena, object);
    AmdilObject stored;
    require_success(amdil_read_elf(arena, elf.items, elf.count, &stored));
    require_same(object->text, stored.text);

    AmdilBytes texts[] = {amdil_print_object(arena, object),
                          amdil_print_object_as_amd(arena, object)};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        AmdilObject parsed;
        require_success(amdil_parse_object(arena, (const char *)texts[i].items, texts[i].count,
                                           (AmdilAssemblyOptions){0}, &parsed));
        require_same(elf, amdil_write_elf(arena, &parsed));
    }
}

#endif

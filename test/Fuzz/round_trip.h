/* The property that the fuzzers of lib/ISA hold every accepted object to. */
#ifndef AMDIL_FUZZ_ROUND_TRIP_H
#define AMDIL_FUZZ_ROUND_TRIP_H

#include "ISA/object.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const AmdilStyle as_amd = {.uses_amd_syntax = true};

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

/* Text has a source line for each instruction, and none for the bytes between their starts. */
static inline void require_same_lines(Arena *arena, const AmdilObject *object) {
    AmdilBytes elf = amdil_write_elf(arena, object), text = amdil_print_object(arena, object);
    AmdilObject stored, parsed;
    require_success(amdil_read_elf(arena, elf.items, elf.count, &stored));
    FOR_EACH_ITEM(row, object->lines.rows)
        if (row->offset < object->text.count &&
            !amdil_same_line(row->source, amdil_find_line(&stored.lines, row->offset)))
            require_success("the round trip changed a source line");
    require_success(amdil_parse_object(arena, (const char *)text.items, text.count,
                                       (AmdilAssemblyOptions){0}, &parsed));
    require_same(text, amdil_print_object(arena, &parsed));
    text = amdil_print_object_as(arena, object, as_amd);
    require_success(amdil_parse_object(arena, (const char *)text.items, text.count,
                                       (AmdilAssemblyOptions){0}, &parsed));
    require_same(text, amdil_print_object_as(arena, &parsed, as_amd));
}

/* Neither storing an object nor printing it may lose anything else. */
static inline void require_round_trips(Arena *arena, const AmdilObject *whole) {
    if (whole->lines.files.count)
        require_same_lines(arena, whole);
    AmdilObject without_lines = *whole;
    without_lines.lines = (AmdilLines){0};
    const AmdilObject *object = &without_lines;
    AmdilBytes elf = amdil_write_elf(arena, object);
    AmdilObject stored;
    require_success(amdil_read_elf(arena, elf.items, elf.count, &stored));
    require_same(object->text, stored.text);

    AmdilBytes texts[] = {amdil_print_object(arena, object),
                          amdil_print_object_as(arena, object, as_amd)};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        AmdilObject parsed;
        require_success(amdil_parse_object(arena, (const char *)texts[i].items, texts[i].count,
                                           (AmdilAssemblyOptions){0}, &parsed));
        require_same(elf, amdil_write_elf(arena, &parsed));
    }
}

#endif

/* Assembles and lists programs for llvm-mc and llvm-objdump. */
#include "Target/AMDIL/Bridge/mc.h"

#include <stdlib.h>

static AmdilErrorPlace assemble(Arena *arena, const char *text, size_t size, const char *cpu,
                                McOutput output, AmdilBytes *file) {
    AmdilErrorPlace place = {0};
    AmdilAssemblyOptions options = {.chip = amdil_find_chip(cpu), .error_place = &place};
    if (*cpu && !options.chip)
        return (AmdilErrorPlace){.cause = arena_printf(arena, "unknown chip '%s'", cpu)};
    AmdilObject object;
    if (amdil_parse_object(arena, text, size, options, &object))
        return place;
    if (output == MC_OBJECT)
        *file = amdil_write_elf(arena, &object);
    else if (output == MC_TEXT)
        *file = amdil_print_object(arena, &object);
    else
        *file = amdil_print_object_with_encoding(arena, &object);
    return place;
}

AmdilErrorPlace mc_assemble(Arena *arena, const char *text, size_t size, const char *cpu,
                            McOutput output, AmdilBytes *file) {
    if (setjmp(arena->on_failure))
        return (AmdilErrorPlace){.cause = "out of memory"};
    return assemble(arena, text, size, cpu, output, file);
}

AmdilListing mc_list_program(Arena *arena, const AmdilChip *chip, const uint8_t *code,
                             size_t size) {
    if (setjmp(arena->on_failure))
        return (AmdilListing){0};
    return amdil_list_program(arena, chip, code, size);
}

static int compare_offset_to_line(const void *key, const void *item) {
    uint64_t offset = *(const uint64_t *)key;
    const AmdilListingLine *line = item;
    return offset < line->offset ? -1 : offset - line->offset >= line->size;
}

const AmdilListingLine *mc_find_line(const AmdilListing *listing, uint64_t offset) {
    if (!listing->count)
        return NULL;
    return bsearch(&offset, listing->items, listing->count, sizeof *listing->items,
                   compare_offset_to_line);
}

/* Assembles and lists programs for llvm-mc and llvm-objdump. */
#include "Target/AMDIL/Bridge/mc.h"

static AmdilErrorPlace assemble(Arena *arena, const char *text, size_t size, const char *cpu,
                                const AmdilStyle *style, AmdilBytes *file) {
    AmdilErrorPlace place = {0};
    AmdilAssemblyOptions options = {.chip = amdil_find_chip(cpu), .error_place = &place};
    if (*cpu && !options.chip)
        return (AmdilErrorPlace){.cause = arena_printf(arena, "unknown chip '%s'", cpu)};
    AmdilObject object;
    if (amdil_parse_object(arena, text, size, options, &object))
        return place;
    *file = style ? amdil_print_object_as(arena, &object, *style) : amdil_write_elf(arena, &object);
    return place;
}

AmdilErrorPlace mc_assemble(Arena *arena, const char *text, size_t size, const char *cpu,
                            const AmdilStyle *style, AmdilBytes *file) {
    if (setjmp(arena->on_failure))
        return (AmdilErrorPlace){.cause = "out of memory"};
    return assemble(arena, text, size, cpu, style, file);
}

AmdilListing mc_list_program(Arena *arena, const AmdilChip *chip, const uint8_t *code, size_t size,
                             AmdilStyle style) {
    if (setjmp(arena->on_failure))
        return (AmdilListing){0};
    return amdil_list_program(arena, chip, code, size, style);
}

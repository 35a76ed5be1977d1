/* Makes an object of the bytes of one program. */
#include "ISA/Object/foreign.h"
#include "ISA/Object/shader.h"
#include "ISA/bytes.h"
#include "ISA/verify.h"

const char *amdil_read_bare_code(Arena *arena, const AmdilChip *chip, const void *code, size_t size,
                                 AmdilObject *object) {
    if (!chip)
        return "bare code needs a chip";
    if (size > AMDIL_MAX_TEXT_BYTES)
        return arena_printf(arena, "the code exceeds %u MiB", AMDIL_MAX_TEXT_BYTES >> 20);
    *object = (AmdilObject){.chip = chip};
    append_bytes(arena, &object->text, code, size);
    AmdilEntry entry = {.name = "main", .size = size - (size % SLOT_BYTES)};
    AmdilConfigWord *config = ARENA_NEW(arena, AmdilConfigWord, AMDIL_KERNEL_CONFIG_WORDS);
    AmdilResources resources = amdil_needed_resources(arena, object, &entry);
    if (resources.stack_size > UINT8_MAX)
        resources.stack_size = UINT8_MAX;
    amdil_kernel_config(resources, config);
    entry.config = config;
    entry.config_count = amdil_configure_by_exports(arena, object, &entry, config);
    if (entry.size)
        VECTOR_PUSH(arena, object->entries, entry);
    return NULL;
}

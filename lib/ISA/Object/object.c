/* Builds an object in memory and answers questions about it. */
#include "ISA/object.h"

#include "ISA/bytes.h"
#include "ISA/names.h"

#include <sys/param.h>

const char *amdil_add_entry(Arena *arena, AmdilObject *object, AmdilEntry entry,
                            const AmdilProgram *program) {
    pad_to(arena, &object->text, AMDIL_ENTRY_ALIGNMENT);
    entry.offset = object->text.count;
    const char *error = amdil_encode_program(arena, object->chip, program, &object->text);
    if (error)
        return error;
    entry.size = object->text.count - entry.offset;
    VECTOR_PUSH(arena, object->entries, entry);
    return NULL;
}

const AmdilEntry *amdil_find_entry(const AmdilObject *object, const char *name) {
    for (uint32_t i = 0; i < object->entries.count; i++)
        if (strcmp(object->entries.items[i].name, name) == 0)
            return &object->entries.items[i];
    return NULL;
}

const AmdilEntry *amdil_next_entry(const AmdilObject *object, const AmdilEntry *entry) {
    bool is_last = entry + 1 == object->entries.items + object->entries.count;
    return !is_last && entry[1].further ? entry + 1 : NULL;
}

uint32_t amdil_largest_group(const AmdilObject *object, const AmdilEntry *first) {
    uint32_t size = first->description->max_group_size;
    for (const AmdilEntry *entry = first; (entry = amdil_next_entry(object, entry));)
        if (!(entry->further->when & ~AMDIL_WHEN_GROUP_IS_LARGER) &&
            entry->further->max_group_size > size)
            size = entry->further->max_group_size;
    return size;
}

AmdilKernel amdil_describe_entry(const AmdilEntry *first, const AmdilEntry *entry) {
    AmdilKernel kernel = *first->description;
    if (entry->further) {
        kernel.max_group_size = entry->further->max_group_size;
        kernel.scratch_bytes = entry->further->scratch_bytes;
        kernel.needs = entry->further->needs;
    }
    return kernel;
}

/* Whether the word sets a stage's GPR count and stack size. */
static bool is_resources_word(AmdilConfigWord word) {
    switch (word.reg) {
    case AMDIL_CONFIG_RESOURCES_COMPUTE:
    case AMDIL_CONFIG_RESOURCES_PIXEL:
    case AMDIL_CONFIG_RESOURCES_VERTEX:
    case AMDIL_CONFIG_RESOURCES_GEOMETRY:
    case AMDIL_CONFIG_R600_RESOURCES_PIXEL:
    case AMDIL_CONFIG_R600_RESOURCES_VERTEX: return true;
    default: return false;
    }
}

AmdilResources amdil_entry_resources(const AmdilEntry *entry) {
    AmdilResources resources = {0};
    for (uint32_t i = 0; i < entry->config_count; i++) {
        AmdilConfigWord word = entry->config[i];
        if (is_resources_word(word)) {
            resources.gpr_count = MAX(resources.gpr_count, word.value & UINT8_MAX);
            resources.stack_size =
                MAX(resources.stack_size, word.value >> AMDIL_CONFIG_STACK_SHIFT & UINT8_MAX);
        } else if (word.reg == AMDIL_CONFIG_LDS_DWORDS) {
            resources.lds_dwords = word.value;
        }
    }
    return resources;
}

void amdil_kernel_config(AmdilResources resources,
                         AmdilConfigWord config[AMDIL_KERNEL_CONFIG_WORDS]) {
    config[0] =
        (AmdilConfigWord){AMDIL_CONFIG_RESOURCES_COMPUTE,
                          resources.gpr_count | resources.stack_size << AMDIL_CONFIG_STACK_SHIFT};
    config[1] = (AmdilConfigWord){AMDIL_CONFIG_SHADER_CONTROL, 0};
    config[2] = (AmdilConfigWord){AMDIL_CONFIG_LDS_DWORDS, resources.lds_dwords};
}

bool amdil_share_config(AmdilObject *object, const AmdilConfigWord *words, uint32_t count) {
    uint32_t entries = 0;
    FOR_EACH_ITEM(entry, object->entries)
        entries += !entry->further;
    if (!entries || !count)
        return !count;
    uint32_t starts = 0;
    for (uint32_t i = 0; i < count; i++)
        starts += is_resources_word(words[i]);
    bool by_starts = starts == entries && is_resources_word(words[0]);
    if (!by_starts && count % entries)
        return false;
    const AmdilConfigWord *end = words + count;
    for (AmdilEntry *entry = object->entries.items; words < end; entry++) {
        if (entry->further)
            continue;
        entry->config = words;
        words += by_starts ? 1 : count / entries;
        while (by_starts && words < end && !is_resources_word(*words))
            words++;
        entry->config_count = words - entry->config;
    }
    return true;
}

const char *amdil_apply_relocations(Arena *arena, AmdilObject *object) {
    AmdilNames offsets = {0};
    amdil_add_name(arena, &offsets, AMDIL_TEXT_SECTION, 0);
    for (uint32_t i = 0; i < object->data.count; i++)
        amdil_add_name(arena, &offsets, object->data.items[i].name, object->data.items[i].offset);
    for (uint32_t i = 0; i < object->relocations.count; i++) {
        AmdilRelocation relocation = object->relocations.items[i];
        const uint32_t *offset = amdil_find_name(&offsets, relocation.symbol);
        if (!offset)
            return arena_printf(arena, "the code refers to '%s', which is not data in .text",
                                relocation.symbol);
        uint8_t *place = object->text.items + relocation.offset;
        uint32_t word = load_word(place) + *offset;
        memcpy(place, &word, sizeof word);
    }
    object->relocations.count = 0;
    return NULL;
}

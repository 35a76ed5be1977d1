/* Reads and writes any member of an instruction through its field's description. */
#include "ISA/fields.h"

#include <string.h>

int64_t amdil_get_field(const AmdilField *field, const void *instruction) {
    const uint8_t *member = (const uint8_t *)instruction + field->offset;
    if (field->is_signed)
        return (int8_t)*member;
    uint32_t value = 0;
    for (unsigned i = 0; i < field->size; i++)
        value |= (uint32_t)member[i] << (8 * i);
    return value ^ field->flip;
}

void amdil_set_field(const AmdilField *field, void *instruction, int64_t value) {
    uint32_t member = (uint32_t)value ^ field->flip;
    memcpy((uint8_t *)instruction + field->offset, &member, field->size);
}

bool amdil_field_holds(const AmdilField *field, int64_t value) {
    int64_t bias = field->is_signed ? (field->mask + 1) / 2 : 0;
    return ((value + bias) & ~(int64_t)field->mask) == 0;
}

const char *amdil_explain_misfit(Arena *arena, const AmdilChip *chip, const AmdilOpInfo *info,
                                 const void *instruction) {
    if (info->codes[chip->family] < 0)
        return arena_printf(arena, "%s has no %s", chip->name, info->spelling);
    AmdilFieldList fields = amdil_fields[info->format][chip->family];
    for (uint32_t i = 0; i < fields.count; i++) {
        int64_t value = amdil_get_field(&fields.items[i], instruction);
        if (!amdil_field_holds(&fields.items[i], value))
            return arena_printf(arena, "%lld does not fit the %s field of %s", (long long)value,
                                fields.items[i].name, info->spelling);
    }
    if (info->format == AMDIL_FORMAT_ALU_LDS)
        return arena_printf(arena, "%s takes no modifiers", info->spelling);
    return arena_printf(arena,
                        "%s has three sources, so it always writes and takes no absolute value, "
                        "output modifier or update",
                        info->spelling);
}

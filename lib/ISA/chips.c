/* Finds chips, and says what each can run. */
#include "amdil/instructions.h"

#include <stddef.h>
#include <strings.h>

const AmdilChip *amdil_find_chip(const char *name) {
    /* The Wii U's GPU is an R700 without doubles. */
    if (strcasecmp(name, "latte") == 0)
        name = "rv730";
    for (unsigned i = 0; i < AMDIL_CHIP_COUNT; i++)
        if (strcasecmp(amdil_chips[i].name, name) == 0)
            return &amdil_chips[i];
    return NULL;
}

const AmdilChip *amdil_find_chip_by_flags(uint32_t elf_flags) {
    for (unsigned i = 0; i < AMDIL_CHIP_COUNT; i++)
        if (amdil_chips[i].elf_flags == elf_flags)
            return &amdil_chips[i];
    return NULL;
}

const AmdilChip *amdil_default_chip(void) {
    return amdil_find_chip("cypress");
}

AmdilSlots amdil_alu_slots(const AmdilChip *chip, AmdilAluOp op) {
    const AmdilOpInfo *info = &amdil_alu_ops[op];
    if ((info->flags & AMDIL_ALU_IS_64_BIT && !chip->has_fp64) ||
        (op == AMDIL_ALU_FMA && !chip->has_fma))
        return AMDIL_SLOTS_ABSENT;
    return info->slots[chip->family];
}

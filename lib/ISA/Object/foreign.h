/* Code that comes in no object of ours: Catalyst's binaries, CAL's images, and bare bytes. */
#ifndef AMDIL_ISA_FOREIGN_H
#define AMDIL_ISA_FOREIGN_H

#include "ISA/Object/catalyst_file.h"
#include "ISA/catalyst_metadata.h"
#include "ISA/object.h"

/* Takes any bytes for which amdil_is_from_catalyst holds. `chip` may be null, and counts only for a
 * CAL image whose number for the chip is unknown. */
const char *amdil_read_catalyst(Arena *arena, const AmdilChip *chip, const uint8_t *bytes,
                                size_t size, AmdilObject *object);

/* What a CAL image declares. Each set has a bit for each number. */
typedef struct {
    uint32_t constant_buffers, raw_uavs;
    uint32_t group_size[3];
} CalDeclarations;

/* Each gives the entry its description, or returns why a launch could not bind all that it uses. */
const char *amdil_describe_catalyst_kernel(Arena *arena, const AmdilObject *object,
                                           AmdilEntry *entry, const CatalystKernel *metadata);
const char *amdil_describe_cal_program(Arena *arena, const AmdilObject *object, AmdilEntry *entry,
                                       CalDeclarations declared);

/* Makes bare code the entry `main`, with the configuration that the assembler would give it. */
const char *amdil_read_bare_code(Arena *arena, const AmdilChip *chip, const void *code, size_t size,
                                 AmdilObject *object);

#endif

/* Code that comes in no object of ours: Catalyst's binaries, CAL's images, and bare bytes. */
#ifndef AMDIL_ISA_FOREIGN_H
#define AMDIL_ISA_FOREIGN_H

#include "ISA/Object/catalyst_file.h"
#include "ISA/object.h"

/* Takes any bytes for which amdil_is_from_catalyst holds. */
const char *amdil_read_catalyst(Arena *arena, const uint8_t *bytes, size_t size,
                                AmdilObject *object);

/* The description in Catalyst's metadata, or null if the entry needs more than a launch binds. */
const AmdilKernel *amdil_describe_catalyst_kernel(Arena *arena, const AmdilObject *object,
                                                  const AmdilEntry *entry, char *metadata);

/* Makes bare code the entry `main`, with the configuration that the assembler would give it. */
const char *amdil_read_bare_code(Arena *arena, const AmdilChip *chip, const void *code, size_t size,
                                 AmdilObject *object);

#endif

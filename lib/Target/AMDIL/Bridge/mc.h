/* What MC.cpp asks of lib/ISA. These catch a failed allocation, whose jump must not cross C++. */
#ifndef AMDIL_BRIDGE_MC_H
#define AMDIL_BRIDGE_MC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "ISA/object.h"

typedef enum { MC_OBJECT, MC_TEXT, MC_TEXT_WITH_ENCODING } McOutput;

/* `cpu` is empty when none was asked for. On an error, `cause` of the result is set. */
AmdilErrorPlace mc_assemble(Arena *arena, const char *text, size_t size, const char *cpu,
                            McOutput output, AmdilBytes *file);

/* Empty when memory runs out. */
AmdilListing mc_list_program(Arena *arena, const AmdilChip *chip, const uint8_t *code, size_t size);

/* The line that covers the byte at `offset`, or null. */
const AmdilListingLine *mc_find_line(const AmdilListing *listing, uint64_t offset);

#ifdef __cplusplus
}
#endif

#endif

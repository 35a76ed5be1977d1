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

/* Gives text in the style, or an object if that is null. `cpu` is empty when none was asked for. On
 * an error, `cause` of the result is set. */
AmdilErrorPlace mc_assemble(Arena *arena, const char *text, size_t size, const char *cpu,
                            const AmdilStyle *style, AmdilBytes *file);

/* Empty when memory runs out. */
AmdilListing mc_list_program(Arena *arena, const AmdilChip *chip, const uint8_t *code, size_t size,
                             AmdilStyle style);

#ifdef __cplusplus
}
#endif

#endif

/* What a driver must bind for a vertex or pixel shader. It all follows from the code, so it is
 * worked out whenever an object is stored or printed, and cannot fall out of date. */
#ifndef AMDIL_ISA_SHADER_H
#define AMDIL_ISA_SHADER_H

#include "ISA/Object/description.h"

enum { AMDIL_STAGE_VERTEX, AMDIL_STAGE_PIXEL };

/* A set has a bit for each number from 0. docs/objects.md says what each member means. */
typedef struct {
    uint32_t stage, calls_fetch_shader, input_gprs, interpolated, flat;
    uint32_t positions, parameters, colours, writes_depth, kills;
    uint32_t samplers, constant_buffers, constant_file;
    VECTOR(uint32_t) resources;
    VECTOR(AmdilConfigWord) registers;
} AmdilShader;

extern const AmdilMember amdil_shader_members[];

/* False unless the entry is a vertex or pixel shader of a marked object, and exports. */
bool amdil_describe_shader(Arena *arena, const AmdilObject *object, const AmdilEntry *entry,
                           AmdilShader *shader);

/* If the entry's code exports, turns a kernel's configuration into that of the shader which it is.
 * Returns the number of words. */
uint32_t amdil_configure_by_exports(Arena *arena, const AmdilObject *object,
                                    const AmdilEntry *entry, AmdilConfigWord *config);

/* The register that holds a stage's GPR count and stack size. */
uint32_t amdil_stage_register(const AmdilChip *chip, uint32_t stage);

#endif

/* A whole program, as a CF list whose entries own their clauses, and its encoding.
 *
 * Throughout lib/ISA, a function that returns `const char *` gives null on success and a message
 * otherwise, and results live in the arena. */
#ifndef AMDIL_ISA_PROGRAM_H
#define AMDIL_ISA_PROGRAM_H

#include "Support/arena.h"
#include "amdil/instructions.h"

typedef VECTOR(uint8_t) AmdilBytes;

/* ALU_EXTENDED never appears here: it is part of the clause whose locks need it. */
typedef VECTOR(AmdilCf) AmdilProgram;

/* Appends the CF program and then its clauses to `out`, whose length must be a multiple of 16.
 * Works out addresses, counts and the place of each literal; ALU groups must end with `last`. */
const char *amdil_encode_program(Arena *arena, const AmdilChip *chip, const AmdilProgram *program,
                                 AmdilBytes *out);

/* Decodes from the entry point `code` to the end of the CF program, with the clauses that it names.
 * Also fills in each CF's `position` and `target`, and each ALU's `slot` and literal values. */
const char *amdil_decode_program(Arena *arena, const AmdilChip *chip, const uint8_t *code,
                                 size_t size, AmdilProgram *program);

/* A GDS operation returns a value only if its own code, above the memory operation's, is 32 or
 * more. Mesa leaves a destination in the others. */
static inline bool amdil_fetch_has_result(AmdilFetchOp op) {
    const AmdilOpInfo *info = &amdil_fetch_ops[op];
    return info->format != AMDIL_FORMAT_FETCH_GDS || info->codes[AMDIL_FAMILY_EVERGREEN] >> 8 >= 32;
}

/* R600 has no fetch from the memory that a shader writes. A CF instruction reads it, into a whole
 * GPR, with the type that later families give to an acknowledged write. */
static inline bool amdil_is_import(AmdilFamily family, const AmdilCf *cf) {
    return family == AMDIL_FAMILY_R600 && amdil_cf_ops[cf->op].format == AMDIL_FORMAT_CF_MEMORY &&
           cf->type >= AMDIL_WRITE_ACK;
}

/* What is open on the control-flow stack. */
typedef struct {
    uint32_t loops, pushes;
} AmdilStackDepth;

/* Whether the chip's errata forbid an ALU_PUSH_BEFORE that brings the stack to `depth`. A PUSH and
 * a plain ALU clause do the same safely. */
bool amdil_push_needs_split(const AmdilChip *chip, AmdilStackDepth depth);

/* The STACK_SIZE that is enough for the program by every source. */
uint32_t amdil_program_stack_size(Arena *arena, const AmdilChip *chip, const AmdilProgram *program);

/* One instruction as assembly, for messages and traces. */
const char *amdil_alu_text(Arena *arena, const AmdilChip *chip, const AmdilAlu *alu);
const char *amdil_fetch_text(Arena *arena, const AmdilChip *chip, const AmdilFetch *fetch);
const char *amdil_cf_text(Arena *arena, const AmdilChip *chip, const AmdilCf *cf);

#endif

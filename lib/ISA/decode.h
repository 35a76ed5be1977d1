/* Where the parts of an encoded program lie. */
#ifndef AMDIL_ISA_DECODE_H
#define AMDIL_ISA_DECODE_H

#include "ISA/program.h"

/* Whether the CF program stops here, unless something branches further on. */
static inline bool amdil_ends_program(const AmdilCf *cf) {
    return cf->end_of_program || cf->op == AMDIL_CF_END || cf->op == AMDIL_CF_RETURN ||
           cf->op == AMDIL_CF_EXPORT_DONE_END;
}

/* The 8-byte slots of the clause that an unpacked CF instruction runs; zero if it runs none. */
uint32_t amdil_clause_slots(const AmdilCf *cf);

/* Of an instruction in a decoded clause, in slots from the entry point. */
uint32_t amdil_member_address(const AmdilCf *cf, uint32_t index);

/* amdil_decode_program, which on an error also gives the address of the cause. */
const char *amdil_decode_and_locate(Arena *arena, const AmdilChip *chip, const uint8_t *code,
                                    size_t size, AmdilProgram *program, uint32_t *error_address);

#endif

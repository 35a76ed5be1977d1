/* Finished machine instructions as lib/ISA's. */
#ifndef AMDIL_EMIT_TRANSLATE_H
#define AMDIL_EMIT_TRANSLATE_H

#include "ISA/program.h"
#include "Target/AMDIL/MIR/function.h"

/* Puts an instruction in the slots of its group that it takes; returns those as a mask. */
uint32_t translate_alu(const AmdilChip *chip, const Instr *instr, const AmdilCf *clause,
                       AmdilAlu slots[AMDIL_SLOT_COUNT]);
AmdilCf translate_alu_clause(const Instr *marker);
AmdilFetch translate_fetch(const AmdilChip *chip, const Instr *instr);
AmdilCf translate_import(const AmdilChip *chip, const Instr *instr, AmdilCfOp op);
AmdilCf translate_write(const AmdilChip *chip, const Instr *instr);

#endif

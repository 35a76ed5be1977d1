/* Numbers the GPRs: for good in amdil-regalloc, and on trial in amdil-schedule. */
#ifndef AMDIL_REGISTERS_NUMBERING_H
#define AMDIL_REGISTERS_NUMBERING_H

#include "Target/AMDIL/MIR/listing.h"

/* Turns a scheduled listing's values into registers, leaving the function's instructions alone.
 * `channels` is by value. Returns false if that takes more than FunctionInfo.gpr_limit. */
bool number_registers(Function *function, Listing *listing, const uint8_t *channels);

#endif

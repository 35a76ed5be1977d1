/* The steps of a preamble, which a driver takes before it launches a further entry
 * (docs/objects.md). */
#ifndef AMDIL_ISA_STEPS_H
#define AMDIL_ISA_STEPS_H

#include "amdil/instructions.h"

/* Any other step is an ALU operation, whose operands are its result and its sources. */
enum {
    AMDIL_STEP_REQUIRE_CLEAR = AMDIL_ALU_OP_COUNT, /* A dword, and the bits that it must lack. */
    AMDIL_STEP_BIND, /* A constant buffer, an argument's index, and how many of its bytes. */
    AMDIL_STEP_SIZE, /* A dword for the size of a buffer, and its argument's index. */
};

enum { AMDIL_STEP_OPERANDS = 4 };

typedef struct {
    uint32_t op;
    uint32_t dwords; /* A bit for each operand that names a dword of constant buffer 0. */
    uint32_t operands[AMDIL_STEP_OPERANDS];
} AmdilStep;

/* Whether a driver can compute it. */
bool amdil_is_alu_step(AmdilAluOp op);
const char *amdil_step_name(uint32_t op);
bool amdil_find_step(const char *name, uint32_t *op);
unsigned amdil_step_operand_count(uint32_t op);

#endif

#include "ISA/steps.h"

#include "ISA/evaluate.h"

bool amdil_is_alu_step(AmdilAluOp op) {
#define X(name, expression) [AMDIL_ALU_##name] = true,
    static const bool has_meaning[AMDIL_ALU_OP_COUNT] = {AMDIL_EXACT_MEANINGS(X)
                                                             AMDIL_APPROXIMATE_MEANINGS(X)};
#undef X
    return has_meaning[op];
}

const char *amdil_step_name(uint32_t op) {
    return op == AMDIL_STEP_REQUIRE_CLEAR ? "REQUIRE_CLEAR"
           : op == AMDIL_STEP_BIND        ? "BIND"
           : op == AMDIL_STEP_SIZE        ? "SIZE"
                                          : amdil_alu_ops[op].name;
}

bool amdil_find_step(const char *name, uint32_t *op) {
    for (*op = 0; *op <= AMDIL_STEP_SIZE; ++*op)
        if ((*op >= AMDIL_ALU_OP_COUNT || amdil_is_alu_step(*op)) &&
            strcmp(name, amdil_step_name(*op)) == 0)
            return true;
    return false;
}

unsigned amdil_step_operand_count(uint32_t op) {
    return op == AMDIL_STEP_REQUIRE_CLEAR || op == AMDIL_STEP_SIZE ? 2
           : op == AMDIL_STEP_BIND ? 3
                                   : 1 + amdil_alu_ops[op].source_count;
}

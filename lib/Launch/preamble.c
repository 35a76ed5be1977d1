/* The steps may come from any file. One that names something out of range fails. */
#include "Launch/preamble.h"

#include "ISA/evaluate.h"

#include <fenv.h>
#include <sys/param.h>

enum { BIND_BUFFER, BIND_ARGUMENT, BIND_BYTES };
enum { SIZE_ARGUMENT = 1 };

static uint32_t operand_of(const void *constants, const AmdilStep *step, unsigned index) {
    uint32_t value = step->operands[index];
    if (step->dwords >> index & 1)
        memcpy(&value, (const uint8_t *)constants + sizeof value * value, sizeof value);
    return value;
}

static uint64_t bytes_reached(const AmdilStep *step) {
    uint64_t end = 0;
    for (unsigned i = 0; i < AMDIL_STEP_OPERANDS; i++)
        if (step->dwords >> i & 1)
            end = MAX(end, 4 * (step->operands[i] + 1ULL));
    return end;
}

/* 0 if it is not known, or if there is no such buffer. */
static uint32_t buffer_bytes(const AmdilLaunch *launch, uint32_t index) {
    return index < launch->kernel->arg_count && amdil_has_buffer(launch, index)
               ? launch->args[index].bytes
               : 0;
}

static bool can_bind(const AmdilLaunch *launch, const AmdilStep *step) {
    uint32_t index = step->operands[BIND_ARGUMENT], bytes = step->operands[BIND_BYTES];
    return step->operands[BIND_BUFFER] - 1 < AMDIL_MAX_WINDOWS &&
           bytes - 1 < AMDIL_MAX_CONSTANT_BYTES && buffer_bytes(launch, index) >= bytes &&
           launch->args[index].pointer % AMDIL_WINDOW_ALIGNMENT == 0;
}

static bool can_take(const AmdilLaunch *launch, const void *constants, const AmdilStep *step) {
    if (bytes_reached(step) > amdil_constant_bytes(launch->kernel))
        return false;
    switch (step->op) {
    case AMDIL_STEP_REQUIRE_CLEAR:
        return !(operand_of(constants, step, 0) & operand_of(constants, step, 1));
    case AMDIL_STEP_BIND: return can_bind(launch, step);
    case AMDIL_STEP_SIZE:
        return step->dwords & 1 && buffer_bytes(launch, step->operands[SIZE_ARGUMENT]);
    default: return step->dwords & 1;
    }
}

bool amdil_can_run_preamble(const AmdilLaunch *launch, const void *constants,
                            const AmdilFurtherEntry *entry) {
    for (uint32_t i = 0; i < entry->step_count; i++)
        if (!can_take(launch, constants, &entry->steps[i]))
            return false;
    return true;
}

uint32_t amdil_compute_preamble(const AmdilLaunch *launch, void *constants,
                                const AmdilFurtherEntry *entry) {
    /* The host's rounding mode must not count, nor its exceptions be raised. */
    fenv_t environment;
    fegetenv(&environment);
    fesetenv(FE_DFL_ENV);
    uint64_t end = 0;
    for (const AmdilStep *step = entry->steps; step != entry->steps + entry->step_count; step++) {
        bool is_size = step->op == AMDIL_STEP_SIZE;
        uint32_t result = is_size ? buffer_bytes(launch, step->operands[SIZE_ARGUMENT]) : 0;
        if (is_size || (step->op < AMDIL_ALU_OP_COUNT &&
                        amdil_evaluate(step->op, operand_of(constants, step, 1),
                                       operand_of(constants, step, 2),
                                       operand_of(constants, step, 3), &result)))
            memcpy((uint8_t *)constants + sizeof result * step->operands[0], &result,
                   sizeof result);
        end = MAX(end, bytes_reached(step));
    }
    fesetenv(&environment);
    return end;
}

AmdilBinding amdil_window_binding(const AmdilLaunch *launch, const AmdilStep *bind) {
    return (AmdilBinding){.unit = AMDIL_UNIT_CONSTANTS,
                          .slot = bind->operands[BIND_BUFFER],
                          .what = AMDIL_BOUND_POOL,
                          .offset = launch->args[bind->operands[BIND_ARGUMENT]].pointer,
                          .bytes = bind->operands[BIND_BYTES]};
}

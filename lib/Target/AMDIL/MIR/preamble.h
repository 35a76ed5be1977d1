/* The preamble of a further entry: what the driver checks, binds and computes for a launch. */
#ifndef AMDIL_MIR_PREAMBLE_H
#define AMDIL_MIR_PREAMBLE_H

#include "Target/AMDIL/MIR/function.h"

#include <string.h>

static inline bool has_preamble(const Function *function) {
    return function->info->when & AMDIL_WHEN_PREAMBLE_HAS_RUN;
}

/* A kernel that reads no id is meant for one work-item, which repeats nothing. */
static inline bool can_have_preamble(const Function *function) {
    return function->info->reads_ids && !function->prints_il &&
           function->chip->family >= AMDIL_FAMILY_EVERGREEN;
}

/* There must be room for it. */
static inline void add_step(Function *function, AmdilStep step) {
    FunctionInfo *info = function->info;
    memcpy(&info->steps[STEP_WORDS * info->step_count++], &step, sizeof step);
}

#endif

/* Tells a kernel's author what makes a line slow (-pass-remarks-analysis=amdil). */
#ifndef AMDIL_MIR_REMARKS_H
#define AMDIL_MIR_REMARKS_H

#include "ISA/names.h"
#include "Target/AMDIL/MIR/function.h"

typedef struct {
    Function *function;
    const char *subject; /* Null if no remarks are wanted. */
    AmdilNames made;
} Remarks;

/* For one pass. A further entry would repeat the first one's remarks, so it makes them only if it
 * counts on `condition`: the one of AMDIL_WHEN_* that changes them, or 0. */
Remarks begin_remarks(Function *function, uint32_t condition);

/* Makes each remark once for a line. `kind` names it in -pass-remarks-output; `at` may be null. */
__attribute__((format(printf, 4, 5))) void add_remark(Remarks *remarks, MirInstr *at,
                                                      const char *kind, const char *format, ...);

#endif

/* The arguments and constant samplers that an image or sampler operand may be at run time. */
#ifndef AMDIL_IO_CANDIDATES_H
#define AMDIL_IO_CANDIDATES_H

#include "Target/AMDIL/IO/trace.h"

typedef VECTOR(Origin) Origins;

/* Zeroed but for `function` at first. */
typedef struct {
    Function *function;
    Origins all; /* Found on first need. */
} Candidates;

/* Each gives at least one, or fails. They need the ARGUMENT and SAMPLER pseudos still in place. */
Origins image_candidates(Candidates *candidates, MirInstr *handle, const Instr *instr);
Origins sampler_candidates(Candidates *candidates, MirInstr *handle, const Instr *instr);

#endif

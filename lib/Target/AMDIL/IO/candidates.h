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

/* The source that is the image of IMAGE_LOAD, IMAGE_STORE or IMAGE_PARAM. */
static inline uint32_t image_use(const Instr *instr) {
    return instr->op == OP_IMAGE_LOAD    ? IMAGE_LOAD_IMAGE
           : instr->op == OP_IMAGE_STORE ? IMAGE_STORE_IMAGE
                                         : IMAGE_PARAM_IMAGE;
}

/* Not given unless it is SAMPLER_ID, or an IMAGE_LOAD that samples. */
static inline Operand sampler_of(const Instr *instr) {
    return instr->op == OP_IMAGE_LOAD   ? instr->uses[IMAGE_LOAD_SAMPLER]
           : instr->op == OP_SAMPLER_ID ? instr->uses[SAMPLER_ID_SAMPLER]
                                        : NO_OPERAND;
}

/* Each gives at least one, or fails. They need the ARGUMENT and SAMPLER pseudos still in place. */
Origins image_candidates(Candidates *candidates, MirInstr *handle, const Instr *instr);
Origins sampler_candidates(Candidates *candidates, MirInstr *handle, const Instr *instr);

#endif

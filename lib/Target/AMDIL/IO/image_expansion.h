/* The part of amdil-io-expansion that deals with images and samplers. */
#ifndef AMDIL_IO_IMAGE_EXPANSION_H
#define AMDIL_IO_IMAGE_EXPANSION_H

#include "Target/AMDIL/IO/candidates.h"
#include "Target/AMDIL/SSA/dispatch.h"

/* Emits what replaces an IMAGE_LOAD, IMAGE_STORE, IMAGE_PARAM or SAMPLER_ID. At run time an image
 * is the index of its argument, and a sampler is its flags. */
void expand_image_pseudo(Builder *b, Candidates *candidates, MirInstr *handle, Instr instr);

/* The first of two cases, whose context is a sampler's flags. */
Operand is_normalized(Builder *b, const Cases *cases, uint32_t index);

/* sampled_reads.c. It comes first, and leaves pseudos. */
void batch_sampled_reads(Function *function);

#endif

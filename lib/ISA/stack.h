/* Follows the control-flow stack through a program, which is nested in the order it is written. */
#ifndef AMDIL_ISA_STACK_H
#define AMDIL_ISA_STACK_H

#include "ISA/program.h"

enum { AMDIL_NO_LOOP = -1 };

/* The stack before one CF instruction. */
typedef struct {
    AmdilStackDepth depth;
    int32_t loop;         /* The index of the innermost open LOOP_START*, or AMDIL_NO_LOOP. */
    uint32_t loop_pushes; /* The pushes open inside that loop. */
} AmdilStackState;

/* One state for each instruction, and one for after the last. Pops stop at a loop's frame. */
const AmdilStackState *amdil_trace_stack(Arena *arena, const AmdilProgram *program);

/* The levels that an instruction pops when it does not jump. */
uint32_t amdil_levels_popped(const AmdilCf *cf);

typedef struct {
    uint32_t bare;      /* What the frames themselves take. */
    uint32_t safe;      /* With the margins that Mesa keeps. */
    uint32_t by_manual; /* With those that AMD's manuals ask for. */
} AmdilStackSizes;

AmdilStackSizes amdil_stack_sizes(const AmdilChip *chip, const AmdilProgram *program,
                                  const AmdilStackState *states);

#endif

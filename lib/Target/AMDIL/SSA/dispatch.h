/* Replaces one instruction by several, of which each lane runs the one that suits it. A resource id
 * is the same for a whole wavefront, so lanes that differ must take turns. */
#ifndef AMDIL_SSA_DISPATCH_H
#define AMDIL_SSA_DISPATCH_H

#include "Target/AMDIL/SSA/builder.h"

typedef struct Cases Cases;

/* Exactly one case holds for each lane, unless several would do the same. */
struct Cases {
    uint32_t count;
    Operand (*holds)(Builder *b, const Cases *cases, uint32_t index);
    /* Emits what defines the results of `instr` in that case. */
    void (*expand)(Builder *b, const Cases *cases, uint32_t index, Instr instr);
    const void *context;
};

/* Emits what defines the results of `instr`. A single case costs nothing. */
void dispatch_cases(Builder *b, const Cases *cases, Instr instr);
/* The same for two cases and several instructions, of which none reads another's result. */
void dispatch_together(Builder *b, const Cases *cases, const Instr *instrs, uint32_t count);

/* What is built between these two takes the place of `old`. */
void begin_replacement(Builder *b, MirInstr *old);
void end_replacement(Builder *b, MirInstr *old);

#endif

/* Turns a decoded program into the form of program.h. */
#ifndef AMDIL_SIMULATOR_TRANSLATE_H
#define AMDIL_SIMULATOR_TRANSLATE_H

#include "Simulator/program.h"

typedef struct {
    SimProgram *program;
    SimError *error;
    jmp_buf on_refusal;
    uint32_t flow, site;
    uint32_t *uniform_table; /* A hash table of indices plus 1. */
    uint32_t uniform_mask;
    uint32_t updates; /* A bit for each Update of the pool. */
    bool observes_pool;
    uint32_t last_read; /* 1 more than the last CF instruction that reads the pool. */
    bool uses_path[2];  /* Whether a write goes past the RAT cache, and whether one goes through. */
} Translator;

/* Fills in `program` from its `code`. */
SimStatus sim_translate(Translator *translator);
void sim_translate_alu_clause(Translator *translator, const AmdilCf *cf, Flow *flow);
void sim_translate_fetch(Translator *translator, const AmdilFetch *in);
void sim_translate_import(Translator *translator, const AmdilCf *cf);
void sim_translate_writes(Translator *translator, const AmdilCf *cf, Flow *flow);

_Noreturn void sim_unsupported(Translator *translator, const char *what);
RowId sim_gpr(Translator *translator, unsigned gpr, unsigned channel);
RowId sim_uniform(Translator *translator, uint32_t buffer, uint32_t value);

static inline RowId sim_literal(Translator *translator, uint32_t value) {
    return sim_uniform(translator, UNIFORM_LITERAL, value);
}

#endif

/* The entry point of each pass in passes.def. */
#ifndef AMDIL_PASSES_H
#define AMDIL_PASSES_H

typedef struct Function Function;

typedef enum { MACHINE = 1, IL = 2, BOTH = MACHINE | IL } PassOutputs;

#define PASS(function, name, outputs, summary) void run_##function(Function *);
#define MODULE_PASS PASS
#include "Target/AMDIL/passes.def"
#undef MODULE_PASS
#undef PASS

#endif

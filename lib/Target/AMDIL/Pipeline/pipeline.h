/* What the bridge calls to run the passes of passes.def. */
#ifndef AMDIL_PIPELINE_PIPELINE_H
#define AMDIL_PIPELINE_PIPELINE_H

#include "Target/AMDIL/MIR/function.h"
#include "Target/AMDIL/passes.h"

/* `cpu` is the TargetMachine's, and may be empty. */
void begin_module(Module *module, const char *cpu, bool prints_il);

void free_module(Module *module);

/* Returns false if the pass failed. For a pass over the IR, only `module` is given. */
bool run_pass(void (*pass)(Function *), Module *module, MirFunction *mir, LLVMValueRef ir,
              FunctionInfo *info);

/* Returns false if the module is being verified and the named pass has left bad code. */
bool verify_after(const char *pass, Module *module, MirFunction *mir);

typedef struct {
    const void *data;
    size_t size;
} Bytes;

/* The assembly, IL or object, in the module's arena; nothing after an error. */
Bytes finish_module(Module *module, bool as_object);

#endif

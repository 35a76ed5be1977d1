/* LLVM's own passes, for the steps of amdil-prepare. */
#ifndef AMDIL_PREPARE_LLVM_PASSES_H
#define AMDIL_PREPARE_LLVM_PASSES_H

#include "Target/AMDIL/MIR/function.h"

/* On `function->ir`, named as for `opt -passes`. */
void run_llvm_passes(Function *function, const char *pipeline);

#endif

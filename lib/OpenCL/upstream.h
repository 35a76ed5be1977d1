/* AMDIL_CODEGEN=r600: code from LLVM's own R600 target, for comparison with ours. */
#ifndef AMDIL_DRIVER_UPSTREAM_H
#define AMDIL_DRIVER_UPSTREAM_H

#include "binary.h"

#include <stdio.h>

/* Compiles bitcode to an object, which the caller frees. Messages go to `log`. */
bool run_upstream_llc(const void *bitcode, size_t size, const char *cpu, Bytes *object, FILE *log);

/* Moves a kernel's arguments to where upstream's code reads them. `args` is the kernel's own. */
void use_upstream_layout(AmdilKernel *kernel, AmdilArg *args);

#endif

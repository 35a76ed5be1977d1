/* Reads AMD IL text into LLVM IR (docs/amd-il.md). */
#ifndef AMDIL_IL_IL_H
#define AMDIL_IL_IL_H

#include "amdil/instructions.h"

#include <llvm-c/Types.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint32_t line, column; /* From 1; both are 0 if memory ran out. */
    char message[256];     /* Without the position, "error:" or a newline. */
} IlError;

/* Returns a module of kernels, or null after filling in `error`. The text needs no terminator.
 *
 * The module has no triple yet, and only what it needs of r600's data layout. It is what clang
 * would give before optimising: registers are allocas, and macros are expanded. It
 * calls OpenCL's work-item, barrier and image built-ins by their mangled names. */
LLVMModuleRef amdil_il_read(LLVMContextRef context, const char *text, size_t size,
                            const AmdilChip *chip, IlError *error);

#endif

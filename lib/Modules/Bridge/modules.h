/* What llvm-c lacks for whole modules and their surroundings. */
#ifndef AMDIL_MODULES_BRIDGE_MODULES_H
#define AMDIL_MODULES_BRIDGE_MODULES_H

#include "amdil/amdil.h"

#include <llvm-c/Types.h>
#include <stdbool.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

bool amdil_is_bitcode(const AmdilFile *file);

/* Reads and verifies text or bitcode; llvm-c's readers abort on some invalid modules. Text that
 * names no data layout gets `default_layout`. Returns null after writing the reason to `log`. */
LLVMModuleRef amdil_read_module(LLVMContextRef context, const AmdilFile *file,
                                const char *default_layout, FILE *log);

/* Enables the analysis remarks of one pass, or of none, and drops all others. It replaces the
 * context's diagnostic handler, so it comes before LLVMContextSetDiagnosticHandler. */
void amdil_filter_remarks(LLVMContextRef context, const char *pass);

void amdil_erase_named_metadata(LLVMModuleRef module);

/* For the whole process, in place of aborting. The handler must not return. */
void amdil_on_exhausted_memory(void (*handler)(void));

#ifdef __cplusplus
}
#endif

#endif

/* What the C fragments in the docs take for granted. */
#include <amdil/amdil.h>
#include <amdil/target.h>
#include <llvm-c/Core.h>
#include <llvm-c/TargetMachine.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

extern const char *text;
extern char *message;
extern bool failed;
extern LLVMContextRef context;
extern LLVMModuleRef module;
extern LLVMMemoryBufferRef object;

void upload(const void *data, size_t size, const AmdilKernel *kernels, size_t kernel_count);
void on_diagnostic(LLVMDiagnosticInfoRef info, void *failed);

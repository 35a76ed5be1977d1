/* Prepares a module for upstream's R600 target as `clang -target r600-- -mlink-builtin-bitcode`
 * would, with nothing of ours in it, so that the two toolchains can be compared. */
#include "Compiler/compilation.h"
#include "Modules/ir.h"

#include <llvm-c/BitReader.h>
#include <llvm-c/Linker.h>
#include <llvm-c/Target.h>
#include <pthread.h>

static void register_upstream_target(void) {
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTarget();
    LLVMInitializeAMDGPUTargetMC();
}

static void link_libclc(Compilation *compilation, LLVMModuleRef module) {
    const char *path = arena_printf(&compilation->arena, "%s/%s-r600--.bc", AMDIL_LIBCLC_DIR,
                                    compilation->chip->name);
    LLVMMemoryBufferRef bitcode;
    LLVMModuleRef libclc;
    char *message;
    if (LLVMCreateMemoryBufferWithContentsOfFile(path, &bitcode, &message)) {
        fprintf(compilation->log, "error: %s: %s\n", path, message);
        LLVMDisposeMessage(message);
        abandon(compilation, AMDIL_ERROR_JOB);
    }
    if (LLVMGetBitcodeModuleInContext2(compilation->context, bitcode, &libclc))
        abandon(compilation, AMDIL_ERROR_JOB);
    FOR_EACH_FUNCTION(function, libclc) {
        if (LLVMGetLinkage(function) == LLVMExternalLinkage && !LLVMIsDeclaration(function))
            LLVMSetLinkage(function, LLVMLinkOnceODRLinkage);
    }
    if (LLVMLinkModules2(module, libclc))
        abandon(compilation, AMDIL_ERROR_INPUT);
}

static void switch_to_upstream_target(Compilation *compilation) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, register_upstream_target);
    LLVMDisposeTargetMachine(compilation->machine);
    compilation->machine = LLVMCreateTargetMachine(
        LLVMGetTargetFromName("r600"), "r600--", compilation->chip->name, "",
        (LLVMCodeGenOptLevel)compilation->options.level, LLVMRelocDefault, LLVMCodeModelDefault);
}

void optimize_for_upstream(Compilation *compilation, LLVMModuleRef module) {
    link_libclc(compilation, module);
    internalize(compilation, module);
    run_passes(compilation, module, "amdil-check-types");
    /* Upstream inlines every call, and has no limit on the growth. */
    run_passes(compilation, module, "amdil-check-inlining");
    limit_unroll_hints(compilation, module);
    switch_to_upstream_target(compilation);
    run_passes(compilation, module,
               arena_printf(&compilation->arena, "default<O%u>", compilation->options.level));
}

/* Reduces a module to its kernels and shaders. The target's own code says which those are, and
 * inlines their calls within its limits. */
#include "Compiler/compilation.h"
#include "Modules/ir.h"
#include "Target/AMDIL/Prepare/inline.h"
#include "Target/AMDIL/Prepare/kernel.h"
#include "Target/AMDIL/pipeline.h"

void internalize(Compilation *compilation, LLVMModuleRef module) {
    PointerMap listed = listed_kernels(&compilation->arena, module);
    FOR_EACH_FUNCTION(function, module) {
        bool is_entry = has_entry_convention(function) || map_find(&listed, function);
        if (!LLVMIsDeclaration(function))
            LLVMSetLinkage(function, is_entry ? LLVMExternalLinkage : LLVMInternalLinkage);
    }
    FOR_EACH_GLOBAL(global, module) {
        if (!LLVMIsDeclaration(global) && !starts_with(name_of(global), "llvm."))
            LLVMSetLinkage(global, LLVMInternalLinkage);
    }
    run_passes(compilation, module, "globaldce");
}

static void inline_into_external_functions(Function *pass) {
    VECTOR(LLVMValueRef) entries = {0};
    FOR_EACH_FUNCTION(function, pass->module->ir) {
        if (!LLVMIsDeclaration(function) && LLVMGetLinkage(function) == LLVMExternalLinkage)
            VECTOR_PUSH(&pass->arena, entries, function);
    }
    inline_calls(pass, entries.items, entries.count);
}

static void run_target_pass(Compilation *compilation, LLVMModuleRef module, LLVMValueRef function,
                            void (*pass)(Function *)) {
    Module state = {.ir = module, .chip = compilation->chip};
    run_pass(pass, &state, NULL, function, NULL);
    free_module(&state);
    if (state.failed)
        abandon(compilation, AMDIL_ERROR_INPUT);
}

void inline_everything(Compilation *compilation, LLVMModuleRef module) {
    run_target_pass(compilation, module, NULL, inline_into_external_functions);
}

void run_on_functions(Compilation *compilation, LLVMModuleRef module, void (*pass)(Function *)) {
    FOR_EACH_FUNCTION(function, module)
        if (!LLVMIsDeclaration(function))
            run_target_pass(compilation, module, function, pass);
}

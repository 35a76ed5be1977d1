/* Reduces a module to its kernels and shaders. The target's ABI says which those are. */
#include "Compiler/compilation.h"
#include "Modules/ir.h"
#include "Target/AMDIL/ABI/kernel.h"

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

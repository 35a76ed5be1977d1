/* Reduces a module to its kernels and shaders. The target's ABI says which those are. */
#include "Compiler/compilation.h"
#include "Modules/ir.h"
#include "Target/AMDIL/ABI/kernel.h"
#include "Target/AMDIL/ABI/spaces.h"

/* The target takes a variable in global memory only if it is constant. */
static void mark_if_only_read(LLVMValueRef global) {
    for (LLVMUseRef use = LLVMGetFirstUse(global); use; use = LLVMGetNextUse(use))
        if (!LLVMIsALoadInst(LLVMGetUser(use)))
            return;
    if (LLVMGetPointerAddressSpace(LLVMTypeOf(global)) == SPACE_GLOBAL)
        LLVMSetGlobalConstant(global, true);
}

void internalize(Compilation *compilation, LLVMModuleRef module) {
    PointerMap listed = listed_kernels(&compilation->arena, module);
    FOR_EACH_FUNCTION(function, module) {
        bool is_entry = has_entry_convention(function) || map_find(&listed, function);
        if (!LLVMIsDeclaration(function))
            LLVMSetLinkage(function, is_entry ? LLVMExternalLinkage : LLVMInternalLinkage);
    }
    FOR_EACH_GLOBAL(global, module) {
        if (LLVMIsDeclaration(global) || starts_with(name_of(global), "llvm."))
            continue;
        LLVMSetLinkage(global, LLVMInternalLinkage);
        mark_if_only_read(global);
    }
    run_passes(compilation, module, "globaldce");
}

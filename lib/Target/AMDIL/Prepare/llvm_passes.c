#include "Target/AMDIL/Prepare/llvm_passes.h"
#include "Modules/ir.h"

#include <llvm-c/Transforms/PassBuilder.h>

void run_llvm_passes(Function *function, const char *pipeline) {
    /* LLVM would skip an optnone function. */
    LLVMRemoveEnumAttributeAtIndex(function->ir, LLVMAttributeFunctionIndex,
                                   attribute_kind("optnone"));
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMCantFail(
        LLVMRunPassesOnFunction(function->ir, pipeline, function->module->machine, options));
    LLVMDisposePassBuilderOptions(options);
}

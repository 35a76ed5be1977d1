/* Finds a module's kernels and shaders, and hides everything else. */
#include "OpenCL/Compiler/compilation.h"
#include "OpenCL/Compiler/ir.h"

static bool has_entry_convention(LLVMValueRef function) {
    switch (LLVMGetFunctionCallConv(function)) {
    case LLVMAMDGPUKERNELCallConv:
    case LLVMSPIRKERNELCallConv:
    case LLVMAMDGPUVSCallConv:
    case LLVMAMDGPUGSCallConv:
    case LLVMAMDGPUPSCallConv:
    case LLVMAMDGPUCSCallConv: return true;
    default: return false;
    }
}

static LLVMValueRef *operands_of(Compilation *compilation, LLVMValueRef node) {
    LLVMValueRef *operands =
        ARENA_NEW(&compilation->arena, LLVMValueRef, LLVMGetMDNodeNumOperands(node) + 1);
    LLVMGetMDNodeOperands(node, operands);
    return operands;
}

static void expose_listed_kernels(Compilation *compilation, LLVMModuleRef module) {
    unsigned count = LLVMGetNamedMetadataNumOperands(module, "opencl.kernels");
    LLVMValueRef *nodes = ARENA_NEW(&compilation->arena, LLVMValueRef, count);
    LLVMGetNamedMetadataOperands(module, "opencl.kernels", nodes);
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef kernel = operands_of(compilation, nodes[i])[0];
        if (kernel && LLVMIsAFunction(kernel))
            LLVMSetLinkage(kernel, LLVMExternalLinkage);
    }
}

void internalize(Compilation *compilation, LLVMModuleRef module) {
    FOR_EACH_FUNCTION(function, module) {
        if (!LLVMIsDeclaration(function))
            LLVMSetLinkage(function, has_entry_convention(function) ? LLVMExternalLinkage
                                                                    : LLVMInternalLinkage);
    }
    FOR_EACH_GLOBAL(global, module) {
        if (!LLVMIsDeclaration(global) && !starts_with(name_of(global), "llvm."))
            LLVMSetLinkage(global, LLVMInternalLinkage);
    }
    expose_listed_kernels(compilation, module);
    run_passes(compilation, module, "globaldce");
}

/* !fpmath lets a float division or square root err by a few ulp, which makes it several times
 * cheaper here. LLVM drops it whenever it hoists, speculates or rewrites the instruction. */
#include "Compiler/compilation.h"
#include "Modules/ir.h"

static unsigned fpmath_kind(LLVMValueRef value) {
    return LLVMGetMDKindIDInContext(LLVMGetValueContext(value), "fpmath", strlen("fpmath"));
}

static bool is_correctly_rounded(LLVMValueRef instruction) {
    bool is_root = LLVMIsACallInst(instruction) &&
                   starts_with(name_of(LLVMGetCalledValue(instruction)), "llvm.sqrt.");
    if (!is_root && LLVMGetInstructionOpcode(instruction) != LLVMFDiv)
        return false;
    LLVMTypeRef type = LLVMTypeOf(instruction);
    if (LLVMGetTypeKind(type) == LLVMVectorTypeKind)
        type = LLVMGetElementType(type);
    return LLVMGetTypeKind(type) == LLVMFloatTypeKind &&
           !LLVMGetMetadata(instruction, fpmath_kind(instruction));
}

bool asks_for_correct_rounding(LLVMModuleRef module) {
    FOR_EACH_FUNCTION(function, module)
        FOR_EACH_INSTRUCTION(instruction, function)
            if (is_correctly_rounded(instruction))
                return true;
    return false;
}

void allow_opencl_error(LLVMModuleRef module) {
    LLVMContextRef context = LLVMGetModuleContext(module);
    LLVMMetadataRef ulp = LLVMValueAsMetadata(LLVMConstReal(LLVMFloatTypeInContext(context), 2.5));
    LLVMValueRef node = LLVMMetadataAsValue(context, LLVMMDNodeInContext2(context, &ulp, 1));
    FOR_EACH_FUNCTION(function, module)
        FOR_EACH_INSTRUCTION(instruction, function)
            if (is_correctly_rounded(instruction))
                LLVMSetMetadata(instruction, fpmath_kind(instruction), node);
}

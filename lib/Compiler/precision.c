/* !fpmath lets a float division or square root err by a few ulp, which makes it several times
 * cheaper here. LLVM drops it whenever it hoists, speculates or rewrites the instruction. */
#include "Compiler/compilation.h"
#include "Modules/ir.h"

static unsigned fpmath_kind(LLVMValueRef value) {
    return LLVMGetMDKindIDInContext(LLVMGetValueContext(value), "fpmath", strlen("fpmath"));
}

static LLVMTypeKind element_kind(LLVMValueRef value) {
    LLVMTypeRef type = LLVMTypeOf(value);
    return LLVMGetTypeKind(LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetElementType(type)
                                                                       : type);
}

static bool is_division_or_root(LLVMValueRef instruction) {
    static const char *const roots[] = {"llvm.sqrt.", "_Z4sqrt", NULL};
    return LLVMIsACallInst(instruction)
               ? starts_with_any(name_of(LLVMGetCalledValue(instruction)), roots)
               : LLVMGetInstructionOpcode(instruction) == LLVMFDiv;
}

bool is_correctly_rounded(LLVMValueRef instruction) {
    return is_division_or_root(instruction) && element_kind(instruction) == LLVMFloatTypeKind &&
           !LLVMGetMetadata(instruction, fpmath_kind(instruction));
}

/* LLVM turns (float)((double)x / y) into a division of floats, which has to stay exact. */
static bool may_be_narrowed(LLVMValueRef instruction) {
    return LLVMGetInstructionOpcode(instruction) == LLVMFDiv &&
           element_kind(instruction) == LLVMDoubleTypeKind;
}

bool asks_for_correct_rounding(LLVMModuleRef module) {
    FOR_EACH_FUNCTION(function, module)
        FOR_EACH_INSTRUCTION(instruction, function)
            if (is_correctly_rounded(instruction) || may_be_narrowed(instruction))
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

void require_correct_rounding(LLVMModuleRef module) {
    FOR_EACH_FUNCTION(function, module)
        FOR_EACH_INSTRUCTION(instruction, function)
            if (is_division_or_root(instruction))
                LLVMSetMetadata(instruction, fpmath_kind(instruction), NULL);
}

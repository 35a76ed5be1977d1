/* A comparison takes a denormal float for zero. LLVM 22 forgets that for a float made from bits,
 * and tests the bits for zero instead. While it optimises, x == 0 is therefore written as fabs(x) <
 * FLT_MIN, which means the same here and which it has no way to misread. */
#include "Compiler/compilation.h"
#include "Modules/ir.h"
#include "Target/AMDIL/IR/Bridge/ir.h"

#include <float.h>

static const struct {
    LLVMRealPredicate with_zero, with_least_normal;
} equivalents[] = {{LLVMRealOEQ, LLVMRealOLT},
                   {LLVMRealUEQ, LLVMRealULT},
                   {LLVMRealONE, LLVMRealOGE},
                   {LLVMRealUNE, LLVMRealUGE}};

/* Or a vector of that float. */
static bool is_float_of_size(LLVMValueRef value, double size) {
    if (LLVMIsConstant(value) && LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMVectorTypeKind)
        value = ir_splat_value(value);
    return value && LLVMIsAConstantFP(value) &&
           LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMFloatTypeKind &&
           LLVMConstRealGetDouble(value, &(LLVMBool){0}) == size;
}

static LLVMValueRef spelled_out(LLVMBuilderRef builder, LLVMModuleRef module, LLVMValueRef test) {
    unsigned zero_side = !is_float_of_size(LLVMGetOperand(test, 0), 0);
    if (!is_float_of_size(LLVMGetOperand(test, zero_side), 0))
        return NULL;
    LLVMValueRef x = LLVMGetOperand(test, !zero_side);
    LLVMTypeRef type = LLVMTypeOf(x);
    for (size_t i = 0; i < COUNT_OF(equivalents); i++) {
        if (LLVMGetFCmpPredicate(test) != equivalents[i].with_zero)
            continue;
        LLVMValueRef fabs = LLVMGetIntrinsicDeclaration(
            module, LLVMLookupIntrinsicID("llvm.fabs", strlen("llvm.fabs")), &type, 1);
        LLVMValueRef size = LLVMBuildCall2(builder, LLVMGlobalGetValueType(fabs), fabs, &x, 1, "");
        return LLVMBuildFCmp(builder, equivalents[i].with_least_normal, size,
                             LLVMConstReal(type, FLT_MIN), "");
    }
    return NULL;
}

static LLVMValueRef shortened(LLVMBuilderRef builder, LLVMValueRef test) {
    LLVMValueRef size = LLVMGetOperand(test, 0);
    if (!is_float_of_size(LLVMGetOperand(test, 1), FLT_MIN) || !LLVMIsACallInst(size) ||
        !starts_with(name_of(LLVMGetCalledValue(size)), "llvm.fabs."))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(equivalents); i++)
        if (LLVMGetFCmpPredicate(test) == equivalents[i].with_least_normal)
            return LLVMBuildFCmp(builder, equivalents[i].with_zero, LLVMGetOperand(size, 0),
                                 LLVMConstNull(LLVMTypeOf(size)), "");
    return NULL;
}

void rewrite_zero_tests(Compilation *compilation, LLVMModuleRef module, ZeroTestForm form) {
    LLVMBuilderRef builder = compilation->builder;
    VECTOR(LLVMValueRef) tests = {0};
    FOR_EACH_FUNCTION(function, module)
        FOR_EACH_INSTRUCTION(instruction, function)
            if (LLVMIsAFCmpInst(instruction))
                VECTOR_PUSH(&compilation->arena, tests, instruction);
    FOR_EACH_ITEM(test, tests) {
        LLVMPositionBuilderBefore(builder, *test);
        LLVMValueRef first = LLVMGetOperand(*test, 0);
        LLVMValueRef rewritten = form == BELOW_LEAST_NORMAL ? spelled_out(builder, module, *test)
                                                            : shortened(builder, *test);
        if (!rewritten)
            continue;
        LLVMReplaceAllUsesWith(*test, rewritten);
        LLVMInstructionEraseFromParent(*test);
        if (form == EQUAL_TO_ZERO && !LLVMGetFirstUse(first))
            LLVMInstructionEraseFromParent(first);
    }
}

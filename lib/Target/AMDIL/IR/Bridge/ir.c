/* The part of ir.h that needs no C++. */
#include "Target/AMDIL/IR/Bridge/ir.h"

#include <string.h>

bool ir_is_integer_or_root(LLVMValueRef value) {
    LLVMValueRef lane = ir_splat_value(value);
    value = lane ? lane : value;
    if (LLVMIsAIntrinsicInst(value))
        return LLVMGetIntrinsicID(LLVMGetCalledValue(value)) ==
               LLVMLookupIntrinsicID("llvm.sqrt", strlen("llvm.sqrt"));
    if (!LLVMIsASIToFPInst(value) && !LLVMIsAUIToFPInst(value))
        return false;
    LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(value, 0));
    if (LLVMGetTypeKind(type) != LLVMIntegerTypeKind)
        type = LLVMGetElementType(type);
    return LLVMGetIntTypeWidth(type) <= 64;
}

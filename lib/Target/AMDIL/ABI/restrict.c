#include "Target/AMDIL/ABI/restrict.h"

#include "Modules/ir.h"
#include "Target/AMDIL/IR/Bridge/ir.h"

static const char weak[] = "amdil-restrict";

static LLVMAttributeIndex index_of(LLVMValueRef parameter) {
    return ir_parameter(parameter).index + 1;
}

static bool is_weakly_restrict(LLVMValueRef parameter) {
    return LLVMGetStringAttributeAtIndex(LLVMGetParamParent(parameter), index_of(parameter), weak,
                                         strlen(weak));
}

bool is_restrict(LLVMValueRef parameter) {
    return ir_parameter(parameter).is_noalias || is_weakly_restrict(parameter);
}

bool has_weak_restrict(LLVMValueRef function) {
    for (LLVMValueRef at = LLVMGetFirstParam(function); at; at = LLVMGetNextParam(at))
        if (is_weakly_restrict(at))
            return true;
    return false;
}

void make_weakly_restrict(LLVMValueRef parameter) {
    LLVMValueRef function = LLVMGetParamParent(parameter);
    LLVMRemoveEnumAttributeAtIndex(function, index_of(parameter), attribute_kind("noalias"));
    LLVMAddAttributeAtIndex(
        function, index_of(parameter),
        LLVMCreateStringAttribute(LLVMGetValueContext(function), weak, strlen(weak), "", 0));
}

void weaken_restrict(LLVMValueRef function) {
    for (LLVMValueRef at = LLVMGetFirstParam(function); at; at = LLVMGetNextParam(at))
        if (ir_parameter(at).is_noalias)
            make_weakly_restrict(at);
}

bool are_restricted_apart(LLVMValueRef first, LLVMValueRef second) {
    return first != second && LLVMIsAArgument(first) && LLVMIsAArgument(second) &&
           (is_restrict(first) || is_restrict(second));
}

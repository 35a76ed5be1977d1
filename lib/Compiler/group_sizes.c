/* Replaces get_local_size by the size that a kernel requires, so that a loop over it can unroll. */
#include "Compiler/compilation.h"
#include "Modules/ir.h"
#include "Target/AMDIL/ABI/functions.h"
#include "Target/AMDIL/IR/Bridge/ir.h"

static void fold_calls(LLVMValueRef query) {
    for (LLVMUseRef use = LLVMGetFirstUse(query); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef call = LLVMGetUser(use);
        if (!is_call_of(call, query) || !LLVMIsAConstantInt(LLVMGetOperand(call, 0)))
            continue;
        LLVMValueRef kernel = LLVMGetBasicBlockParent(LLVMGetInstructionParent(call));
        LLVMValueRef size = ir_node_value(ir_attached_node(kernel, "reqd_work_group_size"),
                                          ir_constant_word(LLVMGetOperand(call, 0), 0));
        if (size && LLVMTypeOf(size) == LLVMTypeOf(call))
            LLVMReplaceAllUsesWith(call, size);
    }
}

void fold_required_group_sizes(LLVMModuleRef module) {
    FOR_EACH_FUNCTION(function, module) {
        TargetFunction own = find_target_function(function);
        if (own.name && own.kind == CALL_QUERY && own.detail == QUERY_LOCAL_SIZE)
            fold_calls(function);
    }
}

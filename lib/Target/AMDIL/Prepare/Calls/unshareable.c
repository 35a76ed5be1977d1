/* A value that goes into or past a shared call is mixed with those of the other calls, so no later
 * pass can tell where it came from. These are the things that have to be told. */
#include "Target/AMDIL/Prepare/Calls/unshareable.h"
#include "Target/AMDIL/ABI/functions.h"
#include "Target/AMDIL/ABI/kernel.h"
#include "Target/AMDIL/ABI/spaces.h"
#include "Target/AMDIL/IR/queries.h"

static bool has_constant_in_other_space(LLVMModuleRef module) {
    FOR_EACH_GLOBAL(global, module)
        if (LLVMGetFirstUse(global) && space_of(global) != SPACE_CONSTANT &&
            space_of(global) != SPACE_LOCAL)
            return true;
    return false;
}

static bool is_variable_integer(LLVMValueRef call, uint32_t operand) {
    LLVMValueRef value =
        operand < LLVMGetNumArgOperands(call) ? LLVMGetOperand(call, operand) : NULL;
    return value && kind_of(value) == LLVMIntegerTypeKind && !LLVMIsConstant(value);
}

static const char *obstacle_in_call(LLVMValueRef call) {
    static const char sampler[] = "a sampler that is an integer variable";
    TargetFunction target = find_target_function(callee_of(call));
    switch (target.name ? target.kind : CALL_KIND_COUNT) {
    case CALL_TYPED_STORE:
    case CALL_TEXTURE:
    case CALL_EXPORT:
    case CALL_STREAM_OUT: return "an intrinsic that names its resource";
    case CALL_IMAGE_READ:
    case CALL_RAW_IMAGE_READ:
        return LLVMGetNumArgOperands(call) > 2 && is_variable_integer(call, 1) ? sampler : NULL;
    case CALL_SAMPLER:
    case CALL_SAMPLER_ID: return is_variable_integer(call, 0) ? sampler : NULL;
    default: return NULL;
    }
}

static const char *own_obstacle(LLVMValueRef ir) {
    if (stage_of(ir) != STAGE_KERNEL)
        return "a shader";
    if (LLVMIsFunctionVarArg(LLVMGlobalGetValueType(ir)))
        return "a variadic function";
    if (needs_generic_pointers_traced(ir))
        return "a generic pointer";
    for (LLVMValueRef arg = LLVMGetFirstParam(ir); arg; arg = LLVMGetNextParam(arg))
        if (has_entry_convention(ir) && ir_parameter(arg).pointee && !ir_parameter(arg).is_byval &&
            space_of(arg) != SPACE_CONSTANT)
            return "a byref argument outside the constant address space";
    FOR_EACH_INSTRUCTION(instruction, ir) {
        if (LLVMIsAAllocaInst(instruction) && !is_static_alloca(instruction))
            return "an alloca of variable size or in a loop";
        if (LLVMIsACallInst(instruction) && obstacle_in_call(instruction))
            return obstacle_in_call(instruction);
    }
    return NULL;
}

const char **find_obstacles_to_sharing(Function *function, const CallGraph *graph) {
    const char **obstacles = ARENA_NEW(&function->arena, const char *, graph->order.count);
    bool has_stray_constant = has_constant_in_other_space(function->module->ir);
    for (uint32_t i = 0; i < graph->order.count; i++) {
        const Routine *routine = graph->order.items[i];
        obstacles[i] = has_stray_constant ? "a constant outside the constant address space"
                                          : own_obstacle(routine->ir);
        FOR_EACH_ITEM(callee, routine->callees)
            obstacles[i] = obstacles[i] ? obstacles[i] : obstacles[(*callee)->index];
    }
    return obstacles;
}

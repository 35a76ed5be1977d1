#include "Target/AMDIL/Prepare/Calls/il_parts.h"
#include "Target/AMDIL/ABI/il_functions.h"
#include "Target/AMDIL/IR/queries.h"
#include "Target/AMDIL/Prepare/Calls/members.h"

typedef struct {
    Function *function;
    LLVMContextRef context;
    LLVMValueRef choice;
    VECTOR(LLVMMetadataRef) names; /* By number. */
} Parts;

static LLVMValueRef take_number(Parts *p, LLVMValueRef function) {
    const char *name = name_of(function);
    VECTOR_PUSH(&p->function->arena, p->names,
                LLVMMDStringInContext2(p->context, name, strlen(name)));
    return LLVMConstInt(LLVMInt32TypeInContext(p->context), p->names.count - 1, false);
}

static LLVMValueRef call_before(const Parts *p, LLVMValueRef place, const char *name,
                                LLVMTypeRef result, LLVMValueRef *operands, uint32_t count) {
    LLVMTypeRef type = LLVMFunctionType(result, NULL, 0, true);
    LLVMValueRef callee =
        LLVMGetOrInsertFunction(p->function->module->ir, name, strlen(name), type);
    LLVMBuilderRef builder = builder_before(place);
    LLVMValueRef call = LLVMBuildCall2(builder, type, callee, operands, count, "");
    LLVMDisposeBuilder(builder);
    return call;
}

/* `arguments` is null where a parameter has to be passed. */
static void replace_call(const Parts *p, LLVMValueRef call, LLVMValueRef number,
                         IrValues arguments) {
    IrValues operands = {0};
    VECTOR_PUSH(&p->function->arena, operands, number);
    for (uint32_t i = 0; i < arguments.count; i++)
        if (!arguments.items[i])
            VECTOR_PUSH(&p->function->arena, operands, LLVMGetOperand(call, i));
    LLVMReplaceAllUsesWith(
        call, call_before(p, call, IL_CALL_NAME, LLVMTypeOf(call), operands.items, operands.count));
}

/* Returns the `ret` that is all of it so far. */
static LLVMValueRef add_part(const Parts *p, LLVMValueRef number) {
    LLVMBasicBlockRef start = LLVMAppendBasicBlockInContext(p->context, p->function->ir, "");
    LLVMAddCase(p->choice, number, start);
    LLVMBuilderRef builder = builder_before(p->choice);
    LLVMPositionBuilderAtEnd(builder, start);
    LLVMValueRef end = LLVMBuildRetVoid(builder);
    LLVMDisposeBuilder(builder);
    return end;
}

static LLVMValueRef place_function(void *parts, LLVMValueRef member, IrValues calls) {
    Parts *p = parts;
    Arena *arena = &p->function->arena;
    IrValues arguments = {0};
    VECTOR(LLVMTypeRef) passed = {0};
    for (LLVMValueRef at = LLVMGetFirstParam(member); at; at = LLVMGetNextParam(at)) {
        LLVMValueRef known = known_argument(calls, at);
        VECTOR_PUSH(arena, arguments, known);
        if (!known)
            VECTOR_PUSH(arena, passed, LLVMTypeOf(at));
    }
    LLVMValueRef number = take_number(p, member);
    FOR_EACH_ITEM(call, calls)
        replace_call(p, *call, number, arguments);

    LLVMValueRef end = add_part(p, number);
    LLVMTypeRef all = LLVMStructTypeInContext(p->context, passed.items, passed.count, false);
    LLVMValueRef received = call_before(p, end, IL_FUNC_NAME, all, &number, 1);
    LLVMBuilderRef builder = builder_before(end);
    uint32_t index = 0;
    FOR_EACH_ITEM(argument, arguments)
        if (!*argument)
            *argument = LLVMBuildExtractValue(builder, received, index++, "");
    LLVMValueRef only_call = call_member(builder, member, arguments, calls.items[0]);
    LLVMDisposeBuilder(builder);
    if (kind_of(only_call) != LLVMVoidTypeKind)
        call_before(p, end, IL_RETURN_NAME, LLVMVoidTypeInContext(p->context),
                    (LLVMValueRef[]){number, only_call}, 2);
    FOR_EACH_ITEM(call, calls)
        LLVMInstructionEraseFromParent(*call);
    return only_call;
}

void build_il_functions(Function *function, Routines members) {
    LLVMValueRef kernel = function->ir;
    Parts p = {function, LLVMGetValueContext(kernel), .choice = begin_with_switch(kernel)};
    LLVMValueRef zero = take_number(&p, kernel);
    copy_members(function, members, place_function, &p);
    if (p.names.count == 1)
        return;
    call_before(&p, LLVMGetFirstInstruction(LLVMGetSwitchDefaultDest(p.choice)), IL_FUNC_NAME,
                LLVMVoidTypeInContext(p.context), &zero, 1);
    LLVMSetOperand(p.choice, 0, add_unused_value(kernel, LLVMTypeOf(zero)));
    LLVMGlobalSetMetadata(
        kernel, LLVMGetMDKindIDInContext(p.context, IL_FUNCTION_NAMES, strlen(IL_FUNCTION_NAMES)),
        LLVMMDNodeInContext2(p.context, p.names.items, p.names.count));
}

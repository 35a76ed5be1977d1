#include "Target/AMDIL/Prepare/Calls/members.h"
#include "Target/AMDIL/IR/queries.h"

#include <llvm-c/DebugInfo.h>

typedef struct {
    Arena *arena;
    PointerMap calls; /* From a member to the IrValues that call it so far. */
} Copier;

static void note_call(void *copier, LLVMValueRef call) {
    Copier *c = copier;
    LLVMValueRef callee = defined_callee(call);
    if (callee)
        VECTOR_PUSH(c->arena, *(IrValues *)map_find(&c->calls, callee), call);
}

void copy_members(Function *function, Routines members, PlaceMember *place, void *context) {
    Copier c = {.arena = &function->arena};
    FOR_EACH_ITEM(member, members)
        map_set(c.arena, &c.calls, (*member)->ir, ARENA_NEW(c.arena, IrValues, 1));
    FOR_EACH_INSTRUCTION(instruction, function->ir)
        note_call(&c, instruction);
    FOR_EACH_ITEM(member, members) {
        IrValues calls = *(IrValues *)map_find(&c.calls, (*member)->ir);
        if (calls.count == 1 && !function->module->shares_all)
            inline_call(function, calls.items[0], note_call, &c);
        else if (calls.count)
            inline_call(function, place(context, (*member)->ir, calls), note_call, &c);
    }
}

/* What every call passes, if the whole owner can name it, keeps a kernel's buffers and images known
 * in the functions that they are handed down to. */
LLVMValueRef known_argument(IrValues calls, LLVMValueRef parameter) {
    IrParameter described = ir_parameter(parameter);
    if (!LLVMGetFirstUse(parameter) && !described.is_byval)
        return LLVMGetPoison(LLVMTypeOf(parameter));
    LLVMValueRef first = LLVMGetOperand(calls.items[0], described.index);
    FOR_EACH_ITEM(call, calls)
        if (LLVMGetOperand(*call, described.index) != first)
            return NULL;
    return !LLVMIsAInstruction(first) || is_static_alloca(first) ? first : NULL;
}

LLVMValueRef call_member(LLVMBuilderRef builder, LLVMValueRef member, IrValues arguments,
                         LLVMValueRef like) {
    LLVMValueRef call = LLVMBuildCall2(builder, LLVMGlobalGetValueType(member), member,
                                       arguments.items, arguments.count, "");
    LLVMInstructionSetDebugLoc(call, LLVMInstructionGetDebugLoc(like));
    return call;
}

LLVMValueRef begin_with_switch(LLVMValueRef function) {
    LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(function);
    LLVMValueRef first = LLVMGetFirstInstruction(entry);
    while (LLVMIsAAllocaInst(first))
        first = LLVMGetNextInstruction(first);
    LLVMBasicBlockRef rest = ir_split_block(first);

    LLVMValueRef jump = LLVMGetBasicBlockTerminator(entry);
    LLVMBuilderRef builder = builder_before(jump);
    LLVMValueRef zero = LLVMConstNull(LLVMInt32TypeInContext(LLVMGetValueContext(function)));
    LLVMValueRef choice = LLVMBuildSwitch(builder, zero, rest, 0);
    LLVMDisposeBuilder(builder);
    LLVMInstructionEraseFromParent(jump);
    return choice;
}

/* Copies the callees of a dispatch loop into its owner. */
#include "Target/AMDIL/Prepare/Calls/dispatch.h"
#include "Target/AMDIL/Prepare/Calls/members.h"

static Carried *carry_at(Dispatch *d, Point *point, LLVMTypeRef type) {
    Carried *carried = ARENA_NEW(d->arena, Carried, 1);
    carried->address = add_variable(d, type);
    VECTOR_PUSH(d->arena, point->carried, carried);
    return carried;
}

static LLVMValueRef load_before(LLVMValueRef instruction, const Carried *carried) {
    LLVMBuilderRef builder = builder_before(instruction);
    LLVMValueRef value = read_variable(builder, carried->address);
    LLVMDisposeBuilder(builder);
    return value;
}

static void store_before(LLVMValueRef instruction, LLVMValueRef value, LLVMValueRef address) {
    LLVMBuilderRef builder = builder_before(instruction);
    LLVMBuildStore(builder, value, address);
    LLVMDisposeBuilder(builder);
}

static LLVMValueRef receive(Dispatch *d, Part *part, const Carried *parameter) {
    LLVMValueRef value = load_before(LLVMGetBasicBlockTerminator(part->start.ir), parameter);
    map_set(d->arena, &d->parameters, value, (void *)parameter);
    return value;
}

static LLVMValueRef pass_argument(Dispatch *d, Part *part, IrValues calls, LLVMValueRef parameter) {
    LLVMValueRef known = known_argument(calls, parameter);
    if (known)
        return known;
    uint32_t index = ir_parameter(parameter).index;
    const Carried *carried = carry_at(d, &part->start, LLVMTypeOf(parameter));
    FOR_EACH_ITEM(call, calls)
        store_before(*call, LLVMGetOperand(*call, index), carried->address);
    return receive(d, part, carried);
}

/* Backwards, as each call splits its block and moves all that follows it. */
static void add_stops(Dispatch *d, Part *callee, IrValues calls) {
    for (uint32_t i = calls.count; i--;) {
        Stop *stop = ARENA_NEW(d->arena, Stop, 1);
        stop->callee = callee;
        stop->after.ir = ir_split_block(LLVMGetNextInstruction(calls.items[i]));
        stop->ir = ir_split_block(calls.items[i]);
        VECTOR_PUSH(d->arena, d->calls, stop);
    }
}

static void erase_call(LLVMValueRef call, const Part *callee) {
    LLVMBasicBlockRef after = LLVMGetSuccessor(LLVMGetNextInstruction(call), 0);
    FOR_EACH_ITEM(result, callee->end.carried)
        LLVMReplaceAllUsesWith(call, load_before(LLVMGetFirstInstruction(after), *result));
    LLVMInstructionEraseFromParent(call);
}

static Part *add_empty_part(Dispatch *d) {
    Part *part = ARENA_NEW(d->arena, Part, 1);
    part->start.ir = add_block(d);
    part->end.ir = add_block(d);
    LLVMValueRef choice = LLVMGetBasicBlockTerminator(LLVMGetEntryBasicBlock(d->function->ir));
    LLVMAddCase(choice, LLVMConstInt(word_type(d), d->parts.count, false), part->start.ir);
    LLVMBuilderRef builder = builder_before(choice);
    LLVMPositionBuilderAtEnd(builder, part->start.ir);
    LLVMBuildBr(builder, part->end.ir);
    LLVMPositionBuilderAtEnd(builder, part->end.ir);
    LLVMBuildUnreachable(builder);
    LLVMDisposeBuilder(builder);
    VECTOR_PUSH(d->arena, d->parts, part);
    return part;
}

static LLVMValueRef add_part(void *dispatch, LLVMValueRef callee, IrValues calls) {
    Dispatch *d = dispatch;
    Part *part = add_empty_part(d);
    add_stops(d, part, calls);
    LLVMValueRef end = LLVMGetBasicBlockTerminator(part->end.ir);
    part->return_point = carry_at(d, &part->start, word_type(d));
    store_before(end, receive(d, part, part->return_point), d->next);
    IrValues arguments = {0};
    for (LLVMValueRef at = LLVMGetFirstParam(callee); at; at = LLVMGetNextParam(at))
        VECTOR_PUSH(d->arena, arguments, pass_argument(d, part, calls, at));

    LLVMBuilderRef builder = builder_before(LLVMGetBasicBlockTerminator(part->start.ir));
    LLVMValueRef only_call = call_member(builder, callee, arguments, calls.items[0]);
    LLVMDisposeBuilder(builder);
    if (kind_of(only_call) != LLVMVoidTypeKind)
        store_before(end, only_call, carry_at(d, &part->end, LLVMTypeOf(only_call))->address);
    FOR_EACH_ITEM(call, calls)
        erase_call(*call, part);
    return only_call;
}

void add_parts(Dispatch *d, Routines members) {
    Part *owner = ARENA_NEW(d->arena, Part, 1);
    owner->start.ir = LLVMGetSwitchDefaultDest(begin_with_switch(d->function->ir));
    VECTOR_PUSH(d->arena, d->parts, owner);
    copy_members(d->function, members, add_part, d);
}

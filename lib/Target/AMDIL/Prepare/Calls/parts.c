/* Copies the callees of a dispatch loop into its owner. */
#include "Target/AMDIL/Prepare/Calls/dispatch.h"

#include <llvm-c/DebugInfo.h>

typedef struct {
    Dispatch *dispatch;
    PointerMap calls; /* From a member to the IrValues that call it so far. */
} Copier;

static void note_call(void *copier, LLVMValueRef call) {
    Copier *c = copier;
    LLVMValueRef callee = defined_callee(call);
    if (callee)
        VECTOR_PUSH(c->dispatch->arena, *(IrValues *)map_find(&c->calls, callee), call);
}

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

/* What every call passes as this argument, if the whole owner can name it. That keeps a kernel's
 * buffers and images known in the functions that they are handed down to. */
static LLVMValueRef common_argument(IrValues calls, uint32_t index) {
    LLVMValueRef first = LLVMGetOperand(calls.items[0], index);
    FOR_EACH_ITEM(call, calls)
        if (LLVMGetOperand(*call, index) != first)
            return NULL;
    return !LLVMIsAInstruction(first) || is_static_alloca(first) ? first : NULL;
}

static LLVMValueRef pass_argument(Dispatch *d, Part *part, IrValues calls, LLVMValueRef parameter) {
    uint32_t index = ir_parameter(parameter).index;
    if (common_argument(calls, index))
        return common_argument(calls, index);
    if (!LLVMGetFirstUse(parameter) && !ir_parameter(parameter).is_byval)
        return LLVMGetPoison(LLVMTypeOf(parameter));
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

static void add_part(Copier *c, LLVMValueRef callee, IrValues calls) {
    Dispatch *d = c->dispatch;
    Part *part = add_empty_part(d);
    add_stops(d, part, calls);
    LLVMValueRef end = LLVMGetBasicBlockTerminator(part->end.ir);
    part->return_point = carry_at(d, &part->start, word_type(d));
    store_before(end, receive(d, part, part->return_point), d->next);
    IrValues arguments = {0};
    for (LLVMValueRef at = LLVMGetFirstParam(callee); at; at = LLVMGetNextParam(at))
        VECTOR_PUSH(d->arena, arguments, pass_argument(d, part, calls, at));

    LLVMBuilderRef builder = builder_before(LLVMGetBasicBlockTerminator(part->start.ir));
    LLVMValueRef only_call = LLVMBuildCall2(builder, LLVMGlobalGetValueType(callee), callee,
                                            arguments.items, arguments.count, "");
    LLVMDisposeBuilder(builder);
    LLVMInstructionSetDebugLoc(only_call, LLVMInstructionGetDebugLoc(calls.items[0]));
    if (kind_of(only_call) != LLVMVoidTypeKind)
        store_before(end, only_call, carry_at(d, &part->end, LLVMTypeOf(only_call))->address);
    FOR_EACH_ITEM(call, calls)
        erase_call(*call, part);
    inline_call(d->function, only_call, note_call, c);
}

/* Leaves only the allocas in the entry block, and a switch to which each part adds itself. */
static void add_owner(Dispatch *d) {
    LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(d->function->ir);
    LLVMValueRef first = LLVMGetFirstInstruction(entry);
    while (LLVMIsAAllocaInst(first))
        first = LLVMGetNextInstruction(first);
    Part *owner = ARENA_NEW(d->arena, Part, 1);
    owner->start.ir = ir_split_block(first);
    VECTOR_PUSH(d->arena, d->parts, owner);

    LLVMValueRef jump = LLVMGetBasicBlockTerminator(entry);
    LLVMBuilderRef builder = builder_before(jump);
    LLVMBuildSwitch(builder, LLVMConstNull(word_type(d)), owner->start.ir, 0);
    LLVMDisposeBuilder(builder);
    LLVMInstructionEraseFromParent(jump);
}

void add_parts(Dispatch *d, Routines members) {
    Copier c = {.dispatch = d};
    FOR_EACH_ITEM(member, members)
        map_set(d->arena, &c.calls, (*member)->ir, ARENA_NEW(d->arena, IrValues, 1));
    FOR_EACH_INSTRUCTION(instruction, d->function->ir)
        note_call(&c, instruction);
    add_owner(d);
    FOR_EACH_ITEM(member, members) {
        IrValues calls = *(IrValues *)map_find(&c.calls, (*member)->ir);
        if (calls.count == 1 && !d->function->module->shares_all)
            inline_call(d->function, calls.items[0], note_call, &c);
        else if (calls.count)
            add_part(&c, (*member)->ir, calls);
    }
}

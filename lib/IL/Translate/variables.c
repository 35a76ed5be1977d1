/* Keeps each lane of a register in an alloca, and notes the blocks that read and write it. */
#include "IL/Translate/translator.h"

LLVMValueRef il_alloca_of(IlTranslator *t, IlFunction *function, IlVariable *variable) {
    LLVMValueRef alloca = map_find(&function->allocas, variable);
    if (!alloca) {
        LLVMPositionBuilderBefore(
            t->b->prologue, LLVMGetBasicBlockTerminator(LLVMGetEntryBasicBlock(function->ir)));
        alloca = LLVMBuildAlloca(t->b->prologue, t->b->i32, "");
        map_set(t->arena, &function->allocas, variable, alloca);
    }
    return alloca;
}

static void clear_at_start_of_macro(IlTranslator *t, IlVariable *variable) {
    LLVMValueRef alloca = il_alloca_of(t, t->current, variable);
    LLVMBasicBlockRef current = LLVMGetInsertBlock(t->b->code);
    LLVMPositionBuilder(t->b->code, t->frame.start, LLVMGetFirstInstruction(t->frame.start));
    il_store(t->b, il_int(t->b, 0), alloca, 4);
    LLVMPositionBuilderAtEnd(t->b->code, current);
}

static IlVariable *find_variable(IlTranslator *t, IlRegister kind, uint32_t number, unsigned lane) {
    uint64_t frame = kind == IL_OUTPUT || kind == IL_DISCARDED ? 0 : t->frame.number;
    uint64_t key = frame << 40 | (uint64_t)kind << 34 | (uint64_t)lane << 32 | number;
    IlVariable *variable = map_find_number(&t->registers, key);
    if (variable)
        return variable;
    map_set_number(t->arena, &t->registers, key, variable = ARENA_NEW(t->arena, IlVariable, 1));
    if (frame)
        clear_at_start_of_macro(t, variable);
    else
        VECTOR_PUSH(t->arena, t->variables, variable);
    return variable;
}

LLVMValueRef il_read_variable(IlTranslator *t, IlRegister kind, uint32_t number, unsigned lane) {
    IlVariable *v = find_variable(t, kind, number, lane);
    if (v->block != LLVMGetInsertBlock(t->b->code)) {
        v->block = LLVMGetInsertBlock(t->b->code);
        v->value = il_load(t->b, t->b->i32, il_alloca_of(t, t->current, v), 4);
        VECTOR_PUSH(t->arena, v->readers, v->block);
    }
    return v->value;
}

void il_write_variable(IlTranslator *t, IlRegister kind, uint32_t number, unsigned lane,
                       LLVMValueRef value) {
    IlVariable *v = find_variable(t, kind, number, lane);
    v->block = LLVMGetInsertBlock(t->b->code);
    v->value = value;
    il_store(t->b, il_as_int(t->b, value), il_alloca_of(t, t->current, v), 4);
    if (!v->writers.count || v->writers.items[v->writers.count - 1] != v->block)
        VECTOR_PUSH(t->arena, v->writers, v->block);
}

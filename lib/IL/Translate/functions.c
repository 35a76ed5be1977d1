/* Makes LLVM functions of IL's, for a program whose calls are too many to expand.
 *
 * IL's functions take no arguments, and all use the same registers and resources. So the kernel
 * has one array for the registers, and each function is handed that and every resource. All calls
 * pass the same, so the target finds the kernel's own again, and then takes the array apart. */
#include "IL/Translate/translator.h"

typedef VECTOR(LLVMValueRef *) Handed;

/* Where the translator keeps each value that a function is handed. */
static Handed handed_values(IlTranslator *t) {
    Handed places = {0};
    VECTOR_PUSH(t->arena, places, &t->register_file);
    FOR_EACH_ITEM(resource, t->resources)
        if ((*resource)->value && !LLVMIsConstant((*resource)->value))
            VECTOR_PUSH(t->arena, places, &(*resource)->value);
    return places;
}

static LLVMValueRef define_function(IlTranslator *t, const IlRoutine *routine, Handed places,
                                    const LLVMValueRef *arguments) {
    const IlBuilder *b = t->b;
    il_count_translation(t->program, routine);
    LLVMTypeRef *types = ARENA_NEW(t->arena, LLVMTypeRef, places.count);
    for (uint32_t i = 0; i < places.count; i++)
        types[i] = LLVMTypeOf(arguments[i]);
    LLVMValueRef caller = t->function;
    LLVMBasicBlockRef caller_block = LLVMGetInsertBlock(b->code);
    LLVMValueRef function = t->function =
        LLVMAddFunction(b->module, "func.", LLVMFunctionType(b->none, types, places.count, false));
    LLVMSetLinkage(function, LLVMInternalLinkage);
    il_add_attribute(function, LLVMAttributeFunctionIndex, "convergent", 0);

    for (uint32_t i = 0; i < places.count; i++)
        *places.items[i] = LLVMGetParam(function, i);
    LLVMPositionBuilderAtEnd(b->code, il_new_block(t));
    il_translate_call(t, routine);
    LLVMBuildRetVoid(b->code);
    for (uint32_t i = 0; i < places.count; i++)
        *places.items[i] = arguments[i];
    t->function = caller;
    LLVMPositionBuilderAtEnd(b->code, caller_block);
    return function;
}

void il_call_function(IlTranslator *t, const IlRoutine *routine) {
    Handed places = handed_values(t);
    LLVMValueRef *arguments = ARENA_NEW(t->arena, LLVMValueRef, places.count);
    for (uint32_t i = 0; i < places.count; i++)
        arguments[i] = *places.items[i];
    LLVMValueRef function = map_find(&t->functions, routine);
    if (!function) {
        function = define_function(t, routine, places, arguments);
        map_set(t->arena, &t->functions, routine, function);
    }
    LLVMBuildCall2(t->b->code, LLVMGlobalGetValueType(function), function, arguments, places.count,
                   "");
    /* What a register is known to hold lasts only for a block. */
    il_enter_block(t, il_new_block(t));
}

/* This one stands in for the array until its size is known. */
void il_begin_register_file(IlTranslator *t) {
    t->register_file = il_private_bytes(t->b, 0);
}

void il_end_register_file(IlTranslator *t) {
    const IlBuilder *b = t->b;
    uint32_t bytes = 4 * t->register_words;
    LLVMValueRef array = il_private_bytes(b, bytes);
    LLVMBuildMemSet(b->prologue, array, LLVMConstNull(b->i8), il_int(b, bytes), 4);
    LLVMReplaceAllUsesWith(t->register_file, array);
    LLVMInstructionEraseFromParent(t->register_file);
}

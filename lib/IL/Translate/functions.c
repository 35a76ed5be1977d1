/* Makes an LLVM function of each `func` that a kernel calls, for the target to inline or share.
 *
 * IL's functions have no arguments: all use the same registers and resources. So each is handed the
 * kernel's resources, takes the lanes that it may read unwritten, and returns those that it may
 * write for a caller to read. Only the bodies tell which lanes those are. So a body is built first,
 * in a stand-in, and the calls come last. */
#include "IL/Translate/translator.h"
#include "Modules/ir.h"

/* What a function cannot name for itself: the kernel's arguments and private arrays. */
typedef struct {
    LLVMValueRef *place; /* Where the translator looks for it. */
    LLVMValueRef in_kernel;
} Handed;

typedef VECTOR(Handed) HandedValues;

static IlFunction *add_function(IlTranslator *t, const IlRoutine *routine) {
    IlFunction *function = ARENA_NEW(t->arena, IlFunction, 1);
    function->routine = routine;
    VECTOR_PUSH(t->arena, t->functions, function);
    return function;
}

void il_begin_functions(IlTranslator *t) {
    t->current = add_function(t, NULL);
    t->current->ir = t->function;
}

void il_call_function(IlTranslator *t, const IlRoutine *routine) {
    IlFunction *callee = map_find(&t->function_of, routine);
    if (!callee)
        map_set(t->arena, &t->function_of, routine, callee = add_function(t, routine));
    LLVMBasicBlockRef block = il_new_block(t);
    VECTOR_PUSH(t->arena, callee->calls, (IlCall){t->current, block});
    il_enter_block(t, block);
    il_enter_block(t, il_new_block(t));
    if (!t->program->is_pixel_shader)
        return;
    LLVMBasicBlockRef kept = il_new_block(t);
    LLVMValueRef is_kept = LLVMBuildIsNull(t->b->code, il_read_variable(t, IL_DISCARDED, 0, 0), "");
    LLVMBuildCondBr(t->b->code, is_kept, kept, t->exit);
    il_enter_block(t, kept);
}

/*===--- Bodies ---===*/

static HandedValues find_handed_values(IlTranslator *t) {
    HandedValues handed = {0};
    if (t->position)
        VECTOR_PUSH(t->arena, handed, (Handed){&t->position, t->position});
    FOR_EACH_ITEM(resource, t->resources)
        if ((*resource)->value && !LLVMIsConstant((*resource)->value))
            VECTOR_PUSH(t->arena, handed, (Handed){&(*resource)->value, (*resource)->value});
    return handed;
}

/* A vector, as the target gives each of its lanes a place that other calls can use too. */
static LLVMTypeRef result_type(const IlBuilder *b, const IlFunction *function) {
    uint32_t count = function->outputs.count;
    return count > 1 ? LLVMVectorType(b->i32, count) : count ? b->i32 : b->none;
}

/* With the inputs and outputs that it has so far. */
static LLVMValueRef declare(IlTranslator *t, const IlFunction *function, HandedValues handed) {
    const IlBuilder *b = t->b;
    uint32_t count = handed.count + function->inputs.count;
    LLVMTypeRef *types = ARENA_NEW(t->arena, LLVMTypeRef, count);
    for (uint32_t i = 0; i < count; i++)
        types[i] = i < handed.count ? LLVMTypeOf(handed.items[i].in_kernel) : b->i32;
    LLVMValueRef ir = LLVMAddFunction(
        b->module, "", LLVMFunctionType(result_type(b, function), types, count, false));
    LLVMSetLinkage(ir, LLVMInternalLinkage);
    il_add_attribute(ir, LLVMAttributeFunctionIndex, "convergent", 0);
    return ir;
}

static void count_passed(IlTranslator *t, const IlFunction *function, uint64_t values) {
    t->program->passed += values;
    if (t->program->passed > IL_MAX_PASSED)
        il_fail(t->program, function->routine->at,
                "calls would pass more than %d resources and lanes of registers", IL_MAX_PASSED);
}

static void translate_function(IlTranslator *t, IlFunction *function, HandedValues handed) {
    count_passed(t, function, handed.count);
    t->current = function;
    function->ir = declare(t, function, handed);
    for (uint32_t i = 0; i < handed.count; i++)
        *handed.items[i].place = LLVMGetParam(function->ir, i);
    il_begin_body(t->b, function->ir);
    t->exit = t->program->is_pixel_shader ? il_new_block(t) : NULL;
    il_translate_body(t, function->routine);
    function->last = il_new_block(t);
    if (t->exit) {
        LLVMBuildBr(t->b->code, function->last);
        il_enter_block(t, t->exit);
        il_write_variable(t, IL_DISCARDED, 0, 0, il_int(t->b, 1));
    }
    il_enter_block(t, function->last);
}

/*===--- Inputs and outputs ---===*/

static void load_variables(IlTranslator *t, IlFunction *function, IlVariables variables,
                           LLVMValueRef *values) {
    FOR_EACH_ITEM(variable, variables)
        *values++ = il_load(t->b, t->b->i32, il_alloca_of(t, function, *variable), 4);
}

/* A kernel's are zero. */
static void receive_inputs(IlTranslator *t, IlFunction *function, uint32_t first) {
    LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(function->ir);
    LLVMPositionBuilderBefore(t->b->code, LLVMGetBasicBlockTerminator(entry));
    FOR_EACH_ITEM(input, function->inputs)
        il_store(t->b, function->routine ? LLVMGetParam(function->ir, first++) : il_int(t->b, 0),
                 il_alloca_of(t, function, *input), 4);
}

static void return_outputs(IlTranslator *t, IlFunction *function) {
    uint32_t count = function->outputs.count;
    LLVMValueRef *values = ARENA_NEW(t->arena, LLVMValueRef, count);
    LLVMPositionBuilderAtEnd(t->b->code, function->last);
    load_variables(t, function, function->outputs, values);
    LLVMBuildRet(t->b->code, count ? il_vector(t->b, values, count) : NULL);
}

static void replace_stand_in(IlTranslator *t, IlFunction *function, HandedValues handed) {
    count_passed(t, function,
                 (uint64_t)function->calls.count *
                     (handed.count + function->inputs.count + function->outputs.count));
    LLVMValueRef stand_in = function->ir;
    function->ir = declare(t, function, handed);
    move_body(stand_in, function->ir);
    for (uint32_t i = 0; i < handed.count; i++)
        LLVMReplaceAllUsesWith(LLVMGetParam(stand_in, i), LLVMGetParam(function->ir, i));
    LLVMDeleteFunction(stand_in);
    const char *name = arena_printf(t->arena, "func.%u", function->routine->label);
    LLVMSetValueName2(function->ir, name, strlen(name));
    return_outputs(t, function);
}

static void build_call(IlTranslator *t, const IlCall *call, const IlFunction *callee,
                       HandedValues handed) {
    IlFunction *caller = call->caller;
    uint32_t count = handed.count + callee->inputs.count;
    LLVMValueRef *arguments = ARENA_NEW(t->arena, LLVMValueRef, count);
    LLVMPositionBuilderBefore(t->b->code, LLVMGetBasicBlockTerminator(call->block));
    for (uint32_t i = 0; i < handed.count; i++)
        arguments[i] = caller->routine ? LLVMGetParam(caller->ir, i) : handed.items[i].in_kernel;
    load_variables(t, caller, callee->inputs, arguments + handed.count);
    LLVMValueRef result = LLVMBuildCall2(t->b->code, LLVMGlobalGetValueType(callee->ir), callee->ir,
                                         arguments, count, "");
    for (uint32_t i = 0; i < callee->outputs.count; i++)
        il_store(t->b, il_element(t->b, result, i),
                 il_alloca_of(t, caller, callee->outputs.items[i]), 4);
}

void il_finish_functions(IlTranslator *t) {
    HandedValues handed = find_handed_values(t);
    for (uint32_t i = 1; i < t->functions.count; i++)
        translate_function(t, t->functions.items[i], handed);
    il_find_passed_variables(t);
    for (uint32_t i = 1; i < t->functions.count; i++)
        replace_stand_in(t, t->functions.items[i], handed);
    FOR_EACH_ITEM(function, t->functions) {
        receive_inputs(t, *function, handed.count);
        FOR_EACH_ITEM(call, (*function)->calls)
            build_call(t, call, *function, handed);
    }
}

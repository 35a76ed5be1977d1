/* A copied parameter becomes a vector of the words that the function uses. The function puts them
 * in a variable of its own, and returns the written ones after its result:
 *
 *     f(&state, x)    becomes    {result, state.a, state.c} = f(<state.a, state.b, state.c>, x) */
#include "Target/AMDIL/Prepare/Calls/by_value.h"
#include "Target/AMDIL/ABI/spaces.h"
#include "Target/AMDIL/IR/queries.h"
#include "Target/AMDIL/Prepare/Calls/copied_parameters.h"
#include "Target/AMDIL/Prepare/Calls/members.h"

typedef VECTOR(LLVMTypeRef) Types;

typedef struct {
    Function *function;
    LLVMContextRef context;
    LLVMTypeRef word;
    LLVMBuilderRef builder;

    /* Of the routine in hand. */
    LLVMValueRef old, fresh;
    VECTOR(const Footprint *) copied; /* By parameter; null for the others. */
    bool has_result;
} Rewriter;

static LLVMValueRef number(const Rewriter *r, uint32_t value) {
    return LLVMConstInt(r->word, value, false);
}

static uint32_t count_words(const Footprint *f, WordUse least) {
    uint32_t count = 0;
    for (uint32_t word = 0; f && word < f->end; word++)
        count += f->words[word] >= least;
    return count;
}

static LLVMValueRef address_of_word(const Rewriter *r, LLVMValueRef pointer, uint32_t word) {
    return LLVMBuildGEP2(r->builder, r->word, pointer, (LLVMValueRef[]){number(r, word)}, 1, "");
}

/* Of the words whose use is at least `least`. */
static LLVMValueRef load_words(const Rewriter *r, LLVMValueRef pointer, const Footprint *f,
                               WordUse least) {
    LLVMValueRef vector = LLVMGetPoison(LLVMVectorType(r->word, count_words(f, least)));
    for (uint32_t word = 0, lane = 0; word < f->end; word++) {
        if (f->words[word] < least)
            continue;
        LLVMValueRef value =
            LLVMBuildLoad2(r->builder, r->word, address_of_word(r, pointer, word), "");
        vector = LLVMBuildInsertElement(r->builder, vector, value, number(r, lane++), "");
    }
    return vector;
}

static void store_words(const Rewriter *r, LLVMValueRef pointer, const Footprint *f, WordUse least,
                        LLVMValueRef vector) {
    for (uint32_t word = 0, lane = 0; word < f->end; word++) {
        if (f->words[word] < least)
            continue;
        LLVMValueRef value = LLVMBuildExtractElement(r->builder, vector, number(r, lane++), "");
        LLVMBuildStore(r->builder, value, address_of_word(r, pointer, word));
    }
}

/*===--- The function ---===*/

static LLVMTypeRef new_type(const Rewriter *r) {
    Arena *arena = &r->function->arena;
    Types parameters = {0}, results = {0};
    if (r->has_result)
        VECTOR_PUSH(arena, results, LLVMGetReturnType(LLVMGlobalGetValueType(r->old)));
    for (uint32_t i = 0; i < r->copied.count; i++) {
        const Footprint *f = r->copied.items[i];
        VECTOR_PUSH(arena, parameters,
                    f ? LLVMVectorType(r->word, count_words(f, WORD_READ))
                      : LLVMTypeOf(LLVMGetParam(r->old, i)));
        if (count_words(f, WORD_WRITTEN))
            VECTOR_PUSH(arena, results, LLVMVectorType(r->word, count_words(f, WORD_WRITTEN)));
    }
    LLVMTypeRef result = LLVMStructTypeInContext(r->context, results.items, results.count, false);
    return LLVMFunctionType(result, parameters.items, parameters.count, false);
}

static void keep_parameter(const Rewriter *r, uint32_t index) {
    uint32_t count = LLVMGetAttributeCountAtIndex(r->old, 1 + index);
    LLVMAttributeRef *attributes = ARENA_NEW(&r->function->arena, LLVMAttributeRef, count);
    LLVMGetAttributesAtIndex(r->old, 1 + index, attributes);
    for (uint32_t i = 0; i < count; i++)
        LLVMAddAttributeAtIndex(r->fresh, 1 + index, attributes[i]);
    LLVMRemoveEnumAttributeAtIndex(r->fresh, 1 + index, attribute_kind("returned"));
    LLVMReplaceAllUsesWith(LLVMGetParam(r->old, index), LLVMGetParam(r->fresh, index));
}

static LLVMValueRef copy_parameter(const Rewriter *r, uint32_t index) {
    const Footprint *f = r->copied.items[index];
    LLVMValueRef old = LLVMGetParam(r->old, index);
    LLVMPositionBuilderBefore(r->builder,
                              LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(r->fresh)));
    LLVMValueRef copy = LLVMBuildAlloca(r->builder, LLVMArrayType2(r->word, f->end), "");
    LLVMSetAlignment(copy, FOOTPRINT_ALIGNMENT);
    store_words(r, copy, f, WORD_READ, LLVMGetParam(r->fresh, index));
    LLVMReplaceAllUsesWith(old, LLVMBuildPointerCast(r->builder, copy, LLVMTypeOf(old), ""));
    return copy;
}

static void rewrite_return(const Rewriter *r, LLVMValueRef old, const LLVMValueRef *copies) {
    LLVMPositionBuilderBefore(r->builder, old);
    LLVMValueRef results = LLVMGetPoison(LLVMGetReturnType(LLVMGlobalGetValueType(r->fresh)));
    uint32_t member = 0;
    if (r->has_result)
        results = LLVMBuildInsertValue(r->builder, results, LLVMGetOperand(old, 0), member++, "");
    for (uint32_t i = 0; i < r->copied.count; i++)
        if (count_words(r->copied.items[i], WORD_WRITTEN))
            results = LLVMBuildInsertValue(
                r->builder, results, load_words(r, copies[i], r->copied.items[i], WORD_WRITTEN),
                member++, "");
    LLVMBuildRet(r->builder, results);
    LLVMInstructionEraseFromParent(old);
}

static void rewrite_function(Rewriter *r) {
    Arena *arena = &r->function->arena;
    const char *name = arena_printf(arena, "%s", name_of(r->old));
    LLVMSetValueName2(r->old, "", 0);
    r->fresh = LLVMAddFunction(r->function->module->ir, name, new_type(r));
    move_body(r->old, r->fresh);
    LLVMValueRef *copies = ARENA_NEW(arena, LLVMValueRef, r->copied.count);
    for (uint32_t i = 0; i < r->copied.count; i++)
        if (r->copied.items[i])
            copies[i] = copy_parameter(r, i);
        else
            keep_parameter(r, i);
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(r->fresh); block;
         block = LLVMGetNextBasicBlock(block))
        if (LLVMIsAReturnInst(LLVMGetBasicBlockTerminator(block)))
            rewrite_return(r, LLVMGetBasicBlockTerminator(block), copies);
}

/*===--- Its calls ---===*/

/* Every access names its memory by now. */
static LLVMValueRef private_operand(const Rewriter *r, LLVMValueRef call, uint32_t index) {
    LLVMModuleRef module = r->function->module->ir;
    LLVMValueRef pointer = LLVMGetOperand(call, index);
    if (!is_generic_pointer(module, pointer))
        return pointer;
    return LLVMBuildPointerCast(r->builder, pointer, named_pointer_type(module, SPACE_PRIVATE), "");
}

static void rewrite_call(const Rewriter *r, LLVMValueRef old) {
    IrValues arguments = {0};
    LLVMPositionBuilderBefore(r->builder, old);
    for (uint32_t i = 0; i < r->copied.count; i++)
        VECTOR_PUSH(&r->function->arena, arguments,
                    r->copied.items[i]
                        ? load_words(r, private_operand(r, old, i), r->copied.items[i], WORD_READ)
                        : LLVMGetOperand(old, i));
    LLVMValueRef results = call_member(r->builder, r->fresh, arguments, old);
    uint32_t member = 0;
    if (r->has_result)
        LLVMReplaceAllUsesWith(old, LLVMBuildExtractValue(r->builder, results, member++, ""));
    for (uint32_t i = 0; i < r->copied.count; i++)
        if (count_words(r->copied.items[i], WORD_WRITTEN))
            store_words(r, private_operand(r, old, i), r->copied.items[i], WORD_WRITTEN,
                        LLVMBuildExtractValue(r->builder, results, member++, ""));
    LLVMInstructionEraseFromParent(old);
}

/*===--- The module ---===*/

typedef struct {
    LLVMValueRef ir;
    const Routine *caller;
} Call;

typedef VECTOR(Call) Calls;

/* From each routine's function to its Calls. */
static PointerMap list_calls(Arena *arena, Routines routines) {
    PointerMap calls = {0};
    FOR_EACH_ITEM(routine, routines)
        map_set(arena, &calls, (*routine)->ir, ARENA_NEW(arena, Calls, 1));
    FOR_EACH_ITEM(routine, routines)
        FOR_EACH_INSTRUCTION(ir, (*routine)->ir)
            if (defined_callee(ir))
                VECTOR_PUSH(arena, *(Calls *)map_find(&calls, defined_callee(ir)),
                            (Call){ir, *routine});
    return calls;
}

/* Returns false if no parameter is copied. */
static bool take_up(Rewriter *r, const PointerMap *chosen, LLVMValueRef function) {
    bool copies = false;
    r->old = function;
    r->has_result =
        LLVMGetTypeKind(LLVMGetReturnType(LLVMGlobalGetValueType(function))) != LLVMVoidTypeKind;
    r->copied.count = 0;
    for (LLVMValueRef at = LLVMGetFirstParam(function); at; at = LLVMGetNextParam(at)) {
        const Footprint *f = map_find(chosen, at);
        f = count_words(f, WORD_READ) ? f : NULL;
        VECTOR_PUSH(&r->function->arena, r->copied, f);
        copies |= f != NULL;
    }
    return copies;
}

Routines pass_variables_by_value(Function *function, Routines routines, IrValues *made) {
    Arena *arena = &function->arena;
    FOR_EACH_ITEM(routine, routines)
        if ((*routine)->calls_pointer) /* That may now be a call of any function. */
            return (Routines){0};
    PointerMap chosen = choose_copied_parameters(function, routines), is_changed = {0};
    PointerMap calls = list_calls(arena, routines);
    LLVMContextRef context = LLVMGetModuleContext(function->module->ir);
    Rewriter r = {function, context, LLVMInt32TypeInContext(context),
                  .builder = LLVMCreateBuilderInContext(context)};
    FOR_EACH_ITEM(routine, routines) {
        if (!take_up(&r, &chosen, (*routine)->ir))
            continue;
        rewrite_function(&r);
        (*routine)->ir = r.fresh;
        VECTOR_PUSH(arena, *made, r.fresh);
        map_set(arena, &is_changed, *routine, *routine);
        FOR_EACH_ITEM(call, *(Calls *)map_find(&calls, r.old)) {
            rewrite_call(&r, call->ir);
            map_set(arena, &is_changed, call->caller, *routine);
        }
    }
    LLVMDisposeBuilder(r.builder);
    Routines changed = {0};
    FOR_EACH_ITEM(routine, routines)
        if (map_find(&is_changed, *routine))
            VECTOR_PUSH(arena, changed, *routine);
    return changed;
}

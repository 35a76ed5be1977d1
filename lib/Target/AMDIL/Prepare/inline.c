/* Measures the call graph, then inlines it from the entries down. That way an instruction is copied
 * once, not once for each level, and constant arguments prune a callee as it is copied. */
#include "Target/AMDIL/Prepare/inline.h"
#include "Support/pointer_map.h"
#include "Target/AMDIL/IR/limits.h"
#include "Target/AMDIL/IR/queries.h"
#include "Target/AMDIL/Prepare/lift_allocas.h"

#include <string.h>

typedef struct {
    LLVMValueRef ir;
    uint64_t size;     /* In instructions, once its calls are inlined. */
    uint32_t repeated; /* How many of those come from a second or later call of one function. */
    const void *last_caller;
    bool calls_pointer, is_measured;
} Caller;

typedef struct {
    Function *function;
    PointerMap callers;
    uint64_t copied; /* Into the entries. */
    VECTOR(LLVMValueRef) calls;
} CallGraph;

static Caller *measure(CallGraph *graph, LLVMValueRef ir, uint32_t depth);

/* The others belong to languages with run times, and LLVM's inliner can crash on them. */
static bool has_only_convergence_bundle(LLVMValueRef call) {
    if (LLVMGetNumOperandBundles(call) != 1)
        return false;
    LLVMOperandBundleRef bundle = LLVMGetOperandBundleAtIndex(call, 0);
    bool matches = strcmp(LLVMGetOperandBundleTag(bundle, &(size_t){0}), "convergencectrl") == 0;
    LLVMDisposeOperandBundle(bundle);
    return matches;
}

static void measure_call(CallGraph *graph, Caller *caller, LLVMValueRef call, uint32_t depth) {
    Function *function = graph->function;
    LLVMValueRef target = callee_of(call);
    function->ir = caller->ir;
    caller->calls_pointer |= !target && !LLVMIsAInlineAsm(LLVMGetCalledValue(call));
    if (!target || LLVMIsDeclaration(target))
        return;
    if (LLVMGetCalledFunctionType(call) != LLVMGlobalGetValueType(target))
        fail_at_ir(function, call, "the call of '%s' does not match its type", name_of(target));
    if (LLVMGetNumOperandBundles(call) && !has_only_convergence_bundle(call))
        fail_at_ir(function, call, "the call of '%s' has an operand bundle that is not supported",
                   name_of(target));
    if (depth == MAX_CALL_DEPTH)
        fail_at_ir(function, call, "calls are nested more than %d deep", MAX_CALL_DEPTH);

    Caller *callee = measure(graph, target, depth + 1);
    function->ir = caller->ir;
    if (!callee->is_measured)
        fail_at_ir(function, call, "recursion is not supported: '%s' calls itself",
                   name_of(target));
    /* An argument could turn that into a call that was never measured. */
    if (callee->calls_pointer)
        fail_at_ir(function, call, "a call through a pointer is not supported, and '%s' makes one",
                   name_of(target));
    caller->size += callee->size;
    caller->repeated += callee->last_caller == caller ? callee->size : callee->repeated;
    callee->last_caller = caller;
    graph->copied += depth ? 0 : callee->size;
    if ((depth ? caller->size : graph->copied) > MAX_INLINED_INSTRUCTIONS)
        fail_at_ir(function, call, "inlining would copy more than %d instructions",
                   MAX_INLINED_INSTRUCTIONS);
}

static Caller *measure(CallGraph *graph, LLVMValueRef ir, uint32_t depth) {
    Arena *arena = &graph->function->arena;
    Caller *caller = map_find(&graph->callers, ir);
    if (caller)
        return caller;
    caller = ARENA_NEW(arena, Caller, 1);
    caller->ir = ir;
    map_set(arena, &graph->callers, ir, caller);
    /* LLVM's inliner aborts on copying an argument that has no fixed size. */
    graph->function->ir = ir;
    for (LLVMValueRef arg = LLVMGetFirstParam(ir); arg; arg = LLVMGetNextParam(arg))
        if (ir_parameter(arg).is_byval)
            size_in_memory(graph->function, NULL, ir_parameter(arg).pointee);
    FOR_EACH_INSTRUCTION(instruction, ir) {
        caller->size++;
        ir_drop_debug_records(instruction); /* Nothing reads them, and some crash the inliner. */
        if (LLVMIsACallInst(instruction))
            measure_call(graph, caller, instruction, depth);
    }
    /* An alloca that follows a call would leave the entry block when the call splits it. */
    lift_allocas(arena, ir);
    caller->is_measured = true;
    return caller;
}

static void note_call(void *graph, LLVMValueRef call) {
    CallGraph *g = graph;
    LLVMValueRef callee = LLVMIsACallInst(call) ? callee_of(call) : NULL;
    if (callee && !LLVMIsDeclaration(callee))
        VECTOR_PUSH(&g->function->arena, g->calls, call);
}

static void inline_into(CallGraph *graph, LLVMValueRef entry) {
    Function *function = graph->function;
    function->ir = entry;
    FOR_EACH_INSTRUCTION(instruction, entry)
        note_call(graph, instruction);
    /* Backwards, as each call splits its block and moves all that follows it. */
    while (graph->calls.count) {
        LLVMValueRef call = graph->calls.items[--graph->calls.count], callee = callee_of(call);
        const char *obstacle = ir_inline_call(call, callee, note_call, graph);
        if (obstacle)
            fail_at_ir(function, call, "cannot inline '%s': %s", name_of(callee), obstacle);
    }
}

const uint32_t *inline_calls(Function *function, const LLVMValueRef *entries,
                             uint32_t entry_count) {
    CallGraph graph = {.function = function};
    uint32_t *repeated = ARENA_NEW(&function->arena, uint32_t, entry_count);
    for (uint32_t i = 0; i < entry_count; i++)
        repeated[i] = measure(&graph, entries[i], 0)->repeated;
    for (uint32_t i = 0; i < entry_count; i++)
        inline_into(&graph, entries[i]);
    return repeated;
}

void inline_into_external_functions(Function *function) {
    VECTOR(LLVMValueRef) entries = {0};
    FOR_EACH_FUNCTION(ir, function->module->ir) {
        if (!LLVMIsDeclaration(ir) && LLVMGetLinkage(ir) == LLVMExternalLinkage)
            VECTOR_PUSH(&function->arena, entries, ir);
    }
    inline_calls(function, entries.items, entries.count);
}

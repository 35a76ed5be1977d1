/* Measures the call graph, then inlines it from the leaves up. */
#include "Target/AMDIL/Prepare/inline.h"
#include "Support/pointer_map.h"
#include "Target/AMDIL/Prepare/ir_queries.h"
#include "Target/AMDIL/Prepare/limits.h"

#include <string.h>

typedef struct {
    LLVMValueRef ir;
    VECTOR(LLVMValueRef) calls; /* Of defined functions. */
    uint64_t size;              /* In instructions, once those are inlined. */
    uint32_t repeated; /* How many of those come from a second or later call of one function. */
    const void *last_caller;
    bool is_measured;
} Caller;

typedef struct {
    Function *function;
    PointerMap callers;
    VECTOR(Caller *) leaves_first;
    uint64_t copied;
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
    if (!target || LLVMIsDeclaration(target))
        return;
    function->ir = caller->ir;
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
    caller->size += callee->size;
    caller->repeated += callee->last_caller == caller ? callee->size : callee->repeated;
    callee->last_caller = caller;
    graph->copied += callee->size;
    if (graph->copied > MAX_INLINED_INSTRUCTIONS)
        fail_at_ir(function, call, "inlining would copy more than %d instructions",
                   MAX_INLINED_INSTRUCTIONS);
    VECTOR_PUSH(&function->arena, caller->calls, call);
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
    FOR_EACH_IR_INSTRUCTION(instruction, ir) {
        caller->size++;
        if (LLVMIsACallInst(instruction))
            measure_call(graph, caller, instruction, depth);
    }
    caller->is_measured = true;
    VECTOR_PUSH(arena, graph->leaves_first, caller);
    return caller;
}

/* An alloca that follows a call would leave the entry block when the call splits it. */
static void lift_allocas(LLVMValueRef function) {
    LLVMValueRef ir = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function));
    while (LLVMIsAAllocaInst(ir))
        ir = LLVMGetNextInstruction(ir);
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetValueContext(function));
    LLVMPositionBuilderBefore(builder, ir);
    for (LLVMValueRef next; ir; ir = next) {
        next = LLVMGetNextInstruction(ir);
        if (LLVMIsAAllocaInst(ir) && LLVMIsAConstantInt(LLVMGetOperand(ir, 0))) {
            LLVMInstructionRemoveFromParent(ir);
            LLVMInsertIntoBuilder(builder, ir);
        }
    }
    LLVMDisposeBuilder(builder);
}

const uint32_t *inline_calls(Function *function, const LLVMValueRef *entries,
                             uint32_t entry_count) {
    CallGraph graph = {.function = function};
    uint32_t *repeated = ARENA_NEW(&function->arena, uint32_t, entry_count);
    for (uint32_t i = 0; i < entry_count; i++)
        repeated[i] = measure(&graph, entries[i], 0)->repeated;
    for (uint32_t i = 0; i < graph.leaves_first.count; i++) {
        const Caller *caller = graph.leaves_first.items[i];
        function->ir = caller->ir;
        if (caller->calls.count)
            lift_allocas(caller->ir);
        /* Backwards, as each call splits its block and moves all that follows it. */
        for (uint32_t j = caller->calls.count; j-- > 0;) {
            LLVMValueRef call = caller->calls.items[j];
            LLVMValueRef callee = callee_of(call);
            const char *obstacle = ir_inline_call(call, callee);
            if (obstacle)
                fail_at_ir(function, call, "cannot inline '%s': %s", name_of(callee), obstacle);
        }
    }
    return repeated;
}

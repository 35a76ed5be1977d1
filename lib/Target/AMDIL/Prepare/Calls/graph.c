#include "Target/AMDIL/Prepare/Calls/graph.h"
#include "Target/AMDIL/IR/limits.h"
#include "Target/AMDIL/IR/queries.h"
#include "Target/AMDIL/Prepare/lift_allocas.h"

#include <string.h>

LLVMValueRef defined_callee(LLVMValueRef instruction) {
    LLVMValueRef callee = LLVMIsACallInst(instruction) ? callee_of(instruction) : NULL;
    return callee && !LLVMIsDeclaration(callee) ? callee : NULL;
}

void inline_call(Function *function, LLVMValueRef call,
                 void (*on_call)(void *context, LLVMValueRef call), void *context) {
    LLVMValueRef callee = callee_of(call);
    const char *obstacle = ir_inline_call(call, callee, on_call, context);
    if (obstacle)
        fail_at_ir(function, call, "cannot inline '%s': %s", name_of(callee), obstacle);
}

static Routine *measure(Function *function, CallGraph *graph, LLVMValueRef ir, uint32_t depth);

/* The others belong to languages with run times, and LLVM's inliner can crash on them. */
static bool has_only_convergence_bundle(LLVMValueRef call) {
    if (LLVMGetNumOperandBundles(call) != 1)
        return false;
    LLVMOperandBundleRef bundle = LLVMGetOperandBundleAtIndex(call, 0);
    bool matches = strcmp(LLVMGetOperandBundleTag(bundle, &(size_t){0}), "convergencectrl") == 0;
    LLVMDisposeOperandBundle(bundle);
    return matches;
}

static void check_call(Function *function, LLVMValueRef call, LLVMValueRef target, uint32_t depth) {
    if (LLVMGetCalledFunctionType(call) != LLVMGlobalGetValueType(target))
        fail_at_ir(function, call, "the call of '%s' does not match its type", name_of(target));
    if (LLVMGetNumOperandBundles(call) && !has_only_convergence_bundle(call))
        fail_at_ir(function, call, "the call of '%s' has an operand bundle that is not supported",
                   name_of(target));
    if (depth == MAX_CALL_DEPTH)
        fail_at_ir(function, call, "calls are nested more than %d deep", MAX_CALL_DEPTH);
}

static uint32_t saturated_sum(uint32_t a, uint32_t b) {
    return a + smaller(b, UINT32_MAX - a);
}

static void measure_call(Function *function, CallGraph *graph, Routine *caller, LLVMValueRef call,
                         uint32_t depth) {
    LLVMValueRef target = defined_callee(call);
    caller->calls_pointer |= !callee_of(call) && !LLVMIsAInlineAsm(LLVMGetCalledValue(call));
    if (!target)
        return;
    check_call(function, call, target, depth);
    Routine *callee = measure(function, graph, target, depth + 1);
    function->ir = caller->ir;
    if (!callee->is_measured)
        fail_at_ir(function, call, "recursion is not supported: '%s' calls itself",
                   name_of(target));
    /* An argument could turn that into a call that was never measured. */
    if (callee->calls_pointer)
        fail_at_ir(function, call, "a call through a pointer is not supported, and '%s' makes one",
                   name_of(target));
    VECTOR_PUSH(&function->arena, caller->callees, callee);
    caller->height = larger(caller->height, callee->height + 1);
    caller->flat_size = saturated_sum(caller->flat_size, callee->flat_size);
    caller->repeated = saturated_sum(
        caller->repeated, callee->last_caller == caller ? callee->flat_size : callee->repeated);
    callee->last_caller = caller;
}

static Routine *measure(Function *function, CallGraph *graph, LLVMValueRef ir, uint32_t depth) {
    Arena *arena = &function->arena;
    Routine *routine = map_find(&graph->routine_of, ir);
    if (routine)
        return routine;
    routine = ARENA_NEW(arena, Routine, 1);
    routine->ir = function->ir = ir;
    map_set(arena, &graph->routine_of, ir, routine);
    /* LLVM's inliner aborts on copying an argument that has no fixed size. */
    for (LLVMValueRef arg = LLVMGetFirstParam(ir); arg; arg = LLVMGetNextParam(arg))
        if (ir_parameter(arg).is_byval)
            size_in_memory(function, NULL, ir_parameter(arg).pointee);
    FOR_EACH_INSTRUCTION(instruction, ir) {
        routine->own_size++;
        ir_drop_debug_records(instruction); /* Nothing reads them, and some crash the inliner. */
        if (LLVMIsACallInst(instruction))
            measure_call(function, graph, routine, instruction, depth);
    }
    /* An alloca that follows a call would leave the entry block when the call splits it. */
    lift_allocas(arena, ir);
    routine->flat_size = saturated_sum(routine->flat_size, routine->own_size);
    routine->is_measured = true;
    routine->index = graph->order.count;
    VECTOR_PUSH(arena, graph->order, routine);
    return routine;
}

CallGraph build_call_graph(Function *function, IrValues entries) {
    CallGraph graph = {0};
    FOR_EACH_ITEM(entry, entries)
        measure(function, &graph, *entry, 0)->is_entry = true;
    return graph;
}

IrValues external_functions(Function *function) {
    IrValues entries = {0};
    FOR_EACH_FUNCTION(ir, function->module->ir)
        if (!LLVMIsDeclaration(ir) && LLVMGetLinkage(ir) == LLVMExternalLinkage)
            VECTOR_PUSH(&function->arena, entries, ir);
    return entries;
}

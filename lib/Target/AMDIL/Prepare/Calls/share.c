/* Chooses which functions get a dispatch loop for their callees.
 *
 * Every kernel does. A shared function does too, if that copies little that is also needed
 * elsewhere. Its lanes then return together, and its trips do not pass its callers' tests.
 *
 * AMD IL has calls of its own, and needs a loop only where those would nest too deep. */
#include "Target/AMDIL/Prepare/Calls/share.h"
#include "IL/instructions.h"
#include "Target/AMDIL/Prepare/Calls/dispatch.h"
#include "Target/AMDIL/Prepare/Calls/il_parts.h"
#include "Target/AMDIL/Prepare/share_allocas.h"

enum {
    /* Each loop within another takes the hardware's stack, and copies the code once more. */
    MAX_NESTED_LOOPS = 3,
    /* At most one part in this many of a function and its callees may exist twice. */
    COPIED_FRACTION = 4,
    IL_CALLS_OF_KERNEL = 2, /* Of its wrapper, and of its body. */
};

typedef struct {
    uint32_t calls;        /* In the module. */
    uint32_t calls_inside; /* In the routine in hand and what it reaches. */
    uint32_t nested_loops;
    bool is_needed_outside;
} Usage;

static const char attribute[] = "amdil-dispatch-loop";

bool has_dispatch_loop(LLVMValueRef entry) {
    return LLVMGetStringAttributeAtIndex(entry, LLVMAttributeFunctionIndex, attribute,
                                         strlen(attribute));
}

static void note_dispatch_loop(LLVMValueRef owner) {
    LLVMAddAttributeAtIndex(
        owner, LLVMAttributeFunctionIndex,
        LLVMCreateStringAttribute(LLVMGetValueContext(owner), attribute, strlen(attribute), "", 0));
}

/* What a routine reaches, with callers before their callees. */
static Routines find_members(Function *function, const CallGraph *graph, Usage *usages,
                             const Routine *owner) {
    Routines members = {0};
    for (uint32_t i = owner->index + 1; i--;) {
        Routine *routine = graph->order.items[i];
        if (routine != owner && !usages[i].calls_inside)
            continue;
        if (routine != owner)
            VECTOR_PUSH(&function->arena, members, routine);
        usages[i].is_needed_outside |= routine != owner && usages[i].calls_inside < usages[i].calls;
        FOR_EACH_ITEM(callee, routine->callees) {
            usages[(*callee)->index].calls_inside++;
            usages[(*callee)->index].is_needed_outside |= usages[i].is_needed_outside;
        }
    }
    return members;
}

static void forget_members(Usage *usages, Routines members) {
    FOR_EACH_ITEM(member, members) {
        usages[(*member)->index].calls_inside = 0;
        usages[(*member)->index].is_needed_outside = false;
    }
}

static void consider(Function *function, const CallGraph *graph, Usage *usages, Routine *owner) {
    Routines members = find_members(function, graph, usages, owner);
    uint64_t size = owner->own_size, copied = 0;
    uint32_t nested_loops = 0;
    FOR_EACH_ITEM(member, members) {
        Usage *usage = &usages[(*member)->index];
        size += (*member)->own_size;
        copied += usage->is_needed_outside ? (*member)->own_size : 0;
        nested_loops = larger(nested_loops, usage->nested_loops);
    }
    if (owner->is_entry ||
        (nested_loops + 1 < MAX_NESTED_LOOPS && copied * COPIED_FRACTION <= size)) {
        function->ir = owner->ir;
        if (build_dispatch_loop(function, members) || nested_loops)
            note_dispatch_loop(owner->ir);
        FOR_EACH_ITEM(callee, owner->callees)
            usages[(*callee)->index].calls--;
        owner->callees.count = 0;
        owner->own_size = size;
        usages[owner->index].nested_loops = nested_loops + 1;
    }
    forget_members(usages, members);
}

static bool has_il_calls(const Function *function, const CallGraph *graph) {
    FOR_EACH_ITEM(routine, graph->order)
        if (IL_CALLS_OF_KERNEL + (*routine)->height > IL_MAX_CALL_DEPTH)
            return false;
    return function->prints_il;
}

/* Arrays have to be merged while control flow still shows their lifetimes. */
static void keep_il_calls(Function *function, const CallGraph *graph, Usage *usages,
                          const Routine *routine) {
    function->ir = routine->ir;
    share_allocas(function);
    if (!routine->is_entry || !routine->callees.count)
        return;
    Routines members = find_members(function, graph, usages, routine);
    build_il_functions(function, members);
    forget_members(usages, members);
}

void share_functions(Function *function, IrValues entries) {
    CallGraph graph = build_call_graph(function, entries);
    Usage *usages = ARENA_NEW(&function->arena, Usage, graph.order.count);
    FOR_EACH_ITEM(routine, graph.order)
        FOR_EACH_ITEM(callee, (*routine)->callees)
            usages[(*callee)->index].calls++;
    bool keeps_calls = has_il_calls(function, &graph);
    FOR_EACH_ITEM(routine, graph.order)
        if (keeps_calls)
            keep_il_calls(function, &graph, usages, *routine);
        else if ((*routine)->callees.count)
            consider(function, &graph, usages, *routine);
}

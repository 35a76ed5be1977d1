/* Inlined code is the fastest, so a kernel of moderate size inlines all but what is `noinline`. A
 * larger one shares each function whose copies would add much, which keeps it in proportion to its
 * source. LLVM's optimiser is slow on a function that outgrows the caches, so the very largest take
 * in their other callees only once those have been optimised apart.
 *
 * Inlining goes from the callers down. That way an instruction is copied once, not once for each
 * level, and constant arguments prune a callee as it is copied. */
#include "Target/AMDIL/Prepare/Calls/inline.h"
#include "Target/AMDIL/IR/limits.h"
#include "Target/AMDIL/IR/queries.h"
#include "Target/AMDIL/Prepare/Calls/unshareable.h"

/* In IR instructions. */
enum {
    MAX_FLAT_KERNEL = 50000, /* What a kernel of moderate size may copy. */
    SMALLEST_SHARED = 100,   /* A call of less would take longer than the function. */
    MOST_ADDED = 1000,       /* By the copies of one function, in a larger kernel. */
    MAX_OPTIMIZED_WHOLE = 10000,
    CALL_SIZE = 20,
};

/* Whatever is live around a function's shared calls takes a slot at each of them, and every trip
 * through its caller passes their guards. With this many, it is better shared itself. */
enum { CALLS_WORTH_OWN_PART = 2 };

/* Which calls stay. Each includes those before it. */
typedef enum { KEEP_NONE, KEEP_NOINLINE, KEEP_COSTLY, KEEP_ALL_BUT_SMALL } Keep;

typedef struct {
    Keep keeps;     /* Of the calls in it, where it is not inlined. */
    Keep kept_from; /* The least that keeps a call of it; KEEP_NONE if none does. */
    uint32_t calls, calls_in_large_kernels;
    uint64_t size;          /* With its callees inlined or called, as in a large kernel. */
    uint64_t shared_calls;  /* Likewise. */
    uint64_t forced;        /* How much of that is there because it cannot be shared. */
    const Routine *culprit; /* One of those. */
    bool is_in_large_kernel, is_called;
} Choice;

typedef struct {
    Function *function;
    CallGraph graph;
    Choice *choices;            /* By index. */
    const Obstacles *obstacles; /* Likewise. */
    Keep keeps;                 /* In the routine in hand. */
    IrValues calls;
} Inliner;

/* clang -O0 gives both attributes to every function. */
static bool asks_for_sharing(const Routine *routine) {
    return has_attribute(routine->ir, "noinline") && !has_attribute(routine->ir, "optnone");
}

static uint32_t copied_into(const Routine *entry) {
    return entry->flat_size - entry->own_size;
}

static bool is_large_alone(const Inliner *in, const Routine *entry) {
    return copied_into(entry) > MAX_FLAT_KERNEL && !in->function->module->inlines_large;
}

static bool may_share_anything(const Inliner *in) {
    uint64_t copied = 0;
    FOR_EACH_ITEM(routine, in->graph.order) {
        if ((*routine)->is_entry ? is_large_alone(in, *routine) : asks_for_sharing(*routine))
            return true;
        copied += (*routine)->is_entry ? copied_into(*routine) : 0;
    }
    return copied > MAX_INLINED_INSTRUCTIONS || in->function->module->shares_all;
}

static void count_copies(Function *function, const Routine *entry, uint64_t *copied,
                         const char *reason) {
    function->ir = entry->ir;
    *copied += copied_into(entry);
    if (*copied > MAX_INLINED_INSTRUCTIONS)
        fail_at_ir(function, NULL,
                   "inlining would copy more than %d instructions, and %s needs every call inlined",
                   MAX_INLINED_INSTRUCTIONS, reason);
}

static void choose_for_entries(Inliner *in) {
    uint64_t by_need = 0, by_choice = 0;
    for (uint32_t i = 0; i < in->graph.order.count; i++) {
        const Routine *entry = in->graph.order.items[i];
        if (entry->is_entry && in->obstacles[i].for_all) {
            count_copies(in->function, entry, &by_need, in->obstacles[i].for_all);
        } else if (entry->is_entry) {
            bool is_large = is_large_alone(in, entry) ||
                            by_choice + copied_into(entry) > MAX_INLINED_INSTRUCTIONS;
            by_choice += is_large ? 0 : copied_into(entry);
            in->choices[i].keeps = is_large ? KEEP_COSTLY : KEEP_NOINLINE;
            in->choices[i].is_in_large_kernel = is_large;
        }
    }
}

static void count_calls(Inliner *in) {
    for (uint32_t i = in->graph.order.count; i--;)
        FOR_EACH_ITEM(callee, in->graph.order.items[i]->callees) {
            Choice *choice = &in->choices[(*callee)->index];
            choice->calls++;
            choice->calls_in_large_kernels += in->choices[i].is_in_large_kernel;
            choice->is_in_large_kernel |= in->choices[i].is_in_large_kernel;
        }
}

static void add_callee(const Inliner *in, Choice *choice, const Routine *callee) {
    const Choice *called = &in->choices[callee->index];
    choice->size += called->kept_from ? CALL_SIZE : called->size;
    choice->size = choice->size < UINT32_MAX ? choice->size : UINT32_MAX;
    choice->shared_calls += called->kept_from ? 1 : called->shared_calls;
    bool is_forced = in->obstacles[callee->index].for_itself;
    if (called->kept_from || (!is_forced && !called->forced))
        return;
    choice->forced += is_forced ? called->size : called->forced;
    choice->forced = choice->forced < UINT32_MAX ? choice->forced : UINT32_MAX;
    choice->culprit = is_forced ? callee : called->culprit;
}

static bool is_costly_to_inline(const Choice *choice) {
    uint64_t added = (choice->calls_in_large_kernels - 1) * choice->size;
    return choice->size >= SMALLEST_SHARED &&
           (added > MOST_ADDED || choice->shared_calls >= CALLS_WORTH_OWN_PART);
}

/* A function that is inlined by choice adds a bounded amount, so the total is in proportion to the
 * source. */
static void choose_for_callees(Inliner *in) {
    for (uint32_t i = 0; i < in->graph.order.count; i++) {
        const Routine *routine = in->graph.order.items[i];
        Choice *choice = &in->choices[i];
        choice->size = routine->own_size;
        FOR_EACH_ITEM(callee, routine->callees)
            add_callee(in, choice, *callee);
        if (routine->is_entry || in->obstacles[i].for_itself)
            continue;
        if (in->function->module->shares_all || (asks_for_sharing(routine) && choice->calls > 1))
            choice->kept_from = KEEP_NOINLINE;
        else if (choice->calls_in_large_kernels && is_costly_to_inline(choice))
            choice->kept_from = KEEP_COSTLY;
        choice->keeps = KEEP_COSTLY;
    }
}

static void postpone_inlining(Inliner *in) {
    for (uint32_t i = 0; i < in->graph.order.count; i++) {
        Choice *choice = &in->choices[i];
        if (choice->is_in_large_kernel && choice->size > MAX_OPTIMIZED_WHOLE &&
            choice->keeps == KEEP_COSTLY)
            choice->keeps = KEEP_ALL_BUT_SMALL;
        if (!choice->kept_from && choice->size >= SMALLEST_SHARED &&
            !in->graph.order.items[i]->is_entry && !in->obstacles[i].for_itself)
            choice->kept_from = KEEP_ALL_BUT_SMALL;
    }
}

static void check_forced_copies(const Inliner *in) {
    uint64_t copied = 0;
    for (uint32_t i = 0; i < in->graph.order.count; i++) {
        const Choice *choice = &in->choices[i];
        const Routine *routine = in->graph.order.items[i];
        if (!choice->is_in_large_kernel || (!choice->kept_from && !routine->is_entry))
            continue;
        in->function->ir = routine->ir;
        copied += choice->forced;
        if (copied > MAX_INLINED_INSTRUCTIONS)
            fail_at_ir(in->function, NULL,
                       "inlining would copy more than %d instructions, and '%s' cannot be shared, "
                       "as it has %s",
                       MAX_INLINED_INSTRUCTIONS, name_of(choice->culprit->ir),
                       in->obstacles[choice->culprit->index].for_itself);
    }
}

/* LLVM would take the call for unreachable if it passed a variable that is not yet written, or had
 * another convention. Inlining forgives both. */
static void keep_call(LLVMValueRef call, LLVMValueRef callee) {
    unsigned defined = attribute_kind("noundef");
    for (LLVMAttributeIndex i = LLVMAttributeReturnIndex; i <= LLVMCountParams(callee); i++) {
        LLVMRemoveCallSiteEnumAttribute(call, i, defined);
        LLVMRemoveEnumAttributeAtIndex(callee, i, defined);
    }
    LLVMSetInstructionCallConv(call, LLVMGetFunctionCallConv(callee));
}

static void note_call(void *inliner, LLVMValueRef call) {
    Inliner *in = inliner;
    LLVMValueRef callee = defined_callee(call);
    if (!callee)
        return;
    Choice *choice = &in->choices[((Routine *)map_find(&in->graph.routine_of, callee))->index];
    if (choice->kept_from && choice->kept_from <= in->keeps) {
        choice->is_called = true;
        keep_call(call, callee);
    } else {
        VECTOR_PUSH(&in->function->arena, in->calls, call);
    }
}

static void inline_into(Inliner *in, const Routine *routine) {
    in->function->ir = routine->ir;
    in->keeps = in->choices[routine->index].keeps;
    if (routine->callees.count)
        FOR_EACH_INSTRUCTION(instruction, routine->ir)
            note_call(in, instruction);
    /* Backwards, as each call splits its block and moves all that follows it. */
    while (in->calls.count)
        inline_call(in->function, in->calls.items[--in->calls.count], note_call, in);
}

static Routines choose_and_inline(Function *function, IrValues entries, bool is_final) {
    Inliner in = {.function = function, .graph = build_call_graph(function, entries)};
    in.choices = ARENA_NEW(&function->arena, Choice, in.graph.order.count);
    if (may_share_anything(&in)) {
        in.obstacles = find_obstacles_to_sharing(function, &in.graph);
        choose_for_entries(&in);
        count_calls(&in);
        choose_for_callees(&in);
        check_forced_copies(&in);
        if (!is_final)
            postpone_inlining(&in);
    }
    Routines left = {0};
    for (uint32_t i = in.graph.order.count; i--;) {
        Routine *routine = in.graph.order.items[i];
        if (routine->is_entry || in.choices[i].is_called) {
            inline_into(&in, routine);
            VECTOR_PUSH(&function->arena, left, routine);
        }
    }
    return left;
}

Routines inline_calls(Function *function, IrValues entries) {
    return choose_and_inline(function, entries, true);
}

void inline_into_external_functions(Function *function) {
    choose_and_inline(function, external_functions(function), false);
}

void check_inlining_of_all(Function *function) {
    CallGraph graph = build_call_graph(function, external_functions(function));
    uint64_t copied = 0;
    FOR_EACH_ITEM(routine, graph.order)
        if ((*routine)->is_entry)
            count_copies(function, *routine, &copied, "LLVM's R600 target");
}

/* A value that goes into or past a shared call is mixed with those of the other calls, so no later
 * pass can tell where it came from. A few things have to be told. Where one of them only comes down
 * through parameters, it is enough to inline the functions that it passes through. */
#include "Target/AMDIL/Prepare/Calls/unshareable.h"
#include "Target/AMDIL/ABI/functions.h"
#include "Target/AMDIL/ABI/kernel.h"
#include "Target/AMDIL/ABI/spaces.h"
#include "Target/AMDIL/IR/limits.h"
#include "Target/AMDIL/IR/queries.h"
#include "Target/AMDIL/Prepare/generic_flow.h"

typedef struct {
    Function *function;
    const CallGraph *graph;
    Obstacles *obstacles;
    IrValues *calls; /* By index: those of the routine. */
    PointerMap seen;
    bool found;
} Search;

/* Null for what is in no routine. */
static const Routine *routine_with(const Search *s, LLVMValueRef value) {
    LLVMValueRef ir = LLVMIsAArgument(value)
                          ? LLVMGetParamParent(value)
                          : LLVMGetBasicBlockParent(LLVMGetInstructionParent(value));
    return map_find(&s->graph->routine_of, ir);
}

static void forbid_all(Search *s, const Routine *routine, const char *what) {
    s->obstacles[routine->index].for_all = what;
    s->found = true;
}

static void forbid_itself(Search *s, const Routine *routine, const char *what) {
    s->obstacles[routine->index].for_itself = what;
    s->found = true;
}

/*===--- Operands that selection has to know ---===*/

/* It must become a constant or an argument of the kernel. */
static void require_known(Search *s, LLVMValueRef value, const char *what) {
    if (LLVMIsConstant(value) || map_find(&s->seen, value))
        return;
    const Routine *routine = routine_with(s, value);
    if (!LLVMIsAArgument(value)) {
        forbid_all(s, routine, what);
        return;
    }
    map_set(&s->function->arena, &s->seen, value, value);
    FOR_EACH_ITEM(call, s->calls[routine->index]) {
        forbid_itself(s, routine, what);
        require_known(s, LLVMGetOperand(*call, ir_parameter(value).index), what);
    }
}

static void require_integers(Search *s, LLVMValueRef call, uint32_t first, uint32_t end,
                             const char *what) {
    for (uint32_t i = first; i < smaller(end, LLVMGetNumArgOperands(call)); i++)
        if (kind_of(LLVMGetOperand(call, i)) == LLVMIntegerTypeKind)
            require_known(s, LLVMGetOperand(call, i), what);
}

static void check_call(Search *s, LLVMValueRef call) {
    static const char sampler[] = "a sampler that is an integer variable";
    TargetFunction target = find_target_function(callee_of(call));
    switch (target.name ? target.kind : CALL_KIND_COUNT) {
    case CALL_TYPED_STORE:
    case CALL_TEXTURE:
    case CALL_EXPORT:
    case CALL_STREAM_OUT:
        require_integers(s, call, 0, UINT32_MAX, "a variable operand of an llvm.r600 intrinsic");
        break;
    case CALL_IMAGE_READ:
    case CALL_RAW_IMAGE_READ:
        if (LLVMGetNumArgOperands(call) > 2)
            require_integers(s, call, 1, 2, sampler);
        break;
    case CALL_SAMPLER:
    case CALL_SAMPLER_ID: require_integers(s, call, 0, 1, sampler); break;
    default: break;
    }
}

/*===--- Constants outside the constant address space ---===*/

/* Their addresses cannot go in slots, but one that is only an offset can be made again. */
static void follow_stray_constant(Search *s, LLVMValueRef address, uint32_t depth) {
    for (LLVMUseRef use = LLVMGetFirstUse(address); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        bool is_offset = LLVMIsAConstantExpr(user) || LLVMIsAGetElementPtrInst(user);
        const Routine *routine = LLVMIsAInstruction(user) ? routine_with(s, user) : NULL;
        if (is_offset && depth < MAX_NESTING && LLVMGetOperandUse(user, 0) == use)
            follow_stray_constant(s, user, depth + 1);
        else if (routine && !LLVMIsALoadInst(user) && !LLVMIsAMemIntrinsic(user))
            forbid_all(s, routine, "the address of a constant outside the constant address space");
    }
}

/*===--- The search ---===*/

static void check_routine(Search *s, const Routine *routine) {
    LLVMValueRef ir = routine->ir;
    if (stage_of(ir) != STAGE_KERNEL)
        forbid_all(s, routine, "a shader");
    if (LLVMIsFunctionVarArg(LLVMGlobalGetValueType(ir)))
        forbid_itself(s, routine, "a variable number of arguments");
    for (LLVMValueRef arg = LLVMGetFirstParam(ir); arg; arg = LLVMGetNextParam(arg))
        if (routine->is_entry && ir_parameter(arg).pointee && !ir_parameter(arg).is_byval &&
            space_of(arg) != SPACE_CONSTANT)
            forbid_all(s, routine, "a byref argument outside the constant address space");
    FOR_EACH_INSTRUCTION(instruction, ir) {
        if (LLVMIsAAllocaInst(instruction) && !is_static_alloca(instruction))
            forbid_all(s, routine, "an alloca of variable size or in a loop");
        if (LLVMIsACallInst(instruction))
            check_call(s, instruction);
    }
}

static void check_generic_pointers(Search *s) {
    const GenericFlow *flow = follow_generic_pointers(s->function, s->graph->order);
    FOR_EACH_ITEM(routine, s->graph->order) {
        if (mixes_memories(flow, *routine))
            forbid_itself(s, *routine, "generic pointers into several memories");
        FOR_EACH_INSTRUCTION(instruction, (*routine)->ir)
            if (hides_generic_source(s->function->module->ir, instruction))
                forbid_all(s, *routine, "a generic pointer from memory or from an integer");
    }
}

static Search search(Function *function, const CallGraph *graph) {
    Arena *arena = &function->arena;
    Search s = {function, graph, .obstacles = ARENA_NEW(arena, Obstacles, graph->order.count),
                .calls = ARENA_NEW(arena, IrValues, graph->order.count)};
    FOR_EACH_ITEM(routine, graph->order)
        FOR_EACH_INSTRUCTION(instruction, (*routine)->ir) {
            LLVMValueRef ir = defined_callee(instruction);
            const Routine *callee = ir ? map_find(&graph->routine_of, ir) : NULL;
            if (callee)
                VECTOR_PUSH(arena, s.calls[callee->index], instruction);
        }
    FOR_EACH_ITEM(routine, graph->order)
        check_routine(&s, *routine);
    FOR_EACH_GLOBAL(global, function->module->ir)
        if (space_of(global) != SPACE_CONSTANT && space_of(global) != SPACE_LOCAL)
            follow_stray_constant(&s, global, 0);
    if (has_generic_pointers(graph->order))
        check_generic_pointers(&s);
    return s;
}

/* In code that is not optimised, every parameter and constant sampler passes through memory. */
static void expose_sources(Function *function, const Routine *routine) {
    function->ir = routine->ir;
    if (has_attribute(routine->ir, "optnone")) /* It goes, and clang -O0 gives both. */
        remove_attribute(routine->ir, "noinline");
    run_llvm_passes(function, "sroa,instsimplify");
}

const Obstacles *find_obstacles_to_sharing(Function *function, const CallGraph *graph) {
    Search s = search(function, graph);
    if (s.found) {
        FOR_EACH_ITEM(routine, graph->order)
            if (!(*routine)->calls_pointer) /* It could become a call that the graph lacks. */
                expose_sources(function, *routine);
        s = search(function, graph);
    }
    FOR_EACH_ITEM(routine, graph->order) {
        Obstacles *own = &s.obstacles[(*routine)->index];
        FOR_EACH_ITEM(callee, (*routine)->callees)
            own->for_all = own->for_all ? own->for_all : s.obstacles[(*callee)->index].for_all;
    }
    return s.obstacles;
}

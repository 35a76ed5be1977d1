/* No address says which memory it is in, so each access has to. */
#include "Target/AMDIL/Prepare/generic_pointers.h"
#include "Support/mangling.h"
#include "Target/AMDIL/ABI/spaces.h"
#include "Target/AMDIL/IR/queries.h"
#include "Target/AMDIL/Prepare/generic_flow.h"

typedef struct {
    Function *function;
    LLVMModuleRef module;
    const GenericFlow *flow;
    const Routine *routine;
} Tracer;

static uint32_t spaces_of(const Tracer *tracer, LLVMValueRef pointer) {
    return spaces_of_generic(tracer->flow, tracer->routine, pointer);
}

/* SPACE_GENERIC unless there is only one. Any will do for null. */
static AddressSpace only_space(uint32_t spaces) {
    AddressSpace space = spaces ? (AddressSpace)__builtin_ctz(spaces) : SPACE_PRIVATE;
    return has_several_spaces(spaces) ? SPACE_GENERIC : space;
}

static _Noreturn void fail_untraced(const Tracer *tracer, LLVMValueRef user) {
    fail_at_ir(tracer->function, user, "cannot tell which memory a generic pointer points into");
}

/* A built-in function keeps the type of its operand. */
static void name_space(const Tracer *tracer, LLVMValueRef user, int index, AddressSpace space) {
    LLVMValueRef generic = LLVMGetOperand(user, index);
    LLVMTypeRef type = named_pointer_type(tracer->module, space);
    LLVMBuilderRef builder = builder_before(user);
    /* The builder would fold a constant's two casts into none. */
    LLVMValueRef named = LLVMBuildAddrSpaceCast(
        builder, LLVMIsConstant(generic) ? LLVMBuildFreeze(builder, generic, "") : generic, type,
        "");
    if (LLVMIsACallInst(user) && !LLVMIsAMemIntrinsic(user))
        named = LLVMBuildAddrSpaceCast(builder, named, LLVMTypeOf(generic), "");
    LLVMDisposeBuilder(builder);
    LLVMSetOperand(user, index, named);
}

static void trace_operand(const Tracer *tracer, LLVMValueRef user, int index, bool is_last_chance) {
    LLVMValueRef pointer = LLVMGetOperand(user, index);
    if (!is_generic_pointer(tracer->module, pointer))
        return;
    AddressSpace space = only_space(spaces_of(tracer, pointer));
    if (space == SPACE_CONSTANT && pointer == written_pointer(user))
        fail_at_ir(tracer->function, user, "constant memory cannot be written");
    if (space != SPACE_GENERIC)
        name_space(tracer, user, index, space);
    else if (is_last_chance || is_spir(tracer->module))
        fail_untraced(tracer, user);
}

/* Pointers into two memories may have the same address, but are equal only if both are null. */
static void trace_comparison(const Tracer *tracer, LLVMValueRef comparison) {
    LLVMValueRef left = LLVMGetOperand(comparison, 0), right = LLVMGetOperand(comparison, 1);
    uint32_t of_left = spaces_of(tracer, left), of_right = spaces_of(tracer, right);
    AddressSpace space = only_space(of_left | of_right);
    LLVMIntPredicate predicate = LLVMGetICmpPredicate(comparison);
    if (predicate != LLVMIntEQ && predicate != LLVMIntNE) {
        for (int i = 0; i < 2 && space != SPACE_GENERIC; i++)
            name_space(tracer, comparison, i, space);
    } else if (of_left && of_right && space == SPACE_GENERIC) {
        if (of_left & of_right)
            fail_untraced(tracer, comparison);
        LLVMBuilderRef builder = builder_before(comparison);
        LLVMValueRef left_is_null = LLVMBuildIsNull(builder, left, ""),
                     right_is_null = LLVMBuildIsNull(builder, right, "");
        LLVMValueRef equal = LLVMBuildAnd(builder, left_is_null, right_is_null, "");
        LLVMReplaceAllUsesWith(comparison,
                               predicate == LLVMIntEQ ? equal : LLVMBuildNot(builder, equal, ""));
        LLVMDisposeBuilder(builder);
        LLVMSetOperand(comparison, 0, LLVMGetPoison(LLVMTypeOf(left)));
    }
}

/* A copy or fill of memory has an overload for the types that its operands now have. */
static void redeclare(const Tracer *tracer, LLVMValueRef call) {
    enum { DESTINATION, SOURCE, LENGTH, OPERANDS = 4 };
    LLVMValueRef operands[OPERANDS];
    LLVMTypeRef types[OPERANDS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < OPERANDS; i++) {
        operands[i] = LLVMGetOperand(call, i);
        if (i == LENGTH || kind_of(operands[i]) == LLVMPointerTypeKind)
            types[count++] = LLVMTypeOf(operands[i]);
    }
    LLVMValueRef callee = LLVMGetIntrinsicDeclaration(
        tracer->module, LLVMGetIntrinsicID(callee_of(call)), types, count);
    if (callee == callee_of(call))
        return;
    LLVMBuilderRef builder = builder_before(call);
    LLVMValueRef copy =
        LLVMBuildCall2(builder, LLVMGlobalGetValueType(callee), callee, operands, OPERANDS, "");
    LLVMDisposeBuilder(builder);
    for (uint32_t i = DESTINATION; i < count - 1; i++)
        LLVMSetInstrParamAlignment(copy, 1 + i, ir_operand_alignment(call, i));
    LLVMInstructionEraseFromParent(call);
}

/* A built-in function has an overload for each memory. */
static void trace_call(const Tracer *tracer, LLVMValueRef call) {
    LLVMValueRef callee = callee_of(call);
    if (!callee || !LLVMIsDeclaration(callee))
        return;
    bool is_overloaded = source_name(name_of(callee)).parameters && !takes_image(call);
    for (uint32_t i = 0; i < LLVMGetNumArgOperands(call); i++)
        if (is_overloaded || LLVMIsAMemIntrinsic(call))
            trace_operand(tracer, call, (int)i, is_overloaded);
}

static void trace_routine(const Tracer *tracer) {
    IrValues transfers = {0};
    FOR_EACH_INSTRUCTION(ir, tracer->routine->ir) {
        switch (LLVMGetInstructionOpcode(ir)) {
        case LLVMLoad:
        case LLVMAtomicRMW:
        case LLVMAtomicCmpXchg: trace_operand(tracer, ir, 0, false); break;
        case LLVMStore: trace_operand(tracer, ir, 1, false); break;
        case LLVMCall: trace_call(tracer, ir); break;
        case LLVMICmp:
            if (is_generic_pointer(tracer->module, LLVMGetOperand(ir, 0)))
                trace_comparison(tracer, ir);
            break;
        default: break;
        }
        if (LLVMIsAMemIntrinsic(ir))
            VECTOR_PUSH(&tracer->function->arena, transfers, ir);
    }
    FOR_EACH_ITEM(transfer, transfers)
        redeclare(tracer, *transfer);
}

static bool shares(Routines routines) {
    FOR_EACH_ITEM(routine, routines)
        if (!(*routine)->is_entry)
            return true;
    return false;
}

void trace_generic_pointers(Function *function, Routines routines) {
    LLVMModuleRef module = function->module->ir;
    if (!is_spir(module) && !has_generic_pointers(routines))
        return;
    /* Sharing would mix a private pointer that is left generic with the others. */
    bool traces_all = is_spir(module) || shares(routines);
    const GenericFlow *flow = follow_generic_pointers(function, routines);
    FOR_EACH_ITEM(routine, routines) {
        function->ir = (*routine)->ir;
        if (traces_all || needs_generic_pointers_traced(function->ir))
            trace_routine(&(Tracer){function, module, flow, *routine});
    }
}

void trace_generic_pointers_of_module(Function *function) {
    trace_generic_pointers(function,
                           build_call_graph(function, external_functions(function)).order);
}

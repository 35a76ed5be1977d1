/* Implements trace_generic_pointers. No address says which memory it is in, so that has to be known
 * for each access. A pointer is followed through offsets, selects and phis to the casts that made
 * it; one from a variable in memory or an integer may be any that the function has made. */
#include "Target/AMDIL/Prepare/generic_pointers.h"
#include "Support/mangling.h"
#include "Support/pointer_map.h"
#include "Target/AMDIL/ABI/spaces.h"
#include "Target/AMDIL/IR/queries.h"

#include <string.h>

typedef struct {
    Function *function;
    LLVMModuleRef module;
    uint32_t sources;
    PointerMap spaces; /* From an instruction that passes pointers on, to a bit for each memory. */
} Tracer;

static bool passes_pointers_on(LLVMValueRef value) {
    LLVMOpcode opcode = opcode_of(value);
    return opcode == LLVMGetElementPtr || opcode == LLVMBitCast || opcode == LLVMFreeze ||
           opcode == LLVMSelect || opcode == LLVMPHI;
}

/* Other memory may hold pointers that were made elsewhere. */
static bool is_read_from_variable(const Tracer *tracer, LLVMValueRef load) {
    LLVMValueRef address = LLVMGetOperand(load, 0);
    while (LLVMIsAGetElementPtrInst(address) || LLVMIsAAddrSpaceCastInst(address))
        address = LLVMGetOperand(address, 0);
    return LLVMIsAAllocaInst(address) ||
           (!is_generic_pointer(tracer->module, address) && named_space(address) == SPACE_PRIVATE);
}

/* None for null. */
static uint32_t spaces_of(const Tracer *tracer, LLVMValueRef pointer) {
    while (LLVMIsAConstantExpr(pointer) && passes_pointers_on(pointer))
        pointer = LLVMGetOperand(pointer, 0);
    if (passes_pointers_on(pointer))
        return (uintptr_t)map_find(&tracer->spaces, pointer);
    if (LLVMIsAConstantPointerNull(pointer) || LLVMIsUndef(pointer))
        return 0;
    if (opcode_of(pointer) == LLVMAddrSpaceCast)
        return LLVMIsAConstantPointerNull(LLVMGetOperand(pointer, 0))
                   ? 0
                   : 1U << space_before_cast(tracer->module, pointer);
    if (LLVMIsAAllocaInst(pointer) || (LLVMIsAArgument(pointer) && ir_parameter(pointer).is_byval))
        return 1U << SPACE_PRIVATE;
    if (LLVMIsAGlobalValue(pointer) || (LLVMIsAArgument(pointer) && ir_parameter(pointer).pointee))
        return 1U << SPACE_CONSTANT;
    if (LLVMIsAArgument(pointer))
        return 1U << SPACE_GLOBAL;
    if (LLVMIsALoadInst(pointer) && !is_read_from_variable(tracer, pointer))
        return ANY_SPACE;
    return tracer->sources ? tracer->sources : ANY_SPACE;
}

static bool is_followed(const Tracer *tracer, LLVMValueRef instruction) {
    return passes_pointers_on(instruction) && is_generic_pointer(tracer->module, instruction);
}

static void follow_pointers(Tracer *tracer) {
    Arena *arena = &tracer->function->arena;
    VECTOR(LLVMValueRef) work = {0};
    FOR_EACH_INSTRUCTION(instruction, tracer->function->ir)
        if (is_followed(tracer, instruction))
            VECTOR_PUSH(arena, work, instruction);
    while (work.count) {
        LLVMValueRef pointer = work.items[--work.count];
        uintptr_t spaces = 0;
        for (int i = 0; i < LLVMGetNumOperands(pointer); i++)
            if (is_generic_pointer(tracer->module, LLVMGetOperand(pointer, i)))
                spaces |= spaces_of(tracer, LLVMGetOperand(pointer, i));
        if (spaces == spaces_of(tracer, pointer))
            continue;
        map_set(arena, &tracer->spaces, pointer, (void *)spaces);
        for (LLVMUseRef use = LLVMGetFirstUse(pointer); use; use = LLVMGetNextUse(use))
            if (is_followed(tracer, LLVMGetUser(use)))
                VECTOR_PUSH(arena, work, LLVMGetUser(use));
    }
}

/* SPACE_GENERIC unless there is only one. Any will do for null. */
static AddressSpace only_space(uint32_t spaces) {
    AddressSpace space = spaces ? (AddressSpace)__builtin_ctz(spaces) : SPACE_PRIVATE;
    return spaces & (spaces - 1) ? SPACE_GENERIC : space;
}

static _Noreturn void fail_untraced(const Tracer *tracer, LLVMValueRef user) {
    fail_at_ir(tracer->function, user, "cannot tell which memory a generic pointer points into");
}

/* A call keeps the type of its operand. */
static void name_space(const Tracer *tracer, LLVMValueRef user, int index, AddressSpace space) {
    uint32_t number = !is_spir(tracer->module)  ? space
                      : space == SPACE_CONSTANT ? SPIR_CONSTANT_SPACE
                      : space == SPACE_PRIVATE  ? SPIR_PRIVATE_SPACE
                                                : space;
    LLVMValueRef generic = LLVMGetOperand(user, index);
    LLVMTypeRef type = LLVMPointerTypeInContext(LLVMGetValueContext(user), number);
    LLVMBuilderRef builder = builder_before(user);
    /* The builder would fold a constant's two casts into none. */
    LLVMValueRef named = LLVMBuildAddrSpaceCast(
        builder, LLVMIsConstant(generic) ? LLVMBuildFreeze(builder, generic, "") : generic, type,
        "");
    if (LLVMIsACallInst(user))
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

/* A built-in function has an overload for each memory. */
static void trace_call(const Tracer *tracer, LLVMValueRef call) {
    const char *name = callee_of(call) ? name_of(callee_of(call)) : "";
    bool is_overloaded = source_name(name).parameters && !takes_image(call);
    for (uint32_t i = 0; i < LLVMGetNumArgOperands(call); i++)
        if (is_overloaded || written_pointer(call))
            trace_operand(tracer, call, (int)i, is_overloaded);
}

void trace_generic_pointers(Function *function) {
    LLVMModuleRef module = function->module->ir;
    if (!is_spir(module) && !needs_generic_pointers_traced(function->ir))
        return;
    Tracer tracer = {function, module, generic_sources(function->ir), {0}};
    follow_pointers(&tracer);
    FOR_EACH_INSTRUCTION(ir, function->ir) {
        switch (LLVMGetInstructionOpcode(ir)) {
        case LLVMLoad:
        case LLVMAtomicRMW:
        case LLVMAtomicCmpXchg: trace_operand(&tracer, ir, 0, false); break;
        case LLVMStore: trace_operand(&tracer, ir, 1, false); break;
        case LLVMCall: trace_call(&tracer, ir); break;
        case LLVMICmp:
            if (is_generic_pointer(module, LLVMGetOperand(ir, 0)))
                trace_comparison(&tracer, ir);
            break;
        default: break;
        }
    }
}

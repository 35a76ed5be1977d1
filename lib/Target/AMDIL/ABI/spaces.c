/* Implements spaces.h. */
#include "Target/AMDIL/ABI/spaces.h"
#include "Target/AMDIL/IR/limits.h"
#include "Target/AMDIL/IR/queries.h"

#include <string.h>

bool has_known_triple(LLVMModuleRef module) {
    static const char *const architectures[] = {"amdil", "r600", "spir", ""};
    const char *triple = LLVMGetTarget(module);
    size_t length = strcspn(triple, "-");
    for (size_t i = 0; i < COUNT_OF(architectures); i++)
        if (length == strlen(architectures[i]) && strncmp(triple, architectures[i], length) == 0)
            return true;
    return false;
}

bool is_spir(LLVMModuleRef module) {
    return strncmp(LLVMGetTarget(module), "spir", strlen("spir")) == 0;
}

bool is_generic_pointer(LLVMModuleRef module, LLVMValueRef value) {
    return kind_of(value) == LLVMPointerTypeKind &&
           LLVMGetPointerAddressSpace(LLVMTypeOf(value)) ==
               (is_spir(module) ? SPIR_GENERIC_SPACE : SPACE_GENERIC);
}

AddressSpace named_space(LLVMValueRef pointer) {
    AddressSpace space = space_of(pointer);
    return space == SPACE_GENERIC ? SPACE_PRIVATE : space < SPACE_COUNT ? space : SPACE_GENERIC;
}

LLVMTypeRef named_pointer_type(LLVMModuleRef module, AddressSpace space) {
    uint32_t number = !is_spir(module)          ? space
                      : space == SPACE_CONSTANT ? SPIR_CONSTANT_SPACE
                      : space == SPACE_PRIVATE  ? SPIR_PRIVATE_SPACE
                                                : space;
    return LLVMPointerTypeInContext(LLVMGetModuleContext(module), number);
}

AddressSpace space_before_cast(LLVMModuleRef module, LLVMValueRef pointer) {
    return opcode_of(pointer) == LLVMAddrSpaceCast && is_generic_pointer(module, pointer)
               ? named_space(LLVMGetOperand(pointer, 0))
               : SPACE_GENERIC;
}

/*===--- Where generic pointers come from ---===*/

typedef struct {
    LLVMModuleRef module;
    LLVMValueRef function;
    uint32_t of_pointers, of_integers;
    bool takes_address,
        makes_pointer; /* It has a ptrtoint; an inttoptr that gives a generic one. */
} Sources;

static void note_source(Sources *sources, LLVMValueRef value) {
    switch (opcode_of(value)) {
    case LLVMAddrSpaceCast:
        if (is_generic_pointer(sources->module, value))
            sources->of_pointers |= 1U << space_before_cast(sources->module, value);
        break;
    case LLVMAlloca:
        if (is_generic_pointer(sources->module, value))
            sources->of_pointers |= 1U << SPACE_PRIVATE;
        break;
    case LLVMIntToPtr: sources->makes_pointer |= is_generic_pointer(sources->module, value); break;
    case LLVMPtrToInt:
        sources->takes_address = true;
        if (!is_generic_pointer(sources->module, LLVMGetOperand(value, 0)))
            sources->of_integers |= 1U << named_space(LLVMGetOperand(value, 0));
        break;
    default: break;
    }
}

/* Notes the expressions built on a constant that the function may use, and says whether it may use
 * the constant. Only a first operand carries an address on, which keeps the walk to a tree. */
static bool note_constant_sources(Sources *sources, LLVMValueRef constant, uint32_t depth) {
    bool is_used = false;
    for (LLVMUseRef use = LLVMGetFirstUse(constant); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsAInstruction(user))
            is_used |= LLVMGetBasicBlockParent(LLVMGetInstructionParent(user)) == sources->function;
        else if (LLVMIsAConstantExpr(user) && LLVMGetOperandUse(user, 0) == use &&
                 depth < MAX_NESTING)
            is_used |= note_constant_sources(sources, user, depth + 1);
        else
            is_used = true;
    }
    if (is_used)
        note_source(sources, constant);
    return is_used;
}

bool takes_image(LLVMValueRef user) {
    return LLVMIsACallInst(user) && callee_of(user) && LLVMIsDeclaration(callee_of(user)) &&
           strstr(name_of(callee_of(user)), "image");
}

static bool is_used_as_pointer(LLVMValueRef argument) {
    for (LLVMUseRef use = LLVMGetFirstUse(argument); use; use = LLVMGetNextUse(use))
        if (!takes_image(LLVMGetUser(use)))
            return true;
    return false;
}

uint32_t generic_sources(LLVMValueRef function) {
    LLVMModuleRef module = LLVMGetGlobalParent(function);
    Sources sources = {.module = module, .function = function};
    for (LLVMValueRef global = LLVMGetFirstGlobal(module); global;
         global = LLVMGetNextGlobal(global))
        note_constant_sources(&sources, global, 0);
    FOR_EACH_INSTRUCTION(instruction, function)
        note_source(&sources, instruction);
    for (LLVMValueRef arg = LLVMGetFirstParam(function); arg; arg = LLVMGetNextParam(arg))
        if (is_generic_pointer(module, arg) && is_used_as_pointer(arg))
            sources.of_pointers |= 1U << (ir_parameter(arg).pointee ? SPACE_PRIVATE : SPACE_GLOBAL);
    if (sources.makes_pointer)
        sources.of_pointers |= sources.takes_address ? sources.of_integers : ANY_SPACE;
    return sources.of_pointers;
}

bool needs_generic_pointers_traced(LLVMValueRef function) {
    uint32_t plain = is_spir(LLVMGetGlobalParent(function)) ? 0 : 1U << SPACE_PRIVATE;
    return generic_sources(function) & ~plain;
}

/*===--- Constant memory ---===*/

static bool is_constant_pointer(LLVMModuleRef module, LLVMValueRef value) {
    return value && kind_of(value) == LLVMPointerTypeKind && space_of(value) == SPACE_CONSTANT &&
           !is_generic_pointer(module, value);
}

void check_spir_has_triple(Function *function) {
    LLVMModuleRef module = function->module->ir;
    uint32_t convention = LLVMGetFunctionCallConv(function->ir);
    if (is_spir(module) ||
        (convention != LLVMSPIRKERNELCallConv && convention != LLVMSPIRFUNCCallConv))
        return;
    FOR_EACH_INSTRUCTION(ir, function->ir) {
        bool is_cast = LLVMIsAAddrSpaceCastInst(ir) && is_constant_pointer(module, ir) &&
                       !is_constant_pointer(module, LLVMGetOperand(ir, 0));
        if (is_cast || is_constant_pointer(module, written_pointer(ir)))
            fail_at_ir(function, ir,
                       "constant memory is %s; address space 4 is generic only under a spir triple",
                       is_cast ? "given another memory's pointer" : "written");
    }
}

void check_constant_space(Function *function) {
    check_spir_has_triple(function);
    FOR_EACH_INSTRUCTION(ir, function->ir)
        if (is_constant_pointer(function->module->ir, written_pointer(ir)))
            fail_at_ir(function, ir, "constant memory cannot be written");
}

/* Costs, divergence, aliasing and unrolling, as LLVM's optimiser should see this hardware. */
#include "Target/AMDIL/Costs/costs.h"

#include "Target/AMDIL/ABI/functions.h"
#include "Target/AMDIL/ABI/spaces.h"
#include "Target/AMDIL/IR/queries.h"
#include "Target/AMDIL/MIR/pseudos.h"

#include <llvm-c/Core.h>
#include <string.h>

enum {
    COST_OF_FETCH = 4,
    COST_OF_BRANCH = 4,
    COST_OF_CONSTANT_DIVISION = 4,
    COST_OF_DIVISION = 16,
    COST_OF_LIBRARY_CALL = 64,
    /* Code is cheap, as a program is cached once for all waves, but the optimiser's time is not. */
    FULL_UNROLL_COST = 2000,
    /* An array that is indexed by constants alone needs neither relative addressing nor scratch. */
    FULL_UNROLL_COST_WITH_ARRAY = 4000,
    PARTIAL_UNROLL_COST = 256,
    PARTIAL_UNROLL_COUNT = 8,
};

static unsigned registers_in(LLVMTypeRef type) {
    switch (LLVMGetTypeKind(type)) {
    case LLVMVectorTypeKind:
        return LLVMGetVectorSize(type) * registers_in(LLVMGetElementType(type));
    case LLVMIntegerTypeKind: return (LLVMGetIntTypeWidth(type) + 31) / 32;
    case LLVMDoubleTypeKind: return 2;
    default: return 1;
    }
}

static CallCost cost_of_callee(LLVMValueRef callee) {
    static const char *const free_intrinsics[] = {"llvm.lifetime.", "llvm.assume", "llvm.fabs.",
                                                  "llvm.experimental.noalias.scope.", NULL};
    TargetFunction own = find_target_function(callee);
    if (own.name)
        return own.cost;
    if (!callee || !LLVMGetIntrinsicID(callee))
        return COSTS_A_CALL;
    return starts_with_any(name_of(callee), free_intrinsics) ? COSTS_NOTHING : COSTS_A_SLOT;
}

static unsigned call_cost(LLVMValueRef call) {
    unsigned width = registers_in(LLVMTypeOf(call));
    switch (cost_of_callee(callee_of(call))) {
    case COSTS_NOTHING: return 0;
    case COSTS_A_SLOT: return width;
    case COSTS_A_FETCH: return width + COST_OF_FETCH;
    default: return width * COST_OF_LIBRARY_CALL;
    }
}

static bool has_constant_operand(LLVMValueRef instruction, unsigned index) {
    return LLVMIsConstant(LLVMGetOperand(instruction, index));
}

unsigned amdil_instruction_cost(LLVMValueRef instruction) {
    unsigned width = registers_in(LLVMTypeOf(instruction));
    switch (LLVMGetInstructionOpcode(instruction)) {
    case LLVMPHI:
    case LLVMBitCast:
    case LLVMAddrSpaceCast:
    case LLVMIntToPtr:
    case LLVMPtrToInt:
    case LLVMTrunc:
    case LLVMFNeg:
    case LLVMFreeze:
    case LLVMAlloca:
    case LLVMShuffleVector:
    case LLVMExtractValue:
    case LLVMInsertValue: return 0;
    case LLVMExtractElement:
    case LLVMInsertElement:
        return has_constant_operand(instruction, LLVMGetNumOperands(instruction) - 1)
                   ? 0
                   : 2 * registers_in(LLVMTypeOf(LLVMGetOperand(instruction, 0)));
    case LLVMSDiv:
    case LLVMUDiv:
    case LLVMSRem:
    case LLVMURem:
        return width * (has_constant_operand(instruction, 1) ? COST_OF_CONSTANT_DIVISION
                                                             : COST_OF_DIVISION);
    case LLVMFRem: return width * COST_OF_LIBRARY_CALL;
    case LLVMMul:
    case LLVMFDiv: return 2 * width;
    case LLVMLoad:
    case LLVMStore: return COST_OF_FETCH;
    case LLVMBr: return LLVMIsConditional(instruction) ? COST_OF_BRANCH : 0;
    case LLVMSwitch: return COST_OF_BRANCH * LLVMGetNumSuccessors(instruction);
    case LLVMCall: return call_cost(instruction);
    default: return width;
    }
}

static unsigned space_number(LLVMValueRef pointer) {
    return LLVMGetPointerAddressSpace(LLVMTypeOf(pointer));
}

bool amdil_is_source_of_divergence(LLVMValueRef value) {
    if (LLVMIsAArgument(value)) {
        unsigned convention = LLVMGetFunctionCallConv(LLVMGetParamParent(value));
        return convention != LLVMAMDGPUKERNELCallConv && convention != LLVMSPIRKERNELCallConv;
    }
    if (LLVMIsALoadInst(value)) {
        unsigned space = space_number(LLVMGetOperand(value, 0));
        return space == SPACE_PRIVATE || space == SPACE_GENERIC;
    }
    if (!LLVMIsACallInst(value))
        return LLVMIsAAtomicRMWInst(value) || LLVMIsAAtomicCmpXchgInst(value);
    TargetFunction own = find_target_function(callee_of(value));
    return own.name ? own.uniformity == VARYING : !LLVMIsAIntrinsicInst(value);
}

/* A constant pointer may point into a global buffer, and SPIR's private space is the generic one.
 */
static unsigned memory_of(unsigned space) {
    return amdil_address_space_is_constant(space) ? SPACE_GLOBAL : space;
}

unsigned amdil_address_space_of(LLVMModuleRef module, LLVMValueRef pointer) {
    return is_generic_pointer(module, pointer) ? SPACE_GENERIC : space_number(pointer);
}

bool amdil_address_spaces_may_alias(unsigned first, unsigned second) {
    return first == SPACE_GENERIC || second == SPACE_GENERIC || first > SPACE_PRIVATE ||
           second > SPACE_PRIVATE || memory_of(first) == memory_of(second);
}

bool amdil_address_space_is_constant(unsigned space) {
    return space == SPACE_CONSTANT || space == SPIR_CONSTANT_SPACE;
}

/* An address is one register, to which only a fetch adds an offset. */
bool amdil_is_free_address(unsigned space, unsigned base_count, int64_t scale, int64_t offset) {
    int64_t max_offset = memory_of(space) == SPACE_GLOBAL ? UINT16_MAX : 0;
    return (scale == 0 || scale == 1) && base_count + scale <= 1 && offset >= 0 &&
           offset <= max_offset;
}

/* Whether constant indices would turn this address into a register or a literal. */
static bool indexes_array(LLVMValueRef instruction) {
    if (!LLVMIsAGetElementPtrInst(instruction))
        return false;
    bool is_variable = false;
    LLVMValueRef base = instruction;
    for (; LLVMIsAGetElementPtrInst(base); base = LLVMGetOperand(base, 0))
        for (int i = 1; i < LLVMGetNumOperands(base); i++)
            is_variable |= !has_constant_operand(base, i);
    return is_variable &&
           (LLVMIsAAllocaInst(base) || (LLVMIsAGlobalVariable(base) && LLVMIsGlobalConstant(base)));
}

/* Unrolling in part lets one clause hold the fetches of several iterations, and gives the
 * scheduler independent work. Neither happens across a branch. LLVM does it where it knows the
 * number of trips, and amdil-unroll elsewhere. */
AmdilUnrolling amdil_choose_unrolling(const LLVMBasicBlockRef *blocks, unsigned block_count,
                                      bool is_innermost) {
    bool has_array = false;
    for (unsigned i = 0; i < block_count && !has_array; i++)
        for (LLVMValueRef at = LLVMGetFirstInstruction(blocks[i]); at && !has_array;
             at = LLVMGetNextInstruction(at))
            has_array = indexes_array(at);
    return (AmdilUnrolling){
        .full_cost = has_array ? FULL_UNROLL_COST_WITH_ARRAY : FULL_UNROLL_COST,
        .partial_cost = is_innermost && block_count == 1 ? PARTIAL_UNROLL_COST : 0,
        .partial_count = PARTIAL_UNROLL_COUNT,
    };
}

/* Implements queries.h. */
#include "Target/AMDIL/IR/queries.h"

#include <llvm-c/Transforms/PassBuilder.h>
#include <string.h>

enum { LONGEST_TYPE_TEXT = 80 };

void insert_before(LLVMValueRef instruction, LLVMValueRef inserted) {
    LLVMBuilderRef builder = builder_before(instruction);
    LLVMInsertIntoBuilder(builder, inserted);
    LLVMDisposeBuilder(builder);
}

LLVMValueRef call_intrinsic(LLVMBuilderRef builder, LLVMModuleRef module, const char *name) {
    LLVMValueRef callee =
        LLVMGetIntrinsicDeclaration(module, LLVMLookupIntrinsicID(name, strlen(name)), NULL, 0);
    return LLVMBuildCall2(builder, LLVMGlobalGetValueType(callee), callee, NULL, 0, "");
}

bool is_static_alloca(LLVMValueRef value) {
    return LLVMIsAAllocaInst(value) && LLVMIsAConstantInt(LLVMGetOperand(value, 0)) &&
           !LLVMGetPreviousBasicBlock(LLVMGetInstructionParent(value));
}

static unsigned unused_kind(LLVMValueRef value) {
    static const char name[] = "amdil.unused";
    return LLVMGetMDKindIDInContext(LLVMGetValueContext(value), name, strlen(name));
}

LLVMValueRef add_unused_value(LLVMValueRef function, LLVMTypeRef type) {
    LLVMContextRef context = LLVMGetValueContext(function);
    LLVMBuilderRef builder =
        builder_before(LLVMGetBasicBlockTerminator(LLVMGetEntryBasicBlock(function)));
    LLVMValueRef value = LLVMBuildFreeze(builder, LLVMGetPoison(type), "");
    LLVMDisposeBuilder(builder);
    LLVMSetMetadata(value, unused_kind(value),
                    LLVMMetadataAsValue(context, LLVMMDNodeInContext2(context, NULL, 0)));
    return value;
}

bool is_unused_value(LLVMValueRef value) {
    return LLVMIsAFreezeInst(value) && LLVMGetMetadata(value, unused_kind(value));
}

LLVMTypeRef scalar_type(LLVMTypeRef type) {
    return LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetElementType(type) : type;
}

uint32_t lane_count(LLVMTypeRef type) {
    return LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetVectorSize(type) : 1;
}

uint64_t member_count(LLVMTypeRef type) {
    switch (LLVMGetTypeKind(type)) {
    case LLVMStructTypeKind: return LLVMCountStructElementTypes(type);
    case LLVMArrayTypeKind: return LLVMGetArrayLength2(type);
    case LLVMVectorTypeKind: return LLVMGetVectorSize(type);
    default: return 0;
    }
}

LLVMTypeRef member_type(LLVMTypeRef type, uint64_t index) {
    return LLVMGetTypeKind(type) == LLVMStructTypeKind ? LLVMStructGetTypeAtIndex(type, index)
                                                       : LLVMGetElementType(type);
}

uint64_t member_bit_offset(LLVMTargetDataRef layout, LLVMTypeRef type, uint64_t index) {
    switch (LLVMGetTypeKind(type)) {
    case LLVMStructTypeKind: return 8 * LLVMOffsetOfElement(layout, type, index);
    case LLVMArrayTypeKind: return 8 * index * LLVMABISizeOfType(layout, LLVMGetElementType(type));
    default: return index * LLVMSizeOfTypeInBits(layout, LLVMGetElementType(type));
    }
}

/* LLVM aborts when asked for the size of a scalable type. A struct holds only those or none. */
static bool is_scalable(LLVMTypeRef type) {
    while (member_count(type))
        type = member_type(type, 0);
    return LLVMGetTypeKind(type) == LLVMScalableVectorTypeKind ||
           (LLVMGetTypeKind(type) == LLVMTargetExtTypeKind &&
            strncmp(LLVMGetTargetExtTypeName(type), "spirv.", strlen("spirv.")) != 0);
}

uint32_t size_in_memory(Function *function, LLVMValueRef at, LLVMTypeRef type) {
    if (!LLVMTypeIsSized(type) || is_scalable(type))
        fail_at_ir(function, at, "the type %s has no fixed size", type_text(function, type));
    uint64_t size = LLVMABISizeOfType(data_layout(function), type);
    if (size > UINT32_MAX)
        fail_at_ir(function, at, "the type %s is larger than the address space",
                   type_text(function, type));
    return size;
}

AddressSpace space_of(LLVMValueRef pointer) {
    uint32_t space = LLVMGetPointerAddressSpace(scalar_type(LLVMTypeOf(pointer)));
    return space == SPIR_CONSTANT_SPACE ? SPACE_CONSTANT : (AddressSpace)space;
}

bool name_matches(const char *pattern, const char *name, size_t length) {
    size_t same = 0;
    while (same < length && pattern[same] && pattern[same] == name[same])
        same++;
    return pattern[same] == '*' || (same == length && !pattern[same]);
}

LLVMValueRef callee_of(LLVMValueRef call) {
    LLVMValueRef callee = LLVMGetCalledValue(call);
    while (LLVMIsAGlobalAlias(callee))
        callee = LLVMAliasGetAliasee(callee);
    return LLVMIsAFunction(callee);
}

bool calls_printf(LLVMValueRef instruction) {
    LLVMValueRef callee = LLVMIsACallInst(instruction) ? callee_of(instruction) : NULL;
    return callee && strcmp(name_of(callee), "printf") == 0;
}

LLVMValueRef written_pointer(LLVMValueRef instruction) {
    switch (LLVMGetInstructionOpcode(instruction)) {
    case LLVMStore: return LLVMGetOperand(instruction, 1);
    case LLVMAtomicRMW:
    case LLVMAtomicCmpXchg: return LLVMGetOperand(instruction, 0);
    default: return LLVMIsAMemIntrinsic(instruction) ? LLVMGetOperand(instruction, 0) : NULL;
    }
}

const char *type_text(Function *function, LLVMTypeRef type) {
    char *message = LLVMPrintTypeToString(type);
    char text[LONGEST_TYPE_TEXT + 1] = {0};
    strncpy(text, message, LONGEST_TYPE_TEXT);
    LLVMDisposeMessage(message);
    return arena_string(&function->arena, text, strlen(text));
}

void run_llvm_passes(Function *function, const char *pipeline) {
    /* LLVM would skip an optnone function. */
    LLVMRemoveEnumAttributeAtIndex(function->ir, LLVMAttributeFunctionIndex,
                                   LLVMGetEnumAttributeKindForName("optnone", strlen("optnone")));
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMCantFail(
        LLVMRunPassesOnFunction(function->ir, pipeline, function->module->machine, options));
    LLVMDisposePassBuilderOptions(options);
}

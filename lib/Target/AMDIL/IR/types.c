#include "Target/AMDIL/IR/types.h"

#include "Target/AMDIL/IR/limits.h"
#include "Target/AMDIL/IR/queries.h"

uint32_t bits_in_scalar(Function *function, LLVMValueRef at, LLVMTypeRef type) {
    switch (LLVMGetTypeKind(type)) {
    case LLVMIntegerTypeKind: {
        uint32_t bits = LLVMGetIntTypeWidth(type);
        if (bits > MAX_INTEGER_BITS)
            fail_at_ir(function, at, "the type i%u has more than %d bits", bits, MAX_INTEGER_BITS);
        return bits;
    }
    case LLVMHalfTypeKind: return 16;
    case LLVMFloatTypeKind:
    case LLVMPointerTypeKind: return 32;
    case LLVMDoubleTypeKind: return 64;
    case LLVMTargetExtTypeKind: /* SPIR's images, samplers and events. */
        return 8 * size_in_memory(function, at, type);
    default: fail_at_ir(function, at, "the type %s is not supported", type_text(function, type));
    }
}

static ValueSize measure(Function *function, LLVMValueRef at, LLVMTypeRef type, uint32_t depth);

static ValueSize within_limit(Function *function, LLVMValueRef at, LLVMTypeRef type, uint64_t words,
                              uint64_t leaves, uint32_t levels) {
    if (leaves > MAX_VALUE_WORDS)
        fail_at_ir(function, at, "a value of type %s takes more than %d words",
                   type_text(function, type), MAX_VALUE_WORDS);
    return (ValueSize){words, larger(leaves, 1), levels};
}

/* Remembered, as a struct can name another many times. */
static ValueSize measure_struct(Function *function, LLVMValueRef at, LLVMTypeRef type,
                                uint32_t depth) {
    Module *module = function->module;
    const ValueSize *known = map_find(&module->struct_sizes, type);
    if (known && depth + known->levels <= MAX_NESTING)
        return *known;
    uint64_t words = 0, leaves = 0;
    uint32_t levels = 0;
    for (uint32_t i = 0; i < LLVMCountStructElementTypes(type); i++) {
        ValueSize member = measure(function, at, LLVMStructGetTypeAtIndex(type, i), depth + 1);
        words += member.words;
        leaves += member.leaves;
        levels = larger(levels, member.levels + 1);
    }
    ValueSize size = within_limit(function, at, type, words, leaves, levels);
    map_set(&module->arena, &module->struct_sizes, type,
            arena_copy(&module->arena, &size, sizeof size));
    return size;
}

static ValueSize measure(Function *function, LLVMValueRef at, LLVMTypeRef type, uint32_t depth) {
    if (depth > MAX_NESTING)
        fail_at_ir(function, at, "a type is nested more than %d deep", MAX_NESTING);
    switch (LLVMGetTypeKind(type)) {
    case LLVMVoidTypeKind: return (ValueSize){0};
    case LLVMStructTypeKind: return measure_struct(function, at, type, depth);
    case LLVMArrayTypeKind:
    case LLVMVectorTypeKind: {
        uint64_t count = member_count(type);
        within_limit(function, at, type, 0, count, 0); /* So that the products cannot wrap. */
        ValueSize member = measure(function, at, LLVMGetElementType(type), depth + 1);
        return within_limit(function, at, type, count * member.words, count * member.leaves,
                            member.levels + 1);
    }
    default: {
        uint32_t words = (bits_in_scalar(function, at, type) + 31) / 32;
        return (ValueSize){words, words, 0};
    }
    }
}

ValueSize size_of_value(Function *function, LLVMValueRef at, LLVMTypeRef type) {
    return measure(function, at, type, 0);
}

/* Other scalars have no size to limit, and the optimiser may yet remove an unsupported one. */
static void check_value(Function *function, LLVMValueRef at, LLVMValueRef value) {
    if (kind_of(value) == LLVMIntegerTypeKind || member_count(LLVMTypeOf(value)))
        size_of_value(function, at, LLVMTypeOf(value));
}

void check_type_limits(Function *function) {
    FOR_EACH_INSTRUCTION(instruction, function->ir) {
        check_value(function, instruction, instruction);
        for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
            check_value(function, instruction, LLVMGetOperand(instruction, i));
    }
}

/* Applies the target's limits on one value before the optimiser runs, which would fold and split a
 * larger one piece by piece. */
#include "Compiler/compilation.h"
#include "Modules/ir.h"
#include "Support/pointer_map.h"
#include "Target/AMDIL/Prepare/limits.h"

typedef struct {
    Compilation *compilation;
    LLVMValueRef function;
    PointerMap counts; /* For each aggregate seen, its number of scalars. */
} Check;

static void check_limit(const Check *check, uint64_t amount, int limit, const char *what) {
    if (amount > (uint64_t)limit)
        refuse(check->compilation, AMDIL_ERROR_INPUT,
               "in function %s: a value's type has more than %d %s", name_of(check->function),
               limit, what);
}

static uint64_t count_scalars(Check *check, LLVMTypeRef type, uint32_t depth);

static uint64_t count_in_struct(Check *check, LLVMTypeRef type, uint32_t depth) {
    uint64_t *count = map_find(&check->counts, type);
    if (count)
        return *count;
    count = ARENA_NEW(&check->compilation->arena, uint64_t, 1);
    for (unsigned i = 0; i < LLVMCountStructElementTypes(type); i++)
        *count += count_scalars(check, LLVMStructGetTypeAtIndex(type, i), depth + 1);
    map_set(&check->compilation->arena, &check->counts, type, count);
    return *count;
}

static uint64_t count_scalars(Check *check, LLVMTypeRef type, uint32_t depth) {
    check_limit(check, depth, MAX_NESTING, "levels");
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    uint64_t count = 1;
    if (kind == LLVMIntegerTypeKind) {
        check_limit(check, LLVMGetIntTypeWidth(type), MAX_INTEGER_BITS, "bits");
    } else if (kind == LLVMStructTypeKind) {
        count = count_in_struct(check, type, depth);
    } else if (kind == LLVMArrayTypeKind || kind == LLVMVectorTypeKind) {
        count = kind == LLVMArrayTypeKind ? LLVMGetArrayLength2(type) : LLVMGetVectorSize(type);
        check_limit(check, count, MAX_VALUE_WORDS, "words");
        count *= count_scalars(check, LLVMGetElementType(type), depth + 1);
    }
    check_limit(check, count, MAX_VALUE_WORDS, "words");
    return count;
}

void check_value_limits(Compilation *compilation, LLVMModuleRef module) {
    Check check = {.compilation = compilation};
    FOR_EACH_FUNCTION(function, module) {
        check.function = function;
        FOR_EACH_INSTRUCTION(instruction, function) {
            count_scalars(&check, LLVMTypeOf(instruction), 0);
            for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
                count_scalars(&check, LLVMTypeOf(LLVMGetOperand(instruction, i)), 0);
        }
    }
}

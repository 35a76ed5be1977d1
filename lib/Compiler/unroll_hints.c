/* LLVM obeys a count of unrollings, or a demand for all, however large the result. This turns those
 * that could exceed the limit into the plain `#pragma unroll`, for which LLVM has a budget. */
#include "Compiler/compilation.h"
#include "Modules/ir.h"
#include "Support/pointer_map.h"

typedef struct {
    Arena *arena;
    LLVMContextRef context;
    uint64_t size;     /* In instructions, of the blocks so far once they are unrolled. */
    uint64_t growth;   /* How much of that the hints add. */
    PointerMap starts; /* For each of those blocks, the size before it. */
} Measure;

static LLVMValueRef *operands_of(Measure *measure, LLVMValueRef node, unsigned *count) {
    *count = node && LLVMIsAMDNode(node) ? LLVMGetMDNodeNumOperands(node) : 0;
    LLVMValueRef *operands = ARENA_NEW(measure->arena, LLVMValueRef, *count);
    if (*count)
        LLVMGetMDNodeOperands(node, operands);
    return operands;
}

static bool is_string(LLVMValueRef operand, const char *wanted) {
    unsigned length = 0;
    const char *text = operand ? LLVMGetMDString(operand, &length) : NULL;
    return text && length == strlen(wanted) && memcmp(text, wanted, length) == 0;
}

/* How many more copies of its loop a hint may ask for. */
static uint32_t added_copies(Measure *measure, LLVMValueRef hint) {
    unsigned count;
    LLVMValueRef *operands = operands_of(measure, hint, &count);
    if (count > 0 && is_string(operands[0], "llvm.loop.unroll.full"))
        return UINT32_MAX;
    if (count == 2 && is_string(operands[0], "llvm.loop.unroll.count") &&
        LLVMIsAConstantInt(operands[1]))
        return (uint32_t)LLVMConstIntGetZExtValue(operands[1]) - 1;
    return 0;
}

/* clang lays a loop out from its header to its latch. In any other layout, all may be inside. */
static uint64_t loop_size(const Measure *measure, LLVMValueRef latch) {
    uint64_t size = 0;
    for (unsigned i = 0; i < LLVMGetNumSuccessors(latch); i++) {
        const uint64_t *start = map_find(&measure->starts, LLVMGetSuccessor(latch, i));
        if (start && measure->size - *start > size)
            size = measure->size - *start;
    }
    return size ? size : MAX_HINTED_GROWTH + 1;
}

static LLVMMetadataRef plain_hint(LLVMContextRef context) {
    const char *name = "llvm.loop.unroll.enable";
    LLVMMetadataRef string = LLVMMDStringInContext2(context, name, strlen(name));
    return LLVMMDNodeInContext2(context, &string, 1);
}

static void limit_loop(Measure *measure, LLVMValueRef latch, LLVMValueRef loop) {
    unsigned count;
    LLVMValueRef *hints = operands_of(measure, loop, &count);
    for (unsigned i = 1; i < count; i++) {
        uint64_t growth = added_copies(measure, hints[i]) * loop_size(measure, latch);
        if (growth > MAX_HINTED_GROWTH - measure->growth) {
            LLVMReplaceMDNodeOperandWith(loop, i, plain_hint(measure->context));
        } else {
            measure->growth += growth;
            measure->size += growth;
        }
    }
}

static void limit_function(Measure measure, LLVMValueRef function) {
    unsigned kind = LLVMGetMDKindIDInContext(measure.context, "llvm.loop", strlen("llvm.loop"));
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block)) {
        uint64_t *start = ARENA_NEW(measure.arena, uint64_t, 1);
        *start = measure.size;
        map_set(measure.arena, &measure.starts, block, start);
        for (LLVMValueRef at = LLVMGetFirstInstruction(block); at; at = LLVMGetNextInstruction(at))
            measure.size++;
        LLVMValueRef latch = LLVMGetBasicBlockTerminator(block);
        LLVMValueRef loop = LLVMGetMetadata(latch, kind);
        if (loop)
            limit_loop(&measure, latch, loop);
    }
}

void limit_unroll_hints(Compilation *compilation, LLVMModuleRef module) {
    FOR_EACH_FUNCTION(function, module)
        limit_function((Measure){.arena = &compilation->arena, .context = compilation->context},
                       function);
}

/* Puts each array, from the largest down, with the first whose group it does not overlap. */
#include "Target/AMDIL/Prepare/share_allocas.h"
#include "Target/AMDIL/IR/queries.h"

#include <stdlib.h>

enum {
    SMALLEST_SHARED_BYTES = 64, /* A smaller one is better off in registers, by itself. */
    MAX_SHARED_ALLOCAS = 1024,  /* Every pair is compared. */
};

typedef struct {
    LLVMValueRef ir;
    uint32_t size, position;
} Array;

typedef VECTOR(Array) Arrays;

static int larger_first(const void *a, const void *b) {
    const Array *x = a, *y = b;
    return x->size != y->size ? (x->size < y->size ? 1 : -1) : (x->position < y->position ? -1 : 1);
}

static Arrays find_arrays(Function *function) {
    Arrays arrays = {0};
    for (LLVMValueRef ir = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function->ir)); ir;
         ir = LLVMGetNextInstruction(ir)) {
        LLVMValueRef count =
            LLVMIsAAllocaInst(ir) ? LLVMIsAConstantInt(LLVMGetOperand(ir, 0)) : NULL;
        if (!count || ir_constant_word(count, 0) != 1)
            continue;
        Array array = {ir, size_in_memory(function, ir, LLVMGetAllocatedType(ir)), arrays.count};
        if (array.size >= SMALLEST_SHARED_BYTES)
            VECTOR_PUSH(&function->arena, arrays, array);
    }
    return arrays;
}

void share_allocas(Function *function) {
    Arrays arrays = find_arrays(function);
    if (arrays.count < 2)
        return;
    qsort(arrays.items, arrays.count, sizeof(Array), larger_first);
    uint32_t count = smaller(arrays.count, MAX_SHARED_ALLOCAS);
    LLVMValueRef *allocas = ARENA_NEW(&function->arena, LLVMValueRef, count);
    for (uint32_t i = 0; i < count; i++)
        allocas[i] = arrays.items[i].ir;
    bool *overlaps = ARENA_NEW(&function->arena, bool, count *count);
    ir_overlapping_lifetimes(function->ir, allocas, count, overlaps);

    for (uint32_t host = 0; host < count; host++) {
        bool *taken = overlaps + host * count;
        for (uint32_t guest = host + 1; allocas[host] && guest < count; guest++) {
            if (!allocas[guest] || taken[guest] ||
                space_of(allocas[guest]) != space_of(allocas[host]))
                continue;
            for (uint32_t i = 0; i < count; i++)
                taken[i] |= overlaps[guest * count + i];
            ir_merge_alloca(allocas[guest], allocas[host]);
            allocas[guest] = NULL;
        }
    }
}

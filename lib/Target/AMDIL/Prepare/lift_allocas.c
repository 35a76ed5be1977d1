/* Implements lift_allocas.h. */
#include "Target/AMDIL/Prepare/lift_allocas.h"
#include "Support/pointer_map.h"
#include "Target/AMDIL/IR/Bridge/cycles.h"
#include "Target/AMDIL/IR/queries.h"

typedef VECTOR(LLVMValueRef) Values;

typedef struct {
    Arena *arena;
    PointerMap blocks;
} Repeated;

static void note_repeated(void *context, LLVMBasicBlockRef header, const LLVMBasicBlockRef *blocks,
                          uint32_t count) {
    Repeated *repeated = context;
    for (uint32_t i = 0; i < count; i++)
        map_set(repeated->arena, &repeated->blocks, blocks[i], header);
}

/* An address reaches the next turn of a loop only through a phi or through memory. */
static bool may_outlive_its_turn(Arena *arena, LLVMValueRef alloca) {
    PointerMap seen = {0};
    Values work = {0};
    VECTOR_PUSH(arena, work, alloca);
    while (work.count) {
        LLVMValueRef pointer = work.items[--work.count];
        for (LLVMUseRef use = LLVMGetFirstUse(pointer); use; use = LLVMGetNextUse(use)) {
            LLVMValueRef user = LLVMGetUser(use);
            switch (LLVMGetInstructionOpcode(user)) {
            case LLVMLoad:
            case LLVMICmp: break;
            case LLVMStore:
                if (LLVMGetOperand(user, 0) == pointer)
                    return true;
                break;
            case LLVMCall:
                if (!LLVMIsAIntrinsicInst(user) || kind_of(user) != LLVMVoidTypeKind)
                    return true;
                break;
            case LLVMGetElementPtr:
            case LLVMBitCast:
            case LLVMAddrSpaceCast:
            case LLVMSelect:
                if (!map_find(&seen, user))
                    VECTOR_PUSH(arena, work, user);
                map_set(arena, &seen, user, user);
                break;
            default: return true;
            }
        }
    }
    return false;
}

LLVMValueRef lift_allocas(Arena *arena, LLVMValueRef function) {
    LLVMValueRef start = NULL; /* The first instruction that is no alloca. */
    Values late = {0};
    FOR_EACH_INSTRUCTION(ir, function) {
        if (!LLVMIsAAllocaInst(ir))
            start = start ? start : ir;
        else if (start && LLVMIsAConstantInt(LLVMGetOperand(ir, 0)))
            VECTOR_PUSH(arena, late, ir);
    }
    if (!late.count)
        return NULL;

    Repeated repeated = {arena, {0}};
    ir_visit_cycles(function, note_repeated, &repeated);
    LLVMValueRef left = NULL;
    FOR_EACH_ITEM(alloca, late) {
        if (map_find(&repeated.blocks, LLVMGetInstructionParent(*alloca)) &&
            may_outlive_its_turn(arena, *alloca)) {
            left = left ? left : *alloca;
            continue;
        }
        LLVMInstructionRemoveFromParent(*alloca);
        insert_before(start, *alloca);
    }
    return left;
}

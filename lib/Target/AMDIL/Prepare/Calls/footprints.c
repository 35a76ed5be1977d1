#include "Target/AMDIL/Prepare/Calls/footprints.h"
#include "Target/AMDIL/IR/queries.h"

typedef struct {
    LLVMValueRef pointer;
    uint32_t offset;
} Derived;

bool moves_pointer(Function *function, LLVMValueRef value, uint32_t *offset, bool *is_constant) {
    bool is_gep = LLVMIsAGetElementPtrInst(value);
    if ((!is_gep && !LLVMIsAAddrSpaceCastInst(value)) || kind_of(value) != LLVMPointerTypeKind)
        return false;
    *offset = 0;
    *is_constant = !is_gep || ir_constant_offset(data_layout(function), value, offset);
    return true;
}

/* Returns false if the bytes cannot be among its words. */
static bool makes_room(Footprint *f, uint32_t offset, uint64_t bytes, uint64_t alignment) {
    alignment = alignment < FOOTPRINT_ALIGNMENT ? alignment : FOOTPRINT_ALIGNMENT;
    f->strays |= offset + bytes > 4 * FOOTPRINT_WORDS || offset % alignment;
    if (f->strays)
        return false;
    f->end = larger(f->end, (offset + bytes + 3) / 4);
    f->alignment = larger(f->alignment, alignment);
    return true;
}

static void add_access(Footprint *f, uint32_t offset, uint64_t bytes, uint64_t alignment,
                       WordUse use) {
    if (makes_room(f, offset, bytes, alignment))
        for (uint32_t word = offset / 4; 4 * word < offset + bytes; word++)
            f->words[word] = larger(f->words[word], use);
}

static void add_callee(Footprint *f, uint32_t offset, const Footprint *callee) {
    f->escapes |= callee->escapes;
    f->strays |= callee->strays;
    if (makes_room(f, offset, 4 * callee->end, larger(callee->alignment, 4)))
        for (uint32_t word = 0; word < callee->end; word++)
            f->words[offset / 4 + word] = larger(f->words[offset / 4 + word], callee->words[word]);
}

static void add_transfer(Footprint *f, uint32_t offset, LLVMValueRef call, uint32_t operand) {
    enum { DESTINATION, SOURCE, LENGTH, IS_VOLATILE };
    LLVMValueRef length = LLVMGetOperand(call, LENGTH);
    f->strays |= !LLVMIsAConstantInt(length) || !LLVMIsNull(LLVMGetOperand(call, IS_VOLATILE));
    if (!f->strays)
        add_access(f, offset, ir_constant_word(length, 0), ir_operand_alignment(call, operand),
                   operand == DESTINATION ? WORD_WRITTEN : WORD_READ);
}

static bool marks_lifetime(LLVMValueRef call) {
    return callee_of(call) && starts_with(name_of(callee_of(call)), "llvm.lifetime.");
}

static void add_call(Footprints *all, Footprint *f, uint32_t offset, LLVMValueRef call,
                     LLVMUseRef use) {
    uint32_t operand = 0;
    while (LLVMGetOperandUse(call, operand) != use)
        operand++;
    LLVMValueRef callee = defined_callee(call);
    if (callee && operand < LLVMCountParams(callee) &&
        !ir_parameter(LLVMGetParam(callee, operand)).pointee)
        add_callee(f, offset, footprint_of(all, LLVMGetParam(callee, operand)));
    else if (LLVMIsAMemIntrinsic(call))
        add_transfer(f, offset, call, operand);
    else
        f->escapes |= !marks_lifetime(call);
}

static void add_use(Footprints *all, Footprint *f, uint32_t offset, LLVMUseRef use) {
    LLVMValueRef user = LLVMGetUser(use);
    bool is_store = LLVMIsAStoreInst(user) && LLVMGetOperandUse(user, 1) == use;
    if (is_store || LLVMIsALoadInst(user)) {
        LLVMTypeRef type = LLVMTypeOf(is_store ? LLVMGetOperand(user, 0) : user);
        size_in_memory(all->function, NULL, type);
        f->strays |= LLVMGetVolatile(user);
        add_access(f, offset, LLVMStoreSizeOfType(data_layout(all->function), type),
                   LLVMGetAlignment(user), is_store ? WORD_WRITTEN : WORD_READ);
    } else if (LLVMIsACallInst(user)) {
        add_call(all, f, offset, user, use);
    } else {
        f->escapes = true;
    }
}

const Footprint *footprint_of(Footprints *footprints, LLVMValueRef pointer) {
    Arena *arena = &footprints->function->arena;
    Footprint *f = map_find(&footprints->known, pointer);
    if (f)
        return f;
    map_set(arena, &footprints->known, pointer, f = ARENA_NEW(arena, Footprint, 1));
    VECTOR(Derived) work = {0};
    VECTOR_PUSH(arena, work, (Derived){pointer, 0});
    while (work.count) {
        Derived from = work.items[--work.count];
        for (LLVMUseRef use = LLVMGetFirstUse(from.pointer); use; use = LLVMGetNextUse(use)) {
            uint32_t offset;
            bool is_constant;
            if (moves_pointer(footprints->function, LLVMGetUser(use), &offset, &is_constant)) {
                f->strays |= !is_constant;
                VECTOR_PUSH(arena, work, (Derived){LLVMGetUser(use), from.offset + offset});
            } else {
                add_use(footprints, f, from.offset, use);
            }
        }
    }
    f->strays |= f->escapes;
    return f;
}

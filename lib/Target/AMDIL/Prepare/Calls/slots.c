/* Finds the values that are live at each point of a dispatch loop, and gives them slots.
 *
 * A value has the same slots at all its points, so it need not move between one call and the next.
 * It takes the first that are free at those points and that no caller has reserved. */
#include "Target/AMDIL/Prepare/Calls/dispatch.h"

/* A slot in a register is live in every part below its own, so a chain of calls would take time and
 * registers with the square of its length. Above this many calls, slots are in the frame. */
enum { HEIGHT_IN_REGISTERS = 16 };

typedef struct {
    Dispatch *dispatch;
    Part *part;
    VECTOR(Point *) points; /* Of the value in hand. */
    VECTOR(Block *) work;
} Assigner;

/* A float and an integer can take turns in a slot. */
static LLVMTypeRef slot_type(LLVMTypeRef type) {
    LLVMTypeRef scalar = scalar_type(type);
    return LLVMGetTypeKind(scalar) == LLVMFloatTypeKind
               ? LLVMInt32TypeInContext(LLVMGetTypeContext(type))
               : scalar;
}

static void add_slot(Dispatch *d, SlotSet *set, uint32_t slot) {
    VECTOR_RESERVE(d->arena, *set, slot + 1);
    set->items[slot] = true;
}

void add_slots(Dispatch *d, SlotSet *set, const SlotSet *added) {
    for (uint32_t slot = added->capacity; slot--;)
        if (added->items[slot])
            add_slot(d, set, slot);
}

static bool can_take(const Assigner *a, uint32_t slot, Slot wanted) {
    Slot found = a->dispatch->slots.items[slot];
    if (found.type != wanted.type || found.is_in_frame != wanted.is_in_frame ||
        has_slot(&a->part->reserved, slot))
        return false;
    FOR_EACH_ITEM(point, a->points)
        if (has_slot(&(*point)->taken, slot))
            return false;
    return true;
}

/* A pointer would lose its origin in the frame. */
static void take_slots(Assigner *a, Carried *carried) {
    Dispatch *d = a->dispatch;
    LLVMTypeRef whole = LLVMGetAllocatedType(carried->address), type = slot_type(whole);
    Slot wanted = {type,
                   .is_in_frame = type == word_type(d) && a->part->height > HEIGHT_IN_REGISTERS};
    carried->slots = ARENA_NEW(d->arena, uint32_t, lane_count(whole));
    for (uint32_t lane = 0, slot = 0; lane < lane_count(whole); lane++, slot++) {
        while (slot < d->slots.count && !can_take(a, slot, wanted))
            slot++;
        if (slot == d->slots.count)
            VECTOR_PUSH(d->arena, d->slots, wanted);
        carried->slots[lane] = slot;
        FOR_EACH_ITEM(point, a->points)
            add_slot(d, &(*point)->taken, slot);
    }
}

/* Walks back from each use to the definition. */
static void find_live_points(Assigner *a, LLVMValueRef value, const Block *home) {
    Dispatch *d = a->dispatch;
    a->points.count = 0;
    for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use))
        if (ir_block_of_use(use) != home->ir)
            VECTOR_PUSH(d->arena, a->work, map_find(&d->block_of, ir_block_of_use(use)));
    while (a->work.count) {
        Block *block = a->work.items[--a->work.count];
        if (!block || block == home || block->mark == value)
            continue;
        block->mark = value;
        if (block->point)
            VECTOR_PUSH(d->arena, a->points, block->point);
        FOR_EACH_ITEM(predecessor, block->predecessors)
            VECTOR_PUSH(d->arena, a->work, *predecessor);
    }
}

static bool are_constants(LLVMValueRef instruction, int first) {
    for (int i = first; i < LLVMGetNumOperands(instruction); i++)
        if (!LLVMIsConstant(LLVMGetOperand(instruction, i)))
            return false;
    return true;
}

static bool is_offset_from_constant(LLVMValueRef address) {
    while (LLVMIsAGetElementPtrInst(address))
        address = LLVMGetOperand(address, 0);
    return LLVMIsConstant(address);
}

/* The address of a field costs nothing to make again. Nor does a constant sampler or an id. An
 * address within a table is worth it, as the table then stays known. */
static bool is_better_repeated(LLVMValueRef value) {
    for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use))
        if (LLVMIsAPHINode(LLVMGetUser(use)))
            return false;
    if (LLVMIsAGetElementPtrInst(value))
        return are_constants(value, 1) || is_offset_from_constant(value);
    return LLVMIsACallInst(value) && are_constants(value, 0) && callee_of(value) &&
           has_attribute(callee_of(value), "speculatable");
}

static void repeat_at_uses(LLVMValueRef value) {
    for (LLVMUseRef use; (use = LLVMGetFirstUse(value));) {
        LLVMValueRef user = LLVMGetUser(use), copy = LLVMInstructionClone(value);
        insert_before(user, copy);
        for (int i = 0; i < LLVMGetNumOperands(user); i++)
            if (LLVMGetOperand(user, i) == value)
                LLVMSetOperand(user, i, copy);
    }
}

static void carry(Assigner *a, LLVMValueRef value) {
    Dispatch *d = a->dispatch;
    size_in_memory(d->function, value, LLVMTypeOf(value));
    Carried *carried = map_find(&d->parameters, value);
    LLVMValueRef address = ir_move_to_variable(value);
    bool is_parameter = carried;
    if (is_parameter) {
        LLVMReplaceAllUsesWith(address, carried->address);
    } else {
        carried = ARENA_NEW(d->arena, Carried, 1);
        carried->address = address;
    }
    FOR_EACH_ITEM(point, a->points)
        VECTOR_PUSH(d->arena, (*point)->carried, carried);
    if (is_parameter)
        VECTOR_PUSH(d->arena, a->points, &a->part->start);
    take_slots(a, carried);
}

/* Users come before what they use, as repeating one gives its operand new uses. */
static void carry_values_of(Assigner *a, const Block *block) {
    LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(a->dispatch->function->ir);
    for (LLVMValueRef value = LLVMGetLastInstruction(block->ir), previous; value;
         value = previous) {
        previous = LLVMGetPreviousInstruction(value);
        find_live_points(a, value, block);
        if (!a->points.count)
            continue;
        if (is_unused_value(value)) {
            LLVMInstructionRemoveFromParent(value);
            insert_before(LLVMGetBasicBlockTerminator(entry), value);
        } else if (is_better_repeated(value)) {
            repeat_at_uses(value);
        } else {
            carry(a, value);
        }
    }
}

/* The parameters that no later point needs, or the result. */
static void take_remaining_slots(Assigner *a, Point *point) {
    a->points.count = 0;
    VECTOR_PUSH(a->dispatch->arena, a->points, point);
    FOR_EACH_ITEM(carried, point->carried)
        if (!(*carried)->slots)
            take_slots(a, *carried);
}

static void reserve_in_callee(Dispatch *d, const Part *caller, const Stop *call) {
    add_slots(d, &call->callee->reserved, &caller->reserved);
    add_slots(d, &call->callee->reserved, &call->after.taken);
}

static void add_slots_of_ends(Dispatch *d, SlotSet *set, const Part *part) {
    add_slots(d, set, &part->start.taken);
    add_slots(d, set, &part->end.taken);
}

static void find_touched_slots(Dispatch *d, Part *part) {
    add_slots(d, &part->touched, &part->reserved);
    add_slots_of_ends(d, &part->touched, part);
    FOR_EACH_ITEM(stop, part->stops) {
        add_slots(d, &part->touched, &(*stop)->after.taken);
        if ((*stop)->callee)
            add_slots_of_ends(d, &part->touched, (*stop)->callee);
    }
}

static void measure_heights(const Dispatch *d) {
    for (uint32_t i = d->parts.count; i--;) {
        Part *part = d->parts.items[i];
        FOR_EACH_ITEM(stop, part->stops)
            if ((*stop)->callee)
                part->height = larger(part->height, (*stop)->callee->height + 1);
    }
}

static void give_addresses(Dispatch *d) {
    uint32_t words = 0;
    FOR_EACH_ITEM(slot, d->slots)
        if (slot->is_in_frame)
            words++;
        else
            slot->address = add_variable(d, slot->type);
    if (!words)
        return;
    LLVMValueRef frame = add_variable(d, LLVMArrayType2(word_type(d), words));
    LLVMBuilderRef builder =
        builder_before(LLVMGetBasicBlockTerminator(LLVMGetInstructionParent(frame)));
    FOR_EACH_ITEM(slot, d->slots)
        if (slot->is_in_frame)
            slot->address =
                LLVMBuildGEP2(builder, slot->type, frame,
                              (LLVMValueRef[]){LLVMConstInt(slot->type, --words, false)}, 1, "");
    LLVMDisposeBuilder(builder);
}

void assign_slots(Dispatch *d) {
    Assigner a = {.dispatch = d};
    measure_heights(d);
    FOR_EACH_ITEM(part, d->parts) {
        a.part = *part;
        for (uint32_t i = a.part->stops.count ? a.part->blocks.count : 0; i--;)
            carry_values_of(&a, a.part->blocks.items[i]);
        take_remaining_slots(&a, &a.part->start);
        take_remaining_slots(&a, &a.part->end);
        FOR_EACH_ITEM(stop, a.part->stops)
            if ((*stop)->callee)
                reserve_in_callee(d, a.part, *stop);
    }
    FOR_EACH_ITEM(part, d->parts)
        find_touched_slots(d, *part);
    give_addresses(d);
}

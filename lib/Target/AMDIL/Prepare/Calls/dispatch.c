/* Joins the parts of a dispatch loop, which dispatch.h describes. */
#include "Target/AMDIL/Prepare/Calls/dispatch.h"

enum {
    AT_BARRIER = 1 << 30, /* Added to `next`, which then names no part's point. */
    MAX_TESTS_IN_A_ROW = 3,
};

typedef struct {
    Dispatch *dispatch;
    LLVMBuilderRef builder;
    PointerMap unused; /* By type: what a slot holds while nothing waits in it. */
    bool has_barrier;
    bool needs_tests; /* Not if the owner and one callee only take turns. */

    /* Of the part in hand. */
    LLVMBasicBlockRef head, tail;
    LLVMValueRef *arrived; /* By slot: what it held at the head, once that is asked for. */
} Joiner;

LLVMValueRef add_variable(Dispatch *d, LLVMTypeRef type) {
    size_in_memory(d->function, NULL, type);
    LLVMBuilderRef builder =
        builder_before(LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(d->function->ir)));
    LLVMValueRef address = LLVMBuildAlloca(builder, type, "");
    LLVMDisposeBuilder(builder);
    return address;
}

static LLVMValueRef word(const Joiner *j, uint32_t number) {
    return LLVMConstInt(word_type(j->dispatch), number, false);
}

static void replace_terminator(const Joiner *j, LLVMBasicBlockRef block) {
    LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(block));
    LLVMPositionBuilderAtEnd(j->builder, block);
}

static void continue_in(const Joiner *j, LLVMBasicBlockRef block) {
    LLVMBuildBr(j->builder, block);
    LLVMPositionBuilderAtEnd(j->builder, block);
}

/*===--- Slots ---===*/

static bool is_vector(LLVMTypeRef type) {
    return LLVMGetTypeKind(type) == LLVMVectorTypeKind;
}

static void fill_slots(const Joiner *j, const Point *point) {
    FOR_EACH_ITEM(carried, point->carried) {
        LLVMValueRef value = read_variable(j->builder, (*carried)->address);
        LLVMTypeRef type = LLVMTypeOf(value);
        for (uint32_t i = 0; i < lane_count(type); i++) {
            LLVMValueRef lane = is_vector(type)
                                    ? LLVMBuildExtractElement(j->builder, value, word(j, i), "")
                                    : value;
            const Slot *slot = &j->dispatch->slots.items[(*carried)->slots[i]];
            LLVMValueRef bits = LLVMBuildBitCast(j->builder, lane, slot->type, "");
            LLVMSetVolatile(LLVMBuildStore(j->builder, bits, slot->address), slot->is_in_frame);
        }
    }
}

/* A variable is read at the head, before it is cleared. The frame is volatile, to escape SROA. */
static LLVMValueRef read_slot(const Joiner *j, uint32_t index, LLVMValueRef before) {
    const Slot *slot = &j->dispatch->slots.items[index];
    LLVMPositionBuilderAtEnd(j->builder, j->head);
    if (!slot->is_in_frame && !j->arrived[index])
        j->arrived[index] = read_variable(j->builder, slot->address);
    LLVMPositionBuilderBefore(j->builder, before);
    if (!slot->is_in_frame)
        return j->arrived[index];
    LLVMValueRef load = LLVMBuildLoad2(j->builder, slot->type, slot->address, "");
    LLVMSetVolatile(load, true);
    return load;
}

static void read_slots(const Joiner *j, const Point *point, LLVMValueRef before) {
    FOR_EACH_ITEM(carried, point->carried) {
        LLVMTypeRef type = LLVMGetAllocatedType((*carried)->address);
        LLVMValueRef value = LLVMGetPoison(type);
        for (uint32_t i = 0; i < lane_count(type); i++) {
            LLVMValueRef bits = read_slot(j, (*carried)->slots[i], before);
            LLVMValueRef lane = LLVMBuildBitCast(j->builder, bits, scalar_type(type), "");
            value = is_vector(type)
                        ? LLVMBuildInsertElement(j->builder, value, lane, word(j, i), "")
                        : lane;
        }
        LLVMBuildStore(j->builder, value, (*carried)->address);
    }
}

/* Or else each slot would seem live all round the loop. A null `among` is every slot. */
static void clear_slots(Joiner *j, const SlotSet *among, const SlotSet *kept) {
    Dispatch *d = j->dispatch;
    for (uint32_t i = 0; i < d->slots.count; i++) {
        Slot slot = d->slots.items[i];
        if (slot.is_in_frame || has_slot(kept, i) || (among && !has_slot(among, i)))
            continue;
        if (!map_find(&j->unused, slot.type))
            map_set(d->arena, &j->unused, slot.type, add_unused_value(d->function->ir, slot.type));
        LLVMBuildStore(j->builder, map_find(&j->unused, slot.type), slot.address);
    }
}

/*===--- A part ---===*/

static void leave_at(const Joiner *j, const Stop *stop) {
    uint32_t next = stop->after.number;
    replace_terminator(j, stop->ir);
    fill_slots(j, &stop->after);
    if (stop->callee) {
        LLVMBuildStore(j->builder, word(j, next), stop->callee->return_point->address);
        fill_slots(j, &stop->callee->start);
        next = stop->callee->start.number;
    } else if (stop->barrier) {
        LLVMInstructionEraseFromParent(stop->barrier);
        next += AT_BARRIER;
    }
    LLVMBuildStore(j->builder, word(j, next), j->dispatch->next);
    LLVMBuildBr(j->builder, j->tail);
}

/* Builds from the builder's block, and leaves it in the one that all lanes of the part end in. */
static void join_part(Joiner *j, const Part *part) {
    Dispatch *d = j->dispatch;
    j->head = LLVMGetInsertBlock(j->builder);
    j->tail = add_block(d);
    j->arrived = ARENA_NEW(d->arena, LLVMValueRef, d->slots.count);
    read_slots(j, &part->start, LLVMGetFirstInstruction(part->start.ir));
    FOR_EACH_ITEM(stop, part->stops) {
        LLVMValueRef first = LLVMGetFirstInstruction((*stop)->after.ir);
        read_slots(j, &(*stop)->after, first);
        if ((*stop)->callee)
            read_slots(j, &(*stop)->callee->end, first);
    }
    FOR_EACH_ITEM(stop, part->stops)
        leave_at(j, *stop);
    if (part->end.ir) {
        replace_terminator(j, part->end.ir);
        fill_slots(j, &part->end);
        LLVMBuildBr(j->builder, j->tail);
    }

    LLVMPositionBuilderAtEnd(j->builder, j->head);
    clear_slots(j, &part->touched, &part->reserved);
    LLVMValueRef choice = LLVMBuildSwitch(j->builder, read_variable(j->builder, d->next),
                                          part->start.ir, part->stops.count);
    FOR_EACH_ITEM(stop, part->stops)
        LLVMAddCase(choice, word(j, (*stop)->after.number), (*stop)->after.ir);
    LLVMPositionBuilderAtEnd(j->builder, j->tail);
}

/*===--- The loop ---===*/

/* Runs the parts from `first` up to `end`, in order. The tests form a tree, so a trip that needs
 * few of many parts passes few tests. A slot is cleared at the highest test below which no part
 * touches it, so `around` has those that are not cleared yet. */
static void join_range(Joiner *j, uint32_t first, uint32_t end, const SlotSet *around) {
    Dispatch *d = j->dispatch;
    const Part *last = d->parts.items[end - 1];
    LLVMBasicBlockRef after = add_block(d);
    if (j->needs_tests) {
        uint32_t low = d->parts.items[first]->start.number;
        LLVMValueRef offset =
            LLVMBuildSub(j->builder, read_variable(j->builder, d->next), word(j, low), "");
        LLVMValueRef most = word(j, last->start.number + last->stops.count - low);
        LLVMBasicBlockRef inside = add_block(d);
        LLVMBuildCondBr(j->builder, LLVMBuildICmp(j->builder, LLVMIntULE, offset, most, ""), inside,
                        after);
        LLVMPositionBuilderAtEnd(j->builder, inside);
    }
    SlotSet touched = {0};
    for (uint32_t i = first; i < end; i++)
        add_slots(d, &touched, &d->parts.items[i]->touched);
    clear_slots(j, around, &touched);
    uint32_t step = (end - first + MAX_TESTS_IN_A_ROW - 1) / MAX_TESTS_IN_A_ROW;
    if (end - first == 1)
        join_part(j, last);
    else
        for (uint32_t at = first; at < end; at += step)
            join_range(j, at, smaller(at + step, end), &touched);
    continue_in(j, after);
}

/* A group's work-items all come to the same barrier, so one that fences everything serves all. */
static void build_barrier(const Joiner *j, LLVMBasicBlockRef inner, LLVMBasicBlockRef outer) {
    Dispatch *d = j->dispatch;
    LLVMBasicBlockRef barrier = add_block(d);
    LLVMValueRef next = read_variable(j->builder, d->next);
    LLVMBuildCondBr(j->builder,
                    LLVMBuildICmp(j->builder, LLVMIntULT, next, word(j, AT_BARRIER), ""), inner,
                    barrier);
    LLVMPositionBuilderAtEnd(j->builder, barrier);
    call_intrinsic(j->builder, d->function->module->ir, "llvm.r600.group.barrier");
    LLVMBuildStore(j->builder, LLVMBuildSub(j->builder, next, word(j, AT_BARRIER), ""), d->next);
    LLVMBuildBr(j->builder, outer);
}

static void number_points(Joiner *j) {
    uint32_t number = 0;
    j->needs_tests = j->dispatch->parts.count > 2;
    FOR_EACH_ITEM(part, j->dispatch->parts) {
        (*part)->start.number = number++;
        FOR_EACH_ITEM(stop, (*part)->stops) {
            (*stop)->after.number = number++;
            j->has_barrier |= (*stop)->barrier != NULL;
            j->needs_tests |= !(*stop)->callee;
        }
    }
}

static void build_loop(Joiner *j) {
    Dispatch *d = j->dispatch;
    number_points(j);
    LLVMBasicBlockRef outer = add_block(d), inner = j->has_barrier ? add_block(d) : outer;
    replace_terminator(j, d->before_loop);
    clear_slots(j, NULL, &(SlotSet){0});
    LLVMBuildStore(j->builder, word(j, 0), d->next);
    continue_in(j, outer);
    if (j->has_barrier)
        continue_in(j, inner);
    join_range(j, 0, 1, NULL);
    join_range(j, 1, d->parts.count, NULL);
    if (j->has_barrier)
        build_barrier(j, inner, outer);
    else
        LLVMBuildBr(j->builder, outer);
}

bool build_dispatch_loop(Function *function, Routines members) {
    Dispatch d = {.function = function, .arena = &function->arena};
    d.next = add_variable(&d, word_type(&d));
    add_parts(&d, members);
    bool has_loop = d.calls.count && place_stops(&d);
    if (has_loop)
        assign_slots(&d);

    LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(function->ir);
    LLVMValueRef choice = LLVMGetBasicBlockTerminator(entry);
    LLVMBasicBlockRef body = LLVMGetSwitchDefaultDest(choice);
    Joiner j = {.dispatch = &d, .builder = builder_before(choice)};
    replace_terminator(&j, entry);
    LLVMBuildBr(j.builder, body);
    if (has_loop)
        build_loop(&j);
    LLVMDisposeBuilder(j.builder);
    run_llvm_passes(function, "unreachableblockelim,mem2reg");
    return has_loop;
}

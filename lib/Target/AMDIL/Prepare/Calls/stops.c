/* Finds how little of its owner a dispatch loop can hold, and where lanes have to stop in it.
 *
 * The loop begins at the last block that dominates every call, and holds what can reach one from
 * there. A loop of the program that has a stop could be entered in the middle, after that stop. So
 * its back edge becomes a stop too, and its trips are those of the dispatch loop. */
#include "Target/AMDIL/ABI/functions.h"
#include "Target/AMDIL/IR/Bridge/cycles.h"
#include "Target/AMDIL/Prepare/Calls/dispatch.h"
#include "Target/AMDIL/Prepare/waiting_loops.h"

typedef struct Loop {
    struct Loop *parent;
    Block *header;
    uint32_t calls;
    bool must_stop;
} Loop;

typedef struct {
    Dispatch *dispatch;
    PointerMap part_at; /* By the block at its start. */
    PointerMap loop_of; /* From a Block to the innermost Loop around it. */
    VECTOR(Loop *) loops;
} Search;

/*===--- Blocks and loops ---===*/

/* Null for a block that cannot be reached. */
static Block *block_of(const Dispatch *d, LLVMBasicBlockRef ir) {
    return map_find(&d->block_of, ir);
}

static void note_block(void *search, LLVMBasicBlockRef ir, LLVMBasicBlockRef dominator) {
    Search *s = search;
    Dispatch *d = s->dispatch;
    Block *block = ARENA_NEW(d->arena, Block, 1);
    *block = (Block){.ir = ir, .part = map_find(&s->part_at, ir)};
    if (dominator) {
        block->dominator = block_of(d, dominator);
        block->depth = block->dominator->depth + 1;
        block->part = block->part ? block->part : block->dominator->part;
    }
    if (block->part)
        VECTOR_PUSH(d->arena, block->part->blocks, block);
    map_set(d->arena, &d->block_of, ir, block);
}

static void list_blocks(Search *s) {
    Dispatch *d = s->dispatch;
    d->block_of = s->part_at = (PointerMap){0};
    FOR_EACH_ITEM(part, d->parts) {
        map_set(d->arena, &s->part_at, (*part)->start.ir, *part);
        (*part)->blocks.count = 0;
    }
    ir_visit_dominators(d->function->ir, note_block, s);
    for (LLVMBasicBlockRef ir = LLVMGetFirstBasicBlock(d->function->ir); ir;
         ir = LLVMGetNextBasicBlock(ir)) {
        Block *block = block_of(d, ir);
        LLVMValueRef terminator = LLVMGetBasicBlockTerminator(ir);
        for (uint32_t i = block ? LLVMGetNumSuccessors(terminator) : 0; i--;) {
            Block *successor = block_of(d, LLVMGetSuccessor(terminator, i));
            if (!successor->predecessors.count ||
                successor->predecessors.items[successor->predecessors.count - 1] != block)
                VECTOR_PUSH(d->arena, successor->predecessors, block);
        }
    }
}

static void note_loop(void *search, LLVMBasicBlockRef header, const LLVMBasicBlockRef *blocks,
                      uint32_t count) {
    Search *s = search;
    Dispatch *d = s->dispatch;
    Loop *loop = ARENA_NEW(d->arena, Loop, 1);
    loop->header = block_of(d, header);
    loop->parent = map_find(&s->loop_of, loop->header);
    VECTOR_PUSH(d->arena, s->loops, loop);
    for (uint32_t i = 0; i < count; i++)
        map_set(d->arena, &s->loop_of, block_of(d, blocks[i]), loop);
}

static Block *common_dominator(Block *a, Block *b) {
    while (a != b) {
        if (a->depth > b->depth)
            a = a->dominator;
        else
            b = b->dominator;
    }
    return a;
}

/*===--- The owner's share of the loop ---===*/

/* The block at whose end the loop begins. Lanes leave a loop at different times, so it is in no
 * loop that a call is outside of. */
static Block *find_beginning(const Search *s) {
    const Dispatch *d = s->dispatch;
    const Part *owner = d->parts.items[0];
    Block *beginning = NULL;
    FOR_EACH_ITEM(call, owner->stops) {
        Block *before = block_of(d, (*call)->ir)->dominator;
        beginning = beginning ? common_dominator(beginning, before) : before;
        for (Loop *loop = map_find(&s->loop_of, before); loop; loop = loop->parent)
            loop->calls++;
    }
    for (const Loop *loop;
         (loop = map_find(&s->loop_of, beginning)) && loop->calls < owner->stops.count;)
        beginning = loop->header->dominator;
    return beginning;
}

/* Takes from the owner's part every block that cannot reach a call without passing `beginning`. */
static void narrow_owner(Dispatch *d, Block *beginning) {
    Part *owner = d->parts.items[0];
    VECTOR(Block *) work = {0};
    FOR_EACH_ITEM(block, owner->blocks)
        (*block)->part = NULL;
    FOR_EACH_ITEM(call, owner->stops)
        VECTOR_PUSH(d->arena, work, block_of(d, (*call)->ir));
    while (work.count) {
        Block *block = work.items[--work.count];
        if (block->part || block == beginning)
            continue;
        block->part = owner;
        FOR_EACH_ITEM(predecessor, block->predecessors)
            VECTOR_PUSH(d->arena, work, *predecessor);
    }
}

/*===--- Stops ---===*/

static bool is_barrier(LLVMValueRef instruction) {
    TargetFunction target =
        find_target_function(LLVMIsACallInst(instruction) ? callee_of(instruction) : NULL);
    return target.name && target.kind == CALL_BARRIER;
}

static void stop_loops_around(const Search *s, const Block *block) {
    for (Loop *loop = map_find(&s->loop_of, block); loop && !loop->must_stop; loop = loop->parent)
        loop->must_stop = true;
}

static Stop *add_stop(Dispatch *d, Part *part) {
    Stop *stop = ARENA_NEW(d->arena, Stop, 1);
    VECTOR_PUSH(d->arena, part->stops, stop);
    return stop;
}

/* Marks a block that has a stop. A loop that may wait for another work-item has to stop as well,
 * since that one may be at a stop itself. */
static void scan_block(const Search *s, Block *block) {
    for (LLVMValueRef ir = LLVMGetFirstInstruction(block->ir); ir;
         ir = LLVMGetNextInstruction(ir)) {
        if (is_barrier(ir))
            block->mark = add_stop(s->dispatch, block->part)->barrier = ir;
        if (sees_other_work_items(ir))
            stop_loops_around(s, block);
    }
    if (block->mark)
        stop_loops_around(s, block);
}

/* Whether this predecessor of the header has a back edge that a lane can get to without a stop. */
static bool can_go_round(const Loop *loop, const Block *from) {
    while (from->depth > loop->header->depth && !from->mark)
        from = from->dominator;
    return from == loop->header && !from->mark;
}

static void cut_back_edges(Dispatch *d, const Loop *loop) {
    VECTOR(LLVMBasicBlockRef) latches = {0};
    FOR_EACH_ITEM(predecessor, loop->header->predecessors)
        if (can_go_round(loop, *predecessor))
            VECTOR_PUSH(d->arena, latches, (*predecessor)->ir);
    if (!latches.count)
        return;
    Stop *stop = add_stop(d, loop->header->part);
    stop->ir = ir_join_edges(loop->header->ir, latches.items, latches.count);
    stop->after.ir = ir_split_block(LLVMGetBasicBlockTerminator(stop->ir));
}

static void split_at_barriers(const Part *part) {
    for (uint32_t i = part->stops.count; i--;) {
        Stop *stop = part->stops.items[i];
        if (stop->barrier) {
            stop->after.ir = ir_split_block(LLVMGetNextInstruction(stop->barrier));
            stop->ir = ir_split_block(stop->barrier);
        }
    }
}

bool place_stops(Dispatch *d) {
    Search s = {.dispatch = d};
    Part *owner = d->parts.items[0];
    list_blocks(&s);
    FOR_EACH_ITEM(call, d->calls) {
        Block *block = block_of(d, (*call)->ir);
        if (block) {
            block->mark = *call;
            VECTOR_PUSH(d->arena, block->part->stops, *call);
        }
    }
    if (!owner->stops.count)
        return false;
    ir_visit_cycles(d->function->ir, note_loop, &s);
    Block *beginning = find_beginning(&s);
    narrow_owner(d, beginning);

    FOR_EACH_ITEM(part, d->parts)
        FOR_EACH_ITEM(block, (*part)->blocks)
            if ((*block)->part)
                scan_block(&s, *block);
    FOR_EACH_ITEM(loop, s.loops)
        if ((*loop)->must_stop && (*loop)->header->part)
            cut_back_edges(d, *loop);
    FOR_EACH_ITEM(part, d->parts)
        split_at_barriers(*part);
    d->before_loop = beginning->ir;
    owner->start.ir = ir_split_block(LLVMGetBasicBlockTerminator(beginning->ir));

    list_blocks(&s);
    FOR_EACH_ITEM(part, d->parts)
        FOR_EACH_ITEM(stop, (*part)->stops)
            block_of(d, (*stop)->after.ir)->point = &(*stop)->after;
    return true;
}

/* Walks the blocks in reverse postorder, so that every value but a phi's source is selected before
 * it is used, and selects their terminators and phis. A block that no selected edge reaches is left
 * out, and so is an edge to a block that only says that it is unreachable. */
#include "Target/AMDIL/Select/selector.h"

#include <stdlib.h>

typedef struct {
    Block *source;
    MirBlock *from; /* The one of the source's machine blocks that it leaves. */
} Edge;

typedef struct {
    LLVMValueRef ir;
    MirInstr **words;
} Phi;

struct Block {
    LLVMBasicBlockRef ir;
    MirBlock *mir; /* Null until an edge reaches it. */
    VECTOR(Edge) edges;
    VECTOR(Phi) phis;
    bool is_loop_header;
    LLVMValueRef incoming; /* What the phi in hand takes from this block. */
    uint32_t arm;          /* Its number among the arms of the switch in hand, plus one. */
};

static Block *block_of(const Selector *s, LLVMBasicBlockRef ir) {
    return map_find(&s->blocks, ir);
}

static bool is_dead_end(LLVMBasicBlockRef block) {
    return LLVMIsAUnreachableInst(LLVMGetFirstInstruction(block));
}

/*===--- Edges ---===*/

static MirBlock *edge_to(Selector *s, Block *target) {
    if (!target->mir)
        target->mir = mir_add_block(s->function->mir, NULL);
    VECTOR_PUSH(&s->function->arena, target->edges, (Edge){s->current, s->b->block});
    return target->mir;
}

static void select_branch(Selector *s, LLVMValueRef branch) {
    LLVMBasicBlockRef taken = LLVMGetSuccessor(branch, 0);
    if (s->has_loops && !s->function->prints_il &&
        ir_loop_has_hint(branch, "llvm.loop.unroll.disable"))
        add_instr(s->b, &(Instr){.op = OP_KEEP_ROLLED});
    if (LLVMIsConditional(branch)) {
        LLVMBasicBlockRef other = LLVMGetSuccessor(branch, 1);
        Operand condition = words_of(s, LLVMGetCondition(branch)).items[0];
        if (is_value(condition) && taken != other && !is_dead_end(taken) && !is_dead_end(other)) {
            MirBlock *first = edge_to(s, block_of(s, taken));
            build_branch(s->b, condition, first, edge_to(s, block_of(s, other)));
            return;
        }
        if (is_value(condition) ? is_dead_end(taken) : !condition.value)
            taken = other;
    }
    build_jump(s->b, edge_to(s, block_of(s, taken)));
}

/*===--- Switches ---===*/
/* Each destination gets one edge, so that the result nests as ifs do. A few are tested in turn;
 * more are numbered, and found by a binary search that keeps the hardware's stack shallow. */

enum { MAX_CHAINED_ARMS = 3 };

typedef struct {
    Number low;
    uint64_t key;  /* The same, if it fits. */
    uint32_t span; /* How many more values follow it. */
    Block *target;
} CaseRange;

typedef struct {
    Block *target;
    Operand matches;
    uint32_t first_key;
} Arm;

typedef struct {
    Number value;
    VECTOR(CaseRange) ranges;
    VECTOR(Arm) arms; /* The last takes whatever no other does. */
} Switch;

static int compare_ranges(const void *a, const void *b) {
    uint64_t x = ((const CaseRange *)a)->key, y = ((const CaseRange *)b)->key;
    return (x > y) - (x < y);
}

static void find_ranges(Selector *s, LLVMValueRef ir, Switch *choice) {
    for (uint32_t i = 1; i < LLVMGetNumSuccessors(ir); i++) {
        LLVMBasicBlockRef target = LLVMGetSuccessor(ir, i);
        CaseRange range = {lane_of(s, LLVMGetSwitchCaseValue(ir, i), 0),
                           .target = block_of(s, target)};
        int_value(range.low, &range.key);
        if (target != LLVMGetSwitchDefaultDest(ir) && !is_dead_end(target))
            VECTOR_PUSH(&s->function->arena, choice->ranges, range);
    }
    if (choice->value.bits > 64 || !choice->ranges.count)
        return;
    qsort(choice->ranges.items, choice->ranges.count, sizeof(CaseRange), compare_ranges);
    CaseRange *last = choice->ranges.items;
    for (const CaseRange *range = last + 1; range != choice->ranges.items + choice->ranges.count;
         range++) {
        if (range->target == last->target && range->key == last->key + last->span + 1)
            last->span++;
        else
            *++last = *range;
    }
    choice->ranges.count = last + 1 - choice->ranges.items;
}

static void add_arm(Selector *s, Switch *choice, Block *target) {
    if (!target->arm) {
        VECTOR_PUSH(&s->function->arena, choice->arms, (Arm){target, IMM(0), choice->arms.count});
        target->arm = choice->arms.count;
    }
}

static Operand range_matches(Builder *b, const Switch *choice, const CaseRange *range) {
    if (!range->span)
        return int_compare(b, LLVMIntEQ, choice->value, range->low);
    return int_compare(b, LLVMIntULE, int_subtract(b, choice->value, range->low),
                       int_constant(b, choice->value.bits, range->span));
}

static void test_arms_in_turn(Selector *s, const Switch *choice) {
    Builder *b = s->b;
    Arm *arms = choice->arms.items, *last = arms + choice->arms.count - 1;
    FOR_EACH_ITEM(range, choice->ranges) {
        Arm *arm = &arms[range->target->arm - 1];
        if (arm != last)
            arm->matches = BUILD(b, OR_INT, arm->matches, range_matches(b, choice, range));
    }
    for (Arm *arm = arms; arm != last; arm++) {
        if (is_imm_of(arm->matches, ALL_ONES)) {
            last = arm;
            break;
        }
        if (is_imm(arm->matches))
            continue;
        MirBlock *taken = edge_to(s, arm->target);
        if (arm + 1 == last) {
            build_branch(b, arm->matches, taken, edge_to(s, last->target));
            return;
        }
        MirBlock *next = mir_add_block(s->function->mir, b->block);
        build_branch(b, arm->matches, taken, next);
        b->block = next;
    }
    build_jump(b, edge_to(s, last->target));
}

/* A number that grows with the arm. Where ranges without gaps have an arm each, the value is one.
 */
static Operand arm_key(Builder *b, const Switch *choice) {
    const CaseRange *ranges = choice->ranges.items;
    uint32_t count = choice->ranges.count;
    bool is_dense = choice->value.bits <= 32;
    for (uint32_t i = 1; i < count; i++)
        is_dense &= ranges[i].target->arm == i + 1 &&
                    ranges[i].key == ranges[i - 1].key + ranges[i - 1].span + 1;
    if (is_dense) {
        for (uint32_t i = 1; i < choice->arms.count; i++)
            choice->arms.items[i].first_key =
                ranges[i - 1].key + ranges[i - 1].span + 1 - ranges[0].key;
        return BUILD(b, SUB_INT, int_widen(b, choice->value, false).limbs[0], IMM(ranges[0].key));
    }
    Operand key = IMM(choice->arms.count - 1);
    FOR_EACH_ITEM(range, choice->ranges)
        key = word_choose(b, range_matches(b, choice, range), IMM(range->target->arm - 1), key);
    return key;
}

static void search_arms(Selector *s, Operand key, const Arm *arms, uint32_t count) {
    Builder *b = s->b;
    uint32_t half = count / 2, counts[2] = {half, count - half};
    MirBlock *sides[2];
    for (uint32_t i = 0; i < 2; i++)
        sides[i] = counts[i] == 1 ? edge_to(s, arms[i * half].target)
                                  : mir_add_block(s->function->mir, b->block);
    build_branch(b, BUILD(b, SETGT_UINT, IMM(arms[half].first_key), key), sides[0], sides[1]);
    for (uint32_t i = 0; i < 2; i++) {
        b->block = sides[i];
        if (counts[i] > 1)
            search_arms(s, key, arms + i * half, counts[i]);
    }
}

static void select_switch(Selector *s, LLVMValueRef ir) {
    Switch choice = {.value = lane_of(s, LLVMGetOperand(ir, 0), 0)};
    find_ranges(s, ir, &choice);
    FOR_EACH_ITEM(range, choice.ranges)
        add_arm(s, &choice, range->target);
    if (!is_dead_end(LLVMGetSwitchDefaultDest(ir)) || !choice.arms.count)
        add_arm(s, &choice, block_of(s, LLVMGetSwitchDefaultDest(ir)));

    if (choice.arms.count <= MAX_CHAINED_ARMS || int_value(choice.value, &(uint64_t){0}))
        test_arms_in_turn(s, &choice);
    else
        search_arms(s, arm_key(s->b, &choice), choice.arms.items, choice.arms.count);
    FOR_EACH_ITEM(arm, choice.arms)
        arm->target->arm = 0;
}

/*===--- Phis ---===*/

static void spread_incoming(Selector *s, LLVMValueRef phi) {
    for (uint32_t i = 0; i < LLVMCountIncoming(phi); i++) {
        Block *source = block_of(s, LLVMGetIncomingBlock(phi, i));
        if (source)
            source->incoming = LLVMGetIncomingValue(phi, i);
    }
}

static const Operand *start_phi(Selector *s, Block *block, LLVMValueRef ir) {
    if (block->edges.count == 1 && !block->is_loop_header) {
        spread_incoming(s, ir);
        return words_of(s, block->edges.items[0].source->incoming).items;
    }
    LLVMTypeRef type = LLVMTypeOf(ir), scalar = scalar_type(type);
    bool is_boolean =
        LLVMGetTypeKind(scalar) == LLVMIntegerTypeKind && LLVMGetIntTypeWidth(scalar) == 1;
    uint32_t count = word_count(s, type);
    Operand *words = new_words(s->b, count);
    Phi phi = {ir, ARENA_NEW(&s->function->arena, MirInstr *, count)};
    for (uint32_t i = 0; i < count; i++) {
        words[i] = new_value(s->function);
        phi.words[i] = mir_add_phi(block->mir, words[i].value);
        if (is_boolean)
            note_extended(s->b, words[i], 1, true);
    }
    VECTOR_PUSH(&s->function->arena, block->phis, phi);
    return words;
}

/* An undefined value may decide a branch once it is frozen, or in the loop of an frem that LLVM has
 * speculated. Beside those, nothing is left undefined. */
static uint32_t phi_source(Selector *s, Operand word) {
    if (is_given(word) || s->may_branch_on_anything)
        return in_register(s->b, word);
    return add_with_results(s->b, (Instr){.op = OP_IMPLICIT_DEF}, 1)->value;
}

static void finish_phis(Selector *s, const Block *block) {
    FOR_EACH_ITEM(phi, block->phis) {
        s->b->at = phi->ir;
        spread_incoming(s, phi->ir);
        FOR_EACH_ITEM(edge, block->edges) {
            s->b->before = mir_last(edge->from);
            Words words = words_of(s, edge->source->incoming);
            for (uint32_t i = 0; i < words.count; i++)
                mir_phi_add(phi->words[i], phi_source(s, words.items[i]), edge->from);
        }
    }
}

/*===--- Blocks ---===*/

static void select_block(Selector *s, Block *block) {
    s->current = block;
    s->b->block = block->mir;
    for (LLVMValueRef ir = LLVMGetFirstInstruction(block->ir); ir;
         ir = LLVMGetNextInstruction(ir)) {
        s->b->at = ir;
        switch (LLVMGetInstructionOpcode(ir)) {
        case LLVMPHI:
            map_set(&s->function->arena, &s->values, ir, (void *)start_phi(s, block, ir));
            break;
        case LLVMBr: select_branch(s, ir); break;
        case LLVMSwitch: select_switch(s, ir); break;
        case LLVMRet:
        case LLVMUnreachable: add_instr(s->b, &(Instr){.op = OP_RETURN}); break;
        default: select_instruction(s, ir);
        }
    }
}

static void find_loop_headers(Selector *s, Block *blocks, uint32_t count) {
    for (Block *block = blocks; block != blocks + count; block++) {
        LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block->ir);
        for (uint32_t i = 0; i < LLVMGetNumSuccessors(terminator); i++) {
            Block *target = block_of(s, LLVMGetSuccessor(terminator, i));
            if (target <= block)
                s->has_loops = target->is_loop_header = true;
        }
    }
}

void select_blocks(Selector *s) {
    Arena *arena = &s->function->arena;
    LLVMBasicBlockRef *order =
        ARENA_NEW(arena, LLVMBasicBlockRef, LLVMCountBasicBlocks(s->function->ir));
    uint32_t count = ir_reverse_postorder(s->function->ir, order);
    Block *blocks = ARENA_NEW(arena, Block, count);
    for (uint32_t i = 0; i < count; i++) {
        blocks[i].ir = order[i];
        map_set(arena, &s->blocks, order[i], &blocks[i]);
    }
    find_loop_headers(s, blocks, count);

    s->entry = blocks[0].mir = mir_add_block(s->function->mir, NULL);
    for (uint32_t i = 0; i < count; i++)
        if (blocks[i].mir)
            select_block(s, &blocks[i]);
    for (uint32_t i = 0; i < count; i++)
        finish_phis(s, &blocks[i]);
}

/* Keeps the shape of each loop that may wait for another work-item, as one that takes a lock does.
 *
 * Lanes that leave a loop wait at its end for the rest of their wavefront. LLVM sees that a lane
 * which has got the lock will leave, and would move its critical section behind the exit, or make
 * an inner loop of the failed attempts. Either way the lock is never released. It does neither
 * across a convergent call, so one that makes no code goes before each branch of such a loop. */
#include "Target/AMDIL/Prepare/waiting_loops.h"
#include "Support/pointer_map.h"
#include "Target/AMDIL/IR/Bridge/cycles.h"
#include "Target/AMDIL/IR/queries.h"
#include "Target/AMDIL/Prepare/Calls/graph.h"

typedef struct Loop {
    struct Loop *parent;
    LLVMBasicBlockRef header;
    bool waits;
} Loop;

typedef struct {
    Arena *arena;
    PointerMap deciding; /* The instructions on which some branch may depend. */
    PointerMap loop_of;  /* From a block to the innermost Loop around it. */
    PointerMap *callees; /* From a function to whether it may see other work-items. */
} Search;

static bool may_be_private(LLVMValueRef pointer) {
    return space_of(pointer) != SPACE_GLOBAL && space_of(pointer) != SPACE_LOCAL;
}

bool sees_other_work_items(LLVMValueRef ir) {
    switch (LLVMGetInstructionOpcode(ir)) {
    case LLVMAtomicRMW:
    case LLVMAtomicCmpXchg: return true;
    case LLVMLoad:
        return (LLVMGetVolatile(ir) || LLVMGetOrdering(ir) != LLVMAtomicOrderingNotAtomic) &&
               space_of(LLVMGetOperand(ir, 0)) != SPACE_PRIVATE;
    default: return false;
    }
}

/* Also through the functions that are shared. */
static bool may_see_other_work_items(Search *search, LLVMValueRef ir) {
    LLVMValueRef callee = defined_callee(ir);
    if (!callee)
        return sees_other_work_items(ir);
    bool *sees = map_find(search->callees, callee);
    if (!sees) {
        sees = ARENA_NEW(search->arena, bool, 1);
        map_set(search->arena, search->callees, callee, sees);
        FOR_EACH_INSTRUCTION(inner, callee)
            *sees = *sees || may_see_other_work_items(search, inner);
    }
    return *sees;
}

/* A value that is put in a variable is taken to decide a branch later. */
static void find_deciding(Search *search, LLVMValueRef function) {
    VECTOR(LLVMValueRef) work = {0};
    FOR_EACH_INSTRUCTION(ir, function)
        if (LLVMIsATerminatorInst(ir) ||
            (LLVMIsAStoreInst(ir) && may_be_private(LLVMGetOperand(ir, 1))))
            VECTOR_PUSH(search->arena, work, ir);
    while (work.count) {
        LLVMValueRef user = work.items[--work.count];
        for (int i = 0; i < LLVMGetNumOperands(user); i++) {
            LLVMValueRef operand = LLVMGetOperand(user, i);
            if (!LLVMIsAInstruction(operand) || map_find(&search->deciding, operand))
                continue;
            map_set(search->arena, &search->deciding, operand, operand);
            VECTOR_PUSH(search->arena, work, operand);
        }
    }
}

static void note_loop(void *context, LLVMBasicBlockRef header, const LLVMBasicBlockRef *blocks,
                      uint32_t count) {
    Search *search = context;
    Loop *loop = ARENA_NEW(search->arena, Loop, 1);
    *loop = (Loop){map_find(&search->loop_of, header), header, false};
    for (uint32_t i = 0; i < count; i++)
        map_set(search->arena, &search->loop_of, blocks[i], loop);
}

/* The branches of an inner loop that does not wait stay free, unless they also leave this one. */
static bool shapes_waiting_loop(const Search *search, LLVMBasicBlockRef block) {
    const Loop *own = map_find(&search->loop_of, block), *waiting = own;
    while (waiting && !waiting->waits)
        waiting = waiting->parent;
    if (!waiting)
        return false;
    LLVMValueRef branch = LLVMGetBasicBlockTerminator(block);
    if (waiting == own)
        return block == own->header || LLVMGetNumSuccessors(branch) > 1;
    for (uint32_t i = 0; i < LLVMGetNumSuccessors(branch); i++) {
        const Loop *next = map_find(&search->loop_of, LLVMGetSuccessor(branch, i));
        while (next && next != waiting)
            next = next->parent;
        if (!next)
            return true;
    }
    return false;
}

static void pin_branch(LLVMModuleRef module, LLVMValueRef branch) {
    LLVMBuilderRef builder = builder_before(branch);
    LLVMValueRef call = call_intrinsic(builder, module, "llvm.sideeffect");
    LLVMDisposeBuilder(builder);
    unsigned kind = attribute_kind("convergent");
    LLVMAddCallSiteAttribute(call, LLVMAttributeFunctionIndex,
                             LLVMCreateEnumAttribute(LLVMGetModuleContext(module), kind, 0));
}

/* A callee can give its answer through a pointer. */
static bool writes_variable(LLVMValueRef ir) {
    for (uint32_t i = LLVMIsACallInst(ir) ? LLVMGetNumArgOperands(ir) : 0; i--;)
        if (kind_of(LLVMGetOperand(ir, i)) == LLVMPointerTypeKind &&
            may_be_private(LLVMGetOperand(ir, i)))
            return true;
    return false;
}

static void keep_loops_of(Function *function, PointerMap *callees) {
    Search search = {.arena = &function->arena, .callees = callees};
    VECTOR(LLVMValueRef) reads = {0};
    FOR_EACH_INSTRUCTION(ir, function->ir)
        if (may_see_other_work_items(&search, ir))
            VECTOR_PUSH(search.arena, reads, ir);
    if (!reads.count)
        return;
    find_deciding(&search, function->ir);
    ir_visit_cycles(function->ir, note_loop, &search);
    FOR_EACH_ITEM(read, reads) {
        Loop *loop = map_find(&search.loop_of, LLVMGetInstructionParent(*read));
        bool may_decide = map_find(&search.deciding, *read) || writes_variable(*read);
        for (; loop && !loop->waits && may_decide; loop = loop->parent)
            loop->waits = true;
    }
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function->ir); block;
         block = LLVMGetNextBasicBlock(block))
        if (shapes_waiting_loop(&search, block))
            pin_branch(function->module->ir, LLVMGetBasicBlockTerminator(block));
}

void keep_waiting_loops(Function *function) {
    PointerMap callees = {0};
    FOR_EACH_FUNCTION(ir, function->module->ir) {
        function->ir = ir;
        keep_loops_of(function, &callees);
    }
}

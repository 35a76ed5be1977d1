/* Finds which variables each function takes and gives, by walking back from each read to the
 * writes.
 *
 * A walk passes over a call that cannot write the variable. It enters any other at the callee's
 * end, which makes the variable an output. A walk that comes to a function's start makes it an
 * input, and goes on before every call of that function. */
#include "IL/Translate/translator.h"

typedef struct Block {
    IlFunction *function, *callee;
    VECTOR(struct Block *) predecessors;
    bool is_first;
    const IlVariable *written, *live_at_start; /* Each is the latest variable that is. */
} Block;

typedef struct {
    IlTranslator *t;
    PointerMap blocks;
    VECTOR(Block *) work;
    IlVariable *variable;
    bool knows_writers;
} Walk;

static Block *block_of(Walk *w, LLVMBasicBlockRef ir) {
    Block *block = map_find(&w->blocks, ir);
    if (!block)
        map_set(w->t->arena, &w->blocks, ir, block = ARENA_NEW(w->t->arena, Block, 1));
    return block;
}

static void list_blocks(Walk *w, IlFunction *function) {
    for (LLVMBasicBlockRef ir = LLVMGetFirstBasicBlock(function->ir); ir;
         ir = LLVMGetNextBasicBlock(ir)) {
        Block *block = block_of(w, ir);
        block->function = function;
        block->is_first = !LLVMGetPreviousBasicBlock(ir);
        LLVMValueRef terminator = LLVMGetBasicBlockTerminator(ir);
        for (uint32_t i = terminator ? LLVMGetNumSuccessors(terminator) : 0; i--;) {
            Block *successor = block_of(w, LLVMGetSuccessor(terminator, i));
            VECTOR_PUSH(w->t->arena, successor->predecessors, block);
        }
    }
    FOR_EACH_ITEM(call, function->calls)
        block_of(w, call->block)->callee = function;
}

static void note_writer(IlFunction *function, const IlVariable *variable) {
    if (function->may_write == variable)
        return;
    function->may_write = variable;
    FOR_EACH_ITEM(call, function->calls)
        note_writer(call->caller, variable);
}

/* Most variables are live at no call, so this is worked out only when it is asked. */
static bool may_write(Walk *w, const IlFunction *function) {
    if (!w->knows_writers)
        FOR_EACH_ITEM(writer, w->variable->writers)
            note_writer(block_of(w, *writer)->function, w->variable);
    w->knows_writers = true;
    return function->may_write == w->variable;
}

/* Returns false if it is there already. */
static bool add_variable(Walk *w, IlVariables *variables) {
    if (variables->count && variables->items[variables->count - 1] == w->variable)
        return false;
    VECTOR_PUSH(w->t->arena, *variables, w->variable);
    return true;
}

static void note_live_at_start(Walk *w, Block *block) {
    if (block->live_at_start != w->variable)
        VECTOR_PUSH(w->t->arena, w->work, block);
    block->live_at_start = w->variable;
}

static void note_live_at_end(Walk *w, Block *block) {
    if (block->callee && may_write(w, block->callee)) {
        if (add_variable(w, &block->callee->outputs))
            note_live_at_end(w, block_of(w, block->callee->last));
    } else if (block->written != w->variable) {
        note_live_at_start(w, block);
    }
}

static void walk_back(Walk *w, IlVariable *variable) {
    w->variable = variable;
    w->knows_writers = false;
    FOR_EACH_ITEM(writer, variable->writers)
        block_of(w, *writer)->written = variable;
    FOR_EACH_ITEM(reader, variable->readers)
        note_live_at_start(w, block_of(w, *reader));
    while (w->work.count) {
        const Block *block = w->work.items[--w->work.count];
        FOR_EACH_ITEM(predecessor, block->predecessors)
            note_live_at_end(w, *predecessor);
        if (block->is_first && add_variable(w, &block->function->inputs))
            FOR_EACH_ITEM(call, block->function->calls)
                note_live_at_start(w, block_of(w, call->block));
    }
}

void il_find_passed_variables(IlTranslator *t) {
    Walk w = {.t = t};
    FOR_EACH_ITEM(function, t->functions)
        list_blocks(&w, *function);
    FOR_EACH_ITEM(variable, t->variables)
        if ((*variable)->readers.count)
            walk_back(&w, *variable);
}

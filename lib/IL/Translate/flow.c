/* Walks the statements, turning structured flow into branches and expanding macros. */
#include "IL/Translate/translator.h"

/* An if, loop or switch that is open. */
typedef struct IlBlock {
    IlTargets outer_targets;
    LLVMBasicBlockRef after;
    LLVMValueRef branch; /* That of an if or a switch. */
} Block;

LLVMBasicBlockRef il_new_block(const IlTranslator *t) {
    return LLVMAppendBasicBlockInContext(t->b->context, t->current->ir, "");
}

void il_enter_block(const IlTranslator *t, LLVMBasicBlockRef block) {
    LLVMBasicBlockRef current = LLVMGetInsertBlock(t->b->code);
    if (!LLVMGetBasicBlockTerminator(current))
        LLVMBuildBr(t->b->code, block);
    LLVMMoveBasicBlockAfter(block, current);
    LLVMPositionBuilderAtEnd(t->b->code, block);
}

static Block *open_block(IlTranslator *t, const IlStatement *statement) {
    if (t->blocks.count == IL_MAX_BLOCK_DEPTH)
        il_fail(t->program, statement->at, "blocks nest more than %d deep", IL_MAX_BLOCK_DEPTH);
    VECTOR_PUSH(t->arena, t->blocks, (Block){t->targets, il_new_block(t), NULL});
    return &t->blocks.items[t->blocks.count - 1];
}

/* Starts an else, a case or a default. */
static LLVMBasicBlockRef start_part(IlTranslator *t) {
    LLVMBasicBlockRef part = il_new_block(t);
    il_enter_block(t, part);
    return part;
}

static void close_block(IlTranslator *t) {
    const Block *block = &t->blocks.items[--t->blocks.count];
    t->targets = block->outer_targets;
    il_enter_block(t, block->after);
}

static void open_if(IlTranslator *t, const IlStatement *statement) {
    LLVMValueRef condition = il_evaluate(t, statement, NULL);
    Block *block = open_block(t, statement);
    LLVMBasicBlockRef then = il_new_block(t);
    block->branch = LLVMBuildCondBr(t->b->code, condition, then, block->after);
    il_enter_block(t, then);
}

static void open_switch(IlTranslator *t, const IlStatement *statement) {
    IlSource selector = il_source(statement, 0);
    LLVMValueRef value = il_read_int(t, &selector, 0);
    Block *block = open_block(t, statement);
    block->branch = LLVMBuildSwitch(t->b->code, value, block->after, 0);
    t->targets.after = block->after;
    il_enter_block(t, il_new_block(t));
}

static void open_loop(IlTranslator *t, const IlStatement *statement) {
    const Block *block = open_block(t, statement);
    t->targets.after = block->after;
    t->targets.again = il_new_block(t);
    il_enter_block(t, t->targets.again);
}

static void continue_block(IlTranslator *t, const IlStatement *statement) {
    const Block *block = &t->blocks.items[t->blocks.count - 1];
    switch (statement->opcode) {
    case IL_ELSE:
        LLVMBuildBr(t->b->code, block->after);
        LLVMSetSuccessor(block->branch, 1, start_part(t));
        break;
    case IL_CASE:
        LLVMAddCase(block->branch, il_int(t->b, statement->operands[0].number), start_part(t));
        break;
    case IL_DEFAULT: LLVMSetSuccessor(block->branch, 0, start_part(t)); break;
    case IL_ENDLOOP:
        LLVMBuildBr(t->b->code, t->targets.again);
        close_block(t);
        break;
    default: close_block(t);
    }
}

/* Goes to `target` if the statement's condition holds, or if it has none. */
static void jump(IlTranslator *t, const IlStatement *statement, LLVMBasicBlockRef target) {
    LLVMBasicBlockRef next = il_new_block(t);
    if (il_instruction(statement)->meaning_count)
        LLVMBuildCondBr(t->b->code, il_evaluate(t, statement, NULL), target, next);
    else
        LLVMBuildBr(t->b->code, target);
    il_enter_block(t, next);
}

static void call(IlTranslator *t, const IlStatement *statement) {
    const IlRoutine *callee = il_callee(t->program, statement);
    if (callee->is_kernel)
        return;
    bool is_conditional = il_instruction(statement)->meaning_count;
    if (is_conditional)
        open_if(t, statement);
    il_call_function(t, callee);
    if (is_conditional)
        close_block(t);
}

static void translate_statements(IlTranslator *t, const IlRoutine *routine);

static void expand_macro(IlTranslator *t, const IlStatement *statement) {
    IlFrame outer = t->frame, inner = {++t->frame_count, il_new_block(t)};
    il_enter_block(t, inner.start);
    for (uint32_t i = statement->output_count; i < statement->operand_count; i++) {
        IlSource source = {&statement->operands[i], .type = 'f'};
        for (unsigned lane = 0; lane < IL_LANES; lane++) {
            LLVMValueRef value = il_read_lane(t, &source, lane);
            t->frame = inner;
            il_write_variable(t, IL_MACRO_INPUT, i - statement->output_count, lane, value);
            t->frame = outer;
        }
    }
    t->frame = inner;
    translate_statements(t, il_callee(t->program, statement));
    for (uint32_t i = 0; i < statement->output_count; i++) {
        LLVMValueRef results[IL_LANES];
        t->frame = inner;
        for (unsigned lane = 0; lane < IL_LANES; lane++)
            results[lane] = il_read_variable(t, IL_MACRO_OUTPUT, i, lane);
        t->frame = outer;
        il_write(t, &statement->operands[i], results);
    }
    t->frame = outer;
}

static void translate_block_statement(IlTranslator *t, const IlStatement *statement) {
    if (statement->opcode == IL_WHILELOOP)
        open_loop(t, statement);
    else if (statement->opcode == IL_SWITCH)
        open_switch(t, statement);
    else
        continue_block(t, statement);
}

static void translate_statement(IlTranslator *t, const IlStatement *statement) {
    switch (il_instruction(statement)->form) {
    case IL_FORM_ARITHMETIC: il_translate_arithmetic(t, statement); break;
    case IL_FORM_BLOCK: translate_block_statement(t, statement); break;
    case IL_FORM_IF: open_if(t, statement); break;
    case IL_FORM_BREAK: jump(t, statement, t->targets.after); break;
    case IL_FORM_CONTINUE: jump(t, statement, t->targets.again); break;
    case IL_FORM_RETURN: jump(t, statement, t->targets.caller); break;
    case IL_FORM_DISCARD: jump(t, statement, t->exit); break;
    case IL_FORM_CALL: call(t, statement); break;
    case IL_FORM_MACRO: expand_macro(t, statement); break;
    case IL_FORM_FENCE: il_translate_fence(t, statement); break;
    case IL_FORM_LOAD:
    case IL_FORM_STORE:
    case IL_FORM_ATOMIC: il_translate_access(t, statement); break;
    case IL_FORM_SAMPLE:
    case IL_FORM_GATHER:
    case IL_FORM_TEXEL_LOAD:
    case IL_FORM_TEXEL_STORE:
    case IL_FORM_QUERY: il_translate_image_access(t, statement); break;
    case IL_FORM_DECLARATION:
    case IL_FORM_SECTION:
    case IL_FORM_REFUSED: break;
    }
}

static void translate_statements(IlTranslator *t, const IlRoutine *routine) {
    FOR_EACH_ITEM(statement, routine->statements)
        translate_statement(t, *statement);
}

void il_translate_body(IlTranslator *t, const IlRoutine *routine) {
    il_count_translation(t->program, routine);
    t->targets = (IlTargets){.caller = il_new_block(t)};
    translate_statements(t, routine);
    il_enter_block(t, t->targets.caller);
}

/* Builds the IR for an instruction's meaning, an expression from td/IL.td. */
#include "IL/Translate/translator.h"

#include <string.h>

enum { MEMO_SIZE = 64 };

typedef struct {
    IlTranslator *t;
    const IlStatement *statement;
    IlSource sources[IL_MAX_SOURCES];
    unsigned lane;
    bool depends_on_lane;
    LLVMValueRef pointer, old; /* Of an atomic instruction. */
    /* The nodes built for this lane, so that a shared one is built once. */
    unsigned memo_count;
    uint16_t memo_nodes[MEMO_SIZE];
    LLVMValueRef memo_values[MEMO_SIZE];
} Evaluation;

static void begin(Evaluation *e, IlTranslator *t, const IlStatement *statement) {
    memset(e, 0, offsetof(Evaluation, memo_nodes));
    e->t = t;
    e->statement = statement;
    unsigned first = il_instruction(statement)->operands[0] == 'D';
    for (unsigned i = first; i < statement->operand_count; i++)
        e->sources[i - first] = il_source(statement, i);
}

static LLVMValueRef evaluate(Evaluation *e, uint16_t index);

static LLVMValueRef read_source(Evaluation *e, const IlNode *node) {
    IlSource *source = &e->sources[node->value];
    if (source->type == 'd' || source->type == 'l')
        return il_read_wide(e->t, source);
    e->depends_on_lane |= node->lane == IL_EACH_LANE;
    return il_read_lane(e->t, source, node->lane == IL_EACH_LANE ? e->lane : node->lane);
}

static LLVMValueRef read_destination(Evaluation *e) {
    e->depends_on_lane = true;
    return il_read_lane(e->t, &(IlSource){&e->statement->operands[0], .type = 'f'}, e->lane);
}

static LLVMValueRef choose(Evaluation *e, const IlNode *node) {
    const IlBuilder *b = e->t->b;
    LLVMValueRef condition = evaluate(e, node->operands[0]);
    IlNodeKind kind = il_meanings[node->operands[0]].kind;
    if (kind == IL_NODE_HAS_CONTROL || kind == IL_NODE_HAS_WORD)
        return evaluate(e, node->operands[LLVMIsNull(condition) ? 2 : 1]);
    LLVMValueRef then = il_as_int(b, evaluate(e, node->operands[1]));
    return LLVMBuildSelect(b->code, condition, then, il_as_int(b, evaluate(e, node->operands[2])),
                           "");
}

static LLVMValueRef compare_and_swap(Evaluation *e, LLVMValueRef expected, LLVMValueRef value) {
    LLVMBuilderRef code = e->t->b->code;
    LLVMValueRef pair =
        LLVMBuildAtomicCmpXchg(code, e->pointer, expected, value, LLVMAtomicOrderingMonotonic,
                               LLVMAtomicOrderingMonotonic, false);
    return LLVMBuildExtractValue(code, pair, 0, "");
}

/* Swaps in a function of the old value, until no other work-item gets in between. */
static LLVMValueRef update(Evaluation *e, const IlNode *node) {
    const IlBuilder *b = e->t->b;
    LLVMBasicBlockRef before = LLVMGetInsertBlock(b->code);
    LLVMBasicBlockRef loop = il_new_block(e->t), after = il_new_block(e->t);
    il_enter_block(e->t, loop);
    e->old = LLVMBuildPhi(b->code, b->i32, "");
    LLVMValueRef found = compare_and_swap(e, e->old, evaluate(e, node->operands[0]));
    LLVMAddIncoming(e->old, (LLVMValueRef[]){il_int(b, 0), found},
                    (LLVMBasicBlockRef[]){before, loop}, 2);
    LLVMBuildCondBr(b->code, LLVMBuildICmp(b->code, LLVMIntEQ, found, e->old, ""), after, loop);
    il_enter_block(e->t, after);
    return found;
}

static LLVMTypeRef result_type(const IlBuilder *b, const IlNode *node) {
    switch (node->result) {
    case 'i': return b->i32;
    case 'l': return b->i64;
    case 'f': return b->f32;
    default: return b->f64;
    }
}

static LLVMValueRef operate(Evaluation *e, const IlNode *node) {
    const IlBuilder *b = e->t->b;
    LLVMValueRef x[IL_MAX_SOURCES] = {0};
    for (unsigned i = 0; i < node->count; i++)
        x[i] = (node->types[i] == 'r' ? il_as_real : il_as_int)(b, evaluate(e, node->operands[i]));
    switch (node->kind) {
    case IL_NODE_BINARY: return il_binary(b, node->value, x[0], x[1]);
    case IL_NODE_INTEGER_TEST: return LLVMBuildICmp(b->code, node->value, x[0], x[1], "");
    case IL_NODE_REAL_TEST: return LLVMBuildFCmp(b->code, node->value, x[0], x[1], "");
    case IL_NODE_CAST: return LLVMBuildCast(b->code, node->value, x[0], result_type(b, node), "");
    case IL_NODE_COMPARE_AND_SWAP: return compare_and_swap(e, x[0], x[1]);
    case IL_NODE_ATOMIC:
        return LLVMBuildAtomicRMW(b->code, node->value, e->pointer, x[0],
                                  LLVMAtomicOrderingMonotonic, false);
    default: return il_call(b, node->name, IL_PURE, result_type(b, node), x, node->count);
    }
}

static LLVMValueRef build(Evaluation *e, const IlNode *node) {
    const IlBuilder *b = e->t->b;
    switch (node->kind) {
    case IL_NODE_SOURCE: return read_source(e, node);
    case IL_NODE_CONSTANT: return il_int(b, node->value);
    case IL_NODE_WIDE_CONSTANT: return LLVMConstInt(b->i64, node->value, false);
    case IL_NODE_OLD: return e->old ? e->old : read_destination(e);
    case IL_NODE_HAS_CONTROL: return il_int(b, il_has(e->statement, node->control));
    case IL_NODE_HAS_WORD: return il_int(b, e->statement->values[node->control] == node->value);
    case IL_NODE_SAME: return evaluate(e, node->operands[0]);
    case IL_NODE_SELECT: return choose(e, node);
    case IL_NODE_UPDATE: return update(e, node);
    default: return operate(e, node);
    }
}

static LLVMValueRef evaluate(Evaluation *e, uint16_t index) {
    for (unsigned i = 0; i < e->memo_count; i++)
        if (e->memo_nodes[i] == index)
            return e->memo_values[i];
    LLVMValueRef value = build(e, &il_meanings[index]);
    if (e->memo_count < MEMO_SIZE) {
        e->memo_nodes[e->memo_count] = index;
        e->memo_values[e->memo_count++] = value;
    }
    return value;
}

LLVMValueRef il_evaluate(IlTranslator *t, const IlStatement *statement, LLVMValueRef pointer) {
    Evaluation e;
    begin(&e, t, statement);
    e.pointer = pointer;
    return evaluate(&e, il_instruction(statement)->meaning[0]);
}

static bool is_wide(const IlBuilder *b, LLVMValueRef value) {
    return LLVMTypeOf(value) == b->i64 || LLVMTypeOf(value) == b->f64;
}

static LLVMValueRef scale_and_clamp(const Evaluation *e, LLVMValueRef result) {
    static const struct {
        IlControl control;
        float factor;
    } scales[] = {{IL_CONTROL_X2, 2},    {IL_CONTROL_X4, 4},     {IL_CONTROL_X8, 8},
                  {IL_CONTROL_D2, 0.5f}, {IL_CONTROL_D4, 0.25f}, {IL_CONTROL_D8, 0.125f}};
    const IlBuilder *b = e->t->b;
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        if (il_has(e->statement, scales[i].control)) {
            result = il_as_real(b, result);
            result =
                il_binary(b, LLVMFMul, result, LLVMConstReal(LLVMTypeOf(result), scales[i].factor));
        }
    }
    if (!il_has(e->statement, IL_CONTROL_SAT))
        return result;
    if (is_wide(b, result))
        il_fail(e->t->program, e->statement->at, "_sat is only for floats");
    result = il_call(b, "llvm.maxnum.f32", IL_PURE, b->f32,
                     (LLVMValueRef[]){il_as_real(b, result), il_float(b, 0)}, 2);
    return il_call(b, "llvm.minnum.f32", IL_PURE, b->f32, (LLVMValueRef[]){result, il_float(b, 1)},
                   2);
}

void il_translate_arithmetic(IlTranslator *t, const IlStatement *statement) {
    const IlInstruction *instruction = il_instruction(statement);
    bool has_one_meaning = instruction->meaning_count == 1;
    Evaluation e;
    begin(&e, t, statement);
    LLVMValueRef result = NULL, results[IL_LANES] = {0};
    for (unsigned lanes = il_result_lanes(&statement->operands[0]); lanes; lanes &= lanes - 1) {
        e.lane = __builtin_ctz(lanes);
        if (e.depends_on_lane)
            e.memo_count = 0;
        if (!result || e.depends_on_lane || !has_one_meaning) {
            uint16_t meaning = instruction->meaning[has_one_meaning ? 0 : e.lane];
            result = evaluate(&e, meaning);
            if (il_meanings[meaning].kind != IL_NODE_OLD)
                result = scale_and_clamp(&e, result);
            if (is_wide(t->b, result))
                result = LLVMBuildBitCast(t->b->code, result, LLVMVectorType(t->b->i32, 2), "");
        }
        results[e.lane] = il_element(t->b, result, e.lane % 2);
    }
    il_write(t, &statement->operands[0], results);
}

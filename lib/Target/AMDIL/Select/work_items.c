/* The work-item functions, barriers and fences.
 *
 * A driver may run a launch in parts (docs/abi.md). The hardware's group id and the offset
 * in constant buffer 0 are the part's, so the global id is one 24-bit multiply-add, and the rarer
 * get_group_id and get_global_offset do the work of going back to the whole launch. */
#include "Target/AMDIL/Select/calls.h"

#include <string.h>

enum { LOCAL_ID_GPR, GROUP_ID_GPR };

static Operand input(Selector *s, uint32_t gpr, uint32_t dimension) {
    if (s->kernel->stage != STAGE_KERNEL && s->kernel->stage != STAGE_COMPUTE)
        FAIL(s->b, "a graphics stage has no work-item ids");
    s->function->info->reads_ids = s->kernel->stage == STAGE_KERNEL;
    Operand *id = &s->inputs[gpr][dimension];
    if (!is_given(*id))
        *id = hoist(s, (Instr){.op = OP_INPUT, .input = {gpr, dimension}});
    return *id;
}

static Operand grid_word(Selector *s, uint32_t offset) {
    return constant_word(s, 0, s->kernel->abi.grid_offset + offset);
}

static bool runs_in_parts(const Selector *s) {
    return s->kernel->stage == STAGE_KERNEL && !s->function->prints_il;
}

/* The group of the launch with which this part starts. */
static Operand first_group(Selector *s, uint32_t dimension) {
    if (!runs_in_parts(s))
        return IMM(0);
    Operand marked = grid_word(s, AMDIL_GRID_WORK_DIM);
    return BUILD(s->b, CNDGE_INT, marked, IMM(0),
                 grid_word(s, AMDIL_GRID_FIRST_GROUP + 4 * dimension));
}

static Operand query(Selector *s, Query what, uint32_t dimension);

static Operand items_before(Selector *s, Operand group, uint32_t dimension) {
    return BUILD(s->b, MULLO_INT, group, query(s, QUERY_LOCAL_SIZE, dimension));
}

static Operand query(Selector *s, Query what, uint32_t dimension) {
    Builder *b = s->b;
    if (dimension >= 3)
        return IMM(what >= QUERY_LOCAL_SIZE);
    uint32_t required = s->kernel->abi.required_group_size[dimension], offset = 4 * dimension;
    switch (what) {
    case QUERY_LOCAL_ID: return required == 1 ? IMM(0) : input(s, LOCAL_ID_GPR, dimension);
    case QUERY_GROUP_IN_PART:
        s->function->module->sees_parts = true;
        return input(s, GROUP_ID_GPR, dimension);
    case QUERY_GROUP_ID: {
        Operand first = first_group(s, dimension);
        return BUILD(b, ADD_INT, input(s, GROUP_ID_GPR, dimension), first);
    }
    case QUERY_GLOBAL_OFFSET: {
        Operand skipped = items_before(s, first_group(s, dimension), dimension);
        return BUILD(b, SUB_INT, grid_word(s, AMDIL_GRID_GLOBAL_OFFSET + offset), skipped);
    }
    case QUERY_LOCAL_SIZE:
        return required ? IMM(required) : constant_word(s, 0, AMDIL_CB_LOCAL_SIZE + offset);
    case QUERY_GLOBAL_SIZE: return constant_word(s, 0, AMDIL_CB_GLOBAL_SIZE + offset);
    case QUERY_GROUP_COUNT: return constant_word(s, 0, AMDIL_CB_GROUP_COUNT + offset);
    default: break;
    }
    Operand first = items_before(s, input(s, GROUP_ID_GPR, dimension), dimension);
    Operand rest = BUILD(b, ADD_INT, query(s, QUERY_LOCAL_ID, dimension),
                         grid_word(s, AMDIL_GRID_GLOBAL_OFFSET + offset));
    return BUILD(b, ADD_INT, first, rest);
}

Words select_query(Selector *s, LLVMValueRef call, uint32_t what) {
    const char *name = name_of(callee_of(call));
    Operand dimension = LLVMIsAIntrinsicInst(call) ? IMM(name[strlen(name) - 1] - 'x')
                                                   : *call_operand(s, call, 0, 1);
    if (!is_value(dimension))
        return one_word(s, query(s, what, dimension.value));
    Operand result = query(s, what, 3);
    for (uint32_t i = 0; i < 3; i++)
        result =
            word_choose(s->b, BUILD(s->b, XOR_INT, dimension, IMM(i)), result, query(s, what, i));
    return one_word(s, result);
}

Words select_work_dim(Selector *s, LLVMValueRef call, uint32_t unused) {
    (void)call;
    (void)unused;
    Operand word = grid_word(s, AMDIL_GRID_WORK_DIM);
    return one_word(s, runs_in_parts(s) ? BUILD(s->b, AND_INT, word, IMM(UINT8_MAX)) : word);
}

Words select_grid_word(Selector *s, LLVMValueRef call, uint32_t offset) {
    (void)call;
    if (offset == AMDIL_GRID_PRINTF_BUFFER)
        s->function->info->needs |= AMDIL_NEEDS_PRINTF;
    return one_word(s, grid_word(s, offset));
}

Words select_grid_pointer(Selector *s, LLVMValueRef call, uint32_t offset) {
    (void)call;
    s->function->module->sees_parts = true;
    return one_word(s, IMM(s->kernel->abi.grid_offset + offset));
}

static Words synchronise(Selector *s, LLVMValueRef call, Opcode op) {
    uint32_t spaces = FENCE_LOCAL | FENCE_GLOBAL;
    if (LLVMGetNumArgOperands(call) && is_imm(*call_operand(s, call, 0, 1)))
        spaces &= call_operand(s, call, 0, 1)->value;
    add_instr(s->b, &(Instr){.op = op, .fence.spaces = spaces});
    return NO_WORDS;
}

Words select_barrier(Selector *s, LLVMValueRef call, uint32_t unused) {
    (void)unused;
    require_evergreen(s, "barriers");
    return synchronise(s, call, OP_BARRIER);
}

Words select_fence(Selector *s, LLVMValueRef call, uint32_t unused) {
    (void)unused;
    return synchronise(s, call, OP_FENCE);
}

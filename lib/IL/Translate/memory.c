/* Loads, stores and atomics on UAVs, SRVs and LDS, and fences. */
#include "IL/Translate/translator.h"

#include <string.h>

enum { LOCAL_MEM_FENCE = 1, GLOBAL_MEM_FENCE = 2 };

static unsigned alignment_at(unsigned align, unsigned offset) {
    return 1 << __builtin_ctz(align | offset);
}

void il_store_lanes(IlTranslator *t, LLVMValueRef pointer, unsigned align, unsigned lanes,
                    const LLVMValueRef *values, bool is_volatile) {
    const IlBuilder *b = t->b;
    while (lanes) {
        unsigned first = __builtin_ctz(lanes), count = 0;
        LLVMValueRef run[IL_LANES];
        for (; lanes & 1 << (first + count); count++) {
            run[count] = il_as_int(b, values[first + count]);
            lanes &= lanes - 1;
        }
        LLVMValueRef start = il_offset(b, pointer, il_int(b, 4 * first));
        LLVMSetVolatile(
            il_store(b, il_vector(b, run, count), start, alignment_at(align, 4 * first)),
            is_volatile);
    }
}

/* A raw or structured access needs a buffer that is declared so; an atomic takes any. */
static bool suits(const IlTranslator *t, const IlInstruction *instruction,
                  const IlResource *buffer) {
    if (buffer->memory != IL_MEMORY_UAV && buffer->memory != IL_MEMORY_SRV)
        return true;
    bool is_untyped = instruction->form == IL_FORM_LOAD || instruction->form == IL_FORM_STORE;
    /* With the metadata, a typed UAV is always an image. */
    if (buffer->image_type)
        return !is_untyped && !t->kernel;
    bool is_structured = strstr(instruction->name, "_struct_");
    return !is_untyped || is_structured == (buffer->stride != 0);
}

static LLVMValueRef owned_lds_address(IlTranslator *t, const IlStatement *statement,
                                      const IlResource *lds, IlSource *address) {
    const IlBuilder *b = t->b;
    bool is_store = il_instruction(statement)->form == IL_FORM_STORE;
    LLVMValueRef owner = is_store ? il_flat_local_id(t) : il_read_int(t, address, 0);
    LLVMValueRef dword =
        is_store ? il_int(b, statement->values[IL_CONTROL_LOFFSET]) : il_read_int(t, address, 1);
    return il_scale(b, owner, il_int(b, lds->bytes), il_binary(b, LLVMMul, dword, il_int(b, 4)));
}

static LLVMValueRef byte_address(IlTranslator *t, const IlStatement *statement,
                                 const IlResource *buffer) {
    const IlInstruction *instruction = il_instruction(statement);
    unsigned first = instruction->operands[0] == 'D';
    IlSource address = il_source(statement, first);
    if (buffer->memory == IL_MEMORY_OWNED_LDS)
        return owned_lds_address(t, statement, buffer, &address);
    LLVMValueRef x = il_read_int(t, &address, 0);
    if (buffer->image_type)
        return il_binary(t->b, LLVMMul, x, il_int(t->b, 4));
    if (!buffer->stride)
        return x;
    if (instruction->has_offset_operand)
        address = il_source(statement, first + 1);
    return il_scale(t->b, x, il_int(t->b, buffer->stride),
                    il_read_int(t, &address, !instruction->has_offset_operand));
}

static LLVMValueRef pointer_of(IlTranslator *t, const IlStatement *statement) {
    const IlBuilder *b = t->b;
    const IlResource *buffer =
        il_resource(t, il_instruction(statement)->memory, il_id(statement), statement->at);
    if (!suits(t, il_instruction(statement), buffer))
        il_fail(t->program, statement->at, "'%s' does not suit the declaration of line %u",
                il_instruction(statement)->name, buffer->at.line);
    LLVMValueRef address = byte_address(t, statement, buffer);
    if (!buffer->is_flat)
        return il_offset(b, buffer->value, address);
    unsigned space = buffer->memory == IL_MEMORY_LDS ? IL_SPACE_LOCAL : IL_SPACE_GLOBAL;
    return LLVMBuildIntToPtr(b->code, il_binary(b, LLVMAdd, address, buffer->value),
                             il_pointer_type(b, space), "");
}

/* 0 for a dword to each lane. */
static unsigned scalar_bytes(const IlStatement *statement) {
    const IlInstruction *instruction = il_instruction(statement);
    if (instruction->form == IL_FORM_TEXEL_LOAD || instruction->form == IL_FORM_TEXEL_STORE)
        return 4;
    return instruction->bytes >> statement->values[IL_CONTROL_SIZE];
}

/* _prec asks that the access stays as it is. */
static LLVMValueRef load(IlTranslator *t, const IlStatement *statement, LLVMTypeRef type,
                         LLVMValueRef pointer, unsigned align) {
    LLVMValueRef value = il_load(t->b, type, pointer, align);
    LLVMSetVolatile(value, il_has(statement, IL_CONTROL_PREC));
    return value;
}

static void translate_load(IlTranslator *t, const IlStatement *statement, LLVMValueRef pointer) {
    const IlBuilder *b = t->b;
    const IlOperand *destination = &statement->operands[0];
    unsigned bytes = scalar_bytes(statement), lanes = il_result_lanes(destination);
    if (bytes) {
        LLVMValueRef value =
            load(t, statement, LLVMIntTypeInContext(b->context, 8 * bytes), pointer, bytes);
        il_write_all(
            t, destination,
            LLVMBuildIntCast2(b->code, value, b->i32, il_instruction(statement)->is_signed, ""));
        return;
    }
    LLVMValueRef results[IL_LANES] = {0};
    if (lanes) {
        unsigned first = __builtin_ctz(lanes), count = 32 - __builtin_clz(lanes) - first;
        LLVMValueRef vector = load(t, statement, count > 1 ? LLVMVectorType(b->i32, count) : b->i32,
                                   il_offset(b, pointer, il_int(b, 4 * first)), 4);
        for (unsigned i = 0; i < count; i++)
            results[first + i] = il_element(b, vector, i);
    }
    il_write(t, destination, results);
}

static void translate_store(IlTranslator *t, const IlStatement *statement, LLVMValueRef pointer) {
    const IlBuilder *b = t->b;
    IlSource data = il_source(statement, statement->operand_count - 1);
    bool is_volatile = il_has(statement, IL_CONTROL_PREC);
    unsigned bytes = scalar_bytes(statement);
    if (bytes) {
        LLVMValueRef value = LLVMBuildTrunc(b->code, il_read_int(t, &data, 0),
                                            LLVMIntTypeInContext(b->context, 8 * bytes), "");
        LLVMSetVolatile(il_store(b, value, pointer, bytes), is_volatile);
        return;
    }
    const IlOperand *mask = &statement->operands[0];
    if (mask->kind != IL_MASK_ONLY)
        il_fail(t->program, mask->at, "expected 'mem' with the lanes to store");
    LLVMValueRef results[IL_LANES] = {0}, values[IL_LANES];
    for (unsigned lane = 0; lane < IL_LANES; lane++)
        if (mask->lanes[lane] == lane)
            results[lane] = il_read_lane(t, &data, lane);
    unsigned lanes = il_apply_mask(t, mask, results, values);
    il_store_lanes(t, pointer, 4, lanes, values, is_volatile);
}

void il_translate_access(IlTranslator *t, const IlStatement *statement) {
    const IlInstruction *instruction = il_instruction(statement);
    LLVMValueRef pointer = pointer_of(t, statement);
    if (instruction->form == IL_FORM_LOAD || instruction->form == IL_FORM_TEXEL_LOAD) {
        translate_load(t, statement, pointer);
    } else if (instruction->form != IL_FORM_ATOMIC) {
        translate_store(t, statement, pointer);
    } else {
        LLVMValueRef old = il_evaluate(t, statement, pointer);
        if (instruction->operands[0] == 'D')
            il_write_all(t, &statement->operands[0], old);
    }
}

void il_translate_fence(IlTranslator *t, const IlStatement *statement) {
    bool is_barrier = il_has(statement, IL_CONTROL_THREADS);
    unsigned flags = il_has(statement, IL_CONTROL_LDS) ? LOCAL_MEM_FENCE : 0;
    if (il_has(statement, IL_CONTROL_MEMORY) || il_has(statement, IL_CONTROL_MEM_READ_ONLY) ||
        il_has(statement, IL_CONTROL_MEM_WRITE_ONLY))
        flags |= GLOBAL_MEM_FENCE;
    if (!flags && !is_barrier)
        il_fail(t->program, statement->at, "'fence' needs _threads, _lds or _memory");
    il_call(t->b, is_barrier ? "_Z7barrierj" : "_Z9mem_fencej", IL_SYNCHRONIZES, t->b->none,
            (LLVMValueRef[]){il_int(t->b, flags)}, 1);
}

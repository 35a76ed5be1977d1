/* Reads and writes operands, with their swizzles, masks and modifiers. */
#include "IL/Translate/translator.h"

/* What the caller binds may be longer than it is declared, and real programs rely on that. */
static LLVMValueRef element_pointer(IlTranslator *t, const IlOperand *operand) {
    IlMemory memory = operand->kind == IL_GLOBAL  ? IL_MEMORY_GLOBAL
                      : operand->kind == IL_ARRAY ? IL_MEMORY_ARRAY
                                                  : IL_MEMORY_CONSTANTS;
    IlResource *resource = il_resource(t, memory, operand->number, operand->at);
    LLVMValueRef element = il_int(t->b, operand->element);
    if (operand->index) {
        LLVMValueRef index = il_read_int(t, &(IlSource){operand->index, .type = 'i'}, 0);
        element = il_binary(t->b, LLVMAdd, index, element);
    } else if (resource->is_sized && operand->element >= resource->bytes / IL_VECTOR_BYTES) {
        il_fail(t->program, operand->at, "%s is declared with %u elements",
                il_resource_name(t, memory, operand->number), resource->bytes / IL_VECTOR_BYTES);
    }
    return il_offset(t->b, resource->value,
                     il_binary(t->b, LLVMMul, element, il_int(t->b, IL_VECTOR_BYTES)));
}

/* x + width * (y + height * z) */
static LLVMValueRef flatten(const IlBuilder *b, const char *id, const char *size) {
    LLVMValueRef flat = il_work_item(b, id, 2);
    for (uint32_t axis = 2; axis--;) {
        LLVMValueRef extent = il_work_item(b, size, axis);
        flat = il_scale(b, flat, extent, il_work_item(b, id, axis));
    }
    return flat;
}

LLVMValueRef il_flat_local_id(const IlTranslator *t) {
    if (t->group_size[1] == 1 && t->group_size[2] == 1)
        return il_work_item(t->b, "get_local_id", 0);
    return flatten(t->b, "get_local_id", "get_local_size");
}

static LLVMValueRef flat_global_id(const IlTranslator *t) {
    LLVMValueRef first = flatten(t->b, "get_group_id", "get_num_groups");
    for (uint32_t axis = 0; axis < 3; axis++)
        first = il_binary(t->b, LLVMMul, first, il_work_item(t->b, "get_local_size", axis));
    return il_binary(t->b, LLVMAdd, first, il_flat_local_id(t));
}

/* A pixel's centre, at depth 0. */
static LLVMValueRef position(const IlBuilder *b, unsigned lane) {
    if (lane >= 2)
        return il_float(b, lane == 3);
    LLVMValueRef corner =
        LLVMBuildUIToFP(b->code, il_work_item(b, "get_global_id", lane), b->f32, "");
    return il_binary(b, LLVMFAdd, corner, il_float(b, 0.5f));
}

static LLVMValueRef global_id(const IlBuilder *b, unsigned axis) {
    LLVMValueRef group = il_work_item(b, "get_group_id", axis);
    LLVMValueRef size = il_work_item(b, "get_local_size", axis);
    return il_scale(b, group, size, il_work_item(b, "get_local_id", axis));
}

static LLVMValueRef read_register(IlTranslator *t, IlSource *source, unsigned lane) {
    const IlBuilder *b = t->b;
    const IlOperand *operand = source->operand;
    switch (operand->kind) {
    case IL_LITERAL: return il_int(b, operand->bits[lane].number);
    case IL_CONSTANTS:
    case IL_ARRAY:
    case IL_GLOBAL:
        if (!source->vector)
            source->vector = il_load(b, LLVMVectorType(b->i32, IL_LANES),
                                     element_pointer(t, operand), IL_VECTOR_BYTES);
        return il_element(b, source->vector, lane);
    case IL_POSITION:
        return il_makes_shader(t) && lane < 2 ? il_element(b, t->position, lane)
                                              : position(b, lane);
    case IL_OBJECT_INDEX:
        if (il_makes_shader(t))
            il_refuse_in_shader(t, operand->at, "vObjIndex");
        return flatten(b, "get_global_id", "get_global_size");
    case IL_GLOBAL_ID: return lane < 3 ? global_id(b, lane) : il_int(b, 0);
    case IL_LOCAL_ID: return lane < 3 ? il_work_item(b, "get_local_id", lane) : il_int(b, 0);
    case IL_GROUP_ID: return lane < 3 ? il_work_item(b, "get_group_id", lane) : il_int(b, 0);
    case IL_GLOBAL_ID_FLAT: return flat_global_id(t);
    case IL_LOCAL_ID_FLAT: return il_flat_local_id(t);
    case IL_GROUP_ID_FLAT: return flatten(b, "get_group_id", "get_num_groups");
    case IL_MASK_ONLY: il_fail(t->program, operand->at, "'mem' only gives a store its mask");
    default: return il_read_variable(t, operand->kind, operand->number, lane);
    }
}

static LLVMValueRef read_swizzled(IlTranslator *t, IlSource *source, unsigned lane) {
    unsigned from = source->operand->lanes[lane];
    if (from >= IL_LANES)
        return il_float(t->b, from == IL_LANE_ONE);
    if (!source->lanes[from])
        source->lanes[from] = read_register(t, source, from);
    return source->lanes[from];
}

static LLVMValueRef sign_of(const IlBuilder *b, LLVMValueRef x) {
    LLVMValueRef is_zero = LLVMBuildFCmp(b->code, LLVMRealOEQ, x, il_float(b, 0), "");
    LLVMValueRef is_below = LLVMBuildFCmp(b->code, LLVMRealOLT, x, il_float(b, 0), "");
    LLVMValueRef unit = LLVMBuildSelect(b->code, is_below, il_float(b, -1), il_float(b, 1), "");
    return LLVMBuildSelect(b->code, is_zero, il_float(b, 0), unit, "");
}

/* The modifiers that come before _divcomp. */
static LLVMValueRef read_adjusted(IlTranslator *t, IlSource *source, unsigned lane) {
    const IlBuilder *b = t->b;
    unsigned modifiers = source->operand->modifiers;
    LLVMValueRef x = il_as_real(b, read_swizzled(t, source, lane));
    if (modifiers & IL_INVERT)
        x = il_binary(b, LLVMFSub, il_float(b, 1), x);
    if (modifiers & IL_BIAS)
        x = il_binary(b, LLVMFSub, x, il_float(b, 0.5f));
    if (modifiers & IL_DOUBLE)
        x = il_binary(b, LLVMFMul, x, il_float(b, 2));
    return modifiers & IL_SIGN ? sign_of(b, x) : x;
}

static LLVMValueRef apply_sign(IlTranslator *t, const IlSource *source, unsigned lane,
                               LLVMValueRef value) {
    const IlBuilder *b = t->b;
    const IlOperand *operand = source->operand;
    bool is_real = source->type == 'f' || source->type == 'd';
    if (source->type != 'f' && operand->modifiers & ~(is_real ? IL_ABSOLUTE : 0))
        il_fail(t->program, operand->at, "this modifier is only for floats");
    if (operand->modifiers & IL_ABSOLUTE) {
        value = il_as_real(b, value);
        value = il_call(b, source->type == 'd' ? "llvm.fabs.f64" : "llvm.fabs.f32", IL_PURE,
                        LLVMTypeOf(value), &value, 1);
    }
    if (!(operand->negated_lanes >> lane & 1))
        return value;
    return is_real ? LLVMBuildFNeg(b->code, il_as_real(b, value), "")
                   : LLVMBuildNeg(b->code, il_as_int(b, value), "");
}

IlSource il_source(const IlStatement *statement, unsigned operand) {
    return (IlSource){&statement->operands[operand],
                      .type = il_instruction(statement)->operands[operand]};
}

LLVMValueRef il_read_lane(IlTranslator *t, IlSource *source, unsigned lane) {
    const IlOperand *operand = source->operand;
    LLVMValueRef value =
        operand->modifiers ? read_adjusted(t, source, lane) : read_swizzled(t, source, lane);
    if (operand->modifiers & IL_DIVIDE && lane < operand->divisor_lane)
        value = il_binary(t->b, LLVMFDiv, value, read_adjusted(t, source, operand->divisor_lane));
    return apply_sign(t, source, lane, value);
}

LLVMValueRef il_read_int(IlTranslator *t, IlSource *source, unsigned lane) {
    return il_as_int(t->b, il_read_lane(t, source, lane));
}

/* The sign is the high half's. */
LLVMValueRef il_read_wide(IlTranslator *t, IlSource *source) {
    LLVMValueRef halves[2];
    for (unsigned lane = 0; lane < 2; lane++)
        halves[lane] = il_as_int(t->b, read_swizzled(t, source, lane));
    return apply_sign(t, source, 1,
                      LLVMBuildBitCast(t->b->code, il_vector(t->b, halves, 2), t->b->i64, ""));
}

unsigned il_result_lanes(const IlOperand *destination) {
    unsigned lanes = 0;
    for (unsigned lane = 0; lane < IL_LANES; lane++)
        lanes |= (destination->lanes[lane] == lane) << lane;
    return lanes;
}

unsigned il_apply_mask(const IlTranslator *t, const IlOperand *destination,
                       const LLVMValueRef *results, LLVMValueRef *values) {
    unsigned lanes = 0;
    for (unsigned lane = 0; lane < IL_LANES; lane++) {
        unsigned mask = destination->lanes[lane];
        values[lane] = mask == lane ? results[lane] : il_float(t->b, mask == IL_LANE_ONE);
        lanes |= (mask != IL_LANE_KEEP) << lane;
    }
    return lanes;
}

void il_write(IlTranslator *t, const IlOperand *destination, const LLVMValueRef *results) {
    if (destination->kind >= IL_MASK_ONLY)
        il_fail(t->program, destination->at, "this register cannot be written");
    LLVMValueRef values[IL_LANES];
    unsigned lanes = il_apply_mask(t, destination, results, values);
    if (destination->kind == IL_ARRAY || destination->kind == IL_GLOBAL) {
        il_store_lanes(t, element_pointer(t, destination), IL_VECTOR_BYTES, lanes, values, false);
        return;
    }
    for (unsigned lane = 0; lane < IL_LANES; lane++)
        if (lanes >> lane & 1)
            il_write_variable(t, destination->kind, destination->number, lane, values[lane]);
}

void il_write_all(IlTranslator *t, const IlOperand *destination, LLVMValueRef result) {
    il_write(t, destination, (LLVMValueRef[]){result, result, result, result});
}

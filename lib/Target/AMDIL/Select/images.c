/* The image functions. They become pseudos on the image and sampler as values; amdil-resources and
 * amdil-io-expansion find out which those are. */
#include "Target/AMDIL/ABI/signature.h"
#include "Target/AMDIL/Select/calls.h"

#include <string.h>

/* The type is named last, after any "image" in the function's own name. */
static AmdilImageType image_type_of(Selector *s, LLVMValueRef call) {
    const char *name = name_of(callee_of(call));
    AmdilImageType type = AMDIL_IMAGE_NONE;
    for (const char *at = name; (at = strstr(at, "image"));) {
        at += strlen("image");
        type = parse_image_type(at);
    }
    if (type == AMDIL_IMAGE_NONE)
        FAIL(s->b, "the image type of '%s' is not supported", name);
    return type;
}

static Operand handle(Selector *s, LLVMValueRef call, uint32_t index) {
    return or_zero(*call_operand(s, call, index, 1));
}

static Operand as_sampler(Selector *s, Operand flags) {
    if (is_imm(flags) && flags.value >= 2 * AMDIL_SAMPLER_LINEAR)
        FAIL(s->b, "%#x is not a sampler's flags", flags.value);
    return is_value(flags) ? flags
                           : *add_with_results(
                                 s->b, (Instr){.op = OP_SAMPLER, .sampler.flags = flags.value}, 1);
}

/* `layer` says which of the operand's elements is a 1D array's layer. */
static void set_coordinates(Selector *s, LLVMValueRef call, uint32_t index, AmdilImageType type,
                            uint32_t layer, Operand coordinates[3]) {
    uint32_t count = type == AMDIL_IMAGE_1D_ARRAY ? layer + 1
                     : type < AMDIL_IMAGE_2D      ? 1
                     : type == AMDIL_IMAGE_2D     ? 2
                                                  : 3;
    const Operand *words = call_operand(s, call, index, count);
    for (uint32_t i = 0; i < count; i++)
        coordinates[i] = or_zero(words[i]);
    if (type == AMDIL_IMAGE_1D_ARRAY) {
        coordinates[2] = coordinates[layer];
        coordinates[1] = NO_OPERAND;
    }
}

static Words read_image(Selector *s, LLVMValueRef call, uint32_t flags, uint32_t layer) {
    bool has_sampler = LLVMGetNumArgOperands(call) > 2;
    Instr load = {.op = OP_IMAGE_LOAD,
                  .uses = {handle(s, call, 0)},
                  .image = {.type = image_type_of(s, call), .flags = flags}};
    if (LLVMGetNumArgOperands(call) > 3)
        fail_on_signature(s, call);
    if (has_sampler)
        load.uses[IMAGE_LOAD_SAMPLER] = as_sampler(s, handle(s, call, 1));
    set_coordinates(s, call, 1 + has_sampler, load.image.type, layer, &load.uses[IMAGE_LOAD_CX]);
    if (LLVMGetTypeKind(scalar_type(LLVMTypeOf(LLVMGetOperand(call, 1 + has_sampler)))) ==
        LLVMIntegerTypeKind)
        load.image.flags |= IMAGE_INTEGER_COORDINATES;
    else if (!has_sampler)
        fail_on_signature(s, call);
    return (Words){add_with_results(s->b, load, 4), 4};
}

Words select_image_read(Selector *s, LLVMValueRef call, uint32_t flags) {
    return read_image(s, call, flags, 1);
}

Words select_raw_image_read(Selector *s, LLVMValueRef call, uint32_t flags) {
    const char *name = name_of(callee_of(call));
    if (strstr(name, "_read_norm"))
        flags |= IMAGE_NORMALIZED;
    else if (!strstr(name, "_read_unnorm"))
        FAIL(s->b, "the function '%s' is not defined", name);
    return read_image(s, call, flags | IMAGE_SCALE_IS_GIVEN, 2);
}

Words select_image_write(Selector *s, LLVMValueRef call, uint32_t flags) {
    require_evergreen(s, "image writes");
    Instr store = {
        .op = OP_IMAGE_STORE,
        .uses = {handle(s, call, 0)},
        .image = {.type = image_type_of(s, call), .flags = flags | IMAGE_INTEGER_COORDINATES}};
    if (LLVMGetNumArgOperands(call) != 3)
        fail_on_signature(s, call);
    set_coordinates(s, call, 1, store.image.type, 1, &store.uses[IMAGE_STORE_CX]);
    const Operand *colour = call_operand(s, call, 2, 4);
    for (uint32_t i = 0; i < 4; i++)
        store.uses[IMAGE_STORE_X + i] = or_zero(colour[i]);
    add_instr(s->b, &store);
    return NO_WORDS;
}

/* The llvm.r600 intrinsics want ids as constants, so those of plain arguments are given at once. */
static Operand argument_id(Selector *s, LLVMValueRef call, AmdilArgKind kind) {
    LLVMValueRef operand = LLVMGetOperand(call, 0);
    if (!LLVMIsAArgument(operand) || s->kernel->stage != STAGE_KERNEL)
        return NO_OPERAND;
    const AmdilArg *arg = &s->kernel->abi.args[ir_parameter(operand).index];
    return arg->kind == kind ? IMM(arg->resource_id) : NO_OPERAND;
}

static Operand parameter(Selector *s, LLVMValueRef call, ImageParam index) {
    Instr instr = {.op = OP_IMAGE_PARAM, .uses = {handle(s, call, 0)}, .parameter.index = index};
    return *add_with_results(s->b, instr, 1);
}

Words select_image_param(Selector *s, LLVMValueRef call, uint32_t index) {
    Operand id = index == IMAGE_PARAM_ID ? argument_id(s, call, AMDIL_ARG_IMAGE) : NO_OPERAND;
    return one_word(s, is_given(id) ? id : parameter(s, call, index));
}

Words select_image_shape(Selector *s, LLVMValueRef call, uint32_t shape) {
    if (shape == SHAPE_LAYERS)
        return select_image_param(s, call, layer_count_param(image_type_of(s, call)));
    bool is_3d = shape == SHAPE_DIMENSIONS && image_type_of(s, call) == AMDIL_IMAGE_3D;
    uint32_t first = shape == SHAPE_FORMAT ? IMAGE_PARAM_CHANNEL_TYPE : IMAGE_PARAM_WIDTH;
    uint32_t count = shape == SHAPE_SIZE || is_3d ? 3 : 2;
    Operand *words = new_words(s->b, 4);
    for (uint32_t i = 0; i < 4; i++)
        words[i] = i < count ? parameter(s, call, first + i) : IMM(0);
    return (Words){words, count + is_3d};
}

Words select_sampler(Selector *s, LLVMValueRef call, uint32_t operand) {
    return one_word(s, as_sampler(s, handle(s, call, operand)));
}

Words select_sampler_id(Selector *s, LLVMValueRef call, uint32_t operand) {
    Operand id = argument_id(s, call, AMDIL_ARG_SAMPLER);
    if (is_given(id))
        return one_word(s, id);
    Instr instr = {.op = OP_SAMPLER_ID, .uses = {as_sampler(s, handle(s, call, operand))}};
    return (Words){add_with_results(s->b, instr, 1), 1};
}

Words select_typed_store(Selector *s, LLVMValueRef call, uint32_t unused) {
    (void)unused;
    enum { LAST_RAT = 11, ALL_COMPONENTS = 15 };
    require_evergreen(s, "image writes");
    uint32_t id = constant_call_operand(s, call, 2, LAST_RAT);
    Instr store = {.op = OP_RAT,
                   .rat = {ORDER_ALL, AMDIL_RAT_OP_STORE_TYPED, id, ALL_COMPONENTS, 0}};
    for (uint32_t i = 0; i < 8; i++)
        store.uses[i] = or_zero(call_operand(s, call, i / 4, 4)[i % 4]);
    add_instr(s->b, &store);
    s->function->info->needs |= AMDIL_NEEDS_WRITE_IMAGES;
    return NO_WORDS;
}

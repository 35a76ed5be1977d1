/* Gives image loads and stores their resource ids as immediates, and turns image parameters into
 * CBLOAD. What is only known at run time is dispatched on: which image, which sampler, and whether
 * a sampler argument is normalised. The coordinates are never rescaled, so each read is exact. */
#include "Target/AMDIL/IO/image_expansion.h"

typedef struct {
    Origins images, samplers;
    Operand image, sampler; /* Their values at run time. */
} Choices;

static const AmdilArg *argument(const Builder *b, Origin origin) {
    return &describe_kernel(b->function)->abi.args[origin_number(origin)];
}

static Instr argument_load(const Builder *b, Origin origin, uint32_t dword) {
    return (Instr){.op = OP_CBLOAD, .cbload.offset = argument(b, origin)->offset + 4 * dword};
}

static Operand image_param(Builder *b, Origin image, ImageParam index) {
    if (index == IMAGE_PARAM_ID)
        return IMM(argument(b, image)->resource_id);
    return *add_with_results(b, argument_load(b, image, index), 1);
}

static Operand sampler_flags(Builder *b, Origin sampler) {
    if (origin_kind(sampler) == ORIGIN_SAMPLER)
        return IMM(origin_number(sampler));
    return *add_with_results(b, argument_load(b, sampler, 0), 1);
}

/* Constant samplers are numbered after the arguments, each once. */
static uint32_t sampler_id(Builder *b, Origin sampler) {
    if (origin_kind(sampler) != ORIGIN_SAMPLER)
        return argument(b, sampler)->resource_id;
    FunctionInfo *info = b->function->info;
    uint32_t first = describe_kernel(b->function)->sampler_arg_count, index = 0;
    while (index < info->constant_sampler_count &&
           info->constant_samplers[index] != origin_number(sampler))
        index++;
    if (first + index >= AMDIL_MAX_SAMPLERS)
        fail(b->function, b->before, "the kernel uses more than %d samplers", AMDIL_MAX_SAMPLERS);
    info->constant_samplers[index] = origin_number(sampler);
    info->constant_sampler_count = larger(info->constant_sampler_count, index + 1);
    info->needs |= AMDIL_NEEDS_SAMPLERS;
    return first + index;
}

/*===--- Loads and stores, from the innermost choice outwards ---===*/

Operand is_normalized(Builder *b, const Cases *cases, uint32_t index) {
    (void)index;
    return BUILD(b, AND_INT, *(const Operand *)cases->context, IMM(AMDIL_SAMPLER_NORMALIZED));
}

static void with_scale(Builder *b, const Cases *cases, uint32_t index, Instr load) {
    if (cases->count == 2 && index == 0)
        load.image.flags |= IMAGE_NORMALIZED;
    add_instr(b, &load);
}

static Operand last_index(Builder *b, const Instr *load) {
    return BUILD(b, SUB_INT,
                 image_param(b, load->image.origin, layer_count_param(load->image.type)), IMM(1));
}

static Operand clamp_float(Builder *b, Operand value, Operand last) {
    return BUILD(b, MIN_DX10, BUILD(b, MAX_DX10, value, IMM(0)), BUILD(b, INT_TO_FLT, last));
}

/* Where a driver may bind a 2D array for a 3D image, the sampler will not clamp the depth. */
static Operand depth_for_either_binding(Builder *b, const Instr *load, Origin sampler) {
    const uint32_t modes =
        AMDIL_SAMPLER_NORMALIZED | AMDIL_SAMPLER_ADDRESS_MASK | AMDIL_SAMPLER_LINEAR;
    Operand depth = load->uses[IMAGE_LOAD_CZ];
    if (has_bit(b->function->info->read_at_float_depth, load->uses[IMAGE_LOAD_IMAGE].value))
        return depth;
    Operand differs = BUILD(b, XOR_INT, BUILD(b, AND_INT, sampler_flags(b, sampler), IMM(modes)),
                            IMM(AMDIL_SAMPLER_CLAMP_TO_EDGE));
    if (is_imm(differs) && differs.value)
        return depth;
    return word_choose(b, differs, depth, clamp_float(b, depth, last_index(b, load)));
}

static Operand is_that_sampler(Builder *b, const Cases *cases, uint32_t index) {
    const Choices *choices = cases->context;
    return BUILD(b, SETE_INT, choices->sampler, sampler_flags(b, choices->samplers.items[index]));
}

static void with_sampler(Builder *b, const Cases *cases, uint32_t index, Instr load) {
    Origin sampler = ((const Choices *)cases->context)->samplers.items[index];
    load.uses[IMAGE_LOAD_SAMPLER] = IMM(sampler_id(b, sampler));
    load.image.sampler_origin = sampler;
    if (load.image.type == AMDIL_IMAGE_3D)
        load.uses[IMAGE_LOAD_CZ] = depth_for_either_binding(b, &load, sampler);
    Operand flags = load.image.flags & IMAGE_SCALE_IS_GIVEN ? IMM(0) : sampler_flags(b, sampler);
    if (is_imm(flags) && flags.value & AMDIL_SAMPLER_NORMALIZED)
        load.image.flags |= IMAGE_NORMALIZED;
    load.image.flags &= ~IMAGE_SCALE_IS_GIVEN;
    dispatch_cases(b, &(Cases){is_imm(flags) ? 1 : 2, is_normalized, with_scale, &flags}, load);
}

/* OpenCL rounds and clamps a layer, and no source says that the hardware does. */
static Operand layer_within(Builder *b, const Instr *load) {
    Operand layer = load->uses[IMAGE_LOAD_CZ], last = last_index(b, load);
    return load->image.flags & IMAGE_INTEGER_COORDINATES
               ? clamp_int(b, layer, IMM(0), last)
               : clamp_float(b, BUILD(b, RNDNE, layer), last);
}

/* Moves a small constant from a coordinate into the fetch, so a stencil's reads share one GPR. */
static void fold_offset(Builder *b, Instr *load, uint32_t axis) {
    enum { LEAST_OFFSET = -8, GREATEST_OFFSET = 7 };
    Operand coordinate = load->uses[IMAGE_LOAD_CX + axis];
    MirInstr *definition =
        is_value(coordinate) ? mir_definition(b->function->mir, coordinate.value) : NULL;
    if (!definition || mir_opcode(definition) != OP_ADD_INT || b->function->prints_il)
        return;
    Instr sum;
    mir_read(definition, &sum);
    Operand base = sum.uses[0], addend = sum.uses[1];
    int32_t offset = (int32_t)addend.value;
    if (!is_imm(addend) || !(sum.alu.flags & ALU_NO_SIGNED_WRAP) || offset < LEAST_OFFSET ||
        offset > GREATEST_OFFSET)
        return;
    load->uses[IMAGE_LOAD_CX + axis] = base;
    load->image.flags |= (uint32_t)(uint8_t)(2 * offset) << (IMAGE_OFFSETS_SHIFT + 8 * axis);
}

static Operand is_that_image(Builder *b, const Cases *cases, uint32_t index) {
    const Choices *choices = cases->context;
    return BUILD(b, SETE_INT, choices->image, IMM(origin_number(choices->images.items[index])));
}

static void with_image(Builder *b, const Cases *cases, uint32_t index, Instr instr) {
    const Choices *choices = cases->context;
    instr.image.origin = choices->images.items[index];
    instr.uses[image_use(&instr)] = image_param(b, instr.image.origin, IMAGE_PARAM_ID);
    bool is_array =
        instr.image.type == AMDIL_IMAGE_1D_ARRAY || instr.image.type == AMDIL_IMAGE_2D_ARRAY;
    if (instr.op == OP_IMAGE_LOAD && is_array)
        instr.uses[IMAGE_LOAD_CZ] = layer_within(b, &instr);
    if (!choices->samplers.count) {
        add_instr(b, &instr);
        return;
    }
    if (instr.image.type == AMDIL_IMAGE_1D_BUFFER)
        fail(b->function, b->before, "an image1d_buffer_t cannot be read through a sampler");
    /* Only sampling applies an addressing mode. OpenCL never normalises integers. */
    if (instr.image.flags & IMAGE_INTEGER_COORDINATES) {
        instr.image.flags = IMAGE_SCALE_IS_GIVEN;
        fold_offset(b, &instr, 0);
        fold_offset(b, &instr, 1);
        for (uint32_t i = IMAGE_LOAD_CX; i <= IMAGE_LOAD_CZ; i++)
            if (is_given(instr.uses[i]))
                instr.uses[i] = BUILD(b, INT_TO_FLT, instr.uses[i]);
    }
    dispatch_cases(b, &(Cases){choices->samplers.count, is_that_sampler, with_sampler, choices},
                   instr);
}

/*===--- Queries, which need no branch ---===*/

static void expand_query(Builder *b, const Choices *choices, const Instr *query) {
    bool of_image = query->op == OP_IMAGE_PARAM;
    Origins origins = of_image ? choices->images : choices->samplers;
    if (of_image && origins.count == 1 && query->parameter.index != IMAGE_PARAM_ID) {
        Instr load = argument_load(b, origins.items[0], query->parameter.index);
        load.defs[0] = query->defs[0];
        add_instr(b, &load);
        return;
    }
    Operand result = NO_OPERAND;
    for (uint32_t i = 0; i < origins.count; i++) {
        Operand value = of_image ? image_param(b, origins.items[i], query->parameter.index)
                                 : IMM(sampler_id(b, origins.items[i]));
        result = i ? word_choose(b,
                                 (of_image ? is_that_image
                                           : is_that_sampler)(b, &(Cases){.context = choices}, i),
                                 value, result)
                   : value;
    }
    add_instr(b, &(Instr){.op = OP_MOV, .defs = {query->defs[0]}, .uses = {result}});
}

void expand_image_pseudo(Builder *b, Candidates *candidates, MirInstr *handle, Instr instr) {
    Choices choices = {.sampler = sampler_of(&instr)};
    if (instr.op != OP_SAMPLER_ID) {
        choices.image = instr.uses[image_use(&instr)];
        choices.images = image_candidates(candidates, handle, &instr);
    }
    if (is_given(choices.sampler) || instr.op == OP_SAMPLER_ID)
        choices.samplers = sampler_candidates(candidates, handle, &instr);
    if (instr.op == OP_IMAGE_PARAM || instr.op == OP_SAMPLER_ID)
        expand_query(b, &choices, &instr);
    else
        dispatch_cases(b, &(Cases){choices.images.count, is_that_image, with_image, &choices},
                       instr);
}

/* Sampling, texel loads and stores, and size queries, as calls of the image built-ins. Texels are
 * taken as bits, so the image's own format decides what they mean. */
#include "IL/Translate/translator.h"

#include <string.h>

static const struct {
    const char *name;
    const char *coordinates; /* Mangled. */
    uint8_t dimensions;
    bool is_array;
} shapes[] = {
    [AMDIL_IMAGE_1D] = {"image1d", "i", 1, false},
    [AMDIL_IMAGE_1D_BUFFER] = {"image1d_buffer", "i", 1, false},
    [AMDIL_IMAGE_1D_ARRAY] = {"image1d_array", "Dv2_i", 1, true},
    [AMDIL_IMAGE_2D] = {"image2d", "Dv2_i", 2, false},
    [AMDIL_IMAGE_2D_ARRAY] = {"image2d_array", "Dv4_i", 2, true},
    [AMDIL_IMAGE_3D] = {"image3d", "Dv4_i", 3, false},
};

enum { LAYER_LANE = 2 }; /* In the coordinates of a sample. */

const char *il_image_type_name(AmdilImageType type) {
    return shapes[type].name;
}

static unsigned axis_count(const IlResource *image) {
    return shapes[image->image_type].dimensions + shapes[image->image_type].is_array;
}

static const char *mangle(const IlTranslator *t, const char *function, const IlResource *image,
                          const char *other_types) {
    const char *type = shapes[image->image_type].name;
    return arena_printf(t->arena, "_Z%zu%s%zuocl_%s_%s%s", strlen(function), function,
                        strlen("ocl__ro") + strlen(type), type, image->is_written ? "wo" : "ro",
                        other_types);
}

LLVMValueRef il_image_query(IlTranslator *t, const IlResource *image, const char *name) {
    if (il_makes_shader(t))
        il_refuse_in_shader(t, image->at, "a resource's size, as load and resinfo do");
    return il_call(t->b, mangle(t, name, image, ""), IL_PURE, t->b->i32,
                   (LLVMValueRef[]){image->value}, 1);
}

LLVMValueRef il_image_size(IlTranslator *t, const IlResource *image, unsigned axis) {
    static const char *const names[] = {"get_image_width", "get_image_height", "get_image_depth"};
    if (axis >= axis_count(image))
        return NULL;
    bool is_layer = axis == shapes[image->image_type].dimensions;
    return il_image_query(t, image, is_layer ? "get_image_array_size" : names[axis]);
}

LLVMValueRef il_constant_sampler(const IlTranslator *t, uint32_t flags) {
    return il_call(t->b, "__translate_sampler_initializer", IL_PURE,
                   il_pointer_type(t->b, IL_SPACE_CONSTANT), (LLVMValueRef[]){il_int(t->b, flags)},
                   1);
}

static LLVMValueRef integer_coordinates(const IlBuilder *b, const IlResource *image,
                                        const LLVMValueRef *coordinates) {
    unsigned count = axis_count(image);
    LLVMValueRef padded[IL_LANES];
    for (unsigned axis = 0; axis < IL_LANES; axis++)
        padded[axis] = axis < count ? coordinates[axis] : il_int(b, 0);
    return il_vector(b, padded, count == 3 ? IL_LANES : count);
}

void il_write_texel(IlTranslator *t, const IlResource *image, const LLVMValueRef *coordinates,
                    const LLVMValueRef *texel) {
    const char *types = arena_printf(t->arena, "%sDv4_j", shapes[image->image_type].coordinates);
    LLVMValueRef at = integer_coordinates(t->b, image, coordinates);
    il_call(t->b, mangle(t, "write_imageui", image, types), IL_WRITES, t->b->none,
            (LLVMValueRef[]){image->value, at, il_vector(t->b, texel, IL_LANES)}, 3);
}

static void write_texel_result(IlTranslator *t, const IlStatement *statement, LLVMValueRef texel) {
    LLVMValueRef results[IL_LANES];
    for (unsigned lane = 0; lane < IL_LANES; lane++)
        results[lane] = il_element(t->b, texel, lane);
    il_write(t, &statement->operands[0], results);
}

/* How one instruction samples. */
typedef struct {
    const IlResource *image;
    LLVMValueRef sampler;
    bool is_normalized;
    LLVMValueRef coordinates[3];
} Sampling;

/* At the coordinates, moved by the instruction's offsets and by `more` half texels in x and y. */
static LLVMValueRef sample(IlTranslator *t, const IlStatement *statement, const Sampling *s,
                           const int8_t *more) {
    const IlBuilder *b = t->b;
    unsigned dimensions = shapes[s->image->image_type].dimensions;
    LLVMValueRef at[IL_LANES] = {il_float(b, 0), il_float(b, 0), il_float(b, 0), il_float(b, 0)};
    for (unsigned axis = 0; axis < dimensions; axis++) {
        at[axis] = s->coordinates[axis];
        int halves = statement->half_texels[axis] + (more && axis < 2 ? more[axis] : 0);
        if (!halves)
            continue;
        LLVMValueRef offset = il_float(b, 0.5f * halves);
        if (s->is_normalized)
            offset =
                il_binary(b, LLVMFDiv, offset,
                          LLVMBuildSIToFP(b->code, il_image_size(t, s->image, axis), b->f32, ""));
        at[axis] = il_binary(b, LLVMFAdd, at[axis], offset);
    }
    if (shapes[s->image->image_type].is_array)
        at[LAYER_LANE] = s->coordinates[dimensions];
    if (il_makes_shader(t))
        return il_sample_in_shader(t, s->image, s->sampler, s->is_normalized,
                                   il_vector(b, at, IL_LANES));
    const char *name =
        arena_printf(t->arena, "__amdil_%s_read_%s", shapes[s->image->image_type].name,
                     s->is_normalized ? "norm" : "unnorm");
    return il_call(b, name, IL_PURE, LLVMVectorType(b->i32, IL_LANES),
                   (LLVMValueRef[]){s->image->value, s->sampler, il_vector(b, at, IL_LANES)}, 3);
}

/* CAL's samplers take the nearest texel, and clamp to the edge. */
static LLVMValueRef sampler_of(IlTranslator *t, const IlStatement *statement, bool is_normalized) {
    uint32_t id = statement->values[IL_CONTROL_SAMPLER];
    if (t->kernel)
        return il_resource(t, IL_MEMORY_SAMPLER, id, statement->at)->value;
    if (il_makes_shader(t))
        return il_int(t->b, id);
    uint32_t flags = AMDIL_SAMPLER_NEAREST | AMDIL_SAMPLER_CLAMP_TO_EDGE;
    return il_constant_sampler(t, is_normalized ? flags | AMDIL_SAMPLER_NORMALIZED : flags);
}

static Sampling begin_sampling(IlTranslator *t, const IlStatement *statement,
                               const IlResource *image) {
    if (image->image_type == AMDIL_IMAGE_1D_BUFFER)
        il_fail(t->program, statement->at, "a buffer cannot be sampled, only loaded");
    uint32_t type = statement->values[IL_CONTROL_COORDTYPE];
    bool is_normalized =
        type == IL_COORDTYPE_UNKNOWN ? !image->is_unnormalized : type == IL_COORDTYPE_NORMALIZED;
    Sampling s = {image, sampler_of(t, statement, is_normalized), is_normalized, {0}};
    IlSource source = il_source(statement, 1);
    for (unsigned axis = 0; axis < axis_count(image); axis++)
        s.coordinates[axis] = il_as_real(t->b, il_read_lane(t, &source, axis));
    return s;
}

static void translate_sample(IlTranslator *t, const IlStatement *statement,
                             const IlResource *image) {
    Sampling s = begin_sampling(t, statement, image);
    write_texel_result(t, statement, sample(t, statement, &s, NULL));
}

static void translate_gather(IlTranslator *t, const IlStatement *statement,
                             const IlResource *image) {
    static const int8_t corners[IL_LANES][2] = {{-1, 1}, {1, 1}, {1, -1}, {-1, -1}};
    Sampling s = begin_sampling(t, statement, image);
    LLVMValueRef results[IL_LANES];
    for (unsigned lane = 0; lane < IL_LANES; lane++)
        results[lane] = il_element(t->b, sample(t, statement, &s, corners[lane]),
                                   statement->values[IL_CONTROL_COMPSELECT]);
    il_write(t, &statement->operands[0], results);
}

/* Outside the image a load gives zeros, which the hardware's does not promise. The metadata's
 * kernels are OpenCL's, which never read there. */
static void translate_load(IlTranslator *t, const IlStatement *statement, const IlResource *image) {
    const IlBuilder *b = t->b;
    IlSource source = il_source(statement, 1);
    LLVMValueRef at[3] = {0}, is_inside = LLVMConstAllOnes(LLVMInt1TypeInContext(b->context));
    for (unsigned axis = 0; axis < axis_count(image); axis++) {
        at[axis] = il_read_int(t, &source, axis);
        if (axis < shapes[image->image_type].dimensions)
            at[axis] =
                il_binary(b, LLVMAdd, at[axis], il_int(b, statement->half_texels[axis] >> 1));
        if (t->kernel)
            continue;
        LLVMValueRef fits =
            LLVMBuildICmp(b->code, LLVMIntULT, at[axis], il_image_size(t, image, axis), "");
        at[axis] = LLVMBuildSelect(b->code, fits, at[axis], il_int(b, 0), "");
        is_inside = il_binary(b, LLVMAnd, is_inside, fits);
    }
    LLVMTypeRef type = LLVMVectorType(b->i32, IL_LANES);
    LLVMValueRef texel =
        il_call(b, mangle(t, "read_imageui", image, shapes[image->image_type].coordinates), IL_PURE,
                type, (LLVMValueRef[]){image->value, integer_coordinates(b, image, at)}, 2);
    write_texel_result(t, statement,
                       LLVMBuildSelect(b->code, is_inside, texel, LLVMConstNull(type), ""));
}

static void translate_store(IlTranslator *t, const IlStatement *statement,
                            const IlResource *image) {
    IlSource address = il_source(statement, 0), data = il_source(statement, 1);
    LLVMValueRef at[IL_LANES], texel[IL_LANES];
    for (unsigned lane = 0; lane < IL_LANES; lane++) {
        at[lane] = il_read_int(t, &address, lane);
        texel[lane] = il_read_int(t, &data, lane);
    }
    il_write_texel(t, image, at, texel);
}

/* Only level 0 exists. */
static void translate_query(IlTranslator *t, const IlStatement *statement,
                            const IlResource *image) {
    const IlBuilder *b = t->b;
    if (statement->opcode == IL_BUFINFO) {
        il_write_all(t, &statement->operands[0], il_image_size(t, image, 0));
        return;
    }
    IlSource level = il_source(statement, 1);
    LLVMValueRef exists = LLVMBuildIsNull(b->code, il_read_int(t, &level, 0), "");
    LLVMValueRef results[IL_LANES];
    for (unsigned lane = 0; lane < IL_LANES; lane++) {
        LLVMValueRef size = il_image_size(t, image, lane);
        results[lane] =
            size ? LLVMBuildSelect(b->code, exists, size, il_int(b, 0), "") : il_int(b, lane == 3);
        if (!il_has(statement, IL_CONTROL_UINT))
            results[lane] = LLVMBuildSIToFP(b->code, results[lane], b->f32, "");
    }
    il_write(t, &statement->operands[0], results);
}

void il_translate_image_access(IlTranslator *t, const IlStatement *statement) {
    const IlInstruction *instruction = il_instruction(statement);
    const IlResource *image = il_resource(t, instruction->memory, il_id(statement), statement->at);
    if (!image->image_type)
        il_fail(t->program, statement->at, "'%s' needs a typed UAV, from dcl_uav",
                instruction->name);
    if (image->is_read && image->is_written) {
        il_translate_access(t, statement);
        return;
    }
    switch (instruction->form) {
    case IL_FORM_SAMPLE: translate_sample(t, statement, image); break;
    case IL_FORM_GATHER: translate_gather(t, statement, image); break;
    case IL_FORM_TEXEL_LOAD: translate_load(t, statement, image); break;
    case IL_FORM_TEXEL_STORE: translate_store(t, statement, image); break;
    default: translate_query(t, statement, image);
    }
}

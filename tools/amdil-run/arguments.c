/* Reads the word that gives each of a kernel's arguments. */
#include "run.h"

#include <string.h>

/* ---- Images and samplers ---- */

static SimChannelOrder parse_order(const char **text) {
    static const char *const names[] = {
        "r:",    "a:",         "rg:",        "ra:", "rgb:", "rgba:", "bgra:",
        "argb:", "intensity:", "luminance:", "rx:", "rgx:", "rgbx:"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (skip(text, names[i]))
            return SIM_ORDER_R + i;
    fail("expected a channel order and a colon, such as 'rgba:', at '%s'", *text);
}

/* In the order of SimChannelType, each with how it is stored. */
static const struct {
    const char *name;
    NumberKind kind;
    uint32_t bytes;
} channel_types[] = {
    {"snorm_int8", NUMBER_SIGNED, 1},
    {"snorm_int16", NUMBER_SIGNED, 2},
    {"unorm_int8", NUMBER_UNSIGNED, 1},
    {"unorm_int16", NUMBER_UNSIGNED, 2},
    {"unorm_short_565", NUMBER_UNSIGNED, 2},
    {"unorm_short_555", NUMBER_UNSIGNED, 2},
    {"unorm_int_101010", NUMBER_UNSIGNED, 4},
    {"signed_int8", NUMBER_SIGNED, 1},
    {"signed_int16", NUMBER_SIGNED, 2},
    {"signed_int32", NUMBER_SIGNED, 4},
    {"unsigned_int8", NUMBER_UNSIGNED, 1},
    {"unsigned_int16", NUMBER_UNSIGNED, 2},
    {"unsigned_int32", NUMBER_UNSIGNED, 4},
    {"half_float", NUMBER_FLOAT, 2},
    {"float", NUMBER_FLOAT, 4},
};

static SimChannelType parse_channel_type(const char **text) {
    for (size_t i = 0; i < COUNT_OF(channel_types); i++)
        if (skip(text, channel_types[i].name))
            return SIM_TYPE_SNORM_INT8 + i;
    fail("expected a channel type, such as 'float' or 'unorm_int8', at '%s'", *text);
}

static AmdilImageType parse_size(const char **text, AmdilImageType type, SimImage *image) {
    uint32_t size[3] = {1, 1, 1}, count = 0;
    do
        size[count++] = parse_count(text, DATA_LIMIT);
    while (count < 3 && skip(text, "x"));
    bool layers_second = type == AMDIL_IMAGE_1D_ARRAY && count == 2;
    image->width = size[0];
    image->height = size[layers_second ? 2 : 1];
    image->depth = size[layers_second ? 1 : 2];
    return count == 1 ? AMDIL_IMAGE_1D : count == 2 ? AMDIL_IMAGE_2D : AMDIL_IMAGE_3D;
}

static Data parse_texels(Arena *arena, const char *text, const SimImage *image) {
    uint64_t bytes = amdil_sim_texel_bytes(image->format);
    if (!bytes)
        fail("OpenCL has no image of that channel order and type");
    uint64_t plane = (uint64_t)image->width * image->height;
    bytes *= plane > DATA_LIMIT || plane * image->depth > DATA_LIMIT ? DATA_LIMIT + 1ULL
                                                                     : plane * image->depth;
    unsigned index = image->format.type - SIM_TYPE_SNORM_INT8;
    Type type = {channel_types[index].kind, channel_types[index].bytes, 1};
    if (!skip(&text, ":")) {
        expect_end(text);
        return zeroed_data(arena, type, bytes);
    }
    Data data = parse_data(arena, type, text);
    if (data.bytes.count != bytes)
        fail("the image has %llu bytes, but %u are given", (unsigned long long)bytes,
             data.bytes.count);
    return data;
}

bool parse_image(Arena *arena, const char *text, AmdilImageType type, const SimImage *first,
                 Argument *argument) {
    SimImage *image = &argument->given.image;
    AmdilImageType implied = AMDIL_IMAGE_2D;
    if (skip(&text, "@")) {
        argument->data = read_png(arena, text, image);
    } else {
        if (!skip(&text, "same")) {
            implied = parse_size(&text, type, image);
            image->format = (SimFormat){SIM_ORDER_RGBA, SIM_TYPE_UNORM_INT8};
        } else if (first) {
            *image = *first;
            implied = first->type;
        } else {
            fail("'same' needs another image whose size is given");
        }
        if (skip(&text, ":")) {
            image->format.order = parse_order(&text);
            image->format.type = parse_channel_type(&text);
        }
        argument->data = parse_texels(arena, text, image);
    }
    image->type = type ? type : implied;
    image->data = argument->data.bytes.items;
    return *text;
}

uint32_t parse_sampler(const char *text) {
    static const struct {
        const char *name;
        uint32_t bits, replaced;
    } flags[] = {
        {"normalized", AMDIL_SAMPLER_NORMALIZED, 0},
        {"unnormalized", 0, AMDIL_SAMPLER_NORMALIZED},
        {"linear", AMDIL_SAMPLER_LINEAR, AMDIL_SAMPLER_NEAREST},
        {"nearest", AMDIL_SAMPLER_NEAREST, AMDIL_SAMPLER_LINEAR},
        {"none", AMDIL_SAMPLER_ADDRESS_NONE, AMDIL_SAMPLER_ADDRESS_MASK},
        {"clamp-to-edge", AMDIL_SAMPLER_CLAMP_TO_EDGE, AMDIL_SAMPLER_ADDRESS_MASK},
        {"clamp", AMDIL_SAMPLER_CLAMP, AMDIL_SAMPLER_ADDRESS_MASK},
        {"repeat", AMDIL_SAMPLER_REPEAT, AMDIL_SAMPLER_ADDRESS_MASK},
        {"mirrored-repeat", AMDIL_SAMPLER_MIRRORED_REPEAT, AMDIL_SAMPLER_ADDRESS_MASK},
    };
    uint32_t bits = AMDIL_SAMPLER_NEAREST;
    while (*text) {
        size_t i = 0;
        while (i < COUNT_OF(flags) && !skip(&text, flags[i].name))
            i++;
        if (i == COUNT_OF(flags))
            fail("expected a sampler flag at '%s'", text);
        bits = (bits & ~flags[i].replaced) | flags[i].bits;
        skip(&text, ",");
    }
    return bits;
}

bool parse_image_type(const char **text, AmdilImageType *type) {
    static const char *const names[] = {
        "image:",   "image1d:",       "image1d_buffer:", "image1d_array:",
        "image2d:", "image2d_array:", "image3d:"};
    for (*type = AMDIL_IMAGE_NONE; *type <= AMDIL_IMAGE_3D; ++*type)
        if (skip(text, names[*type]))
            return true;
    return false;
}

/* ---- Words ---- */

static bool parse_pointer(Run *run, const char *text, Argument *all, Argument *argument) {
    Arena *arena = &run->arena;
    Type type;
    if (skip(&text, "in:")) {
        argument->data = parse_typed_data(arena, text);
    } else if (skip(&text, "inout:")) {
        argument->data = parse_typed_data(arena, text);
        argument->is_output = true;
    } else if (skip(&text, "out:")) {
        if (!parse_type(&text, &type))
            fail("expected a type and a count, such as 'int:64', at '%s'", text);
        argument->data =
            zeroed_data(arena, type, parse_count(&text, DATA_LIMIT) * type.bytes * type.width);
        argument->is_output = true;
        expect_end(text);
    } else if (skip(&text, "alias:")) {
        argument->aliased = &all[parse_count(&text, run->arguments.count - 1)];
        argument->given.pointer = skip(&text, "+") ? parse_count(&text, DATA_LIMIT) : 0;
        expect_end(text);
    } else {
        return !strcmp(text, "null");
    }
    return true;
}

static void parse_argument(Run *run, uint32_t index, Argument *all, const SimImage *first_image) {
    const AmdilKernel *described = run->entry->description;
    const char *text = run->arguments.items[index];
    Argument *argument = &all[index];
    AmdilArg *inferred = &argument->inferred;
    AmdilImageType image_type;
    *inferred = (AmdilArg){.name = "", .type_name = "", .size = 4, .alignment = 16};
    if (parse_image_type(&text, &image_type)) {
        if (!image_type && described)
            image_type = described->args[index].image_type;
        bool filled = parse_image(&run->arena, text, image_type, first_image, argument);
        inferred->kind = AMDIL_ARG_IMAGE;
        inferred->size = run->upstream ? 4 : 24;
        inferred->access = described ? described->args[index].access
                           : filled  ? AMDIL_ACCESS_READ
                                     : AMDIL_ACCESS_WRITE;
        argument->is_output = inferred->access == AMDIL_ACCESS_WRITE;
    } else if (skip(&text, "sampler:")) {
        inferred->kind = AMDIL_ARG_SAMPLER;
        argument->given.sampler = parse_sampler(text);
    } else if (skip(&text, "local:")) {
        inferred->kind = AMDIL_ARG_LOCAL;
        argument->given.local_bytes = parse_count(&text, DATA_LIMIT);
        expect_end(text);
    } else if (parse_pointer(run, text, all, argument)) {
        inferred->kind = AMDIL_ARG_GLOBAL;
    } else {
        argument->data = parse_typed_data(&run->arena, text);
        inferred->kind = AMDIL_ARG_VALUE;
        inferred->alignment = argument->data.alignment;
        inferred->size =
            argument->data.bytes.count + -argument->data.bytes.count % inferred->alignment;
    }
}

static bool copies_size(const char *word) {
    AmdilImageType type;
    return parse_image_type(&word, &type) && skip(&word, "same");
}

Argument *parse_arguments(Run *run) {
    Argument *all = ARENA_NEW(&run->arena, Argument, run->arguments.count);
    const SimImage *first_image = NULL;
    for (unsigned copying = 0; copying < 2; copying++) {
        for (uint32_t i = 0; i < run->arguments.count; i++) {
            if (copies_size(run->arguments.items[i]) != copying)
                continue;
            parse_argument(run, i, all, first_image);
            if (!first_image && all[i].inferred.kind == AMDIL_ARG_IMAGE)
                first_image = &all[i].given.image;
        }
    }
    return all;
}

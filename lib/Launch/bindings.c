/* Turns a dispatch's bindings into fetch resources, RATs and samplers. Every surface is linear. An
 * image's format must be one of OpenCL 1.2's, other than the padded orders. */
#include "Launch/packets.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <sys/param.h>

enum {
    RATS = REG_CB_COLOR_BASE_COUNT + REG_CB_COLOR8_BASE_COUNT,
    PITCH_TEXELS = 64,
    MAX_PITCH_TEXELS = 16384,
};

uint32_t amdil_card_row_pitch(uint32_t width, uint32_t texel_bytes) {
    return roundup(width * texel_bytes, MAX(PITCH_TEXELS * texel_bytes, STREAM_ALIGNMENT));
}

/* ---- Formats ---- */

typedef struct {
    uint8_t data;   /* An AmdilDataFormat. */
    uint8_t number; /* NUMBER_*. */
    uint8_t bytes;
    uint8_t swap;      /* How a RAT takes red, green, blue and alpha to memory, */
    uint8_t select[4]; /* and where a fetch finds them. */
} Format;

#define IN_ORDER {SEL_X, SEL_Y, SEL_Z, SEL_W}
#define SIZES(bits, suffix)                                                                        \
    {[1] = AMDIL_DATA_##bits##suffix,                                                              \
     [2] = AMDIL_DATA_##bits##_##bits##suffix,                                                     \
     [4] = AMDIL_DATA_##bits##_##bits##_##bits##_##bits##suffix}

static Format hardware_format(AmdilImageFormat format) {
    static const struct {
        uint8_t channels, swap, select[4];
    } orders[] = {
#define ORDER(name) [CL_##name - CL_R]
        ORDER(R) = {1, SWAP_STD, {SEL_X, SEL_0, SEL_0, SEL_1}},
        ORDER(A) = {1, SWAP_ALT_REV, {SEL_0, SEL_0, SEL_0, SEL_X}},
        ORDER(RG) = {2, SWAP_STD, {SEL_X, SEL_Y, SEL_0, SEL_1}},
        ORDER(RA) = {2, SWAP_ALT, {SEL_X, SEL_0, SEL_0, SEL_Y}},
        ORDER(RGB) = {1, SWAP_ALT, {SEL_Z, SEL_Y, SEL_X, SEL_1}}, /* Packed in one. */
        ORDER(RGBA) = {4, SWAP_STD, IN_ORDER},
        ORDER(BGRA) = {4, SWAP_ALT, {SEL_Z, SEL_Y, SEL_X, SEL_W}},
        ORDER(ARGB) = {4, SWAP_ALT_REV, {SEL_Y, SEL_Z, SEL_W, SEL_X}},
        ORDER(INTENSITY) = {1, SWAP_STD, {SEL_X, SEL_X, SEL_X, SEL_X}},
        ORDER(LUMINANCE) = {1, SWAP_STD, {SEL_X, SEL_X, SEL_X, SEL_1}},
    };
    static const struct {
        uint8_t bytes, number, data[5]; /* By the number of channels. */
    } types[] = {
#define TYPE(name) [CL_##name - CL_SNORM_INT8]
        TYPE(SNORM_INT8) = {1, NUMBER_SNORM, SIZES(8, )},
        TYPE(SNORM_INT16) = {2, NUMBER_SNORM, SIZES(16, )},
        TYPE(UNORM_INT8) = {1, NUMBER_UNORM, SIZES(8, )},
        TYPE(UNORM_INT16) = {2, NUMBER_UNORM, SIZES(16, )},
        TYPE(UNORM_SHORT_565) = {2, NUMBER_UNORM, {[1] = AMDIL_DATA_5_6_5}},
        TYPE(UNORM_SHORT_555) = {2, NUMBER_UNORM, {[1] = AMDIL_DATA_1_5_5_5}},
        TYPE(UNORM_INT_101010) = {4, NUMBER_UNORM, {[1] = AMDIL_DATA_2_10_10_10}},
        TYPE(SIGNED_INT8) = {1, NUMBER_SINT, SIZES(8, )},
        TYPE(SIGNED_INT16) = {2, NUMBER_SINT, SIZES(16, )},
        TYPE(SIGNED_INT32) = {4, NUMBER_SINT, SIZES(32, )},
        TYPE(UNSIGNED_INT8) = {1, NUMBER_UINT, SIZES(8, )},
        TYPE(UNSIGNED_INT16) = {2, NUMBER_UINT, SIZES(16, )},
        TYPE(UNSIGNED_INT32) = {4, NUMBER_UINT, SIZES(32, )},
        TYPE(HALF_FLOAT) = {2, NUMBER_FLOAT, SIZES(16, _FLOAT)},
        TYPE(FLOAT) = {4, NUMBER_FLOAT, SIZES(32, _FLOAT)},
#undef TYPE
#undef ORDER
    };
    typeof(*orders) order = orders[format.order - CL_R];
    typeof(*types) type = types[format.type - CL_SNORM_INT8];
    return (Format){type.data[order.channels],
                    type.number,
                    type.bytes * order.channels,
                    format.type == CL_UNORM_SHORT_565 ? SWAP_STD_REV : order.swap,
                    {order.select[0], order.select[1], order.select[2], order.select[3]}};
}

static bool is_integer(Format format) {
    return format.number == NUMBER_UINT || format.number == NUMBER_SINT;
}

static bool is_signed(Format format) {
    return format.number == NUMBER_SNORM || format.number == NUMBER_SINT;
}

static void write_selects(uint32_t *words, CommandField first, Format format) {
    for (unsigned i = 0; i < 4; i++)
        write_field(words, later_field(first, i), format.select[i]);
}

/* What a binding other than a sampler holds. A buffer's texels are its elements. */
typedef struct {
    Region region;
    Format format;
    AmdilImageType type;
    uint32_t width, height, depth;
} Surface;

static Surface image_surface(const AmdilImage *image) {
    Surface surface = {*(const Region *)image->data,
                       hardware_format(image->format),
                       image->type,
                       image->width,
                       1,
                       1};
    if (image->type >= AMDIL_IMAGE_2D)
        surface.height = image->height;
    if (image->type == AMDIL_IMAGE_1D_ARRAY || image->type > AMDIL_IMAGE_2D)
        surface.depth = image->depth;
    return surface;
}

/* With a stride of 1, each fetch brings its own format. */
static Surface bound_surface(const AmdilBinding *binding, const DispatchRegions *regions) {
    static const Format by_stride[] = {
        [1] = {0, NUMBER_UNORM, 1, SWAP_STD, IN_ORDER},
        [4] = {AMDIL_DATA_32, NUMBER_UINT, 4, SWAP_STD, IN_ORDER},
        [8] = {AMDIL_DATA_32_32_FLOAT, NUMBER_FLOAT, 8, SWAP_STD, IN_ORDER},
        [16] = {AMDIL_DATA_32_32_32_32_FLOAT, NUMBER_FLOAT, 16, SWAP_STD, IN_ORDER},
    };
    if (binding->what == AMDIL_BOUND_IMAGE)
        return image_surface(binding->image);
    Region region = binding->what == AMDIL_BOUND_CONSTANTS ? regions->constants
                    : binding->what == AMDIL_BOUND_POOL    ? regions->pool
                    : binding->what == AMDIL_BOUND_TEXT    ? regions->text
                                                           : regions->results;
    if (binding->bytes) {
        region.offset += binding->offset;
        region.size = binding->bytes;
    }
    return (Surface){
        region, by_stride[binding->stride], AMDIL_IMAGE_1D_BUFFER, region.size / binding->stride, 1,
        1};
}

static uint32_t pitch_texels(const Surface *surface) {
    uint32_t bytes = surface->format.bytes;
    return amdil_card_row_pitch(MIN(surface->width, MAX_PITCH_TEXELS), bytes) / bytes;
}

/* ---- Fetch resources ---- */

static void describe_buffer(const Surface *surface, bool uncached, uint32_t *words) {
    Format format = surface->format;
    write_field(words, BUFFER_BASE_ADDRESS, surface->region.offset);
    write_field(words, BUFFER_SIZE, surface->width * format.bytes - 1);
    write_field(words, BUFFER_STRIDE, format.bytes);
    write_field(words, BUFFER_DATA_FORMAT, format.data);
    write_field(words, BUFFER_NUM_FORMAT_ALL,
                is_integer(format) ? NUM_FORMAT_INT : NUM_FORMAT_NORM);
    write_field(words, BUFFER_FORMAT_COMP_ALL, is_signed(format));
    write_field(words, BUFFER_UNCACHED, uncached);
    write_selects(words, BUFFER_DST_SEL_X, format);
    write_field(words, BUFFER_NUM_ELEMENTS, surface->width);
    write_field(words, BUFFER_TYPE, RESOURCE_IS_BUFFER);
}

static void describe_texture(const Stream *stream, const Surface *surface, uint32_t *words) {
    static const uint8_t dimensions[] = {[AMDIL_IMAGE_1D] = DIM_1D,
                                         [AMDIL_IMAGE_1D_ARRAY] = DIM_1D_ARRAY,
                                         [AMDIL_IMAGE_2D] = DIM_2D,
                                         [AMDIL_IMAGE_2D_ARRAY] = DIM_2D_ARRAY,
                                         [AMDIL_IMAGE_3D] = DIM_3D};
    Format format = surface->format;
    write_field(words, TEXTURE_DIM, dimensions[surface->type]);
    write_field(words, TEXTURE_CAYMAN_NON_DISP_TILING_ORDER,
                is_cayman(stream) && format.bytes == 16);
    write_field(words, TEXTURE_PITCH, pitch_texels(surface) / TILE_SIDE - 1);
    write_field(words, TEXTURE_WIDTH, surface->width - 1);
    write_field(words, TEXTURE_HEIGHT, surface->height - 1);
    write_field(words, TEXTURE_DEPTH, surface->depth - 1);
    write_field(words, TEXTURE_ARRAY_MODE, ARRAY_LINEAR_ALIGNED);
    write_field(words, TEXTURE_BASE_ADDRESS, surface->region.offset / STREAM_ALIGNMENT);
    write_field(words, TEXTURE_MIP_ADDRESS, surface->region.offset / STREAM_ALIGNMENT);
    for (unsigned i = 0; i < 4; i++)
        write_field(words, later_field(TEXTURE_FORMAT_COMP_X, i), is_signed(format));
    write_field(words, TEXTURE_NUM_FORMAT_ALL,
                is_integer(format) ? NUM_FORMAT_INT : NUM_FORMAT_NORM);
    write_selects(words, TEXTURE_DST_SEL_X, format);
    write_field(words, TEXTURE_LAST_ARRAY,
                surface->type == AMDIL_IMAGE_3D ? 0 : surface->depth - 1);
    write_field(words, TEXTURE_DATA_FORMAT, format.data);
    write_field(words, TEXTURE_TYPE, RESOURCE_IS_TEXTURE);
}

static void put_resource(Stream *stream, const AmdilBinding *binding, Surface surface) {
    uint32_t words[BUFFER_WORDS] = {0}, slot = FIRST_RESOURCE_COMPUTE + binding->slot;
    bool is_buffer = surface.type == AMDIL_IMAGE_1D_BUFFER;
    if (is_buffer)
        describe_buffer(&surface, binding->uncached, words);
    else
        describe_texture(stream, &surface, words);
    amdil_put_registers(stream, SET_RESOURCE_FIRST + slot * sizeof words, words, BUFFER_WORDS);
    amdil_put_relocation(stream, surface.region);
    if (!is_buffer) /* For its further levels, though it has none. */
        amdil_put_relocation(stream, surface.region);
}

/* ---- RATs ---- */

static uint32_t rat_information(const Surface *surface) {
    static const uint8_t types[] = {
        [AMDIL_IMAGE_1D_BUFFER] = RAT_IS_BUFFER,  [AMDIL_IMAGE_1D] = RAT_IS_1D,
        [AMDIL_IMAGE_1D_ARRAY] = RAT_IS_1D_ARRAY, [AMDIL_IMAGE_2D] = RAT_IS_2D,
        [AMDIL_IMAGE_2D_ARRAY] = RAT_IS_2D_ARRAY, [AMDIL_IMAGE_3D] = RAT_IS_3D};
    Format format = surface->format;
    bool is_buffer = surface->type == AMDIL_IMAGE_1D_BUFFER;
    bool bypasses = is_buffer || is_integer(format);
    return in_field(CB_COLOR_INFO_FORMAT, format.data) |
           in_field(CB_COLOR_INFO_ARRAY_MODE, ARRAY_LINEAR_ALIGNED) |
           in_field(CB_COLOR_INFO_NUMBER_TYPE, format.number) |
           in_field(CB_COLOR_INFO_COMP_SWAP, format.swap) |
           in_field(CB_COLOR_INFO_BLEND_CLAMP, !bypasses && format.number != NUMBER_FLOAT) |
           in_field(CB_COLOR_INFO_BLEND_BYPASS, bypasses) |
           in_field(CB_COLOR_INFO_SIMPLE_FLOAT, !is_buffer) | field_mask(CB_COLOR_INFO_RAT) |
           in_field(CB_COLOR_INFO_RESOURCE_TYPE, types[surface->type]);
}

/* Only the pool's RAT returns values, so all can name one return buffer. */
static void put_rat(Stream *stream, uint32_t number, Surface surface, Region results) {
    uint32_t pitch = pitch_texels(&surface);
    uint32_t tiles =
        surface.type == AMDIL_IMAGE_1D_BUFFER ? 1 : pitch * surface.height / TILE_SIDE / TILE_SIDE;
    amdil_put_registers(
        stream, amdil_color_register(REG_CB_COLOR_BASE, number),
        WORDS(surface.region.offset / STREAM_ALIGNMENT, pitch / TILE_SIDE - 1, tiles - 1,
              in_field(CB_COLOR_VIEW_SLICE_MAX, surface.depth - 1), rat_information(&surface),
              field_mask(CB_COLOR_ATTRIB_NON_DISP_TILING_ORDER),
              (surface.width - 1) | in_field(CB_COLOR_DIM_HEIGHT_MAX, surface.height - 1)));
    amdil_put_relocation(stream, surface.region);
    amdil_put_relocation(stream, surface.region); /* For the attributes. */
    amdil_put_registers(stream, REG_CB_IMMED_BASE + 4 * number,
                        WORDS(results.offset / STREAM_ALIGNMENT));
    amdil_put_relocation(stream, results);
}

static void enable_rats(Stream *stream, uint32_t bound) {
    uint32_t channels = 0;
    for (unsigned number = 0; number < RATS; number++) {
        if (!(bound >> number & 1))
            amdil_put_registers(stream, amdil_color_register(REG_CB_COLOR_INFO, number), WORDS(0));
        else if (number < REG_CB_COLOR_BASE_COUNT)
            channels |= 15U << 4 * number;
    }
    SET(stream, CB_TARGET_MASK, channels);
}

/* ---- Samplers ---- */

static uint32_t clamp_mode(uint32_t bits) {
    switch (bits & AMDIL_SAMPLER_ADDRESS_MASK) {
    case AMDIL_SAMPLER_CLAMP: return CLAMP_BORDER;
    case AMDIL_SAMPLER_REPEAT: return CLAMP_WRAP;
    case AMDIL_SAMPLER_MIRRORED_REPEAT: return CLAMP_MIRROR;
    default: return CLAMP_LAST_TEXEL;
    }
}

/* The border is zeros, to which a format without alpha adds its 1. */
static void put_sampler(Stream *stream, uint32_t number, uint32_t bits) {
    uint32_t words[SAMPLER_WORDS] = {0}, slot = FIRST_SAMPLER_COMPUTE + number;
    uint32_t filter = bits & AMDIL_SAMPLER_LINEAR ? XY_FILTER_BILINEAR : XY_FILTER_POINT;
    for (unsigned axis = 0; axis < 3; axis++)
        write_field(words, later_field(SAMPLER_CLAMP_X, axis), clamp_mode(bits));
    write_field(words, SAMPLER_XY_MAG_FILTER, filter);
    write_field(words, SAMPLER_XY_MIN_FILTER, filter);
    write_field(words, SAMPLER_TRUNCATE_COORD, filter == XY_FILTER_POINT);
    write_field(words, SAMPLER_DISABLE_CUBE_WRAP, true);
    write_field(words, SAMPLER_TYPE, true);
    amdil_put_registers(stream, SET_SAMPLER_FIRST + slot * sizeof words, words, SAMPLER_WORDS);
}

/* ---- Constant buffers ---- */

void amdil_put_constant_buffer(Stream *stream, uint32_t number, Region region) {
    amdil_put_registers(stream, REG_SQ_ALU_CONST_BUFFER_SIZE_LS + 4 * number,
                        WORDS(howmany(region.size, STREAM_ALIGNMENT)));
    amdil_put_registers(stream, REG_SQ_ALU_CONST_CACHE_LS + 4 * number,
                        WORDS(region.offset / STREAM_ALIGNMENT));
    amdil_put_relocation(stream, region);
}

static void put_window(Stream *stream, const AmdilBinding *binding,
                       const DispatchRegions *regions) {
    Region window = binding->what == AMDIL_BOUND_CONSTANTS ? regions->constants : regions->pool;
    window.offset += binding->offset;
    window.size = binding->bytes;
    amdil_put_constant_buffer(stream, binding->slot, window);
}

void amdil_put_bindings(Stream *stream, const AmdilDispatch *dispatch,
                        const DispatchRegions *regions) {
    uint32_t rats = 0;
    for (uint32_t i = 0; i < dispatch->binding_count; i++) {
        const AmdilBinding *binding = &dispatch->bindings[i];
        switch (binding->unit) {
        case AMDIL_UNIT_SAMPLER: put_sampler(stream, binding->slot, binding->sampler); break;
        case AMDIL_UNIT_CONSTANTS: put_window(stream, binding, regions); break;
        case AMDIL_UNIT_FETCH:
            put_resource(stream, binding, bound_surface(binding, regions));
            break;
        case AMDIL_UNIT_RAT:
            put_rat(stream, binding->slot, bound_surface(binding, regions), regions->results);
            rats |= 1U << binding->slot;
            break;
        }
    }
    enable_rats(stream, rats);
}

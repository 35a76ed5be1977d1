/* Reads resources, colour buffers and samplers from their registers, into the simulator's terms.
 * An image that comes from here lies wholly within its buffer. */
#include "Card/processor.h"

#include "ISA/evaluate.h"

#include <sys/param.h>

enum { LINEAR_PITCH_TEXELS = 64, LINEAR_PITCH_BYTES = 256 };

static const uint8_t in_order[4] = {SEL_X, SEL_Y, SEL_Z, SEL_W};

/* ---- Formats ---- */

static TexelLayout known_layout(Processor *processor, uint32_t format, TexelNumber number,
                                const uint8_t select[4]) {
    TexelLayout layout = sim_hardware_layout(format, number, select);
    if (!layout.bytes)
        card_fail(processor, "unsupported", "data format %u is not modelled with these numbers",
                  format);
    return layout;
}

static TexelNumber fetched_number(uint32_t num_format, bool is_signed) {
    if (num_format == NUM_FORMAT_NORM)
        return is_signed ? TEXEL_SNORM : TEXEL_UNORM;
    if (num_format == NUM_FORMAT_INT)
        return is_signed ? TEXEL_SINT : TEXEL_UINT;
    return TEXEL_SCALED;
}

static void read_selects(Processor *processor, const uint32_t *words, CommandField first,
                         uint8_t select[4]) {
    for (unsigned i = 0; i < 4; i++) {
        select[i] = read_field(words, later_field(first, i));
        if (select[i] > SEL_1)
            card_fail(processor, "bad-state", "a resource's DST_SEL is %u", select[i]);
    }
}

static TexelLayout color_layout(Processor *processor, uint32_t info) {
    enum { R, G, B, A };
    /* By COMP_SWAP and the number of channels: which of the shader's goes to each in memory. */
    static const uint8_t sources[4][4][4] = {
        [SWAP_STD] = {{R}, {R, G}, {R, G, B}, {R, G, B, A}},
        [SWAP_ALT] = {{G}, {R, A}, {R, G, A}, {B, G, R, A}},
        [SWAP_STD_REV] = {{B}, {G, R}, {B, G, R}, {A, B, G, R}},
        [SWAP_ALT_REV] = {{A}, {A, R}, {A, G, R}, {A, R, G, B}},
    };
    static const TexelNumber numbers[8] = {[NUMBER_UNORM] = TEXEL_UNORM,
                                           [NUMBER_SNORM] = TEXEL_SNORM,
                                           [NUMBER_UINT] = TEXEL_UINT,
                                           [NUMBER_SINT] = TEXEL_SINT,
                                           [NUMBER_FLOAT] = TEXEL_FLOAT};
    uint32_t format = field_of(info, CB_COLOR_INFO_FORMAT);
    TexelNumber number = numbers[field_of(info, CB_COLOR_INFO_NUMBER_TYPE)];
    if (field_of(info, CB_COLOR_INFO_ENDIAN) || field_of(info, CB_COLOR_INFO_FAST_CLEAR) ||
        field_of(info, CB_COLOR_INFO_COMPRESSION) || number == TEXEL_SCALED)
        card_unsupported(processor, "a swapped, compressed or sRGB colour buffer");
    unsigned count = known_layout(processor, format, number, in_order).channel_count;
    uint8_t select[4] = {SEL_0, SEL_0, SEL_0, SEL_1};
    for (unsigned i = 0; i < count; i++)
        select[sources[field_of(info, CB_COLOR_INFO_COMP_SWAP)][count - 1][i]] = i;
    return known_layout(processor, format, number, select);
}

/* ---- Surfaces ---- */

typedef struct {
    const Register *base;
    uint32_t array_mode;
    uint64_t pitch, slice; /* In texels. */
    uint64_t skipped;      /* The bytes before the first texel. */
} Surface;

/* Tiling only permutes a surface's texels, so the card keeps every surface in rows. */
static void check_array_mode(Processor *processor, Surface surface, uint32_t texel_bytes) {
    uint32_t mode = surface.array_mode;
    uint32_t unit = MAX(LINEAR_PITCH_TEXELS, LINEAR_PITCH_BYTES / texel_bytes);
    if (mode == ARRAY_LINEAR_ALIGNED && surface.pitch % unit)
        card_fail(processor, "bad-state", "an aligned surface's pitch is no multiple of %u", unit);
    if (mode > ARRAY_LINEAR_ALIGNED &&
        (processor->options->strict ||
         (mode != ARRAY_1D_TILED_THIN1 && mode != ARRAY_2D_TILED_THIN1)))
        card_unsupported(processor, "this tiling");
}

static Bound bind_surface(Processor *processor, Image image, Surface surface, const char *what) {
    uint32_t bytes = image.layout.bytes;
    check_array_mode(processor, surface, bytes);
    if (image.size[0] > surface.pitch ||
        (image.size[2] > 1 && image.size[1] * surface.pitch > surface.slice))
        card_fail(processor, "bad-state", "%s is larger than its pitch or its slice", what);
    image.pitch[0] = bytes;
    image.pitch[1] = surface.pitch * bytes;
    image.pitch[2] = surface.slice * bytes;
    Span span = card_base(surface.base, bytes);
    span.offset += surface.skipped;
    for (unsigned axis = 0; axis < 3; axis++)
        span.size += (image.size[axis] - 1) * image.pitch[axis];
    image.data = card_bytes(processor, span, what);
    return (Bound){{.image = image}, span};
}

static Image buffer_image(Processor *processor, Span span, TexelLayout layout, uint32_t stride) {
    uint32_t count = span.size < layout.bytes ? 0 : (span.size - layout.bytes) / stride + 1;
    return (Image){card_bytes(processor, span, "a buffer"),
                   AMDIL_IMAGE_1D_BUFFER,
                   layout,
                   {count, 1, 1},
                   {stride}};
}

static SimWindow shared_window(const Processor *processor, Span span, uint32_t stride) {
    return (SimWindow){.kind = SIM_WINDOW_SHARED,
                       .address = processor->addresses[span.buffer] + span.offset,
                       .size = span.size,
                       .stride = stride};
}

/* Linux shortens a buffer resource to fit its buffer, and Mesa's RATs count bytes for elements. */
static Span fitted(Processor *processor, Span span) {
    span.size = MIN(span.size, card_room(processor, span));
    card_check_span(processor, span, "a buffer");
    return span;
}

/* ---- Resources ---- */

static Bound bind_buffer(Processor *processor, const uint32_t *words, const Register *base) {
    uint64_t offset = base->value | (uint64_t)read_field(words, BUFFER_BASE_ADDRESS_HI) << 32;
    Span span =
        fitted(processor, (Span){base->buffer - 1, offset, read_field(words, BUFFER_SIZE) + 1ULL});
    uint32_t stride = read_field(words, BUFFER_STRIDE);
    if (read_field(words, BUFFER_ENDIAN_SWAP) || read_field(words, BUFFER_CLAMP_X) || !stride)
        card_unsupported(processor, "a buffer with swapped bytes, NaNs beyond it or no stride");
    SimResource resource = {.window = shared_window(processor, span, stride)};
    SimWindow *window = &resource.window;
    window->uncached = read_field(words, BUFFER_UNCACHED);
    window->elements = read_field(words, BUFFER_NUM_ELEMENTS);
    read_selects(processor, words, BUFFER_DST_SEL_X, window->select);
    window->swizzles = memcmp(window->select, in_order, sizeof in_order) != 0;
    uint32_t format = read_field(words, BUFFER_DATA_FORMAT);
    /* An image would have to lie within one part of the pool. */
    window->holds_dword = format == AMDIL_DATA_32 && !window->swizzles &&
                          !processor->submission->buffers[span.buffer].data;
    if (format && !window->holds_dword) {
        TexelNumber number = fetched_number(read_field(words, BUFFER_NUM_FORMAT_ALL),
                                            read_field(words, BUFFER_FORMAT_COMP_ALL));
        TexelLayout layout = known_layout(processor, format, number, window->select);
        window->holds_vec4 = layout.bytes == 16;
        resource.image = buffer_image(processor, span, layout, stride);
    }
    return (Bound){resource, span};
}

static TexelLayout texture_layout(Processor *processor, const uint32_t *words) {
    uint8_t select[4];
    read_selects(processor, words, TEXTURE_DST_SEL_X, select);
    uint32_t sign = read_field(words, TEXTURE_FORMAT_COMP_X);
    TexelLayout layout =
        known_layout(processor, read_field(words, TEXTURE_DATA_FORMAT),
                     fetched_number(read_field(words, TEXTURE_NUM_FORMAT_ALL), sign), select);
    for (unsigned i = 0; i < layout.channel_count; i++)
        if (read_field(words, later_field(TEXTURE_FORMAT_COMP_X, i)) != sign || sign > COMP_SIGNED)
            card_unsupported(processor, "a texture with mixed or biased channels");
    if (read_field(words, TEXTURE_ENDIAN_SWAP) || read_field(words, TEXTURE_FORCE_DEGAMMA) ||
        read_field(words, TEXTURE_INTERLACED) ||
        (read_field(words, TEXTURE_SRF_MODE_ALL) && sign && !layout.is_integer))
        card_unsupported(processor, "a swapped, sRGB or interlaced texture, or one without zero");
    return layout;
}

/* A slice of a tiled texture has whole tiles, or whole groups of them. */
static uint32_t row_alignment(const uint32_t *words) {
    uint32_t mode = read_field(words, TEXTURE_ARRAY_MODE);
    if (mode != ARRAY_2D_TILED_THIN1)
        return mode == ARRAY_1D_TILED_THIN1 ? TILE_SIDE : 1;
    uint32_t banks = 2U << read_field(words, TEXTURE_NUM_BANKS);
    return (TILE_SIDE * banks << read_field(words, TEXTURE_BANK_HEIGHT)) >>
           read_field(words, TEXTURE_MACRO_TILE_ASPECT);
}

static Bound bind_texture(Processor *processor, const uint32_t *words, const Register *base) {
    static const AmdilImageType types[8] = {[DIM_1D] = AMDIL_IMAGE_1D,
                                            [DIM_2D] = AMDIL_IMAGE_2D,
                                            [DIM_3D] = AMDIL_IMAGE_3D,
                                            [DIM_1D_ARRAY] = AMDIL_IMAGE_1D_ARRAY,
                                            [DIM_2D_ARRAY] = AMDIL_IMAGE_2D_ARRAY};
    Image image = {.type = types[read_field(words, TEXTURE_DIM)],
                   .layout = texture_layout(processor, words),
                   .size = {read_field(words, TEXTURE_WIDTH) + 1, 1, 1}};
    if (!image.type)
        card_unsupported(processor, "a cube map or a multisampled texture");
    if (read_field(words, TEXTURE_BASE_LEVEL) || read_field(words, TEXTURE_LAST_LEVEL))
        card_unsupported(processor, "a texture with several levels");
    if (image.type >= AMDIL_IMAGE_2D)
        image.size[1] = read_field(words, TEXTURE_HEIGHT) + 1;
    Surface surface = {.base = base,
                       .array_mode = read_field(words, TEXTURE_ARRAY_MODE),
                       .pitch = (read_field(words, TEXTURE_PITCH) + 1ULL) * TILE_SIDE};
    surface.slice = surface.pitch * roundup(image.size[1], row_alignment(words));
    uint32_t first = read_field(words, TEXTURE_BASE_ARRAY),
             last = read_field(words, TEXTURE_LAST_ARRAY);
    if (image.type == AMDIL_IMAGE_3D) {
        image.size[2] = read_field(words, TEXTURE_DEPTH) + 1;
    } else if (image.type == AMDIL_IMAGE_1D_ARRAY || image.type == AMDIL_IMAGE_2D_ARRAY) {
        if (first > last || last > read_field(words, TEXTURE_DEPTH))
            card_fail(processor, "bad-state", "layers %u to %u are not in the texture", first,
                      last);
        image.size[2] = last - first + 1;
        surface.skipped = first * surface.slice * image.layout.bytes;
    }
    return bind_surface(processor, image, surface, "a texture");
}

uint32_t card_resource_address(unsigned slot) {
    return SET_RESOURCE_FIRST + 4 * BUFFER_WORDS * slot;
}

Bound card_resource(Processor *processor, unsigned slot) {
    uint32_t words[BUFFER_WORDS], address = card_resource_address(slot);
    card_values(processor, address, BUFFER_WORDS, words);
    if (read_field(words, BUFFER_TYPE) == RESOURCE_IS_BUFFER)
        return bind_buffer(processor, words,
                           card_register(processor, address + 4 * BUFFER_BASE_ADDRESS.word));
    return bind_texture(processor, words,
                        card_register(processor, address + 4 * TEXTURE_BASE_ADDRESS.word));
}

/* ---- Colour buffers ---- */

static uint32_t color_value(Processor *processor, uint32_t first, unsigned number) {
    return card_value(processor, amdil_color_register(first, number));
}

static Bound bind_buffer_rat(Processor *processor, const Register *base, TexelLayout layout,
                             uint32_t last) {
    Span span = fitted(processor, card_base(base, (last + 1ULL) * layout.bytes));
    if (layout.bytes == 4 && layout.channel_count == 1 && layout.channel_of[0] == SEL_X)
        return (Bound){{.window = shared_window(processor, span, 4)}, span};
    return (Bound){{.image = buffer_image(processor, span, layout, layout.bytes)}, span};
}

static AmdilImageType rat_type(Processor *processor, uint32_t info, unsigned number) {
    static const AmdilImageType types[8] = {
        [RAT_IS_BUFFER] = AMDIL_IMAGE_1D_BUFFER,  [RAT_IS_1D] = AMDIL_IMAGE_1D,
        [RAT_IS_1D_ARRAY] = AMDIL_IMAGE_1D_ARRAY, [RAT_IS_2D] = AMDIL_IMAGE_2D,
        [RAT_IS_2D_ARRAY] = AMDIL_IMAGE_2D_ARRAY, [RAT_IS_3D] = AMDIL_IMAGE_3D};
    AmdilImageType type = types[field_of(info, CB_COLOR_INFO_RESOURCE_TYPE)];
    uint32_t attributes = color_value(processor, REG_CB_COLOR_ATTRIB, number);
    if (!type)
        card_unsupported(processor, "this type of RAT");
    if (type == AMDIL_IMAGE_1D_BUFFER &&
        (field_of(info, CB_COLOR_INFO_ARRAY_MODE) != ARRAY_LINEAR_ALIGNED ||
         !field_of(attributes, CB_COLOR_ATTRIB_NON_DISP_TILING_ORDER)))
        card_fail(processor, "bad-state",
                  "a buffer RAT must be LINEAR_ALIGNED, with NON_DISP_TILING_ORDER");
    return type;
}

Bound card_color_buffer(Processor *processor, unsigned number) {
    uint32_t info = color_value(processor, REG_CB_COLOR_INFO, number);
    uint32_t size = color_value(processor, REG_CB_COLOR_DIM, number);
    uint32_t view = color_value(processor, REG_CB_COLOR_VIEW, number);
    uint32_t pitch = color_value(processor, REG_CB_COLOR_PITCH, number);
    uint32_t slice = color_value(processor, REG_CB_COLOR_SLICE, number);
    Surface surface = {
        .base = card_register(processor, amdil_color_register(REG_CB_COLOR_BASE, number)),
        .array_mode = field_of(info, CB_COLOR_INFO_ARRAY_MODE),
        .pitch = (field_of(pitch, CB_COLOR_PITCH_TILE_MAX) + 1ULL) * TILE_SIDE,
        .slice = (field_of(slice, CB_COLOR_SLICE_TILE_MAX) + 1ULL) * TILE_SIDE * TILE_SIDE};
    Image image = {.type = field_of(info, CB_COLOR_INFO_RAT) ? rat_type(processor, info, number)
                                                             : AMDIL_IMAGE_2D,
                   .layout = color_layout(processor, info),
                   .size = {field_of(size, CB_COLOR_DIM_WIDTH_MAX) + 1,
                            field_of(size, CB_COLOR_DIM_HEIGHT_MAX) + 1, 1}};
    if (!field_of(info, CB_COLOR_INFO_RAT)) { /* Only the scissors bound a draw. */
        image.size[0] = surface.pitch;
        image.size[1] = MAX(surface.slice / surface.pitch, 1);
    }
    if (image.type == AMDIL_IMAGE_1D_BUFFER)
        return bind_buffer_rat(processor, surface.base, image.layout, size);
    uint32_t first = field_of(view, CB_COLOR_VIEW_SLICE_START);
    uint32_t last = field_of(view, CB_COLOR_VIEW_SLICE_MAX);
    /* An unaligned surface has the low byte of its address in place of a first slice. */
    bool unaligned = surface.array_mode == ARRAY_LINEAR_GENERAL;
    surface.skipped = unaligned ? first % BASE_UNIT : first * surface.slice * image.layout.bytes;
    first = unaligned ? 0 : first;
    if (first > last)
        card_fail(processor, "bad-state", "colour buffer %u has no slices", number);
    image.size[2] = last - first + 1;
    return bind_surface(processor, image, surface, "a colour buffer");
}

/* ---- Samplers ---- */

static uint8_t wrap_mode(Processor *processor, uint32_t clamp) {
    switch (clamp) {
    case CLAMP_WRAP: return AMDIL_SAMPLER_REPEAT;
    case CLAMP_MIRROR: return AMDIL_SAMPLER_MIRRORED_REPEAT;
    case CLAMP_LAST_TEXEL: return AMDIL_SAMPLER_CLAMP_TO_EDGE;
    case CLAMP_BORDER: return AMDIL_SAMPLER_CLAMP;
    default: card_unsupported(processor, "mirroring once, or clamping half way to the border");
    }
}

static void set_border(Processor *processor, SimSampler *sampler, uint32_t type, unsigned number) {
    if (type == BORDER_REGISTER && processor->borders_set[number] != 15)
        card_fail(processor, "unset-state", "sampler %u's border colour is not set", number);
    for (unsigned i = 0; i < 4; i++) {
        bool is_one = type == BORDER_OPAQUE_WHITE || (type == BORDER_OPAQUE_BLACK && i == 3);
        sampler->border[i] = type == BORDER_REGISTER ? processor->border_colors[number][i]
                             : is_one                ? FLOAT_ONE
                                                     : 0;
    }
}

const SimSampler *card_compute_sampler(Processor *processor, unsigned number) {
    uint32_t words[SAMPLER_WORDS];
    uint32_t address = SET_SAMPLER_FIRST + 4 * SAMPLER_WORDS * (FIRST_SAMPLER_COMPUTE + number);
    if (!card_is_set(processor, address))
        return NULL;
    card_values(processor, address, SAMPLER_WORDS, words);
    if (!read_field(words, SAMPLER_TYPE))
        return NULL;
    uint32_t filter = read_field(words, SAMPLER_XY_MAG_FILTER);
    uint32_t depth_filter = read_field(words, SAMPLER_Z_FILTER);
    SimSampler sampler = {
        /* Without a filter of its own, depth takes that of x and y, as Mesa expects. */
        .linear = {filter, filter, depth_filter ? depth_filter == Z_FILTER_LINEAR : filter},
        .minifies_apart = read_field(words, SAMPLER_XY_MIN_FILTER) != filter,
        .rounds = !read_field(words, SAMPLER_TRUNCATE_COORD),
        .passes = read_field(words, SAMPLER_DEPTH_COMPARE_FUNCTION)};
    if (filter > XY_FILTER_BILINEAR || read_field(words, SAMPLER_CHROMA_KEY) ||
        read_field(words, SAMPLER_MC_COORD_TRUNCATE) || read_field(words, SAMPLER_FORCE_DEGAMMA) ||
        (sampler.minifies_apart &&
         (read_field(words, SAMPLER_MIN_LOD) || read_field(words, SAMPLER_LOD_BIAS))))
        card_unsupported(processor, "this sampler's filter");
    for (unsigned axis = 0; axis < 3; axis++)
        sampler.wrap[axis] =
            wrap_mode(processor, read_field(words, later_field(SAMPLER_CLAMP_X, axis)));
    set_border(processor, &sampler, read_field(words, SAMPLER_BORDER_COLOR_TYPE), number);
    return arena_copy(&processor->arena, &sampler, sizeof sampler);
}

/* Textures and typed RATs: addressing, filtering and bounds. Images have one level. */
#include "Simulator/machine.h"

enum { MAX_SIDE = 1 << 27, BORDER = -1, FRACTION_STEPS = 256, NEAREST_STEPS = 64 };

static unsigned dimensions(AmdilImageType type) {
    return type == AMDIL_IMAGE_3D                                   ? 3
           : type == AMDIL_IMAGE_2D || type == AMDIL_IMAGE_2D_ARRAY ? 2
                                                                    : 1;
}

static bool is_array(AmdilImageType type) {
    return type == AMDIL_IMAGE_1D_ARRAY || type == AMDIL_IMAGE_2D_ARRAY;
}

static bool uses_axis(AmdilImageType type, unsigned axis) {
    return axis < dimensions(type) || (axis == 2 && is_array(type));
}

bool sim_bind_image(const SimImage *from, Image *image) {
    *image = (Image){from->data,
                     from->type,
                     sim_texel_layout(from->format),
                     {from->width, from->height, from->depth},
                     {0}};
    for (unsigned axis = 0; axis < 3; axis++) {
        if (!uses_axis(image->type, axis))
            image->size[axis] = 1;
        if (!image->size[axis] || image->size[axis] > MAX_SIDE)
            return false;
    }
    image->pitch[0] = image->layout.bytes;
    image->pitch[1] = from->row_pitch ? from->row_pitch : image->pitch[0] * image->size[0];
    image->pitch[2] = from->slice_pitch ? from->slice_pitch : image->pitch[1] * image->size[1];
    return image->data && image->layout.bytes && image->type > AMDIL_IMAGE_NONE &&
           image->type <= AMDIL_IMAGE_3D;
}

static void put(Row rgba[4], unsigned lane, const uint32_t values[4]) {
    for (unsigned i = 0; i < 4; i++)
        rgba[i].lane[lane] = values[i];
}

/* ---- Integer coordinates ---- */

static const uint32_t zeros[LANES];

static void report_outside(const Wave *wave, bool is_tolerated, const Image *image,
                           const uint32_t *const at[3], unsigned lane) {
    sim_fault_unless(is_tolerated, wave, LANE_BIT(lane), "image-bounds",
                     "texel (%d, %d, %d) is outside %ux%ux%u", (int)at[0][lane], (int)at[1][lane],
                     (int)at[2][lane], image->size[0], image->size[1], image->size[2]);
}

static uint8_t *checked_texel(const Wave *wave, const Image *image, const uint32_t *const at[3],
                              unsigned lane) {
    uint32_t x = at[0][lane], y = at[1][lane], z = at[2][lane];
    if (x >= image->size[0] || y >= image->size[1] || z >= image->size[2])
        report_outside(wave, false, image, at, lane);
    return texel_at(image, x, y, z);
}

void sim_load_texels(Wave *wave, const Fetch *fetch, const Image *image, Row rgba[4]) {
    const uint32_t *at[3], *levels = zeros;
    for (unsigned axis = 0; axis < 3; axis++) {
        bool used = uses_axis(image->type, axis);
        at[axis] = used ? address_lanes(wave, fetch->source[axis], wave->active) : zeros;
    }
    if (fetch->has_level)
        levels = address_lanes(wave, fetch->source[3], wave->active);
    sim_charge_texels(wave, image, at, NULL);
    FOR_LANES_IN(lane, wave->active) {
        uint32_t values[4] = {0};
        if (levels[lane])
            sim_fault(wave, LANE_BIT(lane), "image-bounds", "there is no level %u", levels[lane]);
        if (image->type != AMDIL_IMAGE_1D_BUFFER || at[0][lane] < image->size[0])
            sim_unpack(&image->layout, checked_texel(wave, image, at, lane), values);
        put(rgba, lane, values);
    }
}

/* No source says what the coordinates that an image lacks do, so they should be 0. */
static void locate_written(const Wave *wave, const Write *write, const Image *image,
                           const uint32_t *at[3]) {
    for (unsigned axis = 0; axis < 4; axis++) {
        if (axis < 3 && uses_axis(image->type, axis)) {
            at[axis] = address_lanes(wave, write->index[axis], wave->active);
            continue;
        }
        const Row *unused = source_row(wave, write->index[axis]);
        LaneMask wrong = (unused->undefined | ~sim_lanes_equal(unused->lane, 0)) & wave->active;
        if (wrong)
            sim_precaution(wave, wrong, "unused-channel", "the index's %c must be 0", "xyzw"[axis]);
        if (axis < 3)
            at[axis] = zeros;
    }
}

void sim_store_texels(Wave *wave, const Write *write, const Image *image) {
    const uint32_t *at[3];
    locate_written(wave, write, image, at);
    sim_charge_texels(wave, image, at, write);
    FOR_LANES_IN(lane, wave->active) {
        uint32_t values[4], x = at[0][lane], y = at[1][lane];
        /* A RAT drops these, as OpenGL requires. A layer past the last would go to the first. */
        if (x >= image->size[0] || y >= image->size[1]) {
            report_outside(wave, wave->dispatch->program->upstream, image, at, lane);
            continue;
        }
        for (unsigned i = 0; i < 4; i++)
            values[i] =
                write->mask >> i & 1 ? poisoned(source_row(wave, write->data[i]), lane) : POISON;
        sim_pack(&image->layout, values, checked_texel(wave, image, at, lane));
    }
}

/* What returns is the texel as it is stored, so doing nothing to it is how an image is loaded. */
void sim_update_texels(Wave *wave, const Write *write, const Image *image, Row *results) {
    const TexelLayout *layout = &image->layout;
    if (write->update != UPDATE_NONE && (layout->bytes != 4 || layout->channel_count != 1))
        sim_fault(wave, 0, "rat-format", "an atomic needs an image of one 32-bit channel");
    const uint32_t *at[3];
    locate_written(wave, write, image, at);
    sim_charge_texels(wave, image, at, write);
    FOR_LANES_IN(lane, wave->active) {
        uint32_t old[4] = {0};
        uint8_t *texel = checked_texel(wave, image, at, lane);
        if (write->update == UPDATE_NONE)
            memcpy(old, texel, layout->bytes);
        else
            old[0] = sim_update_dword(wave, write, lane, texel);
        if (results)
            put(results, lane, old);
    }
}

/* ---- Sampling ---- */

/* The texels that each lane reads along one axis, and the second one's weight. */
typedef struct {
    alignas(32) int32_t texel[2][LANES];
    float weight[LANES];
} Axis;

/* A repeating coordinate has been folded already, so it is at most a texel outside. */
ALU_INLINE int32_t wrap(int32_t texel, int32_t size, uint32_t mode) {
    int32_t below = mode == AMDIL_SAMPLER_CLAMP    ? BORDER
                    : mode == AMDIL_SAMPLER_REPEAT ? size - 1
                                                   : 0;
    int32_t above = mode == AMDIL_SAMPLER_CLAMP    ? BORDER
                    : mode == AMDIL_SAMPLER_REPEAT ? 0
                                                   : size - 1;
    return texel < 0 ? below : texel >= size ? above : texel;
}

VECTORIZED static void locate(Axis *axis, const uint32_t coordinates[LANES], uint32_t size,
                              bool normalized, float offset, uint32_t mode, bool linear,
                              bool rounds) {
    float scale = normalized ? (float)size : 1, shift = offset / scale, centre = linear ? 0.5F : 0;
    FOR_ALL_LANES(lane) {
        float s = alu_in(coordinates[lane]) + shift;
        float folded = mode == AMDIL_SAMPLER_REPEAT ? s - floorf(s) : fabsf(s - 2 * rintf(s / 2));
        float u = (mode >= AMDIL_SAMPLER_REPEAT ? folded : s) * scale - centre;
        u = rounds ? rintf(u * NEAREST_STEPS) / NEAREST_STEPS : u;
        u = u > -2 ? u : -2;
        u = u < 2 * MAX_SIDE ? u : 2 * MAX_SIDE;
        int32_t texel = (int32_t)floorf(u);
        axis->texel[0][lane] = wrap(texel, (int32_t)size, mode);
        axis->texel[1][lane] = wrap(texel + 1, (int32_t)size, mode);
        axis->weight[lane] = linear ? rintf((u - floorf(u)) * FRACTION_STEPS) / FRACTION_STEPS : 0;
    }
}

static void locate_layers(const Wave *wave, Axis *axis, const uint32_t layers[LANES],
                          uint32_t count) {
    memset(axis->texel[0], 0, sizeof axis->texel[0]);
    FOR_LANES_IN(lane, wave->active) {
        float layer = alu_in(layers[lane]);
        uint32_t nearest = alu_min_uint(alu_to_uint(rintf(layer)), count - 1);
        /* A graphics API leaves the layer to the hardware, and so do its compilers. */
        if ((float)nearest != layer && !wave->dispatch->shader)
            sim_precaution(wave, LANE_BIT(lane), "layer", "%g is not one of the %u layers", layer,
                           count);
        axis->texel[0][lane] = (int32_t)nearest;
    }
}

typedef struct {
    const Image *image;
    const SimSampler *sampler;
    Axis axes[3];
    const uint32_t *references; /* For a depth comparison; otherwise null. */
} Footprint;

/* The border is a texel like any other, so the format's selects apply to it. */
static void read_border(const Footprint *footprint, uint32_t values[4]) {
    const TexelLayout *layout = &footprint->image->layout;
    for (unsigned i = 0; i < 4; i++) {
        unsigned channel = layout->channel_of[i];
        values[i] = channel < CHANNEL_ZERO ? footprint->sampler->border[channel]
                    : channel == CHANNEL_ONE && layout->opaque_border ? layout->one
                                                                      : 0;
    }
}

/* A bit of `corner` picks the second texel of that axis. */
static void read_corner(const Footprint *footprint, unsigned lane, unsigned corner,
                        uint32_t values[4]) {
    const TexelLayout *layout = &footprint->image->layout;
    int32_t x = footprint->axes[0].texel[corner & 1][lane],
            y = footprint->axes[1].texel[corner >> 1 & 1][lane],
            z = footprint->axes[2].texel[corner >> 2][lane];
    if ((x | y | z) < 0)
        read_border(footprint, values);
    else
        sim_unpack(layout, texel_at(footprint->image, x, y, z), values);
    if (footprint->references) {
        float reference = alu_in(footprint->references[lane]), texel = alu_in(values[0]);
        unsigned order = reference < texel    ? SIM_PASS_LESS
                         : reference == texel ? SIM_PASS_EQUAL
                                              : SIM_PASS_GREATER;
        uint32_t lit = alu_flag(footprint->sampler->passes & order);
        memcpy(values, (uint32_t[]){lit, lit, lit, lit}, 16);
    }
}

static void filter(const Footprint *footprint, unsigned lane, uint32_t values[4]) {
    unsigned count = dimensions(footprint->image->type);
    float sums[4] = {0};
    for (unsigned corner = 0; corner < 1U << count; corner++) {
        float weight = 1;
        for (unsigned axis = 0; axis < count; axis++) {
            float second = footprint->axes[axis].weight[lane];
            weight *= corner >> axis & 1 ? second : 1 - second;
        }
        if (weight == 0)
            continue;
        read_corner(footprint, lane, corner, values);
        for (unsigned i = 0; i < 4; i++)
            sums[i] += weight * float_value(values[i]);
    }
    for (unsigned i = 0; i < 4; i++)
        values[i] = alu_out(sums[i]);
}

static void check_sampler(const Wave *wave, const Fetch *fetch, const Image *image,
                          const SimSampler *sampler) {
    const uint32_t *border = sampler->border;
    const uint32_t *levels =
        fetch->has_level ? address_lanes(wave, fetch->source[3], wave->active) : zeros;
    if (image->layout.is_integer && border[0] | border[1] | border[2] | border[3])
        sim_fault(wave, 0, "unsupported", "an integer image's border is not 0");
    FOR_LANES_IN(lane, sampler->minifies_apart ? wave->active : 0)
        if (alu_in(levels[lane]) > 0)
            sim_fault(wave, LANE_BIT(lane), "unsupported", "a sampler's second filter is used");
}

/* Two opposite corners stand for all those of a filter. */
static void charge_footprint(Wave *wave, const Footprint *footprint, bool filters) {
    for (unsigned corner = 0; corner <= filters; corner++) {
        const uint32_t *at[3];
        for (unsigned i = 0; i < 3; i++)
            at[i] = (const uint32_t *)footprint->axes[i]
                        .texel[i < dimensions(footprint->image->type) ? corner : 0];
        sim_charge_texels(wave, footprint->image, at, NULL);
    }
}

void sim_sample(Wave *wave, const Fetch *fetch, const Image *image, const SimSampler *sampler,
                Row rgba[4]) {
    bool filters = false;
    check_sampler(wave, fetch, image, sampler);
    Footprint footprint;
    footprint.image = image;
    footprint.sampler = sampler;
    /* A level in w moves the reference to z, and with it a 1D array's layer to y. */
    unsigned last = fetch->compares && fetch->has_level ? 2 : 3;
    footprint.references =
        fetch->compares ? address_lanes(wave, fetch->source[last], wave->active) : NULL;
    for (unsigned i = 0; i < 3; i++) {
        Axis *axis = &footprint.axes[i];
        if (!uses_axis(image->type, i)) {
            memset(axis->texel[0], 0, sizeof axis->texel[0]);
            continue;
        }
        unsigned source = i == last && image->type == AMDIL_IMAGE_1D_ARRAY ? 1 : i;
        const uint32_t *coordinates = address_lanes(wave, fetch->source[source], wave->active);
        bool normalized = fetch->normalized >> source & 1, is_layer = i >= dimensions(image->type);
        bool linear = sampler->linear[i] && !image->layout.is_integer && !is_layer;
        uint32_t mode = sampler->wrap[i];
        filters |= linear;
        if (is_layer ? normalized : !normalized && mode >= AMDIL_SAMPLER_REPEAT)
            sim_fault(wave, wave->active, "coordinate-type",
                      is_layer ? "a layer is normalized" : "texel coordinates cannot repeat");
        if (is_layer)
            locate_layers(wave, axis, coordinates, image->size[i]);
        else
            locate(axis, coordinates, image->size[i], normalized, fetch->half_texels[i] * 0.5F,
                   mode, linear, sampler->rounds && !linear);
    }
    charge_footprint(wave, &footprint, filters);
    FOR_LANES_IN(lane, wave->active) {
        uint32_t values[4];
        if (filters)
            filter(&footprint, lane, values);
        else
            read_corner(&footprint, lane, 0, values);
        put(rgba, lane, values);
    }
}

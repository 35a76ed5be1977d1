/* Routes each fetch and CF write to what it is bound to, and holds the memories that are private
 * to a wavefront: scratch and the atomic return buffer. */
#include "Simulator/machine.h"

/* ---- Private memories ---- */

void sim_note_pending(const Wave *wave, Pending *pending, LaneMask lanes, bool acknowledged) {
    if (pending->since != wave->waits)
        pending->marked = 0;
    pending->since = wave->waits;
    pending->unmarked &= ~lanes;
    *(acknowledged ? &pending->marked : &pending->unmarked) |= lanes;
}

static void check_pending(const Wave *wave, const Pending *pending, LaneMask lanes) {
    lanes &= pending->unmarked | (pending->since == wave->waits ? pending->marked : 0);
    if (lanes)
        sim_precaution(wave, lanes, "missing-ack", "the write has not been acknowledged");
}

void sim_check_return_slots(const Wave *wave, RowId slots) {
    const Row *given = source_row(wave, slots);
    uint32_t first = (SHADER_ENGINE * 256 + wave->rows[ROW_WAVE_ID].lane[0]) * LANES;
    FOR_LANES_IN(lane, wave->active)
        if (poisoned(given, lane) != first + lane)
            sim_precaution(wave, LANE_BIT(lane), "return-slot",
                           "slot %u is not this lane's, which is %u", poisoned(given, lane),
                           first + (unsigned)lane);
}

/* Finds the scratch element of the first of `*rest`, and takes out the lanes that share it. */
static uint32_t next_element(const Wave *wave, ScratchRange range, RowId index, LaneMask *rest,
                             LaneMask *lanes) {
    uint32_t offset = 0;
    *lanes = *rest;
    if (range.indexed) {
        const uint32_t *offsets = address_lanes(wave, index, *rest);
        offset = offsets[first_lane(*rest)];
        *lanes &= sim_lanes_equal(offsets, offset);
    }
    *rest &= ~*lanes;
    if (range.indexed && offset > range.last_index) {
        sim_harmless_fault(wave, *lanes, "scratch-bounds", "index %u is past the array's last, %u",
                           offset, range.last_index);
        offset = range.last_index;
    }
    if (range.base + offset >= wave->dispatch->scratch_elements)
        sim_fault(wave, *lanes, "scratch-bounds", "element %u is past the %u of scratch",
                  range.base + offset, wave->dispatch->scratch_elements);
    return range.base + offset;
}

static unsigned selected_channels(const Fetch *fetch) {
    unsigned channels = 0;
    for (unsigned i = 0; i < 4; i++)
        channels |= 1U << fetch->select[i];
    return channels & 15;
}

static void read_scratch(Wave *wave, const Fetch *fetch, Row channels[4]) {
    unsigned selected = selected_channels(fetch);
    for (LaneMask rest = wave->active, lanes; rest;) {
        uint32_t row = 4 * next_element(wave, fetch->scratch, fetch->source[0], &rest, &lanes);
        for (unsigned i = 0; i < 4; i++) {
            if (!(selected >> i & 1))
                continue;
            const Row *stored = &wave->scratch[row + i];
            check_pending(wave, &wave->scratch_pending[row + i], lanes);
            sim_copy(&channels[i], stored, lanes);
        }
    }
}

static void write_scratch(Wave *wave, const Write *write) {
    for (LaneMask rest = wave->active, lanes; rest;) {
        uint32_t row = 4 * next_element(wave, write->scratch, write->index[0], &rest, &lanes);
        for (unsigned i = 0; i < 4; i++) {
            if (!(write->mask >> i & 1))
                continue;
            sim_note_pending(wave, &wave->scratch_pending[row + i], lanes, write->acknowledged);
            sim_copy(&wave->scratch[row + i], source_row(wave, write->data[i]), lanes);
        }
    }
}

/* ---- Fetches ---- */

static uint32_t indexed(const Wave *wave, unsigned id, unsigned mode) {
    if (mode && !wave->cf_index_known[mode - 1])
        sim_fault(wave, wave->active, "undefined-address", "CF_IDX%u has not been set", mode - 1);
    return id + (mode ? wave->cf_index[mode - 1] : 0);
}

static const Image *read_image(const Wave *wave, uint32_t resource) {
    return resource < SIM_TEXTURES ? wave->dispatch->read_images[resource] : NULL;
}

/* Each of these fills `channels` and returns the format that they came from. */

static const TexelLayout *fetch_vertex(Wave *wave, const Fetch *fetch, uint32_t resource,
                                       Row channels[4]) {
    const Image *image = read_image(wave, resource);
    if (image && image->type == AMDIL_IMAGE_1D_BUFFER) {
        if (!fetch->resource_format || fetch->offset)
            sim_fault(wave, 0, "unsupported", "a buffer image is read in another format");
        sim_load_texels(wave, fetch, image, channels);
        return &image->layout;
    }
    unsigned selected = selected_channels(fetch), count = fetch->layout.channel_count;
    for (unsigned i = count; i < 4; i++)
        if (selected >> i & 1)
            sim_fill(&channels[i], i == 3 ? fetch->layout.one : 0);
    while (count && !(selected >> (count - 1) & 1))
        count--;
    if (resource == AMDIL_FETCH_ATOMIC_RESULTS && !wave->dispatch->shader) {
        if (count > 1 || fetch->offset || (!fetch->resource_format && fetch->layout.bytes < 4))
            sim_fault(wave, wave->active, "return-slot", "a slot is one dword");
        sim_check_return_slots(wave, fetch->source[0]);
        check_pending(wave, &wave->result_pending, wave->active);
        sim_copy(&channels[0], &wave->rows[ROW_ATOMIC_RESULT], wave->active);
    } else if (count) {
        sim_read_buffer(wave, fetch, resource, count, channels);
    }
    return &fetch->layout;
}

static const TexelLayout *fetch_texture(const Wave *wave, const Fetch *fetch, uint32_t resource,
                                        Row channels[4]) {
    const Image *image = read_image(wave, resource);
    if (!image || image->type == AMDIL_IMAGE_1D_BUFFER)
        sim_fault(wave, wave->active, "unbound", "fetch resource %u has no texture", resource);
    if (fetch->kind == FETCH_LOAD) {
        sim_load_texels(wave, fetch, image, channels);
    } else if (fetch->kind == FETCH_SIZE) {
        for (unsigned i = 0; i < 4; i++)
            sim_fill(&channels[i], i < 3 ? image->size[i] : 1);
        if (image->type == AMDIL_IMAGE_1D_ARRAY)
            sim_fill(&channels[1], image->size[2]);
    } else {
        uint32_t sampler = indexed(wave, fetch->sampler, fetch->sampler_index);
        if (sampler >= SIM_SAMPLERS || !wave->dispatch->samplers[sampler])
            sim_fault(wave, wave->active, "unbound", "there is no sampler %u", sampler);
        sim_sample(wave, fetch, image, wave->dispatch->samplers[sampler], channels);
    }
    return &image->layout;
}

/* Four lanes in a row are a 2x2 quad of pixels. */
static void fetch_gradient(const Wave *wave, const Fetch *fetch, Row channels[4]) {
    unsigned step = fetch->kind == FETCH_GRADIENT_H ? 1 : 2;
    for (unsigned i = 0; i < 4; i++) {
        const Row *row = source_row(wave, fetch->source[i]);
        FOR_LANES_IN(lane, wave->active) {
            unsigned from = lane & ~3U, to = from + step;
            channels[i].lane[lane] = alu_add(row->lane[to], row->lane[from] ^ FLOAT_SIGN);
            LaneMask undefined = row->undefined | ~wave->present;
            set_unknown_bits(&channels[i], lane,
                             alu_mask((undefined >> from | undefined >> to) & 1));
        }
    }
}

void sim_run_fetch(Wave *wave, const Fetch *fetch) {
    Row *channels = &wave->rows[ROW_WORK], *results = &wave->rows[fetch->result];
    const TexelLayout *layout = NULL;
    for (unsigned i = 0; i < 4; i++)
        channels[i].undefined = 0;
    uint32_t resource = indexed(wave, fetch->resource, fetch->resource_index);
    switch (fetch->kind) {
    case FETCH_VERTEX: layout = fetch_vertex(wave, fetch, resource, channels); break;
    case FETCH_SCRATCH: read_scratch(wave, fetch, channels); break;
    case FETCH_SAMPLE:
    case FETCH_LOAD:
    case FETCH_SIZE: layout = fetch_texture(wave, fetch, resource, channels); break;
    case FETCH_GRADIENT_H:
    case FETCH_GRADIENT_V: fetch_gradient(wave, fetch, channels); break;
    case FETCH_NOTHING: return;
    }
    for (unsigned i = 0; i < 4; i++) {
        unsigned select = fetch->select[i];
        if (select == AMDIL_SWIZZLE_MASKED)
            continue;
        if (select >= AMDIL_SWIZZLE_ZERO)
            sim_fill(&channels[select], select == AMDIL_SWIZZLE_ONE ? FLOAT_ONE : 0);
        /* No source says whether an integer format's one is 1 or 1.0. */
        bool unknown = select > AMDIL_SWIZZLE_ONE ||
                       (select == AMDIL_SWIZZLE_ONE && layout && layout->is_integer);
        sim_copy(&results[i], unknown ? &wave->rows[ROW_UNDEFINED] : &channels[select],
                 wave->active);
    }
    if (wave->traced & wave->active)
        sim_trace(wave, results, 4);
}

/* ---- Writes ---- */

static void export_lanes(const Wave *wave, const Write *write) {
    const SimShaderRun *shader = wave->dispatch->shader;
    if (!shader)
        sim_fault(wave, 0, "unbound", "a kernel has nowhere to export to");
    FOR_LANES_IN(lane, wave->active & ~wave->killed) {
        SimExport export = {.item = sim_shader_item(wave, lane),
                            .kind = write->export_kind,
                            .base = write->export_base,
                            .mask = write->mask};
        for (unsigned i = 0; i < 4; i++) {
            const Row *row = source_row(wave, write->data[i]);
            export.values[i] = poisoned(row, lane);
            export.undefined |= (uint32_t)(row->undefined >> lane & 1) << i;
        }
        shader->receive(shader->context, &export);
    }
}

static void write_rat(Wave *wave, const Write *write) {
    uint32_t rat = indexed(wave, write->rat, write->rat_index);
    const Image *image = rat < RATS ? wave->dispatch->written_images[rat] : NULL;
    if (write->kind == WRITE_TEXEL && image)
        sim_store_texels(wave, write, image);
    else if (rat == AMDIL_RAT_POOL)
        sim_write_pool(wave, write);
    else
        sim_fault(wave, wave->active, "unbound", "RAT %u has no %s", rat,
                  write->kind == WRITE_TEXEL ? "image" : "buffer");
}

void sim_run_write(Wave *wave, const Write *write) {
    if (write->kind == WRITE_EXPORT)
        export_lanes(wave, write);
    else if (write->kind == WRITE_SCRATCH)
        write_scratch(wave, write);
    else
        write_rat(wave, write);
}

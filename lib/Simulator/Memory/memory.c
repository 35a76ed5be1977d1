/* Routes each fetch and CF write to what it is bound to, and holds the memories that are private
 * to a wavefront: scratch and the RATs' return buffers. */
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

static void check_return_slots(const Wave *wave, RowId slots) {
    const Row *given = source_row(wave, slots);
    uint32_t first = (SHADER_ENGINE * 256 + wave->rows[ROW_WAVE_ID].lane[0]) * LANES;
    FOR_LANES_IN(lane, wave->active)
        if (poisoned(given, lane) != first + lane)
            sim_precaution(wave, LANE_BIT(lane), "return-slot",
                           "slot %u is not this lane's, which is %u", poisoned(given, lane),
                           first + (unsigned)lane);
}

/* The four rows that receive the dwords of what a returning write finds. */
static Row *begin_results(Wave *wave, const Write *write, unsigned rat) {
    Row *results = &wave->results[4 * rat];
    check_return_slots(wave, write->data[1]);
    sim_note_pending(wave, &wave->result_pending[rat], wave->active, write->acknowledged);
    for (unsigned i = 0; i < 4; i++)
        set_undefined(&results[i], wave->active, 0);
    return results;
}

static void read_results(Wave *wave, const Fetch *fetch, const SimWindow *window,
                         const TexelLayout *layout, unsigned count, Row channels[4]) {
    const SimResource *rat = wave->dispatch->state->rats[window->rat];
    uint32_t slot_bytes = rat->window.kind ? 4 : rat->image.layout.bytes;
    if (count * layout->bytes > slot_bytes * layout->channel_count || fetch->offset ||
        window->stride != slot_bytes)
        sim_fault(wave, wave->active, "return-slot", "a slot is %u bytes", slot_bytes);
    check_return_slots(wave, fetch->source[0]);
    if (!(wave->dispatch->program->usage.returning_rats >> window->rat & 1))
        sim_fault(wave, wave->active, "return-slot", "RAT %u returns nothing", window->rat);
    check_pending(wave, &wave->result_pending[window->rat], wave->active);
    /* The slots are written to memory, and read back. */
    for (unsigned trip = 0; trip < 2; trip++)
        sim_charge_private(wave, wave->active, slot_bytes, NULL);
    const Row *stored = &wave->results[4 * window->rat];
    FOR_LANES_IN(lane, wave->active) {
        uint32_t rgba[4], texel[4];
        for (unsigned i = 0; i < 4; i++)
            texel[i] = stored[i].lane[lane];
        sim_unpack(layout, texel, rgba);
        for (unsigned i = 0; i < count; i++)
            channels[i].lane[lane] = rgba[i];
    }
    for (unsigned i = 0; i < count; i++)
        set_undefined(&channels[i], wave->active, stored->undefined);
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
    if (range.base + offset >= wave->dispatch->state->scratch_elements)
        sim_fault(wave, *lanes, "scratch-bounds", "element %u is past the %u of scratch",
                  range.base + offset, wave->dispatch->state->scratch_elements);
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
        sim_charge_private(wave, lanes, sizeof(uint32_t[4]), NULL);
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
        sim_charge_private(wave, lanes, sizeof(uint32_t[4]), write);
        for (unsigned i = 0; i < 4; i++) {
            if (!(write->mask >> i & 1))
                continue;
            sim_note_pending(wave, &wave->scratch_pending[row + i], lanes, write->acknowledged);
            sim_copy(&wave->scratch[row + i], source_row(wave, write->data[i]), lanes);
        }
    }
}

/* ---- Fetches ---- */

/* After the channels that a fetch selects from come those that its resource selects from. */
enum { ROW_STORED = ROW_WORK + 8 };

static uint32_t indexed(const Wave *wave, unsigned id, unsigned mode) {
    if (mode && !wave->cf_index_known[mode - 1])
        sim_fault(wave, wave->active, "undefined-address", "CF_IDX%u has not been set", mode - 1);
    return id + (mode ? wave->cf_index[mode - 1] : 0);
}

static const SimResource *fetched_resource(const Wave *wave, uint32_t number) {
    static const SimResource none;
    const SimResource *resource =
        number < SIM_TEXTURES ? wave->dispatch->state->resources[number] : NULL;
    return resource ? resource : &none;
}

static const SimWindow *fetched_window(const Wave *wave, uint32_t number) {
    const SimWindow *window = &fetched_resource(wave, number)->window;
    if (!window->kind)
        sim_fault(wave, wave->active, "unbound", "fetch resource %u has no buffer", number);
    return window;
}

/* Fills the channels of `wanted`, in the order of memory. */
static void read_window(Wave *wave, const Fetch *fetch, const SimWindow *window,
                        const TexelLayout *layout, unsigned wanted, Row channels[4]) {
    unsigned count = layout->channel_count;
    for (unsigned i = count; i < 4; i++)
        if (wanted >> i & 1)
            sim_fill(&channels[i], i == 3 ? layout->one : 0);
    while (count && !(wanted >> (count - 1) & 1))
        count--;
    if (window->kind == SIM_WINDOW_RESULTS)
        read_results(wave, fetch, window, layout, count, channels);
    else if (count)
        sim_read_buffer(wave, fetch, window, count, channels);
}

static void read_swizzled(Wave *wave, const Fetch *fetch, const SimWindow *window,
                          const TexelLayout *layout, Row channels[4]) {
    unsigned selected = selected_channels(fetch), wanted = 0;
    Row *stored = &wave->rows[ROW_STORED];
    for (unsigned i = 0; i < 4; i++) {
        wanted |= (selected >> i & 1) << window->select[i];
        stored[i].undefined = 0;
    }
    sim_fill(&stored[CHANNEL_ZERO], 0);
    sim_fill(&stored[CHANNEL_ONE], layout->one);
    read_window(wave, fetch, window, layout, wanted, stored);
    for (unsigned i = 0; i < 4; i++)
        sim_copy(&channels[i], &stored[window->select[i]], wave->active);
}

/* Each of these fills `channels` and returns the format that they came from. */

static const TexelLayout *fetch_vertex(Wave *wave, const Fetch *fetch, uint32_t number,
                                       Row channels[4]) {
    const SimResource *resource = fetched_resource(wave, number);
    const SimWindow *window = &resource->window;
    const TexelLayout *layout = &fetch->layout;
    if (resource->image.type == AMDIL_IMAGE_1D_BUFFER && fetch->resource_format && !fetch->offset) {
        if (window->kind == SIM_WINDOW_RESULTS)
            read_results(wave, fetch, window, &resource->image.layout, 4, channels);
        else
            sim_load_texels(wave, fetch, &resource->image, channels);
        return &resource->image.layout;
    }
    if (resource->image.type == AMDIL_IMAGE_1D_BUFFER && !window->kind)
        sim_fault(wave, 0, "unsupported", "a buffer image is read in another format");
    if (fetch->resource_format && window->holds_dword)
        layout = &fetch->dword_layout;
    else if (fetch->resource_format && !fetched_window(wave, number)->holds_vec4)
        sim_fault(wave, 0, "unsupported", "the resource has no format, or is read at an offset");
    if (fetched_window(wave, number)->swizzles)
        read_swizzled(wave, fetch, window, layout, channels);
    else
        read_window(wave, fetch, window, layout, selected_channels(fetch), channels);
    return layout;
}

static const TexelLayout *fetch_scattered(Wave *wave, const Fetch *fetch, Row channels[4]) {
    const SimResource *pool = wave->dispatch->state->rats[AMDIL_RAT_POOL];
    if (!pool || !pool->window.kind)
        sim_fault(wave, wave->active, "unbound", "there is no scatter buffer");
    SimWindow window = pool->window;
    window.uncached = fetch->uncached;
    read_window(wave, fetch, &window, &fetch->layout, selected_channels(fetch), channels);
    return &fetch->layout;
}

static const TexelLayout *fetch_texture(Wave *wave, const Fetch *fetch, uint32_t resource,
                                        Row channels[4]) {
    const Image *image = &fetched_resource(wave, resource)->image;
    if (!image->type || image->type == AMDIL_IMAGE_1D_BUFFER)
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
        if (sampler >= SIM_SAMPLERS || !wave->dispatch->state->samplers[sampler])
            sim_fault(wave, wave->active, "unbound", "there is no sampler %u", sampler);
        sim_sample(wave, fetch, image, wave->dispatch->state->samplers[sampler], channels);
    }
    return &image->layout;
}

/* The address is in x. A comparison has the value to find in y and the one to store in z. */
static void update_gds(const Wave *wave, const Fetch *fetch, uint32_t counter, Row *old) {
    uint32_t *gds = wave->dispatch->state->gds;
    if (!gds)
        sim_fault(wave, wave->active, "unbound", "the launch has no global data share");
    const uint32_t *addresses = address_lanes(wave, fetch->source[0], wave->active);
    bool compares = fetch->update == UPDATE_CMPXCHG;
    const Row *stored = source_row(wave, fetch->source[compares ? 2 : 1]);
    const Row *expected = source_row(wave, fetch->source[1]);
    FOR_LANES_IN(lane, wave->active) {
        uint64_t address = addresses[lane] + (fetch->counts ? 4ULL * counter : 0);
        if (address >= SIM_GDS_BYTES || address % 4)
            sim_fault(wave, LANE_BIT(lane), "global-bounds", "0x%llx is no dword of the GDS",
                      (unsigned long long)address);
        old->lane[lane] = gds[address / 4];
        gds[address / 4] = sim_update(fetch->update, old->lane[lane], poisoned(stored, lane),
                                      poisoned(expected, lane));
    }
}

/* Only x has a value. */
static void fetch_scalar(Wave *wave, const Fetch *fetch, uint32_t resource, Row channels[4]) {
    if (fetch->kind == FETCH_GDS)
        update_gds(wave, fetch, resource, channels);
    else
        sim_fill(channels, fetched_window(wave, resource)->elements);
    for (unsigned i = 1; i < 4; i++)
        set_undefined(&channels[i], ~0ULL, ~0ULL);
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
    case FETCH_ELEMENTS:
    case FETCH_GDS: fetch_scalar(wave, fetch, resource, channels); break;
    case FETCH_SCRATCH: read_scratch(wave, fetch, channels); break;
    case FETCH_SCATTER: layout = fetch_scattered(wave, fetch, channels); break;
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
    if (!shader && !write->mask)
        return;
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
    uint32_t number = indexed(wave, write->rat, write->rat_index);
    const SimResource *rat = number < SIM_RATS ? wave->dispatch->state->rats[number] : NULL;
    if (!rat || (!rat->window.kind && write->kind != WRITE_TEXEL && write->kind != WRITE_UPDATE))
        sim_fault(wave, wave->active, "unbound", "RAT %u has no %s", number,
                  write->kind == WRITE_TEXEL ? "image" : "buffer");
    Row *results = write->returns ? begin_results(wave, write, number) : NULL;
    if (rat->window.kind)
        sim_write_buffer(wave, write, &rat->window, results);
    else if (write->kind == WRITE_TEXEL)
        sim_store_texels(wave, write, &rat->image);
    else
        sim_update_texels(wave, write, &rat->image, results);
}

void sim_run_write(Wave *wave, const Write *write) {
    if (write->kind == WRITE_EXPORT)
        export_lanes(wave, write);
    else if (write->kind == WRITE_SCRATCH)
        write_scratch(wave, write);
    else
        write_rat(wave, write);
}

/* Vertex fetches from buffers, and RAT writes and atomics to them. An access must lie within its
 * resource's window, and within one of the launch's buffers. */
#include "Simulator/machine.h"

/* ---- Bounds ---- */

/* The last buffer that starts at or below `address`, or null. */
static const SimBuffer *buffer_below(const Dispatch *dispatch, uint64_t address) {
    uint32_t low = 0, high = dispatch->state->buffer_count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (dispatch->state->buffers[middle].offset <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &dispatch->state->buffers[low - 1] : NULL;
}

static bool holds(const SimBuffer *buffer, uint64_t address, uint64_t size) {
    return buffer && address >= buffer->offset && address - buffer->offset + size <= buffer->size;
}

static _Noreturn void out_of_bounds(const Wave *wave, unsigned lane, const SimWindow *window,
                                    const SimBuffer *nearest, uint64_t address, unsigned size) {
    unsigned long long within = address - window->address;
    if (!nearest || (uint64_t)nearest->offset + nearest->size <= window->address)
        sim_fault(wave, LANE_BIT(lane), "global-bounds", "%u bytes at 0x%llx are in no buffer",
                  size, within);
    sim_fault(wave, LANE_BIT(lane), "global-bounds",
              "%u bytes at 0x%llx are at offset %llu of a buffer of %u", size, within,
              (unsigned long long)(address - nearest->offset), nearest->size);
}

static BufferUse *use_of(const Wave *wave, const SimBuffer *buffer) {
    return &wave->worker->log.buffers[buffer - wave->dispatch->state->buffers];
}

/* ---- Reads ---- */

typedef struct {
    const SimWindow *window;
    const SimBuffer *only; /* Null unless the window has memory of its own. */
    unsigned count, channel_bytes;
    uint32_t offset;
    const TexelLayout *layout;
    Row *channels;
} Read;

ALU_INLINE void gather(uint32_t *to, const uint8_t *data, uint32_t base, const uint32_t *addresses,
                       unsigned bytes) {
    for (unsigned lane = 0; lane < LANES; lane++) {
        uint32_t value = 0;
        memcpy(&value, data + (addresses[lane] - base), bytes);
        to[lane] = value;
    }
}

/* For the usual case, in which the channels need no conversion. */
static bool read_at_once(const Read *read, const SimBuffer *buffer, const uint32_t *addresses) {
    SimChannelType type = read->layout->type;
    if (read->channel_bytes < 4 && type != SIM_TYPE_UNSIGNED_INT8 &&
        type != SIM_TYPE_UNSIGNED_INT16)
        return false;
    for (unsigned i = 0; i < read->count; i++) {
        const uint8_t *data = (const uint8_t *)buffer->data + i * read->channel_bytes;
        if (read->channel_bytes == 4)
            gather(read->channels[i].lane, data, buffer->offset, addresses, 4);
        else if (read->channel_bytes == 2)
            gather(read->channels[i].lane, data, buffer->offset, addresses, 2);
        else
            gather(read->channels[i].lane, data, buffer->offset, addresses, 1);
    }
    return true;
}

static uint32_t block_of(const SimBuffer *buffer, uint32_t address) {
    return address / AMDIL_DISTINCT_BYTES - buffer->offset / AMDIL_DISTINCT_BYTES;
}

static void check_order(const Wave *wave, const Read *read, const SimBuffer *buffer, LaneMask lanes,
                        const uint32_t *addresses) {
    if (read->only)
        return;
    BufferUse *use = use_of(wave, buffer);
    uint32_t now = wave->worker->log.generation, size = read->count * read->channel_bytes;
    bool cached = !read->window->uncached;
    if (cached && wave->worker->log.has_uncached_reads) {
        if (!use->cached)
            use->cached =
                ARENA_NEW(&wave->worker->arena, uint32_t, buffer->size / AMDIL_DISTINCT_BYTES + 3);
        FOR_LANES_IN(lane, lanes)
            use->cached[block_of(buffer, addresses[lane])] =
                use->cached[block_of(buffer, addresses[lane] + size - 1)] = now;
    }
    if (use->written != now)
        return;
    FOR_LANES_IN(lane, lanes)
        sim_check_read(wave, lane, addresses[lane], size, cached,
                       use->cached &&
                           (use->cached[block_of(buffer, addresses[lane])] == now ||
                            use->cached[block_of(buffer, addresses[lane] + size - 1)] == now));
}

/* Memory comes in dwords, so a read may run to the end of a buffer's last one. */
static uint64_t last_dword(uint64_t address, unsigned size) {
    return address % 4 + size > 4 ? (address + size - 1) & ~3ULL : address;
}

static void read_lane(const Wave *wave, const Read *read, unsigned lane,
                      const uint32_t *addresses) {
    uint32_t address = addresses[lane], size = read->count * read->channel_bytes;
    const SimBuffer *buffer = read->only ? read->only : buffer_below(wave->dispatch, address);
    if (!holds(buffer, address, 1) || !holds(buffer, last_dword(address, size), 1))
        out_of_bounds(wave, lane, read->window, buffer, address, size);
    if (address % read->channel_bytes)
        sim_precaution(wave, LANE_BIT(lane), "alignment", "%u bytes at 0x%x", read->channel_bytes,
                       address);
    check_order(wave, read, buffer, LANE_BIT(lane), addresses);
    uint32_t element[4] = {POISON, POISON, POISON, POISON}, rgba[4], at = address - buffer->offset;
    memcpy(element, (const uint8_t *)buffer->data + at, alu_min_uint(size, buffer->size - at));
    sim_unpack(read->layout, element, rgba);
    for (unsigned i = 0; i < read->count; i++)
        read->channels[i].lane[lane] = rgba[i];
}

static void read_lanes(Wave *wave, const Read *read, const uint32_t *lane_addresses) {
    alignas(32) uint32_t addresses[LANES];
    Spread spread = sim_spread(addresses, lane_addresses, wave->active);
    if (spread.lowest - read->window->address < read->offset)
        sim_old_form(wave, sim_lanes_equal(addresses, spread.lowest) & wave->active, "fetch-wrap",
                     "a negative address counts on the offset to wrap round");
    const SimBuffer *buffer = read->only ? read->only : buffer_below(wave->dispatch, spread.lowest);
    if (holds(buffer, spread.highest, read->count * read->channel_bytes) &&
        !(spread.any_bits & (read->channel_bytes - 1)) && read_at_once(read, buffer, addresses)) {
        check_order(wave, read, buffer, wave->active, addresses);
    } else {
        FOR_LANES_IN(lane, wave->active)
            read_lane(wave, read, lane, addresses);
    }
    Access access = {addresses, spread, wave->active, read->count * read->channel_bytes, 0};
    if (!read->only)
        sim_charge_read(wave, &access, alu_min_uint(buffer->size, read->window->size),
                        !read->window->uncached);
}

/* Returns the highest offset. */
VECTORIZED static uint32_t add_base(uint32_t *restrict addresses, const uint32_t *restrict offsets,
                                    uint32_t base) {
    uint32_t highest = 0;
    for (unsigned lane = 0; lane < LANES; lane++) {
        highest = alu_max_uint(highest, offsets[lane]);
        addresses[lane] = base + offsets[lane];
    }
    return highest;
}

/* The hardware reads zeros beyond a resource's size, and OpenGL programs may rely on it. */
static void read_part_of_memory(Wave *wave, const Read *read, const uint32_t offsets[LANES]) {
    const SimWindow *window = read->window;
    unsigned size = read->count * read->channel_bytes;
    LaneMask active = wave->active, beyond = 0;
    alignas(32) uint32_t addresses[LANES];
    if ((uint64_t)add_base(addresses, offsets, window->address) + size > window->size)
        FOR_LANES_IN(lane, active)
            beyond |= (LaneMask)(last_dword(offsets[lane], size) >= window->size) << lane;
    if (beyond)
        sim_precaution(wave, beyond, "resource-bounds", "%u bytes at 0x%x are beyond its %u", size,
                       offsets[first_lane(beyond)], window->size);
    wave->active &= ~beyond;
    if (wave->active)
        read_lanes(wave, read, addresses);
    wave->active = active;
    FOR_LANES_IN(lane, beyond)
        for (unsigned i = 0; i < read->count; i++)
            read->channels[i].lane[lane] = 0;
}

/* Given the division too, the compiler would test each product for overflow, lane by lane. */
VECTORIZED static void scale(uint32_t *restrict addresses, const uint32_t *restrict indices,
                             uint32_t stride, uint32_t offset, uint32_t last_index) {
    FOR_ALL_LANES(lane) {
        addresses[lane] = (indices[lane] * stride + offset) | alu_mask(indices[lane] > last_index);
    }
}

/* An index never wraps round. The offset does, as unmarked code needs. */
static void locate(uint32_t *addresses, const uint32_t *indices, uint32_t stride, uint32_t offset) {
    scale(addresses, indices, stride, offset, UINT32_MAX / stride);
}

void sim_read_buffer(Wave *wave, const Fetch *fetch, const SimWindow *window, unsigned count,
                     Row channels[4]) {
    SimBuffer own = {.data = (void *)window->data, .size = window->size};
    Read read = {.window = window,
                 .only = window->kind == SIM_WINDOW_OWN ? &own : NULL,
                 .count = count,
                 .channel_bytes = fetch->layout.bytes / fetch->layout.channel_count,
                 .offset = fetch->offset,
                 .layout = &fetch->layout,
                 .channels = channels};
    alignas(32) uint32_t addresses[LANES];
    locate(addresses, address_lanes(wave, fetch->source[0], wave->active), window->stride,
           fetch->offset);
    if (read.only || window->size == SIM_WHOLE_POOL)
        read_lanes(wave, &read, addresses);
    else
        read_part_of_memory(wave, &read, addresses);
}

/* ---- Writes ---- */

/* Where our code cannot prove an address aligned, it rotates it into an index instead of shifting
 * it. So the low bits of a misaligned one are on top, and the write falls outside the pool. */
static void check_alignment(const Wave *wave, const SimWindow *window, LaneMask lanes,
                            const uint32_t *indices, unsigned shift) {
    uint32_t spread[LANES];
    if (!(sim_spread(spread, indices, lanes).any_bits >> (32 - shift)))
        return;
    FOR_LANES_IN(lane, lanes) {
        uint32_t address = alu_align(indices[lane], indices[lane], 32 - shift);
        uint64_t placed = (uint64_t)window->address + address;
        if (address % (1U << shift) && holds(buffer_below(wave->dispatch, placed), placed, 1))
            sim_fault(wave, LANE_BIT(lane), "alignment", "%u bytes at 0x%x", 1U << shift, address);
    }
}

typedef struct {
    const SimWindow *window;
    const SimBuffer *buffer; /* The one that was written last, or null. */
} Target;

/* Checks and logs a write of some bytes of a dword, and returns where that dword is. */
ALU_INLINE uint8_t *claim(Wave *wave, const Write *write, Target *target, unsigned lane,
                          uint64_t dword, unsigned bytes) {
    const SimWindow *window = target->window;
    uint64_t address = window->address + 4 * dword;
    unsigned size = 32 - (unsigned)__builtin_clz(bytes | 1);
    if (4 * dword + size > window->size && window->size != SIM_WHOLE_POOL)
        out_of_bounds(wave, lane, window,
                      &(SimBuffer){.offset = window->address, .size = window->size}, address, size);
    if (!holds(target->buffer, address, size)) {
        target->buffer = buffer_below(wave->dispatch, address);
        if (!holds(target->buffer, address, size))
            out_of_bounds(wave, lane, window, target->buffer, address, size);
        if (target->buffer->read_only && write->update != UPDATE_NONE)
            sim_fault(wave, LANE_BIT(lane), "read-only", "0x%llx is in a read-only buffer",
                      4ULL * dword);
    }
    if (write->logged && write->update != UPDATE_NONE) {
        sim_log_write(wave, lane, (uint32_t)(address / 4), bytes, write);
        use_of(wave, target->buffer)->written = wave->worker->log.generation;
    }
    return (uint8_t *)target->buffer->data + (address - target->buffer->offset);
}

static void store_dwords(Wave *wave, const Write *write, Target target, const uint32_t *indices) {
    /* The RAT's format has one channel. */
    unsigned mask = write->kind == WRITE_TEXEL ? write->mask & 1 : write->mask;
    FOR_LANES_IN(lane, wave->active) {
        for (unsigned i = 0; i < 4; i++) {
            if (!(mask >> i & 1))
                continue;
            uint32_t value = poisoned(source_row(wave, write->data[i]), lane);
            uint64_t dword = (uint64_t)indices[lane] + write->first_dword + i;
            memcpy(claim(wave, write, &target, lane, dword, 15), &value, 4);
        }
    }
}

/* The index counts bytes or shorts. */
static void store_narrow(Wave *wave, const Write *write, Target target, const uint32_t *indices,
                         unsigned size) {
    FOR_LANES_IN(lane, wave->active) {
        uint64_t address = (uint64_t)indices[lane] * size;
        uint32_t value = poisoned(source_row(wave, write->data[0]), lane);
        uint8_t *dword =
            claim(wave, write, &target, lane, address / 4, ((1U << size) - 1) << address % 4);
        memcpy(dword + address % 4, &value, size);
    }
}

static unsigned nonzero_bytes(uint32_t bits) {
    return !!(bits & 0xff) | !!(bits & 0xff00) << 1 | !!(bits & 0xff0000) << 2 |
           !!(bits >> 24) << 3;
}

/* Byte by byte, since a dword's other bytes may be another thread's, or beyond the buffer. */
static void store_masked(Wave *wave, const Write *write, Target target, const uint32_t *indices) {
    const Row *data = source_row(wave, write->data[0]);
    const uint32_t *masks = address_lanes(wave, write->second, wave->active);
    for (unsigned i = 1; i < 3; i++) {
        const Row *unused = source_row(wave, write->data[i]);
        FOR_LANES_IN(lane, wave->active)
            if (unused->lane[lane] || unused->undefined & LANE_BIT(lane))
                sim_precaution(wave, LANE_BIT(lane), "unused-channel", "MSKOR's y and z must be 0");
    }
    FOR_LANES_IN(lane, wave->active) {
        uint32_t value = poisoned(data, lane), mask = masks[lane];
        if (mask == 0x00ffff00 || mask == 0xff0000ff)
            sim_old_form(wave, LANE_BIT(lane), "alignment", "2 bytes at an odd address near 0x%x",
                         4 * indices[lane]);
        unsigned bytes = nonzero_bytes(value | mask);
        uint8_t *to = claim(wave, write, &target, lane, indices[lane], bytes);
        for (; bytes; bytes >>= 1, value >>= 8, mask >>= 8, to++)
            if (bytes & 1)
                *to = (uint8_t)sim_update(UPDATE_MSKOR, *to, value, mask);
    }
}

uint32_t sim_update_dword(const Wave *wave, const Write *write, unsigned lane, void *at) {
    _Atomic uint32_t *dword = at;
    uint32_t first = poisoned(source_row(wave, write->data[0]), lane);
    uint32_t second = poisoned(source_row(wave, write->second), lane);
    uint32_t old = atomic_load_explicit(dword, memory_order_relaxed);
    while (
        write->update != UPDATE_NONE &&
        !atomic_compare_exchange_weak(dword, &old, sim_update(write->update, old, first, second)))
        continue;
    return old;
}

static void update_dwords(Wave *wave, const Write *write, Target target, const uint32_t *indices,
                          Row *results) {
    FOR_LANES_IN(lane, wave->active) {
        uint8_t *at = claim(wave, write, &target, lane, indices[lane], 15);
        uint32_t old = sim_update_dword(wave, write, lane, at);
        if (results)
            results->lane[lane] = old;
    }
}

static void charge_write(Wave *wave, const Write *write, const SimWindow *window,
                         const uint32_t *indices) {
    unsigned unit = write->kind == WRITE_BYTE ? 1 : write->kind == WRITE_SHORT ? 2 : 4;
    unsigned units = write->kind == WRITE_DWORDS ? 32 - __builtin_clz(write->mask | 1) : 1;
    alignas(32) uint32_t located[LANES], addresses[LANES];
    locate(located, indices, unit, window->address);
    Access access = {addresses, sim_spread(addresses, located, wave->active), wave->active,
                     unit * units, 0};
    sim_charge_write(wave, &access, write);
}

void sim_write_buffer(Wave *wave, const Write *write, const SimWindow *window, Row *results) {
    const uint32_t *indices = address_lanes(wave, write->index[0], wave->active);
    Target target = {window, NULL};
    if (write->kind != WRITE_BYTE)
        check_alignment(wave, window, wave->active, indices, write->kind == WRITE_SHORT ? 1 : 2);
    if (write->kind == WRITE_BYTE || write->kind == WRITE_SHORT)
        store_narrow(wave, write, target, indices, write->kind == WRITE_SHORT ? 2 : 1);
    else if (write->kind != WRITE_UPDATE)
        store_dwords(wave, write, target, indices);
    else if (write->update == UPDATE_MSKOR && !results)
        store_masked(wave, write, target, indices);
    else
        update_dwords(wave, write, target, indices, results);
    charge_write(wave, write, window, indices);
}

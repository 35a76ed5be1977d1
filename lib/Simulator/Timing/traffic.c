/* Turns the addresses of a fetch or a write into lines, and follows those through L1 and L2 to the
 * channels of memory. */
#include "Simulator/machine.h"

enum {
    PIECE_BYTES = 16,
    PIECES = LINE_BYTES / PIECE_BYTES,
    LINES_IN_TURN = 256 / LINE_BYTES, /* Addresses pass to the next channel after so many. */
    BANKS = 16,                       /* In a channel. The bank's bits follow the channel's. */
    PAGE_LINES = 1024,
};

/* A line's marks are these two, and a bit for each period in which L2 was asked for it. The early
 * periods have one each, and the late ones share the rest at random. */
enum { MARK_READ = 1, MARK_WRITTEN = 2, FIRST_PERIOD_BIT = 2, FIRST_LATE_BIT = 32, LATE_BITS = 32 };

#define GOLDEN_RATIO 0x9e3779b1U

/* ---- Addresses ---- */

static uint64_t image_bytes(const Image *image) {
    return (image->size[0] - 1) * image->pitch[0] + (image->size[1] - 1) * image->pitch[1] +
           (image->size[2] - 1) * image->pitch[2] + image->layout.bytes;
}

/* Returns the first line after it. The offsets of texels are cut to 32 bits. */
static uint32_t place_image(Timing *timing, const SimResource *resource, uint32_t line) {
    if (!resource || !resource->image.type)
        return line;
    timing->images[timing->image_count++] = (PlacedImage){resource->image.data, line};
    uint32_t lines = (uint32_t)image_bytes(&resource->image) / LINE_BYTES;
    return line + (lines / PAGE_LINES + 1) * PAGE_LINES;
}

void sim_place_lines(Timing *timing, const SimState *state, Arena *arena) {
    uint32_t line = PAGE_LINES;
    if (state->buffer_count) {
        const SimBuffer *last = &state->buffers[state->buffer_count - 1];
        line += ((uint64_t)last->offset + last->size) / LINE_BYTES / PAGE_LINES * PAGE_LINES;
    }
    timing->images = ARENA_NEW(arena, PlacedImage, SIM_TEXTURES + SIM_RATS);
    for (unsigned i = 0; i < SIM_TEXTURES; i++)
        line = place_image(timing, state->resources[i], line);
    for (unsigned i = 0; i < SIM_RATS; i++)
        line = place_image(timing, state->rats[i], line);
    timing->page_count = line / PAGE_LINES + 1;
    timing->pages = ARENA_NEW(arena, LineMarks * _Atomic, timing->page_count);
}

/* Returns the marks that the line had. */
ALU_INLINE uint64_t mark(Worker *worker, const Timing *timing, uint32_t line, uint64_t marks) {
    LineMarks *_Atomic *slot =
        &timing->pages[alu_min_uint(line / PAGE_LINES, timing->page_count - 1)];
    LineMarks *page = atomic_load_explicit(slot, memory_order_acquire);
    if (!page) {
        LineMarks *fresh = ARENA_NEW(&worker->arena, LineMarks, PAGE_LINES);
        if (atomic_compare_exchange_strong(slot, &page, fresh))
            page = fresh;
    }
    uint64_t old = atomic_load_explicit(&page[line % PAGE_LINES], memory_order_relaxed);
    if (marks & ~old)
        old = atomic_fetch_or_explicit(&page[line % PAGE_LINES], marks, memory_order_relaxed);
    return old;
}

/* ---- Coalescing ---- */

/* What one instruction touches. A lane's bytes may lie in two lines. */
typedef struct {
    uint32_t count;
    uint32_t line[2 * LANES];
    uint8_t pieces[2 * LANES];
} Lines;

static uint32_t slot_of(uint32_t line) {
    return line * GOLDEN_RATIO / (UINT32_MAX / L1_SLOTS + 1);
}

static void list_range(Lines *lines, uint32_t first_line, uint32_t first, uint32_t last) {
    lines->count = last / PIECES - first / PIECES + 1;
    for (uint32_t i = 0; i < lines->count; i++) {
        lines->line[i] = first_line + first / PIECES + i;
        lines->pieces[i] = (1 << PIECES) - 1;
    }
    lines->pieces[0] &= ~0U << first % PIECES;
    lines->pieces[lines->count - 1] &= (2 << last % PIECES) - 1;
}

/* The lanes whose piece is not that of the lane before. */
VECTORIZED static LaneMask find_pieces(uint32_t *restrict pieces,
                                       const uint32_t *restrict addresses, uint32_t offset) {
    uint32_t low = 0, high = 0;
    pieces[0] = UINT32_MAX;
    for (unsigned lane = 0; lane < LANES; lane++)
        pieces[lane + 1] = (addresses[lane] + offset) / PIECE_BYTES;
    for (unsigned lane = 0; lane < LANES / 2; lane++) {
        low |= alu_mask(pieces[lane] != pieces[lane + 1]) & 1U << lane;
        high |= alu_mask(pieces[lane + LANES / 2] != pieces[lane + LANES / 2 + 1]) & 1U << lane;
    }
    return (LaneMask)high << LANES / 2 | low;
}

static void list_lanes(Lines *lines, uint8_t *listed_at, const Access *access, uint32_t offset) {
    uint32_t pieces[1 + LANES], count = lines->count, first_line = access->first_line;
    FOR_LANES_IN(lane, find_pieces(pieces, access->addresses, offset)) {
        uint32_t line = first_line + pieces[lane + 1] / PIECES;
        uint32_t slot = slot_of(line), at = listed_at[slot];
        uint8_t piece = 1 << pieces[lane + 1] % PIECES;
        if (at < count && lines->line[at] == line) {
            lines->pieces[at] |= piece;
        } else {
            listed_at[slot] = count;
            lines->line[count] = line;
            lines->pieces[count++] = piece;
        }
    }
    lines->count = count;
}

/* Addresses that are no further apart than consecutive ones are taken to leave no gap. */
static void list_lines(Lines *lines, Load *load, const Access *access) {
    Spread spread = access->spread;
    uint32_t span = spread.highest - spread.lowest, last_byte = access->bytes - 1;
    if (span < (uint32_t)__builtin_popcountll(access->lanes) * access->bytes) {
        list_range(lines, access->first_line, spread.lowest / PIECE_BYTES,
                   (uint32_t)(((uint64_t)spread.highest + last_byte) / PIECE_BYTES));
        return;
    }
    lines->count = 0;
    list_lanes(lines, load->listed_at, access, 0);
    if (spread.any_bits % PIECE_BYTES + last_byte >= PIECE_BYTES)
        list_lanes(lines, load->listed_at, access, last_byte);
}

/* ---- Channels ---- */

static ChannelLoad *channels_now(Load *load) {
    return load->channels[load->round % ROUNDS];
}

/* A channel's time for each of the lines. A stride of a large power of two leaves it few banks to
 * take turns with, and each must close one row before it opens the next. */
static uint64_t ticks_for_each(const Dispatch *dispatch, const Lines *lines) {
    uint32_t differences = 0, all_banks = LINES_IN_TURN * dispatch->costs.channels * BANKS;
    for (uint32_t i = 1; i < lines->count; i++)
        differences |= lines->line[i] - lines->line[0];
    uint32_t stride = alu_min_uint(differences & -differences, all_banks);
    uint64_t rows = (uint64_t)dispatch->costs.row_cycle * TICKS * stride / all_banks;
    return rows > dispatch->timing.line_ticks ? rows : dispatch->timing.line_ticks;
}

static uint64_t write_path_ticks(const SimCostModel *costs, const Write *write, LaneMask lanes) {
    uint64_t ticks = (uint64_t)costs->write_path * TICKS / LANES * __builtin_popcountll(lanes);
    return write->cached ? ticks * costs->cached_rat_factor : ticks;
}

/* ---- Reads ---- */

/* Leaves the lines that miss. Within a clause a wavefront has all of L1, and between clauses its
 * share, of which uncached reads get nothing. */
static void pass_l1(L1 *restrict l1, Lines *restrict lines, const Dispatch *dispatch, bool cached) {
    uint32_t missed = 0, whole = dispatch->costs.l1_bytes / LINE_BYTES;
    uint32_t share = dispatch->timing.l1_share;
    uint64_t first_clause = cached ? l1->owners_first_clause : l1->clause;
    for (uint32_t i = 0; i < lines->count; i++) {
        uint32_t line = lines->line[i], wanted = lines->pieces[i];
        L1Slot *slot = &l1->slots[slot_of(line)];
        uint32_t room = slot->clause == l1->clause ? whole : share;
        uint32_t held = slot->pieces & alu_mask(slot->line == line) &
                        alu_mask(slot->clause >= first_clause) &
                        alu_mask(l1->fills - slot->used <= room);
        *slot = (L1Slot){l1->clause, line, l1->fills, held | wanted};
        lines->line[missed] = line;
        missed += (wanted & ~held) != 0;
    }
    l1->fills += lines->count = missed;
}

/* A period lasts while the wavefronts that run together ask for half of what L2 holds. They take
 * turns, and each is taken to ask for as much as this one. Each round starts a new period. */
static uint64_t period_mark(const Wave *wave, uint32_t lines) {
    const Dispatch *dispatch = wave->dispatch;
    const Load *load = &wave->worker->load;
    uint64_t asked =
        wave->l2_requests * dispatch->timing.waves_on_chip + (uint64_t)lines * load->waves_before;
    uint64_t period = load->round + 2 * LINE_BYTES * asked / dispatch->costs.l2_bytes;
    if (FIRST_PERIOD_BIT + period < FIRST_LATE_BIT)
        return 1ULL << (FIRST_PERIOD_BIT + period);
    uint32_t mixed = (uint32_t)period * GOLDEN_RATIO;
    return 1ULL << (FIRST_LATE_BIT + slot_of(mixed ^ mixed >> 15) % LATE_BITS);
}

/* With k of the late bits set, it takes 32 / (32 - k) periods on average to set another. */
static uint32_t fills_for_new_mark(uint64_t new_mark, uint64_t old) {
    uint32_t taken = new_mark >> FIRST_LATE_BIT ? __builtin_popcountll(old >> FIRST_LATE_BIT) : 0;
    return FILL_PARTS * LATE_BITS / (LATE_BITS - taken);
}

ALU_INLINE void read_lines(Wave *wave, const Lines *lines, bool cached) {
    Worker *worker = wave->worker;
    ChannelLoad *channels = channels_now(&worker->load);
    const Timing *timing = &wave->dispatch->timing;
    LineCounts counts = worker->load.lines;
    uint64_t ticks = ticks_for_each(wave->dispatch, lines);
    uint64_t period = cached ? period_mark(wave, lines->count) : 0;
    uint32_t last = wave->dispatch->costs.channels - 1;
    for (uint32_t i = 0; i < lines->count; i++) {
        ChannelLoad *channel = &channels[lines->line[i] / LINES_IN_TURN & last];
        uint64_t old = mark(worker, timing, lines->line[i], MARK_READ | period);
        *(cached ? &channel->cached : &channel->direct) += ticks;
        counts.least_lines += !(old & MARK_READ);
        if (period & ~old)
            counts.l2_fills += fills_for_new_mark(period, old);
        counts.cached_lines += cached && !(old >> FIRST_PERIOD_BIT);
    }
    worker->load.lines = counts;
    if (cached) {
        worker->load.lines.l2_requests += lines->count;
        wave->l2_requests += lines->count;
        sim_tally(wave, TALLY_L2_REQUESTS, lines->count);
        sim_tally(wave, TALLY_CACHED_TICKS, ticks * lines->count);
    } else {
        worker->load.lines.direct_lines += lines->count;
        sim_tally(wave, TALLY_DIRECT_TICKS, ticks * lines->count);
    }
}

/* All wavefronts share a small table, so it never leaves L1. */
static bool stays_in_l1(const Wave *wave, uint64_t bytes) {
    return bytes <= wave->dispatch->costs.l1_bytes / 2;
}

void sim_charge_read(Wave *wave, const Access *access, uint64_t buffer_bytes, bool cached) {
    if (cached && stays_in_l1(wave, buffer_bytes))
        return;
    Lines lines;
    list_lines(&lines, &wave->worker->load, access);
    pass_l1(&wave->worker->load.l1, &lines, wave->dispatch, cached);
    if (lines.count && cached)
        read_lines(wave, &lines, true);
    else if (lines.count)
        read_lines(wave, &lines, false);
}

/* ---- Writes ---- */

void sim_charge_write(Wave *wave, const Access *access, const Write *write) {
    const SimCostModel *costs = &wave->dispatch->costs;
    Load *load = &wave->worker->load;
    Lines lines;
    list_lines(&lines, load, access);
    bool reads_first = write->kind == WRITE_UPDATE && write->update != UPDATE_MSKOR;
    uint64_t ticks = ticks_for_each(wave->dispatch, &lines) * (1 + reads_first);
    uint64_t path = write_path_ticks(costs, write, access->lanes) / lines.count;
    for (uint32_t i = 0; i < lines.count; i++) {
        ChannelLoad *channel =
            &channels_now(load)[lines.line[i] / LINES_IN_TURN & (costs->channels - 1)];
        channel->direct += ticks;
        channel->write_path += path;
        load->lines.least_lines +=
            !(mark(wave->worker, &wave->dispatch->timing, lines.line[i], MARK_WRITTEN) &
              MARK_WRITTEN);
    }
    load->lines.direct_lines += (uint64_t)lines.count * (1 + reads_first);
    sim_tally(wave, TALLY_DIRECT_TICKS, ticks * lines.count);
}

/* ---- Images and private memories ---- */

/* A coordinate outside the image counts as the last one. */
VECTORIZED static void locate_texels(uint32_t *restrict offsets, const Image *image,
                                     const uint32_t *const at[3]) {
    memset(offsets, 0, LANES * sizeof *offsets);
    for (unsigned axis = 0; axis < 3; axis++) {
        uint32_t last = image->size[axis] - 1, pitch = (uint32_t)image->pitch[axis];
        for (unsigned lane = 0; lane < LANES && last; lane++)
            offsets[lane] += alu_min_uint(at[axis][lane], last) * pitch;
    }
}

void sim_charge_texels(Wave *wave, const Image *image, const uint32_t *const at[3],
                       const Write *write) {
    const PlacedImage *placed = wave->dispatch->timing.images;
    while (placed->data != image->data)
        placed++;
    alignas(32) uint32_t offsets[LANES], addresses[LANES];
    locate_texels(offsets, image, at);
    Access access = {addresses, sim_spread(addresses, offsets, wave->active), wave->active,
                     image->layout.bytes, placed->first_line};
    if (write)
        sim_charge_write(wave, &access, write);
    else
        sim_charge_read(wave, &access, image_bytes(image), true);
}

void sim_charge_private(Wave *wave, LaneMask lanes, unsigned lane_bytes, const Write *write) {
    const Dispatch *dispatch = wave->dispatch;
    Load *load = &wave->worker->load;
    unsigned in_line = alu_min_uint(LINE_BYTES / lane_bytes, LANES - 1), count = 0;
    for (LaneMask rest = lanes; rest; rest >>= in_line)
        count += (rest & (LANE_BIT(in_line) - 1)) != 0;
    uint64_t ticks = (uint64_t)count * dispatch->timing.line_ticks / dispatch->costs.channels;
    uint64_t path =
        write ? write_path_ticks(&dispatch->costs, write, lanes) / dispatch->costs.channels : 0;
    for (uint32_t i = 0; i < dispatch->costs.channels; i++) {
        channels_now(load)[i].direct += ticks;
        channels_now(load)[i].write_path += path;
    }
    load->lines.direct_lines += count;
    sim_tally(wave, TALLY_DIRECT_TICKS, ticks * dispatch->costs.channels);
}

/* Runs the packets of the graphics ring, other than dispatches and draws: events, waits, copies and
 * writes to memory. */
#include "Card/processor.h"

#include <string.h>

static uint32_t field(const Processor *processor, CommandField which) {
    return read_field(processor->packet->body, which);
}

static bool is_cayman(const Processor *processor) {
    return processor->card->chip->family == AMDIL_FAMILY_CAYMAN;
}

/* The next word holds the address's high byte. */
static Span addressed(Processor *processor, CommandField low, uint32_t size, uint32_t alignment) {
    const uint32_t *words = processor->packet->body + low.word;
    if (words[0] % alignment)
        card_fail(processor, "malformed", "the address is not a multiple of %u", alignment);
    return card_relocated(processor, low.word, words[0] | (uint64_t)(words[1] & 0xff) << 32, size);
}

static const uint8_t *read_span(Processor *processor, Span span, Agent agent) {
    const uint8_t *bytes = card_bytes(processor, span, "the read");
    card_note_read(processor, span, agent, 0, false);
    return bytes;
}

static uint8_t *written_span(Processor *processor, Span span, Agent agent) {
    uint8_t *bytes = card_bytes(processor, span, "the write");
    card_note_write(processor, span, agent);
    return bytes;
}

static uint8_t *gds_bytes(Processor *processor, uint64_t offset, uint64_t size) {
    if (offset + size > SIM_GDS_BYTES || (offset | size) % 4)
        card_fail(processor, "buffer-bounds", "the range is not whole dwords of the GDS");
    return (uint8_t *)processor->card->gds + offset;
}

/* The append counters are the first dwords of the GDS. */
static uint8_t *append_counter(Processor *processor, uint32_t address) {
    uint32_t counter = (address - REG_GDS_APPEND_COUNT) / 4;
    if (counter >= REG_GDS_APPEND_COUNT_COUNT)
        card_fail(processor, "malformed", "register 0x%x is not an append counter", address);
    return gds_bytes(processor, 4 * counter, 4);
}

/* ---- Events and waits ---- */

static void expect_index(Processor *processor, uint32_t index) {
    if (field(processor, EVENT_WRITE_INDEX) != index)
        card_fail(processor, "malformed", "this event's index is %u", index);
}

/* Mesa learns from this which back ends there are. Each writes its count of samples, with the top
 * bit set, and Mesa's rectangles are never counted. */
static void write_sample_counts(Processor *processor) {
    enum { SPACING = 16 };
    uint64_t count = 1ULL << 63;
    uint32_t size = SPACING * (processor->card->board->backends - 1) + sizeof count;
    expect_index(processor, EVENT_INDEX_ZPASS);
    uint8_t *to = written_span(processor,
                               addressed(processor, EVENT_WRITE_EOP_ADDRESS_LO, size, sizeof count),
                               BY_PIPE_END);
    for (uint32_t at = 0; at < size; at += SPACING)
        memcpy(to + at, &count, sizeof count);
}

static void write_event(Processor *processor) {
    uint32_t event = field(processor, EVENT_WRITE_EVENT);
    if ((processor->packet->words > 1) != (event == EVENT_ZPASS_DONE))
        card_unsupported(processor, "this form of the event");
    switch (event) {
    case EVENT_ZPASS_DONE: write_sample_counts(processor); break;
    case EVENT_CS_PARTIAL_FLUSH:
    case EVENT_PS_PARTIAL_FLUSH:
        expect_index(processor, EVENT_INDEX_PARTIAL_FLUSH);
        card_wait(processor, event == EVENT_CS_PARTIAL_FLUSH ? BY_DISPATCH : BY_DRAW);
        break;
    case EVENT_CACHE_FLUSH_AND_INV:
        expect_index(processor, EVENT_INDEX_PLAIN);
        card_flush(processor, NULL);
        break;
    case EVENT_VS_PARTIAL_FLUSH:
    case EVENT_PIPELINESTAT_START:
    case EVENT_PIPELINESTAT_STOP:
    case EVENT_VGT_FLUSH:
    case EVENT_FLUSH_AND_INV_DB_META:
    case EVENT_FLUSH_AND_INV_CB_META: break; /* They concern nothing that the card keeps. */
    default: card_unsupported(processor, "this event");
    }
}

static void end_of_pipe(Processor *processor) {
    uint32_t event = field(processor, EVENT_WRITE_EOP_EVENT);
    uint32_t source = field(processor, EVENT_WRITE_EOP_DATA_SEL);
    if ((event != EVENT_CACHE_FLUSH_AND_INV_TS && event != EVENT_BOTTOM_OF_PIPE_TS) ||
        source > EOP_WRITES_CLOCK)
        card_unsupported(processor, "this event");
    expect_index(processor, EVENT_INDEX_END_OF_PIPE);
    if (event == EVENT_CACHE_FLUSH_AND_INV_TS)
        card_flush(processor, NULL);
    card_fence(processor);
    if (source == EOP_WRITES_NOTHING)
        return;
    uint64_t clock = amdil_card_clock(processor->card);
    const void *data = processor->packet->body + EVENT_WRITE_EOP_DATA_LO.word;
    uint32_t size = source == EOP_WRITES_DATA32 ? 4 : 8;
    Span to = addressed(processor, EVENT_WRITE_EOP_ADDRESS_LO, size, size);
    memcpy(written_span(processor, to, BY_PIPE_END), source == EOP_WRITES_CLOCK ? &clock : data,
           size);
}

static void end_of_shader(Processor *processor) {
    uint32_t index = field(processor, EVENT_WRITE_EOS_INDEX_OR_REG), size = 4;
    uint32_t source = field(processor, EVENT_WRITE_EOS_CMD);
    const void *data = processor->packet->body + EVENT_WRITE_EOS_SIZE.word;
    if (field(processor, EVENT_WRITE_EOS_EVENT) != EVENT_CS_DONE || source > EOS_WRITES_DATA)
        card_unsupported(processor, "this event");
    expect_index(processor, EVENT_INDEX_END_OF_SHADER);
    if (source == EOS_WRITES_APPEND_COUNT) {
        data = append_counter(processor, 4 * index);
    } else if (source == EOS_WRITES_GDS) {
        size = 4 * field(processor, EVENT_WRITE_EOS_SIZE);
        data = gds_bytes(processor, 4 * index, size);
    }
    card_fence(processor);
    Span to = addressed(processor, EVENT_WRITE_EOS_ADDRESS_LO, size, 4);
    memcpy(written_span(processor, to, BY_PIPE_END), data, size);
}

/* All earlier work has ended here, so what is not yet true never will be. */
static void wait_for_memory(Processor *processor) {
    if (!field(processor, WAIT_REG_MEM_MEM_SPACE))
        card_unsupported(processor, "waiting for a register");
    uint32_t value, reference = field(processor, WAIT_REG_MEM_REFERENCE);
    Span span = addressed(processor, WAIT_REG_MEM_ADDRESS_LO, 4, 4);
    memcpy(&value, card_bytes(processor, span, "the read"), sizeof value);
    value &= field(processor, WAIT_REG_MEM_MASK);
    bool less = value < reference, equal = value == reference;
    bool passes[8] = {
        [WAIT_FOR_ALWAYS] = true,
        [WAIT_FOR_LESS] = less,
        [WAIT_FOR_LESS_EQUAL] = less || equal,
        [WAIT_FOR_EQUAL] = equal,
        [WAIT_FOR_NOT_EQUAL] = !equal,
        [WAIT_FOR_GREATER_EQUAL] = !less,
        [WAIT_FOR_GREATER] = !less && !equal,
    };
    if (!passes[field(processor, WAIT_REG_MEM_FUNCTION)])
        card_fail(processor, "hang", "the value stays 0x%x, so the wait never ends", value);
    if (field(processor, WAIT_REG_MEM_FUNCTION) != WAIT_FOR_ALWAYS)
        card_wait_for_fence(processor);
}

static void synchronize_surfaces(Processor *processor) {
    uint32_t base = field(processor, SURFACE_SYNC_BASE), size = field(processor, SURFACE_SYNC_SIZE);
    Span span = card_relocated(processor, SURFACE_SYNC_BASE.word, (uint64_t)base * BASE_UNIT,
                               (uint64_t)size * BASE_UNIT);
    const Span *range = base || size != UINT32_MAX ? &span : NULL;
    bool names_targets = field(processor, SURFACE_SYNC_CB_DEST_BASE_ENA) ||
                         field(processor, SURFACE_SYNC_CB8_DEST_BASE_ENA) ||
                         field(processor, SURFACE_SYNC_DB_DEST_BASE_ENA);
    if (names_targets && processor->holds_compute_state)
        card_fail(processor, "hang", "Cayman needs a DEALLOC_STATE between a dispatch and this");
    /* It waits for shaders only when it flushes what they write. */
    if (field(processor, SURFACE_SYNC_CB_ACTION_ENA) &&
        field(processor, SURFACE_SYNC_CB_DEST_BASE_ENA)) {
        card_wait(processor, BY_DRAW);
        card_flush(processor, range);
    }
    card_invalidate(processor, range,
                    field(processor, SURFACE_SYNC_TC_ACTION_ENA) * CACHE_TEXTURE |
                        field(processor, SURFACE_SYNC_VC_ACTION_ENA) * CACHE_VERTEX |
                        field(processor, SURFACE_SYNC_SH_ACTION_ENA) * CACHE_SHADER);
}

static void deallocate_state(Processor *processor) {
    if (!is_cayman(processor))
        card_fail(processor, "malformed", "only Cayman has this packet");
    if (card_is_running(processor, BY_DISPATCH))
        card_fail(processor, "missing-wait", "a dispatch may still be running");
    processor->holds_compute_state = false;
}

/* ---- Writes and copies ---- */

static void write_memory(Processor *processor) {
    uint64_t clock = amdil_card_clock(processor->card);
    const void *data = processor->packet->body + MEM_WRITE_DATA_LO.word;
    Span to =
        addressed(processor, MEM_WRITE_ADDRESS_LO, field(processor, MEM_WRITE_DATA32) ? 4 : 8, 8);
    memcpy(written_span(processor, to, BY_PROCESSOR),
           field(processor, MEM_WRITE_CNTR_SEL) ? &clock : data, to.size);
}

static void set_append_counter(Processor *processor) {
    uint32_t source = field(processor, SET_APPEND_CNT_SRC_SELECT);
    const void *data = processor->packet->body + SET_APPEND_CNT_ADDRESS_LO.word;
    if (source == COUNT_FROM_MEMORY)
        data = read_span(processor, addressed(processor, SET_APPEND_CNT_ADDRESS_LO, 4, 4),
                         BY_PROCESSOR);
    else if (source != COUNT_FROM_DATA)
        card_unsupported(processor, "this source");
    uint32_t address = SET_CONTEXT_REG_FIRST + 4 * field(processor, SET_APPEND_CNT_REG);
    memcpy(append_counter(processor, address), data, 4);
}

static void copy(Processor *processor) {
    uint32_t source = field(processor, CP_DMA_SRC_SEL), target = field(processor, CP_DMA_DST_SEL);
    uint32_t size = field(processor, CP_DMA_BYTE_COUNT), data = field(processor, CP_DMA_SRC_LO);
    if ((source != DMA_END_MEMORY && source != DMA_END_DATA) || target > DMA_END_GDS ||
        field(processor, CP_DMA_DAS) != (target == DMA_END_GDS) || field(processor, CP_DMA_SAS) ||
        field(processor, CP_DMA_SWAPS) || field(processor, CP_DMA_SAIC) ||
        field(processor, CP_DMA_DAIC))
        card_unsupported(processor, "this kind of copy");
    if (source == DMA_END_DATA && size % 4)
        card_fail(processor, "malformed", "a fill is not of whole dwords");
    const uint8_t *from =
        source == DMA_END_DATA
            ? NULL
            : read_span(processor, addressed(processor, CP_DMA_SRC_LO, size, 1), BY_COPY);
    uint8_t *to =
        target == DMA_END_GDS
            ? gds_bytes(processor, field(processor, CP_DMA_DST_LO), size)
            : written_span(processor, addressed(processor, CP_DMA_DST_LO, size, 1), BY_COPY);
    if (from)
        memmove(to, from, size);
    for (uint32_t at = 0; !from && at < size; at += sizeof data)
        memcpy(to + at, &data, sizeof data);
    if (field(processor, CP_DMA_CP_SYNC))
        card_wait(processor, BY_COPY);
}

void card_run_packet(Processor *processor) {
    const Packet *packet = processor->packet;
    if (field_of(processor->submission->words[packet->at], HEADER_PREDICATE))
        card_unsupported(processor, "predication");
    switch (packet->info->opcode) {
    case PACKET_NOP:
    case PACKET_CONTEXT_CONTROL:
    case PACKET_INDEX_TYPE:
    case PACKET_PFP_SYNC_ME: break;
    case PACKET_NUM_INSTANCES: processor->instances = field(processor, NUM_INSTANCES_COUNT); break;
    case PACKET_DISPATCH_DIRECT: card_dispatch(processor); break;
    case PACKET_DRAW_INDEX_AUTO: card_draw(processor); break;
    case PACKET_DEALLOC_STATE: deallocate_state(processor); break;
    case PACKET_EVENT_WRITE: write_event(processor); break;
    case PACKET_EVENT_WRITE_EOP: end_of_pipe(processor); break;
    case PACKET_EVENT_WRITE_EOS: end_of_shader(processor); break;
    case PACKET_WAIT_REG_MEM: wait_for_memory(processor); break;
    case PACKET_SURFACE_SYNC: synchronize_surfaces(processor); break;
    case PACKET_MEM_WRITE: write_memory(processor); break;
    case PACKET_SET_APPEND_CNT: set_append_counter(processor); break;
    case PACKET_CP_DMA: copy(processor); break;
    default:
        if (!packet->info->end)
            card_unsupported(processor, "this packet");
        card_set_registers(processor);
    }
}

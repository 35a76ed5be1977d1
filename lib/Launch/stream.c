/* The start and the end of a stream, its copies, and the waits that keep its work in order. */
#include "Launch/packets.h"

#include <string.h>

enum {
    FETCH_WORDS = 8, /* The command processor reads this many at once. */
    /* A texture takes 14 words and a RAT 18, and the rest of a dispatch less than 300. */
    LONGEST_STEP_WORDS = 18 * AMDIL_MAX_BINDINGS + 300,
    POLL_INTERVAL = 10,
};

/* ---- Packets ---- */

static void put_header(Stream *stream, ShaderType type, uint32_t opcode, size_t count) {
    stream->words[stream->count++] =
        in_field(HEADER_TYPE, TYPE_PACKET) | in_field(HEADER_COUNT, count - 1) |
        in_field(HEADER_OPCODE, opcode) | in_field(HEADER_COMPUTE, type == FOR_COMPUTE);
}

static void put_words(Stream *stream, const uint32_t *words, size_t count) {
    memcpy(stream->words + stream->count, words, count * sizeof *words);
    stream->count += count;
}

void amdil_put_packet(Stream *stream, ShaderType type, uint32_t opcode, const uint32_t *body,
                      size_t count) {
    put_header(stream, type, opcode, count);
    put_words(stream, body, count);
}

void amdil_put_event(Stream *stream, uint32_t event, uint32_t index) {
    amdil_put_packet(
        stream, FOR_GRAPHICS, PACKET_EVENT_WRITE,
        WORDS(in_field(EVENT_WRITE_EVENT, event) | in_field(EVENT_WRITE_INDEX, index)));
}

static void put_registers(Stream *stream, ShaderType type, uint32_t address, const uint32_t *values,
                          size_t count) {
    const PacketInfo *setter = amdil_packets;
    while (address < setter->first || address >= setter->end)
        setter++;
    put_header(stream, type, setter->opcode, count + 1);
    put_words(stream, WORDS((address - setter->first) / 4));
    put_words(stream, values, count);
}

void amdil_put_registers(Stream *stream, uint32_t address, const uint32_t *values, size_t count) {
    put_registers(stream, address < SET_CONFIG_REG_END ? FOR_GRAPHICS : FOR_COMPUTE, address,
                  values, count);
}

void amdil_put_relocation(Stream *stream, Region region) {
    amdil_put_packet(stream, FOR_GRAPHICS, PACKET_NOP, WORDS(WORDS_PER_RELOCATION * region.buffer));
}

/* ---- Order ---- */

static void synchronize(Stream *stream, uint32_t actions) {
    amdil_put_packet(stream, FOR_GRAPHICS, PACKET_SURFACE_SYNC,
                     WORDS(actions, UINT32_MAX, 0, POLL_INTERVAL));
}

static uint32_t read_caches(const Stream *stream) {
    return field_mask(SURFACE_SYNC_TC_ACTION_ENA) | field_mask(SURFACE_SYNC_SH_ACTION_ENA) |
           in_field(SURFACE_SYNC_VC_ACTION_ENA, stream->target.chip->has_vertex_cache);
}

/* Without DEALLOC_STATE, Cayman hangs at the next SURFACE_SYNC that names a colour buffer. */
void amdil_put_dispatch_end(Stream *stream) {
    synchronize(stream, read_caches(stream));
    amdil_put_event(stream, EVENT_CS_PARTIAL_FLUSH, EVENT_INDEX_PARTIAL_FLUSH);
    if (is_cayman(stream))
        amdil_put_packet(stream, FOR_COMPUTE, PACKET_DEALLOC_STATE, WORDS(0));
    stream->is_settled = false;
}

void amdil_settle(Stream *stream) {
    if (stream->is_settled)
        return;
    if (is_cayman(stream))
        amdil_put_event(stream, EVENT_PS_PARTIAL_FLUSH, EVENT_INDEX_PARTIAL_FLUSH);
    else
        SET(stream, WAIT_UNTIL,
            field_mask(WAIT_UNTIL_WAIT_3D_IDLE) | field_mask(WAIT_UNTIL_WAIT_CP_DMA_IDLE));
    amdil_put_event(stream, EVENT_FLUSH_AND_INV_CB_META, EVENT_INDEX_PLAIN);
    amdil_put_event(stream, EVENT_FLUSH_AND_INV_DB_META, EVENT_INDEX_PLAIN);
    amdil_put_event(stream, EVENT_CACHE_FLUSH_AND_INV, EVENT_INDEX_PLAIN);
    synchronize(
        stream,
        field_mask(SURFACE_SYNC_CB_DEST_BASE_ENA) | field_mask(SURFACE_SYNC_CB8_DEST_BASE_ENA) |
            field_mask(SURFACE_SYNC_DB_DEST_BASE_ENA) | field_mask(SURFACE_SYNC_CB_ACTION_ENA) |
            field_mask(SURFACE_SYNC_DB_ACTION_ENA) | field_mask(SURFACE_SYNC_SMX_ACTION_ENA) |
            field_mask(SURFACE_SYNC_FULL_CACHE_ENA) | read_caches(stream));
    stream->is_settled = true;
}

/* ---- The steps of a stream ---- */

static uint32_t shader_configuration(const Stream *stream) {
    uint32_t priorities = in_field(SQ_CONFIG_VS_PRIO, 1) | in_field(SQ_CONFIG_GS_PRIO, 2) |
                          in_field(SQ_CONFIG_ES_PRIO, 3) | in_field(SQ_CONFIG_HS_PRIO, 3) |
                          in_field(SQ_CONFIG_LS_PRIO, 3);
    return field_mask(SQ_CONFIG_EXPORT_SRC_C) | (is_cayman(stream) ? 0 : priorities) |
           in_field(SQ_CONFIG_VC_ENABLE, stream->target.chip->has_vertex_cache);
}

void amdil_begin_stream(Stream *stream, StreamTarget target) {
    stream->target = target;
    stream->count = 0;
    stream->is_settled = false;
    amdil_put_packet(
        stream, FOR_GRAPHICS, PACKET_CONTEXT_CONTROL,
        WORDS(field_mask(CONTEXT_CONTROL_LOAD_ENABLE), field_mask(CONTEXT_CONTROL_SHADOW_ENABLE)));
    /* Configuration registers may change only while no shader runs. */
    amdil_put_event(stream, EVENT_PS_PARTIAL_FLUSH, EVENT_INDEX_PARTIAL_FLUSH);
    amdil_put_event(stream, EVENT_CS_PARTIAL_FLUSH, EVENT_INDEX_PARTIAL_FLUSH);
    amdil_put_event(stream, EVENT_PIPELINESTAT_START, EVENT_INDEX_PLAIN);
    SET(stream, SQ_CONFIG, shader_configuration(stream));
    for (const Preset *preset = amdil_presets; preset->count && !target.is_private; preset++)
        if (preset->families >> target.chip->family & 1)
            put_registers(stream, FOR_GRAPHICS, preset->address, preset->values, preset->count);
}

bool amdil_stream_has_room(const Stream *stream) {
    return stream->count + LONGEST_STEP_WORDS <= STREAM_WORDS;
}

/* A dispatch settles after itself, and CP_SYNC waits for this copy. The second packet holds back
 * the stage before, which carries out SURFACE_SYNC. */
void amdil_encode_copy(Stream *stream, Region to, Region from) {
    amdil_put_packet(stream, FOR_GRAPHICS, PACKET_CP_DMA,
                     WORDS(from.offset, field_mask(CP_DMA_CP_SYNC), to.offset, 0, from.size));
    amdil_put_relocation(stream, from);
    amdil_put_relocation(stream, to);
    amdil_put_packet(stream, FOR_GRAPHICS, PACKET_PFP_SYNC_ME, WORDS(0));
    stream->is_settled = false;
}

void amdil_encode_time_stamp(Stream *stream, Region to) {
    amdil_put_packet(stream, FOR_GRAPHICS, PACKET_EVENT_WRITE_EOP,
                     WORDS(in_field(EVENT_WRITE_EOP_EVENT, EVENT_BOTTOM_OF_PIPE_TS) |
                               in_field(EVENT_WRITE_EOP_INDEX, EVENT_INDEX_END_OF_PIPE),
                           to.offset, in_field(EVENT_WRITE_EOP_DATA_SEL, EOP_WRITES_CLOCK), 0, 0));
    amdil_put_relocation(stream, to);
}

void amdil_end_stream(Stream *stream) {
    amdil_settle(stream);
    while (stream->count % FETCH_WORDS)
        put_words(stream, WORDS(in_field(HEADER_TYPE, TYPE_PADDING)));
}

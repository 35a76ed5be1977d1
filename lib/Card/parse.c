/* Splits a submission into packets, and finds the buffer that each address is in, by the rules of
 * Linux's radeon driver. Afterwards every packet has its length, every register that it sets is in
 * its range, and every word that holds an address has a relocation. */
#include "Card/processor.h"

typedef struct {
    Processor *processor;
    const uint32_t *words;
    uint32_t next, count;
    uint32_t next_buffer; /* On the DMA ring. */
} Parser;

uint32_t card_first_register(const Packet *packet) {
    return packet->info->first + 4 * packet->body[0];
}

static void relocate_to(Parser *parser, unsigned word, uint32_t buffer) {
    Processor *processor = parser->processor;
    if (buffer >= processor->submission->buffer_count)
        card_fail(processor, "relocation", "buffer %u is not among the submission's %u", buffer,
                  processor->submission->buffer_count);
    processor->relocations[processor->packet->body - parser->words + word] = buffer + 1;
}

/* The packet lasts until the next is added. */
static const Packet *add_packet(Parser *parser, Packet packet) {
    Processor *processor = parser->processor;
    uint64_t end = (uint64_t)(packet.body - parser->words) + packet.words;
    if (end > parser->count || (packet.layout->words && packet.words != packet.layout->words))
        card_fail(processor, "malformed", "%s at word %u cannot have %u words", packet.layout->name,
                  packet.at, packet.words);
    parser->next = end;
    VECTOR_PUSH(&processor->arena, processor->packets, packet);
    return processor->packet = &processor->packets.items[processor->packets.count - 1];
}

/* ---- The graphics ring ---- */

/* Takes the NOP that follows. */
static void relocate(Parser *parser, unsigned word) {
    const uint32_t *nop = parser->words + parser->next;
    if (parser->count - parser->next < 2 || field_of(*nop, HEADER_TYPE) != TYPE_PACKET ||
        field_of(*nop, HEADER_OPCODE) != PACKET_NOP || field_of(*nop, HEADER_COUNT) ||
        nop[1] % WORDS_PER_RELOCATION)
        card_fail(parser->processor, "relocation", "no buffer is named for the packet's word %u",
                  word + 1);
    parser->next += 2;
    relocate_to(parser, word, nop[1] / WORDS_PER_RELOCATION);
}

static void relocate_resources(Parser *parser, const Packet *packet) {
    if (packet->body[0] % BUFFER_WORDS || (packet->words - 1) % BUFFER_WORDS)
        card_fail(parser->processor, "malformed", "a resource is set in part");
    for (unsigned first = 1; first < packet->words; first += BUFFER_WORDS) {
        uint32_t type = read_field(packet->body + first, BUFFER_TYPE);
        if (type == RESOURCE_IS_BUFFER) {
            relocate(parser, first + BUFFER_BASE_ADDRESS.word);
        } else if (type == RESOURCE_IS_TEXTURE) {
            relocate(parser, first + TEXTURE_BASE_ADDRESS.word);
            relocate(parser, first + TEXTURE_MIP_ADDRESS.word);
        } else {
            card_fail(parser->processor, "malformed", "a resource is not valid");
        }
    }
}

static void relocate_registers(Parser *parser, const Packet *packet) {
    Processor *processor = parser->processor;
    const PacketInfo *info = packet->info;
    if ((uint64_t)packet->body[0] + packet->words - 1 > (info->end - info->first) / 4)
        card_fail(processor, "malformed", "the registers are beyond the packet's range");
    if (info->opcode == PACKET_SET_RESOURCE)
        relocate_resources(parser, packet);
    if (info->opcode == PACKET_SET_SAMPLER &&
        (packet->body[0] % SAMPLER_WORDS || (packet->words - 1) % SAMPLER_WORDS))
        card_fail(processor, "malformed", "a sampler is set in part");
    if (info->opcode != PACKET_SET_CONFIG_REG && info->opcode != PACKET_SET_CONTEXT_REG)
        return;
    for (unsigned word = 1; word < packet->words; word++) {
        uint32_t address = card_first_register(packet) + 4 * (word - 1);
        const RegisterInfo *known = amdil_find_register(address);
        if (known && known->is_relocated)
            relocate(parser, word);
        if (!known && processor->options->strict)
            card_fail(processor, "unsupported", "register 0x%x is not modelled", address);
    }
}

static void relocate_if(Parser *parser, bool condition, CommandField address) {
    if (condition)
        relocate(parser, address.word);
}

static void relocate_packet(Parser *parser, const Packet *packet) {
    const uint32_t *body = packet->body;
    switch (packet->info->opcode) {
    case PACKET_WAIT_REG_MEM:
        relocate_if(parser, read_field(body, WAIT_REG_MEM_MEM_SPACE), WAIT_REG_MEM_ADDRESS_LO);
        break;
    case PACKET_MEM_WRITE: relocate(parser, MEM_WRITE_ADDRESS_LO.word); break;
    case PACKET_CP_DMA:
        relocate_if(parser, read_field(body, CP_DMA_SRC_SEL) == DMA_END_MEMORY, CP_DMA_SRC_LO);
        relocate_if(parser, read_field(body, CP_DMA_DST_SEL) == DMA_END_MEMORY, CP_DMA_DST_LO);
        break;
    case PACKET_SURFACE_SYNC:
        relocate_if(parser,
                    read_field(body, SURFACE_SYNC_SIZE) != UINT32_MAX ||
                        read_field(body, SURFACE_SYNC_BASE),
                    SURFACE_SYNC_BASE);
        break;
    case PACKET_EVENT_WRITE:
        if (packet->words != 1 && packet->words != 3)
            card_fail(parser->processor, "malformed", "it cannot have %u words", packet->words);
        relocate_if(parser, packet->words > 1, EVENT_WRITE_EOP_ADDRESS_LO);
        break;
    case PACKET_EVENT_WRITE_EOP: relocate(parser, EVENT_WRITE_EOP_ADDRESS_LO.word); break;
    case PACKET_EVENT_WRITE_EOS: relocate(parser, EVENT_WRITE_EOS_ADDRESS_LO.word); break;
    case PACKET_SET_APPEND_CNT:
        relocate_if(parser, read_field(body, SET_APPEND_CNT_SRC_SELECT) == COUNT_FROM_MEMORY,
                    SET_APPEND_CNT_ADDRESS_LO);
        break;
    default:
        if (packet->info->end)
            relocate_registers(parser, packet);
    }
}

static void parse_packet(Parser *parser) {
    uint32_t at = parser->next++, header = parser->words[at];
    uint32_t type = field_of(header, HEADER_TYPE), opcode = field_of(header, HEADER_OPCODE);
    if (type == TYPE_PADDING)
        return;
    const PacketInfo *info = amdil_find_packet(opcode);
    if (type != TYPE_PACKET || !info)
        card_fail(parser->processor, "unsupported", "the header 0x%08x at word %u is not modelled",
                  header, at);
    relocate_packet(
        parser, add_packet(parser, (Packet){&info->layout, info, at, parser->words + parser->next,
                                            field_of(header, HEADER_COUNT) + 1}));
}

/* ---- The DMA ring ---- */

static void parse_dma_packet(Parser *parser) {
    uint32_t at = parser->next++, header = parser->words[at];
    uint32_t command = field_of(header, DMA_HEADER_COMMAND);
    uint32_t kind = field_of(header, DMA_HEADER_KIND);
    if (command == DMA_COMMAND_NOP)
        return;
    bool tiled = kind == DMA_COPY_OF_TILES;
    if (command != DMA_COMMAND_COPY ||
        (!tiled && kind != DMA_COPY_OF_DWORDS && kind != DMA_COPY_OF_BYTES))
        card_fail(parser->processor, "unsupported",
                  "the DMA header 0x%08x at word %u is not modelled", header, at);
    const LayoutInfo *layout = tiled ? &amdil_dma_tiled_layout : &amdil_dma_linear_layout;
    const uint32_t *body =
        add_packet(parser, (Packet){layout, NULL, at, parser->words + at, layout->words})->body;
    CommandField from = DMA_LINEAR_SRC_LO, to = DMA_LINEAR_DST_LO;
    if (tiled) {
        bool detiles = read_field(body, DMA_TILED_DETILE);
        from = detiles ? DMA_TILED_TILED_BASE : DMA_TILED_LINEAR_LO;
        to = detiles ? DMA_TILED_LINEAR_LO : DMA_TILED_TILED_BASE;
    }
    relocate_to(parser, from.word, parser->next_buffer++);
    relocate_to(parser, to.word, parser->next_buffer++);
}

void card_parse(Processor *processor) {
    const CardSubmission *submission = processor->submission;
    Parser parser = {processor, submission->words, 0, submission->word_count, 0};
    processor->relocations = ARENA_NEW(&processor->arena, uint32_t, parser.count);
    while (parser.next < parser.count) {
        (submission->ring == CARD_RING_DMA ? parse_dma_packet : parse_packet)(&parser);
        processor->packet = NULL;
    }
}

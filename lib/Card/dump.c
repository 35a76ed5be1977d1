/* Prints a submission with the names of td/Commands.td. Fields that are 0 are left out, unless 0
 * has a name. */
#include "Card/processor.h"

#include <inttypes.h>

typedef struct {
    const Processor *processor;
    FILE *to;
    Arena *arena;
} Dump;

const char *card_register_name(Arena *arena, uint32_t address) {
    if (address >= SET_RESOURCE_FIRST && address < SET_RESOURCE_END)
        return arena_printf(arena, "resource %u",
                            (address - SET_RESOURCE_FIRST) / 4 / BUFFER_WORDS);
    if (address >= SET_SAMPLER_FIRST && address < SET_SAMPLER_END)
        return arena_printf(arena, "sampler %u", (address - SET_SAMPLER_FIRST) / 4 / SAMPLER_WORDS);
    const RegisterInfo *info = amdil_find_register(address);
    if (!info)
        return arena_printf(arena, "0x%05x", address);
    if (info->count == 1)
        return info->layout.name;
    return arena_printf(arena, "%s[%u]", info->layout.name,
                        (address - info->address) / info->stride);
}

static void print_fields(const Dump *dump, const LayoutInfo *layout, const uint32_t *words) {
    for (const FieldInfo *field = layout->fields; field->name; field++) {
        uint32_t value = read_field(words, field->field);
        const ChoiceInfo *choice = field->choices;
        while (choice->name && choice->value != value)
            choice++;
        if (choice->name)
            fprintf(dump->to, " %s=%s", field->name, choice->name);
        else if (value && field->field.width == 1)
            fprintf(dump->to, " %s", field->name);
        else if (value)
            fprintf(dump->to, value < 0x10000 ? " %s=%u" : " %s=0x%x", field->name, value);
    }
}

static void print_buffers(const Dump *dump, const uint32_t *words, unsigned count) {
    const Processor *processor = dump->processor;
    const uint32_t *relocations = processor->relocations + (words - processor->submission->words);
    for (unsigned i = 0; i < count; i++)
        if (relocations[i])
            fprintf(dump->to, " (buffer %u)", relocations[i] - 1);
}

/* Returns how many words it took. */
static unsigned print_register(const Dump *dump, const Packet *packet, unsigned word) {
    uint32_t address = card_first_register(packet) + 4 * (word - 1), opcode = packet->info->opcode;
    const uint32_t *words = packet->body + word;
    const RegisterInfo *info = amdil_find_register(address);
    const LayoutInfo *layout = info ? &info->layout : NULL;
    if (opcode == PACKET_SET_SAMPLER && packet->words - word >= SAMPLER_WORDS)
        layout = &amdil_sampler_layout;
    if (opcode == PACKET_SET_RESOURCE && packet->words - word >= BUFFER_WORDS)
        layout = read_field(words, BUFFER_TYPE) == RESOURCE_IS_TEXTURE ? &amdil_texture_layout
                                                                       : &amdil_buffer_layout;
    unsigned count = layout ? layout->words : 1;
    fprintf(dump->to, "\n        %s =", card_register_name(dump->arena, address));
    if (count == 1)
        fprintf(dump->to, " 0x%x", *words);
    if (layout)
        print_fields(dump, layout, words);
    print_buffers(dump, words, count);
    return count;
}

static void print_packet(const Dump *dump, const Packet *packet) {
    uint32_t header = dump->processor->submission->words[packet->at];
    fprintf(dump->to, "%5u %s%s", packet->at, packet->layout->name,
            packet->info && field_of(header, HEADER_COMPUTE) ? " (compute)" : "");
    if (packet->info && packet->info->end) {
        for (unsigned word = 1; word < packet->words;)
            word += print_register(dump, packet, word);
    } else if (packet->layout->fields->name) {
        print_fields(dump, packet->layout, packet->body);
        print_buffers(dump, packet->body, packet->words);
    } else {
        for (unsigned word = 0; word < packet->words; word++)
            fprintf(dump->to, " 0x%x", packet->body[word]);
    }
    fputc('\n', dump->to);
}

void card_dump(Processor *processor, FILE *to) {
    const CardSubmission *submission = processor->submission;
    Dump dump = {processor, to, &processor->arena};
    fprintf(to, "submission %" PRIu64 ": %u words for the %s ring; buffer sizes:",
            processor->card->submissions, submission->word_count,
            submission->ring == CARD_RING_DMA ? "DMA" : "graphics");
    for (uint32_t i = 0; i < submission->buffer_count; i++)
        fprintf(to, " %u", submission->buffers[i].size);
    fputc('\n', to);
    FOR_EACH_ITEM(packet, processor->packets)
        print_packet(&dump, packet);
    fflush(to);
}

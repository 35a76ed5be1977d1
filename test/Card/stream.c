/* Assembles a submission from its standard input and gives it to a card in this process, so that no
 * planted fault ever goes through a node. Usage: stream CHIP [OBJECT]
 *
 *   memory NAME BYTES              a buffer; `text` is the object's code
 *   data NAME OFFSET DWORD...
 *   REGISTER[N] ITEM...            sets it, for a dispatch unless the line starts with `draw`
 *   buffer|texture|sampler N ITEM...
 *   PACKET ITEM...                 DMA_LINEAR and DMA_TILED choose the DMA ring
 *   words DWORD...
 *   print NAME OFFSET COUNT        after the run
 *   save FILE                      what there is so far, as test/Fuzz/card.c takes it
 *   strict | dump
 *
 * An item is FIELD=VALUE, a FIELD that is 1, the first word's value, or @NAME for a relocation. */
#include "Card/card.h"

#include <stdlib.h>
#include <string.h>

enum { MOST = 4096, MOST_BUFFERS = 16, PACKET_TYPE = 3 };

static uint32_t words[MOST];
static CardBuffer buffers[MOST_BUFFERS];
static char *names[MOST_BUFFERS];
static CardSubmission submission = {.words = words, .buffers = buffers};
static CardOptions options;
static const Board *board;
static struct {
    uint32_t buffer, offset, count;
} prints[MOST_BUFFERS];
static uint32_t print_count;

static _Noreturn void unknown(const char *word) {
    fprintf(stderr, "stream: '%s' is unknown\n", word);
    exit(2);
}

static char *next_word(void) {
    return strtok(NULL, " \n");
}

static uint32_t number(const char *word) {
    char *end;
    uint32_t value = strtoul(word, &end, 0);
    if (*end == '.')
        memcpy(&value, &(float){strtof(word, &end)}, sizeof value);
    if (*end)
        unknown(word);
    return value;
}

static uint32_t find_buffer(const char *name) {
    for (uint32_t i = 0; i < submission.buffer_count; i++)
        if (!strcmp(names[i], name))
            return i;
    return number(name);
}

static void *add_buffer(const char *name, uint32_t size) {
    names[submission.buffer_count] = strdup(name);
    buffers[submission.buffer_count] = (CardBuffer){.data = calloc(size, 1), .size = size};
    return buffers[submission.buffer_count++].data;
}

static void set_field(const LayoutInfo *layout, uint32_t *body, char *item) {
    const char *name = strsep(&item, "=");
    const FieldInfo *field = layout->fields;
    while (field->name && strcmp(field->name, name) != 0)
        field++;
    if (!field->name) {
        *body = number(name);
        return;
    }
    const ChoiceInfo *choice = field->choices;
    while (item && choice->name && strcmp(choice->name, item) != 0)
        choice++;
    write_field(body, field->field, !item ? 1 : choice->name ? choice->value : number(item));
}

static void add_header(uint32_t opcode, uint32_t count, bool compute) {
    words[submission.word_count++] =
        in_field(HEADER_TYPE, PACKET_TYPE) | in_field(HEADER_OPCODE, opcode) |
        in_field(HEADER_COUNT, count - 1) | in_field(HEADER_COMPUTE, compute);
}

static void add_items(const LayoutInfo *layout, uint32_t count) {
    uint32_t *body = words + submission.word_count;
    submission.word_count += count;
    for (char *item = next_word(); item; item = next_word()) {
        if (*item == '@') {
            add_header(PACKET_NOP, 1, false);
            words[submission.word_count++] = 4 * find_buffer(item + 1);
        } else {
            set_field(layout, body, item);
        }
    }
}

static void add_setter(uint32_t address, const LayoutInfo *layout, bool compute) {
    const PacketInfo *setter = amdil_packets;
    while (address < setter->first || address >= setter->end)
        setter++;
    add_header(setter->opcode, 1 + layout->words, compute);
    words[submission.word_count++] = (address - setter->first) / 4;
    add_items(layout, layout->words);
}

static void add_descriptor(uint32_t first, const LayoutInfo *layout, bool compute) {
    add_setter(first + 4 * layout->words * number(next_word()), layout, compute);
}

static void add_named(char *word, bool compute) {
    const char *name = strsep(&word, "[");
    for (const RegisterInfo *info = amdil_registers; info < amdil_registers + REGISTER_COUNT;
         info++) {
        if (!strcmp(info->layout.name, name)) {
            add_setter(info->address + (word ? strtoul(word, NULL, 10) * info->stride : 0),
                       &info->layout, compute);
            return;
        }
    }
    for (const PacketInfo *info = amdil_packets; info < amdil_packets + PACKET_COUNT; info++) {
        if (!strcmp(info->layout.name, name)) {
            uint32_t count = info->layout.words ? info->layout.words : 1;
            add_header(info->opcode, count, compute);
            add_items(&info->layout, count);
            return;
        }
    }
    unknown(name);
}

static uint32_t add_numbers(uint32_t *to) {
    uint32_t count = 0;
    for (char *word = next_word(); word; word = next_word())
        to[count++] = number(word);
    return count;
}

static void save(const char *path) {
    FILE *file = fopen(path, "wb");
    if (!file)
        unknown(path);
    fwrite(&(uint32_t){submission.word_count << 16 | submission.ring << 8 | (board - amdil_boards)},
           4, 1, file);
    fwrite(words, 4, submission.word_count, file);
    fwrite(buffers->data, 1, buffers->size, file);
    fclose(file);
}

static void assemble(char *word, bool compute) {
    if (!strcmp(word, "memory")) {
        const char *name = next_word();
        add_buffer(name, number(next_word()));
    } else if (!strcmp(word, "data")) {
        uint32_t *data = buffers[find_buffer(next_word())].data;
        add_numbers(data + number(next_word()) / 4);
    } else if (!strcmp(word, "words")) {
        submission.word_count += add_numbers(words + submission.word_count);
    } else if (!strcmp(word, "print")) {
        prints[print_count].buffer = find_buffer(next_word());
        prints[print_count].offset = number(next_word());
        prints[print_count++].count = number(next_word());
    } else if (!strcmp(word, "buffer") || !strcmp(word, "texture")) {
        add_descriptor(SET_RESOURCE_FIRST,
                       *word == 'b' ? &amdil_buffer_layout : &amdil_texture_layout, compute);
    } else if (!strcmp(word, "sampler")) {
        add_descriptor(SET_SAMPLER_FIRST, &amdil_sampler_layout, compute);
    } else if (!strcmp(word, "DMA_LINEAR") || !strcmp(word, "DMA_TILED")) {
        const LayoutInfo *layout =
            word[4] == 'L' ? &amdil_dma_linear_layout : &amdil_dma_tiled_layout;
        submission.ring = CARD_RING_DMA;
        add_items(layout, layout->words);
    } else if (!strcmp(word, "save")) {
        save(next_word());
    } else if (!strcmp(word, "strict")) {
        options.strict = true;
    } else if (!strcmp(word, "dump")) {
        options.dump = stdout;
    } else {
        add_named(word, compute);
    }
}

static void add_text(const char *path) {
    static char object[1 << 20];
    FILE *file = fopen(path, "rb");
    if (!file)
        unknown(path);
    const AmdilCode *code =
        amdil_read_code(object, fread(object, 1, sizeof object, file), &(AmdilLaunchError){0});
    fclose(file);
    if (!code)
        unknown(path);
    memcpy(add_buffer("text", code->text_bytes), code->text, code->text_bytes);
    amdil_free_code(code);
}

int main(int argc, char **argv) {
    board = amdil_find_board(argv[1]);
    if (argc > 2)
        add_text(argv[2]);
    for (char line[512]; fgets(line, sizeof line, stdin);) {
        char *word = strtok(line, " \n");
        bool for_draw = word && !strcmp(word, "draw");
        if (word && *word != '#')
            assemble(for_draw ? next_word() : word, !for_draw);
    }
    Card *card = amdil_new_card(board);
    CardResult result;
    SimStatus status = amdil_card_submit(card, &submission, &options, &result);
    amdil_free_card(card);
    if (status)
        printf("%s\n", result.run.error.message);
    for (uint32_t i = 0; i < print_count && !status; i++) {
        const uint32_t *data = buffers[prints[i].buffer].data;
        for (uint32_t at = 0; at < prints[i].count; at++)
            printf("%x%c", data[prints[i].offset / 4 + at], at + 1 < prints[i].count ? ' ' : '\n');
    }
    return status != SIM_OK;
}

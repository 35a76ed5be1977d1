/* Takes a submission through its stages, and finds the memory that its packets name. */
#include "Card/processor.h"
#include "ISA/product.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* Buffers lie at least this far apart, so that running off one never lands in the next. */
enum { BUFFER_SPACING = 4096 };

Card *amdil_new_card(const Board *board) {
    Card *card = calloc(1, sizeof *card);
    if (card) {
        card->board = board;
        card->chip = amdil_find_chip(board->chip);
    }
    return card;
}

void amdil_free_card(Card *card) {
    if (!card)
        return;
    for (unsigned i = 0; i < CACHED_PROGRAMS; i++)
        card_forget_program(&card->programs[i]);
    arena_free(&card->spare);
    arena_free(&card->simulator_spare);
    free(card);
}

uint64_t amdil_card_clock(const Card *card) {
    return card->cycles * (CARD_CRYSTAL_KHZ / 1000) / amdil_product(card->chip)->clock_mhz;
}

/* ---- Errors ---- */

void card_fail(Processor *processor, const char *rule, const char *format, ...) {
    va_list args;
    va_start(args, format);
    const char *cause = arena_vprintf(&processor->arena, format, args);
    va_end(args);
    const Packet *packet = processor->packet;
    if (packet)
        cause = arena_printf(&processor->arena, "%s, at word %u: %s", cause, packet->at,
                             packet->layout->name);
    SimError *error = &processor->result->run.error;
    snprintf(error->message, sizeof error->message, "%s: %s", rule, cause);
    longjmp(processor->on_error, 1);
}

void card_unsupported(Processor *processor, const char *what) {
    card_fail(processor, "unsupported", "%s is not modelled", what);
}

/* ---- Memory ---- */

Span card_relocated(const Processor *processor, unsigned word, uint64_t offset, uint64_t size) {
    size_t at = (size_t)(processor->packet->body - processor->submission->words) + word;
    return (Span){processor->relocations[at] - 1, offset, size};
}

uint64_t card_room(const Processor *processor, Span span) {
    uint32_t size = processor->submission->buffers[span.buffer].size;
    return size - MIN(span.offset, size);
}

void card_check_span(Processor *processor, Span span, const char *what) {
    uint32_t size = processor->submission->buffers[span.buffer].size;
    if (span.offset > size || span.size > size - span.offset)
        card_fail(processor, "buffer-bounds",
                  "%s takes %" PRIu64 " bytes at offset %" PRIu64 " of buffer %u, which has %u",
                  what, span.size, span.offset, span.buffer, size);
}

uint8_t *card_bytes(Processor *processor, Span span, const char *what) {
    const CardBuffer *buffer = &processor->submission->buffers[span.buffer];
    card_check_span(processor, span, what);
    if (buffer->data)
        return (uint8_t *)buffer->data + span.offset;
    for (uint32_t i = 0; i < buffer->part_count; i++) {
        const SimBuffer *part = &buffer->parts[i];
        if (span.offset >= part->offset && span.offset - part->offset + span.size <= part->size)
            return (uint8_t *)part->data + (span.offset - part->offset);
    }
    card_fail(processor, "buffer-bounds", "%s is in no single part of buffer %u", what,
              span.buffer);
}

static void add_parts(Processor *processor, const CardBuffer *buffer, uint32_t address) {
    uint64_t end = 0;
    for (uint32_t i = 0; i < buffer->part_count; i++) {
        SimBuffer part = buffer->parts[i];
        bool overlaps = part.offset < end;
        end = (uint64_t)part.offset + part.size;
        if (overlaps || end > buffer->size || part.offset % 4 || !part.data)
            card_fail(processor, "buffer-list", "the part at offset %u is misplaced", part.offset);
        part.offset += address;
        VECTOR_PUSH(&processor->arena, processor->memory, part);
    }
}

/* The simulator wants one address for each byte, to see writes through one binding from another. */
static void place_buffers(Processor *processor) {
    const CardSubmission *submission = processor->submission;
    processor->addresses = ARENA_NEW(&processor->arena, uint32_t, submission->buffer_count);
    uint64_t address = 0;
    for (uint32_t i = 0; i < submission->buffer_count; i++) {
        const CardBuffer *buffer = &submission->buffers[i];
        address = roundup(address, BUFFER_SPACING) + BUFFER_SPACING;
        if (address + buffer->size > UINT32_MAX - BUFFER_SPACING)
            card_fail(processor, "buffer-list", "the buffers take more than 4 GiB");
        processor->addresses[i] = address;
        if (buffer->data)
            VECTOR_PUSH(&processor->arena, processor->memory,
                        (SimBuffer){buffer->data, address, buffer->size, false});
        else
            add_parts(processor, buffer, address);
        address += buffer->size;
    }
}

/* ---- Submissions ---- */

static void prepare(Processor *processor) {
    place_buffers(processor);
    card_parse(processor);
}

static void run(Processor *processor) {
    bool is_dma = processor->submission->ring == CARD_RING_DMA;
    FOR_EACH_ITEM(packet, processor->packets) {
        processor->packet = packet;
        (is_dma ? card_run_dma : card_run_packet)(processor);
    }
}

static void attempt(Processor *processor, void (*stage)(Processor *), SimStatus on_failure) {
    SimError *error = &processor->result->run.error;
    if (!setjmp(processor->on_error))
        stage(processor);
    else if (!error->status)
        error->status = on_failure;
}

static void submit(Processor *processor) {
    SimError *error = &processor->result->run.error;
    if (setjmp(processor->arena.on_failure)) {
        *error = (SimError){SIM_OUT_OF_MEMORY, "out of memory"};
        return;
    }
    attempt(processor, prepare, SIM_INVALID);
    if (processor->options->dump)
        card_dump(processor, processor->options->dump);
    if (!error->status)
        attempt(processor, run, SIM_FAULT);
}

SimStatus amdil_card_submit(Card *card, const CardSubmission *submission,
                            const CardOptions *options, CardResult *result) {
    Processor processor = {.card = card,
                           .submission = submission,
                           .options = options,
                           .result = result,
                           .arena = card->spare,
                           .engines = (1U << card->board->shader_engines) - 1};
    *result = (CardResult){0};
    card->submissions++;
    submit(&processor);
    arena_reset(&processor.arena);
    card->spare = processor.arena;
    return result->run.error.status;
}

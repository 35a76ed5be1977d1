/* Keeps the programs that were decoded last. A driver may put other code at the same address, so
 * they are known by their bytes. */
#include "Card/processor.h"

#include <stdlib.h>
#include <string.h>

void card_forget_program(CachedProgram *cached) {
    amdil_sim_unload(cached->program);
    free(cached->code);
    *cached = (CachedProgram){0};
}

static const SimProgram *find_program(const Card *card, SimBytes code, uint32_t resources,
                                      const CardOptions *options) {
    for (const CachedProgram *cached = card->programs; cached < card->programs + CACHED_PROGRAMS;
         cached++) {
        if (!cached->code || cached->resources != resources || cached->strict != options->strict ||
            cached->is_unmarked != options->is_unmarked)
            continue;
        uint32_t size = amdil_sim_usage(cached->program)->code_bytes;
        if (size <= code.size && !memcmp(cached->code, code.data, size))
            return cached->program;
    }
    return NULL;
}

const SimProgram *card_program(Processor *processor, Span start, uint32_t resources) {
    Card *card = processor->card;
    const CardOptions *options = processor->options;
    start.size = card_room(processor, start);
    SimBytes code = {card_bytes(processor, start, "the program"), start.size};
    const SimProgram *found = find_program(card, code, resources, options);
    if (found)
        return found;
    CachedProgram *cached = &card->programs[card->next_program++ % CACHED_PROGRAMS];
    card_forget_program(cached);
    *cached = (CachedProgram){
        amdil_sim_load_code(card->chip, code, field_of(resources, SQ_PGM_RESOURCES_LS_NUM_GPRS),
                            field_of(resources, SQ_PGM_RESOURCES_LS_STACK_SIZE), options->strict,
                            options->is_unmarked, &processor->result->run.error),
        NULL, resources, options->strict, options->is_unmarked};
    if (!cached->program)
        longjmp(processor->on_error, 1);
    uint32_t size = amdil_sim_usage(cached->program)->code_bytes;
    cached->code = malloc(size);
    if (cached->code)
        memcpy(cached->code, code.data, size);
    return cached->program;
}

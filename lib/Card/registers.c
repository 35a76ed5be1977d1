/* Each shader engine's registers, and whether this submission has set them. */
#include "Card/processor.h"

bool card_is_for_compute(const Processor *processor) {
    return field_of(processor->submission->words[processor->packet->at], HEADER_COMPUTE);
}

/* Configuration registers are shared. Of the others, the current packet's compute bit picks a set:
 * Mesa binds a dispatch's RATs over a draw's colour buffers, and then draws. */
static Register *find_register(const Processor *processor, uint32_t address, unsigned engine) {
    bool set = address >= SET_CONTEXT_REG_FIRST && card_is_for_compute(processor);
    return &processor->card->registers[set][address / 4][engine];
}

static void select_engines(Processor *processor, uint32_t value) {
    uint32_t count = processor->card->board->shader_engines;
    uint32_t engine = field_of(value, GRBM_GFX_INDEX_SE_INDEX);
    bool all = field_of(value, GRBM_GFX_INDEX_SE_BROADCAST_WRITES);
    if (!field_of(value, GRBM_GFX_INDEX_INSTANCE_BROADCAST_WRITES))
        card_unsupported(processor, "a write to one instance of a unit");
    if (!all && engine >= count)
        card_fail(processor, "bad-state", "there is no shader engine %u", engine);
    processor->engines = all ? (1U << count) - 1 : 1U << engine;
}

static void set_border_color(Processor *processor, unsigned channel, uint32_t value) {
    uint32_t sampler = card_value(processor, REG_TD_CS_BORDER_COLOR_INDEX);
    if (sampler >= SIM_SAMPLERS)
        card_fail(processor, "bad-state", "there is no sampler %u to have a border", sampler);
    processor->border_colors[sampler][channel] = value;
    processor->borders_set[sampler] |= 1U << channel;
}

/* Cayman's guides have no WAIT_UNTIL, so there it waits for nothing. */
static void wait_until(Processor *processor, uint32_t value) {
    if (processor->card->chip->family == AMDIL_FAMILY_CAYMAN)
        return;
    if (field_of(value, WAIT_UNTIL_WAIT_3D_IDLE) || field_of(value, WAIT_UNTIL_WAIT_3D_IDLECLEAN))
        card_wait(processor, BY_DISPATCH | BY_DRAW);
    if (field_of(value, WAIT_UNTIL_WAIT_CP_DMA_IDLE))
        card_wait(processor, BY_COPY);
}

void card_set_registers(Processor *processor) {
    const Packet *packet = processor->packet;
    Card *card = processor->card;
    for (unsigned word = 1; word < packet->words; word++) {
        uint32_t address = card_first_register(packet) + 4 * (word - 1), value = packet->body[word];
        for (unsigned engine = 0; engine < MAX_SHADER_ENGINES; engine++)
            if (processor->engines >> engine & 1)
                *find_register(processor, address, engine) = (Register){
                    value, processor->relocations[packet->at + 1 + word], card->submissions};
        uint32_t channel = (address - REG_TD_CS_BORDER_COLOR) / 4;
        if (address == REG_GRBM_GFX_INDEX)
            select_engines(processor, value);
        else if (address == REG_WAIT_UNTIL)
            wait_until(processor, value);
        else if (channel < REG_TD_CS_BORDER_COLOR_COUNT)
            set_border_color(processor, channel, value);
    }
}

bool card_is_set(const Processor *processor, uint32_t address) {
    const Card *card = processor->card;
    for (unsigned engine = 0; engine < card->board->shader_engines; engine++)
        if (find_register(processor, address, engine)->submission == card->submissions)
            return true;
    return false;
}

const Register *card_engine_register(Processor *processor, uint32_t address, unsigned engine) {
    const Register *found = find_register(processor, address, engine);
    Arena *arena = &processor->arena;
    if (found->submission != processor->card->submissions)
        card_fail(processor, "unset-state", "%s is not set%s", card_register_name(arena, address),
                  card_is_set(processor, address)
                      ? arena_printf(arena, " for shader engine %u", engine)
                      : "");
    return found;
}

const Register *card_register(Processor *processor, uint32_t address) {
    const Register *first = card_engine_register(processor, address, 0);
    for (unsigned engine = 1; engine < processor->card->board->shader_engines; engine++) {
        const Register *other = card_engine_register(processor, address, engine);
        if (other->value != first->value || other->buffer != first->buffer)
            card_fail(processor, "bad-state", "%s differs between the shader engines",
                      card_register_name(&processor->arena, address));
    }
    return first;
}

uint32_t card_value(Processor *processor, uint32_t address) {
    return card_register(processor, address)->value;
}

void card_values(Processor *processor, uint32_t address, unsigned count, uint32_t *values) {
    for (unsigned i = 0; i < count; i++)
        values[i] = card_value(processor, address + 4 * i);
}

Span card_base(const Register *base, uint64_t size) {
    return (Span){base->buffer - 1, (uint64_t)base->value * BASE_UNIT, size};
}

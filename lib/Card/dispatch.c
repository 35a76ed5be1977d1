/* Runs a dispatch: checks the state that it needs, binds what its code names, and simulates it. */
#include "Card/processor.h"

#include <inttypes.h>
#include <string.h>
#include <sys/param.h>

enum {
    CLAUSE_TEMPORARIES = AMDIL_GPR_COUNT - AMDIL_FIRST_CLAUSE_TEMPORARY,
    /* A return buffer has a slot for each lane of each wavefront that an engine can number. */
    SLOTS_PER_ENGINE = 256 * 64,
    SCRATCH_ELEMENT_DWORDS = 4,
};

typedef struct {
    Processor *processor;
    const AmdilChip *chip;
    const SimUsage *usage;
    SimState state;
    uint32_t waves;         /* In a work-group. */
    Span results[SIM_RATS]; /* Of the RATs that return values. */
    Span targets[SIM_RATS];
} Setup;

static uint32_t field(Setup *setup, uint32_t address, CommandField which) {
    return field_of(card_value(setup->processor, address), which);
}

#define FIELD(setup, name, member) field(setup, REG_##name, name##_##member)

static void expect(Setup *setup, const char *name, uint32_t value, uint32_t wanted) {
    if (value != wanted)
        card_fail(setup->processor, "bad-state", "%s is %u, not %u", name, value, wanted);
}

#define EXPECT(setup, name, member, wanted)                                                        \
    expect(setup, #name "." #member, FIELD(setup, name, member), wanted)

static void expect_room(Setup *setup, const char *what, uint64_t needed, uint64_t given) {
    if (needed > given)
        card_fail(setup->processor, "no-room",
                  "a work-group needs %" PRIu64 " %s, and is given %" PRIu64, needed, what, given);
}

/* ---- The pipeline and the grid ---- */

static void check_pipeline(Setup *setup) {
    Processor *processor = setup->processor;
    const Packet *packet = processor->packet;
    if (!card_is_for_compute(processor) ||
        !read_field(packet->body, DISPATCH_DIRECT_COMPUTE_SHADER_EN))
        card_fail(processor, "malformed", "it lacks the compute bit or COMPUTE_SHADER_EN");
    EXPECT(setup, VGT_PRIMITIVE_TYPE, PRIM_TYPE, PRIMITIVE_POINTLIST);
    EXPECT(setup, VGT_GS_MODE, MODE, 0);
    EXPECT(setup, VGT_GS_MODE, COMPUTE_MODE, 1);
    EXPECT(setup, VGT_GS_MODE, PARTIAL_THD_AT_EOI, 1);
    expect(setup, "VGT_SHADER_STAGES_EN", card_value(processor, REG_VGT_SHADER_STAGES_EN),
           LS_STAGE_COMPUTE);
    EXPECT(setup, SPI_COMPUTE_INPUT_CNTL, TID_IN_GROUP_ENA, 1);
    EXPECT(setup, SPI_COMPUTE_INPUT_CNTL, TGID_ENA, 1);
    EXPECT(setup, SPI_COMPUTE_INPUT_CNTL, DISABLE_INDEX_PACK, 1);
    EXPECT(setup, SQ_GPR_RESOURCE_MGMT_1, NUM_CLAUSE_TEMP_GPRS, CLAUSE_TEMPORARIES);
    EXPECT(setup, SQ_PGM_RESOURCES_LS, DX10_CLAMP, 1);
    uint32_t modes = card_value(processor, REG_SQ_PGM_RESOURCES_2_LS);
    uint32_t denormals = field_mask(SQ_PGM_RESOURCES_2_LS_ALLOW_DOUBLE_DENORM_IN) |
                         field_mask(SQ_PGM_RESOURCES_2_LS_ALLOW_DOUBLE_DENORM_OUT);
    if (modes && modes != denormals)
        card_unsupported(processor, "this rounding or denormal mode");
    setup->state.keeps_double_denormals = modes;
}

static void set_grid(Setup *setup) {
    Processor *processor = setup->processor;
    uint32_t start[3], *size = setup->state.local_size;
    card_values(processor, REG_VGT_COMPUTE_START, 3, start);
    card_values(processor, REG_SPI_COMPUTE_NUM_THREAD, 3, size);
    memcpy(setup->state.group_count, processor->packet->body, sizeof setup->state.group_count);
    if (start[0] | start[1] | start[2])
        card_unsupported(processor, "a VGT_COMPUTE_START other than 0");
    uint64_t items = (uint64_t)size[0] * size[1] * size[2];
    if (!items || MAX(items, MAX(size[0], MAX(size[1], size[2]))) > SIM_MAX_GROUP_SIZE)
        card_fail(processor, "bad-state", "a work-group cannot be %ux%ux%u", size[0], size[1],
                  size[2]);
    expect(setup, "VGT_NUM_INDICES", card_value(processor, REG_VGT_NUM_INDICES), items);
    expect(setup, "VGT_COMPUTE_THREAD_GROUP_SIZE",
           card_value(processor, REG_VGT_COMPUTE_THREAD_GROUP_SIZE), items);
    setup->waves = howmany(items, setup->chip->wave_size);
    EXPECT(setup, SQ_LDS_ALLOC, NUM_WAVES, setup->waves);
    setup->state.local_bytes = 4 * FIELD(setup, SQ_LDS_ALLOC, SIZE);
}

/* Cayman shares all but its LDS among the stages by itself. */
static void check_allocations(Setup *setup) {
    uint32_t lds_dwords = setup->state.local_bytes / 4;
    expect_room(setup, "dwords of LDS", lds_dwords, setup->chip->lds_bytes / 4);
    if (setup->chip->family == AMDIL_FAMILY_CAYMAN) {
        uint32_t limit = CAYMAN_LDS_UNIT_BYTES / 4 * FIELD(setup, SPI_LDS_MGMT, NUM_LS_LDS);
        expect_room(setup, "dwords of LDS", lds_dwords, limit ? limit : UINT32_MAX);
        return;
    }
    expect_room(setup, "dwords of LDS", lds_dwords, FIELD(setup, SQ_LDS_RESOURCE_MGMT, NUM_LS_LDS));
    expect_room(setup, "wavefronts", setup->waves,
                FIELD(setup, SQ_THREAD_RESOURCE_MGMT_2, NUM_LS_THREADS));
    uint32_t entries = FIELD(setup, SQ_STACK_RESOURCE_MGMT_3, NUM_LS_STACK_ENTRIES);
    if (entries > setup->chip->stack_entries)
        card_fail(setup->processor, "bad-state", "the chip has fewer than %u stack entries",
                  entries);
    expect_room(setup, "stack entries", FIELD(setup, SQ_PGM_RESOURCES_LS, STACK_SIZE), entries);
    expect_room(setup, "GPRs", (uint64_t)setup->waves * FIELD(setup, SQ_PGM_RESOURCES_LS, NUM_GPRS),
                FIELD(setup, SQ_DYN_GPR_CNTL_PS_FLUSH_REQ, DYN_GPR_ENABLE)
                    ? GPR_UNIT * FIELD(setup, SQ_DYN_GPR_RESOURCE_LIMIT_1, LS_GPRS)
                    : FIELD(setup, SQ_GPR_RESOURCE_MGMT_3, NUM_LS_GPRS));
}

static void set_loop_count(Setup *setup) {
    setup->state.most_trips =
        card_value(setup->processor, REG_SQ_LOOP_CONST + 4 * FIRST_LOOP_CONST_COMPUTE);
    if (!setup->state.most_trips)
        card_fail(setup->processor, "bad-state", "the loop constant is 0, which skips every loop");
}

/* ---- Scratch ---- */

/* The simulator keeps scratch itself. A ring must hold at least one work-group, which could not
 * otherwise reach a barrier; Mesa's are not much larger, so the card evidently waits for room. */
static void check_scratch(Setup *setup) {
    Processor *processor = setup->processor;
    uint32_t item_dwords = FIELD(setup, SQ_LSTMP_RING_ITEMSIZE, ITEMSIZE);
    Span rings[MAX_SHADER_ENGINES];
    for (unsigned engine = 0; engine < processor->card->board->shader_engines; engine++) {
        uint64_t size = card_engine_register(processor, REG_SQ_LSTMP_RING_SIZE, engine)->value;
        Span ring = rings[engine] = card_base(
            card_engine_register(processor, REG_SQ_LSTMP_RING_BASE, engine), size * BASE_UNIT);
        card_check_span(processor, ring, "a scratch ring");
        expect_room(setup, "bytes of scratch ring",
                    4ULL * item_dwords * setup->chip->wave_size * setup->waves, ring.size);
        if (engine && card_overlap(rings[0], ring))
            card_fail(processor, "bad-state", "the shader engines' scratch rings overlap");
    }
    setup->state.scratch_elements = item_dwords / SCRATCH_ELEMENT_DWORDS;
}

/* ---- Bindings ---- */

static void bind_constants(Setup *setup, unsigned number) {
    Processor *processor = setup->processor;
    uint32_t lines = field(setup, REG_SQ_ALU_CONST_BUFFER_SIZE_LS + 4 * number,
                           SQ_ALU_CONST_BUFFER_SIZE_LS_SIZE);
    Span span = card_base(card_register(processor, REG_SQ_ALU_CONST_CACHE_LS + 4 * number),
                          (uint64_t)lines * BASE_UNIT);
    setup->state.constants[number] =
        (SimBytes){card_bytes(processor, span, "a constant buffer"), span.size};
    card_note_read(processor, span, BY_DISPATCH, CACHE_SHADER, true);
}

static void bind_results(Setup *setup, unsigned number, uint32_t slot_bytes) {
    Processor *processor = setup->processor;
    uint64_t slots = (uint64_t)SLOTS_PER_ENGINE * processor->card->board->shader_engines;
    setup->results[number] =
        card_base(card_register(processor, REG_CB_IMMED_BASE + 4 * number), slots * slot_bytes);
    card_check_span(processor, setup->results[number], "a return buffer");
}

static void bind_rat(Setup *setup, unsigned number) {
    Processor *processor = setup->processor;
    uint32_t address = amdil_color_register(REG_CB_COLOR_INFO, number);
    if (!card_is_set(processor, address) || !field(setup, address, CB_COLOR_INFO_FORMAT))
        return;
    expect(setup, "CB_COLOR_INFO.RAT", field(setup, address, CB_COLOR_INFO_RAT), 1);
    if (number < MASKED_TARGETS &&
        (card_value(processor, REG_CB_TARGET_MASK) >> 4 * number & 15) != 15)
        card_fail(processor, "bad-state", "CB_TARGET_MASK does not enable all of RAT %u", number);
    Bound bound = card_color_buffer(processor, number);
    const SimResource *rat = arena_copy(&processor->arena, &bound.resource, sizeof bound.resource);
    setup->state.rats[number] = rat;
    setup->targets[number] = bound.span;
    if (setup->usage->returning_rats >> number & 1)
        bind_results(setup, number, rat->window.kind ? 4 : rat->image.layout.bytes);
}

/* The simulator keeps returned values itself, so it is told which fetches are for them. Two RATs on
 * one buffer share its return buffer in Mesa, which numbers the resources in the RATs' order. */
static bool reads_results(Setup *setup, Bound *bound, unsigned number) {
    SimWindow *window = &bound->resource.window;
    for (unsigned turn = 0; window->kind && turn < SIM_RATS; turn++) {
        unsigned rat = (number % AMDIL_FETCH_ATOMIC_RESULTS + turn) % SIM_RATS;
        Span results = setup->results[rat];
        if (!card_overlap(results, bound->span))
            continue;
        if (results.offset != bound->span.offset || results.size > bound->span.size ||
            !window->uncached)
            card_fail(setup->processor, "bad-state",
                      "resource %u must be uncached, and all of RAT %u's return buffer", number,
                      rat);
        window->kind = SIM_WINDOW_RESULTS;
        window->rat = rat;
        return true;
    }
    return false;
}

static unsigned caches_used(Setup *setup, unsigned paths) {
    if (!(paths & SIM_VIA_VERTEX_CACHE) || !setup->chip->has_vertex_cache ||
        !FIELD(setup, SQ_CONFIG, VC_ENABLE))
        return CACHE_TEXTURE;
    return CACHE_VERTEX | (paths & SIM_VIA_TEXTURE_CACHE ? CACHE_TEXTURE : 0);
}

static void bind_resource(Setup *setup, unsigned number) {
    Processor *processor = setup->processor;
    if (!card_is_set(processor, card_resource_address(FIRST_RESOURCE_COMPUTE + number)))
        return;
    Bound bound = card_resource(processor, FIRST_RESOURCE_COMPUTE + number);
    if (!reads_results(setup, &bound, number))
        card_note_read(processor, bound.span, BY_DISPATCH,
                       caches_used(setup, setup->usage->resources[number]),
                       !bound.resource.window.uncached);
    setup->state.resources[number] =
        arena_copy(&processor->arena, &bound.resource, sizeof bound.resource);
}

/* What is named but not set stays unbound, which is a fault only if an instruction reaches it. */
static void bind_named(Setup *setup) {
    const SimUsage *usage = setup->usage;
    for (unsigned i = 0; i < SIM_CONSTANT_BUFFERS; i++)
        if (usage->constants >> i & 1)
            bind_constants(setup, i);
    for (unsigned i = 0; i < SIM_RATS; i++)
        if (usage->rats >> i & 1)
            bind_rat(setup, i);
    for (unsigned i = 0; i < SIM_TEXTURES; i++)
        if (usage->resources[i])
            bind_resource(setup, i);
    for (unsigned i = 0; i < SIM_SAMPLERS; i++)
        if (usage->samplers >> i & 1)
            setup->state.samplers[i] = card_compute_sampler(setup->processor, i);
    /* After the reads, whose bytes these make stale. */
    for (unsigned i = 0; i < SIM_RATS; i++)
        if (setup->state.rats[i])
            card_note_write(setup->processor, setup->targets[i], BY_DISPATCH);
}

/* ---- Running ---- */

static void add_result(SimResult *total, const SimResult *part) {
    amdil_sim_add_stats(&total->stats, &part->stats);
    total->error = part->error;
    if (!*total->first_precaution)
        memcpy(total->first_precaution, part->first_precaution, sizeof part->first_precaution);
}

void card_dispatch(Processor *processor) {
    Card *card = processor->card;
    Setup setup = {.processor = processor,
                   .chip = card->chip,
                   .state = {.buffers = processor->memory.items,
                             .buffer_count = processor->memory.count,
                             .start_time = card->cycles,
                             .gds = card->gds}};
    check_pipeline(&setup);
    set_grid(&setup);
    check_allocations(&setup);
    Span code = card_base(card_register(processor, REG_SQ_PGM_START_LS), 0);
    const SimProgram *program =
        card_program(processor, code, card_value(processor, REG_SQ_PGM_RESOURCES_LS));
    setup.usage = amdil_sim_usage(program);
    code.size = setup.usage->code_bytes;
    card_note_read(processor, code, BY_DISPATCH, CACHE_SHADER, true);
    if (setup.usage->loops)
        set_loop_count(&setup);
    if (setup.usage->scratch)
        check_scratch(&setup);
    bind_named(&setup);

    SimResult result;
    amdil_sim_dispatch(program, &setup.state, processor->options->simulator, &card->simulator_spare,
                       &result);
    add_result(&processor->result->run, &result);
    card->cycles += result.stats.cycles;
    processor->result->dispatches++;
    processor->holds_compute_state = card->chip->family == AMDIL_FAMILY_CAYMAN;
    if (result.error.status)
        longjmp(processor->on_error, 1);
}

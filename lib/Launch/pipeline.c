/* The packets of one dispatch, in Mesa's order: its share of the chip, its scratch rings, its
 * program and its grid. docs/radeon.md gives the reason for each value that is not Mesa's. */
#include "ISA/verify.h"
#include "Launch/code.h"
#include "Launch/packets.h"

#include <sys/param.h>

enum {
    CLAUSE_TEMPORARIES = AMDIL_GPR_COUNT - AMDIL_FIRST_CLAUSE_TEMPORARY,
    COMPUTE_WAVES = 128,
    SHARED_GPRS = 240, /* The limit that Mesa gives each stage when they share the GPRs. */
    /* What a shader engine can number, whatever the chip's own sizes. */
    ENGINE_WAVES = 256,
    WAVE_LANES = 64,
    LEAST_RING_WAVES = 8, /* Mesa's, and a whole work-group on every chip. */
    RING_BUDGET_BYTES = 32 << 20,
};

static uint32_t group_items(const AmdilDispatch *dispatch) {
    return dispatch->local_size[0] * dispatch->local_size[1] * dispatch->local_size[2];
}

static uint32_t group_waves(const Stream *stream, const AmdilDispatch *dispatch) {
    return howmany(group_items(dispatch), stream->target.chip->wave_size);
}

/* ---- The share of the chip ---- */

/* A card would wait for room for ever. The verifier tries only the size that an object states. */
static bool check_group(const Stream *stream, const AmdilDispatch *dispatch,
                        AmdilLaunchError *error) {
    uint32_t most = amdil_items_that_fit(stream->target.chip,
                                         (AmdilResources){dispatch->gprs, dispatch->stack_size, 0});
    return stream->target.is_private || group_items(dispatch) <= most ||
           amdil_refuse_launch(error,
                               "a SIMD has GPRs and stack for %u of these work-items, not %u", most,
                               group_items(dispatch));
}

static void share_gprs(Stream *stream, bool dynamically) {
    uint32_t limits = 0;
    for (unsigned stage = 0; stage < 6; stage++)
        limits |= in_field(later_field(SQ_DYN_GPR_RESOURCE_LIMIT_1_PS_GPRS, stage),
                           SHARED_GPRS / GPR_UNIT);
    uint32_t temporaries =
        in_field(SQ_GPR_RESOURCE_MGMT_1_NUM_CLAUSE_TEMP_GPRS, CLAUSE_TEMPORARIES);
    if (is_cayman(stream)) {
        SET(stream, SQ_GPR_RESOURCE_MGMT_1, temporaries);
    } else {
        SET(stream, SQ_DYN_GPR_RESOURCE_LIMIT_1, limits);
        SET(stream, SQ_GPR_RESOURCE_MGMT_1, temporaries, 0,
            in_field(SQ_GPR_RESOURCE_MGMT_3_NUM_LS_GPRS,
                     dynamically ? 0 : stream->target.chip->gpr_pool));
    }
    SET(stream, SQ_DYN_GPR_CNTL_PS_FLUSH_REQ,
        in_field(SQ_DYN_GPR_CNTL_PS_FLUSH_REQ_DYN_GPR_ENABLE, dynamically));
}

/* Cayman divides wavefronts and stack among the stages by itself. */
static void take_chip(Stream *stream, const AmdilDispatch *dispatch) {
    const AmdilChip *chip = stream->target.chip;
    if (is_cayman(stream)) {
        uint32_t largest = field_of(UINT32_MAX, SPI_LDS_MGMT_NUM_LS_LDS);
        bool is_limited = dispatch->local_bytes <= largest * CAYMAN_LDS_UNIT_BYTES;
        SET(stream, SPI_LDS_MGMT, in_field(SPI_LDS_MGMT_NUM_LS_LDS, is_limited ? largest : 0));
    } else {
        SET(stream, SQ_THREAD_RESOURCE_MGMT_1, 0,
            in_field(SQ_THREAD_RESOURCE_MGMT_2_NUM_LS_THREADS, COMPUTE_WAVES), 0, 0,
            in_field(SQ_STACK_RESOURCE_MGMT_3_NUM_LS_STACK_ENTRIES, chip->stack_entries));
        SET(stream, SQ_LDS_RESOURCE_MGMT,
            in_field(SQ_LDS_RESOURCE_MGMT_NUM_LS_LDS, chip->lds_bytes / 4));
    }
    share_gprs(stream,
               is_cayman(stream) || group_waves(stream, dispatch) * dispatch->gprs <= SHARED_GPRS);
}

static void set_compute_mode(Stream *stream) {
    SET(stream, VGT_PRIMITIVE_TYPE, PRIMITIVE_POINTLIST);
    SET(stream, VGT_GS_MODE,
        field_mask(VGT_GS_MODE_COMPUTE_MODE) | field_mask(VGT_GS_MODE_PARTIAL_THD_AT_EOI));
    SET(stream, VGT_SHADER_STAGES_EN, in_field(VGT_SHADER_STAGES_EN_LS_EN, LS_STAGE_COMPUTE));
    SET(stream, SPI_COMPUTE_INPUT_CNTL,
        field_mask(SPI_COMPUTE_INPUT_CNTL_TID_IN_GROUP_ENA) |
            field_mask(SPI_COMPUTE_INPUT_CNTL_TGID_ENA) |
            field_mask(SPI_COMPUTE_INPUT_CNTL_DISABLE_INDEX_PACK));
    amdil_put_registers(stream, REG_SQ_LOOP_CONST + 4 * FIRST_LOOP_CONST_COMPUTE,
                        WORDS(UINT32_MAX));
}

/* ---- Scratch and results ---- */

uint32_t amdil_results_bytes(uint32_t engines) {
    return engines * ENGINE_WAVES * WAVE_LANES * 4;
}

/* Mesa's rings are small, so a wavefront evidently waits for room. No guide says so, and a ring
 * therefore holds all that can run at once, unless that is very large. */
uint32_t amdil_scratch_ring_bytes(uint32_t engines, uint32_t item_bytes) {
    uint32_t wave_bytes = WAVE_LANES * roundup(item_bytes, 16);
    uint32_t waves = wave_bytes ? RING_BUDGET_BYTES / wave_bytes : 0;
    return engines * wave_bytes * MAX(MIN(waves, ENGINE_WAVES), LEAST_RING_WAVES);
}

static void select_engines(Stream *stream, uint32_t which) {
    if (stream->target.engines > 1)
        SET(stream, GRBM_GFX_INDEX, which | field_mask(GRBM_GFX_INDEX_INSTANCE_BROADCAST_WRITES));
}

/* A size of 0 turns off whatever ring another program has left. */
static void set_scratch(Stream *stream, uint32_t item_bytes, Region rings) {
    uint32_t ring_bytes = amdil_scratch_ring_bytes(1, item_bytes);
    if (!item_bytes) {
        SET(stream, SQ_LSTMP_RING_SIZE, 0);
        SET(stream, SQ_LSTMP_RING_ITEMSIZE, 0);
        return;
    }
    amdil_put_event(stream, EVENT_VGT_FLUSH, EVENT_INDEX_PLAIN);
    for (uint32_t engine = 0; engine < stream->target.engines; engine++) {
        select_engines(stream, in_field(GRBM_GFX_INDEX_SE_INDEX, engine));
        SET(stream, SQ_LSTMP_RING_BASE, (rings.offset + engine * ring_bytes) / STREAM_ALIGNMENT,
            ring_bytes / STREAM_ALIGNMENT);
        amdil_put_relocation(stream, rings);
    }
    select_engines(stream, field_mask(GRBM_GFX_INDEX_SE_BROADCAST_WRITES));
    SET(stream, SQ_LSTMP_RING_ITEMSIZE, roundup(item_bytes, 16) / 4);
    amdil_put_event(stream, EVENT_VGT_FLUSH, EVENT_INDEX_PLAIN);
}

static bool check_regions(const Stream *stream, const AmdilDispatch *dispatch,
                          const DispatchRegions *regions, AmdilLaunchError *error) {
    uint32_t most = 4 * field_of(UINT32_MAX, SQ_LSTMP_RING_ITEMSIZE_ITEMSIZE) / 16 * 16;
    if (dispatch->scratch_bytes > most)
        return amdil_refuse_launch(error, "%u bytes of scratch are more than a card's %u",
                                   dispatch->scratch_bytes, most);
    uint32_t rings = amdil_scratch_ring_bytes(stream->target.engines, dispatch->scratch_bytes);
    if (regions->scratch.size < rings)
        return amdil_refuse_launch(error, "the scratch rings need %u bytes, and have %u", rings,
                                   regions->scratch.size);
    uint32_t results = amdil_results_bytes(stream->target.engines);
    if (regions->results.size < results)
        return amdil_refuse_launch(error, "the return buffer needs %u bytes, and has %u", results,
                                   regions->results.size);
    return true;
}

/* ---- The program and the grid ---- */

/* Only a CAL program does. */
static bool binds_own_first_buffer(const AmdilDispatch *dispatch) {
    for (uint32_t i = 0; i < dispatch->binding_count; i++)
        if (dispatch->bindings[i].unit == AMDIL_UNIT_CONSTANTS && !dispatch->bindings[i].slot)
            return true;
    return false;
}

static void set_program(Stream *stream, const AmdilDispatch *dispatch,
                        const DispatchRegions *regions) {
    Region constants = regions->constants;
    constants.size = dispatch->constant_bytes;
    if (!binds_own_first_buffer(dispatch))
        amdil_put_constant_buffer(stream, 0, constants);
    uint32_t denormals = field_mask(SQ_PGM_RESOURCES_2_LS_ALLOW_DOUBLE_DENORM_IN) |
                         field_mask(SQ_PGM_RESOURCES_2_LS_ALLOW_DOUBLE_DENORM_OUT);
    SET(stream, SQ_PGM_START_LS, (regions->text.offset + dispatch->entry_offset) / STREAM_ALIGNMENT,
        in_field(SQ_PGM_RESOURCES_LS_NUM_GPRS, dispatch->gprs) |
            in_field(SQ_PGM_RESOURCES_LS_STACK_SIZE, dispatch->stack_size) |
            field_mask(SQ_PGM_RESOURCES_LS_DX10_CLAMP),
        dispatch->keeps_double_denormals ? denormals : 0);
    amdil_put_relocation(stream, regions->text);
}

static void start_grid(Stream *stream, const AmdilDispatch *dispatch) {
    const uint32_t *groups = dispatch->group_count;
    SET(stream, VGT_NUM_INDICES, group_items(dispatch));
    SET(stream, VGT_COMPUTE_START, 0, 0, 0);
    SET(stream, VGT_COMPUTE_THREAD_GROUP_SIZE, group_items(dispatch));
    amdil_put_registers(stream, REG_SPI_COMPUTE_NUM_THREAD, dispatch->local_size, 3);
    SET(stream, SQ_LDS_ALLOC,
        in_field(SQ_LDS_ALLOC_SIZE, howmany(dispatch->local_bytes, 4)) |
            in_field(SQ_LDS_ALLOC_NUM_WAVES, group_waves(stream, dispatch)));
    amdil_put_packet(
        stream, FOR_COMPUTE, PACKET_DISPATCH_DIRECT,
        WORDS(groups[0], groups[1], groups[2], field_mask(DISPATCH_DIRECT_COMPUTE_SHADER_EN)));
}

bool amdil_encode_dispatch(Stream *stream, const AmdilDispatch *dispatch,
                           const DispatchRegions *regions, AmdilLaunchError *error) {
    if (!check_group(stream, dispatch, error) || !check_regions(stream, dispatch, regions, error))
        return false;
    amdil_settle(stream);
    take_chip(stream, dispatch);
    set_compute_mode(stream);
    set_scratch(stream, dispatch->scratch_bytes, regions->scratch);
    amdil_put_bindings(stream, dispatch, regions);
    set_program(stream, dispatch, regions);
    start_grid(stream, dispatch);
    amdil_put_dispatch_end(stream);
    amdil_settle(stream);
    return true;
}

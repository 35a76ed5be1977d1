/* Translates fetches, exports and memory writes. */
#include "ISA/evaluate.h"
#include "Simulator/Load/translate.h"

static RowId swizzled(Translator *translator, unsigned gpr, unsigned swizzle) {
    if (swizzle <= AMDIL_SWIZZLE_W)
        return sim_gpr(translator, gpr, swizzle);
    if (swizzle > AMDIL_SWIZZLE_ONE)
        return ROW_UNDEFINED;
    return sim_literal(translator, swizzle == AMDIL_SWIZZLE_ONE ? FLOAT_ONE : 0);
}

static uint8_t index_mode(Translator *translator, unsigned mode) {
    if (mode > AMDIL_CF_INDEX_1)
        sim_unsupported(translator, "this index mode");
    return (uint8_t)mode;
}

static ScratchRange scratch_range(Translator *translator, uint32_t base, uint32_t size,
                                  bool indexed, unsigned element_size) {
    if (element_size != 3)
        sim_unsupported(translator, "a scratch element other than a vec4");
    translator->program->usage.scratch = true;
    uint32_t *named = &translator->program->scratch_elements;
    *named = alu_max_uint(*named, base + (indexed ? size : 0) + 1);
    return (ScratchRange){base, size, indexed};
}

/* ---- Fetches ---- */

/* The bits from `first` up if an index is added to it, and otherwise only that one. */
static uint32_t named_bits(unsigned first, bool indexed, unsigned count) {
    return first >= count ? 0 : indexed ? (1U << count) - (1U << first) : 1U << first;
}

static TexelLayout vertex_layout(Translator *translator, const AmdilFetch *in) {
    static const uint8_t in_order[4] = {0, 1, 2, 3};
    TexelNumber number = in->number_format == AMDIL_NUMBER_INTEGER ? TEXEL_UINT + in->is_signed
                         : in->number_format == AMDIL_NUMBER_NORMALIZED
                             ? TEXEL_UNORM + in->is_signed
                             : TEXEL_SCALED;
    TexelLayout layout = sim_hardware_layout(
        in->use_const_fields ? AMDIL_DATA_32_32_32_32_FLOAT : in->data_format, number, in_order);
    if (!layout.bytes ||
        (layout.type >= SIM_TYPE_UNORM_SHORT_565 && layout.type <= SIM_TYPE_UNORM_INT_101010))
        sim_unsupported(translator, "this data format");
    return layout;
}

static Update gds_update(Translator *translator, AmdilFetchOp op) {
    switch (op) {
#define BOTH(name)                                                                                 \
    case AMDIL_FETCH_OP_GDS_##name:                                                                \
    case AMDIL_FETCH_OP_GDS_##name##_RET: return UPDATE_##name
        BOTH(ADD);
        BOTH(SUB);
        BOTH(MIN_INT);
        BOTH(MAX_INT);
        BOTH(MIN_UINT);
        BOTH(MAX_UINT);
        BOTH(AND);
        BOTH(OR);
        BOTH(XOR);
#undef BOTH
    case AMDIL_FETCH_OP_GDS_WRITE:
    case AMDIL_FETCH_OP_GDS_XCHG_RET: return UPDATE_STORE;
    case AMDIL_FETCH_OP_GDS_CMP_XCHG_RET: return UPDATE_CMPXCHG;
    case AMDIL_FETCH_OP_GDS_READ_RET: return UPDATE_NONE;
    default: sim_unsupported(translator, "this GDS operation");
    }
}

static FetchKind fetch_kind(Translator *translator, AmdilFetchOp op, Fetch *fetch) {
    switch (op) {
    case AMDIL_FETCH_OP_VFETCH: return FETCH_VERTEX;
    case AMDIL_FETCH_OP_GET_BUFFER_RESINFO: return FETCH_ELEMENTS;
    case AMDIL_FETCH_OP_READ_SCRATCH: return FETCH_SCRATCH;
    case AMDIL_FETCH_OP_READ_MEM: return FETCH_SCATTER;
    case AMDIL_FETCH_OP_LD: fetch->has_level = true; return FETCH_LOAD;
    case AMDIL_FETCH_OP_GET_TEXTURE_RESINFO: return FETCH_SIZE;
    case AMDIL_FETCH_OP_GET_GRADIENTS_H: return FETCH_GRADIENT_H;
    case AMDIL_FETCH_OP_GET_GRADIENTS_V: return FETCH_GRADIENT_V;
    case AMDIL_FETCH_OP_SET_GRADIENTS_H:
    case AMDIL_FETCH_OP_SET_GRADIENTS_V: return FETCH_NOTHING;
    case AMDIL_FETCH_OP_SAMPLE:
    case AMDIL_FETCH_OP_SAMPLE_LZ:
    case AMDIL_FETCH_OP_SAMPLE_G: return FETCH_SAMPLE;
    case AMDIL_FETCH_OP_SAMPLE_L:
    case AMDIL_FETCH_OP_SAMPLE_LB: fetch->has_level = true; return FETCH_SAMPLE;
    case AMDIL_FETCH_OP_SAMPLE_C_L:
    case AMDIL_FETCH_OP_SAMPLE_C_LB: fetch->has_level = fetch->compares = true; return FETCH_SAMPLE;
    case AMDIL_FETCH_OP_SAMPLE_C:
    case AMDIL_FETCH_OP_SAMPLE_C_LZ:
    case AMDIL_FETCH_OP_SAMPLE_C_G: fetch->compares = true; return FETCH_SAMPLE;
    default:
        if (amdil_fetch_ops[op].format != AMDIL_FORMAT_FETCH_GDS)
            sim_unsupported(translator, "this fetch");
        fetch->update = gds_update(translator, op);
        return FETCH_GDS;
    }
}

/* The resources that can see a dispatch's own writes have Mesa's numbers, as in the ABI. */
static void note_resource(Translator *translator, const Fetch *fetch) {
    SimProgram *program = translator->program;
    AmdilCfOp clause = program->code.items[translator->flow].op;
    bool by_vertex_cache = clause == AMDIL_CF_VTX || clause == AMDIL_CF_VTX_ACK;
    for (unsigned i = fetch->resource;
         i < SIM_TEXTURES && (i == fetch->resource || fetch->resource_index); i++)
        program->usage.resources[i] |=
            by_vertex_cache ? SIM_VIA_VERTEX_CACHE : SIM_VIA_TEXTURE_CACHE;
    if (fetch->kind == FETCH_SAMPLE)
        program->usage.samplers |= named_bits(fetch->sampler, fetch->sampler_index, SIM_SAMPLERS);
    if (fetch->kind != FETCH_VERTEX)
        return;
    bool uncached = fetch->resource >= AMDIL_FETCH_POOL_UNCACHED || fetch->resource_index;
    translator->observes_pool |= uncached;
    if (uncached || fetch->resource == AMDIL_FETCH_POOL)
        translator->last_read = translator->flow + 1;
}

/* The launch binds the scatter buffer as it would the pool's RAT. Its index counts dwords. */
static void check_scatter(Translator *translator, bool indexed) {
    if (translator->program->chip->family >= AMDIL_FAMILY_EVERGREEN)
        sim_unsupported(translator, "the scatter buffer beside RATs");
    if (!indexed)
        sim_unsupported(translator, "a scattered access without an index");
}

void sim_translate_fetch(Translator *translator, const AmdilFetch *in) {
    Fetch fetch = {.resource = in->resource_id,
                   .sampler = in->sampler_id,
                   .resource_index = index_mode(translator, in->resource_index_mode),
                   .sampler_index = index_mode(translator, in->sampler_index_mode),
                   .resource_format = in->use_const_fields,
                   .offset = in->offset};
    fetch.kind = fetch_kind(translator, in->op, &fetch);
    if (in->dst_relative || in->src_relative || in->endian_swap || in->no_stride || in->alt_const ||
        in->lds_request || in->burst_count || in->structured_read || in->modifier)
        sim_unsupported(translator, "an option of this fetch");
    unsigned sources = 4;
    if (fetch.kind == FETCH_VERTEX) {
        fetch.layout = vertex_layout(translator, in);
        fetch.dword_layout = vertex_layout(translator, &(AmdilFetch){.data_format = AMDIL_DATA_32});
        sources = 1;
    } else if (fetch.kind == FETCH_SCRATCH) {
        fetch.scratch = scratch_range(translator, in->array_base, in->array_size, in->indexed,
                                      in->element_size);
        sources = in->indexed;
    } else if (fetch.kind == FETCH_SCATTER) {
        check_scatter(translator, in->indexed);
        fetch.layout = vertex_layout(translator, in);
        fetch.offset = 4 * in->array_base;
        fetch.uncached = in->uncached;
        translator->program->reads_scatter_buffer = true;
        translator->last_read = translator->flow + 1;
        sources = 1;
    } else if (fetch.kind == FETCH_ELEMENTS) {
        sources = 0;
    } else if (fetch.kind == FETCH_GDS) {
        if (in->broadcast_first || in->second_src_gpr)
            sim_unsupported(translator, "an option of this GDS operation");
        fetch.counts = in->alloc_consume;
        translator->program->ordered = true;
        sources = 3;
    }
    for (unsigned i = 0; i < 4; i++) {
        if (i < sources)
            fetch.source[i] = swizzled(translator, in->src_gpr, in->src_swizzle[i]);
        fetch.select[i] =
            amdil_fetch_has_result(in->op) ? in->dst_swizzle[i] : AMDIL_SWIZZLE_MASKED;
        if (fetch.select[i] != AMDIL_SWIZZLE_MASKED)
            fetch.result = sim_gpr(translator, in->dst_gpr, 0);
        fetch.normalized |= in->normalized[i] << i;
    }
    memcpy(fetch.half_texels, in->texel_offset, sizeof fetch.half_texels);
    if (fetch.kind == FETCH_VERTEX || fetch.kind == FETCH_ELEMENTS || fetch.kind == FETCH_SAMPLE ||
        fetch.kind == FETCH_LOAD || fetch.kind == FETCH_SIZE)
        note_resource(translator, &fetch);
    VECTOR_PUSH(&translator->program->arena, translator->program->fetches, fetch);
}

/* Sources differ on whether a read's mask counts, so it leaves the other channels undefined. */
void sim_translate_import(Translator *translator, const AmdilCf *cf) {
    enum { SWIZZLE_UNDEFINED = AMDIL_SWIZZLE_ONE + 1 };
    static const uint8_t formats[] = {AMDIL_DATA_32, AMDIL_DATA_32_32, AMDIL_DATA_32_32_32,
                                      AMDIL_DATA_32_32_32_32};
    if (cf->op != AMDIL_CF_MEM_SCRATCH && cf->op != AMDIL_CF_MEM_EXPORT)
        sim_unsupported(translator, "this memory read");
    AmdilFetch fetch = {.op = cf->op == AMDIL_CF_MEM_SCRATCH ? AMDIL_FETCH_OP_READ_SCRATCH
                                                             : AMDIL_FETCH_OP_READ_MEM,
                        .dst_gpr = cf->gpr,
                        .dst_relative = cf->gpr_relative,
                        .src_gpr = cf->index_gpr,
                        .data_format = formats[cf->element_size],
                        .array_base = cf->array_base,
                        .array_size = cf->array_size,
                        .element_size = cf->element_size,
                        .burst_count = cf->burst_count,
                        .uncached = true,
                        .indexed = cf->type & AMDIL_WRITE_INDEXED};
    for (uint8_t i = 0; i < 4; i++)
        fetch.dst_swizzle[i] =
            i <= cf->element_size && cf->component_mask >> i & 1 ? i : SWIZZLE_UNDEFINED;
    sim_translate_fetch(translator, &fetch);
}

/* ---- Writes ---- */

static Update rat_update(Translator *translator, AmdilRatOp op) {
    switch (op) {
#define BOTH(name, update)                                                                         \
    case AMDIL_RAT_OP_##name:                                                                      \
    case AMDIL_RAT_OP_##name##_RTN: return UPDATE_##update
        BOTH(NOP, NONE);
        BOTH(CMPXCHG_INT, CMPXCHG);
        BOTH(ADD, ADD);
        BOTH(SUB, SUB);
        BOTH(RSUB, RSUB);
        BOTH(MIN_INT, MIN_INT);
        BOTH(MIN_UINT, MIN_UINT);
        BOTH(MAX_INT, MAX_INT);
        BOTH(MAX_UINT, MAX_UINT);
        BOTH(AND, AND);
        BOTH(OR, OR);
        BOTH(XOR, XOR);
        BOTH(MSKOR, MSKOR);
        BOTH(INC_UINT, INC);
        BOTH(DEC_UINT, DEC);
#undef BOTH
    case AMDIL_RAT_OP_STORE_TYPED:
    case AMDIL_RAT_OP_STORE_RAW:
    case AMDIL_RAT_OP_STORE_DWORD:
    case AMDIL_RAT_OP_STORE_SHORT:
    case AMDIL_RAT_OP_STORE_BYTE:
    case AMDIL_RAT_OP_XCHG_RTN: return UPDATE_STORE;
    default: sim_unsupported(translator, "this RAT operation");
    }
}

static void translate_rat(Translator *translator, const AmdilCf *cf, Write *write) {
    bool is_cayman = translator->program->chip->family == AMDIL_FAMILY_CAYMAN;
    write->update = rat_update(translator, cf->rat_op);
    write->returns = cf->rat_op >= AMDIL_RAT_OP_NOP_RTN;
    write->kind = write->update != UPDATE_STORE || write->returns ? WRITE_UPDATE
                  : cf->rat_op == AMDIL_RAT_OP_STORE_TYPED        ? WRITE_TEXEL
                  : cf->rat_op == AMDIL_RAT_OP_STORE_SHORT        ? WRITE_SHORT
                  : cf->rat_op == AMDIL_RAT_OP_STORE_BYTE         ? WRITE_BYTE
                                                                  : WRITE_DWORDS;
    write->rat = cf->rat_id;
    write->rat_index = index_mode(translator, cf->rat_index_mode);
    SimUsage *usage = &translator->program->usage;
    uint32_t rats = named_bits(write->rat, write->rat_index, SIM_RATS);
    usage->rats |= rats;
    usage->returning_rats |= write->returns ? rats : 0;
    write->cached = cf->op == AMDIL_CF_MEM_RAT;
    write->second = write->data[is_cayman && write->update == UPDATE_CMPXCHG ? 2 : 3];
    if (write->kind == WRITE_UPDATE && write->update != UPDATE_MSKOR)
        translator->updates |= 1U << write->update;
    translator->observes_pool |= write->returns;
    translator->uses_path[write->cached] = true;
}

/* Negative if `op` writes no stream. */
static int stream_buffer(AmdilCfOp op) {
    static const AmdilCfOp ops[] = {AMDIL_CF_MEM_STREAM0,      AMDIL_CF_MEM_STREAM1,
                                    AMDIL_CF_MEM_STREAM2,      AMDIL_CF_MEM_STREAM3,
                                    AMDIL_CF_MEM_STREAM0_BUF0, AMDIL_CF_MEM_STREAM0_BUF1,
                                    AMDIL_CF_MEM_STREAM0_BUF2, AMDIL_CF_MEM_STREAM0_BUF3};
    for (unsigned i = 0; i < COUNT_OF(ops); i++)
        if (ops[i] == op)
            return (int)i % 4;
    return -1;
}

static Write translate_export(Translator *translator, const AmdilCf *cf, unsigned burst) {
    if (cf->type > AMDIL_EXPORT_PARAMETER)
        sim_unsupported(translator, "this type of export");
    Write write = {
        .kind = WRITE_EXPORT, .export_kind = cf->type, .export_base = cf->array_base + burst};
    for (unsigned i = 0; i < 4; i++) {
        write.data[i] = swizzled(translator, cf->gpr + burst, cf->swizzle[i]);
        write.mask |= (cf->swizzle[i] != AMDIL_SWIZZLE_MASKED) << i;
    }
    return write;
}

/* On R600 a read waits for every write before it. */
static bool is_acknowledged(AmdilFamily family, const AmdilCf *cf) {
    return family == AMDIL_FAMILY_R600 ||
           (cf->type >= AMDIL_WRITE_ACK && (cf->mark || family == AMDIL_FAMILY_R700));
}

static Write translate_memory_write(Translator *translator, const AmdilCf *cf) {
    bool indexed = cf->type & AMDIL_WRITE_INDEXED;
    if (cf->burst_count)
        sim_unsupported(translator, "a burst");
    Write write = {.mask = cf->component_mask,
                   .acknowledged = is_acknowledged(translator->program->chip->family, cf)};
    for (unsigned i = 0; i < 4; i++) {
        write.data[i] = sim_gpr(translator, cf->gpr, i);
        write.index[i] = indexed ? sim_gpr(translator, cf->index_gpr, i) : ROW_UNDEFINED;
    }
    if (cf->op == AMDIL_CF_MEM_RAT || cf->op == AMDIL_CF_MEM_RAT_CACHELESS) {
        translate_rat(translator, cf, &write);
    } else if (cf->op == AMDIL_CF_MEM_SCRATCH) {
        write.kind = WRITE_SCRATCH;
        write.scratch =
            scratch_range(translator, cf->array_base, cf->array_size, indexed, cf->element_size);
    } else if (cf->op == AMDIL_CF_MEM_EXPORT) {
        check_scatter(translator, indexed);
        write.kind = WRITE_DWORDS;
        write.update = UPDATE_STORE;
        write.rat = AMDIL_RAT_POOL;
        write.first_dword = cf->array_base;
        write.mask &= (2U << cf->element_size) - 1;
    } else if (stream_buffer(cf->op) >= 0 && !indexed) {
        write.kind = WRITE_EXPORT;
        write.export_kind = SIM_EXPORT_STREAM0 + stream_buffer(cf->op);
        write.export_base = cf->array_base;
    } else {
        sim_unsupported(translator, "this memory write");
    }
    return write;
}

void sim_translate_writes(Translator *translator, const AmdilCf *cf, Flow *flow) {
    SimProgram *program = translator->program;
    bool exports = amdil_cf_ops[cf->op].format == AMDIL_FORMAT_CF_EXPORT;
    if (cf->gpr_relative)
        sim_unsupported(translator, "the loop index");
    flow->kind = FLOW_WRITE;
    flow->first = program->writes.count;
    flow->count = cf->burst_count + 1;
    for (unsigned burst = 0; burst < flow->count; burst++)
        VECTOR_PUSH(&program->arena, program->writes,
                    exports ? translate_export(translator, cf, burst)
                            : translate_memory_write(translator, cf));
}

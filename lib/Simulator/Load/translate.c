/* Translates CF instructions, fetches and memory writes. What the simulator has no model of is
 * refused here, before anything runs. */
#include "Simulator/Load/translate.h"

#include "ISA/decode.h"

#include "ISA/evaluate.h"

static _Noreturn void refuse(Translator *translator, const char *rule, const char *cause) {
    char instruction[INSTRUCTION_BYTES];
    sim_describe(translator->program, translator->flow, translator->site, instruction);
    sim_error(translator->error, SIM_FAULT, "%s: %s, at %s", rule, cause, instruction);
    longjmp(translator->on_refusal, 1);
}

void sim_unsupported(Translator *translator, const char *what) {
    refuse(translator, "unsupported",
           arena_printf(&translator->program->arena, "%s is not simulated", what));
}

/* ---- Operands ---- */

RowId sim_gpr(Translator *translator, unsigned gpr, unsigned channel) {
    if (gpr >= AMDIL_GPR_COUNT ||
        (gpr >= translator->program->gprs && gpr < AMDIL_FIRST_CLAUSE_TEMPORARY))
        refuse(translator, "gpr-count", "the GPR is beyond the configured count");
    return gpr_row(gpr, channel);
}

RowId sim_uniform(Translator *translator, uint32_t buffer, uint32_t value) {
    SimProgram *program = translator->program;
    for (uint32_t hash = ((uint64_t)value + buffer) * 0x9e3779b97f4a7c15 >> 32;; hash++) {
        uint32_t *entry = &translator->uniform_table[hash & translator->uniform_mask];
        if (!*entry) {
            VECTOR_PUSH(&program->arena, program->uniforms, (Uniform){buffer, value});
            *entry = program->uniforms.count;
        }
        const Uniform *found = &program->uniforms.items[*entry - 1];
        if (found->buffer == buffer && found->value == value)
            return ROW_UNIFORM + *entry - 1;
    }
}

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

/* The numbers of the resources that can see a dispatch's own writes are Mesa's, and so the ABI's.
 */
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

static void translate_fetch(Translator *translator, const AmdilFetch *in) {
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

static Write translate_memory_write(Translator *translator, const AmdilCf *cf) {
    bool indexed = cf->type & AMDIL_WRITE_INDEXED;
    if (cf->burst_count ||
        (translator->program->chip->family == AMDIL_FAMILY_R600 && cf->type >= AMDIL_WRITE_ACK))
        sim_unsupported(translator, "a burst or a read by the CF program");
    Write write = {.mask = cf->component_mask, .acknowledged = cf->type >= AMDIL_WRITE_ACK};
    write.acknowledged &= cf->mark || translator->program->chip->family < AMDIL_FAMILY_EVERGREEN;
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
    } else if (stream_buffer(cf->op) >= 0 && !indexed) {
        write.kind = WRITE_EXPORT;
        write.export_kind = SIM_EXPORT_STREAM0 + stream_buffer(cf->op);
        write.export_base = cf->array_base;
    } else {
        sim_unsupported(translator, "this memory write");
    }
    return write;
}

static void translate_writes(Translator *translator, const AmdilCf *cf, Flow *flow) {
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

/* ---- Control flow ---- */

static FlowKind control_kind(Translator *translator, const AmdilCf *cf) {
    switch (cf->op) {
    case AMDIL_CF_NOP:
    case AMDIL_CF_END:
    case AMDIL_CF_CALL_FS: return FLOW_NOP;
    /* A count other than 0 lets that many writes stay unacknowledged. */
    case AMDIL_CF_WAIT_ACK: return cf->address ? FLOW_NOP : FLOW_WAIT_ACK;
    case AMDIL_CF_PUSH: return FLOW_PUSH;
    case AMDIL_CF_POP: return FLOW_POP;
    case AMDIL_CF_JUMP: return FLOW_JUMP;
    case AMDIL_CF_ELSE: return FLOW_ELSE;
    case AMDIL_CF_LOOP_START_DX10: translator->program->usage.loops = true; return FLOW_LOOP_START;
    case AMDIL_CF_LOOP_END: return FLOW_LOOP_END;
    case AMDIL_CF_LOOP_BREAK: return FLOW_BREAK;
    case AMDIL_CF_LOOP_CONTINUE: return FLOW_CONTINUE;
    default: sim_unsupported(translator, "this CF instruction");
    }
}

static void translate_alu_flow(Translator *translator, const AmdilCf *cf, Flow *flow) {
    flow->kind = FLOW_ALU;
    flow->pushes_before = cf->op == AMDIL_CF_ALU_PUSH_BEFORE;
    flow->pop_count = cf->op == AMDIL_CF_ALU_POP2_AFTER ? 2 : cf->op == AMDIL_CF_ALU_POP_AFTER;
    flow->after = cf->op == AMDIL_CF_ALU_BREAK        ? FLOW_BREAK
                  : cf->op == AMDIL_CF_ALU_CONTINUE   ? FLOW_CONTINUE
                  : cf->op == AMDIL_CF_ALU_ELSE_AFTER ? FLOW_ELSE
                                                      : FLOW_NOP;
    sim_translate_alu_clause(translator, cf, flow);
}

static Flow translate_flow(Translator *translator, const AmdilCf *cf) {
    const AmdilOpInfo *info = &amdil_cf_ops[cf->op];
    Flow flow = {.target = cf->target,
                 .pop_count = cf->pop_count,
                 .ends = cf->end_of_program || cf->op == AMDIL_CF_END};
    translator->site = SITE_FLOW;
    if (cf->condition || cf->alt_const)
        sim_unsupported(translator, "a CF condition or ALT_CONST");
    if (cf->op == AMDIL_CF_ALU_REACTIVATE_BEFORE)
        sim_unsupported(translator, "this CF instruction");
    if (info->flags & AMDIL_CF_HAS_ALU_CLAUSE) {
        translate_alu_flow(translator, cf, &flow);
    } else if (info->flags & AMDIL_CF_HAS_FETCH_CLAUSE) {
        flow.kind = FLOW_FETCH;
        flow.first = translator->program->fetches.count;
        flow.count = cf->length;
        for (translator->site = 0; translator->site < cf->length; translator->site++)
            translate_fetch(translator, &cf->fetch[translator->site]);
    } else if (info->format == AMDIL_FORMAT_CF_EXPORT || info->format == AMDIL_FORMAT_CF_MEMORY ||
               info->format == AMDIL_FORMAT_CF_RAT) {
        translate_writes(translator, cf, &flow);
    } else {
        flow.kind = control_kind(translator, cf);
    }
    return flow;
}

/* An instruction has three sources; the constants that the translation adds are few. */
static void size_uniform_table(Translator *translator) {
    SimProgram *program = translator->program;
    size_t most = 32, size = 1;
    for (uint32_t i = 0; i < program->code.count; i++)
        most += 3 * (size_t)program->code.items[i].length;
    while (size < most + most / 4)
        size *= 2;
    translator->uniform_table = ARENA_NEW(&program->arena, uint32_t, size);
    translator->uniform_mask = (uint32_t)size - 1;
}

/* Updates of one kind commute, unless they store; anything that reads them back sees the order. */
static bool shows_group_order(const Translator *translator) {
    uint32_t updates = translator->updates;
    uint32_t uncommuting = 1U << UPDATE_STORE | 1U << UPDATE_CMPXCHG | 1U << UPDATE_RSUB;
    return updates &&
           (translator->observes_pool || updates & (updates - 1) || updates & uncommuting);
}

/* Working backwards, `earliest` is how far back control can go from here. */
static void choose_logged_writes(const Translator *translator) {
    const SimProgram *program = translator->program;
    for (uint32_t i = program->flows.count, earliest = i; i--;) {
        const Flow *flow = &program->flows.items[i];
        bool jumps = amdil_cf_ops[program->code.items[i].op].flags & AMDIL_CF_HAS_TARGET;
        earliest = alu_min_uint(earliest, jumps ? alu_min_uint(flow->target, i) : i);
        if (flow->kind != FLOW_WRITE)
            continue;
        Write *write = &program->writes.items[flow->first];
        write->logged = translator->last_read > earliest || translator->uses_path[!write->cached];
    }
}

/* Addresses count slots of 8 bytes, and a fetch takes two. */
static uint32_t code_bytes(const AmdilProgram *code) {
    uint32_t slots = code->items[code->count - 1].position + 1;
    FOR_EACH_ITEM(cf, *code) {
        unsigned flags = amdil_cf_ops[cf->op].flags;
        if (flags & AMDIL_CF_HAS_ALU_CLAUSE)
            slots = alu_max_uint(slots, amdil_member_address(cf, cf->length));
        else if (flags & AMDIL_CF_HAS_FETCH_CLAUSE)
            slots = alu_max_uint(slots, cf->address + 2 * cf->length);
    }
    return 8 * slots;
}

SimStatus sim_translate(Translator *translator) {
    SimProgram *program = translator->program;
    if (setjmp(translator->on_refusal))
        return translator->error->status;
    program->row_count = program->gpr_rows_end =
        ROW_GPRS + 4 * alu_min_uint(program->gprs, AMDIL_FIRST_CLAUSE_TEMPORARY);
    size_uniform_table(translator);
    for (translator->flow = 0; translator->flow < program->code.count; translator->flow++)
        VECTOR_PUSH(&program->arena, program->flows,
                    translate_flow(translator, &program->code.items[translator->flow]));
    choose_logged_writes(translator);
    program->usage.code_bytes = code_bytes(&program->code);
    program->ordered |= shows_group_order(translator);
    return SIM_OK;
}

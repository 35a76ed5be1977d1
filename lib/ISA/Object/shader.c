/* Finds what a shader's code reads and exports, and the register values that follow. */
#include "ISA/Object/shader.h"

#include "ISA/exports.h"
#include "ISA/stack.h"

#include <sys/param.h>

enum {
    CB_SHADER_MASK = 0x2823C,
    SPI_VS_OUT_CONFIG = 0x286C4,
    SPI_PS_IN_CONTROL_0 = 0x286CC,
    SQ_PGM_EXPORTS_PS = 0x2884C,
    R600_SQ_PGM_EXPORTS_PS = 0x28854,
};

static const char *const stages[] = {"vertex", "pixel", NULL};

#define NUMBER(member) {.name = #member, .offset = offsetof(AmdilShader, member)}
#define SET(member) {.name = #member, .offset = offsetof(AmdilShader, member), .is_bit_set = true}
/* The order is the note's. */
const AmdilMember amdil_shader_members[] = {
    {.name = "stage", .value_names = stages, .is_inferred = true},
    NUMBER(calls_fetch_shader),
    NUMBER(input_gprs),
    SET(interpolated),
    SET(flat),
    SET(positions),
    SET(parameters),
    SET(colours),
    NUMBER(writes_depth),
    NUMBER(kills),
    SET(samplers),
    SET(constant_buffers),
    NUMBER(constant_file),
    {0},
};

/* For each GPR, a bit for each channel that has been written on every way here. */
typedef struct {
    uint8_t channels[AMDIL_GPR_COUNT];
} Written;

/* An open branch or loop. */
typedef struct {
    Written before, before_else;
    bool has_else;
} Level;

typedef struct {
    Arena *arena;
    AmdilFamily family;
    AmdilShader *shader;
    Written written;
    VECTOR(Level) levels;
    bool fetches[UINT8_MAX + 1];
    bool exports[AMDIL_EXPORT_PARAMETER + 1];
} Survey;

static uint32_t bit(uint32_t number) {
    return number < 32 ? 1U << number : 0;
}

static void read_gpr(Survey *s, unsigned gpr, unsigned channel) {
    if (gpr < AMDIL_FIRST_CLAUSE_TEMPORARY && channel <= AMDIL_SWIZZLE_W &&
        !(s->written.channels[gpr] >> channel & 1))
        s->shader->input_gprs = MAX(s->shader->input_gprs, gpr + 1);
}

static void survey_source(Survey *s, const AmdilCf *cf, AmdilAluOp op,
                          const AmdilAluSource *source) {
    AmdilShader *shader = s->shader;
    int lock = amdil_kcache_lock(s->family, source->select);
    if (lock >= 0)
        shader->constant_buffers |= bit(cf->kcache[lock].bank);
    else if (source->select < AMDIL_SRC_CONSTANT_FILE)
        read_gpr(s, source->select, source->channel);
    else if (s->family >= AMDIL_FAMILY_EVERGREEN)
        *(op == AMDIL_ALU_INTERP_LOAD_P0 ? &shader->flat : &shader->interpolated) |=
            bit(source->select - AMDIL_SRC_PARAMETER);
    else if (source->relative)
        shader->constant_file = AMDIL_CONSTANT_FILE_SIZE;
    else
        shader->constant_file =
            MAX(shader->constant_file, source->select - AMDIL_SRC_CONSTANT_FILE + 1U);
}

/* A group's reads precede its writes. */
static void survey_alu_clause(Survey *s, const AmdilCf *cf) {
    const AmdilAlu *writer = cf->alu;
    for (const AmdilAlu *alu = cf->alu; alu < cf->alu + cf->length; alu++) {
        s->shader->kills |= (amdil_alu_ops[alu->op].flags & AMDIL_ALU_IS_KILL) != 0;
        for (unsigned i = 0; i < amdil_alu_ops[alu->op].source_count; i++)
            survey_source(s, cf, alu->op, &alu->src[i]);
        for (; alu->last && writer <= alu; writer++)
            if (!writer->masked && !writer->dst_relative && !writer->predicate_select &&
                !(amdil_alu_ops[writer->op].flags & AMDIL_ALU_HAS_NO_RESULT))
                s->written.channels[writer->dst_gpr] |= bit(writer->dst_channel);
    }
}

static void survey_fetch(Survey *s, const AmdilFetch *fetch) {
    AmdilFormat format = amdil_fetch_ops[fetch->op].format;
    bool is_texture = format == AMDIL_FORMAT_FETCH_TEXTURE;
    if (format != AMDIL_FORMAT_FETCH_MEMORY || fetch->indexed)
        for (unsigned i = 0; i < (is_texture ? 4 : 1); i++)
            read_gpr(s, fetch->src_gpr, fetch->src_swizzle[i]);
    for (unsigned i = 0; i < 4; i++)
        if (fetch->dst_swizzle[i] != AMDIL_SWIZZLE_MASKED && !fetch->dst_relative &&
            format != AMDIL_FORMAT_FETCH_SEMANTIC)
            s->written.channels[fetch->dst_gpr] |= bit(i);
    if (format != AMDIL_FORMAT_FETCH_MEMORY && format != AMDIL_FORMAT_FETCH_GDS)
        s->fetches[fetch->resource_id] = true;
    if (is_texture && fetch->op != AMDIL_FETCH_OP_LD &&
        fetch->op != AMDIL_FETCH_OP_GET_TEXTURE_RESINFO)
        s->shader->samplers |= bit(fetch->sampler_id);
}

static void survey_export(Survey *s, unsigned type, uint32_t base) {
    AmdilShader *shader = s->shader;
    if (amdil_export_fault(s->family, type, base))
        return;
    s->exports[type] = true;
    if (type == AMDIL_EXPORT_POSITION)
        shader->positions |= bit(base - AMDIL_FIRST_POSITION_BASE);
    else if (type == AMDIL_EXPORT_PARAMETER)
        shader->parameters |= bit(base);
    else if (base == AMDIL_DEPTH_BASE)
        shader->writes_depth = true;
    else
        shader->colours |= bit(base % AMDIL_COLOUR_TARGETS);
}

static void survey_cf(Survey *s, const AmdilCf *cf) {
    bool is_export = amdil_cf_ops[cf->op].format == AMDIL_FORMAT_CF_EXPORT;
    bool is_import = amdil_is_import(s->family, cf);
    s->shader->calls_fetch_shader |= cf->op == AMDIL_CF_CALL_FS;
    if (cf->alu)
        survey_alu_clause(s, cf);
    for (uint32_t i = 0; cf->fetch && i < cf->length; i++)
        survey_fetch(s, &cf->fetch[i]);
    for (unsigned burst = 0; burst <= cf->burst_count; burst++) {
        for (unsigned i = 0; i < 4; i++)
            if (!is_import && (is_export || cf->component_mask >> i & 1))
                read_gpr(s, cf->gpr + burst, is_export ? cf->swizzle[i] : i);
        if (is_export)
            survey_export(s, cf->type, cf->array_base + burst);
    }
    if (cf->component_mask && cf->type & AMDIL_WRITE_INDEXED)
        read_gpr(s, cf->index_gpr, AMDIL_SWIZZLE_X);
    if (is_import)
        s->written.channels[cf->gpr] |= cf->component_mask;
}

/* A write in a loop or in one arm of a branch may not happen, so it counts only until its end. */
static void follow_flow(Survey *s, const AmdilCf *cf, AmdilStackDepth after) {
    if ((cf->op == AMDIL_CF_ELSE || cf->op == AMDIL_CF_ALU_ELSE_AFTER) && s->levels.count) {
        Level *level = &s->levels.items[s->levels.count - 1];
        level->has_else = true;
        level->before_else = s->written;
        s->written = level->before;
    }
    while (s->levels.count < after.loops + after.pushes)
        VECTOR_PUSH(s->arena, s->levels, (Level){.before = s->written});
    while (s->levels.count > after.loops + after.pushes) {
        const Level *level = &s->levels.items[--s->levels.count];
        const Written *other = level->has_else ? &level->before_else : &level->before;
        for (unsigned gpr = 0; gpr < AMDIL_GPR_COUNT; gpr++)
            s->written.channels[gpr] &= other->channels[gpr];
    }
}

static Survey survey(Arena *arena, const AmdilObject *object, const AmdilEntry *entry,
                     AmdilShader *shader) {
    *shader = (AmdilShader){0};
    Survey s = {.arena = arena, .family = object->chip->family, .shader = shader};
    AmdilProgram program;
    amdil_decode_program(arena, object->chip, object->text.items + entry->offset, entry->size,
                         &program);
    const AmdilStackState *states = amdil_trace_stack(arena, &program);
    for (uint32_t i = 0; i < program.count; i++) {
        survey_cf(&s, &program.items[i]);
        follow_flow(&s, &program.items[i], states[i + 1].depth);
    }
    shader->flat &= ~shader->interpolated;
    for (uint32_t i = 0; i < COUNT_OF(s.fetches); i++)
        if (s.fetches[i])
            VECTOR_PUSH(arena, shader->resources, i);
    return s;
}

static bool exports_vertices(const Survey *s) {
    return s->exports[AMDIL_EXPORT_POSITION] || s->exports[AMDIL_EXPORT_PARAMETER];
}

/*===--- Registers ---===*/

uint32_t amdil_stage_register(const AmdilChip *chip, uint32_t stage) {
    if (chip->family < AMDIL_FAMILY_EVERGREEN)
        return stage == AMDIL_STAGE_PIXEL ? AMDIL_CONFIG_R600_RESOURCES_PIXEL
                                          : AMDIL_CONFIG_R600_RESOURCES_VERTEX;
    return stage == AMDIL_STAGE_PIXEL ? AMDIL_CONFIG_RESOURCES_PIXEL
                                      : AMDIL_CONFIG_RESOURCES_VERTEX;
}

/* One more than the highest member of a set. */
static uint32_t extent(uint32_t set) {
    return set ? 32 - __builtin_clz(set) : 0;
}

static void add_register(Survey *s, uint32_t reg, uint32_t value) {
    VECTOR_PUSH(s->arena, s->shader->registers, (AmdilConfigWord){reg, value});
}

static void add_pixel_registers(Survey *s) {
    const AmdilShader *shader = s->shader;
    bool is_early = s->family < AMDIL_FAMILY_EVERGREEN;
    uint32_t mask = 0;
    for (unsigned target = 0; target < AMDIL_COLOUR_TARGETS; target++)
        mask |= shader->colours >> target & 1 ? 15U << 4 * target : 0;
    add_register(s, is_early ? R600_SQ_PGM_EXPORTS_PS : SQ_PGM_EXPORTS_PS,
                 extent(shader->colours) << 1 | shader->writes_depth);
    add_register(s, CB_SHADER_MASK, mask);
    add_register(s, AMDIL_CONFIG_SHADER_CONTROL,
                 (shader->kills ? AMDIL_CONFIG_KILL_ENABLE : 0) | shader->writes_depth);
    /* From Evergreen on, Mesa never asks for fewer than one. */
    add_register(s, SPI_PS_IN_CONTROL_0,
                 is_early ? MIN(shader->input_gprs, AMDIL_PARAMETER_COUNT)
                          : extent(shader->interpolated | shader->flat | 1));
}

bool amdil_describe_shader(Arena *arena, const AmdilObject *object, const AmdilEntry *entry,
                           AmdilShader *shader) {
    if (object->is_unmarked || entry->description || entry->further || !entry->config_count)
        return false;
    bool is_pixel = entry->config->reg == amdil_stage_register(object->chip, AMDIL_STAGE_PIXEL);
    if (!is_pixel && entry->config->reg != amdil_stage_register(object->chip, AMDIL_STAGE_VERTEX))
        return false;
    Survey s = survey(arena, object, entry, shader);
    shader->stage = is_pixel ? AMDIL_STAGE_PIXEL : AMDIL_STAGE_VERTEX;
    add_register(&s, entry->config->reg, entry->config->value);
    if (is_pixel)
        add_pixel_registers(&s);
    else
        add_register(&s, SPI_VS_OUT_CONFIG, (MAX(extent(shader->parameters), 1) - 1) << 1);
    return is_pixel ? s.exports[AMDIL_EXPORT_PIXEL] : exports_vertices(&s);
}

uint32_t amdil_configure_by_exports(Arena *arena, const AmdilObject *object,
                                    const AmdilEntry *entry, AmdilConfigWord *config) {
    AmdilShader shader;
    Survey s = survey(arena, object, entry, &shader);
    if (s.exports[AMDIL_EXPORT_PIXEL] == exports_vertices(&s))
        return AMDIL_KERNEL_CONFIG_WORDS;
    config[0].reg = amdil_stage_register(object->chip, exports_vertices(&s) ? AMDIL_STAGE_VERTEX
                                                                            : AMDIL_STAGE_PIXEL);
    config[1].value = shader.kills ? AMDIL_CONFIG_KILL_ENABLE : 0;
    return AMDIL_KERNEL_CONFIG_WORDS - 1;
}

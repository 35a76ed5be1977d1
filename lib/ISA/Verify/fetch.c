/* Checks a fetch clause: its size and kind, and that its fetches do not depend on each other. */
#include "ISA/Verify/verifier.h"
#include "ISA/bytes.h"

enum { RESERVED_SWIZZLE = 6 };

/* How many of the source swizzles a fetch reads. */
static unsigned source_count(const AmdilFetch *fetch) {
    switch (amdil_fetch_ops[fetch->op].format) {
    case AMDIL_FORMAT_FETCH_TEXTURE: return 4;
    case AMDIL_FORMAT_FETCH_GDS: return 3;
    case AMDIL_FORMAT_FETCH_MEMORY: return fetch->indexed;
    default: return fetch->op != AMDIL_FETCH_OP_GET_BUFFER_RESINFO;
    }
}

static void check_clause_kind(Verifier *v) {
    AmdilFormat format = amdil_fetch_ops[v->fetch->op].format;
    AmdilCfOp clause = v->cf->op;
    bool in_texture_clause = clause == AMDIL_CF_TEX || clause == AMDIL_CF_TEX_ACK;
    bool in_vertex_clause = clause == AMDIL_CF_VTX || clause == AMDIL_CF_VTX_ACK;
    bool is_vertex = format == AMDIL_FORMAT_FETCH_VERTEX || format == AMDIL_FORMAT_FETCH_SEMANTIC;
    if ((format == AMDIL_FORMAT_FETCH_GDS) != (clause == AMDIL_CF_GDS) ||
        (format == AMDIL_FORMAT_FETCH_TEXTURE && !in_texture_clause))
        amdil_report(v, RULE_FETCH_CLAUSE, "a %s clause cannot run it", amdil_cf_ops[clause].name);
    else if (in_vertex_clause && !v->chip->has_vertex_cache)
        amdil_report(v, RULE_FETCH_CACHE, "%s has no vertex cache", v->chip->name);
    else if (is_vertex && in_texture_clause && v->chip->family < AMDIL_FAMILY_EVERGREEN)
        amdil_report(v, RULE_FETCH_CACHE, "before Evergreen, a buffer needs VTX or VTX_TC");
    else if (v->fetch->op == AMDIL_FETCH_OP_READ_SCRATCH && !v->fetch->uncached)
        amdil_report(v, RULE_FETCH_CACHE, "scratch is read through the cache");
    bool opens_with_memory = amdil_fetch_ops[v->cf->fetch->op].format == AMDIL_FORMAT_FETCH_MEMORY;
    if (v->chip->family == AMDIL_FAMILY_R700 &&
        opens_with_memory != (format == AMDIL_FORMAT_FETCH_MEMORY))
        amdil_report(v, RULE_SCRATCH_CLAUSE, "memory reads share a clause with other fetches");
}

/* `written` has, for each GPR, a bit for each channel that the clause has fetched into. */
static void check_registers(Verifier *v, uint8_t written[AMDIL_GPR_COUNT]) {
    const AmdilFetch *fetch = v->fetch;
    for (unsigned i = 0; i < source_count(fetch); i++) {
        unsigned channel = fetch->src_swizzle[i];
        if (channel > AMDIL_SWIZZLE_W)
            continue;
        amdil_check_gpr(v, fetch->src_gpr);
        if (written[fetch->src_gpr] >> channel & 1)
            amdil_report(v, RULE_FETCH_DEPENDENCE, "T%u.%c is a result of the same clause",
                         fetch->src_gpr, "XYZW"[channel]);
    }
    for (unsigned channel = 0; channel < 4; channel++) {
        if (fetch->dst_swizzle[channel] == RESERVED_SWIZZLE)
            amdil_report(v, RULE_RESERVED_VALUE, "swizzle %u is undefined", RESERVED_SWIZZLE);
        if (fetch->dst_swizzle[channel] == AMDIL_SWIZZLE_MASKED ||
            fetch->op == AMDIL_FETCH_OP_SEMFETCH || !amdil_fetch_has_result(fetch->op))
            continue;
        amdil_check_gpr(v, fetch->dst_gpr);
        written[fetch->dst_gpr] |= 1U << channel;
    }
}

static void check_fields(Verifier *v) {
    const AmdilFetch *fetch = v->fetch;
    amdil_check_cf_index(v, fetch->resource_index_mode);
    amdil_check_cf_index(v, fetch->sampler_index_mode);
    if (fetch->op == AMDIL_FETCH_OP_LD &&
        (fetch->texel_offset[0] || fetch->texel_offset[1] || fetch->texel_offset[2]))
        amdil_report(v, RULE_LOAD_OFFSET, "texel offsets do not work with LD");
    if (fetch->sampler_id >= AMDIL_SAMPLER_COUNT || fetch->resource_id >= AMDIL_RESOURCE_COUNT)
        amdil_report(v, RULE_OPERAND_FORM, "there are only %u resources and %u samplers",
                     AMDIL_RESOURCE_COUNT, AMDIL_SAMPLER_COUNT);
    /* The fourth word is padding, which AMD's compilers fill with a pattern. */
    if (fetch->reserved[0] | fetch->reserved[1] | fetch->reserved[2])
        amdil_report(v, RULE_RESERVED_BITS, "reserved bits are set");
}

void amdil_check_fetch_clause(Verifier *v) {
    const AmdilCf *cf = v->cf;
    if (cf->length > v->chip->max_fetches)
        amdil_report(v, RULE_FETCH_CLAUSE, "the clause has %u fetches, and the limit is %u",
                     cf->length, v->chip->max_fetches);
    if (cf->address % FETCH_SLOTS)
        amdil_report(v, RULE_FETCH_CLAUSE, "the clause is not aligned to %u bytes", FETCH_BYTES);
    uint8_t written[AMDIL_GPR_COUNT] = {0};
    for (v->fetch = cf->fetch; v->fetch < cf->fetch + cf->length; v->fetch++) {
        check_clause_kind(v);
        check_registers(v, written);
        check_fields(v);
    }
    v->fetch = NULL;
}

/* Lays a program out as the CF instructions, then the fetch clauses, then the ALU clauses. */
#include "ISA/bytes.h"
#include "ISA/fields.h"
#include "ISA/group.h"

typedef struct {
    uint32_t position; /* Of the CF instruction, or of its ALU_EXTENDED. */
    uint32_t address, count;
} Placement;

typedef struct {
    Arena *arena;
    const AmdilChip *chip;
    AmdilBytes *out;
    uint32_t start; /* Of the program in `out`. */
} Encoder;

static uint32_t next_address(const Encoder *e) {
    return (e->out->count - e->start) / SLOT_BYTES;
}

static bool needs_extension(const AmdilCf *cf) {
    if (!(amdil_cf_ops[cf->op].flags & AMDIL_CF_HAS_ALU_CLAUSE))
        return false;
    return cf->kcache[0].index_mode || cf->kcache[1].index_mode || cf->kcache[2].mode ||
           cf->kcache[3].mode;
}

static const char *encode_fetch_clause(Encoder *e, const AmdilCf *cf, Placement *placement) {
    if (cf->length == 0 || cf->length > e->chip->max_fetches)
        return arena_printf(e->arena, "a fetch clause has %u instructions, not 1 to %u", cf->length,
                            e->chip->max_fetches);
    pad_to(e->arena, e->out, FETCH_BYTES);
    placement->address = next_address(e);
    placement->count = cf->length - 1;
    for (const AmdilFetch *fetch = cf->fetch; fetch < cf->fetch + cf->length; fetch++) {
        uint32_t words[4];
        if (!amdil_pack_fetch(e->chip->family, fetch, words))
            return amdil_explain_misfit(e->arena, e->chip, &amdil_fetch_ops[fetch->op], fetch);
        append_bytes(e->arena, e->out, words, sizeof words);
    }
    return NULL;
}

static const char *encode_alu_clause(Encoder *e, const AmdilCf *cf, Placement *placement) {
    if (cf->length == 0 || !cf->alu[cf->length - 1].last)
        return "an ALU clause does not end with a whole group";
    placement->address = next_address(e);
    AmdilLiterals literals = {0};
    for (uint32_t i = 0; i < cf->length; i++) {
        AmdilAlu alu = cf->alu[i];
        const AmdilOpInfo *info = &amdil_alu_ops[alu.op];
        alu.masked |= (info->flags & AMDIL_ALU_HAS_NO_RESULT) != 0;
        if (!amdil_place_literals(&alu, &literals))
            return "an ALU group has more than four literals";
        uint32_t words[2];
        if (!amdil_pack_alu(e->chip->family, &alu, words))
            return amdil_explain_misfit(e->arena, e->chip, info, &alu);
        append_bytes(e->arena, e->out, words, sizeof words);
        if (alu.last && literals.count) {
            append_bytes(e->arena, e->out, literals.values,
                         round_up(literals.count, 2) * sizeof(uint32_t));
            literals = (AmdilLiterals){0};
        }
    }
    uint32_t slots = next_address(e) - placement->address;
    if (slots > AMDIL_MAX_ALU_CLAUSE_SLOTS)
        return arena_printf(e->arena, "an ALU clause takes %u slots, and the limit is %u", slots,
                            AMDIL_MAX_ALU_CLAUSE_SLOTS);
    placement->count = slots - 1;
    return NULL;
}

static const char *store_cf(Encoder *e, const AmdilCf *cf, uint32_t position) {
    uint32_t words[2];
    if (!amdil_pack_cf(e->chip->family, cf, words))
        return amdil_explain_misfit(e->arena, e->chip, &amdil_cf_ops[cf->op], cf);
    memcpy(e->out->items + e->start + ((size_t)position * SLOT_BYTES), words, sizeof words);
    return NULL;
}

static const char *encode_cf(Encoder *e, const AmdilProgram *program, const Placement *placements,
                             uint32_t index) {
    AmdilCf cf = program->items[index];
    unsigned flags = amdil_cf_ops[cf.op].flags;
    if (flags & AMDIL_CF_HAS_TARGET) {
        if (cf.target >= program->count)
            return arena_printf(e->arena, "%s targets no instruction", amdil_cf_ops[cf.op].name);
        cf.address = placements[cf.target].position;
    } else if (flags & (AMDIL_CF_HAS_ALU_CLAUSE | AMDIL_CF_HAS_FETCH_CLAUSE)) {
        cf.address = placements[index].address;
        cf.count = placements[index].count;
    }
    uint32_t position = placements[index].position;
    if (needs_extension(&cf)) {
        AmdilCf extension = cf;
        extension.op = AMDIL_CF_ALU_EXTENDED;
        const char *error = store_cf(e, &extension, position++);
        if (error)
            return error;
    }
    return store_cf(e, &cf, position);
}

const char *amdil_encode_program(Arena *arena, const AmdilChip *chip, const AmdilProgram *program,
                                 AmdilBytes *out) {
    Encoder e = {.arena = arena, .chip = chip, .out = out, .start = out->count};
    Placement *placements = ARENA_NEW(arena, Placement, program->count);
    size_t cf_slots = 0;
    for (uint32_t i = 0; i < program->count; i++) {
        placements[i].position = cf_slots;
        cf_slots += 1 + needs_extension(&program->items[i]);
    }
    extend(arena, out, cf_slots * SLOT_BYTES);

    const char *error = NULL;
    for (uint32_t i = 0; i < program->count && !error; i++)
        if (amdil_cf_ops[program->items[i].op].flags & AMDIL_CF_HAS_FETCH_CLAUSE)
            error = encode_fetch_clause(&e, &program->items[i], &placements[i]);
    for (uint32_t i = 0; i < program->count && !error; i++)
        if (amdil_cf_ops[program->items[i].op].flags & AMDIL_CF_HAS_ALU_CLAUSE)
            error = encode_alu_clause(&e, &program->items[i], &placements[i]);
    for (uint32_t i = 0; i < program->count && !error; i++)
        error = encode_cf(&e, program, placements, i);
    return error;
}

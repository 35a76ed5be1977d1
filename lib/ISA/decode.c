/* Decodes any bytes into a program, or says why they are none. */
#include "ISA/decode.h"

#include "ISA/bytes.h"
#include "ISA/group.h"

/* Clauses may overlap, which would let a small input decode into a huge program. */
enum { MAX_DECODES_PER_SLOT = 16 };

typedef struct {
    Arena *arena;
    AmdilFamily family;
    const uint8_t *code;
    uint32_t slots;
    uint32_t address; /* Of what is being decoded. */
} Decoder;

uint32_t amdil_clause_slots(const AmdilCf *cf) {
    unsigned flags = amdil_cf_ops[cf->op].flags;
    if (flags & AMDIL_CF_HAS_FETCH_CLAUSE)
        return (cf->count + 1U) * FETCH_SLOTS;
    return flags & AMDIL_CF_HAS_ALU_CLAUSE ? cf->count + 1U : 0;
}

uint32_t amdil_member_address(const AmdilCf *cf, uint32_t index) {
    if (amdil_cf_ops[cf->op].flags & AMDIL_CF_HAS_FETCH_CLAUSE)
        return cf->address + index * FETCH_SLOTS;
    uint32_t address = cf->address + index;
    for (uint32_t first = 0, i = 0; i < index; i++) {
        if (cf->alu[i].last) {
            address += amdil_literal_slots(cf->alu + first, i + 1 - first);
            first = i + 1;
        }
    }
    return address;
}

static const uint8_t *current_bytes(const Decoder *d) {
    return d->code + ((size_t)d->address * SLOT_BYTES);
}

static const char *unpack_cf(const Decoder *d, AmdilCf *cf) {
    if (d->address >= d->slots)
        return "the CF program has no end";
    uint32_t words[2];
    memcpy(words, current_bytes(d), sizeof words);
    return amdil_unpack_cf(d->family, words, cf) ? NULL : "undefined CF opcode";
}

/* Replaces an ALU_EXTENDED with the clause that it extends. */
static const char *merge_extension(Decoder *d, AmdilCf *cf) {
    AmdilCf extension = *cf;
    d->address++;
    const char *error = unpack_cf(d, cf);
    if (error)
        return error;
    if (!(amdil_cf_ops[cf->op].flags & AMDIL_CF_HAS_ALU_CLAUSE))
        return "ALU_EXTENDED is not followed by an ALU clause";
    for (unsigned lock = 0; lock < 2; lock++) {
        cf->kcache[lock].index_mode = extension.kcache[lock].index_mode;
        cf->kcache[lock + 2] = extension.kcache[lock + 2];
    }
    memcpy(cf->reserved, extension.reserved, sizeof cf->reserved);
    return NULL;
}

static const char *decode_cf_list(Decoder *d, AmdilProgram *program) {
    uint32_t farthest_target = 0;
    for (d->address = 0;; d->address++) {
        uint32_t position = d->address;
        AmdilCf cf;
        const char *error = unpack_cf(d, &cf);
        if (!error && cf.op == AMDIL_CF_ALU_EXTENDED)
            error = merge_extension(d, &cf);
        if (error)
            return error;
        cf.position = position;
        VECTOR_PUSH(d->arena, *program, cf);
        if (amdil_cf_ops[cf.op].flags & AMDIL_CF_HAS_TARGET) {
            if (cf.address >= d->slots)
                return "a branch leaves the program";
            if (cf.address > farthest_target)
                farthest_target = cf.address;
        }
        if (amdil_ends_program(&cf) && farthest_target <= d->address)
            return NULL;
    }
}

static const char *resolve_targets(Decoder *d, AmdilProgram *program) {
    uint32_t *index_after = ARENA_NEW(d->arena, uint32_t, (size_t)d->address + 1);
    for (uint32_t i = 0; i < program->count; i++)
        index_after[program->items[i].position] = i + 1;
    for (AmdilCf *cf = program->items; cf < program->items + program->count; cf++) {
        if (!(amdil_cf_ops[cf->op].flags & AMDIL_CF_HAS_TARGET))
            continue;
        d->address = cf->position;
        if (!index_after[cf->address])
            return "a branch lands between ALU_EXTENDED and its clause";
        cf->target = index_after[cf->address] - 1;
    }
    return NULL;
}

static const char *decode_fetch_clause(Decoder *d, AmdilCf *cf) {
    cf->length = cf->count + 1U;
    AmdilFetch *clause = ARENA_NEW(d->arena, AmdilFetch, cf->length);
    cf->fetch = clause;
    for (uint32_t i = 0; i < cf->length; i++, d->address += FETCH_SLOTS) {
        uint32_t words[4];
        memcpy(words, current_bytes(d), sizeof words);
        if (!amdil_unpack_fetch(d->family, words, &clause[i]))
            return "undefined fetch opcode";
    }
    return NULL;
}

static const char *decode_alu_clause(Decoder *d, AmdilCf *cf) {
    uint32_t end = cf->address + amdil_clause_slots(cf);
    AmdilAlu *clause = ARENA_NEW(d->arena, AmdilAlu, end - cf->address);
    cf->alu = clause;
    while (d->address < end) {
        AmdilGroupExtent group =
            amdil_decode_group(d->family, current_bytes(d), end - d->address, clause + cf->length);
        if (group.error) {
            d->address += group.length;
            return group.error;
        }
        cf->length += group.length;
        d->address += group.slots;
    }
    return NULL;
}

static const char *decode_clauses(Decoder *d, AmdilProgram *program) {
    uint64_t decoded = 0;
    for (AmdilCf *cf = program->items; cf < program->items + program->count; cf++) {
        uint32_t slots = amdil_clause_slots(cf);
        if (!slots)
            continue;
        d->address = cf->position;
        if ((uint64_t)cf->address + slots > d->slots)
            return "a clause lies outside the program";
        decoded += slots;
        if (decoded > (uint64_t)d->slots * MAX_DECODES_PER_SLOT)
            return "too many clauses overlap";
        d->address = cf->address;
        const char *error = amdil_cf_ops[cf->op].flags & AMDIL_CF_HAS_ALU_CLAUSE
                                ? decode_alu_clause(d, cf)
                                : decode_fetch_clause(d, cf);
        if (error)
            return error;
    }
    return NULL;
}

const char *amdil_decode_and_locate(Arena *arena, const AmdilChip *chip, const uint8_t *code,
                                    size_t size, AmdilProgram *program, uint32_t *error_address) {
    Decoder d = {.arena = arena, .family = chip->family, .code = code, .slots = size / SLOT_BYTES};
    *program = (AmdilProgram){0};
    const char *error = decode_cf_list(&d, program);
    if (!error)
        error = resolve_targets(&d, program);
    if (!error)
        error = decode_clauses(&d, program);
    if (error)
        *program = (AmdilProgram){0};
    *error_address = d.address;
    return error;
}

const char *amdil_decode_program(Arena *arena, const AmdilChip *chip, const uint8_t *code,
                                 size_t size, AmdilProgram *program) {
    uint32_t address;
    const char *error = amdil_decode_and_locate(arena, chip, code, size, program, &address);
    return error ? arena_printf(arena, "%s, at address %u", error, address) : NULL;
}

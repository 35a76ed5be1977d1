/* Disassembles the bytes of one entry, whatever they are. A word's format depends on its clause, so
 * the CF program is surveyed first. What is no instruction is printed raw. */
#include "ISA/Print/printer.h"
#include "ISA/Verify/verifier.h"
#include "ISA/decode.h"
#include "ISA/group.h"

#include <stdlib.h>

/* What is known of one address. */
typedef struct {
    uint8_t clause_slots; /* Of the clause that starts here, if one does. */
    bool is_alu;
    bool is_target;
} Mark;

typedef struct {
    Printer *p;
    const uint8_t *code;
    uint32_t slots;
    uint32_t cf_end;
    Mark *marks;
    uint32_t address;    /* Of the line being printed. */
    uint32_t line_start; /* In the text, after the label and the indentation. */
    const char *heading; /* For the listing's next line. */
} Code;

static const uint8_t *bytes_at(const Code *c, uint32_t address) {
    return c->code + ((size_t)address * SLOT_BYTES);
}

static bool unpack_cf_at(const Code *c, uint32_t address, AmdilCf *cf) {
    uint32_t words[2];
    memcpy(words, bytes_at(c, address), sizeof words);
    return amdil_unpack_cf(c->p->chip->family, words, cf);
}

static bool runs_alu(const AmdilCf *cf) {
    return amdil_cf_ops[cf->op].flags & AMDIL_CF_HAS_ALU_CLAUSE;
}

static void mark_clause(Code *c, const AmdilCf *cf, uint32_t position) {
    uint32_t slots = amdil_clause_slots(cf);
    if (!slots || cf->address <= position || (uint64_t)cf->address + slots > c->slots ||
        (!runs_alu(cf) && cf->address % FETCH_SLOTS) || c->marks[cf->address].clause_slots)
        return;
    c->marks[cf->address].clause_slots = slots;
    c->marks[cf->address].is_alu = runs_alu(cf);
}

/* Unpacks the slot after the CF program so far, unless a clause has it. */
static bool follows_cf(const Code *c, AmdilCf *cf) {
    return c->cf_end < c->slots && !c->marks[c->cf_end].clause_slots &&
           unpack_cf_at(c, c->cf_end, cf);
}

/* Finds where the CF program ends, and marks its targets and clauses. */
static void survey_cf(Code *c) {
    uint32_t farthest_target = 0;
    while (c->cf_end < c->slots && !c->marks[c->cf_end].clause_slots) {
        uint32_t position = c->cf_end++;
        AmdilCf cf;
        if (!unpack_cf_at(c, position, &cf))
            continue;
        mark_clause(c, &cf, position);
        if (amdil_cf_ops[cf.op].flags & AMDIL_CF_HAS_TARGET && cf.address < c->slots) {
            c->marks[cf.address].is_target = true;
            if (cf.address > farthest_target)
                farthest_target = cf.address;
        }
        if (amdil_ends_program(&cf) && farthest_target <= position)
            break;
    }
    /* Upstream adds CF_END even after an end-of-program bit, and then PAD. */
    AmdilCf cf;
    if (follows_cf(c, &cf) && cf.op == AMDIL_CF_NOP && cf.end_of_program)
        c->cf_end++;
    if (c->cf_end % FETCH_SLOTS && follows_cf(c, &cf) && cf.op == AMDIL_CF_NOP)
        c->cf_end++;
}

uint32_t amdil_count_cf(Printer *p, const uint8_t *code, uint32_t size) {
    Code c = {.p = p, .code = code, .slots = size / SLOT_BYTES};
    c.marks = ARENA_NEW(p->arena, Mark, c.slots);
    survey_cf(&c);
    return c.cf_end;
}

static void drop_overlapping_clauses(Code *c) {
    uint32_t free_from = c->cf_end;
    for (uint32_t address = c->cf_end; address < c->slots; address++) {
        if (address < free_from)
            c->marks[address].clause_slots = 0;
        else
            free_from = address + c->marks[address].clause_slots;
    }
}

static void begin_line(Code *c, const char *indentation) {
    put(c->p, indentation);
    c->line_start = c->p->text.count;
}

static const char *copy_line(const Code *c) {
    const AmdilBytes *text = &c->p->text;
    return arena_string(c->p->arena, (const char *)text->items + c->line_start,
                        text->count - c->line_start);
}

/* Ends the line that stands for the next `slots` slots. */
static void end_line(Code *c, uint32_t slots) {
    Printer *p = c->p;
    uint32_t size = slots * SLOT_BYTES;
    if (p->listing) {
        VECTOR_PUSH(p->arena, *p->listing,
                    (AmdilListingLine){c->address * SLOT_BYTES, size, copy_line(c), c->heading});
        c->heading = NULL;
    }
    amdil_end_code_line(p, bytes_at(c, c->address), slots);
    c->address += slots;
}

static void print_words(Code *c, const char *directive, uint32_t slots) {
    for (uint32_t offset = 0; offset < slots * SLOT_BYTES; offset += sizeof(uint32_t))
        amdil_put_hex(c->p, offset ? ", " : directive, load_word(bytes_at(c, c->address) + offset),
                      8);
    end_line(c, slots);
}

static bool has_heading(const Code *c, const AmdilCf *cf) {
    return cf->address < c->slots && c->marks[cf->address].clause_slots == amdil_clause_slots(cf) &&
           c->marks[cf->address].is_alu == runs_alu(cf);
}

static void print_cf_line(Code *c) {
    amdil_put_source_line(c->p, c->address);
    if (c->marks[c->address].is_target) {
        amdil_put_number(c->p, "", c->address);
        put_char(c->p, ':');
    }
    begin_line(c, "\t");
    AmdilCf cf;
    if (!unpack_cf_at(c, c->address, &cf)) {
        print_words(c, ".raw ", 1);
        return;
    }
    amdil_print_cf(c->p, &cf, has_heading(c, &cf) ? 0 : PRINT_CLAUSE_AS_FIELDS);
    end_line(c, 1);
}

static void print_fetch_line(Code *c) {
    uint32_t words[4];
    memcpy(words, bytes_at(c, c->address), sizeof words);
    amdil_put_source_line(c->p, c->address);
    begin_line(c, "\t  ");
    AmdilFetch fetch;
    if (!amdil_unpack_fetch(c->p->chip->family, words, &fetch)) {
        print_words(c, ".raw ", FETCH_SLOTS);
        return;
    }
    amdil_print_fetch(c->p, &fetch);
    end_line(c, FETCH_SLOTS);
}

static void print_group(Code *c, uint32_t clause_end) {
    AmdilFamily family = c->p->chip->family;
    AmdilAlu group[AMDIL_SLOT_COUNT];
    AmdilGroupExtent extent =
        amdil_decode_group(family, bytes_at(c, c->address), clause_end - c->address, group);
    if (extent.error) {
        begin_line(c, "\t  ");
        print_words(c, ".raw ", 1);
        return;
    }
    /* The assembler would mend the swizzles of a faulty group unless they are spelled out. */
    bool is_faulty = amdil_find_gpr_port_fault(family, group, extent.length).rule != RULE_NONE;
    for (uint32_t i = 0; i < extent.length; i++) {
        amdil_put_source_line(c->p, c->address);
        begin_line(c, "\t  ");
        amdil_print_alu(c->p, &group[i], is_faulty ? PRINT_BANK_SWIZZLE : 0);
        end_line(c, 1);
    }
    for (uint32_t i = extent.length; i < extent.slots; i++) {
        begin_line(c, "\t");
        amdil_put_literal(c->p, load_word(bytes_at(c, c->address)));
        put(c->p, ", ");
        amdil_put_literal(c->p, load_word(bytes_at(c, c->address) + sizeof(uint32_t)));
        end_line(c, 1);
    }
}

static void print_clause(Code *c) {
    Mark clause = c->marks[c->address];
    uint32_t end = c->address + clause.clause_slots;
    begin_line(c, "\t");
    put(c->p, clause.is_alu ? "ALU" : "Fetch");
    amdil_put_number(c->p, " clause starting at ", c->address);
    if (c->p->listing)
        c->heading = copy_line(c);
    put(c->p, ":\n");
    while (c->address < end) {
        if (clause.is_alu)
            print_group(c, end);
        else
            print_fetch_line(c);
    }
}

void amdil_print_code(Printer *p, const uint8_t *code, uint32_t size) {
    Code c = {.p = p, .code = code, .slots = size / SLOT_BYTES};
    c.marks = ARENA_NEW(p->arena, Mark, c.slots);
    survey_cf(&c);
    drop_overlapping_clauses(&c);
    while (c.address < c.cf_end)
        print_cf_line(&c);
    while (c.address < c.slots) {
        if (c.marks[c.address].clause_slots) {
            print_clause(&c);
        } else {
            begin_line(&c, "\t");
            print_words(&c, ".long ", 1);
        }
    }
}

AmdilListing amdil_list_program(Arena *arena, const AmdilChip *chip, const uint8_t *code,
                                uint32_t size, AmdilStyle style) {
    AmdilListing listing = {0};
    Printer p = {.arena = arena, .chip = chip, .listing = &listing};
    amdil_print_code(&p, code, size);
    if (style.uses_amd_syntax)
        amdil_print_amd_code(&p, code, size);
    return listing;
}

static int compare_offset_to_line(const void *key, const void *item) {
    uint64_t offset = *(const uint64_t *)key;
    const AmdilListingLine *line = item;
    return offset < line->offset ? -1 : offset - line->offset >= line->size;
}

AmdilListingLine *amdil_find_listed(const AmdilListing *listing, uint64_t offset) {
    return listing->count ? bsearch(&offset, listing->items, listing->count, sizeof *listing->items,
                                    compare_offset_to_line)
                          : NULL;
}

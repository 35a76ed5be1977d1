/* Disassembles an entry in AMD's syntax, which has a place only for CF instructions and for the
 * clause of each. Other bytes before the last of them must be zeros. */
#include "ISA/Print/printer.h"
#include "ISA/Verify/verifier.h"
#include "ISA/amd_syntax.h"
#include "ISA/decode.h"
#include "ISA/group.h"

typedef struct {
    Printer *p;
    const uint8_t *code;
    uint32_t slots;
    bool *is_printed; /* For each slot. */
    uint32_t end;     /* Of the last slot printed. */
    uint32_t number;  /* Of the next group or fetch. */
    uint32_t line_start;
} Code;

/* Null if the slots lie outside the code, or one has been printed. */
static const uint8_t *claim(Code *c, uint64_t address, uint32_t slots) {
    if (address + slots > c->slots || memchr(c->is_printed + address, true, slots))
        return NULL;
    memset(c->is_printed + address, true, slots);
    if (c->end < address + slots)
        c->end = address + slots;
    return c->code + (address * SLOT_BYTES);
}

static void begin_line(Code *c, const uint8_t *bytes, const char *margin) {
    amdil_put_source_line(c->p, (bytes - c->code) / SLOT_BYTES);
    c->line_start = c->p->text.count;
    put(c->p, margin);
}

static void end_line(Code *c, const uint8_t *bytes, uint32_t slots) {
    Printer *p = c->p;
    if (p->listing) {
        const char *text = (const char *)p->text.items + c->line_start;
        VECTOR_PUSH(p->arena, *p->listing,
                    (AmdilListingLine){.offset = bytes - c->code,
                                       .text = arena_string(p->arena, text, strlen(text))});
    }
    amdil_end_code_line(p, bytes, slots);
}

static const char *numbered_margin(const Code *c) {
    return arena_printf(c->p->arena, "%7u  ", c->number);
}

static bool print_fetches(Code *c, const uint8_t *bytes, uint32_t slots) {
    for (; slots; slots -= FETCH_SLOTS, bytes += FETCH_BYTES, c->number++) {
        uint32_t words[4];
        memcpy(words, bytes, sizeof words);
        AmdilFetch fetch;
        if (!amdil_unpack_fetch(c->p->chip->family, words, &fetch))
            return false;
        begin_line(c, bytes, numbered_margin(c));
        amdil_print_amd_fetch(c->p, &fetch);
        end_line(c, bytes, FETCH_SLOTS);
    }
    return true;
}

/* A literal is written where it is read. */
static bool has_unread_literal(const AmdilAlu *group, AmdilGroupExtent extent,
                               const uint8_t *bytes) {
    uint32_t read[AMDIL_MAX_GROUP_LITERALS] = {0};
    for (const AmdilAlu *alu = group; alu < group + extent.length; alu++)
        for (unsigned i = 0; i < amdil_alu_ops[alu->op].source_count; i++)
            if (alu->src[i].select == AMDIL_SRC_LITERAL)
                read[alu->src[i].channel] = alu->src[i].literal;
    return memcmp(read, bytes + ((size_t)extent.length * SLOT_BYTES),
                  (size_t)(extent.slots - extent.length) * SLOT_BYTES) != 0;
}

static bool print_groups(Code *c, const uint8_t *bytes, uint32_t slots) {
    AmdilFamily family = c->p->chip->family;
    for (; slots; c->number++) {
        AmdilAlu group[AMDIL_SLOT_COUNT];
        AmdilGroupExtent extent = amdil_decode_group(family, bytes, slots, group);
        if (extent.error || has_unread_literal(group, extent, bytes))
            return false;
        /* The assembler would mend the swizzles of a faulty group unless they are spelled out. */
        bool is_faulty = amdil_find_gpr_port_fault(family, group, extent.length).rule != RULE_NONE;
        for (uint32_t i = 0; i < extent.length; i++) {
            const uint8_t *member = bytes + ((size_t)i * SLOT_BYTES);
            begin_line(c, member, i ? "         " : numbered_margin(c));
            amdil_print_amd_alu(c->p, group, i, c->number, is_faulty ? PRINT_BANK_SWIZZLE : 0);
            end_line(c, member, group[i].last ? extent.slots - i : 1);
        }
        slots -= extent.slots;
        bytes += (size_t)extent.slots * SLOT_BYTES;
    }
    return true;
}

static bool print_clause(Code *c, const AmdilCf *cf) {
    uint32_t slots = amdil_clause_slots(cf);
    if (!slots)
        return true;
    const uint8_t *bytes = claim(c, cf->address, slots);
    bool is_alu = amdil_cf_ops[cf->op].flags & AMDIL_CF_HAS_ALU_CLAUSE;
    return bytes && (is_alu ? print_groups : print_fetches)(c, bytes, slots);
}

static bool print_program(Code *c) {
    static const uint8_t padding[SLOT_BYTES];
    uint32_t count = amdil_count_cf(c->p, c->code, c->slots * SLOT_BYTES);
    while (count && memcmp(c->code + ((size_t)(count - 1) * SLOT_BYTES), padding, SLOT_BYTES) == 0)
        count--;
    if (!count)
        return false;
    claim(c, 0, count);
    bool has_ended = false;
    for (uint32_t position = 0; position < count; position++) {
        const uint8_t *bytes = c->code + ((size_t)position * SLOT_BYTES);
        uint32_t words[2];
        memcpy(words, bytes, sizeof words);
        AmdilCf cf;
        if (!amdil_unpack_cf(c->p->chip->family, words, &cf))
            return false;
        /* The closing line, which a listing lacks, stands for the bit of a last instruction that
         * alone ends the program. */
        bool is_last = position + 1 == count;
        bool ends = is_last ? amdil_ends_program(&cf) : amdil_marks_end(&cf);
        cf.end_of_program &=
            c->p->listing || has_ended || !is_last || amdil_ends_program(&(AmdilCf){.op = cf.op});
        has_ended |= ends;
        begin_line(c, bytes, arena_printf(c->p->arena, "%02u ", position));
        amdil_print_amd_cf(c->p, &cf);
        end_line(c, bytes, 1);
        if (!print_clause(c, &cf))
            return false;
    }
    put(c->p, AMD_END "\n");
    for (size_t i = 0; i < (size_t)c->end * SLOT_BYTES; i++)
        if (c->code[i] && !c->is_printed[i / SLOT_BYTES])
            return false;
    return has_ended;
}

uint32_t amdil_print_amd_code(Printer *p, const uint8_t *code, uint32_t size) {
    AmdilListing lines = {0};
    Printer own = *p;
    own.text = (AmdilBytes){0};
    own.listing = p->listing ? &lines : NULL;
    Code c = {.p = &own, .code = code, .slots = size / SLOT_BYTES};
    c.is_printed = ARENA_NEW(p->arena, bool, c.slots);
    if (!print_program(&c))
        return 0;
    FOR_EACH_ITEM(line, lines) {
        AmdilListingLine *ours = amdil_find_listed(p->listing, line->offset);
        if (ours && ours->offset == line->offset)
            ours->text = line->text;
    }
    append_bytes(p->arena, &p->text, own.text.items, own.text.count);
    return c.end * SLOT_BYTES;
}

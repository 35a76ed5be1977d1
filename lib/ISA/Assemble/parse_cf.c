/* Parses an instruction of the CF program. */
#include "ISA/Assemble/parser.h"
#include "ISA/fields.h"
#include "ISA/syntax.h"

#include <string.h>

enum { CONSTANT_BUFFERS = 16, CONSTANT_LINES = 256, ALL_CHANNELS = 0xf };

static AmdilCf parse_mnemonic(Parser *p) {
    const char *at = amdil_peek(&p->scanner);
    Word word = amdil_scan_word(&p->scanner);
    if (strcmp(word.text, "PAD") == 0)
        return (AmdilCf){.no_barrier = true};
    if (strcmp(word.text, amdil_cf_ops[AMDIL_CF_END].spelling) == 0 &&
        p->chip->family != AMDIL_FAMILY_CAYMAN)
        return (AmdilCf){.end_of_program = true};
    return amdil_implied_cf(amdil_find_mnemonic(p, &p->cf_ops, word.text, at));
}

static void parse_reference(Scanner *s, ParsedCf *parsed) {
    parsed->label_at = amdil_peek(s);
    amdil_expect(s, "@");
    parsed->label = amdil_scan_name(s);
}

AmdilKcacheLock amdil_parse_locked_range(Scanner *s, bool names_last) {
    const int64_t line = AMDIL_KCACHE_LINE_SIZE;
    amdil_expect(s, "CB");
    unsigned bank = amdil_scan_integer(s, 0, CONSTANT_BUFFERS - 1, "a constant buffer");
    amdil_expect(s, ":");
    bool follows_loop = names_last && amdil_take(s, "AL +");
    const char *at = amdil_peek(s);
    int64_t first = amdil_scan_integer(s, 0, (CONSTANT_LINES - 1) * line, "the first constant");
    amdil_expect(s, follows_loop ? "- AL +" : "-");
    int64_t count =
        amdil_scan_integer(s, 0, UINT16_MAX, "the end of the range") + names_last - first;
    if (first % line || (count != line && count != 2 * line))
        amdil_fail_at(s, at, "kcache-lock: a lock is one or two whole lines of 16 constants");
    return (AmdilKcacheLock){.mode = follows_loop ? AMDIL_KCACHE_LOOP : count / line,
                             .bank = bank,
                             .line = first / line};
}

static void parse_locks(Parser *p, AmdilCf *cf, unsigned first) {
    Scanner *s = &p->scanner;
    while (amdil_more_attributes(p) && amdil_take_prefix(s, "KC")) {
        unsigned lock = amdil_scan_integer(s, first, first + 1, "the lock");
        amdil_expect(s, "[");
        if (*amdil_peek(s) != ']')
            cf->kcache[lock] = amdil_parse_locked_range(s, false);
        amdil_expect(s, "]");
    }
}

static void parse_clause(Parser *p, ParsedCf *parsed) {
    Scanner *s = &p->scanner;
    if (amdil_at_number(s)) {
        parsed->count_at = s->next;
        parsed->cf.count = amdil_scan_integer(s, 0, AMDIL_MAX_ALU_CLAUSE_SLOTS - 1, "the count");
        amdil_take(s, ",");
    }
    /* Without a reference, the fields ADDR and COUNT say where the clause is. */
    if (parsed->count_at || *amdil_peek(s) == '@')
        parse_reference(s, parsed);
    if (amdil_cf_ops[parsed->cf.op].flags & AMDIL_CF_HAS_ALU_CLAUSE)
        parse_locks(p, &parsed->cf, 0);
}

unsigned amdil_parse_write_mask(Parser *p) {
    const char *at = p->scanner.next;
    if (*at != '.')
        return ALL_CHANNELS;
    uint8_t letters[4];
    unsigned count = amdil_parse_swizzle(p, letters, 1, 4);
    unsigned mask = 0;
    for (unsigned i = 0; i < count; i++) {
        if (letters[i] == AMDIL_SWIZZLE_MASKED)
            continue;
        if (letters[i] > AMDIL_SWIZZLE_W || mask >> letters[i])
            amdil_fail_at(&p->scanner, at + 1 + i, "a memory write cannot swizzle");
        mask |= 1U << letters[i];
    }
    return mask;
}

static void parse_stored_register(Parser *p, AmdilCf *cf) {
    cf->gpr = amdil_parse_gpr(p);
    cf->component_mask = amdil_parse_write_mask(p);
}

static void parse_index_register(Parser *p, AmdilCf *cf) {
    cf->index_gpr = amdil_parse_gpr(p);
    const char *at = p->scanner.next;
    if (*at == '.' && amdil_parse_channel(p) != AMDIL_SWIZZLE_X)
        amdil_fail_at(&p->scanner, at + 1, "an index is always in channel X");
}

static unsigned parse_rat_op(Scanner *s) {
    for (unsigned op = 0; op < AMDIL_NAMED_VALUES; op++)
        if (amdil_rat_op_names[op] && amdil_take_word(s, amdil_rat_op_names[op]))
            return op;
    amdil_fail_at(s, s->next, "expected a RAT operation, such as STORE_RAW");
}

static void parse_rat(Parser *p, AmdilCf *cf) {
    Scanner *s = &p->scanner;
    cf->rat_op = parse_rat_op(s);
    if (amdil_take(s, "RAT(")) {
        cf->rat_id = amdil_scan_integer(s, 0, UINT8_MAX, "a RAT number");
        amdil_expect(s, ")");
    }
    parse_stored_register(p, cf);
    amdil_expect(s, ",");
    parse_index_register(p, cf);
    if (!amdil_take(s, ",") || !amdil_at_number(s))
        return;
    const char *at = s->next;
    cf->end_of_program = amdil_scan_integer(s, 0, 1, "the end-of-program bit");
    if (cf->end_of_program && p->chip->family == AMDIL_FAMILY_CAYMAN)
        amdil_fail_at(s, at, "program-end: on %s, only CF_END ends a program", p->chip->name);
}

static void parse_operands(Parser *p, ParsedCf *parsed) {
    AmdilCf *cf = &parsed->cf;
    const AmdilOpInfo *info = &amdil_cf_ops[cf->op];
    if (info->flags & (AMDIL_CF_HAS_ALU_CLAUSE | AMDIL_CF_HAS_FETCH_CLAUSE)) {
        parse_clause(p, parsed);
    } else if (info->flags & AMDIL_CF_HAS_TARGET) {
        parse_reference(&p->scanner, parsed);
    } else if (info->format == AMDIL_FORMAT_CF_ALU_EXTENDED) {
        parse_locks(p, cf, 2);
    } else if (info->format == AMDIL_FORMAT_CF_RAT) {
        parse_rat(p, cf);
    } else if (info->format == AMDIL_FORMAT_CF_EXPORT) {
        cf->gpr = amdil_parse_gpr(p);
        amdil_parse_swizzle(p, cf->swizzle, 4, 4);
    } else if (info->format == AMDIL_FORMAT_CF_MEMORY) {
        parse_stored_register(p, cf);
        if (amdil_take(&p->scanner, ",")) {
            cf->type = AMDIL_WRITE_INDEXED;
            parse_index_register(p, cf);
        }
    }
}

ParsedCf amdil_parse_cf(Parser *p) {
    ParsedCf parsed = {.cf = parse_mnemonic(p)};
    parse_operands(p, &parsed);
    while (amdil_more_attributes(p))
        amdil_parse_attribute(p, &amdil_cf_ops[parsed.cf.op], &parsed.cf);
    return parsed;
}

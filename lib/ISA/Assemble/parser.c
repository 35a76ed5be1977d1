/* What the three kinds of instruction share: mnemonics, registers and attributes. */
#include "ISA/Assemble/parser.h"

#include "ISA/fields.h"
#include "ISA/syntax.h"

#include <string.h>

static const struct {
    const char *alias, *field;
} aliases[] = {{"POP", "POP_COUNT"}, {"RID", "RESOURCE_ID"}, {"SID", "SAMPLER_ID"}};

static void index_ops(Arena *arena, AmdilNames *names, const AmdilOpInfo *ops, uint32_t count) {
    for (uint32_t op = 0; op < count; op++) {
        amdil_add_name(arena, names, ops[op].spelling, op);
        amdil_add_name(arena, names, ops[op].name, op);
    }
}

void amdil_index_mnemonics(Parser *p) {
    index_ops(p->scanner.arena, &p->alu_ops, amdil_alu_ops, AMDIL_ALU_OP_COUNT);
    index_ops(p->scanner.arena, &p->fetch_ops, amdil_fetch_ops, AMDIL_FETCH_OP_COUNT);
    index_ops(p->scanner.arena, &p->cf_ops, amdil_cf_ops, AMDIL_CF_OP_COUNT);
}

static _Noreturn void refuse_mnemonic(Parser *p, const char *word, const char *at) {
    const char *home = NULL;
    if (amdil_find_name(&p->alu_ops, word))
        home = "an ALU clause";
    else if (amdil_find_name(&p->fetch_ops, word) || amdil_find_buffer_read(word))
        home = "a fetch clause";
    else if (amdil_find_name(&p->cf_ops, word))
        home = "the CF program, before the clauses";
    if (home)
        amdil_fail_at(&p->scanner, at, "%s belongs in %s", word, home);
    if (*word)
        amdil_fail_at(&p->scanner, at, "unknown instruction '%s'", word);
    amdil_fail_at(&p->scanner, at, "expected an instruction, a label or a directive");
}

unsigned amdil_find_mnemonic(Parser *p, const AmdilNames *ops, const char *word, const char *at) {
    const uint32_t *op = amdil_find_name(ops, word);
    if (!op)
        refuse_mnemonic(p, word, at);
    const AmdilOpInfo *table = amdil_cf_ops;
    if (ops != &p->cf_ops)
        table = ops == &p->alu_ops ? amdil_alu_ops : amdil_fetch_ops;
    if (table[*op].codes[p->chip->family] < 0)
        amdil_fail_at(&p->scanner, at, "%s has no %s", p->chip->name, word);
    return *op;
}

const AmdilField *amdil_find_field(const Parser *p, const AmdilOpInfo *info, const char *name) {
    AmdilFieldList fields = amdil_fields[info->format][p->chip->family];
    for (uint32_t i = 0; i < fields.count; i++)
        if (strcmp(fields.items[i].name, name) == 0)
            return &fields.items[i];
    return NULL;
}

static const AmdilField *parse_field_name(Parser *p, const AmdilOpInfo *info) {
    const char *at = amdil_peek(&p->scanner);
    Word word = amdil_scan_word(&p->scanner);
    const char *name = word.text;
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        if (strcmp(word.text, aliases[i].alias) == 0)
            name = aliases[i].field;
    const AmdilField *field = amdil_find_field(p, info, name);
    if (field)
        return field;
    if (!*name)
        amdil_fail_at(&p->scanner, at, "expected FIELD:value or the end of the line");
    amdil_fail_at(&p->scanner, at, "%s has no field %s on %s", info->spelling, name, p->chip->name);
}

unsigned amdil_parse_data_format(Scanner *s) {
    for (int format = 0; format < AMDIL_NAMED_VALUES; format++)
        if (amdil_data_format_names[format] && amdil_take_word(s, amdil_data_format_names[format]))
            return format;
    amdil_fail_at(s, s->next, "unknown data format");
}

static int64_t parse_field_value(Scanner *s, const AmdilField *field) {
    if (strcmp(field->name, "DATA_FORMAT") == 0 && amdil_take(s, DATA_FORMAT_PREFIX))
        return amdil_parse_data_format(s);
    int64_t min = field->is_signed ? -(int64_t)(field->mask / 2) - 1 : 0;
    return amdil_scan_integer(s, min, min + field->mask, field->name);
}

void amdil_parse_attribute(Parser *p, const AmdilOpInfo *info, void *instruction) {
    Scanner *s = &p->scanner;
    const char *at = amdil_peek(s);
    const AmdilField *field = parse_field_name(p, info);
    int64_t value = 1;
    if (field->mask != 1 || *amdil_peek(s) == ':') {
        amdil_expect(s, ":");
        value = parse_field_value(s, field);
    }
    if (!amdil_field_holds(field, value))
        amdil_fail_at(s, at, "%s has only the bits 0x%x", field->name, field->mask);
    amdil_set_field(field, instruction, value);
}

bool amdil_more_attributes(Parser *p) {
    amdil_take(&p->scanner, ",");
    return !amdil_at_line_end(&p->scanner);
}

unsigned amdil_parse_gpr(Parser *p) {
    if (!amdil_take_prefix(&p->scanner, "T"))
        amdil_fail_at(&p->scanner, p->scanner.next, "expected a register, such as T0");
    return amdil_scan_integer(&p->scanner, 0, AMDIL_GPR_COUNT - 1, "a GPR number");
}

static int swizzle_of(char letter) {
    static const char letters[] = SWIZZLE_LETTERS;
    const char *found = strchr(letters, letter >= 'w' ? letter - 'a' + 'A' : letter);
    return found && letter && letter <= 'z' ? (int)(found - letters) : -1;
}

unsigned amdil_parse_swizzle(Parser *p, uint8_t *swizzle, unsigned min, unsigned max) {
    Scanner *s = &p->scanner;
    amdil_expect(s, ".");
    const char *at = s->next;
    unsigned count = 0;
    while (count < max && swizzle_of(*s->next) >= 0)
        swizzle[count++] = swizzle_of(*s->next++);
    if (count < min || is_word_character(*s->next))
        amdil_fail_at(s, at, "expected %s%u of X, Y, Z, W, 0, 1 and _", min < max ? "up to " : "",
                      max);
    return count;
}

unsigned amdil_parse_channel(Parser *p) {
    Scanner *s = &p->scanner;
    amdil_expect(s, ".");
    int channel = swizzle_of(*s->next);
    if (channel < 0 || channel > AMDIL_SWIZZLE_W || is_word_character(s->next[1]))
        amdil_fail_at(s, s->next, "expected a channel: X, Y, Z or W");
    s->next++;
    return channel;
}

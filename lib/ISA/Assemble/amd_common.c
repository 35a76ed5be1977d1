/* What the three kinds of instruction share in AMD's syntax: mnemonics, registers, properties. */
#include "ISA/Assemble/amd_parser.h"
#include "ISA/amd_syntax.h"
#include "ISA/evaluate.h"
#include "ISA/syntax.h"

#include <string.h>

enum { CLAUSE_TEMPORARIES = AMDIL_GPR_COUNT - AMDIL_FIRST_CLAUSE_TEMPORARY };

const char *amdil_scan_amd_mnemonic(Parser *p) {
    Word word = amdil_scan_word(&p->scanner);
    Arena *arena = p->scanner.arena;
    return amdil_unshorten_mnemonic(arena, arena_string(arena, word.text, strlen(word.text)));
}

/*===--- Registers ---===*/

bool amdil_at_amd_gpr(Parser *p) {
    const char *at = amdil_peek(&p->scanner);
    return *at && strchr("RrTt", *at) && is_digit(at[1]);
}

unsigned amdil_parse_amd_gpr(Parser *p) {
    Scanner *s = &p->scanner;
    if (amdil_take_prefix(s, "T"))
        return AMDIL_GPR_COUNT - 1 -
               amdil_scan_integer(s, 0, CLAUSE_TEMPORARIES - 1, "a clause temporary's number");
    if (!amdil_take_prefix(s, "R"))
        amdil_fail_at(s, s->next, "expected a register, such as R0");
    return amdil_scan_integer(s, 0, AMDIL_GPR_COUNT - 1, "a GPR number");
}

unsigned amdil_parse_amd_loop_gpr(Parser *p, bool *is_relative) {
    Scanner *s = &p->scanner;
    *is_relative = amdil_take(s, "R[ AL +");
    if (*is_relative) {
        unsigned gpr = amdil_scan_integer(s, 0, AMDIL_GPR_COUNT - 1, "a GPR number");
        amdil_expect(s, "]");
        return gpr;
    }
    unsigned gpr = amdil_parse_amd_gpr(p);
    *is_relative = amdil_take(s, "[AL]");
    return gpr;
}

void amdil_parse_amd_swizzle(Parser *p, uint8_t *swizzle, unsigned count) {
    if (*p->scanner.next == '.')
        amdil_parse_swizzle(p, swizzle, 1, count);
    else
        for (unsigned i = 0; i < count; i++)
            swizzle[i] = i;
}

/*===--- Properties ---===*/

bool amdil_more_amd_properties(Parser *p) {
    Scanner *s = &p->scanner;
    if (amdil_more_attributes(p))
        return true;
    const char *line_end = s->next;
    if (amdil_next_statement(s) && is_word_character(*s->next) && !is_digit(*s->next) &&
        !amdil_at_amd_slot(p) && !amdil_at_label(s) && !amdil_take_word(s, AMD_END))
        return true;
    s->next = line_end;
    return false;
}

static int64_t parse_fraction(Scanner *s, const AmdProperty *property) {
    const char *at = amdil_peek(s);
    Number number = amdil_scan_number(s);
    amdil_take(s, "f");
    float value =
        number.kind == NUMBER_FLOAT ? float_value(number.bits) : (float)(int32_t)number.bits;
    value *= (float)property->value;
    if (value < INT8_MIN || value > INT8_MAX || value != (float)(int)value)
        amdil_fail_at(s, at, "%s takes a small multiple of 1/%d", property->name, property->value);
    return (int)value;
}

static int64_t parse_value(Scanner *s, const AmdProperty *property, const AmdilField *field) {
    if (property->form == AMD_FRACTION)
        return parse_fraction(s, property);
    int choice = property->choices ? amdil_take_choice(s, property->choices) : -1;
    if (choice >= 0)
        return choice;
    int64_t min = (field->is_signed ? -(int64_t)(field->mask / 2) - 1 : 0) + property->value;
    return amdil_scan_integer(s, min, min + field->mask, property->name) - property->value;
}

const char *amdil_parse_amd_property(Parser *p, const AmdilOpInfo *info, void *instruction) {
    Scanner *s = &p->scanner;
    const char *at = amdil_peek(s);
    Word word = amdil_scan_word(s);
    if (!*word.text)
        amdil_fail_at(s, at, "expected a property or the end of the line");
    AmdProperty property = {.name = word.text, .form = AMD_NUMBER};
    const AmdilField *field = amdil_find_field(p, info, word.text);
    if (field && field->mask == 1 && *amdil_peek(s) != '(')
        property = (AmdProperty){.name = word.text, .form = AMD_FLAG, .value = 1};
    for (const AmdProperty *known = amdil_amd_properties; known->name; known++) {
        if (strcmp(known->name, word.text) == 0 && amdil_find_field(p, info, known->field)) {
            property = *known;
            field = amdil_find_field(p, info, known->field);
        }
    }
    if (!field)
        amdil_fail_at(s, at, "%s has no property %s on %s", info->name, word.text, p->chip->name);
    int64_t value = property.value;
    if (property.form != AMD_FLAG) {
        amdil_expect(s, "(");
        value = parse_value(s, &property, field);
        amdil_expect(s, ")");
    }
    if (!amdil_field_holds(field, value))
        amdil_fail_at(s, at, "the value does not fit %s", word.text);
    amdil_set_field(field, instruction, value);
    return field->name;
}

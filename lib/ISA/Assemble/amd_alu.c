/* Parses an ALU instruction in AMD's syntax. */
#include "ISA/Assemble/amd_parser.h"
#include "ISA/amd_syntax.h"
#include "ISA/syntax.h"

#include <string.h>

bool amdil_at_amd_slot(Parser *p) {
    const char *at = amdil_peek(&p->scanner);
    return *at >= 'A' && strchr(AMD_SLOT_LETTERS, *at | ' ') && at[1] == ':';
}

/* The [AR.x] of a relative operand, if there is one. */
static bool parse_index(Parser *p, AmdilAlu *alu) {
    if (!amdil_take(&p->scanner, "["))
        return false;
    amdil_parse_index_name(p, alu);
    amdil_expect(&p->scanner, "]");
    return true;
}

/* A whole number is of the kind that the operation reads, which for a move is anyone's guess. */
static Number parse_bare_number(Parser *p, AmdilAluOp op) {
    Scanner *s = &p->scanner;
    const char *at = amdil_peek(s);
    Number number = amdil_scan_number(s);
    bool has_suffix = amdil_take_word(s, "f");
    if (number.kind != NUMBER_DECIMAL ||
        !(has_suffix || amdil_alu_ops[op].flags & AMDIL_ALU_HAS_FLOAT_SOURCES))
        return number;
    if (!has_suffix && number.bits && op == AMDIL_ALU_MOV)
        amdil_fail_at(s, at, "this may be a float or an integer: write it as in 1.0f or 0x1");
    float value = *at == '-' ? (float)(int32_t)number.bits : (float)number.bits;
    memcpy(&number.bits, &value, sizeof value);
    number.kind = NUMBER_FLOAT;
    return number;
}

/* In (0x3F800000, 1.0f) only the bits count. */
static AmdilAluSource parse_number(Parser *p, AmdilAluOp op, AmdSourceForm *form) {
    Scanner *s = &p->scanner;
    AmdilAluSource source = {.select = AMDIL_SRC_LITERAL};
    if (amdil_take(s, "(")) {
        source.literal = amdil_scan_integer(s, 0, UINT32_MAX, "a literal's bits");
        amdil_expect(s, ",");
        s->next += strcspn(s->next, ")\r\n");
        amdil_expect(s, ")");
        return source;
    }
    Number number = parse_bare_number(p, op);
    source.literal = number.bits;
    form->is_bare_float = number.kind == NUMBER_FLOAT;
    if (number.kind != NUMBER_HEX && !number.bits)
        source.select = AMDIL_SRC_ZERO;
    else if (number.kind == NUMBER_DECIMAL && (number.bits == 1 || number.bits == UINT32_MAX))
        source.select = number.bits == 1 ? AMDIL_SRC_ONE_INT : AMDIL_SRC_MINUS_ONE_INT;
    return source;
}

static unsigned parse_select(Parser *p) {
    Scanner *s = &p->scanner;
    const char *at = amdil_peek(s);
    bool is_late = p->chip->family >= AMDIL_FAMILY_EVERGREEN;
    if (amdil_at_amd_gpr(p))
        return amdil_parse_amd_gpr(p);
    if (amdil_take_prefix(s, "KC")) {
        unsigned lock = amdil_scan_integer(s, 0, is_late ? AMDIL_KCACHE_LOCKS - 1 : 1, "the lock");
        amdil_expect(s, "[");
        unsigned index = amdil_scan_integer(s, 0, AMDIL_KCACHE_LOCK_SIZE - 1, "the index");
        amdil_expect(s, "]");
        return amdil_kcache_select(lock) + index;
    }
    if (amdil_take_prefix(s, "C")) {
        if (is_late)
            amdil_fail_at(s, at, "%s has no constant file; the Wii U's chip is latte",
                          p->chip->name);
        return AMDIL_SRC_CONSTANT_FILE +
               amdil_scan_integer(s, 0, AMDIL_CONSTANT_FILE_SIZE - 1, "a constant's number");
    }
    if (amdil_take_prefix(s, "Param"))
        return AMDIL_SRC_PARAMETER +
               amdil_scan_integer(s, 0, AMDIL_PARAMETER_COUNT - 1, "a parameter's number");
    if (amdil_take_prefix(s, "SEL"))
        return amdil_scan_integer(s, 0, AMDIL_MAX_SELECT, "a select");
    bool is_vector = amdil_take_prefix(s, "PV");
    if (is_vector || amdil_take_prefix(s, "PS")) {
        amdil_scan_integer(s, 0, UINT32_MAX, "a group's number");
        return is_vector ? AMDIL_SRC_PV : AMDIL_SRC_PS;
    }
    return amdil_parse_source_name(p);
}

/* Before a float a minus negates the source, and before an integer it is the sign. */
static bool parse_negation(Scanner *s, AmdilAluOp op) {
    const char *at = amdil_peek(s);
    if (*at != '-')
        return false;
    char after = at[1 + strspn(at + 1, "0123456789")];
    if (is_digit(at[1]) && after != '.' && !(amdil_alu_ops[op].flags & AMDIL_ALU_HAS_FLOAT_SOURCES))
        return false;
    return amdil_take(s, "-");
}

/* An absolute value closes before the index and channel or after them. */
static void parse_source(Parser *p, AmdAlu *parsed, unsigned index) {
    Scanner *s = &p->scanner;
    AmdilAlu *alu = &parsed->parsed.alu;
    bool negate = parse_negation(s, alu->op);
    bool absolute = amdil_take(s, "|");
    bool is_number = amdil_at_number(s) || *s->next == '(';
    AmdilAluSource source = is_number ? parse_number(p, alu->op, &parsed->forms[index])
                                      : (AmdilAluSource){.select = parse_select(p)};
    if (!is_number && source.select == AMDIL_SRC_LITERAL)
        amdil_fail_at(s, s->next, "a literal is written as its value");
    bool is_open = absolute && !amdil_take(s, "|");
    source.relative = parse_index(p, alu);
    parsed->forms[index].has_channel = *s->next == '.';
    if (parsed->forms[index].has_channel)
        source.channel = amdil_parse_channel(p);
    else if (source.select < AMDIL_SRC_LDS_OQ_A || source.select == AMDIL_SRC_PV ||
             source.select > AMDIL_SRC_PS)
        source.channel = alu->dst_channel;
    if (is_open)
        amdil_expect(s, "|");
    source.negate = negate;
    source.absolute = absolute;
    alu->src[index] = source;
}

static void parse_destination(Parser *p, AmdilAlu *alu) {
    Scanner *s = &p->scanner;
    if (*amdil_peek(s) == '_') {
        s->next += strspn(s->next, "_");
        alu->masked = amdil_alu_ops[alu->op].format != AMDIL_FORMAT_ALU_LDS;
        return;
    }
    alu->dst_gpr = amdil_parse_amd_gpr(p);
    alu->dst_relative = parse_index(p, alu);
    if (*s->next == '.')
        alu->dst_channel = amdil_parse_channel(p);
}

static void parse_properties(Parser *p, ParsedAlu *parsed) {
    while (amdil_more_amd_properties(p)) {
        int swizzle = amdil_take_choice(&p->scanner, amdil_vector_swizzle_names);
        if (swizzle < 0)
            swizzle = amdil_take_choice(&p->scanner, amdil_trans_swizzle_names);
        if (swizzle >= 0)
            parsed->alu.bank_swizzle = swizzle;
        else
            amdil_parse_amd_property(p, &amdil_alu_ops[parsed->alu.op], &parsed->alu);
        parsed->has_bank_swizzle |= swizzle >= 0 || parsed->alu.bank_swizzle;
    }
}

AmdAlu amdil_parse_amd_alu(Parser *p) {
    Scanner *s = &p->scanner;
    AmdAlu parsed = {.at = amdil_peek(s)};
    AmdilAlu *alu = &parsed.parsed.alu;
    alu->dst_channel =
        strcspn(AMD_SLOT_LETTERS, (char[]){(char)(*s->next | ' '), 0}) % AMDIL_SLOT_T;
    s->next += strlen("x:");
    const char *at = amdil_peek(s);
    alu->op = amdil_find_mnemonic(p, &p->alu_ops, amdil_scan_amd_mnemonic(p).text, at);
    for (unsigned i = 0; amdil_amd_output_modifiers[i]; i++)
        if (amdil_take(s, amdil_amd_output_modifiers[i]))
            alu->output_modifier = i;
    parse_destination(p, alu);
    for (unsigned i = 0; i < amdil_alu_ops[alu->op].source_count; i++) {
        amdil_expect(s, ",");
        parse_source(p, &parsed, i);
    }
    /* latte-assembler wants a second source for these, which the hardware ignores. */
    if ((alu->op == AMDIL_ALU_NOT_INT || alu->op == AMDIL_ALU_MOVA_GPR_INT) && amdil_take(s, ","))
        parse_source(p, &parsed, 1);
    parse_properties(p, &parsed.parsed);
    return parsed;
}

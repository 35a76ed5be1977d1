/* Parses an ALU instruction in AMD's syntax. */
#include "ISA/Assemble/amd_parser.h"
#include "ISA/amd_syntax.h"
#include "ISA/evaluate.h"
#include "ISA/syntax.h"

#include <string.h>

bool amdil_at_amd_slot(Parser *p) {
    const char *at = amdil_peek(&p->scanner);
    return *at >= 'A' && strchr(AMD_SLOT_LETTERS, *at | ' ') && at[1] == ':';
}

/* The [AR.x] or [A0.x] of a relative operand, if there is one. */
static bool parse_index(Parser *p, AmdilAlu *alu) {
    if (!amdil_take(&p->scanner, "["))
        return false;
    const char *at = amdil_peek(&p->scanner);
    bool is_a0 = *at && at[1] == '0';
    amdil_parse_index_name(p, is_a0 ? amdil_amd_index_names : amdil_index_names, alu);
    amdil_expect(&p->scanner, "]");
    return true;
}

/* A whole number is of the kind that the operation reads. */
static Number parse_bare_number(Parser *p, AmdilAluOp op) {
    Scanner *s = &p->scanner;
    const char *at = amdil_peek(s);
    Number number = amdil_scan_number(s);
    bool has_suffix = amdil_take_word(s, "f");
    if (number.kind != NUMBER_DECIMAL ||
        (!has_suffix && amdil_amd_reads_integers(p->chip->family, op)))
        return number;
    if (!has_suffix && number.bits && op == AMDIL_ALU_MOV)
        amdil_fail_at(s, at, "this may be a float or an integer: write it as in 1.0f or 0x1");
    number.bits = float_bits(*at == '-' ? (float)(int32_t)number.bits : (float)number.bits);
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
    for (unsigned i = AMDIL_SRC_LDS_OQ_B_POP - AMDIL_SRC_LDS_OQ_A + 1; i--;)
        if (amdil_take_word(s, amdil_amd_queue_names[i]))
            return AMDIL_SRC_LDS_OQ_A + i;
    return amdil_parse_source_name(p);
}

/* Before a float a minus negates the source, and before an integer it is the sign. */
static bool parse_negation(Parser *p, AmdilAluOp op) {
    Scanner *s = &p->scanner;
    const char *at = amdil_peek(s);
    if (*at != '-')
        return false;
    char after = at[1 + strspn(at + 1, "0123456789")];
    if (is_digit(at[1]) && after != '.' && to_upper(after) != 'E' && to_upper(after) != 'F' &&
        amdil_amd_reads_integers(p->chip->family, op))
        return false;
    return amdil_take(s, "-");
}

/* An absolute value closes before the index and channel or after them. */
static void parse_source(Parser *p, AmdAlu *parsed, unsigned index) {
    Scanner *s = &p->scanner;
    AmdilAlu *alu = &parsed->parsed.alu;
    bool negate = parse_negation(p, alu->op);
    const char *bar = *amdil_peek(s) == '/' ? "/" : "|";
    bool absolute = amdil_take(s, bar);
    bool is_number = amdil_at_number(s) || *s->next == '(';
    AmdilAluSource source = is_number ? parse_number(p, alu->op, &parsed->forms[index])
                                      : (AmdilAluSource){.select = parse_select(p)};
    if (!is_number && source.select == AMDIL_SRC_LITERAL)
        amdil_fail_at(s, s->next, "a literal is written as its value");
    bool is_open = absolute && !amdil_take(s, bar);
    source.relative = parse_index(p, alu);
    parsed->forms[index].has_channel = *s->next == '.';
    if (parsed->forms[index].has_channel)
        source.channel = amdil_parse_channel(p);
    else if (source.select < AMDIL_SRC_LDS_BASE_ADDR || source.select == AMDIL_SRC_PV ||
             source.select > AMDIL_SRC_PS)
        source.channel = alu->dst_channel;
    if (is_open)
        amdil_expect(s, bar);
    source.negate = negate;
    source.absolute = absolute;
    alu->src[index] = source;
}

/* An LDS operation has none, and another without a result need not name one. */
static bool parse_destination(Parser *p, AmdilAlu *alu) {
    Scanner *s = &p->scanner;
    const AmdilOpInfo *info = &amdil_alu_ops[alu->op];
    bool is_lds = info->format == AMDIL_FORMAT_ALU_LDS;
    size_t blanks = strspn(amdil_peek(s), "_");
    if (blanks || is_lds || (!info->source_count && !amdil_at_amd_gpr(p))) {
        s->next += blanks;
        alu->masked = !is_lds;
        return blanks;
    }
    alu->dst_gpr = amdil_parse_amd_gpr(p);
    alu->dst_relative = parse_index(p, alu);
    if (*s->next == '.')
        alu->dst_channel = amdil_parse_channel(p);
    return true;
}

/* Some tools write every source that these have room for. The hardware ignores the spare ones. */
static unsigned most_sources(AmdilAluOp op) {
    switch (op) {
    case AMDIL_ALU_NOT_INT:
    case AMDIL_ALU_MAX4:
    case AMDIL_ALU_MOVA_GPR_INT:
    case AMDIL_ALU_PRED_SET_INV:
    case AMDIL_ALU_PRED_SET_CLR:
    case AMDIL_ALU_PRED_SET_RESTORE: return 2;
    default: return amdil_alu_ops[op].format == AMDIL_FORMAT_ALU_LDS ? 3 : 0;
    }
}

static void parse_sources(Parser *p, AmdAlu *parsed, bool follows_destination) {
    AmdilAluOp op = parsed->parsed.alu.op;
    unsigned index = 0;
    for (; index < amdil_alu_ops[op].source_count; index++) {
        if (index || follows_destination)
            amdil_expect(&p->scanner, ",");
        parse_source(p, parsed, index);
    }
    for (; index < most_sources(op) && amdil_take(&p->scanner, ","); index++)
        parse_source(p, parsed, index);
}

static void parse_mask_operation(Scanner *s, AmdilAlu *alu) {
    int operation = amdil_take_choice(s, amdil_amd_mask_operations);
    if (operation < 0)
        amdil_fail_at(s, s->next, "expected DEACTIVATE, BREAK, CONTINUE or KILL");
    amdil_expect(s, ")");
    alu->update_exec_mask = true;
    alu->output_modifier = operation;
}

static void parse_properties(Parser *p, ParsedAlu *parsed) {
    Scanner *s = &p->scanner;
    while (amdil_more_amd_properties(p)) {
        int swizzle = amdil_take_choice(s, amdil_vector_swizzle_names);
        if (swizzle < 0)
            swizzle = amdil_take_choice(s, amdil_trans_swizzle_names);
        if (swizzle >= 0)
            parsed->alu.bank_swizzle = swizzle;
        else if (amdil_take(s, "(p)"))
            parsed->alu.predicate_select = AMDIL_PREDICATE_IF_TRUE;
        else if (amdil_take(s, "(!p)"))
            parsed->alu.predicate_select = AMDIL_PREDICATE_IF_FALSE;
        else if (amdil_take(s, "UPDATE_EXEC_MASK("))
            parse_mask_operation(s, &parsed->alu);
        else
            amdil_parse_amd_property(p, &amdil_alu_ops[parsed->alu.op], &parsed->alu);
        parsed->has_bank_swizzle |= swizzle >= 0 || parsed->alu.bank_swizzle;
    }
}

AmdAlu amdil_parse_amd_alu(Parser *p, const AmdilAlu *first_of_group) {
    Scanner *s = &p->scanner;
    AmdAlu parsed = {.at = amdil_peek(s)};
    AmdilAlu *alu = &parsed.parsed.alu;
    unsigned slot = strcspn(AMD_SLOT_LETTERS, (char[]){(char)(*s->next | ' '), 0});
    s->next += strlen("x:");
    const char *at = amdil_peek(s);
    alu->op = amdil_find_mnemonic(p, &p->alu_ops, amdil_scan_amd_mnemonic(p), at);
    for (unsigned i = 0; amdil_amd_output_modifiers[i]; i++)
        if (amdil_take(s, amdil_amd_output_modifiers[i]))
            alu->output_modifier = i;
    alu->dst_channel = amdil_amd_masked_channel(p->chip->family, alu->op, slot, first_of_group);
    parse_sources(p, &parsed, parse_destination(p, alu));
    parse_properties(p, &parsed.parsed);
    return parsed;
}

/* Parses an ALU instruction. */
#include "ISA/Assemble/parser.h"
#include "ISA/evaluate.h"
#include "ISA/fields.h"
#include "ISA/syntax.h"

#include <string.h>

/* The numbers that need no literal. Written in hexadecimal, they still get one. */
static const struct {
    Number number;
    AmdilSource select;
} inline_constants[] = {
    {{0, NUMBER_DECIMAL}, AMDIL_SRC_ZERO},
    {{1, NUMBER_DECIMAL}, AMDIL_SRC_ONE_INT},
    {{UINT32_MAX, NUMBER_DECIMAL}, AMDIL_SRC_MINUS_ONE_INT},
    {{0, NUMBER_FLOAT}, AMDIL_SRC_ZERO},
    {{0x3f000000, NUMBER_FLOAT}, AMDIL_SRC_HALF},
    {{0x3f800000, NUMBER_FLOAT}, AMDIL_SRC_ONE},
};

void amdil_parse_index_name(Parser *p, const char *const *names, AmdilAlu *alu) {
    Scanner *s = &p->scanner;
    const char *at = amdil_peek(s);
    int mode = amdil_take_choice(s, names);
    if (mode < 0)
        amdil_fail_at(s, at, "expected AR.x or AL");
    bool has_index = alu->dst_relative || alu->src[0].relative || alu->src[1].relative;
    if (has_index && mode != alu->index_mode)
        amdil_fail_at(s, at, "the relative operands of an instruction share one index");
    alu->index_mode = mode;
}

/* The "+ AR.x" of a relative operand, if there is one. */
static bool parse_index(Parser *p, AmdilAlu *alu) {
    if (!amdil_take(&p->scanner, "+"))
        return false;
    amdil_parse_index_name(p, amdil_index_names, alu);
    return true;
}

/* T3.X, or T(3 + AR.x).X. */
static AmdilAluSource parse_register(Parser *p, AmdilAlu *alu) {
    Scanner *s = &p->scanner;
    AmdilAluSource gpr = {0};
    if (amdil_take(s, "T(")) {
        gpr.select = amdil_scan_integer(s, 0, AMDIL_GPR_COUNT - 1, "a GPR number");
        gpr.relative = parse_index(p, alu);
        amdil_expect(s, ")");
    } else {
        gpr.select = amdil_parse_gpr(p);
    }
    gpr.channel = amdil_parse_channel(p);
    if (gpr.relative)
        amdil_take(s, "+"); /* Upstream's mark. */
    return gpr;
}

typedef struct {
    unsigned first, count;
} SelectRange;

/* An empty range if no array's name comes next. */
static SelectRange parse_array_name(Parser *p) {
    Scanner *s = &p->scanner;
    bool is_late = p->chip->family >= AMDIL_FAMILY_EVERGREEN;
    if (amdil_take_prefix(s, "KC")) {
        unsigned lock = amdil_scan_integer(s, 0, is_late ? AMDIL_KCACHE_LOCKS - 1 : 1, "the lock");
        return (SelectRange){amdil_kcache_select(lock), AMDIL_KCACHE_LOCK_SIZE};
    }
    if (!is_late && amdil_take_word(s, "C"))
        return (SelectRange){AMDIL_SRC_CONSTANT_FILE, AMDIL_CONSTANT_FILE_SIZE};
    if (amdil_take_word(s, "Param"))
        return (SelectRange){AMDIL_SRC_PARAMETER, AMDIL_PARAMETER_COUNT};
    return (SelectRange){0, amdil_take_word(s, "SEL") ? AMDIL_MAX_SELECT + 1 : 0};
}

static AmdilAluSource parse_element(Parser *p, SelectRange array, AmdilAlu *alu) {
    Scanner *s = &p->scanner;
    AmdilAluSource source = {0};
    amdil_expect(s, "[");
    source.select = array.first + amdil_scan_integer(s, 0, array.count - 1, "the index");
    source.relative = parse_index(p, alu);
    amdil_expect(s, "]");
    source.channel = amdil_parse_channel(p);
    return source;
}

static AmdilAluSource parse_number(Parser *p, ParsedAlu *parsed) {
    Number number = amdil_scan_number(&p->scanner);
    bool negate = number.kind == NUMBER_FLOAT && number.bits & FLOAT_SIGN;
    uint32_t magnitude = negate ? number.bits ^ FLOAT_SIGN : number.bits;
    /* LDS operations have no negation. */
    if (!negate || !(amdil_alu_ops[parsed->alu.op].flags & AMDIL_ALU_IS_LDS))
        for (size_t i = 0; i < COUNT_OF(inline_constants); i++)
            if (inline_constants[i].number.kind == number.kind &&
                inline_constants[i].number.bits == magnitude)
                return (AmdilAluSource){.select = inline_constants[i].select, .negate = negate};
    parsed->literal_values++;
    return (AmdilAluSource){.select = AMDIL_SRC_LITERAL, .literal = number.bits};
}

unsigned amdil_parse_source_name(Parser *p) {
    Scanner *s = &p->scanner;
    for (unsigned select = AMDIL_SRC_PS; select >= AMDIL_SRC_LDS_BASE_ADDR; select--)
        if (amdil_sources[select].spelling && amdil_take_word(s, amdil_sources[select].spelling))
            return select;
    amdil_fail_at(s, s->next, "expected a source operand");
}

static AmdilAluSource parse_bare_source(Parser *p, ParsedAlu *parsed) {
    Scanner *s = &p->scanner;
    const char *at = amdil_peek(s);
    if (amdil_at_number(s))
        return parse_number(p, parsed);
    if ((*at == 'T' || *at == 't') && (is_digit(at[1]) || at[1] == '('))
        return parse_register(p, &parsed->alu);
    SelectRange array = parse_array_name(p);
    if (array.count)
        return parse_element(p, array, &parsed->alu);
    unsigned select = amdil_parse_source_name(p);
    bool has_channel = select == AMDIL_SRC_PV || select == AMDIL_SRC_LITERAL;
    return (AmdilAluSource){.select = select, .channel = has_channel ? amdil_parse_channel(p) : 0};
}

static AmdilAluSource parse_source(Parser *p, ParsedAlu *parsed) {
    Scanner *s = &p->scanner;
    bool negate = !amdil_at_number(s) && amdil_take(s, "-");
    bool absolute = amdil_take(s, "|");
    AmdilAluSource source = parse_bare_source(p, parsed);
    if (absolute)
        amdil_expect(s, "|");
    source.negate = negate != (source.negate && !absolute);
    source.absolute = absolute;
    return source;
}

static void parse_destination(Parser *p, AmdilAlu *alu) {
    Scanner *s = &p->scanner;
    unsigned flags = amdil_alu_ops[alu->op].flags;
    alu->update_exec_mask = amdil_take(s, "ExecMask ,");
    alu->update_predicate = amdil_take(s, "Pred ,");
    const char *at = amdil_peek(s);
    int loaded =
        flags & AMDIL_ALU_IS_MOVA ? amdil_take_choice(s, amdil_mova_destination_names) : -1;
    if (loaded > AMDIL_MOVA_AR_X && p->chip->family != AMDIL_FAMILY_CAYMAN)
        amdil_fail_at(s, at, "on %s, MOVA loads only AR", p->chip->name);
    if (loaded >= 0) {
        alu->dst_gpr = loaded;
        alu->masked = true;
    } else if (flags & AMDIL_ALU_IS_PREDICATE_SET && amdil_take_word(s, "PredicateBit")) {
        alu->masked = true;
    } else {
        AmdilAluSource gpr = parse_register(p, alu);
        alu->dst_gpr = gpr.select;
        alu->dst_channel = gpr.channel;
        alu->dst_relative = gpr.relative;
    }
    alu->masked |= amdil_take(s, "(MASKED)");
    int modifier = amdil_take_choice(s, amdil_output_modifier_names);
    alu->output_modifier = modifier < 0 ? AMDIL_OMOD_NONE : modifier;
}

/* VEC_021, SCL_122, or both with a slash. */
static unsigned parse_bank_swizzle(Scanner *s) {
    const char *at = amdil_peek(s);
    int vector = amdil_take_choice(s, amdil_vector_swizzle_names);
    if (vector >= 0 && (amdil_at_line_end(s) || !amdil_take(s, "/")))
        return vector;
    int trans = amdil_take_choice(s, amdil_trans_swizzle_names);
    if (trans < 0 || (vector >= 0 && vector != trans))
        amdil_fail_at(s, at, "expected a bank swizzle, such as VEC_021 or SCL_122");
    return trans;
}

static void parse_options(Parser *p, ParsedAlu *parsed) {
    Scanner *s = &p->scanner;
    AmdilAlu *alu = &parsed->alu;
    while (amdil_more_attributes(p)) {
        if (amdil_take_word(s, "Pred_sel_zero")) {
            alu->predicate_select = AMDIL_PREDICATE_IF_FALSE;
        } else if (amdil_take_word(s, "Pred_sel_one")) {
            alu->predicate_select = AMDIL_PREDICATE_IF_TRUE;
        } else if (amdil_take(s, "BS :")) {
            alu->bank_swizzle = parse_bank_swizzle(s);
            parsed->has_bank_swizzle = true;
        } else {
            amdil_parse_attribute(p, &amdil_alu_ops[alu->op], alu);
        }
    }
    parsed->has_bank_swizzle |= alu->bank_swizzle != 0;
}

static AmdilAlu parse_mnemonic(Parser *p) {
    static const char clamp_suffix[] = "_SAT";
    const char *at = amdil_peek(&p->scanner);
    Word word = amdil_scan_word(&p->scanner);
    char *suffix = strrchr(word.text, '_');
    bool clamp = suffix && strcmp(suffix, clamp_suffix) == 0;
    if (clamp)
        *suffix = '\0';
    AmdilAlu alu = amdil_implied_alu(amdil_find_mnemonic(p, &p->alu_ops, word.text, at));
    alu.clamp = clamp;
    alu.last = amdil_take(&p->scanner, "*");
    return alu;
}

ParsedAlu amdil_parse_alu(Parser *p) {
    ParsedAlu parsed = {.alu = parse_mnemonic(p)};
    const AmdilOpInfo *info = &amdil_alu_ops[parsed.alu.op];
    bool needs_comma = true;
    if (amdil_alu_has_destination(parsed.alu.op))
        parse_destination(p, &parsed.alu);
    else if (info->flags & AMDIL_ALU_FILLS_QUEUE_A)
        amdil_expect(&p->scanner, amdil_sources[AMDIL_SRC_LDS_OQ_A_POP].spelling);
    else
        needs_comma = false;
    for (unsigned i = 0; i < info->source_count; i++, needs_comma = true) {
        if (needs_comma)
            amdil_expect(&p->scanner, ",");
        parsed.alu.src[i] = parse_source(p, &parsed);
    }
    parse_options(p, &parsed);
    return parsed;
}

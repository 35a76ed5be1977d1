/* Assembles a program in AMD's syntax. There each clause stands under the instruction that runs it,
 * so the whole program is read first, and then its clauses are placed by their addresses. */
#include "ISA/Assemble/amd_parser.h"
#include "ISA/Assemble/assembler.h"
#include "ISA/amd_syntax.h"
#include "ISA/bytes.h"
#include "ISA/decode.h"
#include "ISA/group.h"
#include "ISA/syntax.h"

#include <stdlib.h>

/* In slots: where AMD's compiler starts the first clause of each kind. */
enum { ALU_ALIGNMENT = 32, FETCH_ALIGNMENT = 16 };

typedef struct {
    AmdilFetch fetch;
    const char *at;
    AmdilSourceLine source;
} Fetch;

/* A CF instruction with its clause. */
typedef struct {
    AmdCf parsed;
    const char *at;
    AmdilSourceLine source;
    VECTOR(AmdAlu) alus;
    VECTOR(Fetch) fetches;
    bool is_read_as_latte;
    uint32_t slots;
} Step;

typedef VECTOR(Step) Steps;

static bool has_flag(const Step *step, unsigned flag) {
    return amdil_cf_ops[step->parsed.cf.op].flags & flag;
}

/*===--- Literals ---===*/

/* AMD's tools name most literals' channels, and write 1.0f and 0.5 for the inline constants. */
static bool place_as_amd(AmdilAluSource *source, AmdSourceForm form, AmdilLiterals *literals,
                         unsigned *taken) {
    static const uint32_t one = 0x3f800000, half = 0x3f000000;
    if (form.is_bare_float && (source->literal == one || source->literal == half)) {
        source->select = source->literal == one ? AMDIL_SRC_ONE : AMDIL_SRC_HALF;
        return true;
    }
    unsigned end = form.has_channel ? source->channel + 1U : AMDIL_MAX_GROUP_LITERALS;
    for (unsigned channel = source->channel; channel < end; channel++) {
        if (*taken >> channel & 1 && literals->values[channel] != source->literal)
            continue;
        *taken |= 1U << channel;
        literals->values[source->channel = channel] = source->literal;
        if (literals->count <= channel)
            literals->count = channel + 1;
        return true;
    }
    return false;
}

/* latte-assembler gives every number but zero the next literal, whatever channel is written. */
static bool place_as_latte(AmdilAlu *alu, unsigned index, AmdSourceForm form,
                           AmdilLiterals *literals) {
    AmdilAluSource *source = &alu->src[index];
    if (source->select == AMDIL_SRC_LITERAL && !source->literal)
        source->select = AMDIL_SRC_ZERO;
    if (source->select != AMDIL_SRC_LITERAL) {
        source->channel = form.has_channel ? source->channel : alu->dst_channel;
        return true;
    }
    if (literals->count == AMDIL_MAX_GROUP_LITERALS)
        return false;
    source->channel = literals->count;
    literals->values[literals->count++] = source->literal;
    return true;
}

/* Gives the group that starts at `alus` its literals. False if they do not fit. */
static bool read_group(const AmdAlu *alus, bool as_latte, PendingGroup *group,
                       AmdilLiterals *literals) {
    *group = (PendingGroup){0};
    *literals = (AmdilLiterals){0};
    do {
        group->at[group->length] = alus[group->length].at;
        group->members[group->length] = alus[group->length].parsed;
    } while (!alus[group->length++].parsed.alu.last);
    unsigned taken = 0;
    bool fits = true;
    /* Those that name their channels choose first. */
    for (int are_named = !as_latte; are_named >= 0; are_named--) {
        for (uint32_t m = 0; m < group->length; m++) {
            AmdilAlu *alu = &group->members[m].alu;
            for (unsigned i = 0; i < amdil_alu_ops[alu->op].source_count; i++) {
                AmdSourceForm form = alus[m].forms[i];
                if (as_latte)
                    fits &= place_as_latte(alu, i, form, literals);
                else if (alu->src[i].select == AMDIL_SRC_LITERAL && form.has_channel == are_named)
                    fits &= place_as_amd(&alu->src[i], form, literals, &taken);
            }
        }
    }
    return fits;
}

/* Zero, with the place of the group, if one has no room for its literals. */
static uint32_t count_alu_slots(const Step *step, bool as_latte, const char **fault) {
    PendingGroup group;
    uint32_t slots = 0;
    for (uint32_t i = 0; i < step->alus.count; i += group.length) {
        AmdilLiterals literals;
        if (!read_group(&step->alus.items[i], as_latte, &group, &literals)) {
            *fault = group.at[0];
            return 0;
        }
        slots += group.length + ((literals.count + 1) / 2);
    }
    return slots;
}

/* Both readings compute the same. The other one is taken if only it fits, or agrees with CNT. */
static void measure_alu_clause(Assembler *a, Step *step, bool as_latte) {
    Scanner *s = &a->parser.scanner;
    const char *fault = NULL;
    uint32_t usual = count_alu_slots(step, as_latte, &fault);
    uint32_t other = count_alu_slots(step, !as_latte, &fault);
    uint32_t given = step->parsed.count_at ? step->parsed.cf.count + 1U : 0;
    bool takes_other = !usual || (given && usual != given && other == given);
    step->is_read_as_latte = as_latte != takes_other;
    step->slots = takes_other ? other : usual;
    if (!step->slots)
        amdil_fail_at(s, fault, "literal-count: the group has more than four literals");
    amdil_require_alu_clause_fits(a, step->slots, step->at);
}

/*===--- Reading ---===*/

static void add_alu(Assembler *a, Step *step, bool starts_group, AmdilSourceLine source) {
    Scanner *s = &a->parser.scanner;
    if (!step || !has_flag(step, AMDIL_CF_HAS_ALU_CLAUSE))
        amdil_fail_at(s, s->next, "this belongs in an ALU clause");
    if (!starts_group && !step->alus.count)
        amdil_fail_at(s, s->next, "a group starts with its number");
    uint32_t length = 0;
    if (!starts_group)
        step->alus.items[step->alus.count - 1].parsed.alu.last = false;
    while (length < step->alus.count &&
           !step->alus.items[step->alus.count - 1 - length].parsed.alu.last)
        length++;
    if (length == AMDIL_SLOT_COUNT)
        amdil_fail_at(s, s->next, "encoding: an ALU group has more than five instructions");
    AmdAlu alu = amdil_parse_amd_alu(
        &a->parser, length ? &step->alus.items[step->alus.count - length].parsed.alu : NULL);
    alu.source = source;
    alu.parsed.alu.last = true;
    VECTOR_PUSH(a->arena, step->alus, alu);
}

static void read_line(Assembler *a, Steps *steps, AmdilSourceLine source) {
    Parser *p = &a->parser;
    Scanner *s = &p->scanner;
    Step *last = steps->count ? &steps->items[steps->count - 1] : NULL;
    const char *at = amdil_peek(s);
    if (amdil_at_amd_slot(p)) {
        add_alu(a, last, false, source);
        return;
    }
    uint32_t number = amdil_scan_integer(s, 0, UINT32_MAX, "an instruction's number");
    if (amdil_at_amd_slot(p)) {
        add_alu(a, last, true, source);
    } else if (last && has_flag(last, AMDIL_CF_HAS_FETCH_CLAUSE) && amdil_at_amd_fetch(p)) {
        Fetch fetch = {amdil_parse_amd_fetch(p), at, source};
        VECTOR_PUSH(a->arena, last->fetches, fetch);
    } else {
        Step step = {.parsed = amdil_parse_amd_cf(p), .at = at, .source = source};
        if (number != steps->count)
            amdil_fail_at(s, at, "this is CF instruction %u; branches go by these numbers",
                          steps->count);
        if (has_flag(&step, AMDIL_CF_HAS_TARGET) && !step.parsed.address_at) {
            if (step.parsed.cf.op != AMDIL_CF_POP)
                amdil_fail_at(s, at, "the branch needs a target, such as ADDR(3)");
            step.parsed.cf.address = number + 1;
        }
        VECTOR_PUSH(a->arena, *steps, step);
    }
}

static Steps read_steps(Assembler *a) {
    Scanner *s = &a->parser.scanner;
    Steps steps = {0};
    AmdilSourceLine source = amdil_find_line(&a->object->lines, a->code.start);
    const char *line_end = s->next;
    while (amdil_next_statement(s) && !amdil_take_word(s, AMD_END)) {
        const char *at = s->next;
        if (amdil_take_word(s, ".loc")) {
            source = amdil_parse_source_line(a, at);
        } else if (is_digit(*at) || amdil_at_amd_slot(&a->parser)) {
            read_line(a, &steps, source);
        } else {
            s->next = line_end;
            break;
        }
        line_end = s->next;
    }
    return steps;
}

static void end_program(Assembler *a, Steps *steps) {
    FOR_EACH_ITEM(step, *steps)
        if (amdil_marks_end(&step->parsed.cf))
            return;
    Step *last = &steps->items[steps->count - 1];
    if (amdil_ends_program(&last->parsed.cf))
        return;
    Step end = {.parsed.cf.end_of_program = true, .at = last->at, .source = last->source};
    if (a->parser.chip->family == AMDIL_FAMILY_CAYMAN)
        end.parsed.cf = (AmdilCf){.op = AMDIL_CF_END};
    if (amdil_find_field(&a->parser, &amdil_cf_ops[last->parsed.cf.op], AMD_END))
        last->parsed.cf.end_of_program = true;
    else
        VECTOR_PUSH(a->arena, *steps, end);
}

/*===--- Placing ---===*/

static void measure_clause(Assembler *a, Step *step, bool as_latte) {
    Scanner *s = &a->parser.scanner;
    uint32_t count = step->fetches.count;
    if (!count && !step->alus.count)
        amdil_fail_at(s, step->at, "the clause is empty");
    step->slots = count * FETCH_SLOTS;
    if (step->alus.count) {
        measure_alu_clause(a, step, as_latte);
        count = step->slots;
    } else if (count > UINT8_MAX) {
        amdil_fail_at(s, step->at, "fetch-clause: the clause has %u fetches, and the limit is %u",
                      count, a->parser.chip->max_fetches);
    }
    if (step->parsed.count_at && step->parsed.cf.count + 1U != count)
        amdil_fail_at(s, step->parsed.count_at, "the clause has CNT(%u); it can be left out",
                      count);
    step->parsed.cf.count = count - 1;
}

/* A clause without an address follows all those before it. Returns where they end. */
static uint64_t place_clauses(Assembler *a, Steps *steps, unsigned kind, uint64_t end,
                              bool as_latte) {
    FOR_EACH_ITEM(step, *steps) {
        if (!has_flag(step, kind))
            continue;
        measure_clause(a, step, as_latte);
        if (!step->parsed.address_at)
            step->parsed.cf.address = end;
        if (end < (uint64_t)step->parsed.cf.address + step->slots)
            end = (uint64_t)step->parsed.cf.address + step->slots;
    }
    return end;
}

static int compare_addresses(const void *left, const void *right) {
    const Step *a = left, *b = right;
    if (a->parsed.cf.address != b->parsed.cf.address)
        return a->parsed.cf.address < b->parsed.cf.address ? -1 : 1;
    return (a->at > b->at) - (a->at < b->at);
}

/* For the instruction that will be emitted `ahead` slots on. */
static void note_source(Assembler *a, uint32_t ahead, AmdilSourceLine source) {
    amdil_add_line(a->arena, &a->object->lines, a->object->text.count + ahead * SLOT_BYTES, source);
}

static void emit_clause(Assembler *a, const Step *step) {
    uint64_t start = a->code.start + ((uint64_t)step->parsed.cf.address * SLOT_BYTES);
    if (start < a->object->text.count)
        amdil_fail_at(&a->parser.scanner, step->at, "the clause at ADDR(%u) overlaps other code",
                      step->parsed.cf.address);
    amdil_grow_text(a, start - a->object->text.count, step->at);
    FOR_EACH_ITEM(fetch, step->fetches) {
        note_source(a, 0, fetch->source);
        amdil_emit_fetch(a, &fetch->fetch, fetch->at);
    }
    PendingGroup group;
    for (uint32_t i = 0; i < step->alus.count; i += group.length) {
        AmdilLiterals literals;
        read_group(&step->alus.items[i], step->is_read_as_latte, &group, &literals);
        for (uint32_t m = 0; m < group.length; m++)
            note_source(a, m, step->alus.items[i + m].source);
        amdil_emit_group(a, &group, &literals);
    }
}

void amdil_assemble_amd_program(Assembler *a, bool is_bare) {
    Scanner *s = &a->parser.scanner;
    if (a->object->text.count != a->code.start)
        amdil_fail_at(s, s->next, "a program in AMD's syntax must start its kernel");
    Steps steps = read_steps(a);
    end_program(a, &steps);

    bool as_latte = is_bare && a->parser.chip->family == AMDIL_FAMILY_R700;
    uint64_t end = place_clauses(a, &steps, AMDIL_CF_HAS_ALU_CLAUSE,
                                 round_up(steps.count, ALU_ALIGNMENT), as_latte);
    place_clauses(a, &steps, AMDIL_CF_HAS_FETCH_CLAUSE, round_up(end, FETCH_ALIGNMENT), as_latte);
    FOR_EACH_ITEM(step, steps) {
        note_source(a, 0, step->source);
        amdil_emit_cf(a, (ParsedCf){.cf = step->parsed.cf}, step->at);
    }
    qsort(steps.items, steps.count, sizeof *steps.items, compare_addresses);
    FOR_EACH_ITEM(step, steps)
        if (step->slots)
            emit_clause(a, step);
    a->header.stage_follows_exports = true;
}

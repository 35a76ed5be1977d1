/* Assembles the code of one entry. Everything is placed in the order written; what is worked out is
 * clause addresses and counts, branch targets, literal channels and bank swizzles. */
#include "ISA/Assemble/assembler.h"
#include "ISA/Verify/verifier.h"
#include "ISA/bytes.h"
#include "ISA/decode.h"
#include "ISA/fields.h"
#include "ISA/group.h"
#include "ISA/read_ports.h"
#include "ISA/syntax.h"

#include <stdlib.h>

static uint32_t next_address(Assembler *a, const char *at) {
    if (a->object->text.count % SLOT_BYTES)
        amdil_fail_at(&a->parser.scanner, at, "the data before this is not a multiple of %u bytes",
                      SLOT_BYTES);
    return (a->object->text.count - a->code.start) / SLOT_BYTES;
}

static void emit(Assembler *a, const uint32_t *words, uint32_t slots, const char *at) {
    uint32_t address = next_address(a, at);
    memcpy(amdil_grow_text(a, (size_t)slots * SLOT_BYTES, at), words, (size_t)slots * SLOT_BYTES);
    VECTOR_RESERVE(a->arena, a->code.sources, (size_t)address + 1);
    a->code.sources.items[address] = at;
    a->code.sources.count = address + 1;
}

static _Noreturn void refuse_misfit(Assembler *a, const AmdilOpInfo *info, const void *instruction,
                                    const char *at) {
    amdil_fail_at(&a->parser.scanner, at, "encoding: %s",
                  amdil_explain_misfit(a->arena, a->parser.chip, info, instruction));
}

/*===--- ALU groups ---===*/

static AmdilRead describe_read(AmdilFamily family, const AmdilAluSource *source) {
    if (source->select < AMDIL_GPR_COUNT)
        return (AmdilRead){.gpr = source->select + (source->relative * AMDIL_GPR_COUNT),
                           .channel = source->channel,
                           .kind = AMDIL_READ_GPR};
    if (source->select == AMDIL_SRC_PV || source->select == AMDIL_SRC_PS)
        return (AmdilRead){.kind = AMDIL_READ_FORWARDED};
    if (amdil_queue_of(source->select) != AMDIL_NO_QUEUE)
        return (AmdilRead){.kind = AMDIL_READ_QUEUE_A + amdil_queue_of(source->select)};
    return (AmdilRead){.kind = amdil_is_constant(family, source->select) ? AMDIL_READ_CONSTANT
                                                                         : AMDIL_READ_NOTHING};
}

/* If there are none that work, the verifier names the rule. */
static void choose_bank_swizzles(AmdilFamily family, const PendingGroup *pending, AmdilAlu *group) {
    if (!amdil_find_gpr_port_fault(family, group, pending->length).rule)
        return;
    AmdilReader readers[AMDIL_SLOT_COUNT] = {0};
    for (uint32_t i = 0; i < pending->length; i++) {
        readers[i].in_trans = group[i].slot == AMDIL_SLOT_T;
        readers[i].is_given = pending->members[i].has_bank_swizzle;
        readers[i].bank_swizzle = group[i].bank_swizzle;
        if (group[i].bank_swizzle > (readers[i].in_trans ? AMDIL_SCL_221 : AMDIL_VEC_210))
            return;
        for (unsigned s = 0; s < amdil_alu_ops[group[i].op].source_count; s++)
            readers[i].sources[s] = describe_read(family, &group[i].src[s]);
    }
    if (amdil_solve_bank_swizzles(readers, pending->length))
        for (uint32_t i = 0; i < pending->length; i++)
            group[i].bank_swizzle = readers[i].bank_swizzle;
}

/* Places literals written as values, or else notes how many the next lines owe. */
static AmdilLiterals place_literals(Assembler *a) {
    PendingGroup *pending = &a->code.group;
    unsigned values = 0;
    unsigned reads = 0;
    uint32_t channels = 0;
    for (uint32_t i = 0; i < pending->length; i++) {
        const AmdilAlu *alu = &pending->members[i].alu;
        values += pending->members[i].literal_values;
        for (unsigned s = 0; s < amdil_alu_ops[alu->op].source_count; s++) {
            reads += alu->src[s].select == AMDIL_SRC_LITERAL;
            if (alu->src[s].select == AMDIL_SRC_LITERAL && alu->src[s].channel >= channels)
                channels = alu->src[s].channel + 1U;
        }
    }
    if (values && values != reads)
        amdil_fail_at(&a->parser.scanner, pending->at[0],
                      "a group's literals must be all values, or all of the form literal.x");
    AmdilLiterals literals = {0};
    for (uint32_t i = 0; values && i < pending->length; i++)
        if (!amdil_place_literals(&pending->members[i].alu, &literals))
            amdil_fail_at(&a->parser.scanner, pending->at[i],
                          "literal-count: the group has more than four literals");
    pending->literals_due = values ? 0 : channels;
    pending->literal_room = round_up(pending->literals_due, 2);
    return literals;
}

void amdil_emit_group(Assembler *a, const PendingGroup *pending, const AmdilLiterals *literals) {
    AmdilFamily family = a->parser.chip->family;
    AmdilAlu group[AMDIL_SLOT_COUNT];
    for (uint32_t i = 0; i < pending->length; i++)
        group[i] = pending->members[i].alu;
    amdil_assign_slots(family, group, pending->length);
    choose_bank_swizzles(family, pending, group);
    for (uint32_t i = 0; i < pending->length; i++) {
        uint32_t words[2];
        if (!amdil_pack_alu(family, &group[i], words))
            refuse_misfit(a, &amdil_alu_ops[group[i].op], &group[i], pending->at[i]);
        emit(a, words, 1, pending->at[i]);
    }
    if (literals->count)
        emit(a, literals->values, (literals->count + 1) / 2, pending->at[0]);
}

static void require_whole_group(Assembler *a) {
    const PendingGroup *pending = &a->code.group;
    if (pending->length)
        amdil_fail_at(&a->parser.scanner, pending->at[pending->length - 1],
                      "the group has no end: put * after its last mnemonic");
    if (pending->literals_due)
        amdil_fail_at(&a->parser.scanner, pending->at[0],
                      "the group is not followed by all its literals");
}

static void assemble_alu(Assembler *a, const char *at) {
    PendingGroup *pending = &a->code.group;
    if (!pending->length)
        require_whole_group(a);
    if (pending->length == AMDIL_SLOT_COUNT)
        amdil_fail_at(&a->parser.scanner, at,
                      "encoding: an ALU group has more than five instructions");
    pending->at[pending->length] = at;
    pending->members[pending->length] = amdil_parse_alu(&a->parser);
    if (!pending->members[pending->length++].alu.last)
        return;
    AmdilLiterals literals = place_literals(a);
    amdil_emit_group(a, pending, &literals);
    pending->length = 0;
}

static void assemble_literals(Assembler *a) {
    Scanner *s = &a->parser.scanner;
    PendingGroup *pending = &a->code.group;
    do {
        const char *at = amdil_peek(s);
        if (!pending->literal_room)
            amdil_fail_at(s, at, "no group before this reads such a literal");
        uint32_t bits = amdil_scan_number(s).bits;
        memcpy(amdil_grow_text(a, sizeof bits, at), &bits, sizeof bits);
        pending->literal_room--;
        pending->literals_due -= pending->literals_due != 0;
        if (amdil_take(s, "(")) {
            s->next += strcspn(s->next, ")\r\n");
            amdil_expect(s, ")");
        }
    } while (amdil_take(s, ","));
    if (!pending->literals_due) {
        amdil_grow_text(a, pending->literal_room * sizeof(uint32_t), s->next);
        pending->literal_room = 0;
    }
}

/*===--- Labels and clauses ---===*/

static void add_label(Assembler *a, const char *name, Context context, const char *at) {
    if (!amdil_add_name(a->arena, &a->code.label_indices, name, a->code.labels.count))
        amdil_fail_at(&a->parser.scanner, at, "'%s' is defined twice", name);
    VECTOR_PUSH(a->arena, a->code.labels,
                (Label){.at = at, .context = context, .address = next_address(a, at)});
}

void amdil_define_label(Assembler *a, const char *name, const char *at) {
    if (a->code.context != IN_CF_PROGRAM)
        amdil_fail_at(
            &a->parser.scanner, at,
            "a label cannot be inside a clause; a clause starts with 'ALU clause NAME:' or "
            "'Fetch clause NAME:', and a kernel with '.kernel NAME'");
    add_label(a, name, IN_CF_PROGRAM, at);
}

void amdil_require_alu_clause_fits(Assembler *a, uint32_t slots, const char *at) {
    if (slots > AMDIL_MAX_ALU_CLAUSE_SLOTS)
        amdil_fail_at(&a->parser.scanner, at,
                      "alu-clause: the clause takes %u slots, and the limit is %u", slots,
                      AMDIL_MAX_ALU_CLAUSE_SLOTS);
}

void amdil_close_clause(Assembler *a) {
    if (a->code.context == IN_CF_PROGRAM)
        return;
    require_whole_group(a);
    Label *clause = &a->code.labels.items[a->code.clause];
    clause->slots = next_address(a, clause->at) - clause->address;
    if (!clause->slots)
        amdil_fail_at(&a->parser.scanner, clause->at, "the clause is empty");
    if (a->code.context == IN_ALU_CLAUSE)
        amdil_require_alu_clause_fits(a, clause->slots, clause->at);
    a->code.context = IN_CF_PROGRAM;
}

static void open_clause(Assembler *a, Context context, const char *at) {
    Scanner *s = &a->parser.scanner;
    amdil_close_clause(a);
    amdil_take_word(s, "starting at");
    const char *name = amdil_scan_name(s);
    amdil_expect(s, ":");
    if (context == IN_FETCH_CLAUSE && next_address(a, at) % FETCH_SLOTS)
        amdil_grow_text(a, SLOT_BYTES, at);
    a->code.context = context;
    a->code.clause = a->code.labels.count;
    add_label(a, name, context, at);
}

/*===--- Statements ---===*/

void amdil_emit_fetch(Assembler *a, const AmdilFetch *fetch, const char *at) {
    uint32_t words[4];
    if (!amdil_pack_fetch(a->parser.chip->family, fetch, words))
        refuse_misfit(a, &amdil_fetch_ops[fetch->op], fetch, at);
    emit(a, words, FETCH_SLOTS, at);
}

static void assemble_fetch(Assembler *a, const char *at) {
    AmdilFetch fetch = amdil_parse_fetch(&a->parser);
    amdil_emit_fetch(a, &fetch, at);
}

void amdil_emit_cf(Assembler *a, ParsedCf parsed, const char *at) {
    PendingCf pending = {.parsed = parsed, .at = at};
    pending.parsed.cf.position = next_address(a, at);
    VECTOR_PUSH(a->arena, a->code.cfs, pending);
    emit(a, (uint32_t[2]){0}, 1, at);
}

void amdil_assemble_code_statement(Assembler *a) {
    Scanner *s = &a->parser.scanner;
    const char *at = amdil_peek(s);
    if (amdil_take_word(s, "ALU clause"))
        open_clause(a, IN_ALU_CLAUSE, at);
    else if (amdil_take_word(s, "Fetch clause"))
        open_clause(a, IN_FETCH_CLAUSE, at);
    else if (a->code.context == IN_CF_PROGRAM)
        amdil_emit_cf(a, amdil_parse_cf(&a->parser), at);
    else if (a->code.context == IN_FETCH_CLAUSE)
        assemble_fetch(a, at);
    else if (amdil_at_number(s))
        assemble_literals(a);
    else
        assemble_alu(a, at);
}

void amdil_assemble_raw(Assembler *a, const char *at) {
    require_whole_group(a);
    uint32_t slots = a->code.context == IN_FETCH_CLAUSE ? FETCH_SLOTS : 1;
    uint32_t words[4];
    for (uint32_t i = 0; i < 2 * slots; i++) {
        if (i)
            amdil_expect(&a->parser.scanner, ",");
        words[i] = amdil_scan_integer(&a->parser.scanner, 0, UINT32_MAX, "a word");
    }
    emit(a, words, slots, at);
}

/*===--- References ---===*/

static void resolve_clause(Assembler *a, ParsedCf *parsed, const Label *label) {
    Scanner *s = &a->parser.scanner;
    bool is_alu = amdil_cf_ops[parsed->cf.op].flags & AMDIL_CF_HAS_ALU_CLAUSE;
    if (!label || label->context != (is_alu ? IN_ALU_CLAUSE : IN_FETCH_CLAUSE))
        amdil_fail_at(s, parsed->label_at, "there is no '%s clause %s:'", is_alu ? "ALU" : "Fetch",
                      parsed->label);
    uint32_t count = (is_alu ? label->slots : label->slots / FETCH_SLOTS) - 1;
    if (parsed->count_at && parsed->cf.count != count)
        amdil_fail_at(s, parsed->count_at, "the clause's count is %u; it can be left out", count);
    parsed->cf.address = label->address;
    parsed->cf.count = count;
    uint32_t words[2];
    if (!is_alu && count >= a->parser.chip->max_fetches &&
        (count > UINT8_MAX || !amdil_pack_cf(a->parser.chip->family, &parsed->cf, words)))
        amdil_fail_at(s, label->at, "fetch-clause: the clause has %u fetches, and the limit is %u",
                      count + 1, a->parser.chip->max_fetches);
}

/* A number that no label has as its name is an address. */
static uint32_t resolve_target(Assembler *a, const ParsedCf *parsed, const Label *label) {
    if (label)
        return label->address;
    char *end;
    unsigned long long address = strtoull(parsed->label, &end, 10);
    if (!is_digit(*parsed->label) || *end || address > UINT32_MAX)
        amdil_fail_at(&a->parser.scanner, parsed->label_at, "there is no label '%s'",
                      parsed->label);
    return address;
}

static void resolve_reference(Assembler *a, ParsedCf *parsed) {
    const uint32_t *index = amdil_find_name(&a->code.label_indices, parsed->label);
    const Label *label = index ? &a->code.labels.items[*index] : NULL;
    if (amdil_clause_slots(&parsed->cf))
        resolve_clause(a, parsed, label);
    else
        parsed->cf.address = resolve_target(a, parsed, label);
}

void amdil_finish_code(Assembler *a) {
    amdil_close_clause(a);
    if (!next_address(a, a->parser.scanner.next))
        amdil_fail_at(&a->parser.scanner, a->symbol_at, "the kernel has no instructions");
    for (uint32_t i = 0; i < a->code.cfs.count; i++) {
        PendingCf *pending = &a->code.cfs.items[i];
        const AmdilCf *cf = &pending->parsed.cf;
        if (pending->parsed.label)
            resolve_reference(a, &pending->parsed);
        uint32_t words[2];
        if (!amdil_pack_cf(a->parser.chip->family, cf, words))
            refuse_misfit(a, &amdil_cf_ops[cf->op], cf, pending->at);
        memcpy(a->object->text.items + a->code.start + ((size_t)cf->position * SLOT_BYTES), words,
               sizeof words);
    }
}

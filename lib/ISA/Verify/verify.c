/* Runs the checks over an entry, and words and collects what they find. */
#include "ISA/Verify/verifier.h"
#include "ISA/bytes.h"
#include "ISA/decode.h"
#include "ISA/group.h"

/* T0 and T1 arrive holding the work-item's ids. */
enum { KERNEL_INPUT_GPRS = 2 };

static const struct {
    const char *name;
    AmdilSeverity severity;
} rules[RULE_COUNT] = {
#define LIMIT(id, name) [RULE_##id] = {name, AMDIL_LIMIT},
#define PRECAUTION(id, name) [RULE_##id] = {name, AMDIL_PRECAUTION},
#define ADVICE(id, name) [RULE_##id] = {name, AMDIL_ADVICE},
#include "ISA/rules.def"
};

static uint32_t alu_address(const AmdilCf *cf, const AmdilAlu *wanted) {
    uint32_t address = cf->address + (wanted - cf->alu);
    const AmdilAlu *group = cf->alu;
    for (const AmdilAlu *alu = cf->alu; alu < wanted; alu++) {
        if (alu->last) {
            address += amdil_literal_slots(group, alu + 1 - group);
            group = alu + 1;
        }
    }
    return address;
}

/* The text and address of the instruction being checked; null when it is the entry as a whole. */
static const char *locate(const Verifier *v, uint32_t *address) {
    if (v->alu) {
        *address = alu_address(v->cf, v->alu);
        return amdil_alu_text(v->arena, v->chip, v->alu);
    }
    if (v->fetch) {
        *address = v->cf->address + ((v->fetch - v->cf->fetch) * FETCH_SLOTS);
        return amdil_fetch_text(v->arena, v->chip, v->fetch);
    }
    if (!v->cf)
        return NULL;
    *address = v->cf->position;
    return amdil_cf_text(v->arena, v->chip, v->cf);
}

void amdil_report(Verifier *v, Rule rule, const char *format, ...) {
    AmdilViolation *violation = &v->found[rule];
    if (violation->count++)
        return;
    va_list args;
    va_start(args, format);
    violation->cause = arena_vprintf(v->arena, format, args);
    va_end(args);
    violation->rule = rules[rule].name;
    violation->address = AMDIL_WHOLE_ENTRY;
    violation->severity = rules[rule].severity;
    const char *text = locate(v, &violation->address);
    violation->message =
        text ? arena_printf(v->arena, "%s: %s, in %s at address %u: %s", violation->rule,
                            violation->cause, v->entry_name, violation->address, text)
             : arena_printf(v->arena, "%s: %s, in %s", violation->rule, violation->cause,
                            v->entry_name);
}

void amdil_check_gpr(Verifier *v, uint32_t gpr) {
    if (gpr >= AMDIL_FIRST_CLAUSE_TEMPORARY) {
        amdil_report(v, RULE_CLAUSE_TEMPORARY, "T%u exists only inside an ALU clause", gpr);
        return;
    }
    if (gpr >= v->gprs_used)
        v->gprs_used = gpr + 1;
    if (gpr >= v->gpr_count)
        amdil_report(v, RULE_GPR_COUNT, "T%u is beyond the %u GPRs allocated", gpr, v->gpr_count);
}

void amdil_check_cf_index(Verifier *v, unsigned index_mode) {
    if (index_mode > AMDIL_CF_INDEX_1)
        amdil_report(v, RULE_RESERVED_VALUE, "index mode %u is undefined", index_mode);
    else if (index_mode != AMDIL_CF_INDEX_NONE && !(v->cf_indices >> index_mode & 1))
        amdil_report(v, RULE_CF_INDEX, "no earlier clause sets CF_IDX%u", index_mode - 1);
}

uint32_t amdil_items_that_fit(const AmdilChip *chip, AmdilResources resources) {
    uint32_t waves = chip->gpr_pool / (resources.gpr_count ? resources.gpr_count : 1);
    if (waves * resources.stack_size > chip->stack_entries)
        waves = chip->stack_entries / resources.stack_size;
    return waves * chip->wave_size;
}

static void check_resources(Verifier *v, const AmdilEntry *entry, AmdilResources resources) {
    if (resources.gpr_count > AMDIL_FIRST_CLAUSE_TEMPORARY)
        amdil_report(v, RULE_GPR_COUNT, "%u GPRs are allocated, and the limit is %u",
                     resources.gpr_count, AMDIL_FIRST_CLAUSE_TEMPORARY);
    if (resources.lds_dwords > v->chip->lds_bytes / sizeof(uint32_t))
        amdil_report(v, RULE_LDS_SIZE, "%u dwords of local memory are allocated, and %s has %zu",
                     resources.lds_dwords, v->chip->name, v->chip->lds_bytes / sizeof(uint32_t));
    uint32_t items = entry->description ? entry->description->max_group_size
                     : entry->further   ? entry->further->max_group_size
                                        : 1;
    if (items > amdil_items_that_fit(v->chip, (AmdilResources){.gpr_count = resources.gpr_count}))
        amdil_report(v, RULE_GPR_COUNT, "a group of %u work-items with %u GPRs does not fit a SIMD",
                     items, resources.gpr_count);
    else if (items > amdil_items_that_fit(v->chip, resources))
        amdil_report(
            v, RULE_STACK_CAPACITY,
            "a group of %u work-items with a stack size of %u exceeds the %u entries of %s", items,
            resources.stack_size, v->chip->stack_entries, v->chip->name);
}

/* The rules that the code of an unmarked object was never held to. */
static bool is_from_manuals(Rule rule) {
    switch (rule) {
    case RULE_DOUBLE_ROOT:
    case RULE_LDS_POP:
    case RULE_LDS_CYCLE:
    case RULE_RAT_RESERVED:
    case RULE_EXPORT_BASE:
    case RULE_STACK_CAPACITY:
    case RULE_OPERAND_FORM:
    case RULE_SCRATCH_CLAUSE:
    case RULE_EXPORT_DONE: return true;
    default: return false;
    }
}

static AmdilViolations collect(Verifier *v, bool is_unmarked) {
    AmdilViolations violations = {0};
    for (unsigned rule = 0; rule < RULE_COUNT; rule++) {
        v->found[rule].is_excused = is_unmarked && is_from_manuals(rule);
        if (v->found[rule].count)
            VECTOR_PUSH(v->arena, violations, v->found[rule]);
    }
    return violations;
}

const AmdilViolation *amdil_first_refusal(AmdilViolations violations, AmdilSeverity mildest) {
    FOR_EACH_ITEM(violation, violations)
        if (violation->severity <= mildest && !violation->is_excused)
            return violation;
    return NULL;
}

AmdilViolations amdil_verify_entry(Arena *arena, const AmdilObject *object, const AmdilEntry *entry,
                                   AmdilProgram *program) {
    AmdilResources resources = amdil_entry_resources(entry);
    Verifier v = {.arena = arena,
                  .chip = object->chip,
                  .entry_name = entry->name,
                  .gpr_count = resources.gpr_count};
    uint32_t address;
    const char *error = amdil_decode_and_locate(
        arena, object->chip, object->text.items + entry->offset, entry->size, program, &address);
    if (error) {
        amdil_report(&v, RULE_ENCODING, "%s (address %u)", error, address);
        v.found[RULE_ENCODING].address = address;
    } else {
        check_resources(&v, entry, resources);
        amdil_check_control_flow(&v, program, resources.stack_size);
    }
    return collect(&v, object->is_unmarked);
}

AmdilResources amdil_needed_resources(Arena *arena, const AmdilObject *object,
                                      const AmdilEntry *entry) {
    Verifier v = {.arena = arena,
                  .chip = object->chip,
                  .entry_name = entry->name,
                  .gpr_count = AMDIL_GPR_COUNT,
                  .gprs_used = KERNEL_INPUT_GPRS};
    AmdilProgram program;
    amdil_decode_program(arena, object->chip, object->text.items + entry->offset, entry->size,
                         &program);
    amdil_check_control_flow(&v, &program, UINT32_MAX);
    return (AmdilResources){.gpr_count = v.gprs_used,
                            .stack_size = amdil_program_stack_size(arena, object->chip, &program)};
}

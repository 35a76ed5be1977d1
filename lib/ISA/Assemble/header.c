/* Assembles the directives that give an entry its configuration words and its description. */
#include "ISA/Assemble/assembler.h"
#include "ISA/Object/description.h"
#include "ISA/Object/shader.h"
#include "ISA/Verify/verifier.h"
#include "ISA/bytes.h"

/* The value of an inferred member until it is given or worked out. */
static const uint32_t unset = UINT32_MAX;

static void parse_config(Assembler *a) {
    Scanner *s = &a->parser.scanner;
    a->header.has_config = true;
    if (amdil_take_word(s, "none"))
        return;
    AmdilConfigWord word = {.reg = amdil_scan_integer(s, 0, UINT32_MAX, "a register")};
    amdil_expect(s, ",");
    word.value = amdil_scan_integer(s, 0, UINT32_MAX, "a value");
    VECTOR_PUSH(a->arena, a->header.config, word);
}

static bool parse_config_directive(Assembler *a, const char *directive) {
    Scanner *s = &a->parser.scanner;
    Header *header = &a->header;
    if (strcmp(directive, "UNCHECKED") == 0) {
        header->is_unchecked = true;
    } else if (strcmp(directive, "CONFIG") == 0) {
        parse_config(a);
    } else if (strcmp(directive, "GPRS") == 0) {
        header->resources.gpr_count = amdil_scan_integer(s, 0, UINT8_MAX, "the GPR count");
        header->has_gprs = true;
    } else if (strcmp(directive, "STACK") == 0) {
        header->resources.stack_size = amdil_scan_integer(s, 0, UINT8_MAX, "the stack size");
        header->has_stack = true;
    } else if (strcmp(directive, "LDS") == 0) {
        header->resources.lds_dwords = amdil_scan_integer(s, 0, UINT32_MAX, "a count of dwords");
        header->has_lds = true;
    } else {
        return false;
    }
    return true;
}

static void parse_members(Assembler *a, const AmdilMember *members, void *record) {
    Scanner *s = &a->parser.scanner;
    while (amdil_more_attributes(&a->parser)) {
        const AmdilMember *member = members;
        while (member->name && !amdil_take_word(s, member->name))
            member++;
        if (!member->name)
            amdil_fail_at(s, s->next, "expected a property, such as %s:", members->name);
        amdil_expect(s, ":");
        int64_t value = member->value_names
                            ? amdil_take_choice(s, member->value_names)
                            : amdil_scan_integer(s, 0, unset - member->is_inferred, member->name);
        if (value < 0)
            amdil_fail_at(s, s->next, "unknown %s", member->name);
        amdil_set_member(member, record, value);
    }
}

static uint64_t end_of_args(const Header *header) {
    if (!header->args.count)
        return AMDIL_CB_ARGUMENTS;
    const AmdilArg *last = &header->args.items[header->args.count - 1];
    return (uint64_t)last->offset + last->size;
}

static void parse_arg(Assembler *a) {
    Scanner *s = &a->parser.scanner;
    AmdilArg arg = {.name = amdil_scan_string(s), .offset = unset, .size = unset};
    amdil_expect(s, ",");
    arg.type_name = amdil_scan_string(s);
    parse_members(a, amdil_arg_members, &arg);
    if (arg.size == unset)
        arg.size = arg.kind == AMDIL_ARG_VALUE ? sizeof(uint32_t) : amdil_arg_kind_size(arg.kind);
    uint32_t alignment =
        arg.kind == AMDIL_ARG_VALUE && arg.alignment ? arg.alignment : sizeof(uint32_t);
    if (arg.offset == unset)
        arg.offset =
            AMDIL_CB_ARGUMENTS + round_up(end_of_args(&a->header) - AMDIL_CB_ARGUMENTS, alignment);
    VECTOR_PUSH(a->arena, a->header.args, arg);
}

static bool parse_description_directive(Assembler *a, const char *directive) {
    Scanner *s = &a->parser.scanner;
    Header *header = &a->header;
    if (strcmp(directive, "DESCRIPTION") == 0)
        parse_members(a, amdil_kernel_members, &header->description);
    else if (strcmp(directive, "ATTRIBUTES") == 0)
        header->description.attributes = amdil_scan_string(s);
    else if (strcmp(directive, "ARG") == 0)
        parse_arg(a);
    else if (strcmp(directive, "SAMPLER") == 0)
        VECTOR_PUSH(a->arena, header->samplers, amdil_scan_integer(s, 0, UINT32_MAX, "the flags"));
    else if (strcmp(directive, "PRINTF") == 0)
        VECTOR_PUSH(a->arena, header->printf_strings, amdil_scan_string(s));
    else
        return false;
    return true;
}

static void parse_step(Assembler *a) {
    Scanner *s = &a->parser.scanner;
    AmdilStep step = {0};
    const char *at = amdil_peek(s);
    Word name = amdil_scan_word(s);
    if (!amdil_find_step(name.text, &step.op))
        amdil_fail_at(s, at, "expected an operation that a preamble can have");
    for (unsigned i = 0; i < amdil_step_operand_count(step.op); i++) {
        if (i)
            amdil_expect(s, ",");
        if (!amdil_take(s, "CB0[")) {
            step.operands[i] = amdil_scan_number(s).bits;
            continue;
        }
        step.dwords |= 1U << i;
        step.operands[i] = 4 * amdil_scan_integer(s, 0, UINT32_MAX / 4, "a constant's number");
        amdil_expect(s, "]");
        step.operands[i] += amdil_parse_channel(&a->parser);
    }
    VECTOR_PUSH(a->arena, a->header.steps, step);
}

bool amdil_assemble_header_directive(Assembler *a, const char *directive, const char *at) {
    Header *header = &a->header;
    if (parse_config_directive(a, directive)) {
        if (header->has_config && (header->has_gprs || header->has_stack || header->has_lds))
            amdil_fail_at(&a->parser.scanner, at,
                          ".config cannot be mixed with .gprs, .stack or .lds");
        return true;
    }
    if (strcmp(directive, "FURTHER") == 0) {
        header->further_at = at;
        parse_members(a, amdil_further_entry_members, &header->further);
        return true;
    }
    if (strcmp(directive, "STEP") == 0) {
        if (!header->further_at)
            amdil_fail_at(&a->parser.scanner, at, ".step must follow .further");
        parse_step(a);
        return true;
    }
    if (!header->description_at)
        header->description =
            (AmdilKernel){.attributes = "", .grid_offset = unset, .max_group_size = unset};
    if (!parse_description_directive(a, directive))
        return false;
    if (!header->description_at)
        header->description_at = at;
    return true;
}

static AmdilResources infer_resources(Assembler *a, const AmdilEntry *entry) {
    const Header *header = &a->header;
    AmdilResources resources = header->resources;
    if (!header->has_lds)
        resources.lds_dwords =
            round_up(header->description.local_bytes, sizeof(uint32_t)) / sizeof(uint32_t);
    if (header->has_gprs && header->has_stack)
        return resources;
    AmdilResources needed = amdil_needed_resources(a->arena, a->object, entry);
    if (!header->has_gprs)
        resources.gpr_count = needed.gpr_count;
    if (!header->has_stack)
        resources.stack_size = needed.stack_size;
    if (resources.stack_size > UINT8_MAX)
        amdil_fail_at(&a->parser.scanner, a->symbol_at,
                      "stack-size: the program needs %u, and the limit is %u", resources.stack_size,
                      UINT8_MAX);
    return resources;
}

static const AmdilKernel *finish_description(Assembler *a, const AmdilEntry *entry) {
    const Header *header = &a->header;
    AmdilKernel *kernel = arena_copy(a->arena, &header->description, sizeof *kernel);
    kernel->name = entry->name;
    kernel->args = header->args.items;
    kernel->arg_count = header->args.count;
    kernel->constant_samplers = header->samplers.items;
    kernel->constant_sampler_count = header->samplers.count;
    kernel->printf_strings = header->printf_strings.items;
    kernel->printf_string_count = header->printf_strings.count;
    if (kernel->grid_offset == unset)
        kernel->grid_offset = round_up(end_of_args(header), sizeof(uint32_t));
    if (kernel->max_group_size == unset) {
        uint32_t fits = amdil_items_that_fit(a->parser.chip, amdil_entry_resources(entry));
        kernel->max_group_size = fits < AMDIL_MAX_GROUP_SIZE ? fits : AMDIL_MAX_GROUP_SIZE;
    }
    const char *error = amdil_check_description(a->arena, kernel);
    if (error)
        amdil_fail_at(&a->parser.scanner, header->description_at, "%s", error);
    return kernel;
}

void amdil_finish_header(Assembler *a, AmdilEntry *entry) {
    Header *header = &a->header;
    entry->config = header->config.items;
    entry->config_count = header->config.count;
    if (!header->has_config) {
        AmdilConfigWord *config = ARENA_NEW(a->arena, AmdilConfigWord, AMDIL_KERNEL_CONFIG_WORDS);
        amdil_kernel_config(infer_resources(a, entry), config);
        entry->config = config;
        entry->config_count = AMDIL_KERNEL_CONFIG_WORDS;
        if (header->stage_follows_exports && !header->has_lds && !header->description_at)
            entry->config_count = amdil_configure_by_exports(a->arena, a->object, entry, config);
    }
    if (header->description_at)
        entry->description = finish_description(a, entry);
    if (!header->further_at)
        return;
    header->further.steps = header->steps.items;
    header->further.step_count = header->steps.count;
    entry->further = arena_copy(a->arena, &header->further, sizeof header->further);
    entry->is_local = false;
    const char *error = amdil_check_further_entry(a->arena, a->object, entry);
    if (error)
        amdil_fail_at(&a->parser.scanner, header->further_at, "%s", error);
}

/* Prints a whole object: its directives, its data and the code of each entry, in address order. */
#include "ISA/Object/description.h"
#include "ISA/Object/shader.h"
#include "ISA/Print/printer.h"
#include "ISA/syntax.h"
#include "ISA/verify.h"

enum { WORD_BYTES = sizeof(uint32_t), WORDS_PER_LINE = 4 };

static uint32_t count_repeats(const uint8_t *bytes, uint32_t words) {
    uint32_t count = 1;
    while (count < words && load_word(bytes + ((size_t)count * WORD_BYTES)) == load_word(bytes))
        count++;
    return count;
}

/* Prints one line of the data from `offset` to `end`, and returns the bytes that it covers. */
static uint32_t print_data_line(Printer *p, const uint8_t *text, uint32_t offset, uint32_t end) {
    const uint8_t *bytes = text + offset;
    uint32_t words = (end - offset) / WORD_BYTES;
    if (offset % WORD_BYTES || !words) {
        amdil_put_hex(p, "\t.byte ", *bytes, 2);
        return 1;
    }
    uint32_t repeats = count_repeats(bytes, words);
    if (repeats > WORDS_PER_LINE) {
        amdil_put_number(p, "\t.fill ", repeats);
        amdil_put_hex(p, ", ", load_word(bytes), 8);
        return repeats * WORD_BYTES;
    }
    uint32_t size = (words < WORDS_PER_LINE ? words : WORDS_PER_LINE) * WORD_BYTES;
    for (uint32_t i = 0; i < size; i += WORD_BYTES)
        amdil_put_hex(p, i ? ", " : "\t.long ", load_word(bytes + i), 8);
    return size;
}

static void print_data(Printer *p, const uint8_t *text, uint32_t offset, uint32_t end) {
    while (offset < end) {
        offset += print_data_line(p, text, offset, end);
        put_char(p, '\n');
    }
}

/* Whether .kernel would itself fill the gap before an entry. */
static bool is_entry_padding(const uint8_t *text, uint32_t offset, uint32_t end) {
    if (end - offset >= AMDIL_ENTRY_ALIGNMENT)
        return false;
    while (offset < end && !text[offset])
        offset++;
    return offset == end;
}

static void print_config(Printer *p, const AmdilEntry *entry) {
    AmdilResources resources = amdil_entry_resources(entry);
    AmdilConfigWord usual[AMDIL_KERNEL_CONFIG_WORDS];
    amdil_kernel_config(resources, usual);
    if (entry->config_count == COUNT_OF(usual) && memcmp(entry->config, usual, sizeof usual) == 0) {
        amdil_put_number(p, "\t.gprs ", resources.gpr_count);
        amdil_put_number(p, "\n\t.stack ", resources.stack_size);
        amdil_put_number(p, "\n\t.lds ", resources.lds_dwords);
        put_char(p, '\n');
        return;
    }
    if (!entry->config_count)
        put(p, "\t.config none\n");
    for (uint32_t i = 0; i < entry->config_count; i++) {
        amdil_put_hex(p, "\t.config ", entry->config[i].reg, 1);
        amdil_put_hex(p, ", ", entry->config[i].value, 1);
        put_char(p, '\n');
    }
}

static void print_members(Printer *p, const AmdilMember *members, const void *record) {
    for (const AmdilMember *member = members; member->name; member++) {
        uint32_t value = amdil_get_member(member, record);
        if (!value && !member->is_inferred)
            continue;
        put_char(p, ' ');
        put(p, member->name);
        put_char(p, ':');
        if (member->value_names)
            put(p, member->value_names[value]);
        else if (member->is_bit_set)
            amdil_put_hex(p, "", value, 1);
        else
            amdil_put_number(p, "", value);
    }
    put_char(p, '\n');
}

static void print_string_directive(Printer *p, const char *directive, const char *text) {
    put(p, directive);
    amdil_put_string(p, text);
    put_char(p, '\n');
}

static void print_description(Printer *p, const AmdilKernel *kernel) {
    put(p, "\t.description");
    print_members(p, amdil_kernel_members, kernel);
    if (*kernel->attributes)
        print_string_directive(p, "\t.attributes ", kernel->attributes);
    for (uint32_t i = 0; i < kernel->arg_count; i++) {
        put(p, "\t.arg ");
        amdil_put_string(p, kernel->args[i].name);
        put(p, ", ");
        amdil_put_string(p, kernel->args[i].type_name);
        print_members(p, amdil_arg_members, &kernel->args[i]);
    }
    for (uint32_t i = 0; i < kernel->constant_sampler_count; i++) {
        amdil_put_hex(p, "\t.sampler ", kernel->constant_samplers[i], 2);
        put_char(p, '\n');
    }
    for (uint32_t i = 0; i < kernel->printf_string_count; i++)
        print_string_directive(p, "\t.printf ", kernel->printf_strings[i]);
}

/* As comments, since the code decides it all. */
static void print_shader(Printer *p, const AmdilShader *shader) {
    put(p, "\t; shader");
    print_members(p, amdil_shader_members, shader);
    FOR_EACH_ITEM(resource, shader->resources) {
        amdil_put_number(p, "\t; resource ", *resource);
        put_char(p, '\n');
    }
    FOR_EACH_ITEM(word, shader->registers) {
        amdil_put_hex(p, "\t; register ", word->reg, 1);
        amdil_put_hex(p, ", ", word->value, 1);
        put_char(p, '\n');
    }
}

static void open_symbol(Printer *p, const char *directive, const char *name, const char *binding) {
    put(p, directive);
    amdil_put_name(p, name);
    put(p, binding);
    put_char(p, '\n');
}

static void print_label(Printer *p, const char *name) {
    /* A number could be taken for one of the labels that are named after addresses. */
    if (is_digit(*name))
        return;
    amdil_put_name(p, name);
    put(p, ":\n");
}

static bool breaks_a_limit(const Printer *p, const AmdilObject *object, const AmdilEntry *entry) {
    AmdilProgram program;
    return amdil_first_refusal(amdil_verify_entry(p->arena, object, entry, &program), AMDIL_LIMIT);
}

static void print_step(Printer *p, const AmdilStep *step) {
    put(p, "\t.step ");
    put(p, amdil_step_name(step->op));
    for (unsigned i = 0; i < amdil_step_operand_count(step->op); i++) {
        uint32_t operand = step->operands[i];
        put(p, i ? ", " : " ");
        if (step->dwords >> i & 1) {
            amdil_put_number(p, "CB0[", operand / 4);
            put(p, "].");
            put_char(p, "XYZW"[operand % 4]);
        } else if (operand > UINT16_MAX) {
            amdil_put_hex(p, "", operand, 8);
        } else {
            amdil_put_number(p, "", operand);
        }
    }
    put_char(p, '\n');
}

static void print_entry(Printer *p, const AmdilObject *object, const AmdilEntry *entry) {
    open_symbol(p, "\n\t.kernel ", entry->name, entry->is_local ? ", local" : "");
    if (breaks_a_limit(p, object, entry))
        put(p, "\t.unchecked\n");
    print_config(p, entry);
    AmdilShader shader;
    if (amdil_describe_shader(p->arena, object, entry, &shader))
        print_shader(p, &shader);
    if (entry->description)
        print_description(p, entry->description);
    if (entry->further) {
        put(p, "\t.further");
        print_members(p, amdil_further_entry_members, entry->further);
        for (uint32_t i = 0; i < entry->further->step_count; i++)
            print_step(p, &entry->further->steps[i]);
    }
    print_label(p, entry->name);
    p->lines = &object->lines;
    p->entry_offset = entry->offset;
    p->source = (AmdilSourceLine){0};
    const uint8_t *code = object->text.items + entry->offset;
    uint32_t printed = p->style.uses_amd_syntax ? amdil_print_amd_code(p, code, entry->size) : 0;
    if (printed)
        print_data(p, code, printed, entry->size);
    else
        amdil_print_code(p, code, entry->size);
    put(p, "\t.end\n");
}

static void print_data_symbol(Printer *p, const uint8_t *text, const AmdilData *data) {
    open_symbol(p, "\n\t.object ", data->name, data->is_global ? ", global" : "");
    print_label(p, data->name);
    print_data(p, text, data->offset, data->offset + data->size);
    put(p, "\t.end\n");
}

/* Prints the data symbols from `*next` on that start at or before `end`; returns where they stop.
 */
static uint32_t print_data_symbols(Printer *p, const AmdilObject *object, uint32_t *next,
                                   uint32_t offset, uint32_t end) {
    for (; *next < object->data.count && object->data.items[*next].offset <= end; ++*next) {
        const AmdilData *data = &object->data.items[*next];
        print_data(p, object->text.items, offset, data->offset);
        print_data_symbol(p, object->text.items, data);
        offset = data->offset + data->size;
    }
    return offset;
}

AmdilBytes amdil_print_object_as(Arena *arena, const AmdilObject *object, AmdilStyle style) {
    Printer *p = &(Printer){.arena = arena, .chip = object->chip, .style = style};
    const uint8_t *text = object->text.items;
    put(p, "\t.cpu ");
    put(p, object->chip->name);
    put(p, object->is_unmarked ? "\n\t.unmarked\n" : "\n");
    put(p, object->runs_in_parts ? "\t.runs_in_parts\n" : "");
    for (uint32_t i = 0; i < object->lines.files.count; i++) {
        amdil_put_number(p, "\t.file ", i + 1);
        print_string_directive(p, " ", object->lines.files.items[i]);
    }
    uint32_t offset = 0;
    uint32_t next_data = 0;
    for (uint32_t i = 0; i < object->entries.count; i++) {
        const AmdilEntry *entry = &object->entries.items[i];
        offset = print_data_symbols(p, object, &next_data, offset, entry->offset);
        if (!is_entry_padding(text, offset, entry->offset))
            print_data(p, text, offset, entry->offset);
        print_entry(p, object, entry);
        offset = entry->offset + entry->size;
    }
    offset = print_data_symbols(p, object, &next_data, offset, object->text.count);
    print_data(p, text, offset, object->text.count);
    for (uint32_t i = 0; i < object->relocations.count; i++) {
        amdil_put_number(p, "\t.reloc ", object->relocations.items[i].offset);
        open_symbol(p, ", ", object->relocations.items[i].symbol, "");
    }
    return p->text;
}

AmdilBytes amdil_print_object(Arena *arena, const AmdilObject *object) {
    return amdil_print_object_as(arena, object, (AmdilStyle){0});
}

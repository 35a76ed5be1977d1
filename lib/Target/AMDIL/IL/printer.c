/* Text, and the names of values, literals and temporaries. */
#include "Target/AMDIL/IL/printer.h"

#include <stdio.h>
#include <string.h>

/* Values take the lanes of one register after another, around the fixed ones. */
enum { FIRST_VALUE_REGISTER = 65, FIRST_FIXED_REGISTER = 1000, FIXED_REGISTERS = 30 };

void il_append(IlText *text, const char *chars, size_t count) {
    if (!count)
        return;
    VECTOR_RESERVE(text->arena, text->chars, text->chars.count + count);
    memcpy(text->chars.items + text->chars.count, chars, count);
    text->chars.count += count;
}

__attribute__((format(printf, 2, 0))) static void print_list(IlText *text, const char *format,
                                                             va_list args) {
    char line[128];
    va_list again;
    va_copy(again, args);
    size_t length = vsnprintf(line, sizeof line, format, args);
    il_append(text, length < sizeof line ? line : arena_vprintf(text->arena, format, again),
              length);
    va_end(again);
}

void il_print(IlText *text, const char *format, ...) {
    va_list args;
    va_start(args, format);
    print_list(text, format, args);
    va_end(args);
}

const char *il_mnemonic(IlOpcode opcode) {
    static const char *const mnemonics[] = {IL_MNEMONICS};
    return mnemonics[opcode];
}

/* Deep nesting stops indenting, so that the text grows in proportion. */
void il_indent(IlPrinter *p) {
    static const char spaces[] = "                                ";
    size_t width = 2 + 2 * (size_t)p->depth;
    il_append(&p->body, spaces, width < strlen(spaces) ? width : strlen(spaces));
}

void il_line(IlPrinter *p, IlOpcode opcode, const char *format, ...) {
    il_indent(p);
    il_append(&p->body, il_mnemonic(opcode), strlen(il_mnemonic(opcode)));
    va_list args;
    va_start(args, format);
    print_list(&p->body, format, args);
    va_end(args);
    il_append(&p->body, "\n", 1);
}

void il_bare_line(IlPrinter *p, IlOpcode opcode) {
    il_line(p, opcode, "%s", "");
}

const char *il_lane_mask(uint32_t lane) {
    static const char *const masks[] = {"x___", "_y__", "__z_", "___w"};
    return masks[lane];
}

const char *il_first_lanes(uint32_t count) {
    static const char *const masks[] = {"x___", "xy__", "xyz_", "xyzw"};
    return masks[count - 1];
}

const char *il_literal(IlPrinter *p, uint32_t bits) {
    Arena *arena = &p->function->arena;
    char *name = map_find_number(&p->literal_names, bits);
    if (!name) {
        uint32_t place = p->literals.count;
        name = arena_printf(arena, "l%u.%c", p->output->literal_count + place / IL_LANES,
                            "xyzw"[place % IL_LANES]);
        map_set_number(arena, &p->literal_names, bits, name);
        VECTOR_PUSH(arena, p->literals, bits);
    }
    return name;
}

static IlName new_name(IlPrinter *p) {
    Arena *arena = &p->function->arena;
    uint32_t number = FIRST_VALUE_REGISTER + p->named_count / IL_LANES;
    uint32_t lane = p->named_count++ % IL_LANES;
    number += number >= FIRST_FIXED_REGISTER ? FIXED_REGISTERS : 0;
    return (IlName){arena_printf(arena, "r%u.%c", number, "xyzw"[lane]),
                    arena_printf(arena, "r%u.%s", number, il_lane_mask(lane)), p->part};
}

bool il_is_named(const IlPrinter *p, Operand operand) {
    return is_value(operand) && p->names[operand.value].source &&
           p->names[operand.value].part == p->part;
}

/* No two parts share a register for their values, so a call has nothing to save. */
static const IlName *name_of_value(IlPrinter *p, uint32_t value) {
    if (!il_is_named(p, value_operand(value)))
        p->names[value] = new_name(p);
    return &p->names[value];
}

const IlName *il_passed_name(IlPrinter *p, uint32_t index) {
    while (p->passed.count <= index)
        VECTOR_PUSH(&p->function->arena, p->passed, new_name(p));
    return &p->passed.items[index];
}

const char *il_source_name(IlPrinter *p, Operand operand) {
    const char *name =
        is_value(operand) ? name_of_value(p, operand.value)->source : il_literal(p, operand.value);
    if (!has_modifiers(operand))
        return name;
    return arena_printf(&p->function->arena, "%s%s%s", name, operand.absolute ? "_abs" : "",
                        operand.negate ? "_neg(xyzw)" : "");
}

const char *il_destination_name(IlPrinter *p, Operand operand) {
    return is_value(operand) ? name_of_value(p, operand.value)->destination : DATA ".x___";
}

const char *il_temporary(IlPrinter *p) {
    return arena_printf(&p->function->arena, "r%u", FIRST_FIXED_REGISTER + p->temporary_count++);
}

void il_gather(IlPrinter *p, const char *name, const Operand *operands, uint32_t count) {
    for (uint32_t lane = 0; lane < count; lane++)
        if (is_given(operands[lane]))
            il_line(p, IL_MOV, " %s.%s, %s", name, il_lane_mask(lane),
                    il_source_name(p, operands[lane]));
}

void il_scatter(IlPrinter *p, const char *name, const Operand *operands, uint32_t count) {
    for (uint32_t lane = 0; lane < count; lane++)
        if (is_given(operands[lane]))
            il_line(p, IL_MOV, " %s, %s.%c", il_destination_name(p, operands[lane]), name,
                    "xyzw"[lane]);
}

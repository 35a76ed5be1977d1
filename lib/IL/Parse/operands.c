/* Registers, with their indices, masks, swizzles and modifiers. */
#include "IL/Parse/scanner.h"

#include <string.h>

typedef enum { ANY_SHADER, PIXEL_ONLY, COMPUTE_ONLY } Shaders;

static const struct {
    const char *name;
    IlRegister kind;
    Shaders shaders;
} registers[] = {
    {"r", IL_TEMPORARY, ANY_SHADER},
    {"l", IL_LITERAL, ANY_SHADER},
    {"cb", IL_CONSTANTS, ANY_SHADER},
    {"x", IL_ARRAY, ANY_SHADER},
    {"g", IL_GLOBAL, ANY_SHADER},
    {"mem", IL_MASK_ONLY, ANY_SHADER},
    {"in", IL_MACRO_INPUT, ANY_SHADER},
    {"out", IL_MACRO_OUTPUT, ANY_SHADER},
    {"o", IL_OUTPUT, PIXEL_ONLY},
    {"v", IL_POSITION, PIXEL_ONLY},
    {"vwincoord", IL_POSITION, PIXEL_ONLY},
    {"vobjindex", IL_OBJECT_INDEX, ANY_SHADER},
    {"vabstid", IL_GLOBAL_ID, COMPUTE_ONLY},
    {"vabstidflat", IL_GLOBAL_ID_FLAT, COMPUTE_ONLY},
    {"vatid", IL_GLOBAL_ID_FLAT, COMPUTE_ONLY},
    {"vtidingrp", IL_LOCAL_ID, COMPUTE_ONLY},
    {"vtidingrpflat", IL_LOCAL_ID_FLAT, COMPUTE_ONLY},
    {"vtid", IL_LOCAL_ID_FLAT, COMPUTE_ONLY},
    {"vthreadgrpid", IL_GROUP_ID, COMPUTE_ONLY},
    {"vthreadgrpidflat", IL_GROUP_ID_FLAT, COMPUTE_ONLY},
    {"vtgroupid", IL_GROUP_ID_FLAT, COMPUTE_ONLY},
};

/* -1 if `c` names no lane. */
static int lane_named(char c) {
    static const char names[] = "xyzw01_", colours[] = "rgba";
    const char *name = memchr(names, c, sizeof names - 1);
    const char *colour = memchr(colours, c, sizeof colours - 1);
    return name ? name - names : colour ? colour - colours : -1;
}

static void parse_name(IlScanner *s, IlOperand *operand) {
    il_skip_space(s);
    *operand = (IlOperand){il_here(s), .lanes = {0, 1, 2, 3}};
    char name[IL_WORD_SIZE];
    size_t length = 0;
    for (; il_is_letter(il_peek(s)) && length + 1 < sizeof name; s->next++)
        name[length++] = il_peek(s);
    name[length] = 0;
    if (!length)
        il_fail_expecting(s, "a register");

    size_t i = 0;
    while (strcmp(registers[i].name, name))
        if (++i == COUNT_OF(registers))
            il_fail(s->program, operand->at, "unknown or unsupported register '%s'", name);
    operand->kind = registers[i].kind;
    bool is_in_macro = !s->program->main.at.line;
    if (!is_in_macro &&
        registers[i].shaders == (s->program->is_pixel_shader ? COMPUTE_ONLY : PIXEL_ONLY))
        il_fail(s->program, operand->at, "'%s' is only in a %s shader", name,
                s->program->is_pixel_shader ? "compute" : "pixel");

    bool needs_number = operand->kind < IL_OBJECT_INDEX && operand->kind != IL_GLOBAL &&
                        operand->kind != IL_MASK_ONLY && strcmp(name, "vwincoord");
    if ((operand->kind == IL_OUTPUT || operand->kind == IL_POSITION) && il_accept_text(s, "[")) {
        operand->number = il_scan_number(s);
        il_expect(s, ']');
    } else if (needs_number || il_is_digit(il_peek(s))) {
        operand->number = il_scan_digits(s, 10, UINT32_MAX);
    }
    if (operand->kind == IL_GLOBAL && operand->number)
        il_fail(s->program, operand->at, "there is only one global buffer, g");
}

/* The last lane that is named fills the rest. */
static void parse_swizzle(IlScanner *s, IlOperand *operand) {
    int count = 0;
    for (int lane; count < IL_LANES && (lane = lane_named(il_peek(s))) >= 0 && lane != IL_LANE_KEEP;
         s->next++)
        operand->lanes[count++] = lane;
    if (!count)
        il_fail_expecting(s, "a swizzle");
    for (; count < IL_LANES; count++)
        operand->lanes[count] = operand->lanes[count - 1];
}

static void parse_indexed_name(IlScanner *s, IlOperand *operand, bool is_index);

static void parse_index(IlScanner *s, IlOperand *operand, bool is_index) {
    il_expect(s, '[');
    do {
        il_skip_space(s);
        if (il_is_digit(il_peek(s))) {
            operand->element += il_scan_number(s);
            continue;
        }
        if (is_index || operand->index)
            il_fail_expecting(s, "a number");
        IlOperand *index = ARENA_NEW(&s->program->arena, IlOperand, 1);
        parse_indexed_name(s, index, true);
        if (il_accept_text(s, "."))
            parse_swizzle(s, index);
        operand->index = index;
    } while (il_accept(s, '+'));
    il_expect(s, ']');
}

static void parse_indexed_name(IlScanner *s, IlOperand *operand, bool is_index) {
    parse_name(s, operand);
    if (operand->kind == IL_CONSTANTS || operand->kind == IL_ARRAY || operand->kind == IL_GLOBAL)
        parse_index(s, operand, is_index);
}

void il_parse_register(IlScanner *s, IlOperand *operand) {
    parse_indexed_name(s, operand, true);
}

/* A letter stands for its own lane, wherever it is written; _, 0 and 1 for the next one. */
void il_parse_destination(IlScanner *s, IlOperand *operand) {
    parse_indexed_name(s, operand, false);
    if (!il_accept_text(s, "."))
        return;
    memset(operand->lanes, IL_LANE_KEEP, sizeof operand->lanes);
    int next = 0;
    for (int lane; (lane = lane_named(il_peek(s))) >= 0; s->next++) {
        int place = lane < IL_LANES ? lane : next;
        if (place < next || place >= IL_LANES)
            il_fail(s->program, il_here(s), "a mask names each lane once, in the order xyzw");
        operand->lanes[place] = lane;
        next = place + 1;
    }
    if (!next)
        il_fail_expecting(s, "a mask");
}

static int parse_lane(IlScanner *s) {
    il_skip_space(s);
    int lane = lane_named(il_peek(s));
    if (lane < 0 || lane >= IL_LANES)
        il_fail_expecting(s, "x, y, z or w");
    s->next++;
    return lane;
}

static void parse_modifier(IlScanner *s, IlOperand *operand) {
    static const struct {
        const char *name;
        uint8_t modifiers;
    } plain[] = {{"abs", IL_ABSOLUTE}, {"invert", IL_INVERT},        {"bias", IL_BIAS},
                 {"x2", IL_DOUBLE},    {"bx2", IL_BIAS | IL_DOUBLE}, {"sign", IL_SIGN}};
    IlPosition at = il_here(s);
    char name[IL_WORD_SIZE];
    il_scan_word(s, "", name);
    for (size_t i = 0; i < COUNT_OF(plain); i++) {
        if (!strcmp(name, plain[i].name)) {
            operand->modifiers |= plain[i].modifiers;
            return;
        }
    }
    if (!strcmp(name, "neg")) {
        il_expect(s, '(');
        do
            operand->negated_lanes |= 1 << parse_lane(s);
        while (!il_accept(s, ')'));
    } else if (!strcmp(name, "divcomp")) {
        il_expect(s, '(');
        operand->modifiers |= IL_DIVIDE;
        operand->divisor_lane = parse_lane(s);
        il_expect(s, ')');
    } else {
        il_fail(s->program, at, "unknown source modifier '_%s'", name);
    }
}

void il_parse_source(IlScanner *s, IlOperand *operand) {
    parse_indexed_name(s, operand, false);
    if (il_accept_text(s, "."))
        parse_swizzle(s, operand);
    while (il_accept_text(s, "_"))
        parse_modifier(s, operand);
}

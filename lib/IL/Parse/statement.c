/* One instruction: its mnemonic, controls and operands, as the tables describe them. */
#include "IL/Parse/scanner.h"

#include <stdlib.h>
#include <string.h>

static int compare_mnemonic(const void *name, const void *instruction) {
    return strcmp(name, ((const IlInstruction *)instruction)->name);
}

/* The longest start of the word that is a mnemonic. Controls make up the rest. */
static IlOpcode parse_mnemonic(IlScanner *s) {
    IlScanner start = *s;
    char word[IL_WORD_SIZE];
    il_scan_word(s, "_", word);
    if (!*word)
        il_fail_expecting(s, "an instruction");
    for (char *cut = strchr(word, 0); cut; cut = strrchr(word, '_')) {
        *cut = 0;
        const IlInstruction *found = bsearch(word, il_instructions, IL_OPCODE_COUNT,
                                             sizeof *il_instructions, compare_mnemonic);
        if (found && found->form != IL_FORM_REFUSED) {
            s->next = start.next + (cut - word);
            return found - il_instructions;
        }
        if (found)
            il_fail(s->program, il_here(&start), "'%s' %s", found->name, found->refusal);
    }
    il_fail(s->program, il_here(&start), "unknown instruction '%.*s'",
            (int)strnlen(start.next, s->next - start.next), start.next);
}

static uint32_t parse_word(IlScanner *s, const IlControlInfo *control) {
    il_skip_space(s);
    IlPosition at = il_here(s);
    char word[IL_WORD_SIZE];
    il_scan_word(s, "_.-", word);
    for (uint32_t i = 0; control->words[i]; i++)
        if (!strcmp(word, control->words[i]))
            return i;
    il_fail(s->program, at, "%s(%s) is unknown or not supported", control->name, word);
}

static void parse_offsets(IlScanner *s, IlStatement *statement) {
    size_t axis = 0;
    do {
        il_skip_space(s);
        IlPosition at = il_here(s);
        float halves = 2 * il_scan_float(s);
        if (halves < INT8_MIN || halves > INT8_MAX || halves != (int)halves)
            il_fail(s->program, at, "an offset is a multiple of 0.5, from -64 to 63.5");
        statement->half_texels[axis++] = (int8_t)halves;
    } while (axis < COUNT_OF(statement->half_texels) && il_accept(s, ','));
}

static void parse_argument(IlScanner *s, IlStatement *statement, IlControl control) {
    IlControlArgument argument = il_controls[control].argument;
    if (argument == IL_ARGUMENT_NONE || (argument == IL_ARGUMENT_IGNORED && il_peek(s) != '('))
        return;
    il_expect(s, '(');
    if (argument == IL_ARGUMENT_NUMBER)
        statement->values[control] = il_scan_number(s);
    else if (argument == IL_ARGUMENT_WORD)
        statement->values[control] = parse_word(s, &il_controls[control]);
    else if (argument == IL_ARGUMENT_OFFSETS)
        parse_offsets(s, statement);
    else
        il_scan_word(s, "_ ", (char[IL_WORD_SIZE]){0});

    if (control == IL_CONTROL_TYPE && il_accept(s, ',')) {
        il_skip_space(s);
        if (!il_accept_text(s, "unnorm"))
            il_fail_expecting(s, "'unnorm'");
        statement->controls |= 1ULL << IL_CONTROL_UNNORM;
    }
    il_expect(s, ')');
}

static void parse_control(IlScanner *s, IlStatement *statement) {
    const IlInstruction *instruction = il_instruction(statement);
    for (uint64_t rest = instruction->controls; rest; rest &= rest - 1) {
        IlControl control = __builtin_ctzll(rest);
        IlScanner ahead = *s;
        if (il_accept_text(&ahead, il_controls[control].name) && !il_is_letter(il_peek(&ahead)) &&
            !il_is_digit(il_peek(&ahead))) {
            *s = ahead;
            statement->controls |= 1ULL << control;
            parse_argument(s, statement, control);
            return;
        }
    }
    IlPosition at = il_here(s);
    char word[IL_WORD_SIZE];
    s->next++;
    il_scan_word(s, "", word);
    il_fail(s->program, at, "'_%s' is unknown or not supported on '%s'", word, instruction->name);
}

static void require(IlScanner *s, const IlStatement *statement, IlControl control) {
    if (il_instruction(statement)->controls >> control & 1 && !il_has(statement, control))
        il_fail(s->program, statement->at, "'%s' needs %s()", il_instruction(statement)->name,
                il_controls[control].name);
}

static void parse_controls(IlScanner *s, IlStatement *statement) {
    for (il_skip_space(s); il_peek(s) == '_'; il_skip_space(s))
        parse_control(s, statement);
    if (!il_has(statement, IL_CONTROL_RESOURCE) &&
        il_instruction(statement)->memory != IL_MEMORY_OWNED_LDS)
        require(s, statement, IL_CONTROL_ID);
    if (statement->opcode != IL_LOAD)
        require(s, statement, IL_CONTROL_SAMPLER);
    require(s, statement, IL_CONTROL_RELOP);
}

static void parse_operand(IlScanner *s, IlOperand *operand, char letter) {
    il_skip_space(s);
    *operand = (IlOperand){.at = il_here(s)};
    switch (letter) {
    case 'D': il_parse_destination(s, operand); break;
    case 'R': il_parse_register(s, operand); break;
    case 'k': operand->number = il_scan_bits(s); break;
    case 'n':
    case 'o': operand->number = il_scan_number(s); break;
    default: il_parse_source(s, operand);
    }
}

static void parse_operands(IlScanner *s, IlStatement *statement) {
    const char *letters = il_instruction(statement)->operands;
    IlOperand *operands = ARENA_NEW(&s->program->arena, IlOperand, strlen(letters));
    uint16_t count = 0;
    for (; letters[count]; count++) {
        bool has_comma = count && il_accept(s, ',');
        if (letters[count] == 'o' && !has_comma)
            break;
        /* The guide leaves out the comma before a label. */
        if (count && !has_comma && letters[count] != 'n')
            il_fail_expecting(s, "',' and another operand");
        parse_operand(s, &operands[count], letters[count]);
    }
    statement->operands = operands;
    statement->operand_count = count;
}

/* (outputs), (inputs) */
static void parse_macro_operands(IlScanner *s, IlStatement *statement) {
    IlOperand operands[2 * IL_MAX_MACRO_OPERANDS];
    uint16_t count = 0;
    for (const char *letter = "Df"; *letter; letter++) {
        uint16_t first = statement->output_count = count;
        il_accept(s, ',');
        il_expect(s, '(');
        while (!il_accept(s, ')')) {
            if (count > first)
                il_expect(s, ',');
            if (count - first == IL_MAX_MACRO_OPERANDS)
                il_fail(s->program, il_here(s), "a macro has at most %d inputs and as many outputs",
                        IL_MAX_MACRO_OPERANDS);
            parse_operand(s, &operands[count++], *letter);
        }
    }
    statement->operands = arena_copy(&s->program->arena, operands, count * sizeof *operands);
    statement->operand_count = count;
}

static bool uses_doubles(const IlStatement *statement) {
    return strchr(il_instruction(statement)->operands, 'd') || statement->opcode == IL_F2D;
}

IlStatement *il_parse_statement(IlScanner *s) {
    IlStatement *statement = ARENA_NEW(&s->program->arena, IlStatement, 1);
    statement->at = il_here(s);
    statement->opcode = parse_mnemonic(s);
    if (uses_doubles(statement) && !s->program->chip->has_fp64)
        il_fail(s->program, statement->at, "'%s' needs a chip with doubles",
                il_instruction(statement)->name);
    if (statement->opcode == IL_MDEF || statement->opcode == IL_MCALL) {
        il_expect(s, '(');
        statement->label = il_scan_number(s);
        il_expect(s, ')');
    }
    parse_controls(s, statement);

    if (statement->opcode == IL_MCALL)
        parse_macro_operands(s, statement);
    else if (statement->opcode == IL_DCL_GLOBAL_FLAGS) /* They only permit things. */
        il_scan_word(s, "_|, \t", (char[IL_WORD_SIZE]){0});
    else
        parse_operands(s, statement);
    if (statement->opcode == IL_FUNC || il_instruction(statement)->form == IL_FORM_CALL)
        statement->label = statement->operands[statement->operand_count - 1].number;
    if (!il_at_line_end(s) && !il_is_letter(il_peek(s)))
        il_fail_expecting(s, "the end of the line");
    return statement;
}

/* The shape of a program: macros, the version, the main program, functions and `end`. Also checks
 * that blocks nest, and gives each use of a literal the value last declared for it. */
#include "IL/Parse/scanner.h"

#include <string.h>

typedef struct {
    const IlStatement *opener;
    bool has_last_part; /* Its else or default. */
    PointerMap cases;
} Block;

typedef struct {
    IlScanner scanner;
    IlProgram *program;
    IlRoutine *routine; /* Null between them. */
    bool in_macro, ended;
    PointerMap literals;
    VECTOR(Block) blocks;
    uint32_t open_loops, open_switches;
    IlMetadataState metadata;
} Parser;

static const char *name_of(const IlStatement *statement) {
    return il_instruction(statement)->name;
}

static void parse_version(Parser *p) {
    IlPosition at = il_here(&p->scanner);
    char word[IL_WORD_SIZE];
    il_scan_word(&p->scanner, "_", word);
    p->program->is_pixel_shader = !strncmp(word, "ps", 2);
    if ((!p->program->is_pixel_shader && strncmp(word, "cs", 2)) ||
        word[2 + strspn(word + 2, "_0123456789")])
        il_fail(p->program, at, "only il_cs and il_ps programs are accepted, not il_%s", word);

    p->routine = &p->program->main;
    p->routine->at = at;
}

static void close_routine(Parser *p) {
    if (p->blocks.count) {
        const IlStatement *opener = p->blocks.items[p->blocks.count - 1].opener;
        il_fail(p->program, opener->at, "this '%s' is never closed", name_of(opener));
    }
    p->routine = NULL;
}

static void open_routine(Parser *p, const IlStatement *statement, PointerMap *routines) {
    close_routine(p);
    if (map_find_number(routines, statement->label))
        il_fail(p->program, statement->at, "%s %u is defined twice", name_of(statement),
                statement->label);
    p->routine = ARENA_NEW(&p->program->arena, IlRoutine, 1);
    p->routine->at = statement->at;
    p->routine->label = statement->label;
    p->routine->input_count = statement->values[IL_CONTROL_IN];
    p->routine->output_count = statement->values[IL_CONTROL_OUT];
    map_set_number(&p->program->arena, routines, statement->label, p->routine);
}

static bool section_fits(const Parser *p, IlOpcode opcode) {
    const IlRoutine *main = &p->program->main;
    if (p->in_macro || opcode == IL_MEND)
        return p->in_macro && opcode == IL_MEND;
    if (!main->at.line || opcode == IL_MDEF)
        return !main->at.line && opcode == IL_MDEF;
    switch (opcode) {
    case IL_ENDMAIN: return p->routine == main;
    case IL_ENDFUNC: return p->routine && p->routine != main;
    default: return true;
    }
}

static void change_section(Parser *p, const IlStatement *statement) {
    if (!section_fits(p, statement->opcode))
        il_fail(p->program, statement->at, "'%s' cannot stand here", name_of(statement));
    switch (statement->opcode) {
    case IL_MDEF:
        p->in_macro = true;
        open_routine(p, statement, &p->program->macros);
        return;
    case IL_FUNC: open_routine(p, statement, &p->program->functions); return;
    case IL_MEND:
        p->in_macro = false;
        p->literals = (PointerMap){0};
        break;
    case IL_END: p->ended = true; break;
    default: break;
    }
    close_routine(p);
}

static void count_block(Parser *p, const IlStatement *opener, int change) {
    p->open_loops += opener->opcode == IL_WHILELOOP ? change : 0;
    p->open_switches += opener->opcode == IL_SWITCH ? change : 0;
}

static void open_block(Parser *p, const IlStatement *statement) {
    VECTOR_PUSH(&p->program->arena, p->blocks, (Block){.opener = statement});
    count_block(p, statement, 1);
}

/* The innermost block, which must be the kind that `statement` is part of. */
static Block *own_block(Parser *p, const IlStatement *statement) {
    IlOpcode opcode = statement->opcode;
    bool wants_if = opcode == IL_ELSE || opcode == IL_ENDIF;
    IlOpcode wanted = opcode == IL_ENDLOOP ? IL_WHILELOOP : IL_SWITCH;
    if (!p->blocks.count)
        il_fail(p->program, statement->at, "'%s' is outside any %s", name_of(statement),
                wants_if ? "if" : il_instructions[wanted].name);
    Block *block = &p->blocks.items[p->blocks.count - 1];
    if (wants_if ? il_instruction(block->opener)->form != IL_FORM_IF
                 : block->opener->opcode != wanted)
        il_fail(p->program, statement->at, "'%s' does not belong to the '%s' of line %u",
                name_of(statement), name_of(block->opener), block->opener->at.line);
    return block;
}

static void continue_block(Parser *p, const IlStatement *statement) {
    Block *block = own_block(p, statement);
    if (statement->opcode == IL_CASE) {
        uint32_t value = statement->operands[0].number;
        if (map_find_number(&block->cases, value))
            il_fail(p->program, statement->at, "this switch already has a case %d", (int)value);
        map_set_number(&p->program->arena, &block->cases, value, p);
    } else if (statement->opcode == IL_ELSE || statement->opcode == IL_DEFAULT) {
        if (block->has_last_part)
            il_fail(p->program, statement->at, "this is the second '%s'", name_of(statement));
        block->has_last_part = true;
    } else {
        count_block(p, block->opener, -1);
        p->blocks.count--;
    }
}

static void check_nesting(Parser *p, const IlStatement *statement) {
    IlForm form = il_instruction(statement)->form;
    if (form == IL_FORM_IF || statement->opcode == IL_WHILELOOP || statement->opcode == IL_SWITCH)
        open_block(p, statement);
    else if (form == IL_FORM_BLOCK)
        continue_block(p, statement);
    else if (!p->open_loops &&
             (form == IL_FORM_CONTINUE || (form == IL_FORM_BREAK && !p->open_switches)))
        il_fail(p->program, statement->at, "'%s' is outside any loop", name_of(statement));
}

static void resolve(Parser *p, IlOperand *operand) {
    if (operand->index)
        resolve(p, (IlOperand *)operand->index);
    if (operand->kind == IL_LITERAL)
        operand->bits = map_find_number(&p->literals, operand->number);
    if (operand->kind == IL_LITERAL && !operand->bits)
        il_fail(p->program, operand->at, "l%u is not declared", operand->number);
    if (operand->kind == IL_MACRO_INPUT && operand->number >= p->routine->input_count)
        il_fail(p->program, operand->at, "there is no in%u here", operand->number);
    if (operand->kind == IL_MACRO_OUTPUT && operand->number >= p->routine->output_count)
        il_fail(p->program, operand->at, "there is no out%u here", operand->number);
}

static void declare_literal(Parser *p, const IlOperand *operands) {
    if (operands[0].kind != IL_LITERAL)
        il_fail(p->program, operands[0].at, "expected a literal's name, such as l0");
    map_set_number(&p->program->arena, &p->literals, operands[0].number, (IlOperand *)operands + 1);
}

static void add_statement(Parser *p, IlStatement *statement) {
    if (il_instruction(statement)->form == IL_FORM_SECTION) {
        change_section(p, statement);
        return;
    }
    if (!p->routine && !p->program->main.at.line)
        il_fail(p->program, statement->at, "expected il_cs_2_0 or il_ps_2_0 before '%s'",
                name_of(statement));
    if (statement->opcode == IL_DCL_LITERAL) {
        declare_literal(p, statement->operands);
        return;
    }
    if (!p->routine)
        il_fail(p->program, statement->at, "'%s' is outside any function", name_of(statement));
    check_nesting(p, statement);
    for (uint32_t i = 0; i < statement->operand_count; i++)
        resolve(p, (IlOperand *)&statement->operands[i]);
    VECTOR_PUSH(&p->program->arena, p->routine->statements, statement);
    p->program->length++;
}

/* CAL++ adds an `end` to a text that has one. */
static void skip_further_end(Parser *p) {
    IlPosition at = il_here(&p->scanner);
    char word[IL_WORD_SIZE];
    il_scan_word(&p->scanner, "_", word);
    if (strcmp(word, "end") != 0)
        il_fail(p->program, at, "only comments may follow 'end'");
}

/* Real programs, pasted together from C strings, have lines with several statements. */
static void parse_line(Parser *p) {
    IlScanner *s = &p->scanner;
    if (il_accept(s, ';')) {
        il_parse_metadata(s, &p->metadata);
        return;
    }
    while (!il_at_line_end(s)) {
        if (p->ended)
            skip_further_end(p);
        else if (!p->program->main.at.line && !p->in_macro && il_accept_text(s, "il_"))
            parse_version(p);
        else
            add_statement(p, il_parse_statement(s));
    }
}

void il_parse(IlProgram *program, const char *text, size_t size) {
    if (size > IL_MAX_TEXT_BYTES)
        il_fail(program, (IlPosition){1, 1}, "the text is longer than %d MiB",
                IL_MAX_TEXT_BYTES >> 20);
    Parser p = {{program, text, text + size, text, 1}, .program = program};
    IlScanner *s = &p.scanner;
    il_accept_text(s, "\xef\xbb\xbf");
    for (s->line_start = s->next; s->next != s->end; il_next_line(s))
        parse_line(&p);
    if (p.metadata.blocks.in_kernel)
        il_fail(program, p.metadata.blocks.kernel->at, "this ;ARGSTART has no ;ARGEND");
    if (p.metadata.data)
        il_fail(program, il_here(s), "a ;#DATASTART has no ;#DATAEND");
    if (!p.ended)
        il_fail(program, il_here(s), "the text stops before 'end'");
}

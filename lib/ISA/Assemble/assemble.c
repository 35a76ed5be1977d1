/* Assembles a file into an object: its statements, its symbols and its data. */
#include "ISA/Assemble/assembler.h"
#include "ISA/bytes.h"
#include "ISA/syntax.h"
#include "ISA/verify.h"

uint8_t *amdil_grow_text(Assembler *a, uint64_t size, const char *at) {
    if (a->object->text.count + size > AMDIL_MAX_TEXT_BYTES)
        amdil_fail_at(&a->parser.scanner, at, "the code and data exceed %u MiB",
                      AMDIL_MAX_TEXT_BYTES >> 20);
    return extend(a->arena, &a->object->text, size);
}

static void align_text(Assembler *a, uint32_t alignment, const char *at) {
    amdil_grow_text(a, round_up(a->object->text.count, alignment) - a->object->text.count, at);
}

/*===--- Symbols ---===*/

static void verify_entry(Assembler *a, const AmdilEntry *entry) {
    AmdilProgram program;
    AmdilViolations found = amdil_verify_entry(a->arena, a->object, entry, &program);
    const AmdilViolation *violation = amdil_first_refusal(found, AMDIL_LIMIT);
    if (!violation)
        return;
    const char *at = violation->address < a->code.sources.count
                         ? a->code.sources.items[violation->address]
                         : NULL;
    amdil_fail_at(&a->parser.scanner, at ? at : a->symbol_at, "%s: %s", violation->rule,
                  violation->cause);
}

static void close_symbol(Assembler *a) {
    AmdilObject *object = a->object;
    if (a->scope == IN_DATA) {
        AmdilData *data = &object->data.items[object->data.count - 1];
        data->size = object->text.count - data->offset;
    } else if (a->scope == IN_ENTRY) {
        AmdilEntry *entry = &object->entries.items[object->entries.count - 1];
        amdil_finish_code(a);
        amdil_add_line(a->arena, &object->lines, object->text.count, (AmdilSourceLine){0});
        entry->size = object->text.count - entry->offset;
        amdil_finish_header(a, entry);
        if (!a->header.is_unchecked && !a->options.skip_verifier)
            verify_entry(a, entry);
    }
    a->scope = OUTSIDE_SYMBOLS;
}

static void open_symbol(Assembler *a, Scope scope, const char *name, const char *at) {
    close_symbol(a);
    if (!amdil_add_name(a->arena, &a->symbols, name, 0))
        amdil_fail_at(&a->parser.scanner, at, "'%s' is defined twice", name);
    a->scope = scope;
    a->symbol_at = at;
}

static void open_entry(Assembler *a, const char *name, bool is_local, const char *at) {
    open_symbol(a, IN_ENTRY, name, at);
    align_text(a, AMDIL_ENTRY_ALIGNMENT, at);
    a->code = (Code){.start = a->object->text.count};
    a->header = (Header){0};
    VECTOR_PUSH(a->arena, a->object->entries,
                (AmdilEntry){.name = name, .offset = a->code.start, .is_local = is_local});
}

/* Code outside any .kernel makes one, so that a short program needs no directives. */
static void require_entry(Assembler *a, const char *name, const char *at) {
    if (a->scope == IN_DATA)
        amdil_fail_at(&a->parser.scanner, at, "an .object holds only data; close it with .end");
    if (a->scope == OUTSIDE_SYMBOLS)
        open_entry(a, name, false, at);
}

static void parse_label(Assembler *a) {
    Scanner *s = &a->parser.scanner;
    const char *at = amdil_peek(s);
    const char *name = amdil_scan_name(s);
    amdil_expect(s, ":");
    if (a->scope == IN_DATA &&
        strcmp(name, a->object->data.items[a->object->data.count - 1].name) == 0)
        return;
    require_entry(a, name, at);
    amdil_define_label(a, name, at);
}

/*===--- Directives ---===*/

static void parse_cpu(Assembler *a, const char *at) {
    Scanner *s = &a->parser.scanner;
    const char *name_at = amdil_peek(s);
    const char *name = amdil_scan_name(s);
    const AmdilChip *chip = amdil_find_chip(name);
    if (!chip)
        amdil_fail_at(s, name_at, "unknown chip '%s'", name);
    if (chip != a->parser.chip && a->options.chip)
        amdil_fail_at(s, name_at, "the text is for %s, but %s was asked for", chip->name,
                      a->options.chip->name);
    if (chip != a->parser.chip && a->object->entries.count)
        amdil_fail_at(s, at, ".cpu must come before the first kernel");
    a->parser.chip = a->object->chip = chip;
}

static void parse_unmarked(Assembler *a, const char *at) {
    if (a->object->entries.count)
        amdil_fail_at(&a->parser.scanner, at, ".unmarked must come before the first kernel");
    a->object->is_unmarked = true;
}

static void parse_runs_in_parts(Assembler *a, const char *at) {
    (void)at;
    a->object->runs_in_parts = true;
}

static void parse_kernel(Assembler *a, const char *at) {
    const char *name = amdil_scan_name(&a->parser.scanner);
    open_entry(a, name, amdil_take_word(&a->parser.scanner, ", local"), at);
}

static void parse_object(Assembler *a, const char *at) {
    AmdilData data = {.name = amdil_scan_name(&a->parser.scanner)};
    data.is_global = amdil_take_word(&a->parser.scanner, ", global");
    open_symbol(a, IN_DATA, data.name, at);
    data.offset = a->object->text.count;
    VECTOR_PUSH(a->arena, a->object->data, data);
}

static void parse_end(Assembler *a, const char *at) {
    if (a->scope == OUTSIDE_SYMBOLS)
        amdil_fail_at(&a->parser.scanner, at, "no .kernel or .object is open");
    close_symbol(a);
}

static void parse_bytes(Assembler *a, const char *at) {
    amdil_close_clause(a);
    do {
        uint8_t byte = amdil_scan_integer(&a->parser.scanner, INT8_MIN, UINT8_MAX, "a byte");
        *amdil_grow_text(a, 1, at) = byte;
    } while (amdil_take(&a->parser.scanner, ","));
}

static void emit_words(Assembler *a, uint64_t count, uint32_t word, const char *at) {
    amdil_close_clause(a);
    uint8_t *to = amdil_grow_text(a, count * sizeof word, at);
    for (uint64_t i = 0; word && i < count; i++)
        memcpy(to + (i * sizeof word), &word, sizeof word);
}

static void parse_words(Assembler *a, const char *at) {
    do
        emit_words(a, 1, amdil_scan_number(&a->parser.scanner).bits, at);
    while (amdil_take(&a->parser.scanner, ","));
}

static void parse_fill(Assembler *a, const char *at) {
    uint64_t count = amdil_scan_integer(&a->parser.scanner, 0, UINT32_MAX, "a count of words");
    amdil_expect(&a->parser.scanner, ",");
    emit_words(a, count, amdil_scan_number(&a->parser.scanner).bits, at);
}

static void parse_raw(Assembler *a, const char *at) {
    require_entry(a, "main", at);
    amdil_assemble_raw(a, at);
}

static void parse_relocation(Assembler *a, const char *at) {
    Scanner *s = &a->parser.scanner;
    AmdilRelocation relocation = {.offset = amdil_scan_integer(s, 0, UINT32_MAX, "an offset")};
    amdil_expect(s, ",");
    relocation.symbol = amdil_scan_name(s);
    VECTOR_PUSH(a->arena, a->object->relocations, relocation);
    VECTOR_PUSH(a->arena, a->relocation_sources, at);
}

static void parse_file(Assembler *a, const char *at) {
    Scanner *s = &a->parser.scanner;
    AmdilLines *lines = &a->object->lines;
    uint32_t number = lines->files.count + 1;
    if (amdil_scan_integer(s, 0, UINT32_MAX, "a file's number") != number)
        amdil_fail_at(s, at, "files are numbered in order, and this is number %u", number);
    const char *name_at = amdil_peek(s), *name = amdil_scan_string(s);
    if (!*name || amdil_add_file(a->arena, lines, name) != number)
        amdil_fail_at(s, name_at, "each file needs a name of its own");
}

AmdilSourceLine amdil_parse_source_line(Assembler *a, const char *at) {
    Scanner *s = &a->parser.scanner;
    AmdilLines *lines = &a->object->lines;
    AmdilSourceLine source = {.file = amdil_scan_integer(s, 0, UINT32_MAX, "a file's number")};
    source.line = amdil_scan_integer(s, 0, UINT32_MAX, "a line's number");
    if (source.line && (!source.file || source.file > lines->files.count))
        amdil_fail_at(s, at, "no .file has the number %u", source.file);
    return source;
}

static void parse_source_line(Assembler *a, const char *at) {
    AmdilSourceLine source = amdil_parse_source_line(a, at);
    require_entry(a, "main", at);
    /* The members of an unfinished group are not in .text yet. */
    amdil_add_line(a->arena, &a->object->lines,
                   a->object->text.count + a->code.group.length * SLOT_BYTES, source);
}

static const struct {
    const char *name;
    void (*parse)(Assembler *, const char *at);
} directives[] = {
    {"CPU", parse_cpu},
    {"KERNEL", parse_kernel},
    {"OBJECT", parse_object},
    {"END", parse_end},
    {"BYTE", parse_bytes},
    {"LONG", parse_words},
    {"FILL", parse_fill},
    {"RAW", parse_raw},
    {"RELOC", parse_relocation},
    {"FILE", parse_file},
    {"LOC", parse_source_line},
    {"UNMARKED", parse_unmarked},
    {"RUNS_IN_PARTS", parse_runs_in_parts},
};

/* Whether it is one of the GNU assembler's that a preprocessor can stand in for. */
static bool is_preprocessing(const char *directive) {
    static const char *const names[] = {"SET", "EQU", "MACRO", "INCLUDE", "IF", "IFDEF", "IFNDEF"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(directive, names[i]) == 0)
            return true;
    return false;
}

static void parse_directive(Assembler *a, const char *at) {
    Scanner *s = &a->parser.scanner;
    Word word = amdil_scan_word(s);
    for (size_t i = 0; i < COUNT_OF(directives); i++) {
        if (strcmp(word.text, directives[i].name) == 0) {
            directives[i].parse(a, at);
            return;
        }
    }
    int length = (int)(s->next - at);
    if (is_preprocessing(word.text))
        amdil_fail_at(s, at,
                      "there is no %.*s; use the C preprocessor: clang -E -P -x assembler-with-cpp",
                      length, at);
    if (!amdil_assemble_header_directive(a, word.text, at))
        amdil_fail_at(s, at, "unknown directive '%.*s'", length, at);
    if (a->scope != IN_ENTRY)
        amdil_fail_at(s, at, "%.*s belongs after .kernel", length, at);
}

/*===--- The file ---===*/

static void parse_statement(Assembler *a) {
    Scanner *s = &a->parser.scanner;
    const char *at = amdil_peek(s);
    if (a->is_amd_dump && amdil_read_dump_line(a))
        return;
    if (amdil_at_label(s)) {
        parse_label(a);
        return;
    }
    if (amdil_take(s, ".")) {
        parse_directive(a, at);
    } else {
        bool is_bare = a->scope == OUTSIDE_SYMBOLS;
        require_entry(a, "main", at);
        if (a->code.context == IN_CF_PROGRAM && is_digit(*at))
            amdil_assemble_amd_program(a, is_bare);
        else
            amdil_assemble_code_statement(a);
    }
    if (!amdil_at_line_end(s))
        amdil_fail_at(s, s->next, "expected the end of the line");
}

/* An object stores the configuration of all its entries as one list. */
static bool config_survives_storage(Assembler *a) {
    const AmdilObject *object = a->object;
    VECTOR(AmdilConfigWord) words = {0};
    AmdilObject stored = {0};
    FOR_EACH_ITEM(entry, object->entries) {
        VECTOR_PUSH(a->arena, stored.entries, *entry);
        for (uint32_t w = 0; w < entry->config_count && !entry->further; w++)
            VECTOR_PUSH(a->arena, words, entry->config[w]);
    }
    bool survives = amdil_share_config(&stored, words.items, words.count);
    for (uint32_t i = 0; survives && i < stored.entries.count; i++)
        survives = stored.entries.items[i].config_count == object->entries.items[i].config_count;
    return survives;
}

static void check_object(Assembler *a) {
    Scanner *s = &a->parser.scanner;
    for (uint32_t i = 0; i < a->object->relocations.count; i++)
        if (a->object->relocations.items[i].offset + sizeof(uint32_t) > a->object->text.count)
            amdil_fail_at(s, a->relocation_sources.items[i], "the offset lies outside the code");
    if (!config_survives_storage(a))
        amdil_fail_at(s, a->symbol_at,
                      "kernels must have equally many .config words, unless each has one that sets "
                      "its GPRs and has it first");
}

const char *amdil_parse_object(Arena *arena, const char *text, size_t size,
                               AmdilAssemblyOptions options, AmdilObject *object) {
    *object = (AmdilObject){.chip = options.chip ? options.chip : amdil_default_chip()};
    Assembler *a = ARENA_NEW(arena, Assembler, 1);
    a->arena = a->parser.scanner.arena = arena;
    a->options = options;
    a->object = object;
    a->parser.chip = object->chip;
    a->parser.scanner.file_name = options.file_name ? options.file_name : "<input>";
    if (setjmp(a->parser.scanner.on_error)) {
        const Scanner *s = &a->parser.scanner;
        if (a->options.error_place)
            *a->options.error_place = (AmdilErrorPlace){s->error_offset, s->cause};
        return s->error;
    }

    amdil_open_scanner(&a->parser.scanner, text, size);
    amdil_index_mnemonics(&a->parser);
    a->is_amd_dump = amdil_is_amd_dump(a->parser.scanner.text);
    while (amdil_next_statement(&a->parser.scanner))
        parse_statement(a);
    close_symbol(a);
    check_object(a);
    return NULL;
}

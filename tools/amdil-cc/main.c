/* amdil-cc: libamdil from the command line (docs/amdil-cc.md). */
#include "Support/encoding.h"
#include "Support/file.h"
#include "Support/text.h"
#include "Support/words.h"
#include "amdil/amdil.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char usage[] =
    "usage: amdil-cc [options] FILE...\n"
    "\n"
    "Compiles and links programs for AMD's TeraScale GPUs. A file's suffix gives its language:\n"
    "  .cl OpenCL C    .ll .bc .spir LLVM IR or SPIR    .spv SPIR-V    .il AMD IL\n"
    "  .s .isa .vsh .psh assembly    .o object    .bin .cal Catalyst binary or CAL image\n"
    "\n"
    "Output (an object unless one of these says otherwise):\n"
    "  -o FILE          where to write, or - for standard output; the default is the first\n"
    "                   input's name with a new suffix, in the current directory\n"
    "  -E               preprocessed OpenCL C, on standard output\n"
    "  -fsyntax-only    nothing: only check the source\n"
    "  -S               assembly; with -masm=amd, in the syntax of AMD's manuals\n"
    "  -mattr=+il       AMD IL\n"
    "  -emit-llvm       optimised LLVM bitcode, or text with -S\n"
    "  -emit-unit       bitcode that is neither linked nor optimised, to link later\n"
    "  -emit-r600       bitcode for upstream's llc -march=r600, with libclc alone\n"
    "\n"
    "Options:\n"
    "  -mcpu=NAME       the processor (default cypress)\n"
    "  -x LANGUAGE      cl, ir, spirv, il, assembler or object, for the files that follow;\n"
    "                   the file - is standard input, OpenCL C by default\n"
    "  -bare-code       the object is only the bytes of a program, for the chip of -mcpu\n"
    "  -O0 -O1 -O2 -O3  how much to optimise (default -O2)\n"
    "  -D NAME[=VALUE]  define a macro; -U NAME undefines one\n"
    "  -I DIRECTORY     search for headers there\n"
    "  -include FILE    read that header first\n"
    "  -g               keep source lines, for errors, faults, profiles and llvm-objdump -S\n"
    "  -w -Werror -W... clang's warning options\n"
    "  -cl-...          OpenCL's build options, such as -cl-fast-relaxed-math\n"
    "  -Rpass-analysis  report each kernel's groups, slot use, registers and occupancy,\n"
    "                   and the lines that spill, wait, or use memory slowly\n"
    "  -save-temps      also write the .i, .bc and .s stages, in the current directory\n"
    "  @FILE            read more options from there\n"
    "  -in-process      compile in this process, for a debugger, and not in a worker process\n"
    "  -isolate         use a worker process even for assembly or an object\n"
    "  --help --version\n";

typedef struct {
    const char *name;
    AmdilLanguage language;
} LanguageName;

enum { MAX_OPTION_FILES = 256 }; /* One may name itself. */

static const LanguageName language_names[] = {
    {"cl", AMDIL_LANGUAGE_OPENCL_C},  {"ll", AMDIL_LANGUAGE_LLVM},
    {"bc", AMDIL_LANGUAGE_LLVM},      {"ir", AMDIL_LANGUAGE_LLVM},
    {"spir", AMDIL_LANGUAGE_LLVM},    {"il", AMDIL_LANGUAGE_IL},
    {"s", AMDIL_LANGUAGE_ASSEMBLY},   {"assembler", AMDIL_LANGUAGE_ASSEMBLY},
    {"vsh", AMDIL_LANGUAGE_ASSEMBLY}, {"psh", AMDIL_LANGUAGE_ASSEMBLY},
    {"o", AMDIL_LANGUAGE_OBJECT},     {"object", AMDIL_LANGUAGE_OBJECT},
    {"spv", AMDIL_LANGUAGE_SPIRV},    {"spirv", AMDIL_LANGUAGE_SPIRV},
    {"i", AMDIL_LANGUAGE_OPENCL_C},   {"bin", AMDIL_LANGUAGE_OBJECT},
    {"cal", AMDIL_LANGUAGE_OBJECT},   {"isa", AMDIL_LANGUAGE_ASSEMBLY},
};

static const char *const output_suffixes[] = {
    [AMDIL_OUTPUT_OBJECT] = "o",        [AMDIL_OUTPUT_ASSEMBLY] = "s",
    [AMDIL_OUTPUT_IL] = "il",           [AMDIL_OUTPUT_UNIT] = "bc",
    [AMDIL_OUTPUT_BITCODE] = "bc",      [AMDIL_OUTPUT_LLVM_TEXT] = "ll",
    [AMDIL_OUTPUT_R600_BITCODE] = "bc", [AMDIL_OUTPUT_PREPROCESSED] = "i",
};

typedef struct {
    Arena arena;
    VECTOR(AmdilFile) inputs;
    Strings words, arguments; /* The command line, and the part of it that libamdil reads. */
    uint32_t option_files;
    const LanguageName *language; /* From -x. */
    const char *cpu, *output_path;
    AmdilOutput output;
    bool wants_text, reads_stdin, preprocesses, only_checks, saves_stages;
} Command;

__attribute__((format(printf, 1, 2))) static _Noreturn void fail(const char *format, ...) {
    va_list args;
    va_start(args, format);
    fputs("amdil-cc: error: ", stderr);
    vfprintf(stderr, format, args);
    fputc('\n', stderr);
    va_end(args);
    exit(1);
}

static const LanguageName *find_language(const char *name) {
    for (size_t i = 0; i < COUNT_OF(language_names); i++)
        if (strcasecmp(name, language_names[i].name) == 0)
            return &language_names[i];
    return NULL;
}

/* Where the last dot of the file's own name is, or else its end. */
static const char *suffix_of(const char *path) {
    const char *dot = strrchr(basename(path), '.');
    return dot ? dot : path + strlen(path);
}

static void add_input(Command *command, const char *path) {
    bool is_stdin = strcmp(path, "-") == 0;
    const char *suffix = is_stdin ? ".cl" : suffix_of(path);
    const LanguageName *language =
        command->language ? command->language : find_language(suffix + (*suffix == '.'));
    if (!language)
        fail("the suffix of '%s' names no language; give one with -x", path);
    AmdilFile file = {.name = is_stdin ? "<stdin>" : path, .language = language->language};
    const char *error =
        read_file(&command->arena, path, AMDIL_MAX_INPUT_BYTES, &file.data, &file.size);
    if (error)
        fail("%s", error);
    command->reads_stdin |= is_stdin;
    VECTOR_PUSH(&command->arena, command->inputs, file);
}

static void read_with_value(Command *command, char letter, const char *value) {
    if (letter == 'o') {
        command->output_path = value;
    } else if (letter == 'x') {
        command->language = find_language(value);
        if (!command->language)
            fail("unknown language '%s'", value);
    } else {
        VECTOR_PUSH(&command->arena, command->arguments,
                    arena_printf(&command->arena, "-%c", letter));
        VECTOR_PUSH(&command->arena, command->arguments, value);
    }
}

static _Noreturn void print_and_exit(const char *text) {
    exit(fputs(text, stdout) < 0 || fflush(stdout));
}

static void read_flag(Command *command, const char *word) {
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0)
        print_and_exit(usage);
    else if (strcmp(word, "--version") == 0)
        print_and_exit(arena_printf(&command->arena, "amdil-cc %s\n", amdil_version()));
    else if (strncmp(word, "-mcpu=", strlen("-mcpu=")) == 0)
        command->cpu = word + strlen("-mcpu=");
    else if (strcmp(word, "-S") == 0)
        command->wants_text = true;
    else if (strcmp(word, "-E") == 0)
        command->preprocesses = true;
    else if (strcmp(word, "-fsyntax-only") == 0)
        command->only_checks = true;
    else if (strcmp(word, "-save-temps") == 0)
        command->saves_stages = true;
    else if (strcmp(word, "-mattr=+il") == 0)
        command->output = AMDIL_OUTPUT_IL;
    else if (strcmp(word, "-emit-llvm") == 0)
        command->output = AMDIL_OUTPUT_BITCODE;
    else if (strcmp(word, "-emit-unit") == 0)
        command->output = AMDIL_OUTPUT_UNIT;
    else if (strcmp(word, "-emit-r600") == 0)
        command->output = AMDIL_OUTPUT_R600_BITCODE;
    else if (strcmp(word, "-c") != 0)
        VECTOR_PUSH(&command->arena, command->arguments, word);
}

static Strings read_option_file(Command *command, const char *path) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    if (++command->option_files > MAX_OPTION_FILES)
        fail("more than %d files of options, at '%s'", MAX_OPTION_FILES, path);
    const void *data;
    size_t size;
    const char *error = read_file(&command->arena, path, AMDIL_MAX_INPUT_BYTES, &data, &size);
    if (error)
        fail("%s", error);
    if (wide_encoding(data, size))
        fail("%s " WIDE_TEXT_ERROR, path, wide_encoding(data, size));
    const char *text = data;
    if (strlen(text) != size)
        fail("%s has a zero byte, so it is no file of options", path);
    text += starts_with(text, byte_order_mark) ? strlen(byte_order_mark) : 0;
    char quote;
    Strings words = split_words(&command->arena, text, &quote);
    if (quote)
        fail("%s lacks a closing %c", path, quote);
    return words;
}

static void add_word(Command *command, const char *word) {
    if (word[0] != '@' || !word[1]) {
        VECTOR_PUSH(&command->arena, command->words, word);
        return;
    }
    Strings words = read_option_file(command, word + 1);
    for (uint32_t i = 0; i < words.count; i++)
        add_word(command, words.items[i]);
}

static void add_header(Command *command, const char *path) {
    if (!path)
        fail("'-include' needs a value");
    VECTOR_PUSH(&command->arena, command->arguments, "-include");
    VECTOR_PUSH(&command->arena, command->arguments, path);
}

static void read_command(Command *command, char **given) {
    while (*given)
        add_word(command, *given++);
    VECTOR_PUSH(&command->arena, command->words, NULL);
    const char **words = command->words.items;
    for (const char *word; (word = *words++);) {
        if (word[0] != '-' || !word[1])
            add_input(command, word);
        else if (strcmp(word, "-include") == 0)
            add_header(command, *words++);
        else if (!strchr("oxDUI", word[1]))
            read_flag(command, word);
        else if (word[2] || *words)
            read_with_value(command, word[1], word[2] ? word + 2 : *words++);
        else
            fail("'%s' needs a value", word);
    }
    if (command->inputs.count == 0)
        fail("no input files; see amdil-cc --help");
}

static bool is_machine_code(const Command *command) {
    AmdilLanguage language = command->inputs.items[0].language;
    return language == AMDIL_LANGUAGE_ASSEMBLY || language == AMDIL_LANGUAGE_OBJECT;
}

static void choose_output(Command *command) {
    if (command->preprocesses)
        command->output = AMDIL_OUTPUT_PREPROCESSED;
    else if (command->only_checks)
        command->output = is_machine_code(command) ? AMDIL_OUTPUT_OBJECT : AMDIL_OUTPUT_UNIT;
    else if (command->wants_text && command->output == AMDIL_OUTPUT_OBJECT)
        command->output = AMDIL_OUTPUT_ASSEMBLY;
    else if (command->wants_text && command->output == AMDIL_OUTPUT_BITCODE)
        command->output = AMDIL_OUTPUT_LLVM_TEXT;
    else if (command->wants_text && command->output != AMDIL_OUTPUT_IL)
        fail("-emit-unit and -emit-r600 give only bitcode, so -S does not apply");
}

static const char *path_after(Command *command, const AmdilFile *input, AmdilOutput output) {
    const char *stem = strcmp(input->name, "<stdin>") == 0 ? "stdin" : basename(input->name);
    return arena_printf(&command->arena, "%s%.*s.%s", *stem == '-' ? "./" : "",
                        (int)(suffix_of(stem) - stem), stem, output_suffixes[output]);
}

/* Disassembly is for reading, and its default name is likely that of the object's source. */
static const char *choose_output_path(Command *command) {
    const AmdilFile *first = &command->inputs.items[0];
    if (command->output_path)
        return command->output_path;
    if (command->reads_stdin || command->preprocesses ||
        (first->language == AMDIL_LANGUAGE_OBJECT && command->wants_text))
        return "-";
    return path_after(command, first, command->output);
}

static bool is_an_input(const Command *command, const char *path) {
    struct stat input, output;
    if (stat(path, &output) || !S_ISREG(output.st_mode))
        return false;
    for (uint32_t i = 0; i < command->inputs.count; i++)
        if (stat(command->inputs.items[i].name, &input) == 0 && input.st_dev == output.st_dev &&
            input.st_ino == output.st_ino)
            return true;
    return false;
}

/* Writes the result to `path`, unless that is null. */
static bool compile(Command *command, const AmdilJob *job, const char *path, bool shows_log) {
    const AmdilResult *result = amdil_compile(job);
    if (shows_log)
        fputs(result->log, stderr);
    bool passed = result->status == AMDIL_OK;
    const char *error =
        passed && path ? write_file(&command->arena, path, result->data, result->size) : NULL;
    amdil_free_result(result);
    if (error)
        fail("%s", error);
    return passed;
}

/* A stage that fails says nothing, as the compilation itself will. */
static void save_stage(Command *command, AmdilJob job, AmdilOutput stage) {
    const char *path = path_after(command, job.inputs, stage);
    job.output = stage;
    if (!is_an_input(command, path))
        compile(command, &job, path, false);
}

static void save_stages(Command *command, AmdilJob job) {
    AmdilJob single = job;
    single.input_count = 1;
    for (; single.inputs < job.inputs + job.input_count; single.inputs++)
        if (single.inputs->language == AMDIL_LANGUAGE_OPENCL_C)
            save_stage(command, single, AMDIL_OUTPUT_PREPROCESSED);
    bool has_code = job.output == AMDIL_OUTPUT_OBJECT || job.output == AMDIL_OUTPUT_ASSEMBLY;
    if (has_code || job.output == AMDIL_OUTPUT_IL)
        save_stage(command, job, AMDIL_OUTPUT_BITCODE);
    if (job.output == AMDIL_OUTPUT_OBJECT)
        save_stage(command, job, AMDIL_OUTPUT_ASSEMBLY);
}

int main(int argc, char **argv) {
    static Command command;
    if (setjmp(command.arena.on_failure))
        fail("out of memory");
    read_command(&command, argv + (argc > 0));
    choose_output(&command);
    const char *path = command.only_checks ? NULL : choose_output_path(&command);
    if (path && is_an_input(&command, path))
        fail("the output would replace the input '%s'; name another with -o", path);

    AmdilJob job = {
        .inputs = command.inputs.items,
        .input_count = command.inputs.count,
        .cpu = command.cpu,
        .arguments = command.arguments.items,
        .argument_count = command.arguments.count,
        .output = command.output,
    };
    if (command.saves_stages && !is_machine_code(&command))
        save_stages(&command, job);
    bool passed = compile(&command, &job, path, true);
    arena_free(&command.arena);
    return !passed;
}

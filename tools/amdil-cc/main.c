/* amdil-cc: libamdil from the command line (docs/amdil-cc.md). */
#include "Support/arena.h"
#include "Support/file.h"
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
    "  .s assembly     .o object\n"
    "\n"
    "Output (an object unless one of these says otherwise):\n"
    "  -o FILE          where to write, or - for standard output; the default is the first\n"
    "                   input's name with a new suffix, in the current directory\n"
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
    "  -O0 -O1 -O2 -O3  how much to optimise (default -O2)\n"
    "  -D NAME[=VALUE]  define a macro; -U NAME undefines one\n"
    "  -I DIRECTORY     search for headers there\n"
    "  -g               keep source lines, for errors, faults, profiles and llvm-objdump -S\n"
    "  -w -Werror -W... clang's warning options\n"
    "  -cl-...          OpenCL's build options, such as -cl-fast-relaxed-math\n"
    "  -Rpass-analysis  report each kernel's groups, slot use, registers and occupancy,\n"
    "                   and the lines that spill, wait, or use memory slowly\n"
    "  -in-process      compile in this process, for a debugger, and not in a worker process\n"
    "  -isolate         use a worker process even for assembly or an object\n"
    "  --help --version\n";

typedef struct {
    const char *name;
    AmdilLanguage language;
} LanguageName;

static const LanguageName language_names[] = {
    {"cl", AMDIL_LANGUAGE_OPENCL_C},  {"ll", AMDIL_LANGUAGE_LLVM},
    {"bc", AMDIL_LANGUAGE_LLVM},      {"ir", AMDIL_LANGUAGE_LLVM},
    {"spir", AMDIL_LANGUAGE_LLVM},    {"il", AMDIL_LANGUAGE_IL},
    {"s", AMDIL_LANGUAGE_ASSEMBLY},   {"assembler", AMDIL_LANGUAGE_ASSEMBLY},
    {"vsh", AMDIL_LANGUAGE_ASSEMBLY}, {"psh", AMDIL_LANGUAGE_ASSEMBLY},
    {"o", AMDIL_LANGUAGE_OBJECT},     {"object", AMDIL_LANGUAGE_OBJECT},
    {"spv", AMDIL_LANGUAGE_SPIRV},    {"spirv", AMDIL_LANGUAGE_SPIRV},
};

static const char *const output_suffixes[] = {
    [AMDIL_OUTPUT_OBJECT] = "o",        [AMDIL_OUTPUT_ASSEMBLY] = "s",
    [AMDIL_OUTPUT_IL] = "il",           [AMDIL_OUTPUT_UNIT] = "bc",
    [AMDIL_OUTPUT_BITCODE] = "bc",      [AMDIL_OUTPUT_LLVM_TEXT] = "ll",
    [AMDIL_OUTPUT_R600_BITCODE] = "bc",
};

typedef struct {
    Arena arena;
    VECTOR(AmdilFile) inputs;
    VECTOR(const char *) arguments;
    const LanguageName *language; /* From -x. */
    const char *cpu, *output_path;
    AmdilOutput output;
    bool wants_text, reads_stdin;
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

static void read_command(Command *command, char **words) {
    for (const char *word; (word = *words++);) {
        if (word[0] != '-' || !word[1])
            add_input(command, word);
        else if (!strchr("oxDUI", word[1]))
            read_flag(command, word);
        else if (word[2] || *words)
            read_with_value(command, word[1], word[2] ? word + 2 : *words++);
        else
            fail("'%s' needs a value", word);
    }
    if (command->inputs.count == 0)
        fail("no input files; see amdil-cc --help");
    if (command->wants_text && command->output == AMDIL_OUTPUT_OBJECT)
        command->output = AMDIL_OUTPUT_ASSEMBLY;
    else if (command->wants_text && command->output == AMDIL_OUTPUT_BITCODE)
        command->output = AMDIL_OUTPUT_LLVM_TEXT;
    else if (command->wants_text && command->output != AMDIL_OUTPUT_IL)
        fail("-emit-unit and -emit-r600 give only bitcode, so -S does not apply");
}

/* Disassembly is for reading, and its default name is likely that of the object's source. */
static const char *choose_output_path(Command *command) {
    const AmdilFile *first = &command->inputs.items[0];
    if (command->output_path)
        return command->output_path;
    if (command->reads_stdin || (first->language == AMDIL_LANGUAGE_OBJECT && command->wants_text))
        return "-";
    const char *stem = basename(first->name);
    return arena_printf(&command->arena, "%s%.*s.%s", *stem == '-' ? "./" : "",
                        (int)(suffix_of(stem) - stem), stem, output_suffixes[command->output]);
}

static void protect_inputs(const Command *command, const char *output_path) {
    struct stat input, output;
    if (stat(output_path, &output) || !S_ISREG(output.st_mode))
        return;
    for (uint32_t i = 0; i < command->inputs.count; i++)
        if (stat(command->inputs.items[i].name, &input) == 0 && input.st_dev == output.st_dev &&
            input.st_ino == output.st_ino)
            fail("the output would replace the input '%s'; name another with -o", output_path);
}

int main(int argc, char **argv) {
    static Command command;
    if (setjmp(command.arena.on_failure))
        fail("out of memory");
    read_command(&command, argv + (argc > 0));
    const char *path = choose_output_path(&command);
    protect_inputs(&command, path);

    const AmdilResult *result = amdil_compile(&(AmdilJob){
        .inputs = command.inputs.items,
        .input_count = command.inputs.count,
        .cpu = command.cpu,
        .arguments = command.arguments.items,
        .argument_count = command.arguments.count,
        .output = command.output,
    });
    fputs(result->log, stderr);
    bool failed = result->status != AMDIL_OK;
    const char *error =
        failed ? NULL : write_file(&command.arena, path, result->data, result->size);
    amdil_free_result(result);
    if (error)
        fail("%s", error);
    arena_free(&command.arena);
    return failed;
}

/* Reads a job's options. Only those listed here reach clang, which has others that print, write
 * files or load plug-ins. */
#include "Job/job.h"
#include "Support/text.h"

#include <sys/param.h>

static const char *const passed_to_clang[] = {
    "-w",
    "-cl-std=CL1.0",
    "-cl-std=CL1.1",
    "-cl-std=CL1.2",
    "-cl-std=CL3.0",
    "-cl-single-precision-constant",
    "-cl-fp32-correctly-rounded-divide-sqrt",
    "-cl-mad-enable",
    "-cl-no-signed-zeros",
    "-cl-unsafe-math-optimizations",
    "-cl-finite-math-only",
    "-cl-fast-relaxed-math",
};

/* They ask for what we always do, or for what the job's input and output already say. */
static const char *const without_effect[] = {
    "-cl-denorms-are-zero",        "-cl-kernel-arg-info",  "-cl-strict-aliasing",
    "-cl-uniform-work-group-size", "-cl-no-signed-zeroes", "-create-library",
    "-enable-link-options",        "-spir-std=1.2",        "-cl-no-subgroup-ifp",
};

/* The beginnings of AMD's options that choose what a binary holds, which files a build leaves, or
 * between workings of AMD's own compiler. */
static const char *const amd_options[] = {
    "-fbin-",     "-fno-bin-", "-save-temps", "-fper-pointer-uav", "-fno-per-pointer-uav",
    "-fno-alias", "-legacy",   NULL};

static bool is_listed(const char *word, const char *const *list, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(word, list[i]) == 0)
            return true;
    return false;
}

bool has_string(Strings strings, const char *string) {
    return is_listed(string, strings.items, strings.count);
}

static void pass_to_clang(Compilation *compilation, const char *word) {
    VECTOR_PUSH(&compilation->arena, compilation->options.for_clang, word);
}

static void read_with_value(Compilation *compilation, char letter, const char *value) {
    if (letter != 'x') {
        pass_to_clang(compilation, arena_printf(&compilation->arena, "-%c", letter));
        pass_to_clang(compilation, value);
    } else if (strcmp(value, "spir") != 0) {
        refuse(compilation, AMDIL_ERROR_OPTIONS, "unknown option '-x %s'", value);
    }
}

/* With this option clang keeps the source's lines, though not for the object. */
static void ask_for_remarks(Compilation *compilation) {
    compilation->options.wants_remarks = true;
    pass_to_clang(compilation, "-Rpass-analysis=amdil");
}

static void read_flag(Compilation *compilation, const char *word) {
    Options *options = &compilation->options;
    if (strlen(word) == 3 && starts_with(word, "-O") && word[2] >= '0' && word[2] <= '5')
        options->level = MIN(word[2] - '0', 3);
    else if (strcmp(word, "-cl-opt-disable") == 0)
        options->level = 0;
    else if (strcmp(word, "-g") == 0)
        pass_to_clang(compilation, "-debug-info-kind=line-tables-only");
    else if (strcmp(word, "-Rpass-analysis") == 0 || starts_with(word, "-Rpass-analysis=amdil"))
        ask_for_remarks(compilation);
    else if (strcmp(word, "-masm=amd") == 0)
        options->wants_amd_syntax = true;
    else if (strcmp(word, "-bare-code") == 0)
        options->has_bare_code = true;
    else if (strcmp(word, "-in-process") == 0)
        options->isolation = ISOLATE_NEVER;
    else if (strcmp(word, "-isolate") == 0)
        options->isolation = ISOLATE_ALWAYS;
    else if (starts_with(word, "-W") || is_listed(word, passed_to_clang, COUNT_OF(passed_to_clang)))
        pass_to_clang(compilation, word);
    else if (starts_with(word, "-cl-std="))
        refuse(compilation, AMDIL_ERROR_OPTIONS,
               "'%s': the versions are CL1.0, CL1.1, CL1.2 and CL3.0", word);
    else if (!is_listed(word, without_effect, COUNT_OF(without_effect)) &&
             !starts_with_any(word, amd_options))
        refuse(compilation, AMDIL_ERROR_OPTIONS, "unknown option '%s'", word);
}

void parse_options(Compilation *compilation) {
    const AmdilJob *job = compilation->job;
    compilation->options = (Options){.level = 2};
    char quote;
    Strings words = split_words(&compilation->arena, job->options ? job->options : "", &quote);
    if (quote)
        refuse(compilation, AMDIL_ERROR_OPTIONS, "the options lack a closing %c", quote);
    for (size_t i = 0; i < job->argument_count; i++) {
        if (!job->arguments || !job->arguments[i])
            refuse(compilation, AMDIL_ERROR_JOB, "argument %zu is null", i);
        VECTOR_PUSH(&compilation->arena, words, job->arguments[i]);
    }

    for (uint32_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        if (strcmp(word, "-include") == 0) {
            if (++i == words.count)
                refuse(compilation, AMDIL_ERROR_OPTIONS, "'%s' needs a value", word);
            pass_to_clang(compilation, word);
            pass_to_clang(compilation, words.items[i]);
            continue;
        }
        if (word[0] != '-' || !word[1] || !strchr("DUIx", word[1]))
            read_flag(compilation, word);
        else if (word[2] || ++i < words.count)
            read_with_value(compilation, word[1], word[2] ? word + 2 : words.items[i]);
        else
            refuse(compilation, AMDIL_ERROR_OPTIONS, "'%s' needs a value", word);
    }
}

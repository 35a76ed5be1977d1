/* Turns OpenCL C into a module, telling clang about the device. */
#include "Compiler/compilation.h"
#include "Support/embed.h"
#include "Support/text.h"

#include <llvm-c/Core.h>
#include <stdlib.h>
#include <string.h>

EMBED_FILE(amdil_base_header, AMDIL_BASE_HEADER);
EMBED_FILE(amdil_prelude, AMDIL_PRELUDE);

#define SYSTEM_DIRECTORY "/<amdil>"

/* -finclude-default-header would prefer a file of that name in the working directory. */
static const char prelude_name[] = SYSTEM_DIRECTORY "/prelude.h";

enum { OWN_FILES = 3 }; /* The source, the base header and the prelude. */

static const char *const fixed_arguments[] = {
    "-triple",
    "r600--",
    "-x",
    "cl",
    "-cl-std=CL1.2",
    "-include",
    prelude_name,
    "-fdeclare-opencl-builtins",
    "-nostdsysteminc",
    "-nobuiltininc",
    "-isystem",
    SYSTEM_DIRECTORY,
    "-cl-kernel-arg-info",
    "-cl-uniform-work-group-size",
    "-fno-builtin",
    "-D__IMAGE_SUPPORT__=1",
    "-D__GPU__=1",
    "-D__OPENCL_VERSION__=300",
    "-disable-pragma-debug-crash",
    "-ferror-limit",
    "20",
    "-fdebug-compilation-dir=.",
    /* No pass runs. This gives alias information, and a body to each `inline` function. */
    "-O2",
    /* Compilers of OpenCL 1.2's day only warned about these, and programs rely on it. */
    "-Wno-error=incompatible-pointer-types",
    "-Wno-error=int-conversion",
    "-Wno-error=implicit-int",
};

/* clang defines the macro of an extension that it knows, and ignores the others. */
static void add_extensions(Compilation *compilation, Strings *arguments) {
    Arena *arena = &compilation->arena;
    bool has_only_libclc = compilation->job->output == AMDIL_OUTPUT_R600_BITCODE;
    bool has_doubles = compilation->chip->has_fp64 && !has_only_libclc;
    const char *list = extensions(has_doubles);
    VECTOR_PUSH(arena, *arguments, "-cl-ext=-all,+__opencl_c_images,+__opencl_c_3d_image_writes");
    if (has_doubles)
        VECTOR_PUSH(arena, *arguments, "-cl-ext=+__opencl_c_fp64");
    for (int length; *list; list += length + (list[length] == ' ')) {
        length = strcspn(list, " ");
        if (has_only_libclc && starts_with(list, "cl_amd_media_ops"))
            continue;
        VECTOR_PUSH(arena, *arguments, arena_printf(arena, "-cl-ext=+%.*s", length, list));
        if (!starts_with(list, "cl_khr_"))
            VECTOR_PUSH(arena, *arguments, arena_printf(arena, "-D%.*s", length, list));
    }
}

/* With its final slash. */
static const char *directory_of(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? arena_string(arena, path, slash + 1 - path) : "./";
}

static Strings clang_arguments(Compilation *compilation, const char *directory) {
    Arena *arena = &compilation->arena;
    Strings arguments = {0};
    for (size_t i = 0; i < COUNT_OF(fixed_arguments); i++)
        VECTOR_PUSH(arena, arguments, fixed_arguments[i]);
    VECTOR_PUSH(arena, arguments, "-target-cpu");
    VECTOR_PUSH(arena, arguments, compilation->chip->name);
    const char *chip = catalyst_chip_name(arena, compilation->chip);
    VECTOR_PUSH(arena, arguments, arena_printf(arena, "-D__%s__", chip));
    VECTOR_PUSH(arena, arguments, arena_printf(arena, "-D__%s", chip));
    add_extensions(compilation, &arguments);
    if (can_drop_value_names(compilation))
        VECTOR_PUSH(arena, arguments, "-discard-value-names");
    if (compilation->job->header_count)
        VECTOR_PUSH(arena, arguments, arena_printf(arena, "-I%s", directory));
    for (uint32_t i = 0; i < compilation->options.for_clang.count; i++)
        VECTOR_PUSH(arena, arguments, compilation->options.for_clang.items[i]);
    return arguments;
}

/* The job's headers go beside the source, where #include looks first. */
static AmdilFile *files_in_memory(Compilation *compilation, const AmdilFile *source,
                                  const char *directory) {
    const AmdilJob *job = compilation->job;
    AmdilFile *files = ARENA_NEW(&compilation->arena, AmdilFile, job->header_count + OWN_FILES);
    files[0] = *source;
    if (strcmp(source->name, "-") == 0)
        files[0].name = "./-"; /* clang would read standard input. */
    files[1] = (AmdilFile){.name = SYSTEM_DIRECTORY "/opencl-c-base.h",
                           .data = amdil_base_header,
                           .size = amdil_base_header_end - amdil_base_header};
    files[2] = (AmdilFile){
        .name = prelude_name, .data = amdil_prelude, .size = amdil_prelude_end - amdil_prelude};
    for (size_t i = 0; i < job->header_count; i++) {
        AmdilFile header = job->headers[i];
        if (header.name[0] != '/')
            header.name = arena_printf(&compilation->arena, "%s%s", directory, header.name);
        files[i + OWN_FILES] = header;
    }
    return files;
}

/* Without its arguments. */
static ClangJob job_for(Compilation *compilation, const AmdilFile *source, const char *directory) {
    return (ClangJob){
        .files = files_in_memory(compilation, source, directory),
        .file_count = compilation->job->header_count + OWN_FILES,
        .max_file_size = AMDIL_MAX_INPUT_BYTES,
        .log = compilation->log,
    };
}

/* Every source gets the prelude, so text that had it already could not be compiled. */
static void cut_prelude(char *text) {
    static const char return_marker[] = " \"<built-in>\" 2\n";
    char *start = strstr(text, "# 1 \"" SYSTEM_DIRECTORY "/");
    char *end = start ? strstr(start, return_marker) : NULL;
    if (end) {
        end += strlen(return_marker);
        memmove(start, end, strlen(end) + 1);
    }
}

void preprocess_opencl_c(Compilation *compilation, const AmdilFile *source) {
    const char *directory = directory_of(&compilation->arena, source->name);
    Strings arguments = clang_arguments(compilation, directory);
    ClangJob job = job_for(compilation, source, directory);
    job.arguments = arguments.items;
    job.argument_count = arguments.count;
    job.only_preprocesses = true;
    char *text = NULL;
    size_t size;
    job.preprocessed = open_memstream(&text, &size);
    if (!job.preprocessed)
        abandon(compilation, AMDIL_ERROR_MEMORY);
    LLVMModuleRef none;
    AmdilStatus status = run_clang_within_limits(compilation, job, &none);
    if (fclose(job.preprocessed) != 0)
        status = AMDIL_ERROR_MEMORY;
    if (status == AMDIL_OK) {
        cut_prelude(text);
        compilation->output = LLVMCreateMemoryBufferWithMemoryRangeCopy(text, strlen(text), "");
    }
    free(text);
    if (status != AMDIL_OK)
        abandon(compilation, status);
}

/* Returns clang's messages, which are left out of the job's log. */
static const char *attempt(Compilation *compilation, ClangJob job, Strings arguments,
                           AmdilStatus *status, LLVMModuleRef *module) {
    size_t start = ftell(compilation->log);
    job.arguments = arguments.items;
    job.argument_count = arguments.count;
    *compilation->first_error = 0;
    *status = run_clang_within_limits(compilation, job, module);
    if (fflush(compilation->log) != 0)
        abandon(compilation, AMDIL_ERROR_MEMORY);
    const char *messages = arena_string(&compilation->arena, compilation->log_text + start,
                                        compilation->log_size - start);
    memset(compilation->log_text + start, 0, compilation->log_size - start);
    fseek(compilation->log, (long)start, SEEK_SET);
    return messages;
}

LLVMModuleRef compile_opencl_c(Compilation *compilation, const AmdilFile *source) {
    const char *directory = directory_of(&compilation->arena, source->name);
    Strings arguments = clang_arguments(compilation, directory), warnings = {0};
    ClangJob job = job_for(compilation, source, directory);
    LLVMModuleRef module;
    AmdilStatus status;
    const char *messages = attempt(compilation, job, arguments, &status, &module);
    while (status == AMDIL_ERROR_INPUT &&
           allow_catalyst_dialect(compilation, &arguments, &warnings)) {
        const char *later = attempt(compilation, job, arguments, &status, &module);
        if (status != AMDIL_OK && strstr(later, "poisoned identifier")) /* See prelude.cl. */
            break;
        messages = later;
    }
    /* clang leaves its choice in the context, and the other readers need names. */
    LLVMContextSetDiscardValueNames(compilation->context, false);
    fputs(messages, compilation->log);
    if (status != AMDIL_OK)
        abandon(compilation, status);
    for (uint32_t i = 0; i < warnings.count; i++)
        log_line(compilation, "", warnings.items[i]);
    return module;
}

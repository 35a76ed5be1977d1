/* Turns OpenCL C into a module: tells clang about the device, and keeps the source within limits.
 */
#include "OpenCL/Compiler/Bridge/clang.h"
#include "OpenCL/Compiler/compilation.h"

#include <string.h>

EMBED_FILE(amdil_base_header, AMDIL_BASE_HEADER);

#define SYSTEM_DIRECTORY "/<amdil>"

#define COMMON_EXTENSIONS                                                                          \
    "cl_khr_byte_addressable_store cl_khr_global_int32_base_atomics "                              \
    "cl_khr_global_int32_extended_atomics cl_khr_local_int32_base_atomics "                        \
    "cl_khr_local_int32_extended_atomics cl_khr_3d_image_writes"

static const char *const fixed_arguments[] = {
    "-triple",
    "r600--",
    "-x",
    "cl",
    "-cl-std=CL1.2",
    "-finclude-default-header",
    "-fdeclare-opencl-builtins",
    "-nostdsysteminc",
    "-nobuiltininc",
    "-isystem",
    SYSTEM_DIRECTORY,
    "-cl-kernel-arg-info",
    "-cl-uniform-work-group-size",
    "-fno-builtin",
    "-fdenormal-fp-math-f32=preserve-sign",
    "-D__IMAGE_SUPPORT__=1",
    "-D__OPENCL_VERSION__=120",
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

enum { MAX_BRACE_DEPTH = 2048 };

/* clang builds `a + b + c ...` without recursing but walks it recursively, so besides the parser's
 * stack the length of each statement has to be bounded. */
typedef struct {
    uint32_t length;
    bool is_initializer; /* Its commas separate a flat list. */
} Statement;

typedef struct {
    const char *stack_start;
    size_t tokens;
    Statement open[MAX_BRACE_DEPTH];
    uint32_t depth;
    uint32_t total_length; /* Of the open statements. */
    char previous;
} Watcher;

static const char *check_token_count(size_t count) {
    return count > MAX_TOKENS ? "the program and its macros exceed the limit on tokens" : NULL;
}

static const char *on_tokens(void *opaque, size_t count) {
    Watcher *watcher = opaque;
    if (watcher->stack_start - (const char *)__builtin_frame_address(0) > MAX_PARSER_STACK_BYTES)
        return "the program is nested too deeply";
    watcher->tokens += count;
    return check_token_count(watcher->tokens);
}

static void end_statement(Watcher *watcher) {
    watcher->total_length -= watcher->open[watcher->depth].length;
    watcher->open[watcher->depth].length = 0;
}

static const char *on_parsed_token(void *opaque, const char *punctuator) {
    Watcher *watcher = opaque;
    Statement *statement = &watcher->open[watcher->depth];
    char token = punctuator && !punctuator[1] ? punctuator[0] : 0;
    bool follows_block = watcher->previous == '}' && (!punctuator || token == '{');
    if (token == ';' || token == '}' || follows_block ||
        (token == ',' && statement->is_initializer))
        end_statement(watcher);
    if (token == '}' && watcher->depth > 0)
        watcher->depth--;
    watcher->open[watcher->depth].length++;
    if (token == '{') {
        if (++watcher->depth == MAX_BRACE_DEPTH)
            return "the program is nested too deeply";
        watcher->open[watcher->depth] =
            (Statement){0, watcher->previous == '=' || statement->is_initializer};
    }
    watcher->previous = token;
    return ++watcher->total_length > MAX_STATEMENT_TOKENS
               ? "the statement exceeds the limit on tokens"
               : NULL;
}

static const char *extensions(bool has_doubles) {
    return has_doubles ? COMMON_EXTENSIONS " cl_khr_fp64" : COMMON_EXTENSIONS;
}

const char *amdil_extensions(const char *cpu) {
    const AmdilChip *chip = amdil_find_chip(cpu ? cpu : DEFAULT_CPU);
    return chip ? extensions(chip->has_fp64) : NULL;
}

static const char *extension_argument(Compilation *compilation) {
    const char *argument = "-cl-ext=-all";
    const char *list = extensions(compilation->chip->has_fp64 &&
                                  compilation->job->output != AMDIL_OUTPUT_R600_BITCODE);
    while (*list) {
        int length = strcspn(list, " ");
        argument = arena_printf(&compilation->arena, "%s,+%.*s", argument, length, list);
        list += length + (list[length] == ' ');
    }
    return argument;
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
    VECTOR_PUSH(arena, arguments, extension_argument(compilation));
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
    AmdilFile *files = ARENA_NEW(&compilation->arena, AmdilFile, job->header_count + 2);
    files[0] = *source;
    files[1] = (AmdilFile){.name = SYSTEM_DIRECTORY "/opencl-c-base.h",
                           .data = amdil_base_header,
                           .size = amdil_base_header_end - amdil_base_header};
    for (size_t i = 0; i < job->header_count; i++) {
        AmdilFile header = job->headers[i];
        if (header.name[0] != '/')
            header.name = arena_printf(&compilation->arena, "%s%s", directory, header.name);
        files[i + 2] = header;
    }
    return files;
}

LLVMModuleRef compile_opencl_c(Compilation *compilation, const AmdilFile *source) {
    const char *directory = directory_of(&compilation->arena, source->name);
    Strings arguments = clang_arguments(compilation, directory);
    Watcher watcher = {.stack_start = __builtin_frame_address(0)};
    ClangJob job = {
        .arguments = arguments.items,
        .argument_count = arguments.count,
        .files = files_in_memory(compilation, source, directory),
        .file_count = compilation->job->header_count + 2,
        .max_file_size = AMDIL_MAX_INPUT_BYTES,
        .log = compilation->log,
        .on_macro = check_token_count,
        .on_tokens = on_tokens,
        .on_parsed_token = on_parsed_token,
        .watcher = &watcher,
    };
    LLVMModuleRef module;
    AmdilStatus status = amdil_run_clang(&job, compilation->context, &module);
    if (status != AMDIL_OK)
        abandon(compilation, status);
    return module;
}

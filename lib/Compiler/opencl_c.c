/* Turns OpenCL C into a module, telling clang about the device. */
#include "Compiler/compilation.h"
#include "Support/embed.h"

#include <string.h>

EMBED_FILE(amdil_base_header, AMDIL_BASE_HEADER);

#define SYSTEM_DIRECTORY "/<amdil>"

/* -finclude-default-header would prefer a file of that name in the working directory. */
static const char prelude_name[] = SYSTEM_DIRECTORY "/prelude.h";
static const char prelude[] = "#pragma clang system_header\n#include \"opencl-c-base.h\"\n";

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
    AmdilFile *files = ARENA_NEW(&compilation->arena, AmdilFile, job->header_count + OWN_FILES);
    files[0] = *source;
    if (strcmp(source->name, "-") == 0)
        files[0].name = "./-"; /* clang would read standard input. */
    files[1] = (AmdilFile){.name = SYSTEM_DIRECTORY "/opencl-c-base.h",
                           .data = amdil_base_header,
                           .size = amdil_base_header_end - amdil_base_header};
    files[2] = (AmdilFile){.name = prelude_name, .data = prelude, .size = sizeof prelude - 1};
    for (size_t i = 0; i < job->header_count; i++) {
        AmdilFile header = job->headers[i];
        if (header.name[0] != '/')
            header.name = arena_printf(&compilation->arena, "%s%s", directory, header.name);
        files[i + OWN_FILES] = header;
    }
    return files;
}

LLVMModuleRef compile_opencl_c(Compilation *compilation, const AmdilFile *source) {
    const char *directory = directory_of(&compilation->arena, source->name);
    Strings arguments = clang_arguments(compilation, directory);
    ClangJob job = {
        .arguments = arguments.items,
        .argument_count = arguments.count,
        .files = files_in_memory(compilation, source, directory),
        .file_count = compilation->job->header_count + OWN_FILES,
        .max_file_size = AMDIL_MAX_INPUT_BYTES,
        .log = compilation->log,
    };
    LLVMModuleRef module;
    compilation->reading = source->name;
    AmdilStatus status = run_clang_within_limits(compilation, job, &module);
    compilation->reading = NULL;
    if (status != AMDIL_OK)
        abandon(compilation, status);
    return module;
}

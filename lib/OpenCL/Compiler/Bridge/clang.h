/* Runs clang's front end in this process. */
#ifndef AMDIL_COMPILER_BRIDGE_CLANG_H
#define AMDIL_COMPILER_BRIDGE_CLANG_H

#include "amdil/amdil.h"

#include <llvm-c/Types.h>
#include <stdbool.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    const char *const *arguments; /* As for clang -cc1, without the input. */
    size_t argument_count;
    const AmdilFile *files; /* They hide real files of the same path. The first is compiled. */
    size_t file_count;
    size_t max_file_size; /* A real file can be included if it is regular and no larger. */
    FILE *log;

    /* Each returns null to go on, or a message to stop with. */
    const char *(*on_macro)(size_t foreseen_tokens);       /* Before it is expanded. */
    const char *(*on_tokens)(void *watcher, size_t count); /* Read, or put in for an operand. */
    const char *(*on_parsed_token)(void *watcher, const char *punctuator); /* Null for others. */
    void *watcher;
} ClangJob;

/* On success the context owns `*module`, which no LLVM pass has touched. */
AmdilStatus amdil_run_clang(const ClangJob *job, LLVMContextRef context, LLVMModuleRef *module);

#ifdef __cplusplus
}
#endif

#endif

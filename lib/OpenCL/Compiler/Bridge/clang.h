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
    size_t max_file_size;   /* A real file can be included if it is regular and no larger. */
    bool only_preprocesses; /* And gives no warnings. */
    FILE *log;              /* Written at the end, unless it is null by then. */

    /* Each returns null to go on, or a message to stop with. */
    const char *(*on_macro)(size_t foreseen_tokens); /* Before it is expanded. */
    /* A token is read, or put in for an operand. # and ## respell theirs. */
    const char *(*on_token)(void *watcher, size_t length, bool is_respelled);
    const char *(*on_parsed_token)(void *watcher, const char *punctuator); /* Null for others. */
    void *watcher;
} ClangJob;

/* On success the context owns `*module`, if there is one. No LLVM pass has touched it. */
AmdilStatus amdil_run_clang(const ClangJob *job, LLVMContextRef context, LLVMModuleRef *module);

#ifdef __cplusplus
}
#endif

#endif

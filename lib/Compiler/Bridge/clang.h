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

/* A text that one of these returns is a message to stop with. None may jump out. */
typedef struct {
    void *state;
    const char *(*on_macro)(void *state, size_t foreseen_tokens); /* Before it is expanded. */
    /* A token is read, or put in for an operand. # and ## respell theirs. */
    const char *(*on_token)(void *state, size_t length, bool is_respelled);
    /* Each text is null unless the token is of that kind. More of the source may follow a number.
     */
    const char *(*on_parsed_token)(void *state, const char *punctuator, const char *number);
    const char *(*on_initializer)(void *state, uint64_t variable_bytes); /* Before it is read. */
    void (*on_line)(void *state, const char *file, unsigned line); /* The parser has come to it. */
    void (*on_error)(void *state, const char *message);
    bool (*hides_pragma_word)(const char *word);
} ClangWatcher;

typedef struct {
    const char *const *arguments; /* As for clang -cc1, without the input. */
    size_t argument_count;
    /* The source, then headers. They hide real files of the same path. */
    const AmdilFile *files;
    size_t file_count;
    size_t max_file_size;   /* A real file can be included if it is regular and no larger. */
    bool only_preprocesses; /* And gives no warnings. */
    FILE *preprocessed;     /* If not null, receives the text that this gives. */
    FILE *log;              /* Written at the end, unless it is null by then. */
    ClangWatcher watcher;
} ClangJob;

/* On success the context owns `*module`, if there is one. No LLVM pass has touched it. */
AmdilStatus amdil_run_clang(const ClangJob *job, LLVMContextRef context, LLVMModuleRef *module);

#ifdef __cplusplus
}
#endif

#endif

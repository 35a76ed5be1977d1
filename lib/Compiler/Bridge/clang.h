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
    const char *kind;                    /* As in clang's TokenKinds.def. */
    const char *punctuator, *identifier; /* Null if it is not one. */
    bool is_from_base_header;
    bool names_builtin, names_void_function;
} ClangToken;

/* A text that one of these returns is a message to stop with. One that jumps out leaks
 * all that clang holds, and the context must then be leaked too. */
typedef struct {
    void *state;
    const char *(*on_file)(void *state, size_t size);             /* Before it is read. */
    const char *(*on_macro)(void *state, size_t foreseen_tokens); /* Before it is expanded. */
    /* A token is read, or put in for an operand. # and ## respell theirs. */
    const char *(*on_token)(void *state, size_t length, bool is_respelled);
    /* A type is built or gains a field, before any use of it. Counting its parts takes time in
     * proportion to them, so this should be set to null once one has had many. */
    const char *(*on_type)(void *state, uint64_t parts, bool is_record);
    const char *(*on_parsed_token)(void *state, const ClangToken *token);
    void (*on_error)(void *state, const char *message);
    bool (*hides_pragma_word)(const char *word);
} ClangWatcher;

typedef struct {
    const char *const *arguments; /* As for clang -cc1, without the input. */
    size_t argument_count;
    /* The source, the base header, and others. They hide real files of the same path. */
    const AmdilFile *files;
    size_t file_count;
    size_t max_file_size;   /* A real file can be included if it is regular and no larger. */
    bool only_preprocesses; /* And gives no warnings. */
    FILE *log;              /* Written at the end, unless it is null by then. */
    ClangWatcher watcher;
} ClangJob;

/* On success the context owns `*module`, if there is one. No LLVM pass has touched it. */
AmdilStatus amdil_run_clang(const ClangJob *job, LLVMContextRef context, LLVMModuleRef *module);

#ifdef __cplusplus
}
#endif

#endif

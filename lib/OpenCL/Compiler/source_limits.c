/* Watches the tokens that clang reads, and stops it when a source is too long or too deep. */
#include "OpenCL/Compiler/compilation.h"

enum { MAX_BRACE_DEPTH = 2048, LOOK_AHEAD_TOKENS = 1 << 15 };

/* clang builds `a + b + c ...` without recursing but walks it recursively, so besides the parser's
 * stack the length of each statement has to be bounded. */
typedef struct {
    uint32_t length;
    bool is_initializer; /* Its commas separate a flat list. */
} Statement;

typedef struct {
    ClangJob *job;
    LLVMContextRef context;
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

/* Parsing a token can take a hundred times as long as reading it, so a source that proves long is
 * read through once, without waiting for the parser to reach a limit. */
static const char *look_ahead(Watcher *watcher) {
    ClangJob job = *watcher->job;
    job.only_preprocesses = true;
    LLVMModuleRef none;
    if (run_clang_within_limits(job, watcher->context, &none) == AMDIL_OK)
        return NULL;
    watcher->job->log = NULL; /* The log has the error already, at its own place. */
    return "stopped";
}

static const char *on_token(void *opaque, size_t length, bool is_respelled) {
    Watcher *watcher = opaque;
    if (watcher->stack_start - (const char *)__builtin_frame_address(0) > MAX_PARSER_STACK_BYTES)
        return "the program is nested too deeply";
    if (is_respelled && length > MAX_RESPELLED_LENGTH)
        return "an operand of # or ## exceeds the limit on length";
    bool was_short = watcher->tokens < LOOK_AHEAD_TOKENS;
    watcher->tokens += 1 + length / CHARACTERS_PER_EXTRA_TOKEN;
    if (was_short && watcher->tokens >= LOOK_AHEAD_TOKENS && !watcher->job->only_preprocesses)
        return look_ahead(watcher);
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

AmdilStatus run_clang_within_limits(ClangJob job, LLVMContextRef context, LLVMModuleRef *module) {
    Watcher watcher = {.job = &job, .context = context, .stack_start = __builtin_frame_address(0)};
    job.on_macro = check_token_count;
    job.on_token = on_token;
    job.on_parsed_token = on_parsed_token;
    job.watcher = &watcher;
    return amdil_run_clang(&job, context, module);
}

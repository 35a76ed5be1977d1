/* Watches what clang reads. It isolates the job when a source may not be harmless, and stops clang
 * when the source is too long or too deep. */
#include "Compiler/compilation.h"
#include "Compiler/harmless.h"

#include <string.h>

enum { MAX_BRACE_DEPTH = 2048, LOOK_AHEAD_TOKENS = 1 << 15, TOKENS_PER_ALLOWANCE = 256 };

/* clang builds `a + b + c ...` without recursing but walks it recursively, so besides the parser's
 * stack the length of each statement has to be bounded. */
typedef struct {
    uint32_t length;
    bool is_initializer; /* Its commas separate a flat list. */
} Statement;

typedef struct {
    Compilation *compilation;
    ClangJob *job;
    const char *stack_start;
    size_t bytes, tokens, expansions;
    size_t tokens_with_time; /* How many the time that is allowed so far covers. */
    Statement open[MAX_BRACE_DEPTH];
    uint32_t depth;
    uint32_t total_length; /* Of the open statements. */
    char previous;
    RecentTokens recent;
} Watcher;

/* For when the log gets the outcome from elsewhere. */
static const char *stop_silently(Watcher *watcher) {
    watcher->job->log = NULL;
    return "stopped";
}

static const char *isolate_unless(Watcher *watcher, bool is_harmless) {
    Compilation *compilation = watcher->compilation;
    bool goes_on = is_harmless ? compilation->place != LEFT_BEHIND : try_to_isolate(compilation);
    return goes_on ? NULL : stop_silently(watcher);
}

/* Recovering from an error is where clang crashes most. The next token stops the parent. */
static void on_error(void *opaque, const char *message) {
    Watcher *watcher = opaque;
    isolate_unless(watcher, false);
    keep_first_error(watcher->compilation, message);
}

static const char *on_file(void *opaque, size_t size) {
    Watcher *watcher = opaque;
    watcher->bytes += size;
    const char *stop = isolate_unless(watcher, watcher->bytes <= HARMLESS_BYTES);
    allow_reading_time(watcher->compilation, (uint64_t)size * MICROSECONDS_PER_BYTE);
    return stop;
}

static const char *on_type(void *opaque, uint64_t parts, bool is_record) {
    Watcher *watcher = opaque;
    const char *stop =
        isolate_unless(watcher, parts <= (is_record ? HARMLESS_FIELDS : HARMLESS_ELEMENTS));
    if (needs_no_isolation(watcher->compilation))
        watcher->job->watcher.on_type = NULL;
    return stop;
}

static const char *check_token_count(Watcher *watcher, size_t count) {
    return count > MAX_TOKENS
               ? "the program and its macros exceed the limit on tokens"
               : isolate_unless(watcher, count + watcher->expansions <= HARMLESS_TOKENS);
}

static const char *on_macro(void *opaque, size_t foreseen_tokens) {
    Watcher *watcher = opaque;
    watcher->expansions++;
    return check_token_count(watcher, foreseen_tokens);
}

/* Parsing a token can take a hundred times as long as reading it, so a source that proves long is
 * read through once, without waiting for the parser to reach a limit. */
static const char *look_ahead(Watcher *watcher) {
    ClangJob job = *watcher->job;
    job.only_preprocesses = true;
    LLVMModuleRef none;
    return run_clang_within_limits(watcher->compilation, job, &none) == AMDIL_OK
               ? NULL
               : stop_silently(watcher);
}

static const char *on_token(void *opaque, size_t length, bool is_respelled) {
    Watcher *watcher = opaque;
    if (watcher->stack_start - (const char *)__builtin_frame_address(0) > MAX_PARSER_STACK_BYTES)
        return "the program is nested too deeply";
    if (is_respelled && length > MAX_RESPELLED_LENGTH)
        return "an operand of # or ## exceeds the limit on length";
    bool was_short = watcher->tokens < LOOK_AHEAD_TOKENS;
    watcher->tokens += 1 + length / CHARACTERS_PER_EXTRA_TOKEN;
    const char *stop = check_token_count(watcher, watcher->tokens);
    if (watcher->tokens > watcher->tokens_with_time + TOKENS_PER_ALLOWANCE) {
        allow_reading_time(watcher->compilation,
                           (watcher->tokens - watcher->tokens_with_time) * MICROSECONDS_PER_TOKEN);
        watcher->tokens_with_time = watcher->tokens;
    }
    bool proves_long = was_short && watcher->tokens >= LOOK_AHEAD_TOKENS;
    return !stop && proves_long && !watcher->job->only_preprocesses ? look_ahead(watcher) : stop;
}

static void end_statement(Watcher *watcher) {
    watcher->total_length -= watcher->open[watcher->depth].length;
    watcher->open[watcher->depth].length = 0;
}

static const char *measure_statement(Watcher *watcher, const char *punctuator) {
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

static const char *on_parsed_token(void *opaque, const ClangToken *token) {
    Watcher *watcher = opaque;
    const char *stop = isolate_unless(watcher, needs_no_isolation(watcher->compilation) ||
                                                   is_harmless_token(&watcher->recent, token));
    return stop ? stop : measure_statement(watcher, token->punctuator);
}

/* `#pragma clang __debug` prints and crashes on purpose, and `#pragma clang module` writes a file
 * and starts a compiler that nothing watches. */
static bool hides_pragma_word(const char *name) {
    return strcmp(name, "__debug") == 0 || strcmp(name, "module") == 0;
}

AmdilStatus run_clang_within_limits(Compilation *compilation, ClangJob job, LLVMModuleRef *module) {
    Watcher watcher = {
        .compilation = compilation, .job = &job, .stack_start = __builtin_frame_address(0)};
    job.watcher = (ClangWatcher){&watcher, on_file,         on_macro, on_token,
                                 on_type,  on_parsed_token, on_error, hides_pragma_word};
    return amdil_run_clang(&job, compilation->context, module);
}

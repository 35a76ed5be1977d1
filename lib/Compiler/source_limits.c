/* Watches what clang reads, and stops it when the source is too long or too deep. */
#include "Compiler/compilation.h"
#include "Compiler/designators.h"

#include <string.h>
#include <sys/param.h>

enum { MAX_BRACE_DEPTH = 2048, LOOK_AHEAD_TOKENS = 1 << 15 };

/* clang builds `a + b + c ...` without recursing but walks it recursively, so besides the parser's
 * stack the length of each statement has to be bounded. */
typedef struct {
    uint32_t length;
    bool is_initializer; /* Its commas separate a flat list. */
    /* The elements that designators imply: those outside its braces, and with the item's own. */
    double outer_elements, elements;
} Statement;

typedef struct {
    Compilation *compilation;
    ClangJob *job;
    const char *stack_start;
    size_t tokens, expansions;
    Statement open[MAX_BRACE_DEPTH];
    uint32_t depth;
    uint32_t total_length; /* Of the open statements. */
    char previous;
    DesignatorReader designators;
    char place[512];
} Watcher;

static void on_error(void *opaque, const char *message) {
    Compilation *compilation = ((Watcher *)opaque)->compilation;
    int length = strnlen(message, sizeof compilation->first_error - 2);
    length -= length && message[length - 1] == '\n';
    if (!*compilation->first_error)
        snprintf(compilation->first_error, sizeof compilation->first_error, "%.*s\n", length,
                 message);
}

/* So that a crash of clang can name a line. */
static void on_line(void *opaque, const char *file, unsigned line) {
    Watcher *watcher = opaque;
    snprintf(watcher->place, sizeof watcher->place, "%.480s up to line %u", file, line);
    watcher->compilation->reading = watcher->place;
}

/* clang would fill every byte, which takes seconds, before the target could refuse the table. */
static const char *on_initializer(void *opaque, uint64_t variable_bytes) {
    (void)opaque;
    return variable_bytes > MAX_INITIALIZED_BYTES ? "the variable exceeds the limit on size" : NULL;
}

static const char *check_token_count(size_t count) {
    return count > MAX_TOKENS ? "the program and its macros exceed the limit on tokens" : NULL;
}

/* A macro's name is a token too, and the only one that a macro without a body uses up. */
static const char *on_macro(void *opaque, size_t foreseen_tokens) {
    Watcher *watcher = opaque;
    watcher->expansions++;
    return check_token_count(MAX(foreseen_tokens, watcher->expansions));
}

/* Parsing a token can take a hundred times as long as reading it, so a source that proves long is
 * read through once, without waiting for the parser to reach a limit. */
static const char *look_ahead(Watcher *watcher) {
    ClangJob job = *watcher->job;
    job.only_preprocesses = true;
    LLVMModuleRef none;
    if (run_clang_within_limits(watcher->compilation, job, &none) == AMDIL_OK)
        return NULL;
    watcher->job->log = NULL; /* It has the error already. */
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
    const char *stop = check_token_count(watcher->tokens);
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
        bool is_repeated = watcher->previous && strchr("={,", watcher->previous);
        double elements = is_repeated ? statement->elements : 1;
        watcher->open[watcher->depth] = (Statement){
            0, watcher->previous == '=' || statement->is_initializer, elements, elements};
    }
    watcher->previous = token;
    return ++watcher->total_length > MAX_STATEMENT_TOKENS
               ? "the statement exceeds the limit on tokens"
               : NULL;
}

static const char *on_parsed_token(void *opaque, const char *punctuator, const char *number) {
    Watcher *watcher = opaque;
    Statement *statement = &watcher->open[watcher->depth];
    if (punctuator && *punctuator == ',')
        statement->elements = statement->outer_elements;
    statement->elements *= read_designator(&watcher->designators, punctuator, number);
    return statement->elements > MAX_DESIGNATED_ELEMENTS ? "the array exceeds the limit on elements"
                                                         : measure_statement(watcher, punctuator);
}

/* `#pragma clang __debug` prints and crashes on purpose, and `#pragma clang module` writes a file
 * and starts a compiler that nothing watches. */
static bool hides_pragma_word(const char *name) {
    return strcmp(name, "__debug") == 0 || strcmp(name, "module") == 0;
}

AmdilStatus run_clang_within_limits(Compilation *compilation, ClangJob job, LLVMModuleRef *module) {
    Watcher watcher = {.compilation = compilation,
                       .job = &job,
                       .stack_start = __builtin_frame_address(0),
                       .open = {{.outer_elements = 1, .elements = 1}}};
    job.watcher = (ClangWatcher){&watcher,       on_macro, on_token, on_parsed_token,
                                 on_initializer, on_line,  on_error, hides_pragma_word};
    const char *outer = compilation->reading;
    compilation->reading = job.files->name;
    AmdilStatus status = amdil_run_clang(&job, compilation->context, module);
    compilation->reading = outer;
    return status;
}

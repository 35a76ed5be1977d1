/* Reads the tokens of assembly. Keywords match in any letter case, and blanks are skipped before
 * every token. The first error ends the work, by a jump to `on_error`. */
#ifndef AMDIL_ISA_SCANNER_H
#define AMDIL_ISA_SCANNER_H

#include "Support/arena.h"

#include <stdbool.h>

typedef struct {
    Arena *arena;
    const char *file_name;
    const char *text; /* Ends with a zero. */
    const char *next;
    const char *error; /* The whole message. */
    const char *cause;
    size_t error_offset;
    size_t skipped; /* Before `text`: a byte-order mark. */
    jmp_buf on_error;
} Scanner;

/* Starts on a copy of `text`, after any byte-order mark. */
void amdil_open_scanner(Scanner *s, const char *text, size_t size);

_Noreturn void amdil_fail_at(Scanner *s, const char *at, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* A no-break space is a blank too, as listings that are copied from web pages are full of them. */
static inline const char *amdil_skip_blanks(const char *c) {
    while (*c == ' ' || *c == '\t' || *c == '\f' || (*c == '\xc2' && c[1] == '\xa0'))
        c += *c == '\xc2' ? 2 : 1;
    return c;
}

/* Skips blanks, and returns where the next token starts. */
static inline const char *amdil_peek(Scanner *s) {
    return s->next = amdil_skip_blanks(s->next);
}

/* Whether only a comment is left on the line. */
bool amdil_at_line_end(Scanner *s);
/* Moves to the next statement, or returns false at the end of the text. */
bool amdil_next_statement(Scanner *s);

/* Takes `text` if it comes next. A blank in it stands for any blanks. */
bool amdil_take(Scanner *s, const char *text);
/* The same, but not if a word goes on after it. */
bool amdil_take_word(Scanner *s, const char *word);
/* Takes one of a list that ends with null, and returns its index; or else -1. */
int amdil_take_choice(Scanner *s, const char *const *words);
/* Takes `prefix` if a digit follows it at once, as in T0 or KC1. */
bool amdil_take_prefix(Scanner *s, const char *prefix);
void amdil_expect(Scanner *s, const char *text);

/* Letters, digits and underscores, in upper case; empty if none comes next. */
typedef struct {
    char text[64];
} Word;

Word amdil_scan_word(Scanner *s);

/* Decimal or 0x hexadecimal. `what` names it in an error. */
int64_t amdil_scan_integer(Scanner *s, int64_t min, int64_t max, const char *what);

typedef enum { NUMBER_DECIMAL, NUMBER_HEX, NUMBER_FLOAT } NumberKind;

typedef struct {
    uint32_t bits;
    NumberKind kind;
} Number;

bool amdil_at_number(Scanner *s);
/* A 32-bit integer, signed or not, or a float. */
Number amdil_scan_number(Scanner *s);

const char *amdil_scan_string(Scanner *s);
/* A symbol or a label: plain, or a string. */
const char *amdil_scan_name(Scanner *s);
/* Whether a name and a colon come next. */
bool amdil_at_label(Scanner *s);

#endif

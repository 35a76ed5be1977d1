/* A cursor in IL text. Letter case never matters, and no statement goes on past its line. */
#ifndef AMDIL_IL_PARSE_SCANNER_H
#define AMDIL_IL_PARSE_SCANNER_H

#include "IL/program.h"

typedef struct {
    IlProgram *program;
    const char *next, *end, *line_start;
    uint32_t line;
} IlScanner;

enum { IL_WORD_SIZE = 64 };

static inline bool il_is_digit(char c) {
    return c >= '0' && c <= '9';
}
static inline char il_lower(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}
static inline bool il_is_letter(char c) {
    return il_lower(c) >= 'a' && il_lower(c) <= 'z';
}

/* In lower case. The end of the text reads as the end of a line. */
static inline char il_peek(const IlScanner *s) {
    return s->next == s->end || *s->next == '\r' ? '\n' : il_lower(*s->next);
}

static inline IlPosition il_here(const IlScanner *s) {
    return (IlPosition){s->line, s->next - s->line_start + 1};
}

/* These skip what they match, if it comes next. il_accept_text skips no space first. */
bool il_accept_text(IlScanner *s, const char *text);
bool il_accept(IlScanner *s, char c);
void il_expect(IlScanner *s, char c);

/* Fails with "expected `what`", and says what stands there instead. */
__attribute__((noreturn)) void il_fail_expecting(IlScanner *s, const char *what);

/* Also skips comments between slash-star and star-slash. */
void il_skip_space(IlScanner *s);
/* Whether nothing but a comment is left on the line. */
bool il_at_line_end(IlScanner *s);
void il_next_line(IlScanner *s);

/* Letters, digits and any of `also`, in lower case and cut to IL_WORD_SIZE. May be empty. */
void il_scan_word(IlScanner *s, const char *also, char *word);
uint64_t il_scan_digits(IlScanner *s, unsigned base, uint64_t most);
/* Decimal or 0x hexadecimal. */
uint32_t il_scan_number(IlScanner *s);
/* The bits of an integer, which may be negative, or of a float. */
uint32_t il_scan_bits(IlScanner *s);
float il_scan_float(IlScanner *s);

/* What the parser's other files provide. */
void il_parse_destination(IlScanner *s, IlOperand *operand);
void il_parse_source(IlScanner *s, IlOperand *operand);
void il_parse_register(IlScanner *s, IlOperand *operand);
IlStatement *il_parse_statement(IlScanner *s);

typedef struct {
    CatalystMetadata blocks;
    IlData *data; /* The one that is open. */
} IlMetadataState;

/* Reads a line that starts with a semicolon, which is a comment unless it is metadata. */
void il_parse_metadata(IlScanner *s, IlMetadataState *state);

#endif

/* Spaces, comments, words and numbers. */
#include "IL/Parse/scanner.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool comes_next(const IlScanner *s, const char *text) {
    for (const char *next = s->next; *text; next++, text++)
        if (next == s->end || il_lower(*next) != il_lower(*text))
            return false;
    return true;
}

bool il_accept_text(IlScanner *s, const char *text) {
    if (!comes_next(s, text))
        return false;
    s->next += strlen(text);
    return true;
}

static void skip_line_break(IlScanner *s) {
    if (!il_accept_text(s, "\r\n"))
        s->next++;
    s->line++;
    s->line_start = s->next;
}

static void skip_block_comment(IlScanner *s) {
    IlPosition start = il_here(s);
    for (s->next += 2; !il_accept_text(s, "*/");) {
        if (s->next == s->end)
            il_fail(s->program, start, "this comment is never closed");
        if (il_peek(s) == '\n')
            skip_line_break(s);
        else
            s->next++;
    }
}

void il_skip_space(IlScanner *s) {
    for (;;) {
        char c = il_peek(s);
        if (c == ' ' || c == '\t' || c == '\f')
            s->next++;
        else if (c == '/' && comes_next(s, "/*"))
            skip_block_comment(s);
        else
            return;
    }
}

bool il_accept(IlScanner *s, char c) {
    il_skip_space(s);
    if (il_peek(s) != c)
        return false;
    s->next++;
    return true;
}

void il_expect(IlScanner *s, char c) {
    if (!il_accept(s, c))
        il_fail_expecting(s, (char[]){'\'', c, '\'', 0});
}

void il_fail_expecting(IlScanner *s, const char *what) {
    if (il_peek(s) == '\n')
        il_fail(s->program, il_here(s), "expected %s before the end of the line", what);
    unsigned char c = *s->next;
    if (c < ' ' || c > '~')
        il_fail(s->program, il_here(s), "expected %s, not the byte 0x%02x", what, c);
    il_fail(s->program, il_here(s), "expected %s, not '%c'", what, c);
}

bool il_at_line_end(IlScanner *s) {
    il_skip_space(s);
    return il_peek(s) == '\n' || il_peek(s) == ';' || comes_next(s, "//");
}

void il_next_line(IlScanner *s) {
    while (il_peek(s) != '\n')
        s->next++;
    if (s->next != s->end)
        skip_line_break(s);
}

void il_scan_word(IlScanner *s, const char *also, char *word) {
    size_t length = 0;
    for (char c; c = il_peek(s), il_is_letter(c) || il_is_digit(c) || (c && strchr(also, c));
         s->next++)
        if (length + 1 < IL_WORD_SIZE)
            word[length++] = c;
    word[length] = 0;
}

static unsigned digit_value(char c) {
    return il_is_digit(c) ? c - '0' : il_is_letter(c) ? c - 'a' + 10 : UINT8_MAX;
}

uint64_t il_scan_digits(IlScanner *s, unsigned base, uint64_t most) {
    IlPosition start = il_here(s);
    if (digit_value(il_peek(s)) >= base)
        il_fail_expecting(s, "a number");
    uint64_t number = 0;
    for (unsigned digit; (digit = digit_value(il_peek(s))) < base; s->next++) {
        if (digit > most || number > (most - digit) / base)
            il_fail(s->program, start, "this number is more than %llu", (unsigned long long)most);
        number = number * base + digit;
    }
    return number;
}

uint32_t il_scan_number(IlScanner *s) {
    il_skip_space(s);
    return il_scan_digits(s, il_accept_text(s, "0x") ? 16 : 10, UINT32_MAX);
}

float il_scan_float(IlScanner *s) {
    il_skip_space(s);
    IlScanner start = *s;
    char word[IL_WORD_SIZE], *end;
    il_scan_word(s, ".+-", word);
    /* The host's locale may have another decimal point. */
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    float number = strtof_l(word, &end, plain);
    freelocale(plain);
    if (end == word)
        il_fail_expecting(&start, "a number");
    if (end[*end == 'f'] || s->next - start.next >= IL_WORD_SIZE || !isfinite(number))
        il_fail(s->program, il_here(&start), "'%s' is not a 32-bit float", word);
    return number;
}

uint32_t il_scan_bits(IlScanner *s) {
    il_skip_space(s);
    IlScanner ahead = *s;
    char word[IL_WORD_SIZE];
    il_scan_word(&ahead, ".+-", word);
    if (!strchr(word, 'x') && strpbrk(word, ".ef")) {
        float number = il_scan_float(s);
        uint32_t bits;
        memcpy(&bits, &number, sizeof bits);
        return bits;
    }
    if (il_accept(s, '-'))
        return -il_scan_number(s);
    il_accept(s, '+');
    return il_scan_number(s);
}

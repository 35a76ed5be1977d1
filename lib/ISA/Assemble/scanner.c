/* Tokens, numbers and strings of assembly, and errors that point at them. */
#include "ISA/Assemble/scanner.h"

#include "ISA/object.h"
#include "ISA/syntax.h"
#include "Support/encoding.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* An error quotes at most this much on either side of its place. */
enum { QUOTED_BYTES = 120 };

static bool ends_line(char c) {
    return c == '\n' || c == '\r' || c == '\0';
}

void amdil_open_scanner(Scanner *s, const char *text, size_t size) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    s->text = "";
    if (size > AMDIL_MAX_ASSEMBLY_BYTES)
        amdil_fail_at(s, s->text, "the text exceeds %u MiB", AMDIL_MAX_ASSEMBLY_BYTES >> 20);
    if (wide_encoding(text, size))
        amdil_fail_at(s, s->text, "this " WIDE_TEXT_ERROR, wide_encoding(text, size));
    s->text = arena_string(s->arena, text, size);
    size_t length = strlen(s->text);
    const char *end = s->text + length;
    if (strncmp(s->text, byte_order_mark, strlen(byte_order_mark)) == 0)
        s->skipped = strlen(byte_order_mark);
    s->next = s->text += s->skipped;
    if (length != size)
        amdil_fail_at(s, end, "a zero byte: assembly must be ASCII or UTF-8 text");
}

void amdil_fail_at(Scanner *s, const char *at, const char *format, ...) {
    va_list args;
    va_start(args, format);
    s->cause = arena_vprintf(s->arena, format, args);
    va_end(args);
    s->error_offset = s->skipped + (at - s->text);

    size_t line = 1;
    const char *start = s->text;
    for (const char *c = s->text; c < at; c++) {
        if (*c == '\n' || (*c == '\r' && c[1] != '\n')) {
            line++;
            start = c + 1;
        }
    }
    size_t column = at - start + 1;
    if (column > QUOTED_BYTES)
        start = at - QUOTED_BYTES;
    const char *end = at;
    while (!ends_line(*end) && end - at < QUOTED_BYTES)
        end++;
    char *margin = arena_string(s->arena, start, at - start);
    for (char *c = margin; *c; c++)
        *c = *c == '\t' ? '\t' : ' ';
    s->error = arena_printf(s->arena, "%s:%zu:%zu: error: %s\n%.*s\n%s^", s->file_name, line,
                            column, s->cause, (int)(end - start), start, margin);
    longjmp(s->on_error, 1);
}

bool amdil_at_line_end(Scanner *s) {
    const char *c = amdil_peek(s);
    return ends_line(*c) || *c == ';' || (c[0] == '/' && c[1] == '/');
}

bool amdil_next_statement(Scanner *s) {
    while (amdil_at_line_end(s) || *s->next == '#') {
        s->next += strcspn(s->next, "\r\n");
        if (!*s->next)
            return false;
        s->next++;
    }
    return true;
}

/* Where `text` ends if it comes next, or null. */
static const char *match(Scanner *s, const char *text) {
    const char *c = amdil_peek(s);
    for (; *text; text++) {
        if (*text == ' ')
            c = amdil_skip_blanks(c);
        else if (to_upper(*c++) != to_upper(*text))
            return NULL;
    }
    return c;
}

static bool advance_if(Scanner *s, const char *end, bool condition) {
    if (condition)
        s->next = end;
    return condition;
}

bool amdil_take(Scanner *s, const char *text) {
    const char *end = match(s, text);
    return advance_if(s, end, end);
}

bool amdil_take_word(Scanner *s, const char *word) {
    const char *end = match(s, word);
    return advance_if(s, end, end && !is_word_character(*end));
}

bool amdil_take_prefix(Scanner *s, const char *prefix) {
    const char *end = match(s, prefix);
    return advance_if(s, end, end && is_digit(*end));
}

int amdil_take_choice(Scanner *s, const char *const *words) {
    for (int i = 0; words[i]; i++)
        if (amdil_take_word(s, words[i]))
            return i;
    return -1;
}

void amdil_expect(Scanner *s, const char *text) {
    if (!amdil_take(s, text))
        amdil_fail_at(s, s->next, "expected '%s'", text);
}

Word amdil_scan_word(Scanner *s) {
    Word word = {0};
    const char *start = amdil_peek(s);
    for (size_t i = 0; is_word_character(*s->next); i++) {
        if (i == sizeof word.text - 1)
            amdil_fail_at(s, start, "no keyword is this long");
        word.text[i] = to_upper(*s->next++);
    }
    return word;
}

static int digit_value(char c, int base) {
    int value = base;
    if (is_digit(c))
        value = c - '0';
    else if (to_upper(c) >= 'A' && to_upper(c) <= 'F')
        value = to_upper(c) - 'A' + 10;
    return value < base ? value : -1;
}

static bool is_hex(const char *digits) {
    return digits[0] == '0' && to_upper(digits[1]) == 'X';
}

int64_t amdil_scan_integer(Scanner *s, int64_t min, int64_t max, const char *what) {
    const char *start = amdil_peek(s);
    const char *c = start + (*start == '-');
    int base = is_hex(c) ? 16 : 10;
    c += base == 16 ? 2 : 0;
    if (digit_value(*c, base) < 0)
        amdil_fail_at(s, start, "expected %s", what);
    int64_t value = 0;
    for (; digit_value(*c, base) >= 0; c++)
        if (value <= UINT32_MAX)
            value = (value * base) + digit_value(*c, base);
    if (*start == '-')
        value = -value;
    if (value < min || value > max)
        amdil_fail_at(s, start, "%s must be from %lld to %lld", what, (long long)min,
                      (long long)max);
    s->next = c;
    return value;
}

bool amdil_at_number(Scanner *s) {
    const char *c = amdil_peek(s);
    return is_digit(c[*c == '-']);
}

static uint32_t scan_float(Scanner *s) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        longjmp(s->arena->on_failure, 1);
    char *end;
    float value = strtof_l(s->next, &end, plain);
    freelocale(plain);
    if (isinf(value))
        amdil_fail_at(s, s->next, "the number is too large for a float");
    s->next = end;
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

Number amdil_scan_number(Scanner *s) {
    const char *digits = amdil_peek(s);
    digits += *digits == '-';
    char after = digits[strspn(digits, "0123456789")];
    if (is_digit(*digits) && (after == '.' || to_upper(after) == 'E'))
        return (Number){scan_float(s), NUMBER_FLOAT};
    return (Number){(uint32_t)amdil_scan_integer(s, INT32_MIN, UINT32_MAX, "a number"),
                    is_hex(digits) ? NUMBER_HEX : NUMBER_DECIMAL};
}

/* After a backslash: n, t, a quote, a backslash, or three octal digits. */
static char scan_escape(Scanner *s) {
    const char *start = s->next - 1;
    char c = *s->next;
    if (c == 'n' || c == 't' || c == '"' || c == '\\') {
        s->next++;
        if (c == 'n' || c == 't')
            return c == 'n' ? '\n' : '\t';
        return c;
    }
    int value = 0;
    for (unsigned i = 0; i < 3; i++, s->next++) {
        if (digit_value(*s->next, 8) < 0)
            amdil_fail_at(s, start, "unknown escape");
        value = (value * 8) + digit_value(*s->next, 8);
    }
    if (value == 0 || value > UINT8_MAX)
        amdil_fail_at(s, start, "an escape must be from \\001 to \\377");
    return (char)value;
}

/* The closing quote of the string that opens at `c`, or the end of its line. */
static const char *find_string_end(const char *c) {
    for (c++; *c != '"' && !ends_line(*c); c++)
        c += *c == '\\' && !ends_line(c[1]);
    return c;
}

const char *amdil_scan_string(Scanner *s) {
    const char *start = amdil_peek(s);
    amdil_expect(s, "\"");
    const char *end = find_string_end(start);
    if (*end != '"')
        amdil_fail_at(s, start, "the string has no end");
    char *text = ARENA_NEW(s->arena, char, end - start);
    for (char *to = text; s->next < end; to++) {
        *to = *s->next++;
        if (*to == '\\')
            *to = scan_escape(s);
    }
    s->next++;
    return text;
}

static const char *find_name_end(const char *c) {
    while (is_name_character(*c))
        c++;
    return c;
}

const char *amdil_scan_name(Scanner *s) {
    const char *start = amdil_peek(s);
    if (*start == '"')
        return amdil_scan_string(s);
    s->next = find_name_end(start);
    if (s->next == start)
        amdil_fail_at(s, start, "expected a name");
    return arena_string(s->arena, start, s->next - start);
}

bool amdil_at_label(Scanner *s) {
    const char *start = amdil_peek(s);
    if (*start != '"')
        return *find_name_end(start) == ':';
    const char *end = find_string_end(start);
    return end[0] == '"' && end[1] == ':';
}

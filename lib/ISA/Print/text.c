/* What both syntaxes print around their instructions: numbers, whatever the host's locale, strings,
 * names, source lines and encodings. */
#include "ISA/Print/printer.h"
#include "ISA/evaluate.h"
#include "ISA/syntax.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

static void put_digits(Printer *p, uint64_t value, unsigned base, unsigned at_least) {
    char digits[20];
    char *end = digits + sizeof digits;
    char *first = end;
    for (; value || end - first < at_least; value /= base)
        *--first = "0123456789abcdef"[value % base];
    append_bytes(p->arena, &p->text, first, end - first);
}

void amdil_put_number(Printer *p, const char *prefix, int64_t value) {
    put(p, prefix);
    if (value < 0)
        put_char(p, '-');
    put_digits(p, value < 0 ? -value : value, 10, 1);
}

void amdil_put_hex(Printer *p, const char *prefix, uint32_t value, unsigned digits) {
    put(p, prefix);
    put(p, "0x");
    put_digits(p, value, 16, digits);
}

__attribute__((format(printf, 2, 3))) static char *format_number(Printer *p, const char *format,
                                                                 ...) {
    enum { MAX_BYTES = 32 };
    char *text = ARENA_NEW(p->arena, char, MAX_BYTES);
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        longjmp(p->arena->on_failure, 1);
    locale_t hosts = uselocale(plain);
    va_list args;
    va_start(args, format);
    vsnprintf(text, MAX_BYTES, format, args);
    va_end(args);
    uselocale(hosts);
    freelocale(plain);
    return text;
}

void amdil_put_literal(Printer *p, uint32_t bits) {
    put(p, format_number(p, "%d(%e)", (int32_t)bits, float_value(bits)));
}

/* AMD's tools print ten digits at most, a point in every number, and a plain exponent. */
void amdil_put_amd_literal(Printer *p, uint32_t bits) {
    char *exponent = format_number(p, "(0x%08X, %.10g", bits, float_value(bits));
    const char *digits = strsep(&exponent, "e");
    put(p, digits);
    put(p, strchr(digits, '.') || !isfinite(float_value(bits)) ? "" : ".0");
    if (exponent)
        amdil_put_number(p, "e", strtol(exponent, NULL, 10));
    put(p, "f)");
}

void amdil_put_string(Printer *p, const char *text) {
    put_char(p, '"');
    for (; *text; text++) {
        uint8_t c = *text;
        if (c == '\n') {
            put(p, "\\n");
        } else if (c < ' ' || c > '~') {
            put_char(p, '\\');
            put_digits(p, c, 8, 3);
        } else {
            if (c == '"' || c == '\\')
                put_char(p, '\\');
            put_char(p, *text);
        }
    }
    put_char(p, '"');
}

void amdil_put_name(Printer *p, const char *name) {
    if (amdil_is_plain_name(name))
        put(p, name);
    else
        amdil_put_string(p, name);
}

void amdil_put_source_line(Printer *p, uint32_t address) {
    AmdilSourceLine source = amdil_find_line(p->lines, p->entry_offset + address * SLOT_BYTES);
    if (amdil_same_line(source, p->source))
        return;
    p->source = source;
    amdil_put_number(p, "\t.loc ", source.file);
    amdil_put_number(p, " ", source.line);
    put_char(p, '\n');
}

void amdil_end_code_line(Printer *p, const uint8_t *bytes, uint32_t slots) {
    for (uint32_t i = 0; p->style.shows_encoding && i < slots * SLOT_BYTES; i++)
        amdil_put_hex(p, i ? "," : " ; encoding: [", bytes[i], 2);
    put(p, p->style.shows_encoding ? "]\n" : "\n");
}

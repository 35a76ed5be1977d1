/* Numbers, strings and names as assembly spells them, whatever the host's locale. */
#include "ISA/Print/printer.h"
#include "ISA/syntax.h"

#include <locale.h>
#include <stdio.h>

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

void amdil_put_float(Printer *p, const char *prefix, uint32_t bits, int decimals) {
    float value;
    memcpy(&value, &bits, sizeof value);
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        longjmp(p->arena->on_failure, 1);
    locale_t hosts = uselocale(plain);
    char text[32];
    int length = snprintf(text, sizeof text, "%.*e", decimals, value);
    uselocale(hosts);
    freelocale(plain);
    put(p, prefix);
    append_bytes(p->arena, &p->text, text, length);
}

void amdil_put_literal(Printer *p, uint32_t bits) {
    amdil_put_number(p, "", (int32_t)bits);
    amdil_put_float(p, "(", bits, 6);
    put_char(p, ')');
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

/* OpenCL C's printf, applied to the records that a kernel left. */
#include "amdil/launch.h"

#include "ISA/evaluate.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

typedef enum { KIND_INTEGER, KIND_FLOAT, KIND_STRING, KIND_POINTER } OperandKind;

/* Wider fields and precisions are left as text, so that a record cannot exhaust the host. */
enum { MAX_FIELD = 4095 };

typedef struct {
    const AmdilKernel *kernel;
    const uint32_t *next, *end;
    uint32_t operands_left; /* In this record. */
    FILE *text;
} Reader;

typedef struct {
    unsigned element_bytes, count;
    OperandKind kind;
    const uint32_t *words;
} Operand;

typedef struct {
    char flags[8];
    int width, precision; /* -1 without a precision. */
    unsigned bytes;       /* From the length modifier; 0 without one. */
    char letter;
} Conversion;

static bool next_operand(Reader *reader, Operand *operand) {
    if (!reader->operands_left || reader->next == reader->end)
        return false;
    reader->operands_left--;
    uint32_t tag = *reader->next++;
    *operand = (Operand){tag & 0xff, tag >> 8 & 0xff, tag >> 16 & 0xff, reader->next};
    size_t words = operand->count * (operand->element_bytes == 8 ? 2U : 1U);
    bool fits = words <= (size_t)(reader->end - reader->next);
    reader->next = fits ? reader->next + words : reader->end;
    return fits;
}

static uint64_t element(const Operand *operand, unsigned index) {
    if (operand->element_bytes != 8)
        return operand->words[index];
    return operand->words[2 * index] | (uint64_t)operand->words[2 * index + 1] << 32;
}

static int parse_number(const char **at) {
    int number = 0;
    for (; **at >= '0' && **at <= '9'; ++*at)
        if (number <= MAX_FIELD)
            number = number * 10 + (**at - '0');
    return number;
}

static unsigned parse_length(const char **at) {
    static const struct {
        const char *spelling;
        unsigned bytes;
    } lengths[] = {{"hh", 1}, {"hl", 4}, {"h", 2}, {"ll", 8}, {"l", 8}};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        size_t size = strlen(lengths[i].spelling);
        if (!strncmp(*at, lengths[i].spelling, size)) {
            *at += size;
            return lengths[i].bytes;
        }
    }
    return 0;
}

/* `at` follows the percent sign. Returns the end of the conversion, or null if it is none. */
static const char *parse_conversion(const char *at, Conversion *conversion) {
    *conversion = (Conversion){.precision = -1};
    for (size_t count = 0; *at && strchr("-+ #0", *at); at++)
        if (!strchr(conversion->flags, *at))
            conversion->flags[count++] = *at;
    conversion->width = parse_number(&at);
    if (*at == '.') {
        at++;
        conversion->precision = parse_number(&at);
    }
    if (*at == 'v') { /* The operand carries its own count. */
        at++;
        parse_number(&at);
    }
    conversion->bytes = parse_length(&at);
    conversion->letter = *at;
    bool valid = *at && strchr("diouxXfFeEgGaAcsp", *at) && conversion->width <= MAX_FIELD &&
                 conversion->precision <= MAX_FIELD;
    return valid ? at + 1 : NULL;
}

static double real_value(const Operand *operand, uint64_t bits) {
    if (operand->element_bytes == 8)
        return double_value(bits);
    return float_value(operand->element_bytes == 2 ? alu_from_half(bits) : (uint32_t)bits);
}

static void print_element(const Reader *reader, const Conversion *conversion,
                          const Operand *operand, uint64_t bits) {
    char letter = conversion->letter, format[24];
    int width = conversion->width, precision = conversion->precision;
    bool integer = strchr("diouxX", letter);
    snprintf(format, sizeof format, "%%%s*.*%s%c", conversion->flags, integer ? "ll" : "", letter);
    if (integer) {
        unsigned bytes = conversion->bytes ? conversion->bytes : 4, unused = 64 - 8 * bytes;
        bits <<= unused;
        bits = strchr("di", letter) ? (uint64_t)((int64_t)bits >> unused) : bits >> unused;
        fprintf(reader->text, format, width, precision, (unsigned long long)bits);
        return;
    }
    int justified = strchr(conversion->flags, '-') ? -width : width;
    if (letter == 'c') {
        fprintf(reader->text, "%*c", justified, (unsigned char)bits);
    } else if (letter == 'p') {
        char pointer[16];
        snprintf(pointer, sizeof pointer, "0x%x", (uint32_t)bits);
        fprintf(reader->text, "%*s", justified, pointer);
    } else if (letter == 's') {
        bool known = operand->kind == KIND_STRING && bits < reader->kernel->printf_string_count;
        fprintf(reader->text, "%*.*s", justified, precision,
                known ? reader->kernel->printf_strings[bits] : "(null)");
    } else {
        fprintf(reader->text, format, width, precision, real_value(operand, bits));
    }
}

/* What is not a conversion, or lacks its operand, stays as it was written. */
static void print_record(Reader *reader, const char *format) {
    Operand operand;
    while (*format) {
        Conversion conversion;
        const char *end = *format == '%' ? parse_conversion(format + 1, &conversion) : NULL;
        if (!end || !next_operand(reader, &operand)) {
            fputc(*format, reader->text);
            format += format[0] == '%' && format[1] == '%' ? 2 : 1;
            continue;
        }
        for (unsigned i = 0; i < operand.count; i++) {
            if (i)
                fputc(',', reader->text);
            print_element(reader, &conversion, &operand, element(&operand, i));
        }
        format = end;
    }
    while (next_operand(reader, &operand))
        continue;
}

void amdil_reset_printf(uint32_t *buffer, uint32_t bytes) {
    buffer[0] = AMDIL_PRINTF_HEADER_BYTES;
    buffer[1] = bytes;
}

char *amdil_format_printf(const AmdilKernel *kernel, const uint32_t *buffer, uint32_t bytes,
                          size_t *length) {
    uint32_t used = alu_max_uint(alu_min_uint(buffer[0], bytes), AMDIL_PRINTF_HEADER_BYTES);
    char *text = NULL;
    Reader reader = {kernel, buffer + AMDIL_PRINTF_HEADER_BYTES / 4, buffer + used / 4, 0,
                     open_memstream(&text, length)};
    if (!reader.text)
        return NULL;
    /* The host's locale must not change the decimal point. */
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL), callers = uselocale(plain);
    while (reader.end - reader.next >= 2 && reader.next[0] < kernel->printf_string_count) {
        const char *format = kernel->printf_strings[reader.next[0]];
        reader.operands_left = reader.next[1];
        reader.next += 2;
        print_record(&reader, format);
    }
    uselocale(callers);
    if (plain)
        freelocale(plain);
    bool failed = ferror(reader.text);
    if (fclose(reader.text) == 0 && !failed && plain)
        return text;
    free(text);
    return NULL;
}

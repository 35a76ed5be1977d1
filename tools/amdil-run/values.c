/* Numbers and lists of them, as the command line and the printed results spell them. */
#include "run.h"

#include "ISA/evaluate.h"
#include "Support/file.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

bool skip(const char **text, const char *prefix) {
    if (strncasecmp(*text, prefix, strlen(prefix)))
        return false;
    *text += strlen(prefix);
    return true;
}

void expect_end(const char *text) {
    if (*text)
        fail("did not expect '%s'", text);
}

uint64_t parse_count(const char **text, uint64_t most) {
    char *end;
    errno = 0;
    uint64_t count = strtoull(*text, &end, 10);
    if (!isdigit((unsigned char)**text) || errno || count > most)
        fail("expected a number up to %" PRIu64 " at '%s'", most, *text);
    *text = end;
    return count;
}

bool parse_type(const char **text, Type *type) {
    static const struct {
        const char *name;
        NumberKind kind;
        uint32_t bytes;
    } scalars[] = {
        {"char", NUMBER_SIGNED, 1},     {"uchar", NUMBER_UNSIGNED, 1}, {"short", NUMBER_SIGNED, 2},
        {"ushort", NUMBER_UNSIGNED, 2}, {"int", NUMBER_SIGNED, 4},     {"uint", NUMBER_UNSIGNED, 4},
        {"long", NUMBER_SIGNED, 8},     {"ulong", NUMBER_UNSIGNED, 8}, {"half", NUMBER_FLOAT, 2},
        {"float", NUMBER_FLOAT, 4},     {"double", NUMBER_FLOAT, 8}};
    static const struct {
        const char *suffix;
        uint32_t width;
    } widths[] = {{":", 1}, {"2:", 2}, {"3:", 4}, {"4:", 4}, {"8:", 8}, {"16:", 16}};
    for (size_t i = 0; i < COUNT_OF(scalars); i++) {
        for (size_t j = 0; j < COUNT_OF(widths); j++) {
            const char *rest = *text;
            if (skip(&rest, scalars[i].name) && skip(&rest, widths[j].suffix)) {
                *type = (Type){scalars[i].kind, scalars[i].bytes, widths[j].width};
                *text = rest;
                return true;
            }
        }
    }
    return false;
}

/* ---- Numbers ---- */

static uint64_t real_to_bits(Type type, long double value) {
    if (type.bytes == 8)
        return double_bits((double)value);
    return type.bytes == 4 ? float_bits((float)value) : alu_to_half(float_bits((float)value));
}

static double bits_to_real(Type type, uint64_t bits) {
    if (type.bytes == 8)
        return double_value(bits);
    return float_value(type.bytes == 4 ? (uint32_t)bits : alu_from_half((uint32_t)bits));
}

typedef struct {
    uint64_t bits;
    long double value;
} Number;

/* A number ends where a separator or the dots of a range start. */
static Number parse_number(Arena *arena, Type type, const char **text) {
    size_t length = 0;
    for (const char *at = *text; *at && !strchr(",*/", *at) && strncmp(at, "..", 2); at++)
        length++;
    char *word = arena_string(arena, *text, length), *end;
    bool hexadecimal = strpbrk(word, "xX");
    Number number;
    errno = 0;
    if (type.kind == NUMBER_FLOAT && (!hexadecimal || strpbrk(word, ".pP"))) {
        number.value = type.bytes == 8 ? strtod(word, &end) : strtof(word, &end);
        number.bits = real_to_bits(type, number.value);
    } else {
        number.bits = strtoull(word, &end, hexadecimal ? 16 : 10);
        number.value = *word == '-' ? (long double)(int64_t)number.bits : (long double)number.bits;
        long double span = ldexpl(1, 8 * (int)type.bytes);
        if (errno || number.value >= span || number.value < -span / 2)
            fail("'%s' does not fit in %u bits", word, 8 * type.bytes);
        if (type.kind == NUMBER_FLOAT)
            number.value = bits_to_real(type, number.bits);
    }
    if (!length || *end)
        fail("expected %s at '%s'", type.kind == NUMBER_FLOAT ? "a number" : "an integer", *text);
    *text += length;
    return number;
}

static void print_real(Type type, uint64_t bits) {
    double value = bits_to_real(type, bits);
    char text[32] = "nan";
    /* No fewer digits than precede the point, or %g would turn to an exponent. */
    int digits = fabs(value) >= 1 && fabs(value) < 1e10 ? (int)log10(fabs(value)) + 1 : 1;
    for (; !isnan(value) && digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (real_to_bits(type, type.bytes == 8 ? strtod(text, NULL) : strtof(text, NULL)) == bits)
            break;
    }
    printf(" %s", text);
}

void print_number(Type type, const void *number, bool hex) {
    uint64_t bits = 0;
    unsigned unused = 64 - 8 * type.bytes;
    memcpy(&bits, number, type.bytes);
    if (hex)
        printf(" 0x%0*" PRIx64, 2 * (int)type.bytes, bits);
    else if (type.kind == NUMBER_FLOAT)
        print_real(type, bits);
    else if (type.kind == NUMBER_SIGNED)
        printf(" %" PRId64, (int64_t)(bits << unused) >> unused);
    else
        printf(" %" PRIu64, bits);
}

/* ---- Lists ---- */

/* Returns the zeroed room. */
static uint8_t *extend(Arena *arena, Data *data, uint64_t bytes) {
    if (bytes > DATA_LIMIT - data->bytes.count)
        fail("an argument holds at most %u bytes", DATA_LIMIT);
    VECTOR_RESERVE(arena, data->bytes, data->bytes.count + bytes + 1);
    data->bytes.count += bytes;
    return data->bytes.items + data->bytes.count - bytes;
}

/* SplitMix64 of the position, so that every run gets the same. Floats lie in [0, 1). */
static uint64_t random_bits(Type type, uint64_t position) {
    uint64_t bits = (position + 1) * 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    bits ^= bits >> 31;
    return type.kind == NUMBER_FLOAT ? real_to_bits(type, (bits >> 40) * 0x1p-24) : bits;
}

static void append_range(Arena *arena, Data *data, Type type, Number first, const char **text) {
    Number last = parse_number(arena, type, text);
    long double step = skip(text, "/") ? fabsl(parse_number(arena, type, text).value) : 1;
    long double steps = floorl(fabsl(last.value - first.value) / step);
    if (!(steps < DATA_LIMIT))
        fail("a range has too many values");
    step = last.value < first.value ? -step : step;
    uint8_t *to = extend(arena, data, ((uint64_t)steps + 1) * type.bytes);
    for (uint64_t i = 0; i <= (uint64_t)steps; i++) {
        long double value = first.value + i * step;
        uint64_t bits = type.kind == NUMBER_FLOAT ? real_to_bits(type, value)
                        : value < 0               ? (uint64_t)(int64_t)value
                                                  : (uint64_t)value;
        memcpy(to + i * type.bytes, &bits, type.bytes);
    }
}

static void append_item(Arena *arena, Data *data, Type type, const char **text) {
    bool random = skip(text, "random");
    Number number = random ? (Number){0} : parse_number(arena, type, text);
    if (!random && skip(text, "..")) {
        append_range(arena, data, type, number, text);
        return;
    }
    uint64_t count = skip(text, "*") ? parse_count(text, DATA_LIMIT) : 1, first = data->bytes.count;
    uint8_t *to = extend(arena, data, count * type.bytes);
    for (uint64_t i = 0; i < count; i++) {
        uint64_t bits = random ? random_bits(type, first + i) : number.bits;
        memcpy(to + i * type.bytes, &bits, type.bytes);
    }
}

static void align_for(Arena *arena, Data *data, Type type) {
    uint32_t alignment = type.bytes * type.width;
    extend(arena, data, -data->bytes.count % alignment);
    data->alignment = alu_max_uint(data->alignment, alignment);
}

Data zeroed_data(Arena *arena, Type type, uint64_t bytes) {
    Data data = {.type = type, .alignment = type.bytes * type.width};
    extend(arena, &data, bytes);
    return data;
}

Data parse_data(Arena *arena, Type type, const char *text) {
    Data data = zeroed_data(arena, type, 0);
    if (skip(&text, "@")) {
        const void *bytes;
        size_t size;
        const char *problem = read_file(arena, text, DATA_LIMIT, &bytes, &size);
        if (problem)
            fail("%s", problem);
        data.bytes = (AmdilBytes){(uint8_t *)bytes, size, size};
        return data;
    }
    do {
        Type previous = type;
        if (parse_type(&text, &type)) {
            align_for(arena, &data, previous);
            align_for(arena, &data, type);
        }
        append_item(arena, &data, type, &text);
    } while (skip(&text, ","));
    expect_end(text);
    return data;
}

Data parse_typed_data(Arena *arena, const char *text) {
    Type type;
    if (!parse_type(&text, &type))
        fail("expected a type and a colon, such as 'int:', at '%s'", text);
    return parse_data(arena, type, text);
}

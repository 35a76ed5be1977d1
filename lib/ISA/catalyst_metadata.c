/* A line is a key and fields, separated by colons. Letter case matters only in names. */
#include "ISA/catalyst_metadata.h"

#include "ISA/catalyst.h"
#include "ISA/syntax.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* After an error, fields read as zero or empty. */
typedef struct {
    Arena *arena;
    CatalystMetadata *metadata;
    const char *start, *next; /* In a copy that ends with a zero. */
    TextPosition start_at;
} Line;

static TextPosition here(const Line *line) {
    return (TextPosition){line->start_at.line, line->start_at.column + (line->next - line->start)};
}

__attribute__((format(printf, 3, 4))) static void fail(Line *line, TextPosition at,
                                                       const char *format, ...) {
    if (line->metadata->error)
        return;
    va_list args;
    va_start(args, format);
    line->metadata->error = arena_vprintf(line->arena, format, args);
    va_end(args);
    line->metadata->error_at = at;
}

static void skip_blanks(Line *line) {
    line->next += strspn(line->next, " \t\f");
}

/* Whether nothing but a comment is left. */
static bool at_end(Line *line) {
    skip_blanks(line);
    return !*line->next || *line->next == ';' || *line->next == '/';
}

static bool take_colon(Line *line) {
    skip_blanks(line);
    if (*line->next == ':')
        line->next++;
    else
        fail(line, here(line), "expected ':' and another field");
    return !line->metadata->error;
}

static uint32_t number_field(Line *line) {
    if (!take_colon(line))
        return 0;
    skip_blanks(line);
    char *end;
    unsigned long long number =
        strtoull(line->next, &end, strncasecmp(line->next, "0x", 2) == 0 ? 16 : 10);
    if (!is_digit(*line->next) || number > UINT32_MAX)
        fail(line, here(line), "expected a number of 32 bits");
    line->next = end;
    return line->metadata->error ? 0 : number;
}

/* A backslash and two hexadecimal digits stand for a byte. */
static const char *text_field(Line *line) {
    if (!take_colon(line))
        return "";
    size_t length = strcspn(line->next, ":");
    while (length && strchr(" \t", line->next[length - 1]))
        length--;
    char *text = ARENA_NEW(line->arena, char, length + 1);
    const char *end = line->next + length;
    for (char *to = text; line->next < end; to++) {
        *to = *line->next++;
        if (*to != '\\')
            continue;
        size_t digits = strspn(line->next, "0123456789ABCDEFabcdef");
        if (!digits)
            fail(line, here(line), "expected a byte in hexadecimal");
        digits = digits < 2 ? digits : 2;
        *to = (char)strtoul(arena_string(line->arena, line->next, digits), NULL, 16);
        line->next += digits;
    }
    return text;
}

static bool is(const char *text, const char *word) {
    while (*word && to_upper(*text) == to_upper(*word))
        text++, word++;
    return !*text && !*word;
}

uint32_t amdil_catalyst_type_bytes(const char *name) {
    static const struct {
        const char *name;
        uint32_t bytes;
    } types[] = {{"i1", 1},  {"i8", 1},  {"u8", 1},  {"i16", 2},  {"u16", 2},   {"i32", 4},
                 {"u32", 4}, {"i64", 8}, {"u64", 8}, {"half", 2}, {"float", 4}, {"double", 8}};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (is(name, types[i].name))
            return types[i].bytes;
    return 0;
}

const char *amdil_catalyst_kernel_name(Arena *arena, const char *symbol) {
    size_t length = strlen(symbol), prefix = strlen(CATALYST_NAME_PREFIX),
           suffix = strlen(CATALYST_NAME_SUFFIX);
    if (length <= prefix + suffix ||
        !is(arena_string(arena, symbol, prefix), CATALYST_NAME_PREFIX) ||
        !is(symbol + length - suffix, CATALYST_NAME_SUFFIX))
        return NULL;
    return arena_string(arena, symbol + prefix, length - prefix - suffix);
}

static CatalystArgument *add_argument(Line *line, CatalystKernel *kernel, AmdilArgKind kind) {
    if (kernel->arguments.count == AMDIL_MAX_ARGUMENT_BYTES)
        fail(line, here(line), "a kernel has at most %d arguments", AMDIL_MAX_ARGUMENT_BYTES);
    CatalystArgument argument = {.abi = {.type_name = "", .kind = kind, .size = 4},
                                 .at = here(line)};
    argument.abi.name = text_field(line);
    VECTOR_PUSH(line->arena, kernel->arguments, argument);
    return &kernel->arguments.items[kernel->arguments.count - 1];
}

static void parse_place(Line *line, CatalystArgument *argument) {
    uint32_t buffer = number_field(line), offset = argument->abi.offset = number_field(line);
    if (buffer != CATALYST_CB_ARGUMENTS || offset % CATALYST_SLOT_BYTES ||
        offset > CATALYST_MAX_SLOTS * CATALYST_SLOT_BYTES - AMDIL_MAX_ARGUMENT_BYTES)
        fail(line, argument->at, "an argument starts a slot of cb1");
}

static uint32_t alignment_field(Line *line) {
    TextPosition at = here(line);
    uint32_t alignment = number_field(line);
    if (alignment & (alignment - 1))
        fail(line, at, "an alignment is a power of two");
    return alignment;
}

/* value:name:type:elements:1:offset */
static void parse_value(Line *line, CatalystKernel *kernel) {
    CatalystArgument *argument = add_argument(line, kernel, AMDIL_ARG_VALUE);
    const char *type = text_field(line);
    uint32_t bytes = amdil_catalyst_type_bytes(type);
    argument->elements = number_field(line);
    uint64_t size = (uint64_t)argument->elements * (bytes ? bytes : 1);
    if (size > AMDIL_MAX_ARGUMENT_BYTES || (bytes && !size))
        fail(line, argument->at, "a value takes 1 to %d bytes", AMDIL_MAX_ARGUMENT_BYTES);
    if (bytes)
        argument->scalar = strchr("IU", to_upper(*type)) ? 'i' : 'f';
    argument->abi.size = size;
    parse_place(line, argument);
}

/* pointer:name:type:1:1:offset:space:id:alignment[:RO|RW[:volatile:restrict]] */
static void parse_pointer(Line *line, CatalystKernel *kernel) {
    CatalystArgument *argument = add_argument(line, kernel, AMDIL_ARG_GLOBAL);
    text_field(line);
    number_field(line);
    parse_place(line, argument);
    const char *space = text_field(line);
    argument->has_own_constant_buffer = is(space, "hc");
    if (is(space, "hc") || is(space, "c"))
        argument->abi.kind = AMDIL_ARG_CONSTANT;
    else if (is(space, "hl"))
        argument->abi.kind = AMDIL_ARG_LOCAL;
    else if (!is(space, "uav"))
        fail(line, argument->at, "pointers to the memory '%s' are not supported", space);
    argument->abi.resource_id = number_field(line);
    if (!at_end(line))
        argument->abi.alignment = alignment_field(line);
    if (!at_end(line))
        text_field(line);
    if (!at_end(line) && number_field(line))
        argument->abi.flags |= AMDIL_ARG_IS_VOLATILE;
    if (!at_end(line) && number_field(line))
        argument->abi.flags |= AMDIL_ARG_IS_RESTRICT;
}

/* image:name:type:RO|WO:id:1:offset */
static void parse_image(Line *line, CatalystKernel *kernel) {
    CatalystArgument *argument = add_argument(line, kernel, AMDIL_ARG_IMAGE);
    const char *type = text_field(line), *access = text_field(line);
    for (AmdilImageType i = AMDIL_IMAGE_1D; i <= AMDIL_IMAGE_3D; i++)
        if (is(type, catalyst_images[i].metadata))
            argument->abi.image_type = i;
    if (!argument->abi.image_type || (!is(access, "RO") && !is(access, "WO")))
        fail(line, argument->at, "there is no image of the kind %s:%s", type, access);
    argument->abi.access = is(access, "RO") ? AMDIL_ACCESS_READ : AMDIL_ACCESS_WRITE;
    argument->abi.resource_id = number_field(line);
    argument->abi.size = 2 * CATALYST_SLOT_BYTES;
    parse_place(line, argument);
}

/* sampler:name:id:is_constant:bits. One that is not constant is also an earlier value. */
static void parse_sampler(Line *line, CatalystKernel *kernel) {
    CatalystSampler sampler = {.at = here(line)};
    const char *name = text_field(line);
    sampler.id = number_field(line);
    if (number_field(line)) {
        sampler.flags = map_addressing(number_field(line), CATALYST_FROM_ADDRESSING);
        VECTOR_PUSH(line->arena, kernel->constant_samplers, sampler);
        return;
    }
    for (uint32_t i = kernel->arguments.count; i--;) {
        AmdilArg *abi = &kernel->arguments.items[i].abi;
        if (abi->kind == AMDIL_ARG_VALUE && abi->size == 4 && !strcmp(abi->name, name)) {
            abi->kind = AMDIL_ARG_SAMPLER;
            abi->resource_id = sampler.id;
            return;
        }
    }
    fail(line, sampler.at, "the sampler '%s' is no argument of the kernel", name);
}

/* memory:kind:bytes. Without "hw" it is emulated in a buffer that only AMD's runtime provides. */
static void parse_memory(Line *line, CatalystKernel *kernel) {
    TextPosition at = here(line);
    const char *kind = text_field(line);
    uint32_t local_bytes = is(kind, "hwlocal") ? number_field(line) : 0;
    if (kernel->local_bytes < local_bytes)
        kernel->local_bytes = local_bytes;
    kernel->needs_data |= is(kind, "datareqd");
    if (is(kind, "64bitABI") ||
        ((is(kind, "private") || is(kind, "uavprivate") || is(kind, "local")) &&
         number_field(line)))
        fail(line, at, "memory:%s is not supported", kind);
}

static AmdilArg *argument_field(Line *line, CatalystKernel *kernel) {
    TextPosition at = here(line);
    uint32_t index = number_field(line);
    if (index < kernel->arguments.count)
        return &kernel->arguments.items[index].abi;
    fail(line, at, "there is no argument %u", index);
    return ARENA_NEW(line->arena, AmdilArg, 1);
}

static void parse_kernel_line(Line *line, CatalystKernel *kernel, const char *key) {
    if (is(key, "value")) {
        parse_value(line, kernel);
    } else if (is(key, "pointer")) {
        parse_pointer(line, kernel);
    } else if (is(key, "image")) {
        parse_image(line, kernel);
    } else if (is(key, "sampler")) {
        parse_sampler(line, kernel);
    } else if (is(key, "uniqueid")) {
        kernel->label = number_field(line);
    } else if (is(key, "cws")) {
        for (int axis = 0; axis < 3; axis++)
            kernel->group_size[axis] = number_field(line);
    } else if (is(key, "constarg")) {
        argument_field(line, kernel)->flags |= AMDIL_ARG_IS_CONST;
    } else if (is(key, "reflection")) {
        AmdilArg *abi = argument_field(line, kernel);
        abi->type_name = text_field(line);
    } else if (is(key, "counter")) {
        fail(line, here(line), "counter arguments are not supported");
    }
}

static void parse_extension(Line *line, CatalystKernel *kernel) {
    const char *key = text_field(line);
    if (is(key, "attributes")) {
        kernel->attributes = text_field(line);
    } else if (is(key, "printf")) {
        VECTOR_PUSH(line->arena, kernel->printf_strings, text_field(line));
    } else if (is(key, "align")) {
        AmdilArg *abi = argument_field(line, kernel);
        abi->alignment = alignment_field(line);
    }
}

/* Other functions have such blocks too. Only their memory counts, for the kernel before them. */
static void start_block(Line *line) {
    CatalystMetadata *metadata = line->metadata;
    TextPosition at = here(line);
    if (metadata->in_kernel)
        fail(line, metadata->kernel->at, "this ;ARGSTART has no ;ARGEND");
    const char *name = amdil_catalyst_kernel_name(line->arena, text_field(line));
    if (!name)
        return;
    metadata->in_kernel = true;
    metadata->kernel = ARENA_NEW(line->arena, CatalystKernel, 1);
    *metadata->kernel = (CatalystKernel){at, name, .attributes = ""};
}

void amdil_read_catalyst_line(Arena *arena, CatalystMetadata *metadata, const char *text,
                              const char *end, TextPosition at) {
    const char *next = text;
    while (next != end && is_word_character(*next))
        next++;
    size_t key_length = next - text;
    if (next == end || *next != ':')
        return;
    while (next != end && *next != '\n' && *next != '\r')
        next++;
    const char *key = arena_string(arena, text, key_length);
    const char *copy = arena_string(arena, text, next - text);
    Line *line = &(Line){arena, metadata, copy, copy + key_length, at};
    if (is(key, "argstart"))
        start_block(line);
    else if (is(key, "argend"))
        metadata->in_kernel = false;
    else if (is(key, "printf_fmt"))
        fail(line, at, "Catalyst's printf buffer is not supported");
    else if (metadata->kernel && is(key, "amdil"))
        parse_extension(line, metadata->kernel);
    else if (metadata->kernel && is(key, "memory"))
        parse_memory(line, metadata->kernel);
    else if (metadata->in_kernel)
        parse_kernel_line(line, metadata->kernel, key);
}

/* The comments that mean something: Catalyst's ;ARGSTART blocks and ;#DATASTART sections, and the
 * ;amdil: lines that our printer adds. Fields are separated by colons. */
#include "IL/Parse/scanner.h"
#include "ISA/catalyst.h"

#include <string.h>
#include <strings.h>

static uint32_t number_field(IlScanner *s) {
    il_expect(s, ':');
    return il_scan_number(s);
}

/* A backslash and two hexadecimal digits stand for a byte. */
static char *text_field(IlScanner *s) {
    il_expect(s, ':');
    IlScanner field = *s;
    while (il_peek(s) != ':' && il_peek(s) != '\n')
        s->next++;
    const char *end = s->next;
    while (end != field.next && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    char *text = ARENA_NEW(&s->program->arena, char, end - field.next + 1), *next = text;
    while (field.next < end) {
        if (*field.next++ != '\\') {
            *next++ = field.next[-1];
            continue;
        }
        field.end = end - field.next > 2 ? field.next + 2 : end;
        *next++ = (char)il_scan_digits(&field, 16, UINT8_MAX);
    }
    return text;
}

static bool is(const char *text, const char *word) {
    return !strcasecmp(text, word);
}

typedef struct {
    const char *name;
    char scalar;
    uint32_t bytes;
} ScalarType;

/* Null for a struct or anything else that is only bytes. */
static const ScalarType *scalar_type(const char *name) {
    static const ScalarType types[] = {{"i1", 'i', 1},   {"i8", 'i', 1},    {"u8", 'i', 1},
                                       {"i16", 'i', 2},  {"u16", 'i', 2},   {"i32", 'i', 4},
                                       {"u32", 'i', 4},  {"i64", 'i', 8},   {"u64", 'i', 8},
                                       {"half", 'f', 2}, {"float", 'f', 4}, {"double", 'f', 8}};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (is(name, types[i].name))
            return &types[i];
    return NULL;
}

static IlArgument *add_argument(IlScanner *s, IlKernel *kernel, AmdilArgKind kind) {
    if (kernel->arguments.count == AMDIL_MAX_ARGUMENT_BYTES)
        il_fail(s->program, il_here(s), "a kernel has at most %d arguments",
                AMDIL_MAX_ARGUMENT_BYTES);
    IlArgument argument = {.abi = {.type_name = "", .kind = kind, .size = 4}, .at = il_here(s)};
    argument.abi.name = text_field(s);
    VECTOR_PUSH(&s->program->arena, kernel->arguments, argument);
    return &kernel->arguments.items[kernel->arguments.count - 1];
}

static void parse_place(IlScanner *s, IlArgument *argument) {
    uint32_t buffer = number_field(s), offset = argument->abi.offset = number_field(s);
    if (buffer != CATALYST_CB_ARGUMENTS || offset % CATALYST_SLOT_BYTES ||
        offset > CATALYST_MAX_SLOTS * CATALYST_SLOT_BYTES - AMDIL_MAX_ARGUMENT_BYTES)
        il_fail(s->program, argument->at, "an argument starts a slot of cb1");
}

static uint32_t alignment_field(IlScanner *s) {
    IlPosition at = il_here(s);
    uint32_t alignment = number_field(s);
    if (alignment & (alignment - 1))
        il_fail(s->program, at, "an alignment is a power of two");
    return alignment;
}

/* value:name:type:elements:1:offset */
static void parse_value(IlScanner *s, IlKernel *kernel) {
    IlArgument *argument = add_argument(s, kernel, AMDIL_ARG_VALUE);
    const ScalarType *type = scalar_type(text_field(s));
    argument->elements = number_field(s);
    uint64_t size = (uint64_t)argument->elements * (type ? type->bytes : 1);
    if (size > AMDIL_MAX_ARGUMENT_BYTES || (type && !size))
        il_fail(s->program, argument->at, "a value takes 1 to %d bytes", AMDIL_MAX_ARGUMENT_BYTES);
    argument->scalar = type ? type->scalar : 0;
    argument->abi.size = size;
    parse_place(s, argument);
}

/* pointer:name:type:1:1:offset:space:id:alignment[:RO|RW[:volatile:restrict]] */
static void parse_pointer(IlScanner *s, IlKernel *kernel) {
    IlArgument *argument = add_argument(s, kernel, AMDIL_ARG_GLOBAL);
    text_field(s);
    number_field(s);
    parse_place(s, argument);
    const char *space = text_field(s);
    argument->has_own_constant_buffer = is(space, "hc");
    if (is(space, "hc") || is(space, "c"))
        argument->abi.kind = AMDIL_ARG_CONSTANT;
    else if (is(space, "hl"))
        argument->abi.kind = AMDIL_ARG_LOCAL;
    else if (!is(space, "uav"))
        il_fail(s->program, argument->at, "pointers to the memory '%s' are not supported", space);
    argument->abi.resource_id = number_field(s);
    if (!il_at_line_end(s))
        argument->abi.alignment = alignment_field(s);
    if (!il_at_line_end(s))
        text_field(s);
    if (!il_at_line_end(s) && number_field(s))
        argument->abi.flags |= AMDIL_ARG_IS_VOLATILE;
    if (!il_at_line_end(s) && number_field(s))
        argument->abi.flags |= AMDIL_ARG_IS_RESTRICT;
}

/* image:name:type:RO|WO:id:1:offset */
static void parse_image(IlScanner *s, IlKernel *kernel) {
    IlArgument *argument = add_argument(s, kernel, AMDIL_ARG_IMAGE);
    const char *type = text_field(s), *access = text_field(s);
    for (AmdilImageType i = AMDIL_IMAGE_1D; i <= AMDIL_IMAGE_3D; i++)
        if (is(type, catalyst_images[i].metadata))
            argument->abi.image_type = i;
    if (!argument->abi.image_type || (!is(access, "RO") && !is(access, "WO")))
        il_fail(s->program, argument->at, "there is no image of the kind %s:%s", type, access);
    argument->abi.access = is(access, "RO") ? AMDIL_ACCESS_READ : AMDIL_ACCESS_WRITE;
    argument->abi.resource_id = number_field(s);
    argument->abi.size = 2 * CATALYST_SLOT_BYTES;
    parse_place(s, argument);
}

/* sampler:name:id:is_constant:bits. One that is not constant is also an earlier value. */
static void parse_sampler(IlScanner *s, IlKernel *kernel) {
    IlSampler sampler = {.at = il_here(s)};
    const char *name = text_field(s);
    sampler.id = number_field(s);
    if (number_field(s)) {
        sampler.flags = map_addressing(number_field(s), CATALYST_FROM_ADDRESSING);
        VECTOR_PUSH(&s->program->arena, kernel->constant_samplers, sampler);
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
    il_fail(s->program, sampler.at, "the sampler '%s' is no argument of the kernel", name);
}

/* memory:kind:bytes. Without "hw" it is emulated in a buffer that only AMD's runtime provides. */
static void parse_memory(IlScanner *s, IlKernel *kernel) {
    IlPosition at = il_here(s);
    const char *kind = text_field(s);
    uint32_t local_bytes = is(kind, "hwlocal") ? number_field(s) : 0;
    if (kernel->local_bytes < local_bytes)
        kernel->local_bytes = local_bytes;
    if (is(kind, "64bitABI") ||
        ((is(kind, "private") || is(kind, "uavprivate") || is(kind, "local")) && number_field(s)))
        il_fail(s->program, at, "memory:%s is not supported", kind);
    il_check_lds_size(s->program, at, local_bytes);
}

static AmdilArg *argument_field(IlScanner *s, IlKernel *kernel) {
    IlPosition at = il_here(s);
    uint32_t index = number_field(s);
    if (index >= kernel->arguments.count)
        il_fail(s->program, at, "there is no argument %u", index);
    return &kernel->arguments.items[index].abi;
}

static void parse_kernel_line(IlScanner *s, IlKernel *kernel, const char *key) {
    if (is(key, "value")) {
        parse_value(s, kernel);
    } else if (is(key, "pointer")) {
        parse_pointer(s, kernel);
    } else if (is(key, "image")) {
        parse_image(s, kernel);
    } else if (is(key, "sampler")) {
        parse_sampler(s, kernel);
    } else if (is(key, "uniqueid")) {
        kernel->label = number_field(s);
    } else if (is(key, "cws")) {
        for (int axis = 0; axis < 3; axis++)
            kernel->group_size[axis] = number_field(s);
    } else if (is(key, "constarg")) {
        argument_field(s, kernel)->flags |= AMDIL_ARG_IS_CONST;
    } else if (is(key, "reflection")) {
        AmdilArg *abi = argument_field(s, kernel);
        abi->type_name = text_field(s);
    } else if (is(key, "counter")) {
        il_fail(s->program, il_here(s), "counter arguments are not supported");
    }
}

static void parse_extension(IlScanner *s, IlKernel *kernel) {
    const char *key = text_field(s);
    if (is(key, "attributes")) {
        kernel->attributes = text_field(s);
    } else if (is(key, "printf")) {
        VECTOR_PUSH(&s->program->arena, kernel->printf_strings, text_field(s));
    } else if (is(key, "align")) {
        AmdilArg *abi = argument_field(s, kernel);
        abi->alignment = alignment_field(s);
    }
}

/* Other functions have such blocks too. Only their memory counts, for the kernel before them. */
static void start_block(IlScanner *s, IlMetadataState *state) {
    IlPosition at = il_here(s);
    if (state->in_kernel)
        il_fail(s->program, state->kernel->at, "this ;ARGSTART has no ;ARGEND");
    char *name = text_field(s);
    size_t length = strlen(name), prefix = strlen(CATALYST_NAME_PREFIX),
           suffix = strlen(CATALYST_NAME_SUFFIX);
    if (length <= prefix + suffix || strncasecmp(name, CATALYST_NAME_PREFIX, prefix) ||
        !is(name + length - suffix, CATALYST_NAME_SUFFIX))
        return;
    name[length - suffix] = 0;
    state->in_kernel = s->program->is_opencl = true;
    state->kernel = ARENA_NEW(&s->program->arena, IlKernel, 1);
    *state->kernel = (IlKernel){at, name + prefix, .attributes = ""};
    VECTOR_PUSH(&s->program->arena, s->program->kernels, state->kernel);
}

/* #DATASTART:buffer:bytes */
static IlData *start_data(IlScanner *s) {
    IlPosition at = il_here(s);
    uint32_t buffer = number_field(s);
    if (il_at_line_end(s))
        il_fail(s->program, at, "constant data outside a constant buffer is not supported");
    uint32_t size = number_field(s);
    if (buffer < CATALYST_CB_DATA || buffer >= CATALYST_CB_COUNT ||
        size > CATALYST_MAX_SLOTS * CATALYST_SLOT_BYTES ||
        map_find_number(&s->program->data, buffer))
        il_fail(s->program, at, "cb%u cannot take these %u bytes", buffer, size);
    IlData *data = ARENA_NEW(&s->program->arena, IlData, 1);
    data->size = (size + CATALYST_SLOT_BYTES - 1) & -CATALYST_SLOT_BYTES;
    data->bytes = ARENA_NEW(&s->program->arena, uint8_t, data->size);
    map_set_number(&s->program->arena, &s->program->data, buffer, data);
    return data;
}

/* #type:offset:count:hex:hex..., where the type may be a vector such as v4i32. */
static void parse_data(IlScanner *s, IlData *data, const char *type_name) {
    const ScalarType *type = scalar_type(type_name + strspn(type_name, "v0123456789"));
    uint32_t bytes = type ? type->bytes : 1;
    uint64_t offset = number_field(s);
    for (uint32_t count = number_field(s); count; count--) {
        il_expect(s, ':');
        if (offset + bytes > data->size)
            il_fail(s->program, il_here(s), "this lies beyond the section's %u bytes", data->size);
        uint64_t value = il_scan_digits(s, 16, UINT64_MAX);
        for (uint32_t i = 0; i < bytes; i++)
            data->bytes[offset++] = value >> 8 * i;
    }
}

void il_parse_metadata(IlScanner *s, IlMetadataState *state) {
    IlPosition at = il_here(s);
    s->program->is_opencl |= il_accept_text(s, CATALYST_CALL_MARKER);
    char key[IL_WORD_SIZE];
    il_scan_word(s, "_#", key);
    if (is(key, "#dataend"))
        state->data = NULL;
    if (il_peek(s) != ':')
        return;
    if (is(key, "argstart"))
        start_block(s, state);
    else if (is(key, "argend"))
        state->in_kernel = false;
    else if (is(key, "#datastart"))
        state->data = start_data(s);
    else if (state->data && *key == '#')
        parse_data(s, state->data, key + 1);
    else if (is(key, "printf_fmt"))
        il_fail(s->program, at, "Catalyst's printf buffer is not supported");
    else if (state->kernel && is(key, "amdil"))
        parse_extension(s, state->kernel);
    else if (state->kernel && is(key, "memory"))
        parse_memory(s, state->kernel);
    else if (state->in_kernel)
        parse_kernel_line(s, state->kernel, key);
}

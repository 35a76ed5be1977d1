/* Reads the part of the Itanium mangling that OpenCL C's built-ins use. */
#include "Builtins/signature.h"
#include "Support/mangling.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SPIR_CONSTANT_SPACE = 2, CONSTANT_SPACE = 4, PRIVATE_SPACE = 5, MAX_WIDTH = 16 };

typedef struct {
    const char *next;
    /* What S_, S0_ ... stand for. A parameter adds at most a vector, a qualifier and a pointer. */
    SignatureParam seen[3 * SIGNATURE_MAX_PARAMS];
    unsigned seen_count;
} Reader;

static bool skip(Reader *reader, const char *text) {
    size_t length = strlen(text);
    if (strncmp(reader->next, text, length) != 0)
        return false;
    reader->next += length;
    return true;
}

/* Zero if there is none, or if it exceeds the limit. */
static unsigned read_number(Reader *reader, unsigned limit) {
    unsigned value = 0;
    while (*reader->next >= '0' && *reader->next <= '9' && value <= limit)
        value = 10 * value + (*reader->next++ - '0');
    return value <= limit ? value : 0;
}

static char read_element(Reader *reader) {
    if (skip(reader, "Dh"))
        return 'H';
    if (skip(reader, "a"))
        return 'c';
    return *reader->next && strchr("chstijlmfd", *reader->next) ? *reader->next++ : 0;
}

static bool read_type(Reader *reader, SignatureParam *type) {
    if (skip(reader, "S")) {
        unsigned index = *reader->next == '_' ? 0 : read_number(reader, 9) + 1;
        if (!skip(reader, "_") || index >= reader->seen_count)
            return false;
        *type = reader->seen[index];
        return true;
    }
    *type = (SignatureParam){.width = 1};
    if (skip(reader, "9ocl_event")) {
        type->element = 'E';
    } else if (skip(reader, "Dv")) {
        type->width = read_number(reader, MAX_WIDTH);
        type->element = type->width && skip(reader, "_") ? read_element(reader) : 0;
    } else {
        type->element = read_element(reader);
        return type->element != 0;
    }
    reader->seen[reader->seen_count++] = *type;
    return type->element != 0;
}

static bool read_param(Reader *reader, SignatureParam *param) {
    if (!skip(reader, "P"))
        return read_type(reader, param);
    const char *qualifiers = reader->next;
    unsigned space = 0;
    for (;;) {
        if (skip(reader, "U3AS") && *reader->next)
            space = *reader->next++ - '0';
        else if (!skip(reader, "K") && !skip(reader, "V") && !skip(reader, "r"))
            break;
    }
    bool is_qualified = reader->next != qualifiers;
    if (space > PRIVATE_SPACE || !read_type(reader, param))
        return false;
    if (is_qualified)
        reader->seen[reader->seen_count++] = *param;
    param->address_space = space == SPIR_CONSTANT_SPACE ? CONSTANT_SPACE
                           : space                      ? space
                                                        : PRIVATE_SPACE;
    reader->seen[reader->seen_count++] = *param;
    return true;
}

bool signature_parse(const char *mangled, Signature *signature) {
    SourceName name = source_name(mangled);
    *signature = (Signature){0};
    if (!name.parameters || name.length >= SIGNATURE_MAX_NAME)
        return false;
    memcpy(signature->name, name.text, name.length);
    Reader reader = {.next = name.parameters};
    if (strcmp(name.parameters, "v") == 0)
        signature->params[signature->param_count++] = (SignatureParam){*reader.next++, 1, 0};
    for (; *reader.next; signature->param_count++)
        if (signature->param_count == SIGNATURE_MAX_PARAMS ||
            !read_param(&reader, &signature->params[signature->param_count]))
            return false;
    return signature->param_count > 0;
}

SignatureKey signature_key(const char *prefix, const Signature *signature) {
    SignatureKey key;
    char *end = key.text + sprintf(key.text, "%.16s%s(", prefix, signature->name);
    for (unsigned i = 0; i < signature->param_count; i++) {
        const SignatureParam *param = &signature->params[i];
        if (param->address_space)
            end += sprintf(end, "*%u", param->address_space);
        if (param->width > 1)
            end += sprintf(end, "v%u", param->width);
        end += sprintf(end, "%c%c", param->element, i + 1 < signature->param_count ? ',' : ')');
    }
    return key;
}

unsigned signature_width(const Signature *signature) {
    unsigned width = 1;
    for (unsigned i = 0; i < signature->param_count; i++)
        if (signature->params[i].width > width)
            width = signature->params[i].width;
    return width;
}

Signature signature_of_element(const Signature *signature) {
    Signature element = *signature;
    for (unsigned i = 0; i < element.param_count; i++)
        element.params[i].width = 1;
    if (strncmp(element.name, "convert_", strlen("convert_")) == 0) {
        char *width = element.name + strcspn(element.name, "0123456789");
        const char *rest = width + strspn(width, "0123456789");
        memmove(width, rest, strlen(rest) + 1);
    }
    return element;
}

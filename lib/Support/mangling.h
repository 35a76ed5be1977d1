/* Finds a function's name within its symbol. OpenCL C mangles as the Itanium ABI does, and has no
 * namespaces: _Z, the length of the name, the name, and the types of the parameters. */
#ifndef AMDIL_SUPPORT_MANGLING_H
#define AMDIL_SUPPORT_MANGLING_H

#include "Support/text.h"

#include <ctype.h>
#include <stdlib.h>

typedef struct {
    const char *text; /* Not terminated. */
    size_t length;
    const char *parameters; /* Null if the symbol is not mangled, and so is the name. */
} SourceName;

static inline SourceName source_name(const char *symbol) {
    if (starts_with(symbol, "_Z") && isdigit((unsigned char)symbol[2])) {
        char *text;
        size_t length = strtoul(symbol + 2, &text, 10);
        if (length && strnlen(text, length) == length)
            return (SourceName){text, length, text + length};
    }
    return (SourceName){symbol, strlen(symbol), NULL};
}

#endif

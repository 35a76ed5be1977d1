/* Tests of how a string begins. */
#ifndef AMDIL_SUPPORT_TEXT_H
#define AMDIL_SUPPORT_TEXT_H

#include <stdbool.h>
#include <string.h>

static inline bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* The prefixes end with a null pointer. */
static inline bool starts_with_any(const char *text, const char *const *prefixes) {
    while (*prefixes && !starts_with(text, *prefixes))
        prefixes++;
    return *prefixes;
}

#endif

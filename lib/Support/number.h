/* Reads a number that a user has typed. */
#ifndef AMDIL_SUPPORT_NUMBER_H
#define AMDIL_SUPPORT_NUMBER_H

#include <ctype.h>
#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

/* False unless the text is decimal digits alone, for a number of at most `largest`. */
static inline bool read_decimal(const char *text, uint64_t largest, uint64_t *number) {
    char *end;
    errno = 0;
    *number = strtoull(text, &end, 10);
    return isdigit((unsigned char)*text) && !*end && !errno && *number <= largest;
}

#endif

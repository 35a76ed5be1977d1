/* Recognises text that an editor has saved with two or four bytes for a character. */
#ifndef AMDIL_SUPPORT_ENCODING_H
#define AMDIL_SUPPORT_ENCODING_H

#include <stddef.h>
#include <stdint.h>

/* Follows a file's name, and takes the encoding's. */
#define WIDE_TEXT_ERROR "is %s text; save it as UTF-8"

/* "UTF-16" or "UTF-32" by a byte-order mark, the first also by ASCII in that form; or else null. */
static inline const char *wide_encoding(const void *text, size_t size) {
    const uint8_t *b = text;
    if (size < 4)
        return NULL;
    unsigned zeros = !b[0] | !b[1] << 1 | !b[2] << 2 | !b[3] << 3;
    unsigned first = b[0] << 8 | b[1], second = b[2] << 8 | b[3];
    if ((first == 0xfffe && !second) || (!first && second == 0xfeff))
        return "UTF-32";
    return first == 0xfffe || first == 0xfeff || zeros == 0x5 || zeros == 0xa ? "UTF-16" : NULL;
}

#endif

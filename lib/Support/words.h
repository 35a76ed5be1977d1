/* Splits options that come as one text (docs/amdil-cc.md). */
#ifndef AMDIL_SUPPORT_WORDS_H
#define AMDIL_SUPPORT_WORDS_H

#include "Support/arena.h"

typedef VECTOR(const char *) Strings;

/* `open_quote` receives the quote that is never closed, or 0. */
Strings split_words(Arena *arena, const char *text, char *open_quote);

#endif

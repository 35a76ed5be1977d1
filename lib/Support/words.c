#include "Support/words.h"

#include "Support/text.h"

#include <ctype.h>

/* Copies one word, and returns what follows it. As in PoCL, double quotes hold spaces together and
 * are dropped, and a macro's value keeps its single quotes and backslashes. Elsewhere a path may
 * also be quoted or escaped as for a shell. */
static const char *read_word(const char *text, char *word, bool is_definition, char *open_quote) {
    const char *start = text;
    bool is_value = false;
    char quote = 0;
    for (; *text && (quote || !isspace((unsigned char)*text)); text++) {
        bool starts_name = text == start || text[-1] == '/' || (text == start + 2 && *start == '-');
        if (*text == '\\' && text[1] && quote != '\'') {
            bool is_escape =
                text[1] == '"' || (!is_value && strchr(quote ? "\\" : "\\' \t", text[1]));
            if (!is_escape)
                *word++ = *text;
            if (is_escape || text[1] == '\\')
                *word++ = *++text;
        } else if (quote ? *text == quote
                         : *text == '"' || (*text == '\'' && starts_name && !is_value)) {
            quote = quote ? 0 : *text;
        } else {
            is_value |= is_definition && *text == '=';
            *word++ = *text;
        }
    }
    *open_quote = quote;
    return text;
}

Strings split_words(Arena *arena, const char *text, char *open_quote) {
    *open_quote = 0;
    Strings words = {0};
    char *word = arena_alloc(arena, strlen(text) + 1, 1);
    for (;;) {
        while (isspace((unsigned char)*text))
            text++;
        if (!*text)
            return words;
        bool is_definition = starts_with(text + (*text == '"'), "-D") ||
                             (words.count && strcmp(words.items[words.count - 1], "-D") == 0);
        text = read_word(text, word, is_definition, open_quote);
        VECTOR_PUSH(arena, words, word);
        word += strlen(word) + 1;
    }
}

/* Reads and extends the command line of an LLVM tool. */
#include "arguments.h"

#include <err.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char **find_option(char **argv, const char *name, int *start) {
    char **found = NULL;
    size_t length = strlen(name);
    for (char **word = argv + 1; *word && strcmp(*word, "--") != 0; word++) {
        const char *option = *word + (strncmp(*word, "--", 2) == 0);
        if (strcmp(option, name) == 0 && word[1]) {
            found = ++word;
            *start = 0;
        } else if (strncmp(option, name, length) == 0 && option[length] == '=') {
            found = word;
            *start = (int)(option + length + 1 - *word);
        }
    }
    return found;
}

/* Where a suffix that llc knows begins, or null. */
static const char *ir_suffix(const char *path) {
    const char *dot = strrchr(path, '.');
    bool is_known =
        dot && (strcmp(dot, ".ll") == 0 || strcmp(dot, ".bc") == 0 || strcmp(dot, ".mir") == 0);
    return is_known ? dot : NULL;
}

/* After an option without `=`, a word may be its value, so there it needs such a suffix. */
char **find_input(char **argv) {
    for (char **word = argv + 1; *word; word++)
        if (**word == '@')
            return NULL; /* A file of options, which may hold any. */
    int start;
    char **output = find_option(argv, "-o", &start);
    for (char **word = argv + 1; *word; word++) {
        bool may_be_value = word[-1][0] == '-' && !strchr(word[-1], '=');
        if (**word != '-' && word != output && (!may_be_value || ir_suffix(*word)))
            return word;
    }
    return NULL;
}

char *default_output_of_llc(char **argv) {
    int start;
    char **input = find_input(argv);
    if (!input || find_option(argv, "-o", &start))
        return NULL;
    char **word = find_option(argv, "-filetype", &start);
    const char *type = word ? *word + start : "asm";
    if (strcmp(type, "null") == 0)
        return NULL;
    const char *suffix = ir_suffix(*input);
    int stem_length = (int)(suffix ? (size_t)(suffix - *input) : strlen(*input));
    char *path;
    if (asprintf(&path, "%.*s.%s", stem_length, *input, strcmp(type, "obj") == 0 ? "o" : "s") < 0)
        err(1, "cannot name the output");
    return path;
}

char **with_option(char **argv, char *name, char *value) {
    size_t count = 1;
    while (argv[count])
        count++;
    char **arguments = calloc(count + 3, sizeof *arguments);
    if (!arguments)
        err(1, "cannot copy the arguments");
    arguments[0] = argv[0];
    arguments[1] = name;
    arguments[2] = value;
    memcpy(arguments + 3, argv + 1, (count - 1) * sizeof *argv);
    return arguments;
}

/* Writes a launch's figures as a line of JSON. */
#include "stats.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* The length of the UTF-8 sequence that starts here, or 0 if it is not well formed. */
static int character_length(const unsigned char *text) {
    static const uint32_t least[] = {[2] = 0x80, 0x800, 0x10000};
    int length = __builtin_clz(~((uint32_t)*text << 24));
    if (length < 2 || length > 4)
        return length == 0;
    uint32_t code = *text & 0x7f >> length;
    for (int i = 1; i < length; i++) {
        if (text[i] >> 6 != 2)
            return 0;
        code = code << 6 | (text[i] & 0x3f);
    }
    bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    return code >= least[length] && code <= 0x10ffff && !is_surrogate ? length : 0;
}

/* A name is any bytes, and JSON is Unicode, so a stray byte becomes the replacement character. */
static void write_escaped(FILE *file, const unsigned char *text) {
    while (*text) {
        int length = character_length(text);
        if (!length || *text == '"' || *text == '\\' || *text < ' ')
            fprintf(file, "\\u%04x", length ? *text : 0xfffd);
        else
            fwrite(text, 1, length, file);
        text += length ? length : 1;
    }
}

/* A single write in append mode does not mix with others. */
static bool append_whole(const char *path, const char *line, size_t size) {
    FILE *file = fopen(path, "ae");
    if (!file)
        return false;
    bool written = setvbuf(file, NULL, _IONBF, 0) == 0 && fwrite(line, size, 1, file) == 1;
    return fclose(file) == 0 && written;
}

bool append_stats(const char *path, const char *kernel, const DeviceOutcome *outcome) {
    char *line = NULL;
    size_t size;
    FILE *text = open_memstream(&line, &size);
    if (!text)
        return false;
    fputs("{\"kernel\": \"", text);
    write_escaped(text, (const unsigned char *)kernel);
    fprintf(text,
            "\", \"cycles\": %" PRIu64 ", \"alu_groups\": %" PRIu64 ", \"gprs\": %" PRIu32 "}\n",
            outcome->cycles, outcome->alu_groups, outcome->gprs);
    bool failed = ferror(text);
    bool appended = fclose(text) == 0 && !failed && append_whole(path, line, size);
    free(line);
    return appended;
}

/* Writes a launch's figures as a line of JSON. */
#include "stats.h"

#include <iconv.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A name is any bytes, and JSON is Unicode, so a stray byte becomes the replacement character. */
static bool write_escaped(FILE *file, const char *name) {
    iconv_t decoder = iconv_open("WCHAR_T", "UTF-8");
    if (decoder == (iconv_t)-1)
        return false;
    for (char *rest = (char *)name; *rest;) {
        char *start = rest;
        wchar_t code = WCHAR_MAX;
        iconv(decoder, &rest, &(size_t){strnlen(rest, 4)}, &(char *){(char *)&code},
              &(size_t){sizeof code});
        bool is_stray = code > 0x10ffff;
        if (is_stray)
            rest = start + 1;
        if (is_stray || code == '"' || code == '\\' || code < ' ')
            fprintf(file, "\\u%04x", is_stray ? 0xfffd : code);
        else
            fwrite(start, 1, rest - start, file);
    }
    iconv_close(decoder);
    return true;
}

/* A single write in append mode does not mix with others. */
bool write_whole(const char *path, bool replaces, const char *text, size_t size) {
    FILE *file = fopen(path, replaces ? "we" : "ae");
    if (!file)
        return false;
    bool written = setvbuf(file, NULL, _IONBF, 0) == 0 && fwrite(text, size, 1, file) == 1;
    return fclose(file) == 0 && written;
}

static void write_figures(FILE *text, const SimStats *stats) {
    fprintf(text, "\", \"cycles\": %" PRIu64 ", \"alu_groups\": %" PRIu64 ", \"gprs\": %" PRIu32,
            stats->cycles, stats->alu_groups, stats->gprs);
    if (stats->occupancy_limit) {
        fprintf(text,
                ", \"bound\": \"%s\", \"occupancy_limit\": \"%s\", \"least_cycles\": %" PRIu64,
                amdil_sim_unit_names[amdil_sim_bound(stats)], stats->occupancy_limit,
                stats->least_cycles);
        for (SimUnit unit = 0; unit < SIM_UNIT_COUNT; unit++)
            fprintf(text, ", \"time_%s\": %" PRIu64, amdil_sim_unit_names[unit],
                    stats->unit_cycles[unit]);
    }
    fputs("}\n", text);
}

bool append_stats(const char *path, const char *kernel, const SimStats *stats) {
    char *line = NULL;
    size_t size;
    FILE *text = open_memstream(&line, &size);
    if (!text)
        return false;
    fputs("{\"kernel\": \"", text);
    bool has_name = write_escaped(text, kernel);
    write_figures(text, stats);
    bool failed = !has_name || ferror(text);
    bool appended = fclose(text) == 0 && !failed && write_whole(path, false, line, size);
    free(line);
    return appended;
}

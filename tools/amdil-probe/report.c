/* The report: lines that are only ever added, each synced to the disk. It is also all that a later
 * run knows of an earlier one. */
#include "probe.h"

#include "Support/file.h"
#include "Support/text.h"

#include <fcntl.h>
#include <libgen.h>
#include <linux/magic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#define TITLE "amdil-probe's report on "
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum { MAX_REPORT_BYTES = 16 << 20 };

static const char *const verdict_names[] = {[VERDICT_NONE] = "not run",
                                            [VERDICT_SKIPPED] = "not for this chip",
                                            [VERDICT_AS_ASSUMED] = "as assumed",
                                            [VERDICT_MEASURED] = "measured",
                                            [VERDICT_DIFFERS] = "DIFFERS",
                                            [VERDICT_FAILED] = "FAILED",
                                            [VERDICT_HUNG] = "HUNG"};

static const char *folder_of(Arena *arena, const char *path) {
    return dirname(arena_string(arena, path, strlen(path)));
}

bool is_in_memory(Arena *arena, const char *path) {
    struct statfs system;
    return !statfs(folder_of(arena, path), &system) &&
           (system.f_type == TMPFS_MAGIC || system.f_type == RAMFS_MAGIC ||
            system.f_type == OVERLAYFS_SUPER_MAGIC);
}

/* ---- Writing ---- */

void record(const Report *report, const char *format, ...) {
    va_list args;
    va_start(args, format);
    char *line;
    if (vasprintf(&line, format, args) < 0 || dprintf(report->file, "%s\n", line) < 0 ||
        fsync(report->file))
        fail("cannot write '%s': %m", report->path);
    va_end(args);
    puts(line);
    fflush(stdout);
    free(line);
}

void record_start(const Report *report, const Step *step) {
    record(report, "start %s: %s", step->name, step->claim);
}

void record_end(Report *report, const Step *step, Verdict verdict) {
    report->verdicts[step - steps] = verdict;
    record(report, "end %s: %s", step->name, verdict_names[verdict]);
}

Verdict record_summary(Arena *arena, const Report *report) {
    Verdict worst = VERDICT_NONE;
    record(report, "summary:");
    for (Verdict verdict = 0; verdict < COUNT_OF(verdict_names); verdict++) {
        const char *names = "";
        unsigned count = 0;
        for (const Step *step = steps; step->name; step++)
            if (report->verdicts[step - steps] == verdict)
                names = arena_printf(arena, "%s%s %s", names, count++ ? "," : ":", step->name);
        if (count) {
            record(report, "    %u %s%s", count, verdict_names[verdict],
                   verdict >= VERDICT_DIFFERS ? names : "");
            worst = verdict;
        }
    }
    return worst;
}

/* ---- Going on ---- */

/* Returns the step that is under way after this line. */
static const Step *read_line(Report *report, const char *line, const Step *unfinished) {
    char word[8], name[32], rest[32];
    const Step *step =
        sscanf(line, "%7[a-z] %31[^:]: %31[^\n]", word, name, rest) == 3 ? find_step(name) : NULL;
    if (step && !strcmp(word, "start"))
        return step;
    for (Verdict verdict = 0; step && verdict < COUNT_OF(verdict_names); verdict++) {
        if (!strcmp(word, "end") && !strcmp(rest, verdict_names[verdict])) {
            report->verdicts[step - steps] = verdict;
            return NULL;
        }
    }
    return unfinished;
}

/* A crash may have cut the last line short, or left zeros in its place. */
static void resume(Arena *arena, Report *report, const char *title) {
    const void *data;
    size_t size;
    const char *error = read_file(arena, report->path, MAX_REPORT_BYTES, &data, &size);
    if (error)
        fail("%s", error);
    char *text = arena_copy(arena, data, size + 1), *end = text + size;
    bool is_cut = size && end[-1] != '\n';
    text += starts_with(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    for (char *at = text; at < end; at++)
        if (*at == '\r' || *at == '\n')
            *at = 0;
    if (strcmp(text, title) != 0)
        fail("'%s' is %s; name another file with -o", report->path,
             starts_with(text, TITLE) ? "a report on another card, version or size" : "no report");
    const Step *unfinished = NULL;
    for (const char *line = text; line < end; line += strlen(line) + 1)
        unfinished = read_line(report, line, unfinished);
    if (is_cut)
        record(report, "%s", "");
    if (unfinished) {
        record(report, "    the run before ended in this step");
        record_end(report, unfinished, VERDICT_HUNG);
    }
}

/* A new file's name is not on the disk until its folder is. */
static void sync_folder(Arena *arena, const char *path) {
    int folder = open(folder_of(arena, path), O_RDONLY | O_CLOEXEC);
    if (folder < 0 || fsync(folder))
        sync();
    if (folder >= 0)
        close(folder);
}

Report open_report(Arena *arena, const char *path, const char *card) {
    size_t count = 0;
    while (steps[count].name)
        count++;
    Report report = {path, open(path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, DEFFILEMODE),
                     ARENA_NEW(arena, Verdict, count)};
    struct stat status;
    if (report.file < 0 || fstat(report.file, &status))
        fail("cannot write '%s': %m", path);
    if (!S_ISREG(status.st_mode))
        fail("'%s' is not a regular file", path);
    const char *title = arena_printf(arena, TITLE "%s", card);
    if (status.st_size)
        resume(arena, &report, title);
    else
        record(&report, "%s", title);
    sync_folder(arena, path);
    return report;
}

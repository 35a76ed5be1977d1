/* Reads files within a limit, and writes them so that a failure loses nothing. */
#include "Support/file.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_standard_stream(const char *path) {
    return strcmp(path, "-") == 0;
}

const char *read_file(Arena *arena, const char *path, size_t limit, const void **data,
                      size_t *size) {
    FILE *file = is_standard_stream(path) ? stdin : fopen(path, "rbe");
    if (!file)
        return arena_printf(arena, "cannot read '%s': %m", path);
    VECTOR(char) bytes = {0};
    while (!feof(file) && !ferror(file) && bytes.count <= limit) {
        VECTOR_RESERVE(arena, bytes, (size_t)bytes.count + BUFSIZ);
        bytes.count += fread(bytes.items + bytes.count, 1, BUFSIZ - 1, file);
    }
    const char *error = ferror(file) ? arena_printf(arena, "cannot read '%s': %m", path) : NULL;
    if (bytes.count > limit)
        error = arena_printf(arena, "'%s' is larger than the limit of %zu bytes", path, limit);
    if (file != stdin)
        fclose(file);
    *data = bytes.items ? bytes.items : "";
    *size = bytes.count;
    return error;
}

static bool write_and_close(FILE *file, const void *data, size_t size) {
    if (!file)
        return false;
    bool is_written = fwrite(data, 1, size, file) == size;
    return (file == stdout ? fflush(file) : fclose(file)) == 0 && is_written;
}

/* `old` is the status of the file that is there, if any: its permissions carry over. */
static bool replace(Arena *arena, const char *path, const struct stat *old, const void *data,
                    size_t size) {
    int directory_length = (int)(basename(path) - path);
    const char *temporary;
    FILE *file;
    unsigned attempt = 0;
    do {
        temporary =
            arena_printf(arena, "%.*s.amdil-%d-%u", directory_length, path, getpid(), attempt++);
        file = fopen(temporary, "wbxe");
    } while (!file && errno == EEXIST);
    if (!file)
        return false;
    if (old)
        fchmod(fileno(file), old->st_mode & ACCESSPERMS);
    if (write_and_close(file, data, size) && rename(temporary, path) == 0)
        return true;
    int cause = errno;
    unlink(temporary);
    errno = cause;
    return false;
}

/* A signal waits until the temporary file is gone. */
static bool replace_uninterrupted(Arena *arena, const char *path, const struct stat *old,
                                  const void *data, size_t size) {
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    bool is_replaced = replace(arena, path, old, data, size);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return is_replaced;
}

static bool names_open_file(const char *path) {
    return fnmatch("/proc/*/fd/[0-9]*", path, 0) == 0;
}

/* Follows symbolic links, but not those of /proc to open files: the name that is left for one of
 * these is /proc/PID/fd/N. The file itself need not exist. */
static const char *follow_links(Arena *arena, const char *path) {
    enum { MAX_LINKS = 40 };
    char directory[PATH_MAX], link[PATH_MAX];
    for (unsigned count = 0; count < MAX_LINKS; count++) {
        const char *name = basename(path);
        if (!realpath(arena_printf(arena, "%.*s.", (int)(name - path), path), directory))
            return NULL;
        path = arena_printf(arena, "%s/%s", directory, name);
        ssize_t length = names_open_file(path) ? -1 : readlink(path, link, sizeof link);
        if (length < 0)
            return path;
        path = arena_printf(arena, "%s/%.*s", *link == '/' ? "" : directory, (int)length, link);
    }
    errno = ELOOP;
    return NULL;
}

/* One of this process's goes on from its offset, as if the shell had redirected output to it. */
static FILE *continue_open_file(Arena *arena, const char *path) {
    char self[PATH_MAX];
    long number = strtol(basename(path), NULL, 10);
    if (!realpath("/proc/self", self) || access(path, F_OK) != 0 ||
        fnmatch(arena_printf(arena, "%s/*", self), path, 0) != 0)
        return fopen(path, "abe");
    fflush(stdout);
    int descriptor = fcntl((int)number, F_DUPFD_CLOEXEC, 0);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    if (descriptor >= 0 && !file)
        close(descriptor);
    return file;
}

const char *write_file(Arena *arena, const char *path, const void *data, size_t size) {
    struct stat old;
    const char *target = is_standard_stream(path) ? path : follow_links(arena, path);
    bool is_written;
    if (!target)
        is_written = false;
    else if (is_standard_stream(target))
        is_written = write_and_close(stdout, data, size);
    else if (names_open_file(target))
        is_written = write_and_close(continue_open_file(arena, target), data, size);
    else if (stat(target, &old) != 0)
        is_written = replace_uninterrupted(arena, target, NULL, data, size);
    else if (S_ISREG(old.st_mode))
        is_written = replace_uninterrupted(arena, target, &old, data, size);
    else
        is_written = write_and_close(fopen(target, "wbe"), data, size);
    return is_written ? NULL : arena_printf(arena, "cannot write '%s': %m", path);
}

/* Keeps an existing output file as it was, unless the tool succeeds. */
#include "output.h"

#include "Support/file.h"
#include "arguments.h"

#include <err.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static void exit_unless_successful(pid_t child) {
    int status;
    if (waitpid(child, &status, 0) < 0)
        err(1, "cannot wait for the tool");
    if (WIFSIGNALED(status))
        raise(WTERMSIG(status));
    if (status != 0)
        exit(WIFEXITED(status) ? WEXITSTATUS(status) : 1);
}

/* With --help, say, a tool succeeds without opening its output, whose time then stays at zero. */
static void deliver(Arena *arena, int memory, const char *path) {
    struct stat written;
    if (fstat(memory, &written) != 0)
        err(1, "%s", path);
    if (written.st_mtime == 0)
        return;
    size_t size = (size_t)written.st_size;
    const void *data = size ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, memory, 0) : "";
    if (data == MAP_FAILED)
        err(1, "%s", path);
    const char *error = write_file(arena, path, data, size);
    if (error)
        errx(1, "%s", error);
}

void protect_output(char **argv) {
    static Arena arena;
    if (setjmp(arena.on_failure))
        errx(1, "out of memory");
    int start = 0;
    char **word = find_option(argv, "-o", &start);
    const char *path = word ? *word + start : "-";
    struct stat old;
    if (strcmp(path, "-") == 0 || lstat(path, &old) != 0 ||
        !(S_ISREG(old.st_mode) || S_ISLNK(old.st_mode)))
        return;

    int memory = memfd_create("output", 0);
    if (memory < 0 || futimens(memory, (struct timespec[2]){0}) != 0)
        err(1, "%s", path);
    signal(SIGCHLD, SIG_DFL); /* If it is ignored, there is no status to wait for. */
    pid_t child = fork();
    if (child < 0)
        err(1, "cannot start the tool");
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        *word = arena_printf(&arena, "%.*s/proc/self/fd/%d", start, *word, memory);
        return;
    }
    exit_unless_successful(child);
    deliver(&arena, memory, path);
    exit(0);
}

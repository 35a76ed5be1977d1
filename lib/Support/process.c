#include "Support/process.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

int start_process(pid_t *process, char *const arguments[], const int streams[], int stream_count) {
    sigset_t all, none;
    sigfillset(&all);
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK |
                                              POSIX_SPAWN_SETPGROUP);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int error = 0;
    for (int i = 0; i < stream_count && !error; i++)
        error = posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    if (!error)
        error = posix_spawn_file_actions_addclosefrom_np(&actions, stream_count);
    if (!error)
        error = posix_spawn(process, arguments[0], &actions, &attributes, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return error;
}

enum { SUCCESS_STREAM = STDERR_FILENO + 1, STREAM_COUNT, MAX_ARGUMENTS = 32 };

static bool read_all(int file, Bytes *bytes) {
    off_t size = lseek(file, 0, SEEK_END);
    void *data = size < 0 ? NULL : calloc(size + 1, 1);
    bool is_read = data && pread(file, data, size, 0) == size;
    *bytes = (Bytes){data, is_read ? size : 0};
    return is_read;
}

/* The host may reap the process or ignore SIGCHLD, so success is a line and not an exit status.
 * Where the host's own limit is lower, ulimit fails and that one stays. */
static char script[] =
    "{ ulimit -t 15; ulimit -v 3906250; ulimit -f 125000; ulimit -c 0; } 2>/dev/null; "
    "\"$@\" && echo >&3";

static bool run_within_limits(const char *const command[], const int streams[STREAM_COUNT]) {
    char *arguments[MAX_ARGUMENTS + 1] = {"/bin/sh", "-c", script, "sh"};
    for (int i = 4; *command && i < MAX_ARGUMENTS; i++)
        arguments[i] = (char *)*command++;
    pid_t shell;
    if (*command || start_process(&shell, arguments, streams, STREAM_COUNT) != 0)
        return false;
    TEMP_FAILURE_RETRY(waitpid(shell, NULL, 0));
    return lseek(streams[SUCCESS_STREAM], 0, SEEK_END) > 0;
}

bool run_filter(const char *const command[], const void *input, size_t size, Bytes *output,
                Bytes *messages) {
    int streams[STREAM_COUNT];
    for (int i = 0; i < STREAM_COUNT; i++)
        streams[i] = memfd_create("filter", MFD_CLOEXEC);
    *output = (Bytes){0};
    bool has_succeeded = pwrite(streams[STDIN_FILENO], input, size, 0) == (ssize_t)size &&
                         run_within_limits(command, streams) &&
                         read_all(streams[STDOUT_FILENO], output);
    read_all(streams[STDERR_FILENO], messages);
    for (int i = 0; i < STREAM_COUNT; i++)
        close(streams[i]);
    return has_succeeded;
}

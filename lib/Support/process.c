#include "Support/process.h"

#include <signal.h>
#include <spawn.h>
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

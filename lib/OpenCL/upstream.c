/* Runs upstream's llc. It crashes on many programs and never ends on some, so it gets a process of
 * its own, with limits. */
#include "upstream.h"

#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STREAM_COUNT = 3 }; /* Standard input, output and error. */

static bool read_all(int file, Bytes *bytes) {
    off_t size = lseek(file, 0, SEEK_END);
    if (size < 0)
        return false;
    *bytes = (Bytes){malloc(size + 1), size};
    return bytes->data && pread(file, bytes->data, size, 0) == size;
}

static bool run_to_success(char *const arguments[], const int streams[STREAM_COUNT]) {
    posix_spawn_file_actions_t actions;
    if (posix_spawn_file_actions_init(&actions) != 0)
        return false;
    int error = 0, status;
    for (int i = 0; i < STREAM_COUNT && !error; i++)
        error = posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    pid_t child;
    if (!error)
        error = posix_spawnp(&child, arguments[0], &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return !error && TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) == child && status == 0;
}

bool run_upstream_llc(const void *bitcode, size_t size, const char *cpu, Bytes *object, FILE *log) {
    char *arguments[] = {"prlimit",
                         "--cpu=15",
                         "--as=4000000000",
                         "--fsize=64000000",
                         "--core=0",
                         AMDIL_UPSTREAM_LLC,
                         "-march=r600",
                         "-mcpu",
                         (char *)cpu,
                         "-filetype=obj",
                         "-disable-symbolication",
                         NULL};
    int streams[STREAM_COUNT];
    for (int i = 0; i < STREAM_COUNT; i++)
        streams[i] = memfd_create("llc", MFD_CLOEXEC);
    bool compiled = pwrite(streams[STDIN_FILENO], bitcode, size, 0) == (ssize_t)size &&
                    run_to_success(arguments, streams) && read_all(streams[STDOUT_FILENO], object);
    Bytes messages = {0};
    if (read_all(streams[STDERR_FILENO], &messages))
        fwrite(messages.data, 1, messages.size, log);
    free(messages.data);
    if (!compiled)
        fputs("error: upstream's llc -march=r600 did not compile the program\n", log);
    for (int i = 0; i < STREAM_COUNT; i++)
        close(streams[i]);
    return compiled;
}

/* Upstream gives a 3-element vector the room of 4; Mesa's ABI, which is ours, does not. */
void use_upstream_layout(AmdilKernel *kernel, AmdilArg *args) {
    uint32_t end = 0;
    for (uint32_t i = 0; i < kernel->arg_count; i++) {
        uint32_t alignment = args[i].kind == AMDIL_ARG_VALUE ? MAX(args[i].alignment, 1) : 4;
        uint32_t start = roundup(end, alignment);
        args[i].offset = AMDIL_CB_ARGUMENTS + start;
        end = start + roundup(args[i].size, alignment);
    }
    kernel->grid_offset = AMDIL_CB_ARGUMENTS + roundup(end, 4);
}

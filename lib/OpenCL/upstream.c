/* Runs upstream's llc. It crashes on many programs and never ends on some, so it gets a process of
 * its own, with limits. */
#include "upstream.h"
#include "Support/process.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SUCCESS_STREAM = STDERR_FILENO + 1, STREAM_COUNT };

static bool read_all(int file, Bytes *bytes) {
    off_t size = lseek(file, 0, SEEK_END);
    if (size < 0)
        return false;
    *bytes = (Bytes){malloc(size + 1), size};
    return bytes->data && pread(file, bytes->data, size, 0) == size;
}

/* The host may reap the process or ignore SIGCHLD, so success is a line and not an exit status. */
static char script[] =
    "prlimit --cpu=15 --as=4000000000 --fsize=64000000 --core=0 \"$@\" && echo >&3";

static bool run_llc(const char *cpu, const int streams[STREAM_COUNT]) {
    char *arguments[] = {"/bin/sh",
                         "-c",
                         script,
                         "sh",
                         AMDIL_UPSTREAM_LLC,
                         "-march=r600",
                         "-mcpu",
                         (char *)cpu,
                         "-filetype=obj",
                         "-disable-symbolication",
                         NULL};
    pid_t shell;
    if (start_process(&shell, arguments, streams, STREAM_COUNT) != 0)
        return false;
    TEMP_FAILURE_RETRY(waitpid(shell, NULL, 0));
    return lseek(streams[SUCCESS_STREAM], 0, SEEK_END) > 0;
}

bool run_upstream_llc(const void *bitcode, size_t size, const char *cpu, Bytes *object, FILE *log) {
    int streams[STREAM_COUNT];
    for (int i = 0; i < STREAM_COUNT; i++)
        streams[i] = memfd_create("llc", MFD_CLOEXEC);
    bool compiled = pwrite(streams[STDIN_FILENO], bitcode, size, 0) == (ssize_t)size &&
                    run_llc(cpu, streams) && read_all(streams[STDOUT_FILENO], object);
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

/* Starting a program from a library, whose host may have any descriptors and signal settings. */
#ifndef AMDIL_SUPPORT_PROCESS_H
#define AMDIL_SUPPORT_PROCESS_H

#include <stdbool.h>
#include <sys/types.h>

/* Runs the file `arguments[0]`, and returns 0 or an errno. The program gets `streams[i]`, which
 * must be at least i, as its descriptor i, and no others. No signal is blocked or ignored in it,
 * and it has a process group of its own, so a Ctrl-C that the host survives does not end it. */
int start_process(pid_t *process, char *const arguments[], const int streams[], int stream_count);

typedef struct {
    void *data;
    size_t size;
} Bytes;

/* Runs a command that may crash or never end, for at most 15 s and in 4 GB, and says whether it
 * succeeded. The caller frees what it wrote to its two streams; a zero byte follows each. */
bool run_filter(const char *const command[], const void *input, size_t size, Bytes *output,
                Bytes *messages);

#endif

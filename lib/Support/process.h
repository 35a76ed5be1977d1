/* Starting a program from a library, whose host may have any descriptors and signal settings. */
#ifndef AMDIL_SUPPORT_PROCESS_H
#define AMDIL_SUPPORT_PROCESS_H

#include <sys/types.h>

/* Runs the file `arguments[0]`, and returns 0 or an errno. The program gets `streams[i]`, which
 * must be at least i, as its descriptor i, and no others. No signal is blocked or ignored in it,
 * and it has a process group of its own, so a Ctrl-C that the host survives does not end it. */
int start_process(pid_t *process, char *const arguments[], const int streams[], int stream_count);

#endif

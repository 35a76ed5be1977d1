/* The host's worker processes. One that has been started or taken is the caller's alone, until the
 * caller keeps it or ends it. */
#ifndef AMDIL_CLIENT_WORKERS_H
#define AMDIL_CLIENT_WORKERS_H

#include <stddef.h>

typedef struct Worker Worker;

/* Null, with errno set, if it cannot be started. */
Worker *start_worker(const char *program);

/* What it has printed so far, such as the dynamic loader's errors, without the last newline. This
 * must be called once after `start_worker`. */
void collect_printed(Worker *worker, char *text, size_t size);

/* One that has the host's present folder, environment and user, or null. It may end at any time. */
Worker *take_idle_worker(void);

int socket_of(const Worker *worker);

void keep_worker(Worker *worker);

/* Waits until it has gone. Returns the signal that ended it, or 0 if there was none or the host
 * has taken that news for itself. */
int end_worker(Worker *worker);

#endif

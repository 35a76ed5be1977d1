/* What libamdil and a worker say to each other, over one socket.
 *
 * A new worker sends `job_identity`. Then, for each job, libamdil sends a size_t and a packed job
 * of that size, and the worker sends a Reply, the output and the log. */
#ifndef AMDIL_JOB_CHANNEL_H
#define AMDIL_JOB_CHANNEL_H

#include "Job/job.h"

enum { MAX_JOB_SECONDS = 600 }; /* docs/limits.md states it. */

typedef struct {
    AmdilStatus status;
    size_t output_size, log_size;
} Reply;

typedef struct {
    int socket;
    int64_t deadline; /* In milliseconds of the monotonic clock. */
} Channel;

Channel channel_for_seconds(int socket, int seconds);

/* Both may be used in a signal handler, and neither raises SIGPIPE. After a failure, errno is
 * ETIMEDOUT at the deadline, ECONNRESET if the other end has closed and left something unread, and
 * EPIPE if it has closed otherwise. */
bool send_bytes(Channel channel, const void *data, size_t size);
bool receive_bytes(Channel channel, void *data, size_t size);

/* The job must have been accepted. */
void pack_job(FILE *packed, const AmdilJob *job);
/* The job points into `packed`, which must be aligned for a size_t. */
const AmdilJob *unpack_job(Arena *arena, const void *packed);

#endif

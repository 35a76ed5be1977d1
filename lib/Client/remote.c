/* The host's side of Job/channel.h. */
#include "Client/remote.h"
#include "Client/workers.h"
#include "Job/channel.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool check_identity(Compilation *compilation, const char *file, const char *identity) {
    bool is_same = strcmp(identity, job_identity) == 0;
    if (!is_same)
        log_error(compilation, AMDIL_ERROR_JOB, "%s is version %s, but libamdil is version %s",
                  file, identity, job_identity);
    return is_same;
}

static bool receive_greeting(Compilation *compilation, Worker *worker, Channel channel,
                             const char *program) {
    char identity[IDENTITY_BYTES + 1] = "", printed[1024];
    bool has_greeted = receive_bytes(channel, identity, IDENTITY_BYTES);
    const char *silence = errno == ETIMEDOUT ? "it does not answer" : "it ended without a word";
    collect_printed(worker, printed, sizeof printed);
    if (!has_greeted)
        log_error(compilation, AMDIL_ERROR_JOB, "cannot start %s: %s", program,
                  *printed ? printed : silence);
    return has_greeted && check_identity(compilation, program, identity);
}

static bool receive_reply(Compilation *compilation, Channel channel) {
    Reply reply;
    if (!receive_bytes(channel, &reply, sizeof reply))
        return false;
    size_t size = reply.output_size + reply.log_size;
    bool has_wrapped = size + 1 <= reply.output_size; /* A damaged worker may say anything. */
    char *output = compilation->received = has_wrapped ? NULL : malloc(size + 1);
    if (!output) {
        errno = ENOMEM;
        return false;
    }
    if (!receive_bytes(channel, output, size))
        return false;
    fwrite(output + reply.output_size, 1, reply.log_size, compilation->log);
    output[reply.output_size] = 0;
    compilation->result = (AmdilResult){reply.status, .data = output, .size = reply.output_size};
    return true;
}

static void report_loss(Compilation *compilation, int error, int signal) {
    if (error == ENOMEM)
        compilation->result.status = AMDIL_ERROR_MEMORY;
    else if (error == ETIMEDOUT)
        log_error(compilation, AMDIL_ERROR_INPUT,
                  "compiling the program exceeds the limit on time");
    else
        log_error(compilation, AMDIL_ERROR_INPUT, "the compiler's process was killed%s%s",
                  signal ? ": " : "", signal ? strsignal(signal) : "");
}

/* Returns false if a kept worker proves to have ended before it read the job. */
static bool try_worker(Compilation *compilation, const char *program, const char *job,
                       size_t size) {
    bool is_shared = compilation->options.isolation != ISOLATE_ALWAYS;
    Worker *worker = is_shared ? take_idle_worker() : NULL;
    bool is_new = !worker;
    if (is_new)
        worker = start_worker(program);
    if (!worker) {
        log_error(compilation, AMDIL_ERROR_JOB, "cannot start %s: %s", program, strerror(errno));
        return true;
    }
    Channel channel = channel_for_seconds(socket_of(worker), MAX_JOB_SECONDS);
    if (is_new && !receive_greeting(compilation, worker, channel, program)) {
        end_worker(worker);
        return true;
    }
    /* A worker that has no room for the job replies without reading it. */
    bool is_sent = send_bytes(channel, &size, sizeof size) && send_bytes(channel, job, size);
    bool is_answered = receive_reply(compilation, channel);
    int error = errno;
    if (is_answered && is_shared) {
        keep_worker(worker);
        return true;
    }
    int signal = end_worker(worker);
    if (is_answered)
        return true;
    bool is_unread =
        error != ETIMEDOUT && !compilation->received && (!is_sent || error == ECONNRESET);
    if (is_unread && !is_new)
        return false;
    report_loss(compilation, error, signal);
    return true;
}

void compile_in_worker(Compilation *compilation, const char *program) {
    compilation->result.status = AMDIL_ERROR_MEMORY;
    char *job = NULL;
    size_t size;
    FILE *packed = open_memstream(&job, &size);
    if (!packed)
        return;
    pack_job(packed, compilation->job);
    bool is_whole = !ferror(packed);
    if (fclose(packed) == 0 && is_whole && job)
        while (!try_worker(compilation, program, job, size))
            ;
    free(job);
}

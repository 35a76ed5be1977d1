/* Moves a job into a child process, where a crash or a runaway of clang or LLVM becomes an error.
 *
 * A fork costs twice what a small kernel does, so a job starts in the caller's process and moves
 * once it meets anything that is not known to be harmless. The child carries on from that very
 * point. The parent waits for its report on a pipe, and then unwinds. */
#include "Compiler/compilation.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

/* A lock that another thread holds during a fork stays locked in the child. So jobs share this one
 * while they may be inside LLVM, and a fork has it alone. */
static pthread_rwlock_t fork_lock = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;

static pid_t fork_with_signals_blocked(void) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    pid_t child = fork();
    if (child != 0)
        pthread_sigmask(SIG_SETMASK, &before, NULL);
    return child;
}

static void start_child(Compilation *compilation) {
    int ends[2] = {-1, -1};
    compilation->place = LEFT_BEHIND;
    compilation->child = pipe2(ends, O_CLOEXEC) == 0 ? fork_with_signals_blocked() : -1;
    if (compilation->child == 0) {
        become_child(compilation, ends[1]);
        return;
    }
    if (compilation->child < 0) {
        fprintf(compilation->log,
                "error: cannot start a process to compile in: %m; -in-process does without\n");
        close(ends[0]);
    }
    compilation->report_pipe = ends[0];
    close(ends[1]);
}

bool needs_no_isolation(const Compilation *compilation) {
    return compilation->place == IN_CHILD || compilation->options.isolation == ISOLATE_NEVER;
}

static bool receive_bytes(const Compilation *compilation, void *data, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t got =
            TEMP_FAILURE_RETRY(read(compilation->report_pipe, (char *)data + done, size - done));
        if (got <= 0)
            return false;
        done += got;
    }
    return true;
}

static void await_report(Compilation *compilation) {
    pthread_rwlock_unlock(&fork_lock);
    Report *report = &compilation->report;
    if (compilation->child > 0 && !receive_bytes(compilation, report, sizeof *report))
        report->ending = KILLED;
    pthread_rwlock_rdlock(&fork_lock);
    /* Unwinding, clang finishes what it had begun, and might crash as the child did. It is better
     * to jump over it and leak its objects, with the context that they point into. */
    if (compilation->reading && report->ending != FINISHED) {
        compilation->context = NULL;
        abandon(compilation, AMDIL_ERROR_INPUT);
    }
}

bool try_to_isolate(Compilation *compilation) {
    if (compilation->place == IN_HOST && !needs_no_isolation(compilation)) {
        pthread_rwlock_unlock(&fork_lock);
        pthread_rwlock_wrlock(&fork_lock);
        start_child(compilation);
        if (compilation->place == LEFT_BEHIND)
            await_report(compilation);
    }
    return compilation->place != LEFT_BEHIND;
}

void isolate(Compilation *compilation) {
    if (!try_to_isolate(compilation))
        abandon(compilation, AMDIL_ERROR_JOB);
}

static void *receive(Compilation *compilation, size_t size) {
    char *data = arena_alloc(&compilation->arena, size + 1, 1);
    if (compilation->report.ending == KILLED || !receive_bytes(compilation, data, size))
        refuse(compilation, AMDIL_ERROR_INPUT, "the compiler's process was killed");
    return data;
}

static void receive_result(Compilation *compilation) {
    const Report *report = &compilation->report;
    fputs(receive(compilation, report->log_size), compilation->log);
    if (report->status != AMDIL_OK)
        abandon(compilation, report->status);
    compilation->result.data = receive(compilation, report->output_size);
    compilation->result.size = report->output_size;
}

static void collect_child(Compilation *compilation) {
    if (compilation->child < 0) {
        compilation->result.status = AMDIL_ERROR_JOB;
        return;
    }
    run_step(compilation, receive_result);
    close(compilation->report_pipe);
    /* The status is not needed, so the host may ignore SIGCHLD or reap the child itself. */
    TEMP_FAILURE_RETRY(waitpid(compilation->child, NULL, 0));
}

void run_with_isolation(Compilation *compilation, Step *step, Step *clean_up) {
    pthread_rwlock_rdlock(&fork_lock);
    run_step(compilation, step);
    if (compilation->place == IN_CHILD)
        send_report(compilation);
    clean_up(compilation);
    pthread_rwlock_unlock(&fork_lock);
    if (compilation->place == LEFT_BEHIND)
        collect_child(compilation);
}

/* Moves a job into a child process, where a crash or a runaway of clang or LLVM becomes an error.
 *
 * A fork costs twice what a small kernel does, so a job starts in the caller's process and moves
 * once it meets anything that is not known to be harmless. The child carries on from that very
 * point. The parent waits for its report on a pipe, and then unwinds. */
#include "OpenCL/Compiler/Bridge/modules.h"
#include "OpenCL/Compiler/compilation.h"

#include <errno.h>
#include <fcntl.h>
#include <llvm-c/ErrorHandling.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { REPORT_PIPE = 0 }; /* The child's only descriptor, so that it can print nothing. */

/* A lock that another thread holds during a fork stays locked in the child. So jobs share this one
 * while they may be inside LLVM, and a fork has it alone. */
static pthread_rwlock_t fork_lock = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;

/* Set only in a child, for its handlers. */
static const char *input_being_read;
static char first_error[1024];

static void send_bytes(const void *data, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t sent = write(REPORT_PIPE, (const char *)data + done, size - done);
        if (sent < 0)
            _exit(1);
        done += sent;
    }
}

/* The log comes in parts that end with a null pointer, as a signal handler cannot format it. */
static _Noreturn void report_and_exit(Report report, const char *const *log, const void *output) {
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, NULL);
    for (const char *const *part = log; *part; part++)
        report.log_size += strlen(*part);
    send_bytes(&report, sizeof report);
    for (const char *const *part = log; *part; part++)
        send_bytes(*part, strlen(*part));
    send_bytes(output, report.output_size);
    _exit(0);
}

static _Noreturn void give_up(Ending ending, const char *cause, const char *detail) {
    const char *activity = input_being_read ? "reading " : "compiling ";
    const char *subject = input_being_read ? input_being_read : "the program";
    const char *log[] = {first_error, "error: ", activity, subject, " ", cause, detail, "\n", NULL};
    report_and_exit((Report){ending, .status = AMDIL_ERROR_INPUT}, log, NULL);
}

static void on_exhausted_memory(void) {
    give_up(FINISHED, "exceeds the limit on memory", "");
}

static void on_fatal_error(const char *reason) {
    give_up(CRASHED, "stopped LLVM: ", reason);
}

static void on_signal(int number) {
    if (number == SIGPROF || number == SIGALRM)
        give_up(FINISHED, "exceeds the limit on time", "");
    give_up(CRASHED, "crashed the compiler",
            input_being_read && !*first_error ? "; it may be invalid, or nested too deeply" : "");
}

/* All other signals stay blocked, so that none of the host's handlers runs. */
static void catch_failures(void) {
    static const int signals[] = {SIGSEGV, SIGBUS,  SIGILL,  SIGFPE,
                                  SIGTRAP, SIGABRT, SIGPROF, SIGALRM};
    static char stack[1 << 16];
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_ONSTACK};
    sigfillset(&action.sa_mask);
    sigset_t blocked = action.sa_mask;
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        sigaction(signals[i], &action, NULL);
        sigdelset(&blocked, signals[i]);
    }
    sigprocmask(SIG_SETMASK, &blocked, NULL);
    LLVMResetFatalErrorHandler();
    LLVMInstallFatalErrorHandler(on_fatal_error);
    amdil_on_exhausted_memory(on_exhausted_memory);
}

/* The address space that this process has mapped and `mib` more; infinite if it is unknown. */
static rlim_t mapped_bytes_plus(rlim_t mib) {
    FILE *sizes = fopen("/proc/self/statm", "re");
    if (!sizes)
        return RLIM_INFINITY;
    char pages[32];
    bool is_known = fgets(pages, sizeof pages, sizes);
    fclose(sizes);
    return is_known ? strtoull(pages, NULL, 10) * getpagesize() + (mib << 20) : RLIM_INFINITY;
}

bool is_near_memory_cap(unsigned mib) {
    struct rlimit limit;
    return getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY &&
           limit.rlim_cur < mapped_bytes_plus(mib);
}

/* A lower limit of the host's own stays. */
static void limit_memory(void) {
    struct rlimit limit;
    rlim_t wanted = mapped_bytes_plus(MAX_JOB_MIB);
    if (getrlimit(RLIMIT_AS, &limit) == 0 && wanted < limit.rlim_cur)
        setrlimit(RLIMIT_AS, &(struct rlimit){wanted, limit.rlim_max});
}

/* Zero means no limit. */
static void set_cpu_time_left(uint64_t microseconds) {
    struct timeval left = {microseconds / 1000000, microseconds % 1000000};
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value = left}, NULL);
}

void set_reading(Compilation *compilation, const char *name) {
    compilation->reading = name;
    if (compilation->place != IN_CHILD)
        return;
    input_being_read = name;
    set_cpu_time_left(name ? READING_MICROSECONDS : 0);
}

void allow_reading_time(Compilation *compilation, uint64_t microseconds) {
    struct itimerval timer;
    if (compilation->place == IN_CHILD && getitimer(ITIMER_PROF, &timer) == 0)
        set_cpu_time_left(timer.it_value.tv_sec * 1000000 + timer.it_value.tv_usec + microseconds);
}

void keep_first_error(const Compilation *compilation, const char *message) {
    size_t length = strnlen(message, sizeof first_error - 2);
    length -= length && message[length - 1] == '\n';
    if (compilation->place == IN_CHILD && !*first_error)
        snprintf(first_error, sizeof first_error, "%.*s\n", (int)length, message);
}

static void become_child(Compilation *compilation, int report_pipe) {
    compilation->place = IN_CHILD;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(report_pipe, REPORT_PIPE);
    closefrom(REPORT_PIPE + 1);
    fseek(compilation->log, 0, SEEK_SET); /* The parent has what is there so far. */
    catch_failures();
    limit_memory();
    alarm(MAX_JOB_SECONDS);
    set_reading(compilation, compilation->reading);
}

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

static _Noreturn void send_report(Compilation *compilation) {
    if (fflush(compilation->log) != 0)
        on_exhausted_memory();
    compilation->log_text[compilation->log_size] = 0;
    const AmdilResult *result = &compilation->result;
    report_and_exit((Report){FINISHED, result->status, .output_size = result->size},
                    (const char *[]){compilation->log_text, NULL}, result->data);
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

/* The life of a job in a child process: its limits, and the report that it sends however it ends.
 */
#include "Compiler/compilation.h"
#include "Modules/Bridge/modules.h"

#include <llvm-c/ErrorHandling.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

enum { REPORT_PIPE = 0 }; /* The child's only descriptor, so that it can print nothing. */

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

void become_child(Compilation *compilation, int report_pipe) {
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

void send_report(Compilation *compilation) {
    if (fflush(compilation->log) != 0)
        on_exhausted_memory();
    compilation->log_text[compilation->log_size] = 0;
    const AmdilResult *result = &compilation->result;
    report_and_exit((Report){FINISHED, result->status, .output_size = result->size},
                    (const char *[]){compilation->log_text, NULL}, result->data);
}

/* The life of a worker process: it answers one job after another, as Job/channel.h describes, until
 * it is idle, has grown, or fails. However a job ends, it tries to say why. */
#include "Compiler/compilation.h"
#include "Job/channel.h"
#include "Modules/Bridge/modules.h"

#include <llvm-c/ErrorHandling.h>
#include <malloc.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

/* docs/limits.md states these. */
enum { MAX_JOB_MIB = 4096, MAX_KEPT_MIB = 256, MAX_IDLE_SECONDS = 5 };

static const Compilation *volatile unanswered; /* For the handlers. */

static Channel to_host(int seconds) {
    return channel_for_seconds(STDIN_FILENO, seconds);
}

/* The log comes in parts that end with a null pointer, as a signal handler cannot format it. */
static void reply(const AmdilResult *result, const char *const *log) {
    unanswered = NULL;
    Reply header;
    memset(&header, 0, sizeof header);
    header.status = result->status;
    header.output_size = result->size;
    for (const char *const *part = log; *part; part++)
        header.log_size += strlen(*part);
    Channel host = to_host(MAX_JOB_SECONDS);
    bool is_sent =
        send_bytes(host, &header, sizeof header) && send_bytes(host, result->data, result->size);
    for (const char *const *part = log; *part && is_sent; part++)
        is_sent = send_bytes(host, *part, strlen(*part));
    if (!is_sent)
        _exit(1);
}

static _Noreturn void give_up(const char *cause, const char *detail) {
    const Compilation *job = unanswered;
    if (job)
        reply(&(AmdilResult){.status = AMDIL_ERROR_INPUT},
              (const char *[]){
                  job->first_error, job->reading ? "error: reading " : "error: compiling ",
                  job->reading ? job->reading : "the program", cause, detail, "\n", NULL});
    _exit(1);
}

static _Noreturn void on_exhausted_memory(void) {
    give_up(" exceeds the limit on memory", "");
}

static void on_fatal_error(const char *reason) {
    give_up(" stopped LLVM: ", reason);
}

static void on_crash(int number) {
    (void)number;
    bool is_unexplained = unanswered && unanswered->reading && !*unanswered->first_error;
    give_up(" crashed the compiler",
            is_unexplained ? "; it may be invalid, or nested too deeply" : "");
}

/* The calling thread gets every signal, and has the handler's stack. */
static void catch_failures(void) {
    static const int signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT};
    static char stack[1 << 16];
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    struct sigaction action = {.sa_handler = on_crash, .sa_flags = SA_ONSTACK};
    sigfillset(&action.sa_mask);
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        sigaction(signals[i], &action, NULL);
    pthread_sigmask(SIG_UNBLOCK, &action.sa_mask, NULL);
    LLVMInstallFatalErrorHandler(on_fatal_error);
    amdil_on_exhausted_memory(on_exhausted_memory);
}

/* In bytes, or 0 without /proc. getrusage will not do: its peak starts at the host's. */
typedef struct {
    uint64_t mapped, resident;
} Memory;

static Memory memory_in_use(void) {
    char line[64] = "", *rest;
    FILE *sizes = fopen("/proc/self/statm", "re");
    if (sizes) {
        fgets(line, sizeof line, sizes);
        fclose(sizes);
    }
    uint64_t mapped = strtoull(line, &rest, 10), resident = strtoull(rest, NULL, 10);
    return (Memory){mapped * getpagesize(), resident * getpagesize()};
}

/* A lower limit of the host's own stays. */
static void limit_memory(void) {
    struct rlimit limit;
    rlim_t wanted = memory_in_use().mapped + ((rlim_t)MAX_JOB_MIB << 20);
    if (getrlimit(RLIMIT_AS, &limit) == 0 && wanted < limit.rlim_cur)
        setrlimit(RLIMIT_AS, &(struct rlimit){wanted, limit.rlim_max});
}

/* LLVM's reader may have overrun a buffer on damaged bitcode before it found the damage. */
static bool is_fit_for_more(const Compilation *compilation) {
    const AmdilJob *job = compilation->job;
    if (compilation->result.status != AMDIL_OK)
        for (size_t i = 0; job && i < job->input_count; i++)
            if (amdil_is_bitcode(&job->inputs[i]))
                return false;
    uint64_t resident = memory_in_use().resident;
    return resident > 0 && resident <= (uint64_t)MAX_KEPT_MIB << 20;
}

static void compile_received(Compilation *compilation) {
    compilation->job = unpack_job(&compilation->arena, compilation->received);
    accept_job(compilation);
    if (is_machine_code(compilation->job->inputs))
        translate_machine_code(compilation);
    else
        compile_through_llvm(compilation);
}

static void answer_job(size_t size) {
    Compilation *compilation = new_compilation(NULL);
    unanswered = compilation;
    if (!compilation)
        _exit(1);
    compilation->received = malloc(size);
    if (!compilation->received)
        on_exhausted_memory();
    if (!receive_bytes(to_host(MAX_JOB_SECONDS), compilation->received, size))
        _exit(1);
    run_step(compilation, compile_received);
    if (fflush(compilation->log) != 0)
        on_exhausted_memory();
    reply(&compilation->result, (const char *[]){compilation->log_text, NULL});
    if (!is_fit_for_more(compilation))
        _exit(0);
    dispose_of_llvm(compilation);
    free_compilation(compilation);
}

static void *answer_jobs(void *unused) {
    (void)unused;
    catch_failures();
    limit_memory();
    /* From here on nobody reads them. */
    close(STDOUT_FILENO);
    close(STDERR_FILENO);
    Channel host = to_host(MAX_JOB_SECONDS); /* The first job is on its way, however slowly. */
    size_t size;
    if (send_bytes(host, job_identity, IDENTITY_BYTES))
        for (; receive_bytes(host, &size, sizeof size); host = to_host(MAX_IDLE_SECONDS))
            answer_job(size);
    _exit(0);
}

void serve(void) {
    /* If the host has gone already, the greeting fails. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    /* A thread's own heap would grow a page at a time, with a system call for each. */
    mallopt(M_ARENA_MAX, 1);
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    run_on_large_stack(answer_jobs, NULL);
    fputs("there is no room for the compiler's stack\n", stderr);
}

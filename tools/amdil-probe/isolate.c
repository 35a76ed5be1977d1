/* Runs a step in a process of its own, so that no hang, crash or GPU reset carries over to the next
 * step, or stops the process that writes the report. */
#include "probe.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

/* A library's own exit must not pass for a verdict. */
enum { STATUS_OF_VERDICTS = 100 };

static _Noreturn void end_step(Verdict verdict) {
    fflush(stdout);
    _exit(STATUS_OF_VERDICTS + (int)verdict);
}

void give_up(const char *format, ...) {
    va_list args;
    va_start(args, format);
    vprintf(format, args);
    va_end(args);
    putchar('\n');
    end_step(VERDICT_FAILED);
}

static _Noreturn void run_here(Probe *probe, const Step *step, int output) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    close(output);
    use_card(step);
    end_step(step->run(probe, step));
}

static volatile sig_atomic_t is_late;

static void note_lateness(int signal) {
    (void)signal;
    is_late = true;
}

/* It rings again each second, in case the first came just before a wait began. */
static void set_alarm(unsigned seconds) {
    is_late = false;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = note_lateness}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{1, 0}, {seconds, 0}}, NULL);
}

Verdict run_apart(Probe *probe, const Step *step, void (*receive)(void *, const char *),
                  void *context) {
    int ends[2], status;
    fflush(stdout);
    pid_t child = pipe(ends) ? -1 : fork();
    if (!child)
        run_here(probe, step, ends[1]);
    FILE *output = child < 0 ? NULL : fdopen(ends[0], "r");
    if (!output)
        fail("cannot start a process: %m");
    close(ends[1]);
    set_alarm(probe->timeout_seconds);
    char line[BUFSIZ];
    while (!is_late && fgets(line, sizeof line, output)) {
        line[strcspn(line, "\n")] = 0;
        receive(context, line);
    }
    bool has_ended = waitpid(child, &status, is_late ? WNOHANG : 0) == child;
    set_alarm(0);
    fclose(output);
    if (!has_ended) {
        /* It may be stuck in Linux, where no signal reaches it, so nothing waits for it. */
        kill(child, SIGKILL);
        receive(context, arena_printf(&probe->arena, "no answer in %u s", probe->timeout_seconds));
        return VERDICT_HUNG;
    }
    int verdict = WIFEXITED(status) ? WEXITSTATUS(status) - STATUS_OF_VERDICTS : VERDICT_NONE;
    if (verdict > VERDICT_NONE && verdict < VERDICT_HUNG)
        return verdict;
    receive(context, arena_printf(&probe->arena, "its process ended with %s %d",
                                  WIFEXITED(status) ? "status" : "signal",
                                  WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status)));
    return VERDICT_FAILED;
}

/* amdil-card: runs a command that sees a virtual radeon card as the machine's only one. */
#include "Card/node.h"
#include "Support/number.h"
#include "session.h"
#include "virtual.h"

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <getopt.h>
#include <inttypes.h>
#include <libgen.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* The first argument of the copy of this program that has the library preloaded. */
#define UNDER_CARD "--under-card"

enum { STATUS_NOT_STARTED = 127, STATUS_SIGNALLED = 128 };

static const char help[] =
    "usage: amdil-card [OPTION...] COMMAND [ARGUMENT...]\n"
    "Runs a command that sees one radeon render node, with a simulated GPU behind it. The exit\n"
    "status is the command's, or 1 if that is 0 and the card reported an error.\n"
    "\n"
    "      --cpu CHIP      cypress (the default), cedar, redwood, juniper, sumo, barts, turks,\n"
    "                      caicos or cayman\n"
    "      --dump FILE     writes each submission as text\n"
    "      --stats         prints the numbers of dispatches, draws and modelled cycles\n"
    "      --warn          prints the first precaution that each submission's code breaks\n"
    "      --strict        a broken precaution, a tiled surface or an unknown register is an "
    "error\n"
    "      --lenient       a kernel goes on after using undefined values, as on a real card\n"
    "      --step-limit N  fails after N CF instructions and ALU groups in a work-group\n"
    "      --deviate NAME  breaks an assumption, to test amdil-probe; the status is never 0\n"
    "  -h, --help\n"
    "\n"
    "Deviations:\n"
#define DEVIATION(id, name, meaning) "  " name ": " meaning "\n"
#include "Simulator/deviations.def"
    ;

static const struct option options[] = {
    {"cpu", required_argument, NULL, 'c'}, {"dump", required_argument, NULL, 'd'},
    {"stats", no_argument, NULL, 's'},     {"warn", no_argument, NULL, 'w'},
    {"strict", no_argument, NULL, 'S'},    {"step-limit", required_argument, NULL, 'L'},
    {"lenient", no_argument, NULL, 'l'},   {"deviate", required_argument, NULL, 'D'},
    {"help", no_argument, NULL, 'h'},      {0},
};

#define fail(status, ...) errx(status, "error: " __VA_ARGS__)

/* ---- Options ---- */

static void choose_board(Session *session, const char *chip) {
    const Board *board = amdil_find_board(chip);
    if (!board)
        fail(EXIT_FAILURE, "there is no virtual card with a chip called '%s'", chip);
    session->board = (uint32_t)(board - amdil_boards);
}

/* The command may change its folder, so it gets the full path. */
static void create_dump(Session *session, const char *path) {
    FILE *file = fopen(path, "w");
    if (!file || fclose(file) || !realpath(path, session->dump_path))
        fail(EXIT_FAILURE, "cannot write '%s': %s", path, strerror(errno));
}

static void set_step_limit(Session *session, const char *text) {
    if (!read_decimal(text, UINT64_MAX, &session->step_limit))
        fail(EXIT_FAILURE, "'%s' is not a number of steps", text);
}

static SimDeviation find_deviation(const char *wanted) {
#define DEVIATION(id, name, meaning)                                                               \
    if (!strcmp(wanted, name))                                                                     \
        return SIM_DEVIATION_##id;
#include "Simulator/deviations.def"
    fail(EXIT_FAILURE, "there is no deviation called '%s'; see amdil-card --help", wanted);
}

/* Returns whether to print the counts. */
static bool parse_options(Session *session, int argc, char **argv) {
    bool stats = false;
    const char *dump = NULL;
    choose_board(session, amdil_default_chip()->name);
    for (int option; (option = getopt_long(argc, argv, "+h", options, NULL)) != -1;) {
        switch (option) {
        case 'c': choose_board(session, optarg); break;
        case 'd': dump = optarg; break;
        case 's': stats = true; break;
        case 'w': session->warns = true; break;
        case 'l': session->lenient = true; break;
        case 'S': session->strict = true; break;
        case 'L': set_step_limit(session, optarg); break;
        case 'D': session->deviation = find_deviation(optarg); break;
        case 'h': exit(fputs(help, stdout) < 0 || fflush(stdout));
        default: fail(EXIT_FAILURE, "see amdil-card --help");
        }
    }
    if (optind == argc)
        fail(EXIT_FAILURE, "no command; see amdil-card --help");
    if (dump)
        create_dump(session, dump);
    return stats;
}

/* ---- Starting the command ---- */

/* The processes below reach our files by these names, which also hold no space or colon that
 * LD_PRELOAD would split at. */
static char *shared_name(int file, const char *rest) {
    char *name;
    if (asprintf(&name, "/proc/%d/fd/%d%s", getpid(), file, rest) < 0)
        fail(EXIT_FAILURE, "out of memory");
    return name;
}

static Session *create_session(void) {
    int file = memfd_create("amdil-card-session", MFD_CLOEXEC);
    void *mapped = file < 0 || ftruncate(file, sizeof(Session))
                       ? MAP_FAILED
                       : mmap(NULL, sizeof(Session), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (mapped == MAP_FAILED)
        fail(EXIT_FAILURE, "cannot share memory with the command: %s", strerror(errno));
    char *name = shared_name(file, "");
    setenv(SESSION_VARIABLE, name, true);
    free(name);
    return mapped;
}

static void preload_library(void) {
    char program[PATH_MAX] = "", *path, *rest;
    const char *others = getenv("LD_PRELOAD");
    if (readlink("/proc/self/exe", program, sizeof program - 1) < 0 ||
        asprintf(&path, "%s/../lib/libamdil-card.so", dirname(program)) < 0 ||
        asprintf(&rest, "%s%s", others ? ":" : "", others ? others : "") < 0)
        fail(EXIT_FAILURE, "cannot find the card's library: %s", strerror(errno));
    /* A process that outlives us could not load the library by a name in /proc, and would then see
     * the real cards. */
    int file = open(path, O_RDONLY | O_CLOEXEC);
    char *list = NULL;
    if (file < 0 || (!strpbrk(path, ": ") && asprintf(&list, "%s%s", path, rest) < 0))
        fail(EXIT_FAILURE, "cannot open '%s': %s", path, strerror(errno));
    list = list ? list : shared_name(file, rest);
    setenv("LD_PRELOAD", list, true);
    free(list);
    free(path);
    free(rest);
}

/* The loader only warns of a library that it cannot preload, and the command would then be given a
 * real card. So nothing starts until the node has said that it is virtual. */
static _Noreturn void start_under_card(char **command) {
    const char *reason = why_not_virtual();
    if (reason)
        fail(STATUS_NOT_STARTED, "%s", reason);
    execvp(command[0], command);
    fail(STATUS_NOT_STARTED, "cannot run '%s': %s", command[0], strerror(errno));
}

/* The terminal's signals reach the command too, which may handle them. It dies when we do. */
static int run_command(char **command, int count) {
    sigset_t from_terminal, before;
    sigemptyset(&from_terminal);
    sigaddset(&from_terminal, SIGINT);
    sigaddset(&from_terminal, SIGQUIT);
    sigprocmask(SIG_BLOCK, &from_terminal, &before);
    signal(SIGCHLD, SIG_DFL);
    char **arguments = (char **)calloc(count + 3, sizeof *arguments);
    pid_t child = arguments ? fork() : -1;
    if (child == 0) {
        arguments[0] = "amdil-card";
        arguments[1] = UNDER_CARD;
        memcpy((void *)(arguments + 2), (void *)command, count * sizeof *command);
        sigprocmask(SIG_SETMASK, &before, NULL);
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        execv("/proc/self/exe", arguments);
    }
    int status;
    if (child <= 0 || TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) < 0)
        fail(STATUS_NOT_STARTED, "cannot run '%s': %s", command[0], strerror(errno));
    free((void *)arguments);
    return WIFEXITED(status) ? WEXITSTATUS(status) : STATUS_SIGNALLED + WTERMSIG(status);
}

int main(int argc, char **argv) {
    if (argc > 2 && !strcmp(argv[1], UNDER_CARD))
        start_under_card(argv + 2);
    Session *session = create_session();
    bool stats = parse_options(session, argc, argv);
    preload_library();
    int status = run_command(argv + optind, argc - optind);
    if (stats)
        fprintf(stderr,
                "amdil-card: %" PRIu64 " dispatches, %" PRIu64 " draws, %" PRIu64
                " modelled cycles, %" PRIu64 " broken precautions\n",
                session->dispatches, session->draws, session->cycles, session->broken_precautions);
    return status ? status : session->errors || session->deviation;
}

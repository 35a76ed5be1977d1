/* amdil-probe: tests a card against what we assume of it, and writes a report. */
#include "probe.h"

#include "Support/number.h"
#include "amdil-card/virtual.h"

#include <getopt.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/utsname.h>

static const char help[] =
    "usage: amdil-probe [OPTION...] [STEP...]\n"
    "Tests a Radeon HD 5000 or HD 6000 against what AMDIL assumes of it, and writes a report.\n"
    "ANY STEP MAY HANG THE DISPLAY. It runs the steps that are named, or else all that the report\n"
    "lacks. The exit status is 0 if all is as assumed, 1 if not, and 2 if it could not start.\n"
    "\n"
    "  -o, --output FILE    the report, by default amdil-probe.txt; it is only ever added to\n"
    "  -y, --yes            does not ask first\n"
    "      --card N         which of several cards, from 0\n"
    "      --timeout N      the seconds after which a step has hung, by default 60\n"
    "      --quick          launches too few work-items to fill a card\n"
    "      --list           prints the steps, and uses no card\n"
    "  -h, --help\n";

static const struct option options[] = {
    {"output", required_argument, NULL, 'o'}, {"yes", no_argument, NULL, 'y'},
    {"card", required_argument, NULL, 'c'},   {"timeout", required_argument, NULL, 't'},
    {"quick", no_argument, NULL, 'q'},        {"list", no_argument, NULL, 'l'},
    {"help", no_argument, NULL, 'h'},         {0},
};

typedef struct {
    Probe probe;
    const char *path, *card;
    bool has_consent;
    char **names; /* Of the steps to run, and then null. */
    Report report;
} Run;

/* ---- Options ---- */

static unsigned number_from(const char *text, unsigned least) {
    enum { MOST = 99999 };
    uint64_t number;
    if (!read_decimal(text, MOST, &number) || number < least)
        fail("'%s' is not a number from %u to %u", text, least, MOST);
    return number;
}

static _Noreturn void list_steps(void) {
    for (const Step *step = steps; step->name; step++)
        printf("%-19s %s\n", step->name, step->claim);
    exit(fflush(stdout) != 0);
}

static void parse_options(Run *run, int argc, char **argv) {
    for (int option; (option = getopt_long(argc, argv, "o:yh", options, NULL)) != -1;) {
        switch (option) {
        case 'o': run->path = strcmp(optarg, "-") ? optarg : "./-"; break;
        case 'y': run->has_consent = true; break;
        case 'c': run->probe.card_number = number_from(optarg, 0); break;
        case 't': run->probe.timeout_seconds = number_from(optarg, 1); break;
        case 'q': run->probe.is_quick = true; break;
        case 'l': list_steps();
        case 'h': exit(fputs(help, stdout) < 0 || fflush(stdout));
        default: fail("see amdil-probe --help");
        }
    }
    run->names = argv + optind;
    for (char **name = run->names; *name; name++)
        if (!find_step(*name))
            fail("there is no step called '%s'; see amdil-probe --list", *name);
}

/* ---- Before the first step ---- */

/* The driver's reasons for leaving cards out come before the description. */
static void keep_last_line(void *context, const char *line) {
    Run *run = context;
    if (run->card)
        fprintf(stderr, "%s\n", run->card);
    run->card = arena_string(&run->probe.arena, line, strlen(line));
}

static void find_card(Run *run) {
    Probe *probe = &run->probe;
    const char *reason = why_not_virtual();
    if (reason && getenv("AMDIL_PROBE_VIRTUAL"))
        fail("AMDIL_PROBE_VIRTUAL is set, so this runs only under amdil-card");
    choose_driver(probe);
    if (run_apart(probe, &(Step){.run = describe_card}, keep_last_line, run) != VERDICT_MEASURED)
        fail("%s", run->card);
    probe->chip = amdil_find_chip(arena_string(&probe->arena, run->card, strcspn(run->card, ",")));
    if (!probe->chip)
        fail("the chip is unknown: %s", run->card);
    run->card = arena_printf(&probe->arena, "%s%s%s", reason ? "" : "the virtual ", run->card,
                             probe->is_quick ? ", quick" : "");
}

static void get_consent(Run *run) {
    fprintf(stderr,
            "Found %s.\n"
            "This code has never run on a real card. ANY STEP MAY HANG THE DISPLAY or the whole\n"
            "machine, so save your work first. After a hang, restart the machine and run the same\n"
            "command in the same folder: it goes on with the next step.\n",
            run->card);
    if (is_in_memory(&run->probe.arena, run->path))
        fprintf(stderr, "'%s' MAY NOT SURVIVE A RESTART. Name a file on a disk with -o.\n",
                run->path);
    if (run->has_consent)
        return;
    fputs("Type yes to go on: ", stderr);
    char answer[8];
    if (scanf("%7[^\r\n]", answer) != 1 || strcasecmp(answer, "yes") != 0)
        fail("the answer was not yes, so nothing has run");
}

/* ---- Steps ---- */

static void record_finding(void *report, const char *line) {
    record(report, "    %s", line);
}

static Verdict run_step(Run *run, const Step *step) {
    record_start(&run->report, step);
    Verdict verdict = step->suits && !step->suits(run->probe.chip)
                          ? VERDICT_SKIPPED
                          : run_apart(&run->probe, step, record_finding, &run->report);
    record_end(&run->report, step, verdict);
    return verdict;
}

static bool is_wanted(const Run *run, const Step *step) {
    for (char **name = run->names; *name; name++)
        if (!strcmp(*name, step->name))
            return true;
    return !*run->names && !run->report.verdicts[step - steps];
}

/* A card that no longer works would fail every later step, and so use them up. */
static bool leaves_card_working(Run *run, const Step *step) {
    Verdict verdict = run_step(run, step);
    if (verdict == VERDICT_FAILED && step != steps)
        verdict = run_step(run, steps);
    return verdict < VERDICT_FAILED;
}

/* Returns what the user should do next. Ctrl-C waits for the step's end, lest it look hung. */
static const char *run_steps(Run *run) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGPIPE);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    for (const Step *step = steps; step->name; step++) {
        if (!sigpending(&signals) && sigismember(&signals, SIGINT))
            return "Stopped. The same command goes on from here.";
        if (is_wanted(run, step) && !leaves_card_working(run, step))
            return "The card has stopped working. Keep what `sudo dmesg | grep -i radeon` prints,\n"
                   "restart the machine, and run the same command to go on with the next step.";
    }
    return NULL;
}

int main(int argc, char **argv) {
    static Run run = {.probe.timeout_seconds = 60, .path = "amdil-probe.txt"};
    Arena *arena = &run.probe.arena;
    if (setjmp(arena->on_failure))
        fail("out of memory");
    /* A step's lines must leave it before it hangs. */
    setlinebuf(stdout);
    signal(SIGCHLD, SIG_DFL);
    parse_options(&run, argc, argv);
    find_card(&run);
    get_consent(&run);
    run.report = open_report(arena, run.path, run.card);
    struct utsname system;
    uname(&system);
    record(&run.report, "run under %s %s on %s", system.sysname, system.release, system.machine);
    const char *advice = run_steps(&run);
    Verdict worst = record_summary(arena, &run.report);
    puts(advice ? advice : arena_printf(arena, "Done. The report is '%s'.", run.path));
    if (worst >= VERDICT_FAILED && !advice)
        puts("Keep what `sudo dmesg | grep -i radeon` prints with it.");
    if (worst >= VERDICT_DIFFERS)
        puts("Find each step that is named above in the manual's assumptions.md, which says\n"
             "whether compiled code can then be wrong on this card.");
    return advice || worst >= VERDICT_DIFFERS;
}

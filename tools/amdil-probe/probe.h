/* amdil-probe (docs/probe.md). Each step runs in a process of its own, which prints what it finds
 * and then exits, so nothing that a step allocates on the host is freed. */
#ifndef AMDIL_PROBE_PROBE_H
#define AMDIL_PROBE_PROBE_H

#include "ISA/program.h"
#include "Support/arena.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <err.h>

/* Ends the whole run. */
#define fail(...) errx(2, "error: " __VA_ARGS__)

/* From the best to the worst. */
typedef enum {
    VERDICT_NONE,
    VERDICT_SKIPPED,
    VERDICT_AS_ASSUMED,
    VERDICT_MEASURED, /* Nothing was assumed. */
    VERDICT_DIFFERS,
    VERDICT_FAILED,
    VERDICT_HUNG,
} Verdict;

typedef struct {
    Arena arena;
    const AmdilChip *chip;
    unsigned card_number, timeout_seconds;
    bool is_quick;
} Probe;

/* ---- steps.c ---- */

/* One launch, in which every work-item gets the same four words. */
typedef struct {
    const char *label;
    uint32_t in[4];
    uint32_t assumed; /* The word `at` of the output. */
    uint32_t at;
    bool is_open; /* Nothing is assumed. */
} Case;

/* Floats from `first` up to `last`, and the error that is allowed there. */
typedef struct {
    const char *opcode;
    double (*exact)(double);
    float first, last;
    double distance; /* If this is 0, the error counts in `ulps` from the rounded result. */
    uint32_t ulps;
} Range;

/* A texel has four bytes. */
typedef struct {
    cl_mem_object_type type; /* 0 if there is no image. */
    cl_image_format format;
    uint32_t size[3];
    uint32_t written;       /* So many images hold the output, one after another. */
    const uint32_t *texels; /* Of an image that is read. Null for the input. */
} Image;

typedef struct Step Step;

/* A kernel's arguments are the output, which starts as zeros, the input, and any images. */
struct Step {
    const char *name, *claim;
    Verdict (*run)(Probe *, const Step *);
    const Case *cases; /* These two end with a zeroed one. */
    const Range *ranges;
    const char *kernel; /* In kernels.cl or kernels.s, unless it has the step's name. */
    bool (*suits)(const AmdilChip *);
    Image image;
    uint32_t items;            /* Unless it is the check's usual number. */
    uint32_t spare;            /* Words after the output for each item, which the kernel may use. */
    uint32_t depth;            /* Of what a generated kernel tries. */
    uint32_t launches;         /* If there are several, input and output swap after each. */
    size_t group[3];           /* Of a launch in three dimensions; otherwise zeros. */
    const char *submission_us; /* Null for 0: one submission for each launch. */
};

/* The first is the simplest, and the riskiest come last. A zeroed one ends them. */
extern const Step steps[];
/* Null if there is none. */
const Step *find_step(const char *name);

/* ---- checks.c and arithmetic.c: the kinds of step ---- */

uint32_t items_of(const Probe *probe, const Step *step, uint32_t usual);
uint32_t scrambled(uint32_t number);
/* Each case's label is an instruction. */
Verdict check_instructions(Probe *probe, const Step *step);
Verdict check_cases(Probe *probe, const Step *step);
/* The kernel of each of these copies its input to its output, by way of what it tests. */
Verdict check_copy(Probe *probe, const Step *step);
Verdict check_lds_queue(Probe *probe, const Step *step);
Verdict check_pushes(Probe *probe, const Step *step);
Verdict check_stack(Probe *probe, const Step *step);
Verdict check_printf(Probe *probe, const Step *step);
Verdict check_time(Probe *probe, const Step *step);
Verdict check_integers(Probe *probe, const Step *step);
Verdict check_floats(Probe *probe, const Step *step);
Verdict check_doubles(Probe *probe, const Step *step);
Verdict check_accuracy(Probe *probe, const Step *step);

/* ---- sources.c ---- */

enum { GROUP_ITEMS = 256, CASE_WORDS = 4 };

typedef struct {
    const char *text;
    bool is_assembly;
} Source;

/* Assembly is told how many words of input each work-item has: 1 or CASE_WORDS. */
Source step_source(Probe *probe, const Step *step, unsigned words);
/* The instruction is "OPCODE DESTINATION, SOURCES", from T1 to T2.X. */
Source instruction_source(Probe *probe, const char *instruction, unsigned words);
Source lds_queue_source(Probe *probe, uint32_t depth);
Source nested_source(Probe *probe, AmdilStackDepth depth);

/* ---- card.c ---- */

typedef struct {
    const Step *step;
    uint32_t items;
    const void *in;
    void *out;
    size_t in_bytes, out_bytes;
} Launch;

/* Makes the loader use the driver that was installed with this program, and no other. */
void choose_driver(Probe *probe);
/* Prints the chip's name and the card's sizes, and submits nothing. */
Verdict describe_card(Probe *probe, const Step *step);
/* Call one of these once, before a process builds anything. */
void use_card(const Step *step);
void use_simulator(Probe *probe);
cl_kernel build(Probe *probe, Source source);
/* Returns the last launch's nanoseconds. */
uint64_t launch(cl_kernel kernel, Launch launch);

/* ---- isolate.c ---- */

/* Ends a step as failed. */
_Noreturn void give_up(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Runs a step in a new process, and passes on each line that it prints. */
Verdict run_apart(Probe *probe, const Step *step, void (*receive)(void *, const char *),
                  void *context);

/* ---- report.c ---- */

typedef struct {
    const char *path;
    int file;
    Verdict *verdicts; /* The last of each step. */
} Report;

/* Whether a file at this path would be gone after a restart. */
bool is_in_memory(Arena *arena, const char *path);
/* Starts a report on `card`, or goes on with one. A step that it leaves unfinished has hung. */
Report open_report(Arena *arena, const char *path, const char *card);
/* Each of these prints a line, and returns once that is on the disk. */
void record(const Report *report, const char *format, ...) __attribute__((format(printf, 2, 3)));
void record_start(const Report *report, const Step *step);
void record_end(Report *report, const Step *step, Verdict verdict);
/* Returns the worst verdict. */
Verdict record_summary(Arena *arena, const Report *report);

#endif

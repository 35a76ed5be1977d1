/* The kinds of step that compare words: a table of cases, a roundabout copy, printf and a time. */
#include "probe.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

enum {
    QUICK_ITEMS = 2048,
    COPY_ITEMS = 1 << 16, /* Twice what the largest chip runs at once. */
    CASE_ITEMS = 64,
    SHOWN_ERRORS = 8,
    TIMED_RUNS = 3,
};

uint32_t items_of(const Probe *probe, const Step *step, uint32_t usual) {
    uint32_t items = step->items ? step->items : usual;
    return probe->is_quick ? MIN(items, QUICK_ITEMS) : items;
}

/* No two numbers give the same. */
uint32_t scrambled(uint32_t number) {
    uint32_t product = (number + 1) * 0x9e3779b1;
    return (product ^ product >> 15) * 0x85ebca6b;
}

/* ---- Cases ---- */

static Verdict try_case(Probe *probe, const Step *step, cl_kernel kernel, const Case *tried) {
    uint32_t items = items_of(probe, step, CASE_ITEMS);
    size_t bytes = items * sizeof tried->in;
    uint32_t *in = arena_alloc(&probe->arena, bytes, 1),
             *out = arena_alloc(&probe->arena, bytes, 1);
    for (uint32_t i = 0; i < items * CASE_WORDS; i++)
        in[i] = tried->in[i % CASE_WORDS];
    launch(kernel, (Launch){step, items, in, out, bytes, bytes});
    uint32_t found = out[tried->at];
    printf("%s (%x %x %x %x): card %08x", tried->label, in[0], in[1], in[2], in[3], found);
    if (tried->is_open) {
        puts(", nothing assumed");
        return VERDICT_MEASURED;
    }
    printf(", assumed %08x%s\n", tried->assumed, found == tried->assumed ? "" : " <--");
    return found == tried->assumed ? VERDICT_AS_ASSUMED : VERDICT_DIFFERS;
}

static Verdict try_cases(Probe *probe, const Step *step, cl_kernel shared) {
    Verdict worst = VERDICT_NONE;
    for (const Case *tried = step->cases; tried->label; tried++) {
        cl_kernel kernel =
            shared ? shared : build(probe, instruction_source(probe, tried->label, CASE_WORDS));
        Verdict verdict = try_case(probe, step, kernel, tried);
        worst = MAX(worst, verdict);
    }
    return worst;
}

Verdict check_instructions(Probe *probe, const Step *step) {
    return try_cases(probe, step, NULL);
}

Verdict check_cases(Probe *probe, const Step *step) {
    return try_cases(probe, step, build(probe, step_source(probe, step, CASE_WORDS)));
}

/* ---- Copies ---- */

/* Each work-item has `words` in the input and in the output. */
static Launch scrambled_launch(Probe *probe, const Step *step, uint32_t words) {
    uint32_t items = items_of(probe, step, COPY_ITEMS), count = items * words;
    uint32_t *in = ARENA_NEW(&probe->arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        in[i] = scrambled(i);
    size_t bytes = sizeof *in * (count + (size_t)items * step->spare);
    return (Launch){step, items, in, arena_alloc(&probe->arena, bytes, 1), sizeof *in * count,
                    bytes};
}

static Verdict try_copy(Probe *probe, const Step *step, Source source) {
    Launch copy = scrambled_launch(probe, step, 1);
    launch(build(probe, source), copy);
    const uint32_t *in = copy.in, *out = copy.out;
    uint32_t wrong = 0;
    for (uint32_t i = 0; i < copy.items; i++)
        if (out[i] != in[i] && wrong++ < SHOWN_ERRORS)
            printf("word %u: card %08x, assumed %08x\n", i, out[i], in[i]);
    printf("%u of %u words are wrong\n", wrong, copy.items);
    return wrong ? VERDICT_DIFFERS : VERDICT_AS_ASSUMED;
}

Verdict check_copy(Probe *probe, const Step *step) {
    return try_copy(probe, step, step_source(probe, step, 1));
}

Verdict check_lds_queue(Probe *probe, const Step *step) {
    return try_copy(probe, step, lds_queue_source(probe, step->depth));
}

static Verdict try_nesting(Probe *probe, const Step *step, AmdilStackDepth depth) {
    printf("%u pushes in %u loops\n", depth.pushes, depth.loops);
    return try_copy(probe, step, nested_source(probe, depth));
}

Verdict check_pushes(Probe *probe, const Step *step) {
    Verdict worst = VERDICT_NONE;
    for (uint32_t loops = 0; loops <= 3; loops++) {
        Verdict verdict =
            try_nesting(probe, step, (AmdilStackDepth){.loops = loops, .pushes = step->depth});
        worst = MAX(worst, verdict);
    }
    return worst;
}

/* One work-group takes all the entries. An entry holds four pushes, and one is the margin. */
Verdict check_stack(Probe *probe, const Step *step) {
    uint32_t entries = probe->chip->stack_entries / (GROUP_ITEMS / probe->chip->wave_size);
    return try_nesting(probe, step, (AmdilStackDepth){.pushes = 4 * (entries - 1)});
}

/* ---- printf ---- */

Verdict check_printf(Probe *probe, const Step *step) {
    char assumed[64], found[256] = "";
    snprintf(assumed, sizeof assumed, "%x 1.5 text", scrambled(1));
    cl_kernel kernel = build(probe, step_source(probe, step, 1));
    int output = dup(STDOUT_FILENO), kept = memfd_create("printed", MFD_CLOEXEC);
    if (output < 0 || kept < 0 || dup2(kept, STDOUT_FILENO) < 0)
        give_up("cannot keep the output: %m");
    launch(kernel, scrambled_launch(probe, step, 1));
    if (fflush(stdout) || dup2(output, STDOUT_FILENO) < 0 ||
        pread(kept, found, sizeof found - 1, 0) < 0)
        give_up("cannot read the output: %m");
    printf("card \"%s\", assumed \"%s\"\n", found, assumed);
    return strcmp(found, assumed) ? VERDICT_DIFFERS : VERDICT_AS_ASSUMED;
}

/* ---- Times ---- */

static double best_microseconds(Probe *probe, const Step *step, unsigned runs) {
    cl_kernel kernel = build(probe, step_source(probe, step, 1));
    Launch timed = scrambled_launch(probe, step, 4);
    double best = INFINITY;
    while (runs--)
        best = fmin(best, (double)launch(kernel, timed) / 1000);
    return best;
}

static Verdict print_modelled_time(Probe *probe, const Step *step) {
    use_simulator(probe);
    printf("%f\n", best_microseconds(probe, step, 1));
    return VERDICT_MEASURED;
}

static void read_time(void *time, const char *line) {
    char *end;
    *(double *)time = strtod(line, &end);
    if (*end)
        puts(line);
}

/* A process has one kind of device, so the model's time comes from another. */
Verdict check_time(Probe *probe, const Step *step) {
    Step modelling = *step;
    modelling.run = print_modelled_time;
    double modelled = 0;
    if (run_apart(probe, &modelling, read_time, &modelled) != VERDICT_MEASURED)
        give_up("the simulator gave no time");
    double found = best_microseconds(probe, step, TIMED_RUNS);
    printf("%u work-items: card %.1f us, modelled %.1f us\n", items_of(probe, step, COPY_ITEMS),
           found, modelled);
    return found > 2 * modelled || found < modelled / 2 ? VERDICT_DIFFERS : VERDICT_AS_ASSUMED;
}

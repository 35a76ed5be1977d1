/* The kinds of step that compare the card's arithmetic with the host's. */
#include "probe.h"

#include "ISA/evaluate.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

/* ---- Expressions, which mean the same in C and in OpenCL C ---- */

enum { OPERANDS = 3, EXPRESSION_ITEMS = 4096, SHOWN_ERRORS = 3 };

/* clang-format off */
#define INTEGERS(X)                                                                                \
    X(a + b - c) X(a * b) X(a / (b >> c % 64 | 1)) X(a << b % 64) X((int64_t)a >> b % 64)          \
    X((a & b) | (~a & c)) X(a < b ? b : c) X((uint32_t)a % ((uint32_t)b >> c % 32 | 1))            \
    X((int)a / ((int)(b % 1000) + 1)) X((short)a * (signed char)b) X(a >> 7 & 0x3ff)
#define REALS(X, fma, sqrt, floor, fabs)                                                           \
    X(a + b) X(a * b) X(a * b + c) X(fma(a, b, c)) X(a / b) X(sqrt(fabs(a))) X(floor(a))           \
    X(a < b ? b : c) X(fabs(a) < 0x1p30F ? (int)a : 0) X(fabs(a) < 0x1p30F ? (uint32_t)fabs(a) : 0)
#define FLOATS(X) REALS(X, fmaf, sqrtf, floorf, fabsf)
#define DOUBLES(X) REALS(X, fma, sqrt, floor, fabs) X((float)a)
/* clang-format on */

static const char prelude[] =
    "#pragma OPENCL FP_CONTRACT OFF\n"
    "#define fmaf fma\n#define sqrtf sqrt\n"
    "#define floorf floor\n#define fabsf fabs\n"
    "typedef uint uint32_t; typedef long int64_t; typedef ulong uint64_t;";

typedef struct {
    const char *type;
    size_t size;
    const char *const *texts;
    uint32_t count;
    void (*choose)(uint32_t number, void *operand);
    void (*evaluate)(const void *operands, void *results);
    uint64_t infinity; /* Its bits, if the type has one. */
} Expressions;

#define TEXT(expression) #expression,
#define EVALUATE(expression) *out++ = (expression);
#define CHECK_EXPRESSIONS(name, Type, LIST, infinity)                                              \
    static void evaluate_##name(const void *operands, void *results) {                             \
        const Type *in = operands;                                                                 \
        Type a = in[0], b = in[1], c = in[2], *out = results;                                      \
        LIST(EVALUATE)                                                                             \
    }                                                                                              \
    Verdict check_##name(Probe *probe, const Step *step) {                                         \
        static const char *const texts[] = {LIST(TEXT)};                                           \
        return try_expressions(probe, step,                                                        \
                               &(Expressions){#Type, sizeof(Type), texts, COUNT_OF(texts),         \
                                              choose_##name, evaluate_##name, infinity});          \
    }

static void choose_integers(uint32_t number, void *operand) {
    *(uint64_t *)operand = (uint64_t)scrambled(number) << 32 | scrambled(~number);
}

/* No result is a denormal, which a card lacks in floats. */
static double real_number(uint32_t number) {
    static const double special[] = {0.0, -0.0, 1, -1, INFINITY, -INFINITY, NAN};
    uint64_t bits;
    choose_integers(number, &bits);
    uint32_t kind = (bits >> 32) % 61;
    return kind < COUNT_OF(special) ? special[kind] : ldexp((double)(int64_t)bits, (int)kind - 90);
}

static void choose_floats(uint32_t number, void *operand) {
    *(float *)operand = (float)real_number(number);
}

/* One in 16 is near the denormals, or is one. */
static void choose_doubles(uint32_t number, void *operand) {
    *(double *)operand = ldexp(real_number(number), scrambled(number) >> 28 ? 0 : -1030);
}

/* The stores are volatile, so that none is of four dwords. */
static Source expression_source(Arena *arena, const Expressions *list) {
    const char *text = arena_printf(arena,
                                    "%s typedef %s T;\n"
                                    "kernel void probe(volatile global T *out, global T *in) {\n"
                                    "in += get_global_id(0) * %u; out += get_global_id(0) * %u;\n"
                                    "T a = in[0], b = in[1], c = in[2];\n",
                                    prelude, list->type, OPERANDS, list->count);
    for (uint32_t i = 0; i < list->count; i++)
        text = arena_printf(arena, "%s*out++ = %s;\n", text, list->texts[i]);
    return (Source){arena_printf(arena, "%s}\n", text), false};
}

/* All NaNs count as one. */
static uint64_t bits_at(const Expressions *list, const void *values, size_t index) {
    uint64_t bits = 0, sign = 1ULL << (8 * list->size - 1);
    memcpy(&bits, (const char *)values + index * list->size, list->size);
    return list->infinity && (bits & ~sign) > list->infinity ? sign - 1 : bits;
}

static uint32_t count_errors(const Expressions *list, Launch run, const void *assumed,
                             uint32_t which) {
    uint32_t wrong = 0;
    for (size_t i = 0; i < run.items; i++) {
        size_t at = i * list->count + which, from = i * OPERANDS;
        if (bits_at(list, run.out, at) != bits_at(list, assumed, at) && wrong++ < SHOWN_ERRORS)
            printf("%s (%" PRIx64 " %" PRIx64 " %" PRIx64 "): card %" PRIx64 ", assumed %" PRIx64
                   "\n",
                   list->texts[which], bits_at(list, run.in, from), bits_at(list, run.in, from + 1),
                   bits_at(list, run.in, from + 2), bits_at(list, run.out, at),
                   bits_at(list, assumed, at));
    }
    if (wrong)
        printf("%s: %u of %u are wrong\n", list->texts[which], wrong, run.items);
    return wrong;
}

static Verdict try_expressions(Probe *probe, const Step *step, const Expressions *list) {
    Arena *arena = &probe->arena;
    uint32_t items = items_of(probe, step, EXPRESSION_ITEMS), wrong = 0;
    size_t in_size = OPERANDS * list->size, out_size = list->count * list->size;
    char *in = arena_alloc(arena, items, in_size), *assumed = arena_alloc(arena, items, out_size);
    for (uint32_t i = 0; i < items * OPERANDS; i++)
        list->choose(i, in + i * list->size);
    for (uint32_t i = 0; i < items; i++)
        list->evaluate(in + i * in_size, assumed + i * out_size);
    Launch run = {
        step, items, in, arena_alloc(arena, items, out_size), items * in_size, items * out_size};
    launch(build(probe, expression_source(arena, list)), run);
    for (uint32_t i = 0; i < list->count; i++)
        wrong += count_errors(list, run, assumed, i);
    printf("%u of %u results are wrong\n", wrong, items * list->count);
    return wrong ? VERDICT_DIFFERS : VERDICT_AS_ASSUMED;
}

CHECK_EXPRESSIONS(integers, uint64_t, INTEGERS, 0)
CHECK_EXPRESSIONS(floats, float, FLOATS, FLOAT_EXPONENT)
CHECK_EXPRESSIONS(doubles, double, DOUBLES, 0x7ffULL << 52)

/* ---- Accuracy ---- */

/* Every float from one power of two to the next. */
enum { SWEEP_ITEMS = 1 << 23 };

static double error_of(const Range *range, uint32_t found, double exact) {
    if (isnan(float_value(found)))
        return INFINITY;
    return range->distance ? fabs(float_value(found) - exact)
                           : fabs((double)found - float_bits((float)exact));
}

static bool is_accurate(Probe *probe, const Range *range, Launch sweep, uint32_t *in) {
    const uint32_t *out = sweep.out;
    uint64_t first = float_bits(range->first), span = float_bits(range->last) - first;
    uint32_t gap = MAX(span / sweep.items, 1), worst = 0, rounded = 0;
    for (uint32_t i = 0; i < sweep.items; i++)
        in[i] = first + span * i / sweep.items + scrambled(i) % gap;
    const char *instruction = arena_printf(&probe->arena, "%s T2.X, T1.X", range->opcode);
    launch(build(probe, instruction_source(probe, instruction, 1)), sweep);
    double most = 0, allowed = range->distance ? range->distance : range->ulps;
    for (uint32_t i = 0; i < sweep.items; i++) {
        double exact = range->exact(float_value(in[i])), error = error_of(range, out[i], exact);
        rounded += out[i] == float_bits((float)exact);
        worst = error > most ? i : worst;
        most = MAX(most, error);
    }
    printf("%s from %g to %g: card within %g%s, assumed %g%s\n", range->opcode, range->first,
           range->last, most, range->distance ? "" : " ulp", allowed, most > allowed ? " <--" : "");
    printf("    %u of %u are correctly rounded; the worst is %08x for %08x\n", rounded, sweep.items,
           out[worst], in[worst]);
    return most <= allowed;
}

Verdict check_accuracy(Probe *probe, const Step *step) {
    uint32_t items = items_of(probe, step, SWEEP_ITEMS);
    uint32_t *in = ARENA_NEW(&probe->arena, uint32_t, 2 * items);
    Launch sweep = {step, items, in, in + items, items * sizeof *in, items * sizeof *in};
    bool holds = true;
    for (const Range *range = step->ranges; range->opcode; range++)
        holds &= is_accurate(probe, range, sweep, in);
    return holds ? VERDICT_AS_ASSUMED : VERDICT_DIFFERS;
}

/* Compares the built-ins of accuracy.def, run through OpenCL, with the host's long double maths.
 *
 *     test-builtin-accuracy SAMPLES [TEXT]
 *
 * prints the worst error of each case whose expression contains TEXT, and fails if one exceeds its
 * bound. The operands are special values, a sweep of the exponents, and SAMPLES random ones. Each
 * case runs twice, the second time with AMDIL_ROUGH. The hardware has no denormal floats, so a
 * zero may stand for one, as an operand or as a result. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <err.h>
#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef long double Real;
typedef enum { FLOAT, DOUBLE, INT, LONG, ULONG } Type;
static const char *const type_names[] = {"float", "double", "int", "long", "ulong"};

/* Every operand and result has a cell of 8 bytes. */
typedef union {
    float as_float;
    double as_double;
    int32_t as_int;
    int64_t as_long;
    uint64_t as_ulong;
} Cell;

typedef struct {
    Cell x, y, n;
} Sample;

static Real sin_pi(Real x) {
    Real r = remainderl(x, 2);
    if (r == truncl(r))
        return copysignl(0, x);
    return sinl(M_PIl * (fabsl(r) > 0.5 ? copysignl(1, r) - r : r));
}

static Real cos_pi(Real x) {
    return sinl(M_PIl * (0.5 - fabsl(remainderl(x, 2))));
}

static Real root(Real x, int n) {
    if (n == 0 || (x < 0 && n % 2 == 0))
        return NAN;
    return copysignl(powl(fabsl(x), 1.0L / n), n % 2 ? x : 1);
}

static Real fraction(Real x, Real largest) {
    return isnan(x) ? x : x == 0 || isinf(x) ? copysignl(0, x) : fminl(x - floorl(x), largest);
}

/* The low seven bits of remquo's quotient, with its sign. The host's has only three. */
static int quotient_bits(Real x, Real y) {
    if (!isfinite(x) || !isfinite(y) || y == 0)
        return 0;
    Real rest = fmodl(x, 128 * y);
    return (int)rintl((rest - remainderl(rest, y)) / y) % 128;
}

static int gamma_sign(Real x) {
    if (!isfinite(x) || (x <= 0 && x == truncl(x)))
        return 0;
    return x > 0 || fmodl(floorl(x), 2) == 0 ? 1 : -1;
}

/* The first element of the normalized vector. */
static Real direction(Real x, Real y) {
    if (isnan(x) || isnan(y))
        return NAN;
    if (isinf(x) || isinf(y))
        return copysignl(!!isinf(x), x) / hypotl(!!isinf(x), !!isinf(y));
    return x == 0 ? x : x / hypotl(x, y);
}

static Real saturate(Real x, Real low, Real high) {
    return isnan(x) ? 0 : fminl(fmaxl(x, low), high) + 0;
}

static Real to_format(Real x, Real (*round)(Real), int digits, int min_exponent, Real largest) {
    if (!isfinite(x) || x == 0)
        return x;
    int unit = (int)fmaxl(ilogbl(x) + 1, min_exponent) - digits;
    Real rounded = ldexpl(round(ldexpl(x, -unit)), unit);
    bool rounds_away = round(copysignl(0.75, x)) != 0;
    return fabsl(rounded) <= largest ? rounded : copysignl(rounds_away ? INFINITY : largest, x);
}

static Real to_float(Real x, Real (*round)(Real)) {
    return to_format(x, round, 24, -125, FLT_MAX);
}
static Real to_half(Real x, Real (*round)(Real)) {
    return to_format(x, round, 11, -13, 65504);
}

static Real flushed(float x) {
    return fabsf(x) < FLT_MIN ? copysignf(0, x) : x;
}

/* The half_ functions take angles up to 2^16. */
#define HALF_ANGLE (x * x > 0x1p32f && x - x == 0 ? 0 : x)
#define QUOTE(text) #text
#define SPELLING(macro) QUOTE(macro)

typedef struct {
    Type operand, result;
    const char *expression;
    double bound;
    int line; /* Of accuracy.def. */
} Case;

static const Case cases[] = {
#define CASE(operand, result, expression, bound, _) {operand, result, #expression, bound, __LINE__},
#define MATH(expression, float_bound, double_bound, _)                                             \
    {FLOAT, FLOAT, #expression, float_bound, __LINE__},                                            \
        {DOUBLE, DOUBLE, #expression, double_bound, __LINE__},
#include "accuracy.def"
#undef CASE
#undef MATH
};

static Real reference(const Case *test, Real x, Real y, int n) {
    switch (test->line) {
#define CASE(operand, result, expression, bound, value) MATH(, , , value)
#define MATH(expression, float_bound, double_bound, value)                                         \
    case __LINE__: return value;
#include "accuracy.def"
    }
    abort();
}

static Real value_of(Cell cell, Type type) {
    switch (type) {
    case FLOAT: return cell.as_float;
    case DOUBLE: return cell.as_double;
    case INT: return cell.as_int;
    case LONG: return cell.as_long;
    default: return cell.as_ulong;
    }
}

static uint64_t random_bits(void) {
    return (uint64_t)mrand48() << 32 ^ (uint32_t)mrand48();
}

static const double specials[] = {
    0,       1,       0.5,          2,         3,         2.5,      FLT_MIN,     FLT_MAX,
    DBL_MAX, 65520,   0x1p31,       0x1p63,    INFINITY,  NAN,      0x1p24,      128,
    88.7,    0x1p-25, DBL_TRUE_MIN, 0x1.6p-61, 0x1.ep-65, 0x1p-127, FLT_TRUE_MIN};
enum { SPECIAL_COUNT = 2 * sizeof specials / sizeof *specials };

static double special(unsigned index) {
    index %= SPECIAL_COUNT;
    return index % 2 ? -specials[index / 2] : specials[index / 2];
}

static double random_real(Type type) {
    /* Where the exponentials of floats overflow and underflow, and where sin changes its method. */
    static const double edges[] = {
        128, -126, 128 * M_LN2, -126 * M_LN2, 128 * M_LN2 / M_LN10, -126 * M_LN2 / M_LN10, 4096};
    Cell bits = {.as_ulong = random_bits()};
    double unit = 2 * drand48() - 1;
    switch (lrand48() % 10) {
    case 0: return type == FLOAT ? bits.as_float : bits.as_double;
    case 1: return 1 + ldexp(unit, -(int)(lrand48() % 30));
    case 2: return M_PI_2 * (double)(lrand48() % (1L << lrand48() % 24));
    case 3: return rint(unit * 300) / 2;
    case 4: return unit * (type == FLOAT ? 130 : 1030);
    case 5: return ldexp(unit, (int)(lrand48() % 100) - 32);
    case 6: return edges[lrand48() % (sizeof edges / sizeof *edges)] * (1 + unit * 0x1p-21);
    case 7: return ldexp(unit, (int)(lrand48() % 80) + (type == FLOAT ? -126 : -1070));
    default: return ldexp(unit, (int)(lrand48() % 8) - 2);
    }
}

static Cell operand(Type type, double real) {
    if (type == FLOAT)
        return (Cell){.as_float = real};
    return type == DOUBLE ? (Cell){.as_double = real}
                          : (Cell){.as_long = (int64_t)random_bits() >> lrand48() % 64};
}

/* Each exponent comes with both signs, and with the least, the greatest and random fractions. */
enum { SWEEPS = 2 * 4, SPECIAL_PAIRS = SPECIAL_COUNT * SPECIAL_COUNT };

static unsigned sweep_count(Type type) {
    return SWEEPS * (type == DOUBLE ? DBL_MAX_EXP - DBL_MIN_EXP + DBL_MANT_DIG
                                    : FLT_MAX_EXP - FLT_MIN_EXP + FLT_MANT_DIG);
}

static double swept(Type type, unsigned index) {
    double largest = 2 - (type == DOUBLE ? DBL_EPSILON : FLT_EPSILON);
    unsigned kind = index % SWEEPS / 2;
    double significand = kind == 0 ? 1 : kind == 1 ? largest : 1 + ldexp(random_bits() >> 12, -52);
    int highest = (type == DOUBLE ? DBL_MAX_EXP : FLT_MAX_EXP) - 1;
    return ldexp(index % 2 ? -significand : significand, highest - (int)(index / SWEEPS));
}

/* x is swept beside a random y and beside one of its own size, and then y is swept. */
static void make_samples(Type type, Sample *samples, unsigned count) {
    srand48(1);
    for (unsigned i = 0; i < count; i++) {
        double x = random_real(type), y = random_real(type);
        unsigned position = i - SPECIAL_PAIRS;
        if (i < SPECIAL_PAIRS) {
            x = special(i);
            y = special(i / SPECIAL_COUNT);
        } else if (position < 2 * sweep_count(type)) {
            x = swept(type, position / 2);
            y = position % 2 ? y : x * ldexp(drand48() - 0.5, (int)(lrand48() % 8) - 2);
        } else if (position < 3 * sweep_count(type)) {
            y = swept(type, position - 2 * sweep_count(type));
        }
        samples[i].x = operand(type, x);
        samples[i].y = operand(type, y);
        samples[i].n.as_int = (int32_t)mrand48() >> (i % 4 ? 24 + lrand48() % 8 : lrand48() % 24);
    }
}

static Real error_in_ulp(Type type, Real actual, Real expected, double bound) {
    if (isnan(actual) || isnan(expected))
        return isnan(actual) && isnan(expected) ? 0 : INFINITY;
    if (type > DOUBLE)
        return fabsl(actual - expected);
    int digits = type == FLOAT ? FLT_MANT_DIG : DBL_MANT_DIG;
    int max_exponent = type == FLOAT ? FLT_MAX_EXP : DBL_MAX_EXP;
    if (actual == 0 && expected == 0)
        return !signbit(actual) == !signbit(expected) ? 0 : INFINITY;
    if (type == FLOAT && actual == 0 && fabsl(expected) < FLT_MIN * (1 + bound * FLT_EPSILON))
        return 0;
    /* An infinity counts as the first power of two that overflows. */
    Real overflow = ldexpl(1, max_exponent);
    actual = fminl(fmaxl(actual, -overflow), overflow);
    expected = fminl(fmaxl(expected, -overflow), overflow);
    int exponent = (int)fminl(fmaxl(logbl(expected), 2 - max_exponent), max_exponent - 1);
    return ldexpl(fabsl(actual - expected), digits - 1 - exponent);
}

typedef struct {
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
} Device;

static void check(cl_int status, const char *step) {
    if (status != CL_SUCCESS)
        errx(1, "%s failed with %d", step, status);
}

static cl_kernel build(const Device *device, const Case *test) {
    static char text[1 << 14];
    const char *source = text, *type = type_names[test->operand];
    sprintf(text,
            "#define AS_HALF(store) (store(x, 0, (half *)&n), vload_half(0, (half *)&n))\n"
            "#define HALF_ANGLE %s\n"
            "#define ROUNDED(expression) expression\n"
            "typedef %s Operand;\n"
            "typedef %s2 Pair;\n"
            "kernel void test(global const long *samples, global long *results) {\n"
            "    global const long *at = samples + 3 * get_global_id(0);\n"
            "    Operand x = *(global Operand *)at, y = *(global Operand *)(at + 1);\n"
            "    int n = *(global int *)(at + 2);\n"
            "    *(global %s *)(results + get_global_id(0)) = %s;\n"
            "}\n",
            SPELLING(HALF_ANGLE), type, type, type_names[test->result], test->expression);
    const char *options =
        strstr(test->expression, "ROUNDED") ? "-cl-fp32-correctly-rounded-divide-sqrt" : "";
    cl_program program = clCreateProgramWithSource(device->context, 1, &source, NULL, NULL);
    if (clBuildProgram(program, 0, NULL, options, NULL, NULL) != CL_SUCCESS) {
        clGetProgramBuildInfo(program, device->device, CL_PROGRAM_BUILD_LOG, sizeof text, text, 0);
        errx(1, "%s does not build for %s:\n%s", test->expression, type, text);
    }
    cl_kernel kernel = clCreateKernel(program, "test", NULL);
    clReleaseProgram(program);
    return kernel;
}

enum { NEAREST, ROUGH, MODE_COUNT };
enum { WAVEFRONT = 64 };

/* `results` has `count` cells for each mode. */
static void run(const Device *device, const Case *test, Sample *samples, size_t count,
                Cell *results) {
    size_t size = count * sizeof(Cell);
    cl_kernel kernel = build(device, test);
    cl_mem buffers[] = {clCreateBuffer(device->context, CL_MEM_COPY_HOST_PTR,
                                       count * sizeof(Sample), samples, NULL),
                        clCreateBuffer(device->context, CL_MEM_COPY_HOST_PTR, size, results, NULL)};
    for (unsigned i = 0; i < 2; i++)
        check(clSetKernelArg(kernel, i, sizeof(cl_mem), &buffers[i]), "setting an argument");
    for (unsigned mode = 0; mode < MODE_COUNT; mode++) {
        setenv("AMDIL_ROUGH", mode == ROUGH ? "1" : "0", true);
        check(clEnqueueNDRangeKernel(device->queue, kernel, 1, NULL, &count, NULL, 0, NULL, NULL),
              test->expression);
        check(clEnqueueReadBuffer(device->queue, buffers[1], true, 0, size, results + mode * count,
                                  0, NULL, NULL),
              test->expression);
    }
    clReleaseMemObject(buffers[0]);
    clReleaseMemObject(buffers[1]);
    clReleaseKernel(kernel);
}

/* Section 7.5 allows no error in the simple results that special operands have. */
static bool is_prescribed(const Case *test, Real x, Real y, Real expected) {
    if (x == 1 && (expected == 0 || isinf(expected) || strstr(test->expression, "pow")))
        return true;
    bool has_special_y = strstr(test->expression, ", y)") && (y == 0 || isinf(y));
    bool is_simple = isinf(expected) || (fabsl(expected) <= 1 && fmodl(expected, 0.25) == 0);
    return (x == 0 || isinf(x) || has_special_y) && is_simple;
}

static Real error_of(const Case *test, Real x, Real y, Real actual, Real expected) {
    Real error = error_in_ulp(test->result, actual, expected, test->bound);
    return error > 0 && is_prescribed(test, x, y, expected) ? INFINITY : error;
}

/* Section 7.5.3 lets a denormal operand count as a zero of either sign. */
static Real error_if_flushed(const Case *test, const Sample *sample, Real actual) {
    float x = sample->x.as_float, y = sample->y.as_float;
    const Real xs[] = {x, 0.0, -0.0}, ys[] = {y, 0.0, -0.0};
    Real least = INFINITY;
    for (unsigned i = 0; i < (issubnormal(x) ? 3 : 1); i++)
        for (unsigned j = i == 0; j < (issubnormal(y) ? 3 : 1); j++) {
            Real expected = reference(test, xs[i], ys[j], sample->n.as_int);
            least = fminl(least, error_of(test, xs[i], ys[j], actual, expected));
        }
    return least;
}

static bool judge(const Case *test, const Sample *samples, unsigned count, const Cell *results) {
    Real worst[MODE_COUNT] = {0};
    char failure[256] = "";
    for (unsigned i = 0; i < count; i++) {
        Real x = value_of(samples[i].x, test->operand), y = value_of(samples[i].y, test->operand);
        Real expected = reference(test, x, y, samples[i].n.as_int), error = 0;
        for (unsigned mode = 0; mode < MODE_COUNT; mode++) {
            Cell result = results[mode * count + i];
            Real actual = value_of(result, test->result);
            if (mode == NEAREST || result.as_ulong != results[i].as_ulong)
                error = error_of(test, x, y, actual, expected);
            if (error > 0 && test->operand == FLOAT)
                error = fminl(error, error_if_flushed(test, &samples[i], actual));
            if (error > test->bound && error > worst[NEAREST] && error > worst[ROUGH])
                sprintf(failure, " FAILS: x = %a, y = %a, n = %d gives %a, not %a", (double)x,
                        (double)y, samples[i].n.as_int, (double)actual, (double)expected);
            worst[mode] = error > worst[mode] ? error : worst[mode];
        }
    }
    printf("%-6s %-28s %5.3Lg, rough %5.3Lg, of %g%s\n", type_names[test->operand],
           test->expression, worst[NEAREST], worst[ROUGH], test->bound, failure);
    return !*failure;
}

int main(int argc, char **argv) {
    unsigned random_count = argc > 1 ? strtoul(argv[1], NULL, 10) : 0;
    if (random_count == 0)
        errx(2, "usage: test-builtin-accuracy SAMPLES [TEXT]");
    cl_platform_id platform;
    Device device;
    cl_device_fp_config doubles;
    check(clGetPlatformIDs(1, &platform, NULL), "finding a platform");
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device.device, NULL),
          "finding a device");
    check(clGetDeviceInfo(device.device, CL_DEVICE_DOUBLE_FP_CONFIG, sizeof doubles, &doubles, 0),
          "asking about doubles");
    device.context = clCreateContext(NULL, 1, &device.device, NULL, NULL, NULL);
    device.queue = clCreateCommandQueue(device.context, device.device, 0, NULL);

    unsigned ran = 0, failed = 0;
    for (const Case *test = cases; test < cases + sizeof cases / sizeof *cases; test++) {
        if ((argc > 2 && !strstr(test->expression, argv[2])) ||
            (!doubles && (test->operand == DOUBLE || test->result == DOUBLE)))
            continue;
        unsigned count = SPECIAL_PAIRS + 3 * sweep_count(test->operand) + random_count;
        count += -count % WAVEFRONT;
        Sample *samples = calloc(count, sizeof(Sample));
        Cell *results = calloc(count, MODE_COUNT * sizeof(Cell));
        make_samples(test->operand, samples, count);
        run(&device, test, samples, count, results);
        ran++;
        failed += !judge(test, samples, count, results);
        free(results);
        free(samples);
    }
    printf("%u of %u cases are within their bounds\n", ran - failed, ran);
    return failed > 0 || ran == 0;
}

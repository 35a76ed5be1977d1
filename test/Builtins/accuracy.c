/* Compares the built-ins of accuracy.def, run through OpenCL, with the host's long double maths.
 *
 *     test-builtin-accuracy SAMPLES [TEXT]
 *
 * prints the worst error of each case whose expression contains TEXT, and fails if one exceeds its
 * bound. The hardware has no denormal floats: none is given, and a zero may stand for one. */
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
    Cell x, y, n, result;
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
    0,      1,        0.5, 2,      3,   2.5,  FLT_MIN, FLT_MAX,      DBL_MAX,   65520,    0x1p31,
    0x1p63, INFINITY, NAN, 0x1p24, 128, 88.7, 0x1p-25, DBL_TRUE_MIN, 0x1.6p-61, 0x1.ep-65};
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
        return (Cell){.as_float = fabs(real) < FLT_MIN ? copysign(0, real) : real};
    return type == DOUBLE ? (Cell){.as_double = real}
                          : (Cell){.as_long = (int64_t)random_bits() >> lrand48() % 64};
}

/* Every pair of special values comes first. */
static void make_samples(Type type, Sample *samples, unsigned count) {
    srand48(1);
    for (unsigned i = 0; i < count; i++) {
        bool is_special = i < SPECIAL_COUNT * SPECIAL_COUNT;
        samples[i].x = operand(type, is_special ? special(i) : random_real(type));
        samples[i].y = operand(type, is_special ? special(i / SPECIAL_COUNT) : random_real(type));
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
            "#define HALF_ANGLE " SPELLING(
                HALF_ANGLE) "\n"
                            "typedef %s2 Pair;\n"
                            "kernel void test(global char *samples) {\n"
                            "    global char *at = samples + 32 * get_global_id(0);\n"
                            "    %s x = *(global %s *)at, y = *(global %s *)(at + 8);\n"
                            "    int n = *(global int *)(at + 16);\n"
                            "    *(global %s *)(at + 24) = %s;\n"
                            "}\n",
            type, type, type, type, type_names[test->result], test->expression);
    cl_program program = clCreateProgramWithSource(device->context, 1, &source, NULL, NULL);
    if (clBuildProgram(program, 0, NULL, "", NULL, NULL) != CL_SUCCESS) {
        clGetProgramBuildInfo(program, device->device, CL_PROGRAM_BUILD_LOG, sizeof text, text, 0);
        errx(1, "%s does not build for %s:\n%s", test->expression, type, text);
    }
    cl_kernel kernel = clCreateKernel(program, "test", NULL);
    clReleaseProgram(program);
    return kernel;
}

static void run(const Device *device, const Case *test, Sample *samples, size_t count) {
    size_t size = count * sizeof(Sample);
    cl_kernel kernel = build(device, test);
    cl_mem buffer = clCreateBuffer(device->context, CL_MEM_COPY_HOST_PTR, size, samples, NULL);
    check(clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer), "setting the argument");
    check(clEnqueueNDRangeKernel(device->queue, kernel, 1, NULL, &count, NULL, 0, NULL, NULL),
          test->expression);
    check(clEnqueueReadBuffer(device->queue, buffer, true, 0, size, samples, 0, NULL, NULL),
          test->expression);
    clReleaseMemObject(buffer);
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

static bool judge(const Case *test, const Sample *samples, unsigned count) {
    Real worst = -1;
    char where[256];
    for (const Sample *sample = samples; sample < samples + count; sample++) {
        Real x = value_of(sample->x, test->operand), y = value_of(sample->y, test->operand);
        Real actual = value_of(sample->result, test->result);
        Real expected = reference(test, x, y, sample->n.as_int);
        Real error = error_in_ulp(test->result, actual, expected, test->bound);
        if (error > 0 && is_prescribed(test, x, y, expected))
            error = INFINITY;
        if (error > worst)
            sprintf(where, " FAILS: x = %a, y = %a, n = %d gives %a, not %a", (double)x, (double)y,
                    sample->n.as_int, (double)actual, (double)expected);
        worst = fmaxl(worst, error);
    }
    bool passes = worst <= test->bound;
    printf("%-6s %-28s %5.3Lg of %g%s\n", type_names[test->operand], test->expression, worst,
           test->bound, passes ? "" : where);
    return passes;
}

int main(int argc, char **argv) {
    unsigned count = argc > 1 ? strtoul(argv[1], NULL, 10) : 0;
    if (count == 0)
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

    Sample *samples = calloc(count, sizeof(Sample));
    unsigned ran = 0, failed = 0;
    for (const Case *test = cases; test < cases + sizeof cases / sizeof *cases; test++) {
        if ((argc > 2 && !strstr(test->expression, argv[2])) ||
            (!doubles && (test->operand == DOUBLE || test->result == DOUBLE)))
            continue;
        make_samples(test->operand, samples, count);
        run(&device, test, samples, count);
        ran++;
        failed += !judge(test, samples, count);
    }
    free(samples);
    printf("%u of %u cases are within their bounds\n", ran - failed, ran);
    return failed > 0 || ran == 0;
}

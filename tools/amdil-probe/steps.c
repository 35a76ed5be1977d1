/* The steps, and what each assumes. docs/assumptions.md gives the reasons. */
#include "probe.h"

#include <math.h>
#include <string.h>

/* Most fields of most steps are 0. */
#pragma clang diagnostic ignored "-Wmissing-field-initializers"

#define F(value) __builtin_bit_cast(uint32_t, (float)(value))
#define CASES(...)                                                                                 \
    .cases = (const Case[]) {                                                                      \
        __VA_ARGS__, {0}                                                                           \
    }
#define RANGES(...)                                                                                \
    .ranges = (const Range[]) {                                                                    \
        __VA_ARGS__, {0}                                                                           \
    }

/* Integers that a float unit might take for a denormal or a signalling NaN. */
enum { SMALL = 5, SIGNALLING = 0x7f800001, QUIET = 0x7fc00000 };
#define NEGATED(bits) ((bits) ^ 0x80000000)

static double reciprocal(double x) {
    return 1 / x;
}

static double reciprocal_root(double x) {
    return 1 / sqrt(x);
}

static double sine(double turns) {
    return sin(2 * M_PI * turns);
}

static double cosine(double turns) {
    return cos(2 * M_PI * turns);
}

static bool has_doubles(const AmdilChip *chip) {
    return chip->has_fp64;
}

static bool is_before_cayman(const AmdilChip *chip) {
    return chip->family < AMDIL_FAMILY_CAYMAN;
}

static bool is_cypress(const AmdilChip *chip) {
    return has_doubles(chip) && is_before_cayman(chip);
}

static bool is_cayman(const AmdilChip *chip) {
    return !is_before_cayman(chip);
}

static const uint32_t ramp[] = {F(0), F(1), F(1 + 0x1p-21), F(3)}, numbers[] = {10, 11, 12, 13};

/* clang-format off */
#define IMAGE(kind, order, channel, ...) \
    .image = {CL_MEM_OBJECT_IMAGE##kind, {CL_##order, CL_##channel}, __VA_ARGS__}

const Step steps[] = {
    {"launch", "a kernel runs, loads and stores", check_copy, .items = GROUP_ITEMS},
    {"grid", "ids are right in three dimensions", check_copy, .group = {8, 4, 2}},

    /* ---- Arithmetic ---- */

    {"shifts", "a shift uses five bits of its amount", check_instructions, CASES(
        {"LSHL_INT T2.X, T1.X, T1.Y", {3, 32}, 3},
        {"LSHL_INT T2.X, T1.X, T1.Y", {3, 33}, 6},
        {"LSHL_INT T2.X, T1.X, T1.Y", {3, ~0U}, 1U << 31},
        {"LSHR_INT T2.X, T1.X, T1.Y", {6, 33}, 3},
        {"ASHR_INT T2.X, T1.X, T1.Y", {-6U, 33}, -3U})},
    {"moves", "MOV and CND* copy any bits", check_instructions, CASES(
        {"MOV T2.X, T1.X", {SMALL}, SMALL},
        {"MOV T2.X, T1.X", {SIGNALLING}, SIGNALLING},
        {"CNDE T2.X, 0, T1.X, 0", {SMALL}, SMALL},
        {"CNDE T2.X, 0, T1.X, 0", {SIGNALLING}, SIGNALLING},
        {"CNDGT T2.X, 0, 0, T1.X", {SMALL}, SMALL},
        {"CNDGE T2.X, 0, T1.X, 0", {SIGNALLING}, SIGNALLING})},
    {"negation", "a negation flips the sign bit alone", check_instructions, CASES(
        {"MOV T2.X, -T1.X", {SMALL}, NEGATED(SMALL)},
        {"MOV T2.X, -T1.X", {SIGNALLING}, NEGATED(SIGNALLING)},
        {"MOV T2.X, |T1.X|", {NEGATED(SMALL)}, SMALL},
        {"CNDE T2.X, 0, -T1.X, 0", {0}, NEGATED(0)},
        {"CNDE T2.X, 0, -T1.X, 0", {SMALL}, NEGATED(SMALL)},
        {"CNDE T2.X, 0, -T1.X, 0", {SIGNALLING}, NEGATED(SIGNALLING)},
        {"CNDGT T2.X, 0, 0, -T1.X", {SMALL}, NEGATED(SMALL)},
        {"CNDGE T2.X, 0, -T1.X, 0", {SIGNALLING}, NEGATED(SIGNALLING)})},
    {"min-max", "a NaN gives the other operand, denormals flush, and -0 is below +0",
     check_instructions, CASES(
        {"MAX_DX10 T2.X, T1.X, T1.Y", {QUIET, F(2)}, F(2)},
        {"MAX_DX10 T2.X, T1.X, T1.Y", {F(2), QUIET}, F(2)},
        {"MAX_DX10 T2.X, T1.X, T1.Y", {F(2), SIGNALLING}, F(2)},
        {"MAX_DX10 T2.X, T1.X, T1.Y", {SMALL, F(-1)}, 0},
        {"MAX_DX10 T2.X, T1.X, T1.Y", {F(-0.0), 0}, 0},
        {"MAX_DX10 T2.X, T1.X, T1.Y", {0, F(-0.0)}, 0},
        {"MIN_DX10 T2.X, T1.X, T1.Y", {QUIET, F(2)}, F(2)},
        {"MIN_DX10 T2.X, T1.X, T1.Y", {F(2), QUIET}, F(2)},
        {"MIN_DX10 T2.X, T1.X, T1.Y", {SMALL, F(1)}, 0},
        {"MIN_DX10 T2.X, T1.X, T1.Y", {F(-0.0), 0}, F(-0.0)},
        {"MIN_DX10 T2.X, T1.X, T1.Y", {0, F(-0.0)}, F(-0.0)})},
    {"plain-min-max", "MAX and MIN are a comparison and a select", check_instructions, CASES(
        {"MAX T2.X, T1.X, T1.Y", {QUIET, F(2)}, F(2)},
        {"MAX T2.X, T1.X, T1.Y", {F(2), QUIET}, QUIET},
        {"MAX T2.X, T1.X, T1.Y", {F(-0.0), 0}, F(-0.0)},
        {"MAX T2.X, T1.X, T1.Y", {0, F(-0.0)}, 0},
        {"MIN T2.X, T1.X, T1.Y", {QUIET, F(2)}, F(2)},
        {"MIN T2.X, T1.X, T1.Y", {F(2), QUIET}, QUIET},
        {"MIN T2.X, T1.X, T1.Y", {F(-0.0), 0}, 0},
        {"MIN T2.X, T1.X, T1.Y", {0, F(-0.0)}, F(-0.0)})},
    {"muladd", "MULADD rounds its product to nearest", check_instructions, CASES(
        {"MULADD_IEEE T2.X, T1.X, T1.Y, T1.Z", {F(1 + 0x1p-12), F(1 + 0x1p-12), F(-1)}, F(0x1p-11)},
        {"MULADD_IEEE T2.X, T1.X, T1.Y, T1.Z", {F(1 + 0x1p-12), F(1 + 0x3p-13), F(-1)},
         F(0x5p-13 + 0x1p-23)})},
    {"dot", "DOT4 adds from x to w", check_cases, CASES(
        {"2^24 + 1 + 1 - 2^24", {F(0x1p24), F(1), F(1), F(-0x1p24)}, 0},
        {"1 + 1 + 2^24 - 2^24", {F(1), F(1), F(0x1p24), F(-0x1p24)}, F(2)},
        {"2^24 - 2^24 + 0.25 + 0.25", {F(0x1p24), F(-0x1p24), F(0.25), F(0.25)}, F(0.5)})},
    {"fract", "FRACT of a tiny negative number is 1", check_instructions, CASES(
        {"FRACT T2.X, T1.X", {F(-0x1p-30)}, F(1)},
        {"FRACT T2.X, T1.X", {F(-0.25)}, F(0.75)})},
    {"output-modifier", "the output modifier is a product", check_instructions, CASES(
        {"ADD T2.X * 2.0, T1.X, T1.Y", {F(1), F(2)}, F(6)},
        {"ADD T2.X * 4.0, T1.X, T1.Y", {F(0x1p126), 0}, F(INFINITY)},
        {"ADD T2.X / 2.0, T1.X, T1.Y", {F(0x1p127), F(0x1p127)}, F(INFINITY)},
        {"ADD T2.X / 2.0, T1.X, T1.Y", {F(0x1p-126), 0}, 0},
        {"ADD T2.X * 2.0, T1.X, T1.Y", {F(-0.0), F(-0.0)}, .is_open = true})},
    {"halves", "FLT32_TO_FLT16 rounds to nearest even", check_instructions, CASES(
        {"FLT32_TO_FLT16 T2.X, T1.X", {F(1 + 0x3p-12)}, 0x3c01},
        {"FLT32_TO_FLT16 T2.X, T1.X", {F(1 + 0x1p-11)}, 0x3c00},
        {"FLT32_TO_FLT16 T2.X, T1.X", {F(1 + 0x3p-11)}, 0x3c02},
        {"FLT32_TO_FLT16 T2.X, T1.X", {F(0x1p-20)}, 0x10},
        {"FLT32_TO_FLT16 T2.X, T1.X", {F(65520)}, 0x7c00})},
    {"recip-uint", "RECIP_UINT rounds down", check_instructions, .suits = is_before_cayman, CASES(
        {"RECIP_UINT T2.X, T1.X", {2}, 1U << 31},
        {"RECIP_UINT T2.X, T1.X", {3}, 0x55555555},
        {"RECIP_UINT T2.X, T1.X", {7}, 0x24924924},
        {"RECIP_UINT T2.X, T1.X", {1000003}, 4294})},
    {"roots-of-one", "the reciprocal and the roots of 1 are exact", check_instructions, CASES(
        {"RECIP_IEEE T2.X, T1.X", {F(1)}, F(1)},
        {"RECIPSQRT_IEEE T2.X, T1.X", {F(1)}, F(1)},
        {"SQRT_IEEE T2.X, T1.X", {F(1)}, F(1)})},
    {"recip", "RECIP_IEEE is within 1 ulp", check_accuracy, RANGES(
        {"RECIP_IEEE", reciprocal, 1, 2, .ulps = 1},
        {"RECIP_IEEE", reciprocal, -0x1p-125F, -0x1p125F, .ulps = 1})},
    {"rsqrt", "RECIPSQRT_IEEE is within 1 ulp", check_accuracy, RANGES(
        {"RECIPSQRT_IEEE", reciprocal_root, 1, 2, .ulps = 1},
        {"RECIPSQRT_IEEE", reciprocal_root, 2, 4, .ulps = 1},
        {"RECIPSQRT_IEEE", reciprocal_root, 0x1p-126F, 0x1p127F, .ulps = 1})},
    {"sqrt", "SQRT_IEEE is within 1 ulp", check_accuracy, RANGES(
        {"SQRT_IEEE", sqrt, 1, 2, .ulps = 1},
        {"SQRT_IEEE", sqrt, 2, 4, .ulps = 1},
        {"SQRT_IEEE", sqrt, 0x1p-126F, 0x1p127F, .ulps = 1})},
    {"exp", "EXP_IEEE has 21 bits", check_accuracy, .items = 1 << 21, RANGES(
        {"EXP_IEEE", exp2, 0x1p-10F, 127, .ulps = 4},
        {"EXP_IEEE", exp2, -0x1p-10F, -125, .ulps = 4})},
    {"log", "LOG_IEEE has 21 bits", check_accuracy, .items = 1 << 21, RANGES(
        {"LOG_IEEE", log2, 0x1p-126F, 0.5F, .ulps = 4},
        {"LOG_IEEE", log2, 0.5F, 2, .distance = 0x1p-21},
        {"LOG_IEEE", log2, 2, 0x1p127F, .ulps = 4})},
    {"sin-cos", "SIN and COS take turns, and are within 0.0008", check_accuracy, .items = 1 << 21,
     RANGES(
        {"SIN", sine, 0x1p-12F, 0.5F, .distance = 0.0008},
        {"SIN", sine, -0x1p-12F, -0.5F, .distance = 0.0008},
        {"COS", cosine, 0x1p-12F, 0.5F, .distance = 0.0008},
        {"COS", cosine, -0x1p-12F, -0.5F, .distance = 0.0008})},
    {"integers", "compiled integer arithmetic is the host's", check_integers},
    {"floats", "compiled arithmetic on floats is the host's", check_floats},
    {"double-roots", "a double's root in slot t is the high word", check_instructions,
     .suits = is_cypress, CASES(
        {"RECIP_64 T2.X, T1.X, T1.Y", {0x40080000, 0}, 0x3fd55555},
        {"RECIPSQRT_64 T2.X, T1.X, T1.Y", {0x40080000, 0}, 0x3fe279a7},
        {"SQRT_64 T2.X, T1.X, T1.Y", {0x40000000, 0}, 0x3ff6a09e})},
    {"low-roots", "the low word of a double's root is 0", check_instructions, .suits = is_cayman,
     CASES(
        {"RECIP_64 T2.X, T1.X, T1.Y", {0x40080000, 0}, 0},
        {"SQRT_64 T2.X, T1.X, T1.Y", {0x40000000, 0}, 0})},
    {"doubles", "compiled arithmetic on doubles is the host's", check_doubles,
     .suits = has_doubles},

    /* ---- What Mesa does too ---- */

    {"constants", "a table of constants can be read", check_copy},
    {"registers", "an array in GPRs can be indexed", check_copy},
    {"loop-trips", "a loop can have more than 4,096 trips", check_cases, CASES(
        {"trips", {100}, 100},
        {"trips", {4097}, 4097},
        {"trips", {70000}, 70000},
        {"trips", {1100000}, 1100000})},
    {"branches", "lanes can part in branches and loops", check_copy},
    {"local-memory", "a work-group shares all 32 KiB of LDS across a barrier", check_copy},
    {"local-atomics", "atomics work in LDS", check_copy},
    {"quads", "four neighbouring lanes share LDS without a barrier", check_copy, .items = 8192,
     .group = {8, 4, 4}},
    {"wide-stores", "a cacheless store can have four dwords", check_copy},
    {"narrow-stores", "bytes and shorts can be stored", check_copy},
    {"atomics", "atomics work in the pool", check_copy},
    {"write-order", "a wavefront's cacheless writes keep their order", check_copy},
    {"cached-write-order", "a wavefront's cached writes keep their order", check_copy},
    {"batch", "a launch sees what the one before it in a submission wrote", check_copy,
     .launches = 9, .submission_us = "1000000"},
    {"parts", "a launch can run in parts", check_copy, .kernel = "grid", .items = 8192,
     .group = {2, 1, 2}, .submission_us = "1"},

    /* ---- Images ---- */

    {"image-reads", "a 2D image can be sampled", check_copy, .items = 2048,
     IMAGE(2D, RGBA, UNORM_INT8, {64, 32, 1})},
    {"image-writes", "a 2D image can be written", check_copy, .items = 2048,
     IMAGE(2D, RGBA, UNORM_INT8, {64, 32, 1}, 1)},
    {"volume-reads", "a 3D image can be read", check_copy, .items = 2048,
     IMAGE(3D, RG, UNSIGNED_INT16, {16, 16, 8})},
    {"volume-writes", "a 3D image can be written", check_copy, .items = 2048,
     IMAGE(3D, RG, UNSIGNED_INT16, {16, 16, 8}, 1)},
    {"filter", "a filter's weights have 8 bits, and its sum is a float", check_cases,
     IMAGE(2D, R, FLOAT, {4, 1, 1}, 0, ramp), CASES(
        {"a weight of 1/256", {F(0.5 + 0x1p-8), F(0.5)}, F(0x1p-8)},
        {"a weight of 1/1024", {F(0.5 + 0x1p-10), F(0.5)}, 0},
        {"a weight of 3/1024", {F(0.5 + 0x3p-10), F(0.5)}, F(0x1p-8)},
        {"halfway from 1 to 1 + 2^-21", {F(2), F(0.5)}, F(1 + 0x1p-22)})},
    {"texel-offsets", "a texel offset is added before clamping", check_cases,
     IMAGE(2D, R, UNSIGNED_INT32, {4, 1, 1}, 0, numbers), CASES(
        {"texel 1 + 1", {F(1.5), F(0.5)}, 12},
        {"texel -2 + 1", {F(-1.5), F(0.5)}, 10},
        {"texel 3 + 1", {F(3.5), F(0.5)}, 13})},
    {"unorm-stores", "a store to 8 bits rounds to nearest", check_cases, .kernel = "typed-store",
     IMAGE(2D, RGBA, UNORM_INT8, {4, 2, 1}, 1), CASES(
        {"100.4 / 255", {F(100.4 / 255)}, 0x64646464},
        {"100.6 / 255", {F(100.6 / 255)}, 0x65656565},
        {"200.55 / 255", {F(200.55 / 255)}, 0xc9c9c9c9},
        {"127.5 / 255", {F(0.5)}, 0x80808080})},
    {"half-stores", "a store to halves rounds to nearest even", check_cases,
     .kernel = "typed-store", IMAGE(2D, RG, HALF_FLOAT, {4, 2, 1}, 1), CASES(
        {"1 + 0.75 ulp", {F(1 + 0x3p-12)}, 0x3c013c01},
        {"1 + 0.5 ulp", {F(1 + 0x1p-11)}, 0x3c003c00},
        {"1 + 1.5 ulp", {F(1 + 0x3p-11)}, 0x3c023c02})},
    {"select-one", "select 5 on an integer format is 1 or 1.0", check_cases,
     IMAGE(2D, R, UNSIGNED_INT32, {4, 1, 1}, 0, numbers), CASES(
        {"select 5", {0}, .is_open = true})},

    /* ---- Times ---- */

    {"time-copy", "the model's time holds for a copy of 16 bytes each", check_time,
     .items = 1 << 20},
    {"time-narrow-copy", "the model's time holds for a copy of 4 bytes each", check_time,
     .kernel = "launch", .items = 1 << 20},
    {"time-arithmetic", "the model's time holds for multiplying and adding", check_time},
    {"time-latency", "the model's time holds for a chain of fetches", check_time, .items = 64},
    {"time-atomics", "the model's time holds for atomics", check_time, .items = 1 << 20},

    /* ---- What no driver for Linux does in a kernel, or not so much of ---- */

    {"read-back", "a work-group can read what it wrote", check_copy, .spare = 1},
    {"atomic-results", "an atomic returns the old value", check_copy, .spare = 1},
    {"printf", "printf prints", check_printf, .items = 64},
    {"stale-reads", "an uncached read sees a write near what was read cached", check_cases, CASES(
        {"256 bytes on", {256, 7}, 7},
        {"128 bytes on", {128, 7}, 7},
        {"64 bytes on", {64, 7}, 7},
        {"the same dword", {0, 7}, 7})},
    {"write-paths", "a cacheless write replaces a cached one", check_cases, CASES(
        {"1, then 2", {1, 2}, 2})},
    {"pushes", "the push erratum strikes only where we guard", check_pushes, .depth = 20},
    {"eighth-image", "RAT 8 works as the others do", check_copy, .items = 2048,
     IMAGE(2D, R, UNSIGNED_INT32, {16, 16, 1}, 8)},
    {"scratch", "a kernel has scratch", check_copy},
    {"lds-pairs", "LDS_WRITE_REL reaches 63 dwords on", check_cases, CASES(
        {"the second value", {1, 2}, 2})},
    {"lds-tests", "a branch's test can pop an LDS queue", check_cases, CASES(
        {"taken: 1, plus the next read", {5, 16}, 17},
        {"not taken: the next read alone", {-5U, 16}, 16})},
    {"lds-queue-16", "an LDS queue holds 16 results", check_lds_queue, .depth = 16},
    {"unread-input", "an input beyond the GPR count is dropped", check_cases, .items = 1 << 16,
     CASES(
        {"some work-item kept its GPR", {0}, 1, .at = 1},
        {"some work-item lost it", {0}, 0, .at = 3})},
    {"acks", "256 writes can await acknowledgement", check_copy, .items = 1 << 15, .spare = 256},
    {"lds-queue-32", "an LDS queue holds 32 results", check_lds_queue, .depth = 32},
    {"lds-queue-64", "an LDS queue holds 64 results", check_lds_queue, .depth = 64},
    {"stack", "a work-group can have the whole stack", check_stack},

    /* ---- Addresses and stacks that go wrong if we are wrong ---- */

    {"unaligned-fetch", "a fetch needs no alignment", check_cases, CASES(
        {"1 byte on", {0x33221100, 0x77665544, 1}, 0x44332211},
        {"2 bytes on", {0x33221100, 0x77665544, 2}, 0x55443322})},
    {"fetch-wrap", "a fetch's offset brings back a negative address", check_cases, CASES(
        {"the group's size, at -4 + 28", {-4U}, 64})},
    {"loads-outside", "a buffer image reads 0 past its end", check_cases,
     IMAGE(1D_BUFFER, R, UNSIGNED_INT32, {4, 1, 1}, 0, numbers), CASES(
        {"texel 3 of 4", {3}, 13},
        {"texel 4 of 4", {4}, 0})},
    {"layers", "a layer is rounded to nearest, and clamped", check_cases,
     IMAGE(2D_ARRAY, R, UNSIGNED_INT32, {1, 1, 4}, 0, numbers), CASES(
        {"layer 0.6", {F(0.5), F(0.5), F(0.6)}, 11},
        {"layer 2.5", {F(0.5), F(0.5), F(2.5)}, 12},
        {"layer -1", {F(0.5), F(0.5), F(-1)}, 10},
        {"layer 4 of 4", {F(0.5), F(0.5), F(4)}, 13})},
    {"stores-outside", "a store past an image's width is dropped", check_cases,
     .kernel = "typed-store", IMAGE(2D, R, UNSIGNED_INT32, {4, 2, 1}, 1), CASES(
        {"(3, 0) after a store to it", {7, 3}, 7, .at = 3},
        {"(3, 0) after a store to (4, 0)", {7, 4}, 0, .at = 3},
        {"(0, 0) after a store to (4, 0)", {7, 4}, 0, .at = 0},
        {"(0, 1) after a store to (64, 0)", {7, 64}, 0, .at = 4})},
    {"idle-push", "PUSH with no active lane pushes", check_cases, CASES(
        {"1 if the inner POP wakes the lane, and 2 after the outer", {0}, 2})},
    {"else-after", "ALU_ELSE_AFTER neither pushes nor pops", check_cases, CASES(
        {"a lane that fails the test", {0}, 3, .at = 0},
        {"a lane that passes it", {0}, 2, .at = 1})},
    {0},
};
/* clang-format on */

const Step *find_step(const char *name) {
    for (const Step *step = steps; step->name; step++)
        if (!strcmp(step->name, name))
            return step;
    return NULL;
}

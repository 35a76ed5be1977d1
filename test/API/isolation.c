/* Which jobs go to a child process, and that the host comes to no harm by it. */
#include "amdil/amdil.h"
#include "expect.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define KERNEL(body) "kernel void k(global int *p, int x) {" body "}"
#define TIMES_4(text) text text text text
#define TIMES_64(text) TIMES_4(TIMES_4(TIMES_4(text)))

static const char *const harmless[] = {
    KERNEL("p[get_global_id(0)] = as_int(sqrt((float)x));"),
    KERNEL("int min = max(x, 1), *step = &min; *p = *step + min;"),
    KERNEL("int a[4] = {1, 2, x}; for (int i = 0; i < x; i++) p[i] = x ? a[i] : 0;"),
    KERNEL("local int a[64][64]; a[x][x] = 1; barrier(CLK_LOCAL_MEM_FENCE); *p = a[*p][0];"),
    "typedef struct s { float4 v[4]; struct s *next; } S;"
    "__attribute__((reqd_work_group_size(8, 1, 1)))" KERNEL("*p = ((global S *)p)->v[x].x;"),
};

static const char *const isolated[] = {
    "#warning once\n" KERNEL("struct { int a[64]; } s = {x}; *p = s.a[*p];"),
    "struct s { int n, rest[]; };" KERNEL(""),
    "typedef struct { int a, b, c, d; } S; struct t { S a[8], b[8]; };" KERNEL(""),
    "typedef int V __attribute__((packed, ext_vector_type(4)));" KERNEL(""),
    "__attribute__((vec_type_hint(int __attribute__((ext_vector_type(4))))))" KERNEL(""),
    KERNEL("int a[] = {[3] = 1}; *p = a[x];"),
    KERNEL("local int a[64][65]; a[x][x] = 1; *p = a[*p][0];"),
    KERNEL("*p = __builtin_popcount(x);"),
    KERNEL("*p = ({ x; });"),
    KERNEL("*p = ((void)0, x);"),
    KERNEL("*p = (barrier(0), x);"),
    KERNEL("typedef void V;"),
    KERNEL("enum { A };"),
    KERNEL("\n#pragma unroll 2\n for (int i = 0; i < x; i++) p[i] = 0;"),
    "#define A " TIMES_64(";;") "\n" KERNEL(TIMES_64("A ")),
    "int f(int x) {" TIMES_64("x *= x;") "return x; }" KERNEL(TIMES_64("x = f(x);")
                                                                  TIMES_64("*p += f(x);")),
};

enum {
    HARMLESS_COUNT = sizeof harmless / sizeof *harmless,
    ISOLATED_COUNT = sizeof isolated / sizeof *isolated,
    THREADS = 4,
};

static const char runaway[] = KERNEL("char a[] = {[1000000000] = 1};");

static atomic_uint forks;

static void count_fork(void) {
    forks++;
}

static const AmdilResult *compile(const char *source, const char *options) {
    AmdilFile file = {"k.cl", source, strlen(source), AMDIL_LANGUAGE_OPENCL_C};
    return amdil_compile(&(AmdilJob){.inputs = &file, .input_count = 1, .options = options});
}

static void expect_end(const char *source, const char *options, AmdilStatus status,
                       const char *in_log) {
    const AmdilResult *result = compile(source, options);
    if (result->status != status || !strstr(result->log, in_log))
        errx(1, "%s\ngave status %d and '%s'", source, result->status, result->log);
    amdil_free_result(result);
}

static void expect_forks(const char *source, const char *options, unsigned count) {
    forks = 0;
    expect_end(source, options, AMDIL_OK, "");
    if (forks != count)
        errx(1, "%s\nforked %u times", source, forks);
}

static void expect_same_in_either_process(const char *source) {
    const AmdilResult *there = compile(source, NULL), *here = compile(source, "-in-process");
    EXPECT(there->status == AMDIL_OK && there->kernel_count == 1 && there->size == here->size);
    EXPECT(memcmp(there->data, here->data, here->size) == 0 && strcmp(there->log, here->log) == 0);
    amdil_free_result(there);
    amdil_free_result(here);
}

static void *compile_both_kinds(void *unused) {
    for (unsigned i = 0; i < HARMLESS_COUNT; i++) {
        expect_same_in_either_process(isolated[i]);
        expect_same_in_either_process(harmless[i]);
    }
    return unused;
}

/* It comes first, while LLVM's own static data is still being set up. */
static void forks_among_threads(void) {
    pthread_t threads[THREADS];
    for (unsigned i = 0; i < THREADS; i++)
        EXPECT(pthread_create(&threads[i], NULL, compile_both_kinds, NULL) == 0);
    for (unsigned i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
}

static void forks_only_when_needed(void) {
    pthread_atfork(count_fork, NULL, NULL);
    for (unsigned i = 0; i < HARMLESS_COUNT; i++)
        expect_forks(harmless[i], NULL, 0);
    for (unsigned i = 0; i < ISOLATED_COUNT; i++)
        expect_forks(isolated[i], NULL, 1);
    expect_forks(harmless[0], "-isolate", 1);
    expect_forks(isolated[0], "-in-process", 0);
    /* A macro can put the user's words into clang's own header. */
    expect_forks("", "'-Dtypedef=_Complex float f(void); typedef'", 1);
}

static void leaves_nothing_behind(void) {
    int lowest_free = dup(0);
    close(lowest_free);
    expect_end(runaway, NULL, AMDIL_ERROR_INPUT, "reading k.cl exceeds the limit on memory");
    EXPECT(wait(NULL) < 0 && errno == ECHILD);
    EXPECT(dup(0) == lowest_free);
    signal(SIGCHLD, SIG_IGN);
    expect_end(runaway, NULL, AMDIL_ERROR_INPUT, "exceeds the limit on memory");
    expect_same_in_either_process(isolated[0]);
}

static void forks_near_a_memory_cap(void) {
    enum { STACK_AND_A_LITTLE = (256 + 100) << 20 };
    char pages[32];
    FILE *sizes = fopen("/proc/self/statm", "r");
    EXPECT(sizes && fgets(pages, sizeof pages, sizes) && fclose(sizes) == 0);
    rlim_t cap = strtoull(pages, NULL, 10) * getpagesize() + STACK_AND_A_LITTLE;
    struct rlimit before;
    EXPECT(getrlimit(RLIMIT_AS, &before) == 0);
    EXPECT(setrlimit(RLIMIT_AS, &(struct rlimit){cap, before.rlim_max}) == 0);
    expect_forks(harmless[0], NULL, 1);
    EXPECT(setrlimit(RLIMIT_AS, &before) == 0);
}

static void says_why_it_cannot_fork(void) {
    EXPECT(setrlimit(RLIMIT_NOFILE, &(struct rlimit){0}) == 0);
    expect_end(isolated[1], NULL, AMDIL_ERROR_JOB, "cannot start a process");
    expect_end(isolated[1], "-in-process", AMDIL_OK, "");
}

int main(void) {
    forks_among_threads();
    forks_only_when_needed();
    leaves_nothing_behind();
    forks_near_a_memory_cap();
    says_why_it_cannot_fork();
    return 0;
}
